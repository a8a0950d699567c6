"""What both games' applets do: choose a layout, and open the table and the other screens."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar, Generic

from games.common.commands import Request
from games.common.history import Layout, is_wait, parse_play
from games.common.numbers import LARGEST_NUMBER, SHORT_NUMBERS, number_of_day
from games.common.screens.days import DaysForm, GameResult, is_of_day, written
from games.common.screens.scores import HighScores, Result, StatisticsForm
from games.common.screens.store import GameStore, is_sound
from games.common.screens.table import G, Table
from games.common.search import Search
from palmsim import Alert, Applet, Checkbox, Dialog, Input, MenuItem, Record


class GameApplet(Applet, ABC, Generic[G]):
    game_type: type[G]
    table_type: type[Table[G]]
    CREDIT: ClassVar[str]
    FINISH: ClassVar[str]  # The menu item that ends a game with the score so far.
    PREFERENCES: ClassVar[Mapping[str, str]]  # Each one's label, by its key in the store.
    PREFERENCES_TIPS: ClassVar = ""
    ENTRIES: ClassVar[Mapping[str, Callable[[Any], bool]]] = {}  # Tests of what else it stores.

    # What each game supplies.

    @abstractmethod
    def _fair_game(self, layout: Layout, *, today: bool) -> Search[G]:
        """A game on the first layout from this one on that the handheld may deal."""

    @abstractmethod
    def _apply_preferences(self) -> None: ...

    def _mode_items(self) -> list[MenuItem | None]:
        return []

    def _other_modes(self) -> Mapping[str, Callable[[], object]]:
        """Buttons for the result."""
        return {}

    def _plain_game(self, layout: Layout) -> G:
        return self.game_type(layout)

    # What its manifest asks about a record or a backup.

    @classmethod
    def verify(cls, record: Record) -> None:
        """Deal a record's layouts and replay its moves. Raises ValueError if it is false."""
        game = None
        for layout, moves in parse_play(record.play):
            if game:
                game.check_next(layout)
                game.go_on(layout)
            else:
                game = cls.game_type(layout)
            if any(is_wait(move) and is_wait(then) for move, then in pairwise(moves)):
                raise ValueError("it has two waits in a row")  # Else it could be of any length.
            for move in moves:
                game.play(move)
        if not (game and (game.over or game.BANKS) and game.scored):
            raise ValueError("it is not a finished game")
        if game.mode != record.mode:
            raise ValueError(f"it is a game of {game.MODES[game.mode]}, filed as another")
        if game.score != record.score:
            raise ValueError(f"its moves score {game.score:,}, not {record.score:,}")

    @classmethod
    def check_entry(cls, key: str, value: Any) -> None:
        if key == "store:game":
            sound = cls.game_type.restored(value) is not None
        elif key in [f"store:{name}" for name in cls.PREFERENCES]:
            sound = isinstance(value, bool)
        else:
            sound = cls.ENTRIES[key](value) if key in cls.ENTRIES else is_sound(key, value)
        if not sound:
            raise ValueError("it is not a value that the game stores")

    @classmethod
    def game_under_way(cls, store: Mapping[str, Any]) -> str:
        game = cls.game_type.restored(store.get("game"))
        if not game or game.over or not (game.turns or game.earlier):
            return ""
        layout = "Custom" if game.layout.text else f"{game.NOUN.title()} {game.layout.name}"
        return f"{layout}, move {len(game.turns)}"

    # Starting.

    @property
    def game(self) -> G:
        return self.table.game

    @property
    def position(self) -> Any:
        """For `Stylus.position`."""
        return self.game.position

    def start(self) -> None:
        self._stored = GameStore(self)
        self._days = self._stored.days
        self.table = self._open_table(Layout())
        self.menus = self.table.menus = self._menus()
        request: Request = self.request or Request()
        saved = self.store.get("game")
        game = self.game_type.restored(saved)
        resumed = game and (self.returning or not game.over)
        if game and resumed:
            self.table.begin(game)
        if request.moves is not None:
            game = self._plain_game(Layout(text=request.text))
            self.table.begin(replace(game, moves=list(request.moves)))
        elif request != Request():
            self._open(request)
        elif not resumed:
            self._new_game()
        if saved and not game:
            self.store["unreadable game"] = saved
            self.alert("The saved game cannot be read, and is set aside.")

    def _open_table(self, layout: Layout) -> Table[G]:
        table = self.table_type(self.game_type(layout), self._stored, self._show_result)
        self.show(table)
        return table

    def _menus(self) -> dict[str, list[MenuItem | None]]:
        return {
            "Game": [
                MenuItem("New Game", lambda: self._ask_first(self._new_game), "N"),
                MenuItem("Retry this layout", lambda: self._offer(self.game.layout), "R"),
                MenuItem("Play number...", self._ask_number, "P"),
                MenuItem("Today's", self.play_today, "T"),
                MenuItem("Calendar", self._show_calendar, "D"),
                MenuItem(self.FINISH, self._finish, "K"),
                None,
                MenuItem("Undo", self.table.undo, "Z"),
                MenuItem("Redo", self.table.redo, "Y"),
                MenuItem("Hint", self.table.hint, "H"),
                MenuItem("Show solution", self.table.show_solution, "L"),
            ],
            "Options": [
                MenuItem("Preferences...", self._show_preferences, "O"),
                *self._mode_items(),
                None,
                MenuItem("High Scores", self._show_scores, "G"),
                MenuItem("Statistics", lambda: self._show_statistics(self.game.mode), "I"),
                None,
                MenuItem("Help", self.show_help, "E"),
                MenuItem("About", lambda: self.show_about(self.CREDIT), "A"),
            ],
        }

    def _finish(self) -> None:
        if self.game.BANKS and self.game.ranked and self.table.playable:
            self.confirm("End this run with the score so far?", self.table.finish, self.FINISH)
        else:
            self.table.finish()

    def snapshot(self) -> object:
        return self.game.saved() if self.table.under_way else None

    def check(self) -> None:
        self.table.check()

    # Choosing a layout.

    def _open(self, request: Request) -> None:
        if request.text:
            self._offer(Layout(text=request.text))
        elif request.number is not None:
            layout = Layout(request.number, request.level)
            if not (self.table.under_way and self.game.first_layout == layout):
                self._offer(layout)
        elif request.today and not request.level:
            self.play_today()
        else:
            day = self._days.today if request.today else None
            self._ask_first(lambda: self._deal(request.level, day))

    def play_today(self) -> None:
        self._play_day(self._days.today)

    def _play_day(self, day: date) -> None:
        if self.table.under_way and is_of_day(self.game.first_layout, day):
            if over := self.table.forms_over:
                over[0].close()
            self.table.tell("Your game carries on")
        else:
            self._ask_first(lambda: self._deal(0, day))

    def _ask_first(self, action: Callable[[], object]) -> None:
        if not self.table.under_way:
            action()
            return
        question = "Give up the game in progress?"
        game = self.game
        if game.ranked and game.scored:
            question += " Your score so far counts." if game.BANKS else " Your score will be lost."
        if (day := self._days.day_of(game)) and not self._days.outcome(day):
            question += f" For the day to join your streak, use {self.FINISH} first."
        self.confirm(question, action, "New Game")

    def _new_game(self) -> None:
        self._deal(self.store.get("first level", 0))

    def _deal(self, level: int, day: date | None = None) -> None:
        """Start on a day's layout, or on one of the handheld's choosing."""
        number = number_of_day(day) if day else self.random.randrange(1, SHORT_NUMBERS)

        def begin(game: G) -> None:
            if day and self._days.is_untried(game.layout):
                game.origin = "today"
            elif not day and level <= 1:
                game.origin = "handheld"
            game.ranked = game.timed and game.origin != "player"
            self.table.begin(game)
            if game.origin == "today":
                streak = self._days.streak
                self.table.tell(
                    f"Finish for a {streak + 1}-day streak"
                    if streak
                    else "Finish to start a streak"
                )
            elif day == self._days.today and not level:
                self.table.tell("A second try is practice")

        self.table.deal(self._fair_game(Layout(number, level), today=bool(day)), begin)

    def _practise(self, layout: Layout) -> None:
        self.table.begin(self._plain_game(layout))

    def _offer(self, layout: Layout) -> None:
        self._ask_first(lambda: self._practise(layout))

    def _ask_number(self, typed: str = "") -> None:
        level, prompt = self.game.layout.level, f"Which {self.game.NOUN} number?"
        if level:
            prompt += f" This is level {level}. For another level, add it, as in 123/5."
        self.show(Input("Play Number", prompt, self._read_number, typed, 15))

    def _read_number(self, typed: str) -> None:
        try:
            layout = self._plain_game(_layout_typed(typed, self.game.layout.level)).layout
        except ValueError as error:
            message = f"{str(error)[0].upper()}{str(error)[1:]}."
            again = {"OK": lambda: self._ask_number(typed)}
            self.show(Alert("Play Number", message, "error", again))
        else:
            self._offer(layout)

    # The other screens.

    def _show_result(self, record: Record | None) -> None:
        actions = {
            "New Game": self._new_game,
            "Retry": lambda: self._practise(self.game.layout),
            "Scores": self._show_scores,
        }
        game, day = self.game, self._days.day_of(self.game)
        more: dict[str, Callable[[], object]] = {
            "Copy": partial(self._copy, GameResult.of(game), day, game.first_layout)
        }
        if self._days.is_untried(Layout(number_of_day(self._days.today))):
            more["Today's"] = self.play_today
        else:
            more["Calendar"] = self._show_calendar
        more |= {} if day else self._other_modes()
        result = Result(game, self.table.summary(), self._stored, actions, more)
        result.menus = self.menus
        self.show(result)
        banked = self._stored.unnamed(game.mode)
        if banked and next(parse_play(banked.play))[0] == game.first_layout:
            record = record or banked
        if record:
            self._stored.ask_name(record)

    def _copy(self, outcome: GameResult, day: date | None, layout: Layout | None = None) -> None:
        """Today's link opens another layout tomorrow, so the one with the number goes too."""
        layout = layout or Layout(outcome.number)
        number, place = layout.number, layout.name  # A typed layout's number is 0.
        word, heading = next(iter(self.game.MODES.items()))
        heading += f" on {written(day)}" if day else ""
        heading += f", {self.game.NOUN} #{place}" if number else ""
        lines = [heading, ". ".join(outcome.lines) + "."]
        link = self.link(f"{word}/{place}") if number else ""
        if day == self._days.today:
            lines.append(f"{self._days.streak}-day streak.")
        if link and day == self._days.today:
            lines += [f"Play it today: {self.link(f'{word}/today')}", f"On a later day: {link}"]
        elif link:
            lines.append(f"Play it: {link}")
        self.table.clipboard = "\n".join(lines)
        self.table.tell("Copied. Paste it to a friend")

    def _show_calendar(self) -> None:
        self.show(DaysForm(self._days, self._play_day, self._copy))

    def _show_preferences(self) -> None:
        top = 118 - 15 * len(self.PREFERENCES)
        boxes = {
            name: Checkbox(label, (7, top + 17 + 15 * row, 140, 12), self.store.get(name, False))
            for row, (name, label) in enumerate(self.PREFERENCES.items())
        }

        def apply() -> None:
            self.store.update({name: box.ticked for name, box in boxes.items()})
            self._apply_preferences()

        dialog = Dialog("Preferences", top, tips=self.PREFERENCES_TIPS)
        dialog.widgets += boxes.values()
        dialog.add_buttons({"OK": apply, "Cancel": None})
        self.show(dialog)

    def _show_scores(self) -> None:
        chosen = self._choose_record
        self.show(HighScores(self.scores, self._stored, self.game, chosen, self._show_statistics))

    def _show_statistics(self, mode: str) -> None:
        self.show(StatisticsForm(self._stored, self.game, mode))

    def _choose_record(self, record: Record, details: str) -> None:
        layouts = [layout for layout, _ in parse_play(record.play)]
        first = layouts[0]
        # Watching may show the way through a ranked game: the one in hand, or today's.
        in_hand = self.game.ranked and not self.game.over and self.game.layout in layouts
        if in_hand or self._days.is_untried(first):
            details += "\nIf you watch, your own try will be practice."

        def watch() -> None:
            self._days.note_seen(first)
            if in_hand:
                self.table.make_practice()
            self._open_table(first).replay(record)

        choices = {"Watch": watch, "Try it": lambda: self._offer(first), "Cancel": None}
        self.show(Alert(f"{self.game.NOUN.title()} #{first.name}", details, buttons=choices))


def _layout_typed(text: str, level: int) -> Layout:
    plain = unicodedata.normalize("NFKC", text)  # An input method may give full-width forms.
    found = re.fullmatch(r"#?(\d+)(?:/(\d+))?", re.sub(r"[\s,]", "", plain))
    if not found or int(found[1]) > LARGEST_NUMBER:
        raise ValueError(f"type a number from 0 to {LARGEST_NUMBER:,}")
    return Layout(int(found[1]), int(found[2] or level))
