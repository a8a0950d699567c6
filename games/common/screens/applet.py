"""What both games' applets do: choose a layout, and open the table and the other screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Generic

from games.common.commands import Request
from games.common.history import Layout, parse_play
from games.common.numbers import SHORT_NUMBERS
from games.common.screens.dialogs import NumberDialog, Preferences
from games.common.screens.hints import Hints
from games.common.screens.result import Result
from games.common.screens.scores import HighScores, RecordActions, StatisticsForm
from games.common.screens.store import GameStore, is_sound
from games.common.screens.table import G, Table
from games.common.search import Search
from palmsim import Applet, MenuItem, Record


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

    # What its manifest asks about a backup.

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
        if request != Request():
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
        hints, todays = Hints(self.table), partial(self._new_game, today=True)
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
                MenuItem("Hint", hints.hint, "H"),
                MenuItem("Show solution", hints.show_solution, "L"),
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

    def _ask_number(self) -> None:
        self.show(NumberDialog(self.game.layout.level, self._plain_game, self._offer))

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
        labels, tips = self.PREFERENCES, self.PREFERENCES_TIPS
        self.show(Preferences(self.store, labels, tips, self._apply_preferences))

    def _show_scores(self) -> None:
        actions = RecordActions(self._watch, self._offer, self._would_spoil, self._show_statistics)
        self.show(HighScores(self.scores, self.game.MODES, self.game.mode, actions))

    def _show_statistics(self, mode: str) -> None:
        self.show(StatisticsForm(self._stored, self.game.MODES, self.game.BANDS, mode))

    def _would_spoil(self, record: Record) -> bool:
        """Whether watching it would show the way through a ranked game, in hand or today's."""
        first = _layouts(record)[0]
        unseen = self._stored.is_todays(first) and not self._stored.was_seen_today(first)
        return unseen or self._shows_the_game(record)

    def _shows_the_game(self, record: Record) -> bool:
        return self.game.ranked and not self.game.over and self.game.layout in _layouts(record)

    def _watch(self, record: Record) -> None:
        first = _layouts(record)[0]
        self._stored.note_seen(first)
        if self._shows_the_game(record):
            self.table.make_practice()
        self._open_table(first).replay(record)


def _layouts(record: Record) -> list[Layout]:
    return [layout for layout, _ in parse_play(record.play)]
