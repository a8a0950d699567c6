"""The layout of the day: which days were played and how, their streak, and their calendar."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple, Self

from games.common.history import GameHistory, Layout
from games.common.lazy import lazy
from games.common.notation import counted
from games.common.numbers import number_after, number_of_day
from palmsim import Alert, Applet, Bitmap, Form, Screen, bitmap, button_row

_calendar = lazy("palmsim:Calendar")
_STAND_INS = 20  # A day's board that is not proved clearable gives way to one of the next few.
_LONGEST_TRY = 366  # Days.
_PLAYED = bitmap(["_______", "__###__", "_#___#_", "_#___#_", "_#___#_", "__###__", "_______"])
_WON = bitmap(["___#___", "___#___", "#######", "_#####_", "__###__", "_##_##_", "_#___#_"])


class GameResult(NamedTuple):
    """How a game ended. It gives away nothing of the layout."""

    number: int
    score: int
    cleared: int  # How many layouts.
    ranked: bool

    @classmethod
    def of(cls, game: GameHistory[Any]) -> Self:
        cleared = len(game.earlier) + game.cleared
        return cls(game.first_layout.number, game.score, cleared, game.ranked)

    @property
    def lines(self) -> list[str]:
        won = {0: "Not cleared", 1: "Cleared"}.get(self.cleared, f"{self.cleared} boards cleared")
        return [counted(self.score, "point") + ("" if self.ranked else " (practice)"), won]


def is_of_day(layout: Layout, day: date) -> bool:
    numbers = [number_of_day(day)]
    for _ in range(_STAND_INS):
        numbers.append(number_after(numbers[-1]))
    return layout in map(Layout, numbers)


def written(day: date) -> str:
    """As in "4 Aug 1999", whatever the locale."""
    return f"{day.day} {day.ctime().split()[1]} {day.year}"


def _back_from(day: date, most: int) -> Iterator[date]:
    return (day - timedelta(ago) for ago in range(most))


class Days:
    """A day has an entry once its layout is seen, and another once its first try is finished."""

    def __init__(self, applet: Applet) -> None:
        self._applet = applet
        self._seen, self._finished = applet.shared_store("today"), applet.shared_store("days")

    @property
    def today(self) -> date:
        return self._applet.true_now().date()

    def is_untried(self, layout: Layout) -> bool:
        """Whether it is today's, and has not been seen."""
        number = number_of_day(self.today)
        seen = self._seen.get(str(number)), self._seen.get("0")  # Earlier releases kept one day.
        return is_of_day(layout, self.today) and number not in seen

    def note_seen(self, layout: Layout) -> None:
        if self.is_untried(layout):
            self._seen[str(number_of_day(self.today))] = number_of_day(self.today)

    def note_dealt(self, game: GameHistory[Any]) -> None:
        if self.day_of(game) == self.today and not self.is_untried(game.layout):
            game.origin, game.ranked = "player", False  # A restore has seen it since it was chosen.
        self.note_seen(game.layout)

    def day_of(self, game: GameHistory[Any]) -> date | None:
        """The day at which it is the first try. It may have gone on past midnight."""
        days = _back_from(self.today, _LONGEST_TRY if game.origin == "today" else 0)
        return next(filter(partial(is_of_day, game.first_layout), days), None)

    def note_finished(self, game: GameHistory[Any]) -> None:
        if day := self.day_of(game):
            self._finished.setdefault(day.isoformat(), list(GameResult.of(game)))
            self._applet.save_now()

    def outcome(self, day: date) -> GameResult | None:
        entry = self._finished.get(day.isoformat())
        return GameResult(*entry) if entry else None

    @property
    def streak(self) -> int:
        """The days in a row that were finished. Today cannot break it before it is over."""
        last = self.today - timedelta(0 if self.outcome(self.today) else 1)
        return len(list(takewhile(self.outcome, _back_from(last, len(self._finished)))))


class DaysForm(Form):
    """The calendar. A tap on a day shows its result, and offers its layout."""

    def __init__(
        self, days: Days, play: Callable[[date], None], copy: Callable[[GameResult, date], None]
    ) -> None:
        super().__init__("Calendar")
        self._days, self._play, self._copy = days, play, copy
        self._streak, today = days.streak, days.today
        calendar = _calendar(18, today, self._choose, self._mark, last=today)
        buttons = button_row(1, 147, {"Done": self.close, "Today's": partial(play, today)})
        self.widgets = [*calendar.widgets, *buttons]
        self.focus = self.default = calendar
        self.escape = self.close

    def _mark(self, day: date) -> Bitmap | None:
        if outcome := self._days.outcome(day):
            return _WON if outcome.cleared else _PLAYED
        return None

    def _choose(self, day: date) -> None:
        first_try = self._days.is_untried(Layout(number_of_day(day)))
        text = (
            "Finish your first try to add to your streak." if first_try else "No result that day."
        )
        outcome = self._days.outcome(day)
        verb = "Play" if day == self._days.today and not outcome else "Practise"
        buttons = {verb: partial(self._play, day)}
        if outcome:
            text = "\n".join(outcome.lines)
            buttons["Copy"] = partial(self._copy, outcome, day)
        self.show(Alert(f"Calendar: {written(day)}", text, buttons={**buttons, "Cancel": None}))

    def draw(self, screen: Screen) -> None:
        screen.text(159, 1, f"Streak: {counted(self._streak, 'day')}", align="right")
        for x, mark, meaning in (91, _PLAYED, "Played"), (131, _WON, "Won"):
            screen.bitmap(x, 149, mark)
            screen.text(x + 9, 147, meaning)
