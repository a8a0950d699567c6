"""How to play Hat Trick."""

HELP = """\
Clear the table in 84 seconds.

A card is free when no card lies just below it. Tap a free card that is one higher or one \
lower than the face-up card. Suits do not matter, and the ace touches both king and 2. T is ten.

Tap the pile to draw a new face-up card. It holds 23, and there is one pass.

Done or stuck? Tap Take Score to stop the clock.

SCORING
Bottom row: 300 a card
Next row: 400 a card
Next row: 500 a card
Left peak: 2,000
Centre peak: 5,000
Right peak: 3,000
Card left in the pile: 100
Second left: 100

KEYS
A, 2 to 9, T, J, Q or K takes the leftmost free card of that rank. Space draws. Arrows and \
Enter reach everything."""

KEYS = """\
In Hat Trick:
A, 2-9, T, J, Q, K: take
Space: draw
Ctrl+K: Take Score"""
