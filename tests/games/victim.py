"""A player in another process, who tells what they see until they are killed."""

import time
from random import Random
from typing import NamedTuple

from games.common.screens.store import GameStore
from palmsim.drive import Stylus
from palmsim.hotsync.desktop import URGENT_SECONDS
from tests.games.playing import first_move, records
from tests.inside import session_of


class Sight(NamedTuple):
    played: int
    turns: int
    layout: int
    score: int
    top_ten: list[int]
    promised: bool  # A second has passed, or a game has ended: this much must never be lost.

    @property
    def progress(self):
        return self.played, self.turns


def look(stylus, promised):
    applet, game = stylus.applet, stylus.applet.game
    played = GameStore(applet).tally(game.mode, game.BANDS).played
    turns = 100 * len(game.earlier) + len(game.turns)  # So that it grows from board to board.
    in_hand = (0, 0, 0) if game.over else (turns, game.layout.number, game.position.score)
    return Sight(played, *in_hand, [record.score for record in records(stylus)], promised)


def next_tap(stylus, word):
    names, game = stylus.names(), stylus.applet.game
    for name in ("OK", "New Game", "Deal", "Resume"):
        if name in names:
            return name
    if word == "hattrick" and game.scored and len(game.turns) > 3:
        return "Take Score"
    return first_move(stylus)


def play(word, folder, seed, pipe):
    stylus, random = Stylus(seed=seed, data_dir=folder), Random(seed)
    if session_of(stylus).device.running != word:
        stylus.open(word)
    pipe.send((stylus.names(), look(stylus, promised=True)))
    while True:
        name, began = next_tap(stylus, word), time.monotonic()
        stylus.tap(name)
        # A disk that stalls is waited for only so long, and then the promise is the next second's.
        waited_for = stylus.applet.game.over and time.monotonic() - began < URGENT_SECONDS
        pipe.send(look(stylus, promised=waited_for and name != "OK"))
        if not stylus.applet.game.over and random.random() < 0.3:
            stylus.wait(1)
            pipe.send(look(stylus, promised=True))


def move_and_idle(folder, pipe):
    stylus = Stylus(data_dir=folder)
    stylus.open("marbles", "play", 7)
    stylus.tap(first_move(stylus))
    pipe.send(stylus.applet.game.moves)
    pipe.recv()
