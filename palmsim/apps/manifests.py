"""What the handheld knows of its own applications. Each is imported only when it runs."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from palmsim.applet.applet import Applet
from palmsim.applet.system import System
from palmsim.events import Answered, Beamed, Delivered, Event
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest, Software
from palmsim.ui.dialogs import Tips

if TYPE_CHECKING:
    from palmsim.apps.beam import Inbox

_KEYS = """\
F2: Applications
F3: Menu
F4: Find
F5 to F8: round buttons
F9: save a picture
F10: start or stop a GIF
Shift+F9, F10: screen only
F11: full screen
F12: power; hold for light
Arrows, Enter: choose
Tab: next control
Page keys, wheel: scroll
Esc: close a dialog
Ctrl+letter: menu item
Ctrl+Q: quit"""
_KEYS_ON_PAGE = """\
F2, Alt+2: Applications
F3, Alt+3: Menu
F4, Alt+4: Find
Alt+5 to 8: round buttons
F9: save a picture
Alt+0: power; hold for light
Arrows, Enter: choose
Tab: next control
Page keys, wheel: scroll
Esc: close a dialog
Alt+letter: menu item"""


def show_keys(system: System) -> None:
    own = _KEYS_ON_PAGE if system.setup.on_page else _KEYS
    paragraphs = [own, *(paragraph for applet in system.applets for paragraph in applet.keys)]
    if system.setup.on_page:  # Ctrl is the browser's.
        paragraphs = [paragraph.replace("Ctrl+", "Alt+") for paragraph in paragraphs]
    if all(form.title != "Keys" for form in system.desk.forms):
        system.desk.show(Tips("\n\n".join(dict.fromkeys(paragraphs)), "Keys"))


class Arrivals:
    """Opens the inbox when something first arrives: it is slow to load, and seldom needed."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._inbox: Inbox | None = None

    def wants(self, event: Event) -> bool:
        if self._inbox:
            return self._inbox.wants(event)
        return isinstance(event, Beamed | Delivered | Answered)

    def handle(self, event: Event) -> None:
        self._inbox = self._inbox or resolve_name("palmsim.apps.beam:Inbox")(self._system)
        self._inbox.handle(event)


APPLICATIONS = (
    Manifest(
        "Applications",
        "launcher",
        partial(resolve_name, "palmsim.apps.launcher:Applications"),
        "Tap an icon to start it. A tap on the title opens the menus.\n\n"
        "The Applications button, at the top left of the silkscreen, always leads here. "
        "Tap it again for the next category.\n\n"
        "F1 shows the keyboard's keys.",
    ),
    Manifest(
        "Calc",
        "calc",
        partial(resolve_name, "palmsim.apps.calc:Calc"),
        "A calculator that adds, subtracts, multiplies and divides, from left to right.\n\n"
        "CE clears the number being entered, and C the whole sum. M+ adds to the memory, MR "
        "recalls it and MC clears it.",
        category="Main",
        button="Calculator",
    ),
    Manifest(
        "Graffiti",
        "graffiti",
        partial(resolve_name, "palmsim.apps.graffiti:Graffiti"),
        "Write under the screen, one stroke a character, starting at the dot: letters on the "
        "left, digits on the right.\n\nShift gives one capital; twice locks it. The command "
        "stroke and a letter choose a menu item.\n\nFor punctuation, tap a dot on either side, "
        "then make the mark's stroke. Two dots make a full stop.\n\nA stroke right and back moves "
        "the caret left. One left and back moves it right.\n\n"
        "Tap abc or 123 for the on-screen keyboard.",
        category="System",
    ),
    Manifest(
        "PocketC",
        "pocketc",
        partial(resolve_name, "palmsim.apps.pocketc.application:PocketC"),
        "Tap an applet in the list, then Execute. Applet > Stop, in its menu, comes back here.\n\n"
        "Compile... makes an applet of a memo that starts with // and a name. To install an "
        "applet, drop its file on the handheld.\n\n"
        "Output shows what applets have printed, and their errors.",
        category="Games",
        button="Button 3",
    ),
    Manifest(
        "Prefs",
        "prefs",
        partial(resolve_name, "palmsim.apps.prefs:Prefs"),
        "General sets the clock, Auto-off, the sounds, and whether beams are received. Today's "
        "games and the high scores keep the true date.\n\n"
        "The word at the top right leads to the other panels. Display has the greys, the LCD look "
        "and the case. Owner has the name that new high scores start with. Pen has Graffiti's "
        "ink, and a first tap that only previews. PocketC has the pace of its applets.\n\n"
        "Tap the power button to wake the handheld. Hold it for the backlight.",
        category="System",
        button="Button 4",
    ),
    Manifest(
        "HotSync",
        "hotsync",
        partial(resolve_name, "palmsim.apps.hotsync:HotSync"),
        "Drop a file on the handheld to install it: a PocketC applet, a Palm database, a text, "
        "or a zip of them.\n\nOr tap the round arrows. The words under them tell where they "
        "take files from.\n\nLog tells what became of each file.",
        category="System",
    ),
    Manifest(
        "Memo Pad",
        "memo",
        partial(resolve_name, "palmsim.apps.memo_pad:MemoPad"),
        "Tap a memo to open it, or just start writing for a new one. Each change is kept at "
        "once.\n\nDrag the pen over text to select it. The Edit menu cuts, copies, pastes and "
        "undoes, and so do Ctrl+X, C, V and Z.\n\nA memo that starts with // and a name is a "
        "program, which PocketC can compile.",
        category="Main",
    ),
)

SOFTWARE = Software(
    APPLICATIONS,
    home="launcher",
    applet_list="pocketc",
    services=("palmsim.apps.pocketc.installed:Installs", "palmsim.apps.manifests:Arrivals"),
    keys={"find": "palmsim.apps.find:open_find", "f1": "palmsim.apps.manifests:show_keys"},
    beam_records="palmsim.apps.beam:send_records",
)


class Elsewhere(Applet):
    def start(self) -> None:
        self.title = "Paused"

    def draw(self, screen: Screen) -> None:
        screen.text(80, 58, "This handheld is now open", BOLD, align="centre")
        screen.text(80, 70, "in another window or tab.", BOLD, align="centre")
        screen.text(80, 94, "Tap to bring it back here.", STANDARD, align="centre")


ELSEWHERE = Manifest("Paused", "elsewhere", lambda: Elsewhere)
