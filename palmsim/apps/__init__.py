"""The built-in applications. Each is imported only when it runs."""

from pkgutil import resolve_name

from palmsim.manifest import Manifest

KEY_MAP = """\
F2: Applications
F3: Menu
F4: Find
F5 to F8: round buttons
F9: save a picture
F10: start or stop a GIF
F11: full screen
F12: power; hold for light
Arrows, Enter: choose
Esc: close a dialog
Ctrl+letter: menu item
Ctrl+Q: quit
Tab: next control
Page keys, wheel: scroll
Shift+F9, F10: screen only

In the games:
Ctrl+N: new game
Ctrl+H: hint
Ctrl+Z, Y: undo, redo

In Hat Trick:
A, 2-9, T, J, Q, K: take
Space: draw
Ctrl+K: Take Score"""


def _built_in(name: str, word: str, help: str) -> Manifest:
    return Manifest(name, word, lambda: resolve_name(f"{__name__}.{word}:{name}"), help)


MANIFESTS = (
    _built_in(
        "Applications",
        "launcher",
        "Tap an icon to start it. The games are in PocketC.\n\n"
        "The Applications button, at the top left of the silkscreen, always leads here.\n\n"
        "F1 shows the keyboard's keys.",
    ),
    _built_in(
        "Calc",
        "calc",
        "A calculator that adds, subtracts, multiplies and divides, from left to right.\n\n"
        "CE clears the number being entered, and C the whole sum. M+ adds to the memory, MR "
        "recalls it and MC clears it.",
    ),
    _built_in(
        "Graffiti",
        "graffiti",
        "Write under the screen, one stroke a character, starting at the dot: letters on the "
        "left, digits on the right.\n\nShift gives one capital; twice locks it. The command "
        "stroke and a letter choose a menu item.\n\nTap abc or 123 for the on-screen keyboard.",
    ),
    _built_in(
        "PocketC",
        "pocketc",
        "Tap an applet in the list, then Execute. Applet > Stop, in its menu, comes back here.\n\n"
        "Output shows what applets have printed, and their errors.",
    ),
    _built_in(
        "Prefs",
        "prefs",
        "Set the volume of system and game sound, the screen's depth in greys, the LCD look, "
        "the case, and the owner's name, which new high scores start with.\n\n"
        "Hold the power button for the backlight.",
    ),
)
