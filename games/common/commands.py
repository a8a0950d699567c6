"""The sub-commands that both games have. Light, so that --help stays quick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from palmsim.manifest import Command

if TYPE_CHECKING:
    from games.hattrick.rules import Position
    from games.marbles.rules import Board

Options = Callable[[str, ArgumentParser], None]


class Request(NamedTuple):
    """What `play` asks the applet to open. "today" is left to the handheld, which has the date."""

    layout: "int | Literal['today'] | Position | Board | None" = None
    level: int = 0


def game_commands(
    module: str, noun: str, summaries: Mapping[str, str], add_options: Options | None = None
) -> tuple[Command, ...]:
    """A command for each summary, run by the function of the same name in `module`.

    `noun` is what the game calls a layout, and `add_options` adds its own options to a command.
    """

    def add_arguments(name: str, parser: ArgumentParser) -> None:
        _add_inputs(name, noun, parser)
        if add_options:
            add_options(name, parser)
        if name in ("solve", "replay"):
            parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def run(name: str, arguments: Namespace) -> object:
        return getattr(import_module(module), name)(arguments)

    return tuple(
        Command(name, summary, partial(add_arguments, name), partial(run, name))
        for name, summary in summaries.items()
    )


def _add_inputs(name: str, noun: str, parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, metavar=noun.upper())
    forms = f"a {noun}'s number, 'today', a file, or - for standard input"
    if name == "play":
        add("layout", nargs="?", help=f"{forms}; without it, the saved game resumes")
    elif name == "solve":
        add("layouts", nargs="+", help=f"{forms}; each is solved in turn")
    else:
        add("layout", help=forms)
    if name == "replay":
        whole = f"not needed when {noun.upper()} is a whole game, with its own 'moves:'"
        add("moves", nargs="?", metavar="MOVES", help=f"a file, or - for standard input; {whole}")
