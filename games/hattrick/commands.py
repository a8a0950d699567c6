"""The sub-commands of `palmsim hattrick`."""

from games.common.commands import game_commands

COMMANDS = game_commands(
    "games.hattrick.terminal",
    "deal",
    {
        "play": "open the handheld in Hat Trick",
        "show": "print a deal: the table, the face-up card and the draw pile",
        "solve": "clear the table with the fewest draws, or else find the best score",
        "replay": "check moves against the rules, and print the score",
    },
)
