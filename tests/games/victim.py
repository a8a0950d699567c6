"""A player in another process, who tells what they see until they are killed."""

from random import Random
from typing import NamedTuple

from games.common.screens.store import GameStore
from palmsim.drive import Stylus
from palmsim.storage.memos import Memo, Memos
from tests.games.playing import first_move, records
from tests.inside import session_of


class Sight(NamedTuple):
    played: int
    turns: int
    layout: int
    score: int
    top_ten: list[int]
    memo: str

    @property
    def progress(self):
        return self.played, self.turns


def look(stylus):
    applet, game = stylus.applet, stylus.applet.game
    played = GameStore(applet).tally(game.mode, game.BANDS).played
    turns = 100 * len(game.earlier) + len(game.turns)  # So that it grows from board to board.
    in_hand = (0, 0, 0) if game.over else (turns, game.layout.number, game.position.score)
    memo = next((memo.text for memo in Memos(session_of(stylus).memory)), "")
    return Sight(played, *in_hand, [record.score for record in records(stylus)], memo)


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
    pipe.send((stylus.names(), look(stylus)))
    memos = Memos(session_of(stylus).memory)
    while True:
        if random.random() < 0.3:  # It is saved with the tap that follows.
            memo = next(iter(memos), Memo(""))
            memos.save(memo._replace(text=memo.text + "x" * 20))
        stylus.tap(next_tap(stylus, word))
        pipe.send(look(stylus))
