"""An author's slips, which surface as errors deep in the handheld. These notes name them."""

from collections.abc import Iterable, Iterator

from palmsim.applet.applet import AppletForm
from palmsim.ui.form import Form
from palmsim.ui.widget import Widget

_APPLET_HOOKS = ("draw", "pen_down", "pen_move", "pen_up", "key", "pause", "resume", "interrupt")
_FORM_HOOKS = (*_APPLET_HOOKS, "controls", "draw_ground", "leave", "close", "show")


def slips_in(forms: Iterable[Form]) -> Iterator[str]:
    for form in forms:
        if isinstance(form, AppletForm):
            yield from _slips(form.applet, form, _APPLET_HOOKS)
        else:
            yield from _slips(form, form, _FORM_HOOKS)


def _slips(author: object, form: Form, hooks: Iterable[str]) -> Iterator[str]:
    whose = type(author).__name__
    for name in hooks:
        if not callable(getattr(author, name)):
            yield f"{whose}.{name} is a method that the handheld calls: rename your attribute."
    for name in "focus", "default":
        if not isinstance(getattr(form, name, None), Widget | None):
            yield f"{whose}.{name} must be a widget or None: rename your attribute."
    widgets = getattr(form, "widgets", [])
    for widget in widgets if isinstance(widgets, list | tuple) else [widgets]:
        if not isinstance(widget, Widget):
            yield f"{whose}.widgets must be a flat list of widgets, not hold {widget!r:.60}."
        elif not all(isinstance(number, int) for number in getattr(widget, "bounds", ())):
            yield f"The bounds of {widget.name!r} must be whole numbers: {tuple(widget.bounds)}."
