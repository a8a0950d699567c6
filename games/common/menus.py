"""The menus that both games have."""

from functools import partial
from typing import TYPE_CHECKING, Any

from games.common.game import Layout
from games.common.numbers import LARGEST_NUMBER
from games.common.scores import HighScores
from games.common.statistics import StatisticsForm
from palmsim.ui.dialogs import Alert, Input
from palmsim.ui.form import MenuItem, Menus

if TYPE_CHECKING:
    from games.common.applet import GameApplet


def game_menus(applet: "GameApplet[Any]") -> Menus:
    asking, manifest = partial(partial, applet.ask_first), applet.manifest
    return {
        "Game": [
            MenuItem("New Game", asking(applet.new_game), "N"),
            MenuItem("Retry this layout", asking(lambda: applet.practise(applet.game.layout)), "R"),
            MenuItem("Play number...", lambda: _ask_number(applet), "P"),
            MenuItem("Today's", asking(lambda: applet.new_game(today=True)), "T"),
            None,
            MenuItem("Undo", applet.undo, "Z"),
            MenuItem("Redo", applet.redo, "Y"),
            MenuItem("Hint", applet.coach.hint, "H"),
            MenuItem("Show solution", applet.coach.show_solution, "L"),
        ],
        "Options": [
            *applet.options(),
            None,
            MenuItem("High Scores", lambda: HighScores(applet).show(), "G"),
            MenuItem("Statistics", lambda: StatisticsForm(applet, applet.game.mode).show(), "I"),
            None,
            MenuItem("Help", applet.show_help, "E"),
            MenuItem(
                "About", lambda: applet.show_about(manifest.name, manifest.word, applet.credit), "A"
            ),
        ],
    }


def _ask_number(applet: "GameApplet[Any]", typed: str = "") -> None:
    def play(text: str) -> None:
        digits = text.strip().removeprefix("#").replace(",", "")
        if digits.isdecimal() and int(digits) <= LARGEST_NUMBER:
            applet.ask_first(lambda: applet.practise(Layout(int(digits), applet.game.layout.level)))
        else:
            message = f"A layout's number is from 0 to {LARGEST_NUMBER:,}."
            again = {"OK": lambda: _ask_number(applet, text)}
            Alert(applet.desk, "Play Number", message, "error", again).show()

    Input(applet.desk, "Play Number", "Which layout?", play, typed, limit=12).show()
