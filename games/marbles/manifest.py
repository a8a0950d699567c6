"""What the handheld knows of Marbles before it runs. The rest is imported when needed."""

from typing import TYPE_CHECKING

from games.common.help import COMMON_HELP, COMMON_KEYS
from games.marbles.commands import COMMANDS
from games.marbles.help import HELP
from palmsim import Manifest

if TYPE_CHECKING:
    from palmsim import Applet, Record

_ICON = """
______________________
_________####_________
_______########_______
_______##..####_______
______##..######______
______##.#######______
______##########______
______##########______
_______########_______
_______########_______
_________####_________
___####________####___
_##....##____########_
_#......#____##....##_
#........#__##..##..##
#........#__##.####.##
#......#.#__##.####.##
#......#.#__##..##..##
_#...##.#____##....##_
_##....##____########_
___####________####___
______________________
"""


def _load() -> "type[Applet]":
    from games.marbles.applet import Marbles

    return Marbles


def _verify(record: "Record") -> None:
    from games.marbles.game import MarblesGame

    MarblesGame.verify(record.play, record.mode, record.score)


MANIFEST = Manifest(
    "Marbles 1.1",
    "marbles",
    _load,
    help=HELP + COMMON_HELP,
    commands=COMMANDS,
    verify=_verify,
    icon=_ICON,
    category="Games",
    button="Button 2",
    keys=(COMMON_KEYS,),
)
