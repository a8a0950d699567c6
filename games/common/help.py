"""The help that both games give."""

COMMON_HELP = """

PRACTICE
A hint, undo or solution, a layout that you chose, or a clock switched off makes the game \
practice, which stays out of the high scores.

HIGH SCORES
They are in the Options menu. Beam, in their own menu, sends them to other handhelds."""

COMMON_KEYS = """\
In the games:
Ctrl+N: new game
Ctrl+H: hint
Ctrl+Z, Y: undo, redo"""
