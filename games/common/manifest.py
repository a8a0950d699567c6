"""What both games' manifests share: help, and the arguments of their sub-commands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from functools import partial

from games.common.lazy import lazy
from palmsim import Command

COMMON_HELP = """

TODAY'S
Game > Today's is the same for everyone. Finish your first try each day to build a streak. \
Game > Calendar shows your days, and lets you practise a past one.

THE RESULT
Par is the best score that the handheld could find. Copy gives a few lines to paste to a friend.

PRACTICE
Only ranked games enter the high scores. A game is practice if you chose its number, \
tried it before, switched off a clock, or used a hint, undo or solution.

HIGH SCORES
They are in the Options menu. Their own menu renames one, or beams them to a friend."""

COMMON_KEYS = """\
In the games:
Ctrl+N: new game
Ctrl+T, D: today's, calendar
Ctrl+K: take the score
Ctrl+H: hint
Ctrl+Z, Y: undo, redo"""


def game_commands(
    module: str,
    noun: str,
    summaries: Mapping[str, str],
    add_options: Callable[[str, ArgumentParser], None] | None = None,
) -> tuple[Command, ...]:
    """A command for each summary, which runs the function of its name in `module`.

    `noun` is what the game calls a layout, and `add_options` adds its own options to a command.
    """

    def add_arguments(name: str, parser: ArgumentParser) -> None:
        _add_inputs(name, noun, parser)
        if add_options:
            add_options(name, parser)
        if name in ("solve", "replay"):
            parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    return tuple(
        Command(name, summary, partial(add_arguments, name), lazy(f"{module}:{name}"), _play_words)
        for name, summary in summaries.items()
    )


def _play_words(arguments: Namespace) -> list[str]:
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
