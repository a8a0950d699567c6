"""What both games' fuzzing kits share: a game that prints whole, and the state machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from types import ModuleType
from typing import Any, ClassVar, Generic, Self, TypeVar

from games.common.errors import IllegalMoveError
from games.common.history import Playable

try:
    from hypothesis import Phase, note, settings
    from hypothesis import strategies as st
    from hypothesis.stateful import (
        RuleBasedStateMachine,
        initialize,
        precondition,
        rule,
        run_state_machine_as_test,
    )
except ModuleNotFoundError as missing:
    raise ImportError(
        "The strategies need hypothesis, which comes with palmsim's `fuzz` extra. "
        'In a clone of palmsim, run: pip install ".[fuzz]"'
    ) from missing

# The kits take `st` from here, so that the message above is the first thing to go wrong.
__all__ = ["BaseGame", "BaseMachine", "noted_end", "st"]


P = TypeVar("P", bound=Playable)
Move = TypeVar("Move")


@dataclass(frozen=True, repr=False)
class BaseGame(Generic[P, Move]):
    """A layout and legal moves. `str` is the text that `palmsim GAME replay` reads."""

    start: P
    moves: tuple[Move, ...]
    _notation: ClassVar[ModuleType]

    @classmethod
    def parse(cls, text: str) -> Self:
        start, moves = cls._notation.parse_game(text)
        return cls(start, tuple(moves))

    @property
    def positions(self) -> tuple[P, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, lambda p, move: p.play(move), initial=self.start))

    @property
    def end(self) -> P:
        return self.start.play(*self.moves)

    def __str__(self) -> str:
        return str(self._notation.format_game(self.start, self.moves)).rstrip()

    def __repr__(self) -> str:
        return f'{type(self).__name__}.parse("""\n{self}\n""")'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Without this, hypothesis prints a dataclass field by field."""
        printer.text(repr(self))


def _note(game: BaseGame[P, Move]) -> None:
    note(f"The whole game:\n{game}")


def noted_end(game: BaseGame[P, Move]) -> P:
    """A game's last position. Should the test fail, its report shows how play got there."""
    _note(game)
    return game.end


class BaseMachine(RuleBasedStateMachine, Generic[P, Move]):
    """Plays a generated game and then plays on, checking every move and trying illegal ones.

    Override `start`, `play` and `compare` to hold another implementation against ours. Left
    alone, they keep a second copy of ours in `theirs`.
    """

    refusal: ClassVar[type[Exception]] = ValueError

    def start(self, position: P) -> None:
        """Set your implementation up with this layout."""
        self.theirs: Any = position

    def play(self, move: Move) -> None:
        """Make the move in your implementation, or raise `refusal` and change nothing."""
        self.theirs = self.theirs.play(move)

    def compare(self, position: P) -> None:
        """Assert that your implementation agrees with this position of ours."""

    @classmethod
    def run(cls, **options: Any) -> None:
        """Fuzz, and raise the simplest failure. Options are those of `hypothesis.settings`."""
        profile = cls.TestCase.settings
        # Explaining takes longer than shrinking, and only points at the line that asserts.
        phases = [phase for phase in profile.phases if phase != Phase.explain]
        ours = settings(profile, phases=phases, stateful_step_count=10, report_multiple_bugs=False)
        run_state_machine_as_test(cls, settings=settings(ours, **options))
        # These are short already, so there is nothing to shrink.
        once = settings(
            settings(ours, **options),
            max_examples=1,
            stateful_step_count=1,
            phases=[Phase.generate],
            database=None,
        )
        for game in cls._fixed_games():
            factory: Any = partial(cls._opening_with, game)  # Any callable will do for a class.
            run_state_machine_as_test(factory, settings=once)

    @classmethod
    def _fixed_games(cls) -> Sequence[BaseGame[P, Move]]:
        """Games that `run` always plays, because each shows a fault that chance seldom would."""
        return ()

    @classmethod
    def _opening_with(cls, game: BaseGame[P, Move]) -> Self:
        machine = cls()
        machine._fixed_game = game
        return machine

    def _openings(self) -> st.SearchStrategy[BaseGame[P, Move]]:
        return st.just(self._fixed_game) if self._fixed_game else self._games()

    def _games(self) -> st.SearchStrategy[BaseGame[P, Move]]:
        raise NotImplementedError

    def _legal_moves(self, position: P) -> Sequence[Move]:
        raise NotImplementedError

    def _all_moves(self, position: P) -> Sequence[Move]:
        raise NotImplementedError

    def _check_invariants(self, before: P, move: Move, after: P) -> None:
        raise NotImplementedError

    _game: BaseGame[P, Move] | None = None
    _fixed_game: BaseGame[P, Move] | None = None

    # Moves picked one at a time seldom finish a game, so the machine opens with one that may.
    @initialize(game=st.runner().flatmap(lambda self: self._openings()))
    def open_with(self, game: BaseGame[P, Move]) -> None:
        self._game, self._ours = game, game.start
        self._moves: list[Move] = []
        self.start(game.start)
        self.compare(game.start)
        for move in game.moves:
            self.make(move)
        self.try_illegal_moves()

    @precondition(lambda self: self._legal_moves(self._ours))
    @rule(move=st.runner().flatmap(lambda self: st.sampled_from(self._legal_moves(self._ours))))
    def make(self, move: Move) -> None:
        before, self._ours = self._ours, self._ours.play(move)
        self._moves.append(move)
        self._check_invariants(before, move, self._ours)
        try:
            self.play(move)
        except self.refusal as error:
            raise AssertionError(f"yours refuses the legal move {move}: {error}") from None
        self.compare(self._ours)

    @rule()
    def try_illegal_moves(self) -> None:
        legal = set(self._legal_moves(self._ours))
        for move in self._all_moves(self._ours):
            if move not in legal:
                self._expect_refusal(move)
        self.compare(self._ours)

    def _expect_refusal(self, move: Move) -> None:
        try:
            self._ours.play(move)
        except IllegalMoveError as error:
            reason = str(error)
        else:
            raise AssertionError(f"ours accepts the illegal move {move}")
        try:
            self.play(move)
        except self.refusal:
            return
        raise AssertionError(f"yours accepts the illegal move {move}: {reason}")

    def teardown(self) -> None:
        if self._game:
            _note(type(self._game)(self._game.start, tuple(self._moves)))
