"""Hat Trick on the handheld."""

from collections.abc import Iterator
from functools import partial

from games.common.errors import IllegalMoveError
from games.common.history import Layout, is_wait
from games.common.numbers import number_after
from games.common.screens.applet import GameApplet
from games.common.screens.result import Row
from games.common.search import Search
from games.hattrick import view
from games.hattrick.game import HatTrickGame
from games.hattrick.options import Options
from games.hattrick.rules import BONUS, DRAW, POINTS, RANKS, ROWS, TAKE, Position
from palmsim.graphics.fonts import STANDARD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import Button
from palmsim.ui.desk import Timer
from palmsim.ui.form import MenuItem
from palmsim.ui.widget import Widget

_BEAT = 25  # Ticks between looks at the clock. It divides a second, so time runs out on the dot.
_RANK_KEYS = {rank.lower(): rank for rank in RANKS} | {"1": "A", "0": "T"}


class _Spot(Widget):
    """Where a card or the pile lies."""

    clicks = False

    def draw_focus(self, screen: Screen) -> None:
        """The table lights a spot in focus. That hardly shows on the pile, so it gets a frame."""
        if self.name == DRAW:
            super().draw_focus(screen)


class _PauseSign(Widget):
    def hit(self, x: int, y: int) -> bool:
        return True

    def draw(self, screen: Screen) -> None:
        view.draw_sign(screen, "Paused", "Tap to go on")

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(-3), dotted=True)


class HatTrick(GameApplet[HatTrickGame]):
    game_type = HatTrickGame
    credit = "A timed solitaire by BJ Byrne, 1999, made anew from its readme."
    PAR_LABEL = "Before time"
    LAST_MOVE = TAKE
    UNDO_BOUNDS = (69, 147, 30, 12)

    def prepare(self) -> None:
        super().prepare()
        self.title = "Hat Trick"
        self._waiting = False  # Paused until a tap.
        self._clock: Timer | None = None
        self._clock_started = 0
        # Placed so that the second click of a double one lands on nothing that matters.
        self._deal = Button("Deal", view.DEAL, self._turn_up)
        self._take = Button("Take Score", (105, 147, 54, 12), partial(self.play, TAKE))
        self._resumer = _PauseSign("Resume", view.SIGN, self._turn_up)
        self._pile = _Spot(DRAW, view.PILE, partial(self.play, DRAW))
        self._cards = [
            _Spot("", bounds, partial(self._take_card, place))
            for place, bounds in enumerate(view.PLACES)
        ]

    def options(self) -> list[MenuItem]:
        return [
            MenuItem("Take Score", partial(self.play, TAKE), "K"),
            MenuItem("Preferences...", lambda: Options(self, self._apply_options).show(), "O"),
        ]

    def _apply_options(self) -> None:
        """A deal that has not been turned up yet counts as the next one."""
        game = self.game
        if game.dealt:
            return
        if game.origin != "player":
            self.new_game(today=game.origin == "today")
        else:
            self.practise(game.layout)

    def text_of(self, position: Position) -> str:
        return " ".join(position.deal)

    def plain_game(self, layout: Layout) -> HatTrickGame:
        return HatTrickGame(layout, timed=not self.store.get("untimed"))

    def fair_game(self, layout: Layout, *, today: bool) -> Search[HatTrickGame]:
        game = self.plain_game(layout)
        while self.store.get("winnable") and not today and not (yield from game.solve(0)).winnable:
            game = self.plain_game(Layout(number_after(game.layout.number)))
        return game

    def begin(self, game: HatTrickGame) -> None:
        self._waiting = game.under_way
        self.focus.widget = self._resumer if game.dealt else self._deal
        super().begin(game)
        if game.over:
            self.show_result()

    def _turn_up(self) -> None:
        game = self.game
        if game.origin == "today" and not game.dealt and self.today.was_seen(game.layout):
            game.ranked = False  # Seen in another window since it was chosen.
        self.today.note_seen(game.layout)
        game.dealt, self._waiting = True, False
        self.focus.widget = self._pile  # Not Take Score, where a second Enter would end the game.
        self.changed()

    # The clock.

    @property
    def playable(self) -> bool:
        return super().playable and self.game.dealt and not self._waiting

    def hold(self) -> None:
        clock, self._clock = self._clock, None
        if clock:
            clock.cancel()
            if self.game.timed and self.ticks > self._clock_started:
                self.game.wait(self.ticks - self._clock_started)

    def changed(self) -> None:
        self.hold()
        super().changed()
        self._run_clock()

    def _run_clock(self) -> None:
        if self.playable and self.desk.top is self and not self.coach.performing:
            self._clock_started = self.ticks
            self._clock = self.after(_BEAT - self.game.position.ticks % _BEAT, self._beat)

    def _beat(self) -> None:
        self.hold()
        if self.game.over:
            self.note_ending()
            self.show_result()
            self.let_player_react()
        elif self.game.position.ticks % (2 * _BEAT):
            self._run_clock()
        else:
            self.changed()

    def pause(self) -> None:
        super().pause()
        self.changed()

    def resume(self) -> None:
        self.changed()

    def interrupt(self) -> None:
        if self.playable and not self.watching:
            self._waiting, self.focus.widget = True, self._resumer
            self.pause()

    # Moves.

    def _take_card(self, place: int) -> None:
        self.play(self.game.position.deal[place])

    def play(self, move: str) -> None:
        if not self.playable:
            return
        try:
            after = self.game.position.play(move)
        except IllegalMoveError:
            self.tone(160, 50)
            return
        self.hold()
        self.commit(move)
        if move == TAKE:
            self.show_result()
        elif move == DRAW:
            self.tone(330, 20)
        else:
            self.tone(round(440 * 2 ** (len(after.gone) / 18)), 30)
            for hertz in (1319, 1568, 2093) if after.cleared else ():
                self.tone(hertz, 70)

    def undo(self) -> None:
        if not self._waiting:
            super().undo()

    def point_at(self, move: str) -> None:
        self.focus.widget = self._spots().get(move, self._take)

    def act_out(self, move: str) -> Iterator[int]:
        self.game.dealt = True
        if is_wait(move):
            until = self.game.position.play(move).ticks
            while ticks := min(_BEAT, until - self.game.position.ticks):
                yield ticks
                self.game.wait(ticks)
            return
        self.coach.lit = move
        yield 12 if self.watching else 35
        self.coach.lit = None
        self.play(move)

    def key(self, name: str) -> bool:
        if super().key(name):
            return True
        position = self.game.position
        if not self.playable:
            if name == " " or (name == "enter" and not self.focused):
                self._turn_up()
                return True
        elif name == " ":
            self.play(DRAW)
        elif name == "enter" and not self.focused and self._finished_playing:
            self.play(TAKE)
            return True
        elif rank := _RANK_KEYS.get(name.lower()):
            self.play(next((card for card in position.free.values() if card[0] == rank), ""))
        return False

    @property
    def _finished_playing(self) -> bool:
        return self.game.cleared or not self.game.position.legal_moves

    # The screen.

    def _spots(self) -> dict[str, _Spot]:
        """The cards and the pile, by the move that each makes."""
        table = self.game.position.table
        return {card: self._cards[place] for place, card in table.items()} | {DRAW: self._pile}

    def game_controls(self) -> list[Widget]:
        if not self.game.dealt:
            return [self._deal]
        if self._waiting:
            return [self._resumer]
        position = self.game.position
        free, table = position.free, position.table
        for place, card in table.items():
            self._cards[place].name, self._cards[place].focusable = card, place in free
        cards = [self._cards[place] for place in free | table]
        undo = [self.undo_button] if self.game.turns and not self.game.ranked else []
        return [*cards, self._pile, self._take, *undo]

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        game, position = self.game, self.game.position
        if self.dealing or not (game.dealt or self.watching):
            view.draw_empty_table(screen)
            view.draw_clock(screen, self.game.position_at(0), timed=game.timed)
            return
        hidden = self._waiting or (self.desk.top is not self and not game.over)
        view.draw_table(screen, position, hidden=hidden)
        view.draw_clock(screen, position, timed=game.timed)
        status = self.coach.message or f"Worth {game.score:,}"
        screen.text(1, 147, STANDARD.fit(status, 66))
        if position.cleared and self.playable and not hidden:
            view.draw_sign(screen, "Cleared!", "Now tap Take Score")
        flashing = self._finished_playing and self.playable and self.ticks // _BEAT % 2 == 0
        self._take.lit = not hidden and (flashing or self.coach.lit == TAKE)
        focused = None if self.coach.message else self.focused
        for move, spot in self._spots().items():
            if spot is focused or spot.pressed != (move == self.coach.lit):
                screen.invert(spot.bounds.grown(-1))

    def result(self) -> tuple[str, list[Row]]:
        position = self.game.position
        peaks = sum(POINTS[place] for place in ROWS[0] if place in position.gone)
        seconds = position.seconds_left if self.game.timed else 0
        title = (
            "Table Cleared!"
            if position.cleared
            else "Game Over"
            if position.score_taken
            else "Time's Up"
        )
        return title, [
            ("Rows", position.card_points - peaks),
            ("Peaks", peaks),
            (f"Pile: {len(position.pile)} × {BONUS}", BONUS * len(position.pile)),
            (f"Time: {seconds} × {BONUS}", BONUS * seconds),
        ]

    def check(self) -> None:
        super().check()
        running = self._clock is not None
        assert not running or (self.desk.top is self and not self._waiting), (
            "the clock runs in a pause"
        )
