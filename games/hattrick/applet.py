"""Hat Trick on the handheld: the cards, the clock and what the player does with them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from games.common.errors import IllegalMoveError
from games.common.history import Layout, is_wait
from games.common.notation import counted
from games.common.numbers import number_after
from games.common.screens.applet import GameApplet
from games.common.screens.scores import Summary
from games.common.screens.table import REACTION_TICKS, Frames, Mode, Table, daily_shortcut
from games.common.search import Search
from games.hattrick import sounds, view
from games.hattrick.game import HatTrickGame
from games.hattrick.rules import BONUS, DRAW, POINTS, RANKS, ROWS, TAKE
from palmsim import STANDARD, Button, Screen, Timer, Widget

# Ticks between looks at the clock, and the same while Take Score flashes.
_BEAT, _QUICK_BEAT = 50, 25  # They divide a second, so time runs out on the dot.
_RANK_KEYS = {rank.lower(): rank for rank in RANKS}
_TIPS = """\
Both apply from the next deal.

About 3 deals in 100 cannot be cleared. Tick "Winnable deals only" to skip those.

An untimed game has no clock and no time bonus, and stays out of the high scores."""


class _Spot(Widget):
    """Where a card or the pile lies."""

    clicks = False

    def draw_focus(self, screen: Screen) -> None:
        """The table lights a spot in focus. That hardly shows on the pile, so it gets a frame."""
        if self.name == DRAW:
            super().draw_focus(screen)


class _Sign(Button):
    def draw(self, screen: Screen) -> None:
        """The table draws it."""

    def draw_focus(self, screen: Screen) -> None:
        screen.frame(self.bounds.grown(-3), dotted=True)


class _PauseSign(_Sign):
    def hit(self, x: int, y: int) -> bool:
        return True


class _TakeScore(Button):
    def __init__(self, action: Callable[[], None], lit: Callable[[], bool]) -> None:
        super().__init__("Take Score", (105, 147, 54, 12), action)
        self._lit = lit

    @property
    def inverted(self) -> bool:
        return self.pressed or self._lit()


class CardTable(Table[HatTrickGame]):
    UNDO_BOUNDS = (69, 147, 30, 12)
    LAST_MOVE = TAKE

    def start(self) -> None:
        self.title = "Hat Trick"
        self._clock: Timer | None = None
        self._clock_started = 0
        self._deal = Button("Deal", view.DEAL, self._turn_up)
        self._offers: list[Widget] = []
        self._cleared = _Sign("Cleared!", view.SIGN, self.finish)
        self._take = _TakeScore(self.finish, self._take_is_lit)
        self._resumer = _PauseSign("Resume", view.SIGN, self._turn_up)
        self._pile = _Spot(DRAW, view.PILE, partial(self.play, DRAW))
        self._cards = [
            _Spot("", bounds, partial(self._take_card, place))
            for place, bounds in enumerate(view.PLACES)
        ]

    def _arrive(self) -> None:
        self._offers = self._shortcut_buttons(("Help", "e"), daily_shortcut(self.game))
        if self.game.under_way:
            self.mode = Mode.PAUSED
        self.focus = self._resumer if self.game.dealt else self._deal
        if self.game.over:
            self._show_result()

    def refuse_help(self) -> None:
        super().refuse_help()
        if not self.game.dealt:
            self.tell("Tap Deal first")

    def _turn_up(self) -> None:
        game = self.game
        if not game.dealt:
            self._store.days.note_dealt(game)
            self._sound(sounds.RIFFLE)
            self._follow_through = self.animate(self._dealing())
        game.dealt, self.mode = True, Mode.PLAYING
        self.focus = self._pile  # Not Take Score, where a second Enter would end the game.
        self.save()

    def _dealing(self) -> Frames:
        cards = partial(view.draw_deal, position=self.game.position)
        yield from self._flourish(cards, view.DEALING_TICKS)
        self._run_clock()

    def save(self) -> None:
        """With the clock up to date. The cards and the clock then carry on from what is saved."""
        self._stop_clock()
        super().save()
        free = self.game.position.free
        for place, card in self.game.position.table.items():
            self._cards[place].name, self._cards[place].focusable = card, place in free
        self._run_clock()

    # The clock.

    @property
    def playable(self) -> bool:
        return super().playable and self.game.dealt

    def _hold(self) -> None:
        super()._hold()
        self._stop_clock()

    def _stop_clock(self) -> None:
        clock, self._clock = self._clock, None
        if clock:
            clock.cancel()
            if self.game.timed and self.ticks > self._clock_started:
                self.game.wait(self.ticks - self._clock_started)

    def _run_clock(self) -> None:
        dealing = self._flourishes and not self.game.turns
        running = self.mode is Mode.PLAYING and self.playable and self.on_top and not dealing
        beat = _QUICK_BEAT if self._finished_playing else _BEAT
        if running and (self.game.timed or beat == _QUICK_BEAT):
            self._clock_started = self.ticks
            self._clock = self.after(beat - self.game.position.ticks % beat, self._beat)

    def _beat(self) -> None:
        self._stop_clock()
        self._sound(sounds.of_clock(self.game.position))
        if self.game.over:
            self._save_with_score()
            self._show_result()
            self.ignore_input(REACTION_TICKS)
        elif self.game.position.ticks % _BEAT or not self.game.timed:
            self._run_clock()
        else:
            self.save()

    def pause(self) -> None:
        super().pause()
        self._hold()
        self.save()

    def resume(self) -> None:
        super().resume()
        self.save()

    def interrupt(self) -> None:
        if self.playable and self.mode is not Mode.REPLAYING:
            self.mode, self.focus = Mode.PAUSED, self._resumer
            self.pause()

    # Moves.

    def _take_card(self, place: int) -> None:
        self.play(self.game.position.deal[place])

    def play(self, move: str) -> None:
        if not self.playable:
            return
        before = self.game.position
        try:
            after = before.play(move)
        except IllegalMoveError:
            self._sound(sounds.REFUSAL)
            return
        self._hold()
        self._commit(move)
        if move == TAKE:
            self._show_result()
        else:
            self._sound(sounds.of_last_turn(self.game.turns, after))
            cards = partial(view.draw_move, before=before, after=after)
            self._follow_through = self.animate(self._flourish(cards, view.duration(before, after)))

    def finish(self) -> None:
        if self.mode is Mode.PAUSED:
            self.mode = Mode.PLAYING
        if not self.game.dealt:
            self.refuse_help()
        self.play(TAKE)

    def _sound(self, tune: sounds.Tune) -> None:
        for hertz, milliseconds in tune:
            self.tone(hertz, milliseconds)

    def _point_at(self, move: str) -> str:
        self.focus = self._spots().get(move, self._take)
        return {DRAW: "draw", TAKE: "finish"}.get(move) or view.card_name(move)

    def _act_out(self, move: str) -> Iterator[int]:
        self.game.dealt = True
        if is_wait(move):
            until = self.game.position.play(move).ticks
            while ticks := min(
                _BEAT - self.game.position.ticks % _BEAT, until - self.game.position.ticks
            ):
                yield ticks
                self.game.wait(ticks)
                self._sound(sounds.of_clock(self.game.position))
            return
        self.lit_move = move
        yield 12 if self.mode is Mode.REPLAYING else 35
        self.lit_move = None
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
        position = self.game.position
        return position.cleared or not (position.pile or position.legal_moves)

    # The screen.

    def _spots(self) -> dict[str, _Spot]:
        """The cards and the pile, by the move that each makes."""
        table = self.game.position.table
        return {card: self._cards[place] for place, card in table.items()} | {DRAW: self._pile}

    def _game_controls(self) -> list[Widget]:
        if not self.game.dealt:
            return [self._deal, *self._offers]
        if self.mode is Mode.PAUSED:
            return [self._resumer]
        position = self.game.position
        cards = [self._cards[place] for place in position.free | position.table]
        undo = [self._undo_button] if self.game.turns and not self.game.ranked else []
        sign = [self._cleared] if position.cleared else []
        return [*cards, *sign, self._pile, self._take, *undo]

    @property
    def _hidden(self) -> bool:
        return self.mode is Mode.PAUSED or not (self.on_top or self.game.over)

    def _take_is_lit(self) -> bool:
        flashing = self._finished_playing and self.playable and self.ticks // _QUICK_BEAT % 2 == 0
        return not self._hidden and (flashing or self.lit_move == TAKE)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        game, position, hidden = self.game, self.game.position, self._hidden
        if self.mode is Mode.DEALING or not (game.dealt or self.mode is Mode.REPLAYING):
            view.draw_empty_table(screen, timed=game.timed)
            return
        view.draw_table(screen, position, hidden=hidden)
        view.draw_clock(screen, position, timed=game.timed)
        bonus = "" if game.over else f"Bonus {game.score - position.card_points:,}"
        screen.text(1, 147, STANDARD.fit(self.message or bonus, 66))
        if self.mode is Mode.PAUSED:
            view.draw_sign(screen, "Paused", "Tap to go on")
        elif position.cleared and self.playable and not hidden:
            view.draw_sign(screen, "Cleared!", f"Tap to take {game.score:,}")
        if self._cleared.pressed:
            screen.invert(view.SIGN, (2, 1))
        for draw, age in self._flourishes.items():
            draw(screen, age)
        focused = None if self.message else self.focused
        for move, spot in self._spots().items():
            if spot is focused or spot.pressed != (move == self.lit_move):
                screen.invert(spot.bounds.grown(-1))

    def summary(self) -> Summary:
        position = self.game.position
        peaks = [POINTS[place] for place in ROWS[0] if place in position.gone]
        spare, seconds = len(position.pile), position.seconds_left
        if position.cleared:
            title = "Table Cleared!"
        else:
            title = "Game Over" if position.score_taken else "Time's Up"
        rows = [
            (
                counted(len(position.gone) - len(peaks), "card") + " taken",
                position.card_points - sum(peaks),
            ),
            (counted(len(peaks), "peak") + " taken", sum(peaks)),
            (counted(spare, "card") + " left in the pile", BONUS * spare),
        ]
        if self.game.timed:
            rows.append((counted(seconds, "second") + " left", BONUS * seconds))
        shown_already = position.score in (self.game.score, *dict(rows).values())
        note = "" if shown_already else f"Without time: {position.score:,}"
        moves = len(position.gone) + position.draws
        footnote = "Par leaves out the time bonus." if self.game.timed else ""
        return Summary(title, rows, note, moves, praise="You matched par!", footnote=footnote)

    def check(self) -> None:
        super().check()
        if self._clock:
            assert self.on_top and self.mode is Mode.PLAYING, "the clock runs in a pause"


class HatTrick(GameApplet[HatTrickGame]):
    game_type, table_type = HatTrickGame, CardTable
    CREDIT = "A timed solitaire by BJ Byrne, 1999, made anew from its readme."
    FINISH = "Take Score"
    PREFERENCES: ClassVar = {"winnable": "Winnable deals only", "untimed": "Untimed practice"}
    PREFERENCES_TIPS = _TIPS

    def _apply_preferences(self) -> None:
        """They apply from the next deal, and one that has not been turned up counts as that."""
        game = self.game
        if game.dealt:
            return
        if game.origin == "player":
            self._practise(game.layout)
        else:
            self._deal(0, self._days.today if game.origin == "today" else None)

    def _plain_game(self, layout: Layout) -> HatTrickGame:
        return HatTrickGame(layout, timed=not self.store.get("untimed"))

    def _fair_game(self, layout: Layout, *, today: bool) -> Search[HatTrickGame]:
        game = self._plain_game(layout)
        if self.store.get("winnable") and not today:
            while not (yield from game.solve(0)).winnable:
                game = self._plain_game(Layout(number_after(game.layout.number)))
        return game
