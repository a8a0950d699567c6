"""The product's own widgets against frames that Palm OS 3.3 drew."""

import numpy as np
import pytest
from PIL import Image

from palmsim import BOLD, Button
from palmsim.drive import Stylus
from palmsim.render.capture import greyscale
from palmsim.ui.dialogs import Alert, Dialog, Tips

UNCOMPARED = 128


@pytest.fixture
def matches(reference):
    def compare(stylus, name, *labels):
        expected = np.array(Image.open(reference / "palm/frames" / f"{name}.png").convert("L"))
        wrong = (expected != UNCOMPARED) & (expected != greyscale(stylus.frame))
        assert [(int(x), int(y)) for y, x in np.argwhere(wrong)] == []
        assert set(labels) <= set(stylus.text())

    return compare


def test_pocketc(matches):
    stylus = Stylus()
    stylus.tap("PocketC")
    # The frames are of the free runtime, which left a gap where the full version had this button.
    assert stylus.applet.widgets.pop().bounds == (91, 147, 44, 12)
    labels = "PocketC", "Compiled Programs:", "Hat Trick 2.0", "Marbles 1.1", "Execute", "Output"
    matches(stylus, "pocketc", *labels)
    stylus.tap("Marbles 1.1")
    stylus.down("Execute")
    matches(stylus, "pocketc-pressed", *labels)


def test_widgets(stylus, matches):
    labels = [
        "Widgets",
        "Hard",
        "One",
        "Two",
        "Hint",
        "Hold",
        "Hour",
        "Hearts",
        "Spades",
        "HH",
        "HHi",
    ]
    matches(stylus, "widgets", *labels)
    stylus.down("HH")
    matches(stylus, "button-pressed", *labels)


def test_popup(stylus, matches):
    stylus.tap("Two")
    stylus.tap("Hold")
    stylus.down(20, 78)
    matches(stylus, "trigger-pressed", "Hard")
    stylus.up()
    matches(stylus, "popup-list", "Hard", "B", "C", "D")


def test_menu(stylus, matches):
    del stylus.applet.menus["Applet"]
    stylus.tap("Menu")
    stylus.down("Hint")
    matches(stylus, "menu", "Game", "Help", "New Hand", "N", "Hint", "H", "High Scores")


def test_message_alert(stylus, matches):
    stylus.applet.alert("No applet selected")
    matches(stylus, "alert-message", "Message", "No applet selected", "OK")


def test_confirmation_alert(stylus, matches):
    text, buttons = "Here are two lines of text to ask about.", {"OK": None, "Cancel": None}
    stylus.applet.show(Alert("New Game", text, "confirmation", buttons, tips="Tips"))
    matches(stylus, "alert-confirm", "New Game", "Here are two lines of", "OK", "Cancel")


def test_warning_alert(stylus, matches):
    buttons = dict.fromkeys(["Yes", "No", "Hold the Hand"])
    stylus.applet.show(Alert("Warning", "H1\nH2\nH3", "warning", buttons))
    matches(stylus, "alert-warning", "Warning", "H1", "H2", "H3", *buttons)


def test_modal_form(stylus, matches):
    form = Dialog("Help Me", 86, tips="Tips")
    form.widgets = [Button("OK", (7, 141, 36, 12)), Button("Cancel", (49, 141, 36, 12))]
    form.draw = lambda screen: screen.text(6, 106, "Hello:", BOLD)
    stylus.applet.show(form)
    matches(stylus, "modal-form", "Help Me", "Hello:", "OK", "Cancel")


def test_tips(stylus, matches):
    lines = ["Here is a help text that is long enough to wrap around."]
    stylus.applet.show(Tips("\n".join(lines + [f"H{n}" for n in range(2, 15)])))
    matches(stylus, "tips", "Tips", "Here is a help text that is", "H10", "Done")
