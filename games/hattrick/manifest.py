"""What the handheld knows of Hat Trick before it runs. The rest is imported when needed."""

from functools import partial
from pkgutil import resolve_name

from games.common.lazy import lazy
from games.common.manifest import COMMON_HELP, COMMON_KEYS, game_commands
from palmsim import Manifest

_HELP = """\
Clear the table in 84 seconds.

A card is free, and has a dark edge, when no card lies just below it. Tap a free card that is \
one higher or one lower than the face-up card. Suits do not matter, and the ace touches both \
king and 2. T is ten.

Tap the pile to draw a new face-up card. It holds 23, and there is one pass.

Done or stuck? Tap Take Score to stop the clock.

SCORING
Bottom row: 300 a card
Second row: 400 a card
Third row: 500 a card
Left peak: 2,000
Centre peak: 5,000
Right peak: 3,000
Each card left in the pile: 100
Each second left: 100

The last two make up the Bonus, which is added when the game ends.

Par is the most that a deal can score, leaving out the seconds.

KEYS
A, 2 to 9, T, J, Q or K takes the leftmost free card of that rank. Space draws. Arrows and \
Enter reach everything."""

_KEYS = """\
In Hat Trick:
A, 2-9, T, J, Q, K: take
Space: draw"""

_ICON = """
_______#######________
_____###########______
____######...####_____
___####......#####____
__##..........#####___
_###..........######__
_###..........######__
#####..........######_
#####..........######_
######.........######_
######.......##.#####_
#######...#####.#..##_
#######.######.....##_
########.##.......###_
_#######.........###__
_####.........######__
__##.......########___
___#....##########____
____#############_____
_____###########______
_______#######________
______________________
"""

_SUMMARIES = {
    "play": "open the handheld in Hat Trick",
    "show": "print a deal: the table, the face-up card and the draw pile",
    "solve": "clear the table with the fewest draws, or else find the best score",
    "replay": "check moves against the rules, and print the score",
}

MANIFEST = Manifest(
    "Hat Trick 2.0",
    "hattrick",
    partial(resolve_name, "games.hattrick.applet:HatTrick"),
    help=_HELP + COMMON_HELP,
    commands=game_commands("games.hattrick.commands", "deal", _SUMMARIES),
    verify=lazy("games.hattrick.applet:HatTrick.verify"),
    request_for=lazy("games.hattrick.commands:request_for"),
    icon=_ICON,
    category="Games",
    button="Button 1",
    keys=(COMMON_KEYS, _KEYS),
    check_entry=lazy("games.hattrick.applet:HatTrick.check_entry"),
    under_way=lazy("games.hattrick.applet:HatTrick.game_under_way"),
)
