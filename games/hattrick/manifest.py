"""What the handheld knows of Hat Trick before it runs. The rest is imported when needed."""

from typing import TYPE_CHECKING

from games.common.help import COMMON_HELP, COMMON_KEYS
from games.hattrick.commands import COMMANDS
from games.hattrick.help import HELP, KEYS
from palmsim import Manifest

if TYPE_CHECKING:
    from palmsim import Applet, Record

_ICON = """
______________________
______##########______
____##############____
____##############____
____##############____
____######..######____
_____####....####_____
_____###......###_____
_____###......###_____
_____####....####_____
_____#####..#####_____
_____############_____
_____############_____
_____#..........#_____
_##__#..........#__##_
####_##........##_####
######################
######################
_####################_
___################___
______##########______
______________________
"""


def _load() -> "type[Applet]":
    from games.hattrick.applet import HatTrick

    return HatTrick


def _verify(record: "Record") -> None:
    from games.hattrick.game import HatTrickGame

    HatTrickGame.verify(record.play, record.mode, record.score)


MANIFEST = Manifest(
    "Hat Trick 2.0",
    "hattrick",
    _load,
    help=HELP + COMMON_HELP,
    commands=COMMANDS,
    verify=_verify,
    icon=_ICON,
    category="Games",
    button="Button 1",
    keys=(COMMON_KEYS, KEYS),
)
