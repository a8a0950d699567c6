"""What both games' applets do: choose a layout, and open the table and the other screens."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar, Generic

from games.common.commands import Request
from games.common.history import Layout, is_wait, parse_play
from games.common.numbers import LARGEST_NUMBER, SHORT_NUMBERS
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
    def holds_a_move(cls, store: Mapping[str, Any]) -> bool:
        game = cls.game_type.restored(store.get("game"))
        return bool(game and (game.turns or game.earlier) and not game.over)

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
            self._ask_first(lambda: self._open(request))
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
        todays = partial(self._new_game, today=True)
        return {
            "Game": [
                MenuItem("New Game", lambda: self._ask_first(self._new_game), "N"),
                MenuItem("Retry this layout", lambda: self._offer(self.game.layout), "R"),
                MenuItem("Play number...", self._ask_number, "P"),
                MenuItem("Today's", lambda: self._ask_first(todays), "T"),
                MenuItem(self.FINISH, self.table.finish, "K"),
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

    def snapshot(self) -> object:
        return self.game.saved() if self.table.under_way else None

    def check(self) -> None:
        self.table.check()

    # Choosing a layout.

    def _open(self, request: Request) -> None:
        if request.text:
            self._practise(Layout(text=request.text))
        elif request.number is not None:
            self._practise(Layout(request.number, request.level))
        else:
            self._deal(request.level, today=request.today)

    def _ask_first(self, action: Callable[[], object]) -> None:
        if not self.table.under_way:
            action()
            return
        question = "Give up the game that is under way?"
        game = self.game
        if game.ranked and game.origin == "today":
            question += " It is your one ranked try at today's."
        elif game.ranked and game.scored:
            question += (
                " Its score will be banked." if game.BANKS else " Its score will not be kept."
            )
        self.confirm(question, action, "New Game")

    def _new_game(self, *, today: bool = False) -> None:
        self._deal(self.store.get("first level", 0), today=today)

    def _deal(self, level: int, *, today: bool = False) -> None:
        """Start a game on a layout of the handheld's choosing."""
        number = self._stored.todays_number if today else self.random.randrange(1, SHORT_NUMBERS)

        def begin(game: G) -> None:
            game.origin = "today" if today else "handheld"
            game.ranked = game.timed and not (today and self._stored.was_seen_today(game.layout))
            self.table.begin(game)

        self.table.deal(self._fair_game(Layout(number, level), today=today), begin)

    def _practise(self, layout: Layout) -> None:
        self.table.begin(self._plain_game(layout))

    def _offer(self, layout: Layout) -> None:
        self._ask_first(lambda: self._practise(layout))

    def _ask_number(self, typed: str = "") -> None:
        level, prompt = self.game.layout.level, "Which layout?"
        if level:
            prompt += f" It is of level {level}, unless you add another, as in 123/5."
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
        result = Result(self.game, self.table.summary(), self._stored.rank_of(self.game), actions)
        result.menus = self.menus
        self.show(result)
        if record:
            self.scores.ask_name(record)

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
        self.show(HighScores(self.scores, self.game, self._choose_record, self._show_statistics))

    def _show_statistics(self, mode: str) -> None:
        self.show(StatisticsForm(self._stored, self.game, mode))

    def _choose_record(self, record: Record, details: str) -> None:
        layouts = [layout for layout, _ in parse_play(record.play)]
        first = layouts[0]
        # Watching may show the way through a ranked game: the one in hand, or today's.
        in_hand = self.game.ranked and not self.game.over and self.game.layout in layouts
        if in_hand or (self._stored.is_todays(first) and not self._stored.was_seen_today(first)):
            details += "\nWatching makes your try at it practice."

        def watch() -> None:
            self._stored.note_seen(first)
            if in_hand:
                self.table.make_practice()
            self._open_table(first).replay(record)

        choices = {"Watch": watch, "Try it": lambda: self._offer(first), "Cancel": None}
        self.show(Alert(f"Layout #{first.number}", details, buttons=choices))


def _layout_typed(text: str, level: int) -> Layout:
    plain = unicodedata.normalize("NFKC", text)  # An input method may give full-width forms.
    found = re.fullmatch(r"#?(\d+)(?:/(\d+))?", re.sub(r"[\s,]", "", plain))
    if not found or int(found[1]) > LARGEST_NUMBER:
        raise ValueError(f"a layout's number is from 0 to {LARGEST_NUMBER:,}")
    return Layout(int(found[1]), int(found[2] or level))
