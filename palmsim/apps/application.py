"""What the built-in applications have in common."""

from palmsim.applet import Applet
from palmsim.ui.form import MenuItem


class Application(Applet):
    def start(self) -> None:
        self.menus["Options"] = [
            MenuItem("Help", self.show_help, "H"),
            MenuItem(f"About {self.manifest.name}...", self.about, "A"),
        ]

    def about(self) -> None:
        word = self.manifest.word
        text = "A 1999 handheld, made anew with its own fonts and art. It needs no ROM."
        self.show_about("palmsim", "pocketc" if word == "launcher" else word, text)
