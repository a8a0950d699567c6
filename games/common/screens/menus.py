"""The menus that both games have."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any

from games.common.history import Layout
from games.common.numbers import LARGEST_NUMBER
from games.common.screens.scores import HighScores
from games.common.screens.statistics import StatisticsForm
from palmsim.ui.dialogs import Alert, Input
from palmsim.ui.form import MenuItem, Menus

if TYPE_CHECKING:
    from games.common.screens.applet import GameApplet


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
    level = applet.game.layout.level

    def play(text: str) -> None:
        try:
            layout = _layout_typed(text, level)
            applet.plain_game(layout)
        except ValueError as error:
            message = f"{str(error)[0].upper()}{str(error)[1:]}."
            again = {"OK": lambda: _ask_number(applet, text)}
            Alert(applet.desk, "Play Number", message, "error", again).show()
        else:
            applet.ask_first(lambda: applet.practise(layout))

    other_levels = f" It is of level {level}, unless you add another, as in 123/5." * bool(level)
    Input(applet.desk, "Play Number", f"Which layout?{other_levels}", play, typed, 15).show()


def _layout_typed(text: str, level: int) -> Layout:
    found = re.fullmatch(r"#?([0-9]+)(?:/([0-9]+))?", re.sub("[ ,]", "", text))
    if not found or int(found[1]) > LARGEST_NUMBER:
        raise ValueError(f"a layout's number is from 0 to {LARGEST_NUMBER:,}")
    return Layout(int(found[1]), int(found[2] or level))
