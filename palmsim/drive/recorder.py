"""Writes live play as a script, in whole lines, so that even a kill leaves one that runs."""

from typing import NamedTuple, TextIO

from palmsim import events
from palmsim.drive.script import Step, format_script
from palmsim.drive.stylus import LONGEST_WAIT
from palmsim.events import THINKING, TICKS_PER_SECOND, UNSETTLED, Event
from palmsim.geometry import CASE_BUTTONS
from palmsim.session.session import Session

_LONGEST_WAIT = LONGEST_WAIT * TICKS_PER_SECOND
_LONGEST_TYPING = 200  # Characters on one line.
_LONGEST_TAP = 30  # Ticks. A longer press is meant to be seen.


class _Press(NamedTuple):
    """The pen is on a named thing. It is not yet known whether this is a `tap` or a `down`."""

    name: str
    point: tuple[int, int]
    form: object
    timed: bool  # It has had an effect already, so it cannot be put off until the pen lifts.
    waited: int  # The unwritten ticks that came before it.


class _Typed(NamedTuple):
    """The last lines written, which the next key may join."""

    text: str
    form: object
    waited: int  # The ticks that those lines hold.
    offset: int  # Where they begin in the file.


class Recorder:
    def __init__(self, file: TextIO, session: Session) -> None:
        self._file, self._session, self._device = file, session, session.device
        self._ticks = 0
        self._press: _Press | None = None
        self._typed: _Typed | None = None
        self._clipboard: str | None = None  # The user's own business, unless it is pasted.
        self._held: list[Step] = []  # Until it is known whether they pasted it.

    def note(self, event: Event) -> None:
        """Call this just before the handheld is sent the event."""
        self._write_held()
        match event:
            case events.Tick(ticks):
                self._ticks += ticks
                if ticks and not self._waits_for_keys():
                    self._typed = None
                if self._press and self._ticks - self._press.waited > _LONGEST_TAP:
                    self._add_press()
            case events.PenDown(x, y):
                self._pen_down(x, y)
            case events.PenMove(x, y) if not self._still_presses(x, y):
                self._add("move", x, y)
            case events.PenUp():
                self._pen_up()
            case events.Key(name):
                self._key(name)
            case events.FocusLost():
                self._add("blur")
            case events.Clipboard(text):
                self.catch_up()
                self._session.take_pasted()
                self._clipboard = text
        if self._clipboard is None:
            self._write_held()

    def write(self, verb: str, *arguments: object) -> None:
        self._add(verb, *arguments)
        self._write_held()

    def catch_up(self) -> None:
        """Write all that has been noted."""
        self._add_press()
        self._add_wait(self._ticks)
        self._write_held()

    # The keys.

    def _key(self, name: str) -> None:
        """A `type` takes no time, so it stands at the moment of its last key."""
        before, form = self._typed, self._device.top_form
        joins = len(name) == 1 and name.isprintable() and name not in "“”" and not self._press
        if joins and before and before.form is form and len(before.text) < _LONGEST_TYPING:
            self._file.seek(before.offset)  # Each key is written at once, in case of a crash.
            self._file.truncate()
            self._ticks += before.waited
            typed = before._replace(text=before.text + name, waited=self._ticks)
            self._add("type", typed.text)
        else:
            typed = _Typed(name, form, self._ticks, self._file.tell())
            self._add("key", "space" if name == " " else name)
        self._typed = typed if joins else None

    def _waits_for_keys(self) -> bool:
        """Whether it is sure to make no difference when a key comes."""
        device = self._device
        if not device.runs_ours or device.is_busy_with((*UNSETTLED, *THINKING)):
            return False
        built_in = any(each.word == device.running for each in device.applications)
        return device.wants_text or (built_in and device.next_tick is None)

    # The pen.

    def _pen_down(self, x: int, y: int) -> None:
        self._add_press()
        device, self._typed = self._device, None
        if hurries := device.settles_for(events.PenDown(x, y)):
            # As the pen is about to, and as a script would.
            self._session.send(events.Hurry(UNSETTLED))
        if not device.is_busy_with(UNSETTLED) and (name := device.name_at(x, y)):
            timed = hurries or name in CASE_BUTTONS
            self._press = _Press(name, (x, y), device.top_form, timed, self._ticks)
        else:
            self._add("down", x, y)

    def _still_presses(self, x: int, y: int) -> bool:
        press, device = self._press, self._device
        return bool(press and device.top_form is press.form and device.name_at(x, y) == press.name)

    def _pen_up(self) -> None:
        press = self._press
        if press and (self._ticks == press.waited or self._can_be_put_off(press)):
            self._press = None
            self._add("tap", press.name)
        else:
            self._add("up")

    def _can_be_put_off(self, press: _Press) -> bool:
        """A script's tap takes no time, so it stands at the moment when the pen lifted."""
        settled = not self._device.is_busy_with(UNSETTLED)
        return settled and not press.timed and self._still_presses(*press.point)

    # The lines.

    def _add(self, verb: str, *arguments: object) -> None:
        self._add_press()
        self._add_wait(self._ticks)
        self._held.append(Step(verb, arguments))

    def _add_press(self) -> None:
        if press := self._press:
            self._press = None
            self._add_wait(press.waited)
            self._held.append(Step("down", (press.name,)))

    def _add_wait(self, ticks: int) -> None:
        self._ticks -= ticks
        self._typed = None
        for start in range(0, ticks, _LONGEST_WAIT):
            seconds = min(ticks - start, _LONGEST_WAIT) / TICKS_PER_SECOND
            self._held.append(Step("wait", (seconds,)))

    def _write_held(self) -> None:
        offered = self._clipboard
        if offered is not None and self._session.take_pasted() == offered:
            self._held.insert(0, Step("clipboard", (offered,)))
            self._clipboard = self._typed = None
        if self._held:
            self._file.write(format_script(self._held))
            self._file.flush()
            self._held.clear()
