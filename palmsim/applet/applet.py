"""What an applet is. docs/applet-reference.md lists every name here."""

import re
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from datetime import datetime
from inspect import ismethod, signature
from pkgutil import resolve_name
from types import MethodType
from typing import TYPE_CHECKING, Any

from palmsim.applet.system import Launch, icon_of
from palmsim.ui.dialogs import About, Alert, Confirm, Input, Tips
from palmsim.ui.form import Action, Form, Hooks, Menus, Widget, check_call
from palmsim.ui.timers import Timer

if TYPE_CHECKING:
    from palmsim.applet.scores import Scores
    from palmsim.record import Record

_SCORES = "palmsim.applet.scores:Scores"  # The launcher has none.
_OUR_SECTIONS = re.compile(r"(records|received|former)(/|$)|store:")
_STAR_ARGUMENTS = 4  # The flag of a function that has *args.
_APPLET_HOOKS = ("draw", "pen_down", "pen_move", "pen_up", "key", "pause", "resume", "interrupt")
_FORM_HOOKS = (*_APPLET_HOOKS, "controls", "draw_ground", "leave", "close", "show")


class Applet(Hooks):
    """Subclass this, give it a `name`, and override `start` and `draw`.

    Any name that is not here is its author's, so our private ones are mangled.
    """

    name = ""
    help = ""
    launcher_icon = ""

    title: str
    widgets: list[Widget]
    menus: Menus

    def __init__(self, launch: Launch) -> None:
        self.__launch, self.__system = launch, launch.system
        self.random = launch.system.random
        self.store: MutableMapping[str, Any] = launch.system.memory.own_store(launch.manifest.word)
        self.__form = AppletForm(self, launch.manifest.name)
        launch.system.desk.show(self.__form)

    def __init_subclass__(cls) -> None:
        """An `__init__` can work only if it takes the launch and hands it on."""
        super().__init_subclass__()
        init = vars(cls).get("__init__")
        code = getattr(getattr(init, "__wrapped__", init), "__code__", None)
        if not code:
            return
        takes_launch = code.co_argcount > 1 or code.co_flags & _STAR_ARGUMENTS
        if not (takes_launch and "__init__" in code.co_names):
            message = f"{cls.__name__} has an __init__. An applet sets up in start(self): rename it"
            raise SyntaxError(message, (code.co_filename, code.co_firstlineno, None, None))

    # What an applet may override, besides the hooks.

    def start(self) -> None:
        """Set up widgets, menus and state."""

    def stop(self) -> None:
        """Another application is about to start, or the handheld is closing."""

    def check(self) -> None:
        """Assert whatever must always hold. Gremlins call this after every step."""

    def snapshot(self) -> object:
        """Whatever a restart must bring back, for Gremlins to compare. None if nothing."""
        return None

    @staticmethod
    def verify_record(record: "Record") -> None:
        """Raise ValueError to refuse a friend's record. Left alone, it takes them on trust."""

    # How it was started.

    @property
    def request(self) -> Any:
        """What its `play` command read, or None."""
        return self.__launch.request

    @property
    def returning(self) -> bool:
        """It is being come back to, not started from a list or a command."""
        return self.__launch.returning

    @property
    def first_tap_previews(self) -> bool:
        """The user asks that a first tap only show what a second will do."""
        return bool(self.__system.settings["preview"])

    # What it keeps.

    def shared_store(self, section: str = "shared") -> MutableMapping[str, Any]:
        """Like `store`, but a restore adds to it key by key."""
        if _OUR_SECTIONS.match(section):
            raise ValueError(f"the section {section!r} is the handheld's: choose another name")
        return self.__system.memory.store(self.__launch.manifest.word, section)

    def save_now(self) -> None:
        """Make all that is stored safe even from a power cut, before the next frame shows."""
        self.__system.memory.urgent = True

    @property
    def scores(self) -> "Scores":
        scores: Scores = resolve_name(_SCORES)(self.__system, self.__launch.manifest.word)
        return scores

    # Time.

    @property
    def now(self) -> datetime:
        """By the handheld's clock, which Prefs can set."""
        return self.__system.now

    def true_now(self) -> datetime:
        """Whatever Prefs says: for records, and for a puzzle of the day."""
        return self.__system.true_now()

    @property
    def ticks(self) -> int:
        return self.__form.ticks

    def after(self, ticks: int, call: Action) -> Timer:
        return self.__form.after(ticks, call)

    def every(self, ticks: int, call: Action) -> Timer:
        return self.__form.every(ticks, call)

    # Forms and dialogs.

    @property
    def form(self) -> Form:
        """The form that shows its title, widgets and drawing."""
        return self.__form

    def show(self, form: Form) -> None:
        self.__form.show(form)

    def alert(self, message: str) -> None:
        self.__form.show(Alert("Message", message))

    def confirm(self, question: str, yes: Action, title: str = "Confirmation") -> None:
        check_call(yes, "confirm")
        self.__form.show(Confirm(title, question, yes))

    def gets(self, prompt: str, done: Callable[[str], object]) -> None:
        check_call(done, "gets")
        self.__form.show(Input("Input", prompt, done))

    def show_help(self) -> None:
        self.__form.show(Tips(self.__launch.manifest.help, "Help"))

    def show_about(self, text: str, name: str = "") -> None:
        manifest, place = self.__launch.manifest, self.__system.setup.place
        kept = f"Games and scores are in {place}" if place else "Nothing is being saved."
        self.__form.show(About(name or manifest.name, icon_of(manifest), f"{text}\n{kept}"))

    # Output and sound.

    def puts(self, text: object) -> None:
        """Add to PocketC's Output."""
        self.__system.puts(str(text))

    def link(self, fragment: str) -> str:
        """The page's own address, ending in "#" and this. Empty anywhere but on the page."""
        address = self.__system.setup.address
        return f"{address}#{fragment}" if address else ""

    def beep(self) -> None:
        self.__form.beep()

    def tone(self, hertz: int, milliseconds: int) -> None:
        self.__form.tone(hertz, milliseconds)


def _of_the_applet(name: str) -> Any:
    """An attribute of the form that is kept on its applet, where the author sets or defines it."""
    return property(
        lambda form: getattr(form.applet, name),
        lambda form, value: setattr(form.applet, name, value),
    )


class AppletForm(Form):
    """Hands on to an applet whatever happens to its form."""

    title = _of_the_applet("title")
    widgets = _of_the_applet("widgets")
    menus = _of_the_applet("menus")
    draw = _of_the_applet("draw")
    pen_down = _of_the_applet("pen_down")
    pen_move = _of_the_applet("pen_move")
    pen_up = _of_the_applet("pen_up")
    key = _of_the_applet("key")
    pause = _of_the_applet("pause")
    resume = _of_the_applet("resume")
    interrupt = _of_the_applet("interrupt")

    def __init__(self, applet: Applet, title: str) -> None:
        self.applet = applet
        super().__init__(title)

    def leave(self) -> None:
        self.applet.stop()


def mistakes_in(forms: Iterable[Form]) -> Iterator[str]:
    """An author's mistakes surface as errors deep in the handheld. These notes name them."""
    for form in forms:
        if isinstance(form, AppletForm):
            yield from _mistakes(form.applet, form, _APPLET_HOOKS)
        else:
            yield from _mistakes(form, form, _FORM_HOOKS)


def _mistakes(author: object, form: Form, hooks: Iterable[str]) -> Iterator[str]:
    whose = type(author).__name__
    for name in hooks:
        if not callable(method := getattr(author, name)):
            yield f"{whose}.{name} is a method that the handheld calls: rename your attribute."
        elif ismethod(method):
            yield from _misfit(method, list(signature(getattr(Form, name)).parameters))
    for name in "focus", "default":
        if not isinstance(getattr(form, name, None), Widget | None):
            yield f"{whose}.{name} must be a widget or None: rename your attribute."
    widgets = getattr(form, "widgets", [])
    for widget in widgets if isinstance(widgets, list | tuple) else [widgets]:
        if not isinstance(widget, Widget):
            yield f"{whose}.widgets must be a flat list of widgets, not hold {widget!r:.60}."
        elif not all(isinstance(number, int) for number in getattr(widget, "bounds", ())):
            yield f"The bounds of {widget.name!r} must be whole numbers: {tuple(widget.bounds)}."


def _misfit(method: MethodType, given: list[str]) -> Iterator[str]:
    """The call fails before any line of the author's has run."""
    try:
        signature(method).bind(*given[1:])
    except TypeError:
        place = f"{method.__code__.co_filename}:{method.__code__.co_firstlineno}"
        yield f"{place}: write it as {method.__name__}({', '.join(given)})"
