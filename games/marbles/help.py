"""How to play Marbles."""

TROUBLES = {
    "ice": "Ice joins no group. It thaws when a group beside it goes.",
    "stone": "A stone crumbles when a group beside it goes.",
    "bomb": "A bomb goes with its group, and takes the 8 cells round it.",
    "fourth ball": "A fourth kind of ball makes groups harder to find.",
}
_TROUBLES = "\n\n".join(TROUBLES.values())

HELP = f"""\
Empty the board.

Like balls that touch above, below or beside are a group. Tap a group of two or more to \
remove it. Hold the pen down to see its points, and slide off to cancel.

Balls fall into holes, and columns slide left into gaps.

An empty board brings a new one, and the score carries on. The game ends when only lone balls \
are left. Every board that the handheld picks can be emptied.

Game > End Run stops sooner. A hint, an undo or a new game first banks the score so far.

SCORING
A group of n balls scores n(n-1): 2 for two, 20 for five, 380 for twenty. Save up big groups.

TROUBLES
Options > Troubles adds more at each level. They score nothing.

{_TROUBLES}

KEYS
Arrows move and show the group. Enter or Space removes it."""
