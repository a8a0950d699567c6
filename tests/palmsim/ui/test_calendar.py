from datetime import date

import pytest

from palmsim import Applet, Calendar
from palmsim.drive import Stylus


class Picker(Applet):
    name = "Picker"

    def start(self):
        self.chosen = []
        limits = {"first": date(1999, 3, 10), "last": date(2001, 6, 20)}
        self.calendar = Calendar(17, date(2000, 1, 31), self.chosen.append, **limits)
        self.widgets = self.calendar.widgets


@pytest.mark.parametrize(
    ("taps", "day"),
    [
        (["Feb", "29"], date(2000, 2, 29)),
        (["Dec", "Previous year", "25"], date(1999, 12, 25)),
        (["Previous year", "Previous year", "10"], date(1999, 3, 10)),
        (["Next year", "Nov", "20"], date(2001, 6, 20)),
    ],
)
def test_a_day_is_chosen_by_name_within_the_limits(taps, day):
    stylus = Stylus(Picker)
    stylus.open("picker")
    for name in taps:
        stylus.tap(name)
    assert stylus.applet.chosen == [day]


def test_the_keys_reach_any_day_and_none_past_the_last():
    stylus = Stylus(Picker)
    stylus.open("picker")
    for key in "tab", "pagedown", "up", "left", "enter", *["pagedown"] * 20, "right", "enter":
        stylus.key(key)
    assert stylus.applet.chosen == [date(2000, 2, 21), date(2001, 6, 20)]
    assert "21" not in stylus.names()
