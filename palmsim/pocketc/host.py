"""All that an applet can reach: what it asks of its host, and what it has the host do.

Points and sizes fit 16 bits, but may lie far off the screen. Text is Palm Latin, as Unicode.
"""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum, IntEnum
from typing import NamedTuple, Protocol

from palmsim.formats.pdb import Header, Pdb, PdbRecord

SIDE = 160  # Of the screen, in pixels.
TICKS_A_SECOND = 100
STEPS_A_TICK = 150  # About a Palm III's pace.


class Code(IntEnum):
    """The kinds of event, as `event()` numbers them."""

    NOTHING = 0  # The system handled something else. It ends a wait.
    KEY = 1
    PEN_DOWN = 2
    PEN_UP = 3
    PEN_MOVE = 4
    PAGE_UP = 5
    PAGE_DOWN = 6
    BUTTON_1 = 7
    BUTTON_2 = 8
    BUTTON_3 = 9
    BUTTON_4 = 10
    MENU = 11


class Event(NamedTuple):
    code: Code
    x: int = 0
    y: int = 0
    key: str = ""  # One letter.


class Held(NamedTuple):
    """What the user is holding down now, and where the pen last was."""

    pen: bool = False
    x: int = 0
    y: int = 0
    page_up: bool = False
    page_down: bool = False


class Paint(Enum):
    WHITE = 0
    BLACK = 1
    DOTTED = 2
    INVERT = 3


class Action(Enum):
    """The effects that have no details."""

    CLEAR_OUTPUT = "empty the output form"
    SHOW_GRAPHICS = 'go to a blank form titled "Graphics"'
    SHOW_OUTPUT = "go back to the output form"
    CLEAR_GRAPHICS = "erase the whole screen, and draw the title again"
    SAVE_PICTURE = "push a copy of the screen; keep the newest three"
    RESTORE_PICTURE = "pop a copy of the screen and show it, if there is one"
    STAY_AWAKE = "restart the timer that turns the handheld off"


class Print(NamedTuple):
    """Add to the output form. The host decides how much of that it keeps."""

    text: str


class Title(NamedTuple):
    text: str


class Text(NamedTuple):
    """One line, from its top left corner: alignment has been allowed for."""

    x: int
    y: int
    text: str
    font: int  # 0 standard, 1 bold, 2 large, 3 to 5 symbols, 6 LED, 7 large bold.
    colour: int  # 0 erases the letters' own pixels, 1 is black on white, 2 white on black.
    underline: int  # 0 none, 1 dotted, 2 solid.


class StraightLine(NamedTuple):
    """Both ends are drawn."""

    ink: Paint
    x1: int
    y1: int
    x2: int
    y2: int


class Rectangle(NamedTuple):
    """Filled, and never dotted. Its width or height may be negative."""

    ink: Paint
    x: int
    y: int
    width: int
    height: int
    corner: int  # The diameter of its corners.


class Frame(NamedTuple):
    """A border just outside a rectangle."""

    ink: Paint
    x: int
    y: int
    width: int
    height: int
    corner: int
    thickness: int  # 0 to 3.


class Bitmap(NamedTuple):
    """The rows that are on the screen, as in "0110", where 1 is black and 0 white."""

    x: int
    y: int
    rows: tuple[str, ...]


class Beep(NamedTuple):
    sound: int  # 1 info, 2 warning, 3 error, 4 start-up, 5 alarm, 6 confirmation, 7 click.


class StartTone(NamedTuple):
    """Start a tone in place of any other. One with no volume is silence."""

    hertz: int
    milliseconds: int
    volume: float  # 0 to 1.


class SetClipboard(NamedTuple):
    """Put this on the clipboard."""

    text: str


Drawing = Text | StraightLine | Rectangle | Frame | Bitmap
Effect = Drawing | Action | Print | Title | Beep | StartTone | SetClipboard


class PalmDatabases(Protocol):
    """The databases of records, by name. MemoDB is always one. Others may change them too."""

    def names(self) -> list[str]: ...

    def summary(self, name: str) -> Header | None:
        """None unless an applet can open it."""

    def attributes(self, name: str) -> int: ...

    def set_attributes(self, name: str, attributes: int) -> None: ...

    def create(self, header: Pdb) -> bool:
        """An empty one, in place of any of its name. False on a full Palm."""

    def delete(self, name: str) -> None: ...

    def ids(self, name: str) -> Sequence[int]:
        """Of its records, in their order. No ID is 0."""

    def record(self, name: str, number: int) -> PdbRecord | None: ...

    def add(self, name: str, data: bytes) -> int | None:
        """The new last record's ID, or None on a full Palm."""

    def rewrite(self, name: str, number: int, data: bytes, attributes: int) -> bool:
        """False on a full Palm."""

    def remove(self, name: str, number: int, place: int) -> None:
        """`place` is where the record was last seen, which spares a search."""


class Host(Protocol):
    """No method may block. What takes time is a `Wait`, which the machine comes back with."""

    held: Held

    @property
    def databases(self) -> PalmDatabases: ...

    def perform(self, effect: Effect) -> None: ...

    def now(self) -> datetime: ...

    def ticks(self) -> int:
        """Hundredths of a second, from any start."""

    def width(self, text: str, font: int) -> int: ...

    def ascent(self, font: int) -> int: ...

    def clipboard(self) -> str: ...

    def user_name(self) -> str: ...

    def has_application(self, creator: str) -> bool:
        """Whether `launch` can start the application with this code, such as "memo"."""
