"""What the built-in applications have in common."""

from palmsim.applet.applet import Applet
from palmsim.applet.system import Launch
from palmsim.ui.form import MenuItem


class Application(Applet):
    """Unlike an applet, it may work the system itself."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.system, self.manifest = launch.system, launch.manifest
        self.form.title_opens_menus = True

    def start(self) -> None:
        self.menus["Options"] = [
            MenuItem("Help", self.show_help, "H"),
            MenuItem(f"About {self.manifest.name}...", self.about, "A"),
        ]

    def about(self) -> None:
        text = "A 1999 handheld, made anew with its own fonts and art. It needs no ROM."
        self.show_about(text, "palmsim")
