"""Hints and solutions: what to search for, and what to say of the answer."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from games.common.history import GameHistory
from games.common.notation import counted
from games.common.search import Search, Solution
from palmsim import Alert, Form

T = TypeVar("T")


class Pupil(Protocol):
    """What the coach needs of a table."""

    @property
    def game(self) -> GameHistory[Any]: ...
    @property
    def playable(self) -> bool: ...
    def think(self, search: Search[T], done: Callable[[T], None]) -> None: ...
    def point_out(self, advice: str, line: Sequence[str]) -> None: ...
    def play_out(self, line: Sequence[str], message: str) -> None: ...
    def rewind(self, turn: int) -> None: ...
    def refuse_help(self) -> None: ...
    def show(self, form: Form) -> None: ...


class Coach:
    def __init__(self, pupil: Pupil) -> None:
        self._pupil = pupil

    def hint(self) -> None:
        pupil, game = self._pupil, self._pupil.game
        if pupil.playable:
            pupil.think(game.solve(len(game.turns)), self._give_hint)
        elif game.over and not game.cleared:
            pupil.think(game.last_winnable(), self._offer_to_go_back)
        else:
            pupil.refuse_help()

    def _give_hint(self, solution: Solution[str]) -> None:
        if solution.winnable is False:
            self._pupil.think(self._pupil.game.last_winnable(), self._offer_to_go_back)
        else:
            self._pupil.point_out("Hint" if solution.winnable else "Unknown. Try", solution.moves)

    def _offer_to_go_back(self, found: tuple[int, Solution[str]] | None) -> None:
        pupil, game = self._pupil, self._pupil.game
        if found is None:
            message = "This layout cannot be won."
            if game.turns:
                message = (
                    "It cannot be won from here, and no earlier position is known to have a win."
                )
            pupil.show(Alert("Hint", message, buttons={"OK": self._play_on}))
            return
        turn, _ = found
        moves = counted(len(game.turns) - turn, "move")
        question = f"The win is gone. Go back {moves}, to the last position known to have it?"
        if game.over:
            question = "Go back to the last position known to have a win, and play on from there?"
        answers = {"Yes": lambda: pupil.rewind(turn), "No": self._play_on}
        pupil.show(Alert("Hint", question, "confirmation", answers))

    def _play_on(self) -> None:
        pupil = self._pupil
        if pupil.playable:
            pupil.think(pupil.game.best_line(), lambda line: pupil.point_out("Best", line))

    def show_solution(self) -> None:
        pupil = self._pupil
        if pupil.game.over:
            pupil.rewind(0)
        if pupil.playable:
            pupil.think(_best_way(pupil.game), lambda way: self._play_out(*way))
        else:
            pupil.refuse_help()

    def _play_out(self, turn: int, solution: Solution[str]) -> None:
        self._pupil.rewind(turn)
        self._pupil.play_out(solution.moves, "Tap to stop" if solution.winnable else "No win found")


def _best_way(game: GameHistory[Any]) -> Search[tuple[int, Solution[str]]]:
    """A win from the last turn that had one, or else the best line from here."""
    if found := (yield from game.last_winnable()):
        return found
    line = yield from game.best_line()
    return len(game.turns), Solution(None, line)
