"""A form, and the widgets on it. Its timers end when it closes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from palmsim.geometry import SCREEN, Rect
from palmsim.graphics.art import PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Bounds, Screen
from palmsim.outputs import Tone
from palmsim.ui.timers import Clock, Kind, Timer
from palmsim.work import Work

T = TypeVar("T")
Action: TypeAlias = Callable[[], object]

CLICK = Tone(200, 18, duty=0.12)
BEEP = Tone(500, 75, duty=0.22)
STEPS_PER_TICK = 8  # About 4 ms of a solver, which leaves most of each frame free.
URGENT_STEPS_PER_TICK = 12  # The player is waiting, and nothing else moves.
_LONGEST_TONE = 5000
_RESERVED = {"S": "Stop", "Q": "Quit"}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def scroll_distance(key: str, page: int) -> int:
    """How many lines a key scrolls: 0 for a key that does not."""
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)


def check_call(call: object, taker: str) -> None:
    """Name the slip as it is made. Otherwise nothing would happen until much later, or at all."""
    if not callable(call):
        raise TypeError(
            f"{taker} needs a function to call later, not {call!r:.40}. "
            "Leave out the brackets, or put lambda: in front"
        )


def _check_ticks(ticks: int, taker: str) -> None:
    if not hasattr(ticks, "__index__") or (taker == "every" and ticks < 1):
        raise ValueError(
            f"{taker} takes a whole number of ticks, not {ticks!r:.40}. A second is 100 ticks"
        )


class Target(NamedTuple):
    """Something that can be tapped."""

    name: str
    bounds: Rect


class Widget:
    """A named area that acts when the pen goes down and lifts inside it. Draws nothing itself."""

    focusable = True
    clicks = True
    breaks_in = False  # A tap on it does not wait for animation or urgent work to finish.
    takes_text = False  # In focus, it calls up a phone's keyboard.

    def __init__(self, name: str, bounds: Bounds, action: Action | None = None) -> None:
        if action is not None:
            check_call(action, repr(name))
        self.name = name
        self.bounds = Rect(*bounds)
        self.action = action
        self.pressed = False

    def draw(self, screen: Screen) -> None:
        pass

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(2), dotted=True)

    def targets(self) -> Iterator[Target]:
        yield Target(self.name, self.bounds)

    def hit(self, x: int, y: int) -> bool:
        return self.bounds.contains(x, y)

    def press(self, form: "Form", x: int, y: int) -> None:
        self.drag(form, x, y)

    def drag(self, form: "Form", x: int, y: int) -> None:
        self.pressed = self.hit(x, y)

    def release(self, form: "Form") -> None:
        chosen = self.pressed
        self.cancel()
        if chosen:
            self.activate(form)

    def cancel(self) -> None:
        self.pressed = False

    def take_focus(self, form: "Form") -> None:
        form.focus = self

    def activate(self, form: "Form") -> None:
        """Do what a tap, or Enter, does."""
        if self.clicks:
            form.click()
        if self.action:
            self.action()

    def key(self, form: "Form", name: str) -> bool:
        """Take a key while in focus, or if never focusable, a spare one. False passes it on."""
        return False


class MenuItem:
    """The shortcut is a capital: Ctrl, or the command stroke, and this letter."""

    def __init__(self, label: str, action: Action, shortcut: str = "") -> None:
        check_call(action, f"The menu item {label!r}")
        if owner := _RESERVED.get(shortcut.upper()):
            raise ValueError(f"The shortcut {shortcut} is reserved for {owner}: choose another")
        if len(shortcut) > 1:
            raise ValueError(f"A shortcut is one letter, not {shortcut!r}")
        self.label, self.action, self.shortcut = label, action, shortcut


class StopItem(MenuItem):
    def __init__(self, stop: Action) -> None:
        super().__init__("Stop", stop)
        self.shortcut = "S"


Menus: TypeAlias = dict[str, list[MenuItem | None]]  # By title. None is a separator.


class Stage(Protocol):
    """What a form needs of the desk that shows it."""

    clock: Clock

    def show(self, form: "Form") -> None: ...
    def close(self, form: "Form") -> None: ...
    def forms_over(self, form: "Form") -> list["Form"]: ...
    def focused(self, form: "Form") -> Widget | None: ...
    def key(self, name: str) -> None: ...
    def sound(self, tone: Tone, kind: str = "system") -> None: ...
    def ignore_input(self, ticks: int) -> None: ...
    def copy(self, text: str) -> None: ...
    def tell(self, text: str) -> None: ...
    def paste(self) -> str: ...
    def awaits_clipboard(self) -> bool: ...


class Hooks:
    """What a form and an applet may both override."""

    def draw(self, screen: Screen) -> None:
        """Draw everything but the title and the widgets."""

    def pen_down(self, x: int, y: int) -> None:
        """The pen came down outside every widget."""

    def pen_move(self, x: int, y: int) -> None:
        pass

    def pen_up(self, x: int, y: int) -> None:
        pass

    def key(self, name: str) -> bool:
        """Return True to keep the key from the widgets."""
        return False

    def pause(self) -> None:
        """A menu or another form has opened over it."""

    def resume(self) -> None:
        """It is on top again."""

    def interrupt(self) -> None:
        """The user has looked away, or turned the handheld off."""


class Form(Hooks):
    """A whole screen. Its private names are mangled, so that a subclass's cannot clash."""

    opaque = True  # It hides the forms under it.
    title_opens_menus = False  # As a tap does from Palm OS 3.5 on.
    works_every_tick = False  # So making up for a stall would only make a longer one.
    applets_changed: Action | None = None  # Called when one is installed or deleted.
    __stage: Stage | None = None

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.widgets: list[Widget] = []
        self.menus: Menus = {}
        self.default: Widget | None = None  # What Enter does while the focus is not shown.
        self.escape: Action | None = None
        self.focus: Widget | None = None  # The widget that is offered keys.
        self.focus_shown = False  # The real system has no focus, so only a key brings it out.

    def _put_on(self, stage: Stage) -> None:
        """For the desk alone."""
        self.__stage = stage

    @property
    def __desk(self) -> Stage:
        if self.__stage is None:
            raise RuntimeError("this form has not been shown yet: do that in its start()")
        return self.__stage

    # What a form may override.

    def start(self) -> None:
        """It has been shown, and can set timers."""

    def leave(self) -> None:
        """Another application is about to start, or the handheld is closing."""

    def controls(self) -> list[Widget]:
        """The widgets in use just now, in the order that the focus visits them."""
        return self.widgets

    def draw_ground(self, screen: Screen) -> None:
        if self.title:
            title = BOLD.fit(self.title, SCREEN.width - 5)
            screen.rect((0, 0, BOLD.width(title) + 5, 14), corners=(1,))
            screen.rect((0, 13, SCREEN.width, 2))
            screen.text(3, 2, title, BOLD, PAPER)

    def claims_key(self, name: str) -> bool:
        """Return True to keep even a button's key from the system and the menus."""
        return False

    def sense_buttons(self, held: str | None, *, awake: bool) -> None:
        """After each event: the button that is held down, if any, and whether the power is on."""

    # Other forms.

    def show(self, form: "Form") -> None:
        """Open another form, on top of all."""
        self.__desk.show(form)

    def close(self) -> None:
        """Close this form, and any over it."""
        self.__desk.close(self)

    def tell(self, text: str) -> None:
        """Say a few words over the title bar, until the next input or for three seconds."""
        self.__desk.tell(text)

    @property
    def forms_over(self) -> list["Form"]:
        return self.__desk.forms_over(self)

    @property
    def on_top(self) -> bool:
        return not self.forms_over

    # Input.

    @property
    def focused(self) -> Widget | None:
        """The widget that shows the keyboard focus, if any does."""
        return self.__desk.focused(self)

    def send_key(self, name: str) -> None:
        """As if the user had pressed it."""
        self.__desk.key(name)

    def ignore_input(self, ticks: int) -> None:
        """After a surprise, a person's tap was meant for what came before. Scripts are exempt."""
        self.__desk.ignore_input(ticks)

    @property
    def clipboard(self) -> str:
        """Shared by every application, and with the computer."""
        return self.__desk.paste()

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self.__desk.copy(text)

    def _awaits_clipboard(self) -> bool:
        """For a field. If it must first be fetched, ask for it: the key to paste comes again."""
        return self.__desk.awaits_clipboard()

    # Sound.

    def click(self) -> None:
        self.__desk.sound(CLICK)

    def beep(self) -> None:
        self.__desk.sound(BEEP)

    def tone(self, hertz: int, milliseconds: int) -> None:
        if hertz > 0 and milliseconds > 0:
            self.__desk.sound(Tone(hertz, min(milliseconds, _LONGEST_TONE)), "game")

    # Time.

    @property
    def ticks(self) -> int:
        return self.__desk.clock.ticks

    def after(self, ticks: int, call: Action) -> Timer:
        _check_ticks(ticks, "after")
        check_call(call, "after")
        return self.__desk.clock.after(max(ticks, 1), call, owner=self)

    def every(self, ticks: int, call: Action) -> Timer:
        _check_ticks(ticks, "every")
        check_call(call, "every")
        return self.__desk.clock.after(ticks, call, period=ticks, owner=self)

    def cancel_timers(self) -> None:
        self.__desk.clock.cancel_timers(self)

    def work(self, steps: Work[T], done: Callable[[T], object], *, urgent: bool = False) -> Timer:
        """Run a generator a few steps a tick. Input finishes urgent work at once, then counts."""
        if urgent:
            return self.__step(steps, done, URGENT_STEPS_PER_TICK, "urgent work")
        return self.__step(steps, done, STEPS_PER_TICK, "work")

    def animate(self, frames: Work[None]) -> Timer:
        """Run a generator one step a tick. Input finishes it at once, then counts."""
        timer = self.__step(frames, lambda _: None, 1, "animation")
        timer.call()
        return timer

    def __step(self, steps: Work[T], done: Callable[[T], object], count: int, kind: Kind) -> Timer:
        if not isinstance(steps, Iterator):
            raise TypeError(f"{steps!r} is not a generator: call a function that yields")

        def proceed() -> None:
            try:
                for _ in range(count):
                    next(steps)
                return
            except StopIteration as end:
                answer: T = end.value
            timer.cancel()
            done(answer)

        timer = self.every(1, proceed)
        timer.kind = kind
        return timer


Parent: TypeAlias = Form  # What a widget calls the form that holds it.
