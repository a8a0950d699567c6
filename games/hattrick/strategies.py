"""Hypothesis strategies and a state machine for Hat Trick. See docs/fuzzing.md."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from games.common.fuzz import BaseGame, BaseMachine, noted_end, st
from games.common.numbers import SHORT_NUMBERS
from games.hattrick import notation, tour
from games.hattrick.rules import DECK, DRAW, TAKE, Position, touches, wait_move

__all__ = ["Game", "Machine", "deals", "games", "positions"]

# The rules once more, so that the invariants need not take the engine's word.
_LADDER = "A23456789TJQKA"
_WORTH = [2000, 5000, 3000] + [500] * 6 + [400] * 9 + [300] * 10
_LAST_SECOND, _END = 8300, 8400  # In ticks.

_CARD, _WAIT = "card", "wait"


class Game(BaseGame[Position, str]):
    """A deal and legal moves. `str` is the text that `palmsim hattrick replay` reads."""

    _notation: ClassVar = notation


def deals() -> st.SearchStrategy[Position]:
    """Any deal, before its first move. Shrinks towards the deck in order."""
    return st.permutations(DECK).map(lambda cards: Position(tuple(cards)))


def games(*, timed: bool = True) -> st.SearchStrategy[Game]:
    """Legal games, finished or not. Unless `timed`, they hold no waits and no "take"."""
    actions = [_CARD] * 4 + [DRAW] * 2 + ([_WAIT] * 2 + [TAKE] if timed else [])
    # Moves come in runs, since a list of single moves is seldom long enough to end a game.
    run = st.tuples(st.sampled_from(actions), st.integers(1, len(DECK)), st.integers(0, 89))
    # One number is far quicker to draw and to shrink than a shuffle, and stacking adds variety.
    deck = st.integers(0, SHORT_NUMBERS).map(_deck)
    return st.builds(_played, deck, st.lists(run))


def positions(*, timed: bool = True) -> st.SearchStrategy[Position]:
    """Positions reached by legal play. A failure's report includes the whole game."""
    return games(timed=timed).map(noted_end)


def _deck(number: int) -> Position:
    return Position.numbered(number) if number else Position(DECK)


def _played(position: Position, runs: list[tuple[str, int, int]]) -> Game:
    """Play these runs of moves, stacking the deck as they need.

    Random play on a fair deal hardly ever clears the table. Stacking also helps shrinking:
    whichever runs are dropped, the rest can still be played.
    """
    moves = []
    for action, length, choice in runs:
        for _ in range(length if action in (_CARD, DRAW) else 1):
            if action == _CARD:
                position = _stacked(position, choice)
            if not (move := _move(position, action, choice)):
                break
            moves.append(move)
            position = position.play(move)
    return Game(Position(position.deal), tuple(moves))


def _stacked(position: Position, choice: int) -> Position:
    """Swap two unplayed cards so that one can be taken. Earlier moves stay legal."""
    if places := list(position.free):
        place = places[choice % len(places)]
        for card in (position.deal[place], *position.table.values(), *position.pile):
            if touches(card, position.face_up):
                deal = list(position.deal)
                deal[deal.index(card)], deal[place] = deal[place], card
                return replace(position, deal=tuple(deal))
    return position


def _move(position: Position, action: str, choice: int) -> str | None:
    legal = position.legal_moves
    if position.over or (action == _CARD and position.cleared):
        return None
    if action == _CARD:
        options = [move for move in legal if move != DRAW] or list(legal)
    elif action == DRAW:
        options = [move for move in legal if move == DRAW]
    elif action == _WAIT:
        options = _waits(position)
    else:
        options = [TAKE]
    return options[choice % len(options)] if options else None


def _waits(position: Position) -> list[str]:
    """Short waits, and those that end on either side of the last second's two edges."""
    edges = (_LAST_SECOND - 1, _LAST_SECOND, _END - 1, _END, 2 * _END)
    long_waits = [edge - position.ticks for edge in edges if edge > position.ticks]
    return [wait_move(ticks) for ticks in (100, *long_waits, 1, 150)]


def _follows(card: str, other: str) -> bool:
    return card[0] + other[0] in _LADDER or other[0] + card[0] in _LADDER


class Machine(BaseMachine[Position, str]):
    """Checks Hat Trick's invariants. Override `start`, `play` and `compare` to check yours."""

    timed = True

    def _games(self) -> st.SearchStrategy[Game]:
        return games(timed=self.timed)

    def _tour(self) -> Iterator[Game]:
        for start, moves in tour.games():
            known = (move for move in moves if self.timed or move in (*DECK, DRAW))
            yield self._legal_part(Game(start, tuple(known)))

    def _simpler(self, game: Game) -> Iterator[Game]:
        return (Game(start, tuple(moves)) for start, moves in tour.simpler(game.start, game.moves))

    def _weight(self, game: Game) -> tuple[int, int, list[int]]:
        return len(game.moves), tour.ticks(game.moves), list(map(DECK.index, game.start.deal))

    def _legal_moves(self, position: Position) -> list[str]:
        if position.score_taken or position.ticks >= _END:
            return []
        free = (position.deal[place] for place in tour.free(position.gone))
        cards = [card for card in free if _follows(card, position.face_up)]
        return cards + [DRAW] * (position.draws < 23) + [*_waits(position), TAKE] * self.timed

    def _illegal_moves(self, position: Position, every: bool) -> list[str]:
        """The quick choice is of the moves that break one rule alone."""
        legal, top = self._legal_moves(position), position.face_up
        near = {top, *position.free.values()}
        cards = [card for card in DECK if every or card in near or _follows(card, top)]
        clock = ["+1", TAKE] * (self.timed and not legal)
        return [move for move in (*cards, DRAW, *clock) if move not in legal]

    def _check_invariants(self, before: Position, move: str, after: Position) -> None:
        table = {place: card for place, card in before.table.items() if card != move}
        pile = before.pile[move == DRAW :]
        assert (after.table, after.pile) == (table, pile), "a card has appeared or vanished"
        top = before.pile[0] if move == DRAW else move if move in DECK else before.face_up
        assert after.face_up == top, "the wrong card is face up"
        free = tour.free(before.gone)
        assert after.gone.difference(free) == before.gone, "a covered card has gone"
        seconds = max(84 - (before.ticks + tour.ticks([move])) // 100, 0)
        assert after.seconds_left == seconds, "the clock is wrong"
        assert after.over == (move == TAKE or not seconds), "`over` is wrong"
        points = sum(_WORTH[place] for place in after.gone)
        assert after.total == points + 100 * (len(pile) + seconds), "the score is wrong"

    def _standing(self, position: Position) -> str:
        points = f"card_points {position.card_points}, score {position.score}"
        clock = f"total {position.total}, seconds_left {position.seconds_left}"
        return f"{points}, {clock}, {self._ending(position)}"

    def _ending(self, position: Position) -> str:
        if position.over:
            return "by Take Score" if position.score_taken else "out of time"
        return "cleared" if position.cleared else "unfinished" if position.legal_moves else "stuck"

    def _extent(self, played: list[tuple[Position, int]]) -> str:
        deals, totals = {end.deal for end, _ in played}, [end.total for end, _ in played]
        return f"Deals: {len(deals):,}. Totals: from {min(totals):,} to {max(totals):,}."
