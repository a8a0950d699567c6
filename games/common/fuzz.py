"""What both games' fuzzing kits share: a game that prints whole, and the state machine."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from inspect import getmembers, isfunction
from itertools import accumulate, islice
from types import ModuleType
from typing import Any, ClassVar, Generic, Self, TypeVar

from games.common.errors import IllegalMoveError
from games.common.history import Playable

try:
    from hypothesis import HealthCheck, Phase, event, given, note, settings, target
    from hypothesis import strategies as st
    from hypothesis.errors import UnsatisfiedAssumption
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
__all__ = ["BaseGame", "BaseMachine", "noted_end", "spans", "st"]


P = TypeVar("P", bound=Playable)
Move = TypeVar("Move")
G = TypeVar("G", bound="BaseGame[Any, Any]")
_Failure = tuple[Any, BaseException]  # A game as far as it goes wrong, and the error.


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


def spans(length: int) -> Iterator[tuple[int, int]]:
    """The starts and stops of parts to cut from a sequence: its halves, its quarters, and so on."""
    for size in (1 << power for power in reversed(range(length.bit_length()))):
        yield from ((max(stop - size, 0), stop) for stop in range(length, 0, -size))


@cache
def _check_hooks(machine: type) -> None:
    """Hooks that are left alone play ours against ours, so a slip of a name would pass."""
    kit = next(parent for parent in machine.__mro__ if BaseMachine in parent.__bases__)
    alone = [n for n in ("start", "play", "compare") if getattr(machine, n) is getattr(kit, n)]
    strays = [
        name
        for name, method in getmembers(machine, isfunction)
        if not isfunction(getattr(kit, name, None))
        and not any("hypothesis" in mark for mark in vars(method))
    ]
    forgotten = "compare" in alone and len(alone) < 3
    if forgotten or (strays and alone not in ([], ["play"])):
        hint = f". Is one misnamed as `{'` or `'.join(strays)}`?" if strays else ""
        raise TypeError(f"{machine.__name__} must define `{'` and `'.join(alone)}`{hint}")


def _once(test: Callable[[Any], None], game: object = None) -> None:
    """Call this as a test, so that hooks can use `note` and `assume`."""
    quiet = settings(database=None, deadline=None, print_blob=False)
    once = settings(quiet, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    once(given(game=st.just(game))(test))()


class BaseMachine(RuleBasedStateMachine, Generic[P, Move]):
    """Plays a generated game and then plays on, checking every move and trying illegal ones.

    Override `start`, `play` and `compare` to hold another implementation against ours. Left
    alone, they keep a second copy of ours in `theirs`.
    """

    refusal: ClassVar[type[Exception]] = ValueError
    # Two underscores keep these apart from a subclass's own names.
    __played: ClassVar[list[tuple[Any, int]] | None] = None  # Each game's end and length.
    __game: Any = None  # As far as it has been played.
    __drawn = True  # Whether hypothesis chose the game.
    __thorough = True  # Whether a game ends with a try at every illegal move.

    def __init__(self) -> None:
        _check_hooks(type(self))
        super().__init__()

    def start(self, position: P) -> None:
        """Set your implementation up with this layout."""
        self.theirs: Any = position

    def play(self, move: Move) -> None:
        """Make the move in your implementation, or raise `refusal` and change nothing."""
        if not hasattr(self, "theirs"):
            raise TypeError(f"{type(self).__name__} must define `play`")
        self.theirs = self.theirs.play(move)

    def compare(self, position: P) -> object:
        """Assert that your implementation agrees with this position of ours."""
        return None

    @classmethod
    def run(cls, **options: Any) -> None:
        """Play the tour, then fuzz. Raise the simplest failure, or else print what was covered.

        Options are those of `hypothesis.settings`.
        """
        guide, profile = cls(), cls.TestCase.settings
        # Explaining takes longer than shrinking, and only points at the line that asserts.
        phases = [phase for phase in profile.phases if phase != Phase.explain]
        ours = settings(profile, phases=phases, stateful_step_count=3, report_multiple_bugs=False)
        ours = settings(ours, **options)
        found: list[_Failure] = []  # A test can return nothing.

        def tour(game: None) -> None:
            failures = (cls._failure(game, thorough=False) for game in guide._tour())
            if failure := next(filter(None, failures), None):
                found.append(guide._shrunk(failure) if Phase.shrink in ours.phases else failure)

        def replay(game: BaseGame[P, Move]) -> None:
            cls()._play_through(game)

        cls.__played = played = list[tuple[Any, int]]()
        try:
            _once(tour)
            for game, error in found:
                _once(replay, game)  # For hypothesis's report.
                raise error  # Yours does not fail every time.
            run_state_machine_as_test(cls, settings=ours)
        finally:
            cls.__played = None
        ends, lengths = [end for end, _ in played], [length for _, length in played]
        if not any(lengths):
            raise AssertionError(f"{cls.__name__} made no move, so it tested nothing")
        endings = Counter(map(guide._ending, ends)).most_common()
        print(
            f"{cls.__name__} passed {len(ends):,} games and {sum(lengths):,} moves.",
            f"Wins: {sum(end.cleared for end in ends):,}. Longest game: {max(lengths)} moves.",
            f"Endings: {', '.join(f'{count:,} {ending}' for ending, count in endings)}.",
            guide._extent(played),
            sep="\n",
        )

    def _play_through(self, game: BaseGame[P, Move], thorough: bool = True) -> None:
        self.__drawn, self.__thorough = False, thorough
        try:
            self.open_with(game)
        finally:
            self.teardown()

    @classmethod
    def _failure(cls, game: BaseGame[P, Move], thorough: bool = True) -> _Failure | None:
        machine = cls()
        try:
            with suppress(UnsatisfiedAssumption):
                machine._play_through(game, thorough)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `pytest.fail` raises no Exception.
            return machine.__game, error
        return None

    def _shrunk(self, failure: _Failure) -> _Failure:
        """Hypothesis shrinks only what it drew, so a game of the tour is shrunk as a game."""
        skip = 0  # After a success, go on from the same kind of change. Then try them all again.
        while True:
            for index, game in islice(enumerate(self._simpler(failure[0])), skip, None):
                simpler = self._weight(game) < self._weight(failure[0])
                if simpler and (found := self._failure(self._legal_part(game))):
                    failure, skip = found, index
                    break
            else:
                if not skip:
                    return failure
                skip = 0

    def _legal_part(self, game: G) -> G:
        position, moves = game.start, []
        for move in game.moves:
            with suppress(IllegalMoveError):
                position = position.play(move)
                moves.append(move)
        return replace(game, moves=tuple(moves))

    # What each game supplies. None of it may take the engine's word for what is legal or right.
    _games: Callable[[], st.SearchStrategy[BaseGame[P, Move]]]
    _tour: Callable[[], Iterable[BaseGame[P, Move]]]  # Games that cover the rules' situations.
    _simpler: Callable[[Any], Iterable[BaseGame[P, Move]]]  # They may hold illegal moves.
    _weight: Callable[[Any], tuple[Any, ...]]  # Shrinking lowers this.
    _legal_moves: Callable[[P], Sequence[Move]]
    _illegal_moves: Callable[[P, bool], Iterable[Move]]  # All of them, or else a quick choice.
    _check_invariants: Callable[[P, Move, P], None]
    _standing: Callable[[P], str]  # What `str` does not show of a position.
    _ending: Callable[[P], str]
    _extent: Callable[[list[tuple[P, int]]], str]

    # Moves picked one at a time seldom finish a game, so the machine opens with one that may.
    @initialize(game=st.runner().flatmap(lambda self: self._games()))
    def open_with(self, game: BaseGame[P, Move]) -> None:
        self.__game, self.__ours = replace(game, moves=()), game.start
        with self._compared():
            self.start(game.start)
        for move in game.moves:
            self.make_legal_move(move)
        self.try_illegal_moves()

    @precondition(lambda self: self._legal_moves(self.__ours))
    @rule(move=st.runner().flatmap(lambda self: st.sampled_from(self._legal_moves(self.__ours))))
    def make_legal_move(self, move: Move) -> None:
        with self._compared():
            self._expect_refusals(every=False)
            self.__game = replace(self.__game, moves=(*self.__game.moves, move))
            before, self.__ours = self.__ours, self.__ours.play(move)
            self._check_invariants(before, move, self.__ours)
            try:
                self.play(move)
            except self.refusal as error:
                raise AssertionError(f"yours refuses the legal move {move}: {error}") from None

    @rule()
    def try_illegal_moves(self) -> None:
        with self._compared("the last move, and illegal ones that must change nothing"):
            self._expect_refusals(every=self.__thorough)

    def _expect_refusals(self, every: bool) -> None:
        for move in self._illegal_moves(self.__ours, every):
            try:
                self.play(move)
            except self.refusal:
                if every:  # Asking ours each time would take a fifth of the run.
                    self._why_not(move)
            except Exception as error:
                error.add_note(f"Yours was given the illegal move {move}, and raised no `refusal`.")
                raise
            else:
                reason = self._why_not(move)
                raise AssertionError(f"yours accepts the illegal move {move}: {reason}")

    def _why_not(self, move: Move) -> str:
        try:
            self.__ours.play(move)
        except IllegalMoveError as reason:
            return str(reason)
        raise AssertionError(f"ours accepts the illegal move {move}")

    @contextmanager
    def _compared(self, step: str = "the last move") -> Iterator[None]:
        """Compare after this step, and show our position beside any error."""
        try:
            yield
            # Anything else may be a check that never ran, such as a generator.
            if (verdict := self.compare(self.__ours)) not in (None, True):
                raise AssertionError(f"`compare` returned {verdict}")
        except BaseException as error:
            error.add_note(f"Ours after {step}: {self._standing(self.__ours)}\n{self.__ours}")
            raise

    def teardown(self) -> None:
        if self.__game:
            _note(self.__game)
            if self.__played is not None and not isinstance(sys.exception(), UnsatisfiedAssumption):
                self.__played.append((self.__ours, len(self.__game.moves)))
            if self.__drawn:
                event("ending", self._ending(self.__ours))
                target(self.__ours.score, label="our score")  # type: ignore[attr-defined]
