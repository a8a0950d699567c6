from palmsim.drive import Stylus
from palmsim.ui.graffiti import reference_strokes


def test_the_card_shows_every_stroke_that_can_be_written():
    stylus, shown = Stylus(), set()
    stylus.tap("Graffiti")
    for _ in range(4):
        shown |= set(stylus.text())
        stylus.key("pagedown")
    strokes = {*reference_strokes(), *reference_strokes(punctuation=True)} - {" ", "enter"}
    assert strokes | {"space", "return", "caps lock"} <= shown
