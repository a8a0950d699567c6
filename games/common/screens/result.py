"""The screen that ends a game."""

from typing import TYPE_CHECKING, Any, TypeAlias

from games.common.screens.scores import HighScores, NameDialog
from games.common.search import Search
from palmsim.graphics.fonts import BOLD, LARGE_BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.ui.controls import button_row
from palmsim.ui.dialogs import Dialog, Input
from palmsim.ui.widget import Widget

if TYPE_CHECKING:
    from games.common.screens.applet import GameApplet

Row: TypeAlias = tuple[str, int]


class Result(Dialog):
    """It hangs from the top, so that what was left on the table shows under it."""

    def __init__(self, applet: "GameApplet[Any]") -> None:
        title, self._rows = applet.result()
        super().__init__(applet.desk, title, 2, height=86 + 11 * len(self._rows))
        self._applet, game = applet, applet.game
        self._score, self._against_par = game.score, game.position.score
        self._standing = "Score" if game.ranked and game.scored else "Practice score"
        self._par: int | None = None
        self._verdict = ""
        self.menus = applet.menus
        actions = {
            "New Game": applet.new_game,
            "Retry": lambda: applet.practise(game.layout),
            "Scores": lambda: HighScores(applet).show(),
        }
        self.widgets += button_row(7, self.bounds.bottom - 17, actions)
        self.default, self.escape = self.widgets[0], None

    def show(self) -> None:
        super().show()
        self.work(self._review(), lambda _: None)
        if record := self._applet.record:
            NameDialog(self._applet, record).show()

    def _review(self) -> Search[None]:
        game = self._applet.game
        self._par = yield from game.par()
        if game.cleared:
            return
        found = yield from game.last_winnable()
        if found is None:
            proved = (yield from game.solve(0)).winnable is False
            self._verdict = (
                "This layout cannot be won." if proved else "No way to win it was found."
            )
        elif found[0] == len(game.turns):
            self._verdict = "It could still have been won."
        elif found[0] == 0:
            self._verdict = "Known winnable only at the start."
        else:
            moves = [turn for turn in game.turns if turn != self._applet.LAST_MOVE]
            self._verdict = f"Still winnable at move {found[0]} of {len(moves)}."

    def controls(self) -> list[Widget]:
        """None while the name dialog would cut through them."""
        return [] if any(isinstance(form, Input) for form in self.desk.forms) else self.widgets

    def draw(self, screen: Screen) -> None:
        y = 16
        for label, value in self._rows:
            screen.text(8, y, label)
            screen.text(152, y, f"{value:,}", align="right")
            y += STANDARD.height
        screen.rect((8, y + 2, 143, 1))
        screen.text(8, y + 8, self._standing, BOLD)
        screen.text(152, y + 5, f"{self._score:,}", LARGE_BOLD, align="right")
        screen.text(8, y + 22, f"{self._applet.PAR_LABEL}: {self._against_par:,}")
        par = "…" if self._par is None else f"{self._par:,}"
        screen.text(152, y + 22, f"Par {par}", align="right")
        screen.text(8, y + 35, self._verdict)
