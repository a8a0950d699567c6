"""Hints and solutions: what to search for, and what to say of the answer."""

from typing import Any

from games.common.history import GameHistory
from games.common.notation import counted
from games.common.screens.table import Table
from games.common.search import Search, Solution
from palmsim import Alert


class Hints:
    def __init__(self, table: Table[Any]) -> None:
        self._table = table

    def hint(self) -> None:
        table, game = self._table, self._table.game
        if table.playable:
            table.think(game.solve(len(game.turns)), self._give_hint)
        elif game.over and not game.cleared:
            table.think(game.last_winnable(), self._offer_to_go_back)
        else:
            table.refuse_help()

    def _give_hint(self, solution: Solution[str]) -> None:
        if solution.winnable is False:
            self._table.think(self._table.game.last_winnable(), self._offer_to_go_back)
        else:
            self._table.point_out("Hint" if solution.winnable else "Unknown. Try", solution.moves)

    def _offer_to_go_back(self, found: tuple[int, Solution[str]] | None) -> None:
        table, game = self._table, self._table.game
        if found is None:
            message = "This layout cannot be won."
            if game.turns:
                message = (
                    "It cannot be won from here, and no earlier position is known to have a win."
                )
            table.show(Alert("Hint", message, buttons={"OK": self._play_on}))
            return
        turn, _ = found
        moves = counted(len(game.turns) - turn, "move")
        question = f"The win is gone. Go back {moves}, to the last position known to have it?"
        if game.over:
            question = "Go back to the last position known to have a win, and play on from there?"
        answers = {"Yes": lambda: table.rewind(turn), "No": self._play_on}
        table.show(Alert("Hint", question, "confirmation", answers))

    def _play_on(self) -> None:
        table = self._table
        if table.playable:
            table.think(table.game.best_line(), lambda line: table.point_out("Best", line))

    def show_solution(self) -> None:
        table = self._table
        if table.game.over:
            table.rewind(0)
        if table.playable:
            table.think(_best_way(table.game), lambda way: self._play_out(*way))
        else:
            table.refuse_help()

    def _play_out(self, turn: int, solution: Solution[str]) -> None:
        self._table.rewind(turn)
        self._table.play_out(solution.moves, "Tap to stop" if solution.winnable else "No win found")


def _best_way(game: GameHistory[Any]) -> Search[tuple[int, Solution[str]]]:
    """A win from the last turn that had one, or else the best line from here."""
    if found := (yield from game.last_winnable()):
        return found
    line = yield from game.best_line()
    return len(game.turns), Solution(None, line)
