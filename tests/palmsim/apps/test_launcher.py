"""The launcher's categories, views and About."""

import pytest

from palmsim import Applet
from palmsim.drive import Stylus
from palmsim.storage.settings import check_setting
from palmsim.version import VERSION
from tests.inside import session_of

GAMES = ["Hat Trick", "Marbles", "PocketC"]


def tap(stylus, *names):
    for name in names:
        stylus.tap(name)


def shown(stylus):
    """The icons, and then the category."""
    return [w.name for w in stylus.applet.widgets if w.name != "scrollbar"]


def name_it(stylus, button, name):
    stylus.tap(button)
    stylus.type(name + "\n")


def test_the_applications_button_passes_over_empty_categories():
    stylus, seen = Stylus(), []
    for _ in range(4):
        stylus.tap("Applications")
        seen.append(shown(stylus)[-1])
    assert seen == ["Games", "Main", "System", "All"]


def test_an_application_stays_where_it_is_filed():
    stylus = Stylus()
    tap(stylus, "Menu", "Category...", "Main", "Utilities", "Done")
    stylus.restart()
    tap(stylus, "All", "Utilities")
    assert shown(stylus) == ["Calc", "Utilities"]
    tap(stylus, "Utilities", "Main")
    assert shown(stylus) == ["Memo Pad", "Main"]


def test_categories_are_renamed_joined_and_deleted():
    stylus = Stylus()
    tap(stylus, "Applications", "Games", "Edit Categories...")
    name_it(stylus, "Rename", "Fun")
    name_it(stylus, "New", "Games")
    stylus.tap("OK")
    assert shown(stylus) == [*GAMES, "Fun"]
    tap(stylus, "Fun", "Edit Categories...", "Main")
    name_it(stylus, "Rename", "Fun")
    tap(stylus, "Yes", "Delete", "Yes", "OK", "All", "Unfiled")
    assert shown(stylus) == ["Calc", *GAMES[:2], "Memo Pad", "PocketC", "Unfiled"]
    tap(stylus, "Unfiled", "Games")
    assert shown(stylus) == ["Games"]


def test_there_are_at_most_fifteen_and_a_restore_takes_them():
    stylus = Stylus()
    tap(stylus, "All", "Edit Categories...")
    for number in range(12):
        name_it(stylus, "New", f"Shelf {number}")
    stylus.expect("at most 16")
    categories = session_of(stylus).memory.store("system", "prefs")["categories"]
    assert len(categories) == 16
    check_setting("categories", categories)


@pytest.mark.parametrize("value", [{}, {"Unfiled": 3}, {"Unfiled": [], "All": []}, ["Unfiled"]])
def test_a_restore_refuses_what_are_not_categories(value):
    with pytest.raises(ValueError):
        check_setting("categories", value)


@pytest.mark.parametrize(("answer", "category"), [("OK", "Games"), ("Cancel", "All")])
def test_the_last_category_is_remembered_if_asked(answer, category):
    stylus = Stylus()
    stylus.key("ctrl+r")
    tap(stylus, "Remember Last Category", answer, "Applications", "PocketC", "Applications")
    assert shown(stylus)[-1] == category


def test_the_list_view_shows_more_and_starts_them():
    applets = [type(f"Toy{n}", (Applet,), {"launcher_icon": "#"}) for n in range(9)]
    stylus = Stylus(*applets)
    assert "Toy8" not in stylus.names()
    stylus.key("ctrl+y")
    stylus.key("pagedown")
    stylus.expect("Toy8")
    stylus.tap("Done")
    stylus.key("ctrl+r")
    tap(stylus, "Icon", "List", "OK", "Toy8")
    assert session_of(stylus).device.running == "toy8"


def test_about_shows_the_version():
    stylus = Stylus()
    stylus.key("ctrl+a")
    stylus.expect(f"Version {VERSION}")
