"""A few words in passing, over the title bar."""

from palmsim.graphics.art import INK, PAPER
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.form import Form


class Banner(Form):
    def draw_ground(self, screen: Screen) -> None:
        screen.rect((0, 0, 160, 15), INK)
        screen.text(80, 2, BOLD.fit(self.title, 156), BOLD, PAPER, align="centre")
