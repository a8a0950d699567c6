"""The screens of scores: the result of a game, the high scores and the statistics."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any, NamedTuple

from games.common.history import GameHistory
from games.common.screens.store import GameStore
from games.common.search import Search
from palmsim import (
    BOLD,
    LARGE_BOLD,
    STANDARD,
    Button,
    Confirm,
    Dialog,
    Form,
    Input,
    MenuItem,
    PopupTrigger,
    Record,
    Scores,
    ScoreTable,
    Screen,
    Widget,
    button_row,
)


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
            self._verdict = "You matched par!" if game.position.score == self._par else ""
            return
        found = yield from game.last_winnable()
        if found is None:
            proved = (yield from game.solve(0)).winnable is False
            unknown = "No way to win it was found."
            self._verdict = "This layout cannot be won." if proved else unknown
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


class HighScores(ScoreTable):
    advice = "Tap a record to watch or try it."

    def __init__(
        self,
        scores: Scores,
        game: GameHistory[Any],
        chosen: Callable[[Record, str], None],
        show_statistics: Callable[[str], None],
    ) -> None:
        super().__init__(scores, game.MODES, game.mode)
        self._chosen = chosen

        def statistics() -> None:
            show_statistics(self.mode)

        self.widgets.insert(2, Button("Statistics", (43, 147, 48, 12), statistics))
        self.menus["Scores"].insert(1, MenuItem("Statistics", statistics, "I"))

    def choose(self, record: Record, details: str) -> None:
        self._chosen(record, details)


class StatisticsForm(Form):
    def __init__(self, store: GameStore, game: GameHistory[Any], mode: str) -> None:
        super().__init__("Statistics")
        self._store, self._modes, self._bands = store, game.MODES, game.BANDS
        self._show_mode(mode)
        self.widgets += button_row(1, 147, {"Done": self.close, "Reset...": self._ask_reset})
        if len(game.MODES) > 1:
            titles, index = list(game.MODES.values()), list(game.MODES).index(mode)
            self.widgets.append(PopupTrigger.in_corner(titles, index, self._choose_mode))
        self.default, self.escape = self.widgets[0], self.close

    def _choose_mode(self, index: int) -> None:
        self._show_mode(list(self._modes)[index])

    def _show_mode(self, mode: str) -> None:
        self._mode, self._tally = mode, self._store.tally(mode, self._bands)

    def _ask_reset(self) -> None:
        question = f"Reset the {self._modes[self._mode]} statistics? High scores stay."
        self.show(Confirm("Reset", question, self._reset, erases=True))

    def _reset(self) -> None:
        self._store.reset_statistics(self._mode)
        self._show_mode(self._mode)

    def draw(self, screen: Screen) -> None:
        tally = self._tally
        rows = {
            "Ranked games played": tally.played,
            "Won": tally.won,
            "Winning streak": tally.streak,
            "Best score": tally.best,
        }
        for row, (label, value) in enumerate(rows.items()):
            screen.text(4, 19 + 12 * row, label)
            screen.text(156, 19 + 12 * row, f"{value:,}", BOLD, align="right")
        screen.rect((4, 129, 152, 1))
        for band, (start, count) in enumerate(zip(self._bands, tally.bands, strict=True)):
            x, height = 4 + 19 * band, ceil(46 * count / max(*tally.bands, 1))
            label = f"{start // 1000}k" if start >= 1000 else str(start)
            screen.text(x + 10, 131, label, align="centre")
            if count:
                screen.checker((x + 3, 129 - height, 13, height))
                screen.frame((x + 3, 129 - height, 13, height))
                games = str(count) if count < 1000 else "1k+"
                screen.text(x + 10, 117 - height, games, align="centre")
