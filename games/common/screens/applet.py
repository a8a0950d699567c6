"""What both games' applets do: deal, play, save and finish."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, TypeVar

from games.common.commands import Request
from games.common.history import GameHistory, Layout, legs_of
from games.common.numbers import SHORT_NUMBERS
from games.common.screens.coach import Coach
from games.common.screens.menus import game_menus
from games.common.screens.result import Result, Row
from games.common.screens.scores import NameDialog, keep_score
from games.common.screens.today import Today
from games.common.search import Search
from palmsim.applet import Applet
from palmsim.graphics.screen import Screen
from palmsim.record import Record
from palmsim.ui.controls import RepeatingButton
from palmsim.ui.form import MenuItem
from palmsim.ui.widget import ARROWS, Widget

G = TypeVar("G", bound=GameHistory[Any])

_REACTION_TICKS = 50


class GameApplet(Applet, ABC, Generic[G]):
    game_type: type[G]
    credit: ClassVar[str]
    PAR_LABEL: ClassVar[str]  # The part of the score that par is for.
    LAST_MOVE: ClassVar[str] = ""  # What a hint offers when there is nothing left to remove.
    UNDO_BOUNDS: ClassVar[tuple[int, int, int, int]]

    game: G
    record: Record | None = None  # What the game that has just ended was stored as.
    dealing = False  # There is no layout to show yet.
    dealing_since = 0
    watching = False  # This is a second applet, which replays a record and saves nothing.

    # What each game supplies.

    def prepare(self) -> None:
        """Make the widgets."""
        self.coach = Coach(self)
        self.today = Today(self)
        self.undo_button = RepeatingButton("Undo", self.UNDO_BOUNDS, self.undo)

    @abstractmethod
    def fair_game(self, layout: Layout, *, today: bool) -> Search[G]:
        """A game on the first layout from this one on that the handheld may deal."""

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move that the player asks for, with its sound and motion, if it is legal."""

    @abstractmethod
    def act_out(self, move: str) -> Iterator[int]:
        """Make a move for someone who is watching, yielding the ticks of each pause."""

    @abstractmethod
    def point_at(self, move: str) -> None:
        """Bring the keyboard's focus to a hinted move."""

    @abstractmethod
    def game_controls(self) -> list[Widget]: ...

    @abstractmethod
    def result(self) -> tuple[str, list[Row]]:
        """The title of the result screen, and how the score adds up."""

    @abstractmethod
    def options(self) -> list[MenuItem]: ...

    def plain_game(self, layout: Layout) -> G:
        return self.game_type(layout)

    @property
    def playable(self) -> bool:
        """Whether a move can be made just now."""
        return not (self.dealing or self.game.over)

    def hold(self) -> None:
        """The game is about to change or be put away: bring its clock up to date and stop it."""

    def changed(self) -> None:
        """The game has changed: save it, and carry on from there."""
        if not (self.watching or self.dealing):
            self.store["game"] = self.game.saved()

    # Starting and leaving.

    def start(self) -> None:
        self.prepare()
        self.menus = game_menus(self)
        self.game = self.game_type(Layout())
        layout, level = self.request or Request()
        saved = self.store.get("game")
        game = self.game_type.restored(saved)
        resumed = game and (self.returning or not game.over)
        if game and resumed:
            self.begin(game)
        if layout is not None or level:
            self.ask_first(lambda: self._open(layout, level))
        elif not resumed:
            self.new_game()
        if saved and not game:
            self.store["unreadable game"] = saved
            self.alert("The saved game cannot be read, and is set aside.")

    def _open(self, layout: Any, level: int) -> None:
        if layout is None or layout == "today":
            self.deal(level, today=layout == "today")
        else:
            typed = not isinstance(layout, int)
            self.practise(Layout(text=self.text_of(layout)) if typed else Layout(layout, level))

    @abstractmethod
    def text_of(self, position: Any) -> str:
        """A typed layout, as `Layout.text` holds it."""

    def stop(self) -> None:
        for form in list(self.desk.forms):
            if isinstance(form, NameDialog):  # As on a real Palm, leaving it is like OK.
                form.accept()
        self.hold()
        self.changed()

    def snapshot(self) -> object:
        return self.game.saved() if self.game.under_way and not self.dealing else None

    def check(self) -> None:
        game = self.game
        assert not (game.ranked and game.undone), "a ranked game has been undone"
        busy = self.dealing or self.desk.first_timer(("animation",))
        assert busy or not game.over or self.desk.top is not self, "a finished game shows no result"

    # Choosing a layout.

    def ask_first(self, action: Callable[[], object]) -> None:
        if self.game.under_way and not self.dealing:
            question = "Give up the game that is under way?"
            if self.game.ranked and self.game.origin == "today":
                question += " It is your one ranked try at today's."
            elif self.game.ranked and self.game.scored:
                question += " Its score will not be kept."
            self.confirm(question, action, "New Game")
        else:
            action()

    def new_game(self, *, today: bool = False) -> None:
        self.deal(self.store.get("first level", 0), today=today)

    def deal(self, level: int, *, today: bool = False) -> None:
        """Start a game on a layout of the handheld's choosing."""
        number = self.today.number if today else self.random.randrange(1, SHORT_NUMBERS)

        def begin(game: G) -> None:
            game.origin = "today" if today else "handheld"
            game.ranked = game.timed and not (today and self.today.was_seen(game.layout))
            self.begin(game)

        self._clear_table()
        self.dealing, self.dealing_since = True, self.ticks
        self.work(self.fair_game(Layout(number, level), today=today), begin, urgent=True)

    def practise(self, layout: Layout) -> None:
        self.begin(self.plain_game(layout))

    def begin(self, game: G) -> None:
        self._clear_table()
        self.game, self.dealing, self.record = game, False, None
        self.changed()

    def _clear_table(self) -> None:
        self.coach.stop()
        if not self.dealing:  # Whatever has opened since the dealing began is still wanted.
            self.uncover()
        self.hold()
        self.cancel_timers()

    def uncover(self) -> None:
        """Close every form over this one."""
        if self.desk.top is not self:
            self.desk.forms[self.desk.forms.index(self) + 1].close()

    # Playing.

    def commit(self, move: str) -> None:
        """Make a legal move. A game that it ends is recorded at once."""
        self.coach.forget()
        self.game.play(move)
        self.note_ending()

    def note_ending(self) -> None:
        self.record = keep_score(self) if self.game.over else None
        self.changed()

    def let_player_react(self) -> None:
        """The end may come as a surprise, and a tap meant for the game must not answer for it."""
        self.desk.startled_until = self.ticks + _REACTION_TICKS

    def show_result(self) -> None:
        if not self.watching:
            self.coach.stop()
            Result(self).show()

    def rewind(self, turn: int) -> None:
        self.coach.stop()
        self.uncover()
        self.hold()
        self.desk.cancel_timers(lambda timer: timer.owner is self and timer.kind != "timer")
        self.game.rewind(turn)
        self.changed()

    def undo(self) -> None:
        if self.game.turns:
            self.rewind(len(self.game.turns) - 1)

    def redo(self) -> None:
        if self.game.undone and self.playable:
            self.coach.stop()
            self.play(self.game.undone[0])

    def spoiled_by(self, record: Record) -> bool:
        """Whether watching a record would show the way through a ranked game in hand."""
        layouts = (layout for layout, _ in legs_of(record.play))
        return self.game.ranked and not self.game.over and self.game.layout in layouts

    def watch(self, record: Record) -> None:
        first = next(legs_of(record.play))[0]
        self.today.note_seen(first)
        if self.spoiled_by(record):
            self.game.ranked = False
            self.changed()
        viewer = type(self)(self.system, self.manifest)
        viewer.watching = True
        viewer.prepare()
        viewer.game = self.game_type(first)
        viewer.show()
        viewer.coach.replay(record)

    def controls(self) -> list[Widget]:
        if self.coach.performing:
            return [self.coach.stopper]
        return [] if self.dealing or self.game.over else self.game_controls()

    def key(self, name: str) -> bool:
        performing = self.coach.performing
        if performing:
            self.coach.stopper.activate(self)
        elif name in (*ARROWS, "tab"):  # The focus takes over from a hint.
            self.coach.stop()
        return performing

    def pause(self) -> None:
        if not self.watching:
            self.coach.stop()

    def draw(self, screen: Screen) -> None:
        if not self.dealing:
            number = "" if self.game.layout.text else f"#{self.game.layout.number}"
            mark = "Replay" if self.watching else "" if self.game.ranked else "Practice"
            screen.text(159, 1, f"{mark} {number}".strip(), align="right")
