"""Scripts that reach the screens that the snapshots guard and the docs show."""

from palmsim.drive.player import Player
from palmsim.drive.script import parse_script
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from tests.inside import session_of

_HAT_TRICK = (
    "open hattrick play 7; tap Deal; wait 9; tap TS; tap 9S; tap 8D; tap 7S; tap 6S; wait 0.2"
)
_THREE_PEAKS = (
    "tap PocketC; tap Compile...; tap 'Three Peaks'; tap Compile; tap Execute; wait 3;"
    "tap 130 138; wait 9"
)

# Each with what to look for.
SCREENS = {
    # The clock, the battery and the icons, in order of name.
    "launcher": (4, ""),
    # Free cards white and covered ones grey; red suits hollow.
    "hattrick": (4, _HAT_TRICK),
    # The cards face down behind the menu.
    "menu": (4, f"{_HAT_TRICK}; tap Menu"),
    # The four parts of the score, par and a verdict.
    "result": (4, f"{_HAT_TRICK}; tap 'Take Score'; expect Par"),
    # One group lit, with its points.
    "marbles": (4, "open marbles play 7; down 4,7"),
    # Ice, stones, bombs and four balls, all distinct with no greys.
    "troubles-1-bit": (1, "open marbles play 7 --level 15; tap OK"),
    # Covered cards dotted.
    "hattrick-1-bit": (1, _HAT_TRICK),
    # A grid of keys that touches the frame.
    "keyboard": (4, "tap Find; tap 40 212; type Palm"),
    # A sample's source, wrapped, with a scrollbar.
    "memo": (4, "tap 'Memo Pad'; tap '// Three Peaks'"),
    # That sample compiled and running, in PocketC's black and white.
    "three-peaks": (4, _THREE_PEAKS),
}


def reach(name):
    depth, script = SCREENS[name]
    player = Player(Session(find_applets(), overrides={"depth": depth}, strict=True))
    for step in parse_script(script.replace(";", "\n"), name):
        player.perform(step)
    return session_of(player).device.frame
