"""The name by which a script can press what the pen is pressing, to the same effect."""

from palmsim.device.device import Device
from palmsim.geometry import BUTTONS
from palmsim.ui.controls import Repeating
from palmsim.ui.field import Field
from palmsim.ui.form import Form
from palmsim.ui.menu import MenuBar
from palmsim.ui.widget import Target, Widget


def top_form(device: Device) -> Form:
    form = device.applet.form
    return [form, *form.forms_over][-1]


def name_at(device: Device, x: int, y: int) -> str | None:
    """None if nothing here has a name of its own, or if the very point matters, as in a field."""
    targets = device.targets()
    buttons = (Target(*button) for button in BUTTONS.items() if button[1].contains(x, y))
    target = next(buttons, None) or _on_screen(device, x, y)
    if not target or not (target.name and target.name.isprintable()):
        return None
    meant = next((other for other in targets if other.name == target.name), None)
    return target.name if meant == target else None


def _on_screen(device: Device, x: int, y: int) -> Target | None:
    form = top_form(device)
    listed = [target for widget in form.controls() for target in widget.targets()]
    if listed != device.targets()[: -len(BUTTONS)]:
        return None  # The screen is off, or a note with a button lies over the form.
    if isinstance(form, MenuBar):
        return _only_one_at(listed, x, y)
    widget = _widget_at(form, x, y)
    if not widget or not _takes_whole_targets(widget):
        return None
    target = _only_one_at(list(widget.targets()), x, y)
    return target if target and _widget_at(form, *target.bounds.centre) is widget else None


def _only_one_at(targets: list[Target], x: int, y: int) -> Target | None:
    here = [target for target in targets if target.bounds.contains(x, y)]
    return here[0] if len(here) == 1 else None


def _widget_at(form: Form, x: int, y: int) -> Widget | None:
    return next((widget for widget in reversed(form.controls()) if widget.hit(x, y)), None)


def _takes_whole_targets(widget: Widget) -> bool:
    """A button does, and a list or a grid. One that follows the pen itself may be a slider."""
    if isinstance(widget, Field | Repeating):
        return False
    kind = type(widget)
    is_a_button = kind.press is Widget.press and kind.drag is Widget.drag
    return is_a_button or any(target.bounds != widget.bounds for target in widget.targets())
