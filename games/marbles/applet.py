"""Marbles on the handheld."""

from collections.abc import Generator, Iterator
from functools import partial

from games.common.history import Layout
from games.common.screens.applet import GameApplet
from games.common.screens.result import Row
from games.common.search import Search
from games.marbles import view
from games.marbles.boards import troubles_on
from games.marbles.game import MarblesGame, cell_of, names_of
from games.marbles.grid import Grid
from games.marbles.manifest import TROUBLES
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell, Effect, points
from games.marbles.solver import first_clearable
from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.ui.desk import Desk
from palmsim.ui.dialogs import Dialog
from palmsim.ui.form import MenuItem
from palmsim.ui.widget import Widget

_ENDING_TICKS = 50  # Time to see an emptied or a stuck board before it gives way.
_BLINK_TICKS = 8  # Most deals are over sooner, and a word about them would only flicker.
_SAMPLES = {"ice": (0, ICE), "stone": (0, STONE), "bomb": (0, BOMB), "fourth ball": (3, "")}


class TroubleTip(Dialog):
    def __init__(self, desk: Desk, troubles: list[str]) -> None:
        super().__init__(desk, "New Trouble", 122 - 26 * len(troubles))
        self._troubles = troubles
        self.add_buttons({"OK": None})

    def draw(self, screen: Screen) -> None:
        for row, trouble in enumerate(self._troubles):
            y = self.bounds.y + 15 + 26 * row
            screen.bitmap(7, y + 5, view.piece_picture(*_SAMPLES[trouble]))
            screen.lines(24, y, STANDARD.wrap(TROUBLES[trouble], 132))


class Marbles(GameApplet[MarblesGame]):
    game_type = MarblesGame
    credit = "A SameGame by Magnus Drougge, 2000, made anew from its readme."
    PAR_LABEL = "This board"
    UNDO_BOUNDS = (129, 147, 30, 12)

    def prepare(self) -> None:
        super().prepare()
        self._grid = self.focus.widget = Grid(lambda: self.game.position, self.play)
        self._motion: view.Motion | None = None
        self._result_owed = False

    def options(self) -> list[MenuItem]:
        return [
            MenuItem("Original Marbles", partial(self.ask_first, lambda: self.deal(0)), "O"),
            MenuItem("Troubles", partial(self.ask_first, lambda: self.deal(1)), "U"),
        ]

    def text_of(self, position: Board) -> str:
        return str(position)

    def fair_game(self, layout: Layout, *, today: bool) -> Search[MarblesGame]:
        number, line = yield from first_clearable(layout.number, layout.level)
        return MarblesGame(Layout(number, layout.level), proof=list(names_of(line)))

    def begin(self, game: MarblesGame) -> None:
        super().begin(game)
        self.store["first level"] = min(game.layout.level, 1)
        self.today.note_seen(game.layout)
        self._arrive()

    def _arrive(self) -> None:
        """A board has come on to the screen."""
        known = self.store.get("troubles", [])
        present = troubles_on(self.game.position)
        if new := [trouble for trouble in present if trouble not in known]:
            self.store["troubles"] = known + new
            TroubleTip(self.desk, new).show()
        self._follow_up()

    def _follow_up(self) -> None:
        game = self.game
        # The result waits for any message, which it would hide and New Game would then close.
        self._result_owed = game.over and self.desk.top is not self
        if game.over and not self._result_owed:
            self.show_result()
        elif game.cleared and not self.watching:
            self.work(self.fair_game(game.next_layout, today=False), self._go_on, urgent=True)

    def _go_on(self, dealt: MarblesGame) -> None:
        self.coach.stop()
        self.game.go_on(dealt.layout)
        self.game.proof = dealt.proof
        self.changed()
        self._arrive()

    def resume(self) -> None:
        if self._result_owed:
            self._follow_up()

    def hold(self) -> None:
        self._motion = None

    @property
    def playable(self) -> bool:
        return super().playable and not self.game.cleared

    def _effect(self, cell: Cell) -> Effect | None:
        board = self.game.position
        return board.effect(cell) if len(board.group(cell)) > 1 else None

    def play(self, move: str) -> None:
        before, effect = self.game.position, self._effect(cell_of(move))
        if effect is None:
            self.tone(160, 50)
            return
        self.commit(move)
        if self.game.over:
            self.let_player_react()
        self.tone(min(400 + 40 * len(effect.group), 2000), 35)
        self.animate(self._settling(before, effect))

    def _settling(self, before: Board, effect: Effect) -> Generator[None, None, None]:
        for motion in view.motions(before, effect.removed, self.game.position):
            self._motion = motion
            yield
        self._motion = None
        if self.game.position.over:
            for hertz in (784, 988, 1319) if self.game.cleared else (392, 262):
                self.tone(hertz, 80)
            yield from [None] * _ENDING_TICKS
            self._follow_up()

    def point_at(self, move: str) -> None:
        self.focus.widget, self._grid.cursor = self._grid, cell_of(move)

    def act_out(self, move: str) -> Iterator[int]:
        self.coach.lit = move
        yield 30
        self.coach.lit = None
        self.play(move)
        yield 25 + _ENDING_TICKS * self.game.position.over

    def game_controls(self) -> list[Widget]:
        undo = [self.undo_button] if self.game.moves and not self.game.ranked else []
        return [self._grid, *undo]

    def _preview(self) -> Effect | None:
        if self._motion:
            return None
        if self.coach.message and not self._grid.pressed:
            return self._effect(cell_of(self.coach.lit)) if self.coach.lit else None
        chosen = self._grid.pressed or self.focused is self._grid
        return self._effect(self._grid.cursor) if chosen else None

    def draw_ground(self, screen: Screen) -> None:
        self.title = self.game.MODES[self.game.mode]
        super().draw_ground(screen)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        game, board = self.game, self.game.position
        if self.dealing:
            if self.ticks > self.dealing_since + _BLINK_TICKS:
                screen.text(80, 72, "Dealing…", BOLD, align="centre")
            return
        kinds = view.kinds_of(game.position_at(0))
        view.draw_board(screen, board, kinds, self._motion)
        if board.cleared:
            screen.text(80, 70, "Cleared!", LARGE_BOLD, align="centre")
        status = (
            f"Level {game.layout.level}" if game.layout.level else f"Board {len(game.earlier) + 1}"
        )
        if effect := self._preview():
            status = f"{len(effect.group)} balls: +{points(len(effect.group)):,}"
            view.draw_effect(screen, board, kinds, effect)
        self._draw_status(screen, status if self._grid.pressed else self.coach.message or status)

    def _draw_status(self, screen: Screen, status: str) -> None:
        right = self.undo_button.bounds.x - 4 if self.undo_button in self.controls() else 158
        score = f"{self.game.score:,}"
        room = right - 7 - BOLD.width(score)
        label = "Score " if STANDARD.width(f"Score {status}") <= room else ""
        screen.text(2, 147, label.strip())
        screen.text(2 + STANDARD.width(label) + bool(label), 147, score, BOLD)
        screen.text(right, 147, STANDARD.fit(status, room), align="right")

    def result(self) -> tuple[str, list[Row]]:
        game = self.game
        return "Game Over", [
            (f"Boards emptied: {len(game.earlier):,}", game.banked),
            (f"This board, {len(game.position.pieces)} left", game.position.score),
        ]
