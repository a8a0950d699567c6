"""The sub-commands of `palmsim hattrick`."""

from games.common.commands import Runner, game_commands


def _runners() -> dict[str, Runner]:
    from games.hattrick.terminal import play, replay, show, solve

    return {"play": play, "show": show, "solve": solve, "replay": replay}


COMMANDS = game_commands(
    "deal",
    {
        "play": "open the handheld in Hat Trick",
        "show": "print a deal: the table, the face-up card and the draw pile",
        "solve": "clear the table with the fewest draws, or else find the best score",
        "replay": "check moves against the rules, and print the score",
    },
    _runners,
)
