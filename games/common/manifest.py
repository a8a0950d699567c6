"""A game's manifest, which imports the rest of the game only when it is needed."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from palmsim.manifest import Command, Manifest

if TYPE_CHECKING:
    from palmsim.record import Record

_COMMON_HELP = """

PRACTICE
A hint, undo or solution, a layout that you chose, or a clock switched off makes the game \
practice, which stays out of the high scores.

HIGH SCORES
They are in the Options menu. Beam, in their own menu, sends them to other handhelds."""


def game_manifest(
    name: str, word: str, class_name: str, help: str, commands: tuple[Command, ...]
) -> Manifest:
    def verify(record: "Record") -> None:
        game_type = resolve_name(f"games.{word}.game:{class_name}Game")
        game_type.verify(record.play, record.mode, record.score)

    applet = f"games.{word}.applet:{class_name}"
    return Manifest(name, word, lambda: resolve_name(applet), help + _COMMON_HELP, commands, verify)
