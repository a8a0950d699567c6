"""What a player does on the handheld, for the tests of both applets."""

from games.common.search import finish
from palmsim.drive import Stylus
from palmsim.storage.records import Record, Records
from tests.inside import session_of

TODAY = 19990804  # A fresh handheld's date.

# A deal that is cleared with no draw, by taking each row from the left and the bottom row first.
LADDER = """
KD AH 2H
7D 8D 9D TD JD QD
JC QC KC AD 2D 3D 4D 5D 6D
AC 2C 3C 4C 5C 6C 7C 8C 9C TC
KS
3H 4H 5H 6H 7H 8H 9H TH JH QH KH AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS
"""
RUNGS = [card for row in LADDER.splitlines()[4:0:-1] for card in row.split()]


def opened(*words, **options):
    stylus = Stylus(**options)
    stylus.open(*words)
    return stylus


def open_typed(stylus, folder, word, layout):
    path = folder / "layout.txt"
    path.write_text(layout, encoding="utf-8")
    stylus.open(word, "play", str(path))
    return stylus


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)


def press(stylus, *keys):
    for key in keys:
        stylus.key(key)


def shows(stylus, *strings):
    """Whether the screen has these whole strings, one after another."""
    text = stylus.text()
    stylus.check()
    return any(tuple(text[start : start + len(strings)]) == strings for start in range(len(text)))


def is_practice(stylus):
    return any(string.startswith("Practice #") for string in stylus.text())


def winning_line(stylus):
    """Found behind the applet's back, so that the game stays ranked."""
    stylus.names()
    game = stylus.applet.game
    return finish(game.solve(len(game.turns))).moves


def first_move(stylus):
    stylus.names()
    move = stylus.applet.game.position.legal_moves[0]
    return move if isinstance(move, str) else f"{move[0]},{move[1]}"


def play_badly(stylus):
    """Make the first legal move until there is none."""
    while stylus.names() and stylus.applet.game.position.legal_moves:
        stylus.tap(first_move(stylus))


def win_hattrick(stylus, name, seconds=0):
    """Clear a ranked deal, sign the record, and return the score by the readme's figures."""
    stylus.tap("Deal")
    line = winning_line(stylus)
    stylus.wait(seconds)
    tap(stylus, *line, "Take Score")
    stylus.type(f"{name}\n")
    return 19_600 + 100 * (23 - line.count("draw")) + 100 * (84 - seconds)


def run_marbles(stylus, name, boards=0):
    """Empty so many ranked boards, lose the next, and sign the record."""
    for _ in range(boards):
        dismiss_tip(stylus)
        tap(stylus, *winning_line(stylus))
    dismiss_tip(stylus)
    play_badly(stylus)
    stylus.type(f"{name}\n")


def dismiss_tip(stylus):
    if "New Trouble" in stylus.text():
        stylus.tap("OK")


def records(stylus, word=None) -> list[Record]:
    return Records(session_of(stylus).memory, word or session_of(stylus).device.running).all()


def table(stylus, word=None):
    return [(record.name, record.score) for record in records(stylus, word)]
