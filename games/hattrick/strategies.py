"""Hypothesis strategies and a state machine for Hat Trick. See docs/fuzzing.md."""

from dataclasses import replace
from typing import ClassVar

from games.common.fuzz import BaseGame, BaseMachine, noted_end, st
from games.common.numbers import SHORT_NUMBERS
from games.hattrick import notation, solver  # noqa: F401  (so that no test pays for loading it)
from games.hattrick.rules import (
    COVERS,
    DECK,
    DRAW,
    SECONDS,
    TABLE_SIZE,
    TAKE,
    TICKS_PER_SECOND,
    Position,
    touches,
    wait_move,
)

__all__ = ["Game", "Machine", "deals", "games", "positions"]

_CARD, _WAIT = "card", "wait"
_END = SECONDS * TICKS_PER_SECOND
_LAST_SECOND = _END - TICKS_PER_SECOND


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


def _beneath(place: int) -> set[int]:
    """The places that must be cleared to free this one."""
    return set(COVERS[place]).union(*map(_beneath, COVERS[place]))


def _ladder(places: list[int]) -> Position:
    """A deal in which the cards at these places go up by one from the face-up card."""
    first = [TABLE_SIZE, *places]
    order = first + [place for place in range(len(DECK)) if place not in first]
    return Position(tuple(DECK[order.index(place)] for place in range(len(DECK))))


def _covering_games() -> list[Game]:
    """Games that show exactly which cards cover each place.

    One takes its card with only those beneath it gone, so no other can cover it. Two more stop
    where its card would be next but for one cover.
    """
    found = []
    for place in range(TABLE_SIZE):
        beneath = sorted(_beneath(place), reverse=True)
        found.append(([*beneath, place], _ladder([*beneath, place])))
        for cover in COVERS[place]:
            taken = [other for other in beneath if other != cover]
            found.append((taken, _ladder([*taken, place])))
    return [Game(start, tuple(start.deal[place] for place in taken)) for taken, start in found]


class Machine(BaseMachine[Position, str]):
    """Checks Hat Trick's invariants. Override `start`, `play` and `compare` to check yours."""

    timed = True

    @classmethod
    def _fixed_games(cls) -> list[Game]:
        return sorted(_covering_games(), key=lambda game: len(game.moves))

    def _games(self) -> st.SearchStrategy[Game]:
        return games(timed=self.timed)

    def _legal_moves(self, position: Position) -> list[str]:
        if position.over or not self.timed:
            return list(position.legal_moves)
        return [*position.legal_moves, *_waits(position), TAKE]

    def _all_moves(self, position: Position) -> list[str]:
        return [*DECK, DRAW, *(["+1", TAKE] if self.timed else [])]

    def _check_invariants(self, before: Position, move: str, after: Position) -> None:
        card = before.pile[0] if move == DRAW else move
        played = [card] if card in DECK else []
        unplayed = [*after.table.values(), *after.pile]
        assert sorted(unplayed + played) == sorted([*before.table.values(), *before.pile]), (
            "a card has appeared or vanished"
        )
        assert [after.face_up] == (played or [before.face_up]), "the wrong card is face up"
        assert all(after.gone.issuperset(COVERS[place]) for place in after.gone), (
            "a covered card has gone"
        )
        assert 0 <= after.seconds_left <= before.seconds_left, "the clock is out of order"
