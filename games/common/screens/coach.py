"""Hints, and games that play themselves: a solution, or a record."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from games.common.history import legs_of
from games.common.search import Search, Solution
from palmsim.geometry import SCREEN
from palmsim.record import Record
from palmsim.ui.desk import Timer
from palmsim.ui.dialogs import Alert
from palmsim.ui.widget import Widget

if TYPE_CHECKING:
    from games.common.screens.applet import GameApplet

T = TypeVar("T")

_FLASHES, _FLASH_TICKS = 6, 20


class Coach:
    def __init__(self, applet: "GameApplet[Any]") -> None:
        self._applet = applet
        self.message = ""  # For the status line.
        self.lit: str | None = None  # The move that is being pointed out.
        self.performing = False
        self.stopper = Widget("Stop", SCREEN, applet.close if applet.watching else self._stop_here)
        self._timer: Timer | None = None

    def forget(self) -> None:
        """Drop a hint or a search that a move has made stale."""
        if not self.performing:
            self.stop()

    def stop(self) -> None:
        self.message, self.lit, self.performing = "", None, False
        if self._timer:
            self._timer.cancel()

    def _stop_here(self) -> None:
        self.stop()
        self._applet.changed()

    def _think(self, search: Search[T], done: Callable[[T], None]) -> None:
        def finish(answer: T) -> None:
            self.stop()
            done(answer)

        self.stop()
        if not self._applet.game.over:  # A finished game keeps its standing until it is rewound.
            self._applet.game.ranked = False
        self._applet.changed()
        self.message = "Thinking…"
        self._timer = self._applet.work(search, finish)
        self._timer.call()

    def hint(self) -> None:
        game = self._applet.game
        if self._applet.playable:
            self._think(game.solve(len(game.turns)), self._give_hint)
        elif game.over and not (game.cleared or self._applet.dealing):
            self._think(game.last_winnable(), self._lost)
        else:
            self._applet.beep()

    def _give_hint(self, solution: Solution[str]) -> None:
        if solution.winnable is False:
            self._think(self._applet.game.last_winnable(), self._lost)
        else:
            self._point_out("Hint" if solution.winnable else "Unknown. Try", solution.moves)

    def _point_out(self, advice: str, line: tuple[str, ...]) -> None:
        move = line[0] if line else self._applet.LAST_MOVE
        self.message = f"{advice}: {move}"
        self._applet.point_at(move)

        def flashes() -> Iterator[int]:
            for flash in range(_FLASHES):
                self.lit = None if flash % 2 else move
                yield _FLASH_TICKS
            self.lit = move

        self._run(flashes())

    def _lost(self, found: tuple[int, Solution[str]] | None) -> None:
        applet = self._applet

        def play_on() -> None:
            if applet.playable:
                self._think(applet.game.best_line(), lambda line: self._point_out("Best", line))

        if found is None:
            message = (
                "It cannot be won from here, and no earlier position is known to have a win."
                if applet.game.turns
                else "This layout cannot be won."
            )
            Alert(applet.desk, "Hint", message, buttons={"OK": play_on}).show()
            return
        turn, back = found[0], len(applet.game.turns) - found[0]
        moves = "1 move" if back == 1 else f"{back} moves"
        question = f"The win is gone. Go back {moves}, to the last position known to have it?"
        if applet.game.over:
            question = "Go back to the last position known to have a win, and play on from there?"
        answers = {"Yes": lambda: applet.rewind(turn), "No": play_on}
        Alert(applet.desk, "Hint", question, "confirmation", answers).show()

    def show_solution(self) -> None:
        applet = self._applet
        if applet.game.over:
            applet.rewind(0)
        if applet.playable:
            self._think(self._best_way(), lambda way: self._play_out(*way))
        else:
            applet.beep()

    def _best_way(self) -> Search[tuple[int, Solution[str]]]:
        """A win from the last turn that had one, or else the best line from here."""
        game = self._applet.game
        found = yield from game.last_winnable()
        return found or (len(game.turns), Solution(None, (yield from game.best_line())))

    def _play_out(self, turn: int, solution: Solution[str]) -> None:
        def steps() -> Iterator[int]:
            yield 30
            yield from self._acted(solution.moves)
            self._stop_here()

        self._applet.rewind(turn)
        self._perform(steps(), "Tap to stop" if solution.winnable else "No win found")

    def replay(self, record: Record) -> None:
        def steps() -> Iterator[int]:
            for index, (layout, moves) in enumerate(legs_of(record.play)):
                if index:
                    self._applet.game.go_on(layout)
                yield 50
                yield from self._acted(moves)
            self.message = "The end"

        self._perform(steps(), "Tap to stop")

    def _acted(self, moves: Iterable[str]) -> Iterator[int]:
        for move in moves:
            yield from self._applet.act_out(move)

    def _perform(self, steps: Iterator[int], message: str) -> None:
        self._applet.hold()
        self.performing, self.message = True, message
        self._run(steps)

    def _run(self, steps: Iterator[int]) -> None:
        """Take a step, and come back after the pause that it asks for."""
        if (ticks := next(steps, None)) is not None:
            self._timer = self._applet.after(ticks, lambda: self._run(steps))
