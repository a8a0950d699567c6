"""What the handheld knows of Marbles before it runs. The rest is imported when needed."""

from argparse import ArgumentParser
from functools import partial
from pkgutil import resolve_name

from games.common.lazy import lazy
from games.common.manifest import COMMON_HELP, COMMON_KEYS, game_commands
from palmsim import Manifest

TROUBLES = {
    "ice": "Ice joins no group. It thaws when a group beside it goes.",
    "stone": "A stone crumbles when a group beside it goes.",
    "bomb": "A bomb goes with its group, and takes the 8 cells round it.",
    "fourth ball": "A fourth kind of ball makes groups harder to find.",
}
_TROUBLES = "\n\n".join(TROUBLES.values())

_HELP = f"""\
Clear the board.

Balls of one kind that touch above, below or beside are a group. Tap a group of two or more to \
remove it. Hold the pen down to see its points, and slide off to cancel.

Balls fall into holes, and columns slide left into gaps.

A cleared board brings a new one, and the score carries on. The game ends when only lone balls \
are left. Every board that the handheld picks can be cleared.

Game > End Run stops sooner. Your score so far also counts if you take a hint, undo or start \
a new game.

SCORING
A group of n balls scores n(n-1): 2 for two, 20 for five, 380 for twenty. Save up big groups.

TROUBLES
Tap Troubles for boards with obstacles, and more of them at each level. They score nothing, \
but must go too.

{_TROUBLES}

KEYS
Arrows move and show the group. Enter or Space removes it."""

_ICON = """
_______#######________
_____###########______
____##....#######_____
___##......#######____
__##........#######___
_###......#.########__
_###......#.##....##__
####.....#..#...#..##_
#####..##..#...#.#..#_
######....##..#.#.#.#_
############.#.#.#..#_
######.....#..#.#.#.#_
#####.#####.#..#.#.##_
####.##..###.#....###_
_###.#.#####.#######__
_###.#.#####.#######__
__##.#######.######___
___##.#####.######____
____##.....######_____
_____###########______
_______#######________
______________________
"""

_SUMMARIES = {
    "play": "open the handheld in Marbles",
    "show": "print a board",
    "solve": "find a way to empty a board, or with --best a high score",
    "replay": "check moves against the rules, and print the score and what is left",
}


def _add_options(command: str, parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level", type=int, metavar="N", help="a level of Troubles, from 1; not with a file"
    )
    if command == "solve":
        parser.add_argument(
            "--best",
            type=float,
            metavar="SECONDS",
            help="spend this long on each board, looking for the highest score",
        )
    if command in ("solve", "replay"):
        parser.add_argument(
            "--scoring",
            choices=("marbles", "samegame"),
            default="marbles",
            help="marbles (the default): n(n-1) for a group of n; "
            "samegame: (n-2)^2, and 1,000 for clearing",
        )


MANIFEST = Manifest(
    "Marbles 1.1",
    "marbles",
    partial(resolve_name, "games.marbles.applet:Marbles"),
    help=_HELP + COMMON_HELP,
    commands=game_commands("games.marbles.commands", "board", _SUMMARIES, _add_options),
    verify=lazy("games.marbles.applet:Marbles.verify"),
    request_for=lazy("games.marbles.commands:request_for"),
    icon=_ICON,
    category="Games",
    button="Button 2",
    keys=(COMMON_KEYS,),
    check_entry=lazy("games.marbles.applet:Marbles.check_entry"),
    under_way=lazy("games.marbles.applet:Marbles.game_under_way"),
)
