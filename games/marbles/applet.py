"""Marbles on the handheld: the board, its motion and what the player does with it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import dist
from typing import ClassVar

from games.common.history import Layout, is_count, is_strings
from games.common.notation import counted
from games.common.screens.applet import GameApplet
from games.common.screens.scores import Summary
from games.common.screens.table import ARROWS, REACTION_TICKS, Frames, Mode, Table, daily_shortcut
from games.common.search import Search
from games.marbles import view
from games.marbles.boards import LAST_LEVEL, troubles_on
from games.marbles.game import MarblesGame, cell_of
from games.marbles.manifest import TROUBLES
from games.marbles.notation import format_move
from games.marbles.rules import BOMB, ICE, STONE, Board, Cell, Effect, points
from palmsim import (
    BOLD,
    STANDARD,
    Button,
    Dialog,
    MenuItem,
    Parent,
    PopupTrigger,
    Screen,
    Target,
    Widget,
)

_ENDING_TICKS = 50  # Time to see a stuck board before it gives way.
_LARGE_GROUP = 6
_BLINK_TICKS = 8  # Most deals are over sooner, and a word about them would only flicker.
_SAMPLES = {"ice": (0, ICE), "stone": (0, STONE), "bomb": (0, BOMB), "fourth ball": (3, "")}


@cache
def _targets(width: int, height: int) -> dict[Cell, Target]:
    empty, cells = Board((), width, height), product(range(width), range(height))
    return {cell: Target(format_move(cell), view.cell_bounds(empty, cell)) for cell in cells}


class Grid(Widget):
    """The board as a widget: the pen and the arrow keys choose a group in the same way."""

    def __init__(
        self, board: Callable[[], Board], play: Callable[[str], None], *, previews: bool
    ) -> None:
        """If it previews, a group takes two taps: the first arms it."""
        super().__init__("board", view.AREA)
        self._board, self._play = board, play
        self.aim: Cell = (0, 9)  # Where the pen or the keys last put the cursor.
        self._previews = previews
        self._armed: tuple[Board, frozenset[Cell]] | None = None

    @property
    def armed(self) -> bool:
        """Whether a first tap has chosen the group at the cursor."""
        return self._armed is not None and self._armed == self._choice()

    def _choice(self) -> tuple[Board, frozenset[Cell]]:
        return self._board(), self._board().group(self.cursor)

    @property
    def cursor(self) -> Cell:
        """The piece under the pen or the keys' cursor, or the nearest one if that has gone."""
        board = self._board()
        if board.cleared:
            return self.aim
        column = min(self.aim[0], len(board.columns) - 1)
        top = board.height - len(board.columns[column])
        return column, max(top, min(self.aim[1], board.height - 1))

    def targets(self) -> Iterator[Target]:
        board = self._board()
        return map(_targets(board.width, board.height).__getitem__, board.pieces)

    def hit(self, x: int, y: int) -> bool:
        return view.cell_at(self._board(), x, y) in self._board().pieces

    def press(self, form: Parent, x: int, y: int) -> None:
        self.aim, self.pressed = view.cell_at(self._board(), x, y), True

    def drag(self, form: Parent, x: int, y: int) -> None:
        cell = view.cell_at(self._board(), x, y)
        self.pressed = cell == self.aim or cell in self._board().group(self.aim)

    def release(self, form: Parent) -> None:
        if self._previews and self.pressed and not self.armed:
            self.pressed, self._armed = False, self._choice()
        else:
            self._armed = None
            super().release(form)

    def activate(self, form: Parent) -> None:
        self._play(format_move(self.cursor))

    def key(self, form: Parent, name: str) -> bool:
        if form.focused is not self or name not in (*ARROWS, " "):
            return False
        if name == " ":
            self.activate(form)
            return True
        before, (across, down) = self.cursor, ARROWS[name]
        self.aim = max(0, before[0] + across), before[1] + down
        self.aim = self.cursor
        return bool(across) or self.aim != before  # Past the top or bottom, the focus leaves.

    def draw_focus(self, screen: Screen) -> None:
        if self._board().cleared:
            return
        ball = view.cell_bounds(self._board(), self.cursor)._replace(width=12, height=12)
        screen.frame(ball, 0)
        for ring in 1, 2:  # Thicker than the box of a frozen ball.
            screen.frame(ball.grown(ring))


class _Banner(Button):
    """Until the next board has landed, a tap only hurries it, and so plays nothing unseen."""

    breaks_in, focusable = True, False

    def draw(self, screen: Screen) -> None:
        """The table draws it."""


class TroubleTip(Dialog):
    def __init__(self, troubles: list[str]) -> None:
        super().__init__("New Trouble", 122 - 26 * len(troubles))
        self._troubles = troubles
        self.add_buttons({"OK": None})

    def draw(self, screen: Screen) -> None:
        for row, trouble in enumerate(self._troubles):
            y = self.bounds.y + 15 + 26 * row
            screen.bitmap(7, y + 5, view.piece_picture(*_SAMPLES[trouble]))
            screen.lines(24, y, STANDARD.wrap(TROUBLES[trouble], 132))


class BallTable(Table[MarblesGame]):
    UNDO_BOUNDS = (129, 147, 30, 12)

    def start(self) -> None:
        previews = self._store.first_tap_previews
        self._grid = self.focus = Grid(lambda: self.game.position, self.play, previews=previews)
        self._motion: view.Motion | None = None
        self._offers: list[Widget] = []
        self._banner = _Banner("Cleared!", view.AREA, self._cut_short)
        self.retitle()

    @property
    def _counting(self) -> bool:
        return bool(self._store.own.get("counts"))

    def retitle(self) -> None:
        """The counts take the stage's place at the bottom, and the stage moves to the title."""
        self.title = self._stage if self._counting else self.game.MODES[self.game.mode]

    @property
    def _stage(self) -> str:
        level = self.game.layout.level
        return f"Level {level}" if level else f"Board {len(self.game.earlier) + 1}"

    def finish(self) -> None:
        if self.playable:
            self.game.ended = True
            self._save_with_score()
            self._show_result()

    def _arrive(self) -> None:
        self.retitle()
        store, shared, level = self._store.own, self._store.shared, self.game.layout.level
        other = ("Marbles", "m") if level else ("Troubles", "u")
        self._offers = self._shortcut_buttons(daily_shortcut(self.game), other)
        self._store.days.note_seen(self.game.layout)
        store["first level"] = min(level, 1)
        if self.game.earlier and level == shared.get("level reached", 1) + 1:
            shared["level reached"] = level
        known = store.get("troubles", [])
        if new := [trouble for trouble in troubles_on(self.game.position) if trouble not in known]:
            store["troubles"] = known + new
            self.show(TroubleTip(new))
        self._follow_up()

    def _follow_up(self) -> None:
        if self.game.over:
            self._show_result()
        elif self.game.cleared and self.mode is not Mode.REPLAYING:
            dealing = MarblesGame.clearable(self.game.next_layout)
            self._follow_through = self.work(dealing, self._go_on, urgent=True)

    def _cut_short(self) -> None:
        if not self.game.cleared:
            self._hold()
        while self.game.cleared and self._follow_through and self._follow_through.active:
            self._follow_through.call()

    def _go_on(self, dealt: MarblesGame) -> None:
        self._stop_helping()
        self._hold()
        self.focus_shown = False  # So that an Enter meant for the banner removes nothing.
        self.game.go_on(dealt.layout)
        self.game.proof = dealt.proof
        self.save()
        board, kinds = self.game.position, view.kinds_of(self.game.position)
        pouring = partial(view.draw_pouring, board=board, kinds=kinds)
        self.animate(self._flourish(pouring, view.POUR_TICKS))
        self._arrive()

    def _hold(self) -> None:
        super()._hold()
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
        self._commit(move)
        if self.game.position.over:
            self.ignore_input(REACTION_TICKS)
        if len(effect.group) >= _LARGE_GROUP:
            group = sorted(effect.group)
            middle = min(group, key=lambda cell: sum(dist(cell, other) for other in group))
            where, gained = view.cell_bounds(before, middle), points(len(group))
            label = partial(view.draw_points, where=where, points=gained)
            self.animate(self._flourish(label, view.POINTS_TICKS))
        self.tone(min(400 + 40 * len(effect.group), 2000), 35)
        self._follow_through = self.animate(self._settling(before, effect))

    def _settling(self, before: Board, effect: Effect) -> Frames:
        for motion in view.motions(before, effect.removed, self.game.position):
            self._motion = motion
            yield
        self._motion = None
        if self.game.cleared:
            for hertz in 523, 659, 784, 1047, 784, 1047, 1319:
                self.tone(hertz, 70)
            caption = f"{self._stage}: {counted(self.game.position.score, 'point')}"
            banner = partial(view.draw_cleared, caption=caption)
            yield from self._flourish(banner, view.CLEARED_TICKS)
        elif self.game.over:
            for hertz in 392, 262:
                self.tone(hertz, 80)
            yield from [None] * _ENDING_TICKS
        self._follow_up()

    def _point_at(self, move: str) -> str:
        self.focus, self._grid.aim = self._grid, cell_of(move)
        return f"tap these {len(self.game.position.group(cell_of(move)))}"

    def _act_out(self, move: str) -> Iterator[int]:
        self.lit_move = move
        yield 30
        self.lit_move = None
        self.play(move)
        yield 25 + view.CLEARED_TICKS if self.game.position.over else 25

    def _game_controls(self) -> list[Widget]:
        if self.game.cleared or (self._flourishes and not self.game.moves):
            return [self._banner]
        undo = [self._undo_button] if self.game.moves and not self.game.ranked else []
        return [self._grid, *(self._offers if self._offering else undo)]

    @property
    def _offering(self) -> bool:
        """Until the first move, the status line has room to offer the other games."""
        game = self.game
        begun = game.moves or game.earlier or game.undone or game.over or self.message
        return not (begun or self._counting or self._performing)

    def _preview(self) -> Effect | None:
        if self._motion:
            return None
        if self.message and not self._grid.pressed:
            return self._effect(cell_of(self.lit_move)) if self.lit_move else None
        chosen = self._grid.pressed or self._grid.armed or self.focused is self._grid
        return self._effect(self._grid.cursor) if chosen else None

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        game, board = self.game, self.game.position
        if self.mode is Mode.DEALING:
            if self.ticks > self._dealing_since + _BLINK_TICKS:
                screen.text(80, 72, "Dealing…", BOLD, align="centre")
            return
        kinds = view.kinds_of(game.position_at(0))
        view.draw_board(screen, board, kinds, self._motion)
        status = "" if self._counting else self._stage
        if effect := self._preview():
            status = f"{len(effect.group)} balls: +{points(len(effect.group)):,}"
            view.draw_effect(screen, board, kinds, effect)
        if self.message and not self._grid.pressed:
            status = self.message
        for draw, age in self._flourishes.items():
            draw(screen, age)
        if self._offering and (effect or game.layout.level):
            screen.text(2, 147, status)
        elif self.on_top or not game.over:  # The result gives the score.
            self._draw_status(screen, status, kinds)

    def _draw_status(self, screen: Screen, status: str, kinds: str) -> None:
        right = self._undo_button.bounds.x - 4 if self._undo_button in self.controls() else 158
        score = f"{self.game.score:,}"
        room = right - 7 - BOLD.width(score)
        left = 2
        needed = STANDARD.width(status) if status else view.counts_width(kinds)
        if STANDARD.width("Score ") + needed <= room:
            screen.text(left, 147, "Score")
            left += STANDARD.width("Score ") + 1
        screen.text(left, 147, score, BOLD)
        if self._offering:
            return
        if status:
            screen.text(right, 147, STANDARD.fit(status, room), align="right")
        else:
            view.draw_counts(screen, right, self.game.position, kinds)

    def summary(self) -> Summary:
        game = self.game
        left = (
            f"{counted(len(game.position.pieces), 'piece' if game.layout.level else 'ball')} left"
        )
        if not game.earlier:
            return Summary("Game Over", [], left, len(game.turns))
        cleared = f"{counted(len(game.earlier), 'board')} cleared"
        rows = [(cleared, game.banked), ("Last board", game.position.score)]
        return Summary("Game Over", rows, left, len(game.turns), "Board par")


class LevelDialog(Dialog):
    def __init__(self, reached: int, chosen: Callable[[int], object]) -> None:
        super().__init__("Start at Level", 88)
        levels = [f"Level {level}" for level in range(1, reached + 1)]
        trigger = PopupTrigger(levels, (62, 106, 64, 12), reached - 1, lambda _: None)
        self.widgets = [trigger]
        self.add_buttons({"OK": lambda: chosen(trigger.selected + 1), "Cancel": None})

    def draw(self, screen: Screen) -> None:
        screen.text(7, 106, "Troubles:", BOLD)
        screen.text(7, 122, "Only a run from level 1 is ranked.")


class Marbles(GameApplet[MarblesGame]):
    game_type, table_type = MarblesGame, BallTable
    CREDIT = "A SameGame by Magnus Drougge, 2000, made anew from its readme."
    FINISH = "End Run"
    PREFERENCES: ClassVar = {"counts": "Show the balls left"}
    ENTRIES: ClassVar = {
        "store:first level": partial(is_count, most=1),
        "store:troubles": is_strings,
        "shared/level reached": partial(is_count, least=1, most=LAST_LEVEL),
    }

    def _apply_preferences(self) -> None:
        self.table.retitle()

    def _mode_items(self) -> list[MenuItem | None]:
        return [
            None,
            MenuItem("Original Marbles", partial(self._ask_first, lambda: self._deal(0)), "M"),
            MenuItem("Troubles", partial(self._ask_first, lambda: self._deal(1)), "U"),
            MenuItem("Start at Level...", self._ask_level),
        ]

    def _other_modes(self) -> Mapping[str, Callable[[], object]]:
        level = self.game.layout.level
        return {"Marbles" if level else "Troubles": partial(self._deal, 0 if level else 1)}

    def _ask_level(self) -> None:
        reached = self._stored.shared.get("level reached", 1)
        self.show(LevelDialog(reached, lambda n: self._ask_first(lambda: self._deal(n))))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[MarblesGame]:
        return MarblesGame.clearable(layout)
