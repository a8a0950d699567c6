"""What a window or tab shows while another has the handheld."""

from palmsim.applet.applet import Applet
from palmsim.graphics.fonts import BOLD, STANDARD
from palmsim.graphics.screen import Screen
from palmsim.manifest import Manifest


class Elsewhere(Applet):
    def start(self) -> None:
        self.title = "Paused"

    def draw(self, screen: Screen) -> None:
        screen.text(80, 58, "This handheld is now open", BOLD, align="centre")
        screen.text(80, 70, "in another window or tab.", BOLD, align="centre")
        screen.text(80, 94, "Tap to bring it back here.", STANDARD, align="centre")


ELSEWHERE = Manifest("Paused", "elsewhere", lambda: Elsewhere)
