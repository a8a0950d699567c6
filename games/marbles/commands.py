"""The sub-commands of `palmsim marbles`."""

from argparse import ArgumentParser

from games.common.commands import Runner, game_commands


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


def _runners() -> dict[str, Runner]:
    from games.marbles.terminal import play, replay, show, solve

    return {"play": play, "show": show, "solve": solve, "replay": replay}


COMMANDS = game_commands(
    "board",
    {
        "play": "open the handheld in Marbles",
        "show": "print a board",
        "solve": "find a way to empty a board, or with --best a high score",
        "replay": "check moves against the rules, and print the score and what is left",
    },
    _runners,
    _add_options,
)
