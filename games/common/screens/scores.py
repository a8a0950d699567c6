"""The screens of scores: the result of a game, the high scores and the statistics."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any, NamedTuple

from games.common.history import GameHistory
from games.common.notation import counted
from games.common.screens.store import GameStore
from games.common.search import Search
from palmsim import (
    BOLD,
    LARGE_BOLD,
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
    rows: list[tuple[str, int]]  # How the score adds up, if it has parts.
    note: str  # It stands beside par.
    moves: int  # That could have won or lost it.
    par_label: str = "Par"
    praise: str = ""  # In place of the note, once par is matched.
    footnote: str = ""  # For a win, in place of the verdict on a loss.


class Result(Dialog):
    """It hangs from the top, so that what was left on the table shows under it."""

    def __init__(
        self,
        game: GameHistory[Any],
        summary: Summary,
        store: GameStore,
        *button_rows: Mapping[str, Callable[[], object]],
    ) -> None:
        self._top = 20 + 11 * len(summary.rows) if summary.rows else 17  # Of the score.
        super().__init__(summary.title, 2, height=self._top + 78)
        self._game, self._summary, self._store = game, summary, store
        self._par: int | None = None
        self._verdict = ""
        self._streak = store.days.streak if store.days.day_of(game) else 0
        for row, actions in enumerate(button_rows):
            self.widgets += button_row(7, self._top + 46 + 17 * row, actions)
        self.default, self.escape = self.widgets[0], None
        self.resume()

    def resume(self) -> None:
        """A beam or a reset may have changed its place."""
        self._rank = self._store.rank_of(self._game) if self._game.ranked else None

    def start(self) -> None:
        self.work(self._review(), lambda _: None)

    def _review(self) -> Search[None]:
        game = self._game
        self._par = yield from game.par()
        if game.cleared:
            self._verdict = self._summary.footnote
            return
        found = yield from game.last_winnable()
        if found is None:
            proved = (yield from game.solve(0)).winnable is False
            unknown = "No way to clear it was found."
            self._verdict = f"This {game.NOUN} cannot be cleared." if proved else unknown
        elif (ago := self._summary.moves - found[0]) > 0:
            self._verdict = f"Still winnable {counted(ago, 'move')} ago."
        else:
            self._verdict = f"This {game.NOUN} was still winnable."

    def controls(self) -> list[Widget]:
        """None while the name dialog would cut through them."""
        return [] if any(isinstance(form, Input) for form in self.forms_over) else self.widgets

    def draw(self, screen: Screen) -> None:
        game, summary, y = self._game, self._summary, self._top
        for row, (label, value) in enumerate(summary.rows):
            screen.text(8, 15 + 11 * row, label)
            screen.text(152, 15 + 11 * row, f"{value:,}", align="right")
        if summary.rows:
            screen.rect((8, y - 3, 143, 1))
        screen.text(8, y + 3, "Score" if game.ranked and game.scored else "Practice score", BOLD)
        if self._rank:
            screen.text(44, y + 3, f"Rank {self._rank}")
        screen.text(152, y, f"{game.score:,}", LARGE_BOLD, align="right")
        if summary.praise and game.position.score == self._par:
            screen.text(8, y + 17, summary.praise, BOLD)
        else:
            screen.text(8, y + 17, summary.note)
        par = "…" if self._par is None else f"{self._par:,}"
        screen.text(152, y + 17, f"{summary.par_label} {par}", align="right")
        screen.text(8, y + 29, self._verdict)
        if self._streak and self.controls():
            screen.text(155, y + 63, f"{self._streak}-day streak", align="right")


class HighScores(ScoreTable):
    def __init__(
        self,
        scores: Scores,
        store: GameStore,
        game: GameHistory[Any],
        chosen: Callable[[Record, str], None],
        show_statistics: Callable[[str], None],
    ) -> None:
        self._store, self._chosen = store, chosen
        super().__init__(scores, game.MODES, game.mode)

        def statistics() -> None:
            show_statistics(self.mode)

        self.widgets.insert(2, Button("Statistics", (43, 147, 48, 12), statistics))
        self.menus["Scores"].insert(1, MenuItem("Statistics", statistics, "I"))

    def resume(self) -> None:
        super().resume()
        self._unnamed = self._store.unnamed(self.mode)
        self.advice = "Tap a record to watch or try it."
        if self._unnamed:
            self.advice = f"Tap your {self._unnamed.score:,} to put a name to it."

    def choose(self, record: Record, details: str) -> None:
        if record == self._unnamed:
            self._store.ask_name(record)
        else:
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
            "Wins in a row": tally.streak,
            "Best score": tally.best,
        }
        for row, (label, value) in enumerate(rows.items()):
            screen.text(4, 19 + 12 * row, label)
            screen.text(156, 19 + 12 * row, f"{value:,}", BOLD, align="right")
        screen.text(4, 69, "Games by score:")
        screen.rect((4, 129, 152, 1))
        for band, (start, count) in enumerate(zip(self._bands, tally.bands, strict=True)):
            x, height = 4 + 19 * band, ceil(36 * count / max(*tally.bands, 1))
            label = f"{start // 1000}k" if start >= 1000 else str(start)
            screen.text(x + 10, 131, label, align="centre")
            if count:
                screen.checker((x + 3, 129 - height, 13, height))
                screen.frame((x + 3, 129 - height, 13, height))
                games = str(count) if count < 1000 else "1k+"
                screen.text(x + 10, 117 - height, games, align="centre")
