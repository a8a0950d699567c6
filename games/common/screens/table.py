"""The form on which a game is played or watched. Its one mode says what is going on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from games.common.history import GameHistory, parse_play
from games.common.notation import counted
from games.common.screens.scores import Summary
from games.common.screens.store import GameStore
from games.common.search import Search, Solution
from palmsim import (
    BOLD,
    STANDARD,
    Alert,
    Button,
    Confirm,
    Form,
    Record,
    RepeatingButton,
    Screen,
    Timer,
    Widget,
)

G = TypeVar("G", bound=GameHistory[Any])
T = TypeVar("T")
Frames: TypeAlias = Generator[None, None, None]

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
REACTION_TICKS = 50  # The end may surprise, and a tap meant for the game must not answer for it.
_FLASHES, _FLASH_TICKS = 6, 20
_NOW_PRACTICE = "This game is now practice"


def daily_shortcut(game: GameHistory[Any]) -> tuple[str, str]:
    """The way to today's layout, or on from it."""
    return ("Calendar", "d") if game.origin == "today" else ("Today's", "t")


class Mode(Enum):
    DEALING = auto()  # There is no layout to show yet.
    PLAYING = auto()
    PAUSED = auto()  # Until a tap.
    SOLVING = auto()  # A solution plays itself.
    REPLAYING = auto()  # A record plays itself, on a table of its own that saves nothing.


class Table(Form, ABC, Generic[G]):
    title_opens_menus = True
    UNDO_BOUNDS: ClassVar[tuple[int, int, int, int]]
    LAST_MOVE: ClassVar[str] = ""  # What a hint offers when there is nothing left to remove.

    def __init__(self, game: G, store: GameStore, ended: Callable[[Record | None], None]) -> None:
        """`ended` shows the result. It is given the game's record, if that made the top ten."""
        super().__init__()
        self.game, self.mode = game, Mode.DEALING
        self.message = ""  # Of a hint, solution or replay, for the status line.
        self.lit_move: str | None = None  # The move that it is showing.
        self._helping: Timer | None = None  # Its next step.
        self._store, self._ended = store, ended
        self._record: Record | None = None
        self._best = 0
        self._dealing_since = 0
        self._follow_through: Timer | None = None  # What the last move has still to bring about.
        self._flourishes: dict[Callable[[Screen, int], None], int] = {}  # Each one's age.
        self._undo_button = RepeatingButton("Undo", self.UNDO_BOUNDS, self.undo)
        self._stopper = Widget("Stop", (0, 0, 160, 160), self._stop_performing)

    # What each game supplies.

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move that the player asks for, with its sound and motion, if it is legal."""

    @abstractmethod
    def finish(self) -> None:
        """End the game with the score so far."""

    @abstractmethod
    def summary(self) -> Summary: ...

    @abstractmethod
    def _arrive(self) -> None:
        """A layout has come on to the table."""

    @abstractmethod
    def _act_out(self, move: str) -> Iterator[int]:
        """Make a move for someone who is watching, yielding the ticks of each pause."""

    @abstractmethod
    def _point_at(self, move: str) -> str:
        """Bring the keyboard's focus to a hinted move. Returns the move in a player's words."""

    @abstractmethod
    def _game_controls(self) -> list[Widget]: ...

    def retitle(self) -> None:
        """The layout or the preferences have changed."""

    # Changing games.

    def deal(self, search: Search[G], dealt: Callable[[G], None]) -> None:
        self._clear()
        self._dealing_since = self.ticks
        self.work(search, dealt, urgent=True)

    def begin(self, game: G) -> None:
        self._clear()
        self.game, self.mode, self._record = game, Mode.PLAYING, None
        self._best = self._store.best(game.mode)
        self._arrive()
        self.save()

    def _clear(self) -> None:
        if self._bank():
            self.tell(f"{self.game.score:,} is in High Scores")
        if self.mode is not Mode.DEALING:  # What has opened since the dealing began is wanted.
            self.mode = Mode.DEALING
            self._uncover()
        self._hold()
        self.cancel_timers()

    def _uncover(self) -> None:
        self._stop_helping()
        if over := self.forms_over:
            over[0].close()

    def save(self) -> None:
        if self.mode not in (Mode.DEALING, Mode.REPLAYING):
            self._store.own["game"] = self.game.saved()

    # Playing.

    @property
    def playable(self) -> bool:
        """Whether a move can be made just now."""
        return self.mode not in (Mode.DEALING, Mode.PAUSED) and not self.game.over

    @property
    def under_way(self) -> bool:
        return self.mode is not Mode.DEALING and self.game.under_way

    @property
    def _performing(self) -> bool:
        return self.mode in (Mode.SOLVING, Mode.REPLAYING)

    def _commit(self, move: str) -> None:
        """Make a legal move, and save it."""
        if not self._performing:
            self._stop_helping()
        self.game.play(move)
        self._save_with_score()

    def _save_with_score(self) -> None:
        """A game that has just ended is recorded at once, before its result shows."""
        self._record = None
        if self.game.over:
            self._store.days.note_finished(self.game)
            self._record = self._store.save_score(self.game)
        self.save()

    @property
    def _result_due(self) -> bool:
        ending = self._follow_through and self._follow_through.active
        return self.game.over and self.mode is not Mode.DEALING and not ending

    def _show_result(self) -> None:
        if self.mode is Mode.REPLAYING:
            return
        self._stop_helping()
        if self.on_top:  # Else it would hide a message, and waits for `resume`.
            self._ended(self._record)

    def rewind(self, turn: int) -> None:
        if self.game.ranked:
            self.tell(_NOW_PRACTICE)
        self.make_practice()
        self._hold()
        self.game.rewind(turn)
        self._uncover()
        self.save()

    def undo(self) -> None:
        if self.game.turns and self.mode is not Mode.PAUSED:
            self.rewind(len(self.game.turns) - 1)

    def redo(self) -> None:
        if self.game.undone and self.playable:
            self._stop_helping()
            self.play(self.game.undone[0])

    def _bank(self) -> bool:
        """Enter the score of a ranked run that is given up or helped, once. True if it placed."""
        game = self.game
        if not (game.BANKS and game.ranked and game.scored and not game.over):
            return False
        if record := self._store.save_score(game):
            self._store.own["unnamed"] = record.play
        game.ranked = False
        self.save()
        return bool(record)

    def make_practice(self) -> None:
        game = self.game
        if game.ranked and not game.over:  # A finished game keeps its standing until it is rewound.
            kept = self._bank()
            game.ranked = False
            self.tell(f"Now practice. {game.score:,} is saved" if kept else _NOW_PRACTICE)
        self.save()

    # Motion. It is only for the eye: the move has been made already.

    def _flourish(self, draw: Callable[[Screen, int], None], ticks: int) -> Frames:
        """The frames of something that is drawn over the table, given its age in ticks."""
        flourishes = self._flourishes  # After `_hold` they go on unseen.
        for age in range(ticks):
            flourishes[draw] = age
            yield
        del flourishes[draw]

    def _hold(self) -> None:
        """The game is about to change or be put away: stop whatever moves by itself."""
        self._flourishes = {}
        if self._follow_through:
            self._follow_through.cancel()

    # Hints, solutions and replays.

    def hint(self) -> None:
        if self.playable:
            self._think(self.game.solve(len(self.game.turns)), self._give_hint)
        elif self.game.over and not self.game.cleared:
            self._think(self.game.last_winnable(), self._offer_to_go_back)
        else:
            self.refuse_help()

    def _think(self, search: Search[T], done: Callable[[T], None]) -> None:
        self._stop_helping()
        self.make_practice()
        self.message = "Thinking…"
        self._helping = self.work(search, done)
        self._helping.call()

    def _run(self, steps: Iterator[int]) -> None:
        """Take each step, after the pause in ticks that the one before it yields."""
        if (ticks := next(steps, None)) is not None:
            self._helping = self.after(ticks, partial(self._run, steps))

    def _give_hint(self, solution: Solution[str]) -> None:
        if solution.winnable is False:
            self._think(self.game.last_winnable(), self._offer_to_go_back)
        else:
            self._point_out("Hint" if solution.winnable else "Guess", solution.moves)

    def _offer_to_go_back(self, found: tuple[int, Solution[str]] | None) -> None:
        self._stop_helping()
        if found is None:
            lost = "It cannot be won from here, and going back showed no way either."
            message = lost if self.game.turns else f"This {self.game.NOUN} cannot be cleared."
            self.show(Alert("Hint", message, buttons={"OK": self._play_on}))
            return
        turn, _ = found
        moves = counted(len(self.game.turns) - turn, "move")
        question = f"It cannot be won from here. Go back {moves}, to where it could?"
        if self.game.over:
            question = "Go back to where it was winnable, and play on as practice?"
        answers = {"Yes": lambda: self.rewind(turn), "No": self._play_on}
        self.show(Alert("Hint", question, "confirmation", answers))

    def _play_on(self) -> None:
        if self.playable:
            self._think(self.game.best_line(), lambda line: self._point_out("Best", line))

    def _point_out(self, advice: str, line: Sequence[str]) -> None:
        def flashes() -> Iterator[int]:
            for flash in range(_FLASHES):
                self.lit_move = None if flash % 2 else move
                yield _FLASH_TICKS
            self.lit_move = move

        move = line[0] if line else self.LAST_MOVE
        words = self._point_at(move)
        self.message = f"{advice}: {words}"
        self._run(flashes())

    def refuse_help(self) -> None:
        self.beep()
        if self.mode is Mode.PAUSED:
            self.tell("Tap the table to go on first")

    def show_solution(self) -> None:
        if self.game.over:
            self.rewind(0)
        solve = partial(self._think, self.game.best_way(), lambda way: self._play_out(*way))
        if not self.playable:
            self.refuse_help()
        elif self.game.ranked:
            question = "Show the solution? This game will become practice."
            self.show(Confirm("Solution", question, solve))
        else:
            solve()

    def _play_out(self, turn: int, solution: Solution[str]) -> None:
        def steps() -> Iterator[int]:
            yield 30
            for move in solution.moves:
                yield from self._act_out(move)
            self._stop_performing()

        self.rewind(turn)
        self._perform(Mode.SOLVING, steps(), "Tap to stop" if solution.winnable else "No win found")

    def replay(self, record: Record) -> None:
        def steps() -> Iterator[int]:
            for index, (layout, moves) in enumerate(parse_play(record.play)):
                if index:
                    self.game.go_on(layout)
                    self.retitle()
                yield 50
                for move in moves:
                    yield from self._act_out(move)
            self.message = "The end"

        self._perform(Mode.REPLAYING, steps(), "Tap to stop")

    def _perform(self, mode: Mode, steps: Iterator[int], message: str) -> None:
        self.mode, self.message = mode, message
        self.save()
        self._run(steps)

    def _stop_performing(self) -> None:
        if self.mode is Mode.REPLAYING:
            self.close()
        else:
            self._stop_helping()
            self.save()

    def _stop_helping(self) -> None:
        self.message, self.lit_move = "", None
        if self._helping:
            self._helping.cancel()
        if self.mode is Mode.SOLVING:
            self.mode = Mode.PLAYING

    # As a form.

    def _shortcut_buttons(self, *shortcuts: tuple[str, str]) -> list[Widget]:
        """A button at the bottom right for each label and menu letter."""
        buttons: list[Widget] = []
        right = 159
        for label, letter in reversed(shortcuts):
            width = max(36, STANDARD.width(label) + 7)
            action = partial(self.send_key, f"ctrl+{letter}")
            buttons.insert(0, Button(label, (right - width, 147, width, 12), action))
            right -= width + 4
        return buttons

    def controls(self) -> list[Widget]:
        if self._performing:
            return [self._stopper]
        return [] if self.mode is Mode.DEALING or self.game.over else self._game_controls()

    def key(self, name: str) -> bool:
        if self._performing:
            self._stopper.activate(self)
            return True
        if name in (*ARROWS, "tab"):  # The focus takes over from a hint.
            self._stop_helping()
        return False

    def pause(self) -> None:
        if self.mode is not Mode.REPLAYING:
            self._stop_helping()

    def resume(self) -> None:
        self._best = self._store.best(self.game.mode)  # A beam or a reset may have changed it.
        if self._result_due:
            self._show_result()

    def leave(self) -> None:
        self.save()

    def draw(self, screen: Screen) -> None:
        if self.mode is Mode.DEALING:
            return
        words = []
        if self.mode is Mode.REPLAYING:
            words.append("Replay")
        elif not self.game.ranked:
            words.append("Practice")
        if not self.game.layout.text:
            words.append(f"#{self.game.layout.name}")
        label, best = " ".join(words), f"Best {self._best:,}"
        screen.text(159, 1, label, align="right")
        left = BOLD.width(self.title) + 8
        fits = left + STANDARD.width(f"{best} {label}") < 160
        if self.game.ranked and self._best and fits and not self.game.over:
            screen.text(left, 1, best)

    def check(self) -> None:
        assert not (self.game.ranked and self.game.undone), "a ranked game has been undone"
        if self._result_due:
            assert not self.on_top, "a finished game shows no result"
