"""The screen that ends a game."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from games.common.history import GameHistory
from games.common.search import Search
from palmsim import BOLD, LARGE_BOLD, STANDARD, Dialog, Input, Screen, Widget, button_row


class Summary(NamedTuple):
    title: str
    rows: list[tuple[str, int]]  # How the score adds up.
    par_label: str  # The part of the score that par is for.
    moves: int  # That could have won or lost it.


class Result(Dialog):
    """It hangs from the top, so that what was left on the table shows under it."""

    def __init__(
        self,
        game: GameHistory[Any],
        summary: Summary,
        rank: int | None,
        actions: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__(summary.title, 2, height=86 + 11 * len(summary.rows))
        self._game, self._summary = game, summary
        self._standing, self._rank = "Practice score", ""
        if game.ranked and game.scored:
            self._standing, self._rank = "Score", f"Rank {rank}" if rank else "Unplaced"
        self._par: int | None = None
        self._verdict = ""
        self.widgets += button_row(7, self.bounds.bottom - 17, actions)
        self.default, self.escape = self.widgets[0], None

    def start(self) -> None:
        self.work(self._review(), lambda _: None)

    def _review(self) -> Search[None]:
        game = self._game
        self._par = yield from game.par()
        if game.cleared:
            return
        found = yield from game.last_winnable()
        if found is None:
            proved = (yield from game.solve(0)).winnable is False
            self._verdict = (
                "This layout cannot be won." if proved else "No way to win it was found."
            )
        elif found[0] == len(game.turns):
            self._verdict = "It could still have been won."
        elif found[0] == 0:
            self._verdict = "Known winnable only at the start."
        else:
            self._verdict = f"Still winnable at move {found[0]} of {self._summary.moves}."

    def controls(self) -> list[Widget]:
        """None while the name dialog would cut through them."""
        return [] if any(isinstance(form, Input) for form in self.forms_over) else self.widgets

    def draw(self, screen: Screen) -> None:
        y = 16
        for label, value in self._summary.rows:
            screen.text(8, y, label)
            screen.text(152, y, f"{value:,}", align="right")
            y += STANDARD.height
        screen.rect((8, y + 2, 143, 1))
        screen.text(8, y + 8, self._standing, BOLD)
        screen.text(152, y + 5, f"{self._game.score:,}", LARGE_BOLD, align="right")
        screen.text(8, y + 22, f"{self._summary.par_label}: {self._game.position.score:,}")
        par = "…" if self._par is None else f"{self._par:,}"
        screen.text(152, y + 22, f"Par {par}", align="right")
        screen.text(8, y + 35, self._verdict)
        screen.text(44, y + 8, self._rank)
