"""The sub-commands that both games have. Light, so that --help stays quick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

from palmsim import Command

Runner: TypeAlias = Callable[[Namespace], object]


class Request(NamedTuple):
    """What `play` asks the applet to open. Today's is left to the handheld, which has the date."""

    number: int | None = None
    level: int = 0
    today: bool = False
    text: str = ""  # A typed layout.


def game_commands(
    noun: str,
    summaries: Mapping[str, str],
    runners: Callable[[], Mapping[str, Runner]],
    add_options: Callable[[str, ArgumentParser], None] | None = None,
) -> tuple[Command, ...]:
    """A command for each summary. `runners` imports their functions, when one is to run.

    `noun` is what the game calls a layout, and `add_options` adds its own options to a command.
    """

    def add_arguments(name: str, parser: ArgumentParser) -> None:
        _add_inputs(name, noun, parser)
        if add_options:
            add_options(name, parser)
        if name in ("solve", "replay"):
            parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def run(name: str, arguments: Namespace) -> object:
        return runners()[name](arguments)

    return tuple(
        Command(name, summary, partial(add_arguments, name), partial(run, name), _words_of_play)
        for name, summary in summaries.items()
    )


def _words_of_play(arguments: Namespace) -> list[str]:
    words = [] if arguments.layout is None else [arguments.layout]
    if level := getattr(arguments, "level", None):
        words += ["--level", str(level)]
    return words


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
