from datetime import datetime

import pytest

from games.hattrick.manifest import MANIFEST as HATTRICK
from games.marbles.manifest import MANIFEST as MARBLES
from tests.games.playing import first_move, opened, run_marbles, shows, tap, win_hattrick

NOON = "1999-08-04T12:00:00"
BEFORE = {"played": 5, "won": 3, "streak": 2, "best": 900, "bands": [1, 4, 0, 0, 0, 0, 0, 0]}
both_games = pytest.mark.parametrize("manifest", [HATTRICK, MARBLES], ids=["hattrick", "marbles"])


def test_each_ranked_game_is_one_entry():
    stylus = opened("hattrick")
    first = win_hattrick(stylus, "Ada")
    stylus.tap("New Game")
    second = win_hattrick(stylus, "Ada", 5)
    entries = stylus.applet.shared_store("statistics/hattrick")
    assert all(key.startswith("game/") for key in entries)
    (earlier, *one), (later, *other) = sorted(entries.values())
    assert (one, other) == ([0, first, True], [1, second, True])
    assert datetime.fromisoformat(earlier) < datetime.fromisoformat(later)


@pytest.mark.parametrize(("won", "streak"), [(True, "5"), (False, "2")])
def test_games_count_in_order_from_the_largest_starting_figure(won, streak):
    stylus = opened("marbles")
    stylus.applet.shared_store("statistics/marbles").update(
        {
            "game/a": ["1999-08-05T09:00:00", 0, 1_200, True],
            "game/b": [NOON, 10, 40, True],
            "game/c": [NOON, 9, 40, won],
            "before/a": BEFORE,
            "before/b": BEFORE | {"played": 4, "best": 7_000},
            "1": BEFORE,
        }
    )
    stylus.key("ctrl+i")
    assert shows(stylus, "Ranked games played", "8", "Won", str(5 + won), "Wins in a row", streak)
    assert shows(
        stylus,
        "Best score",
        "1,200",
        "Games by score:",
        "0",
        "3",
        "500",
        "4",
        "1k",
        "1",
        "2k",
        "4k",
    )


@both_games
def test_what_a_game_stores_passes_its_own_check(manifest):
    if manifest is MARBLES:
        stylus = opened("marbles", "play", "today")
        run_marbles(stylus, "Ada", boards=1)
    else:
        stylus = opened("hattrick", "play", "today")
        win_hattrick(stylus, "Ada")
    stylus.key("ctrl+z")
    stylus.key("ctrl+o")
    stylus.tap("OK")
    applet = stylus.applet
    entries = {f"store:{key}": value for key, value in applet.store.items()}
    for section in "shared", "today", "days", "statistics":
        entries |= {f"{section}/{key}": each for key, each in applet.shared_store(section).items()}
    assert len(entries) >= 5
    for key, value in entries.items():
        manifest.check_entry(key, value)
        with pytest.raises(ValueError, match="not a value"):
            manifest.check_entry(key, "text")
    manifest.check_entry("statistics/marbles/before/a", BEFORE)
    manifest.check_entry("store:unknown", None)


@both_games
@pytest.mark.parametrize(
    "change",
    [
        {"layout": [7.0, 0, ""]},
        {"layout": [7, 100, ""]},
        {"layout": [7, 0, None]},
        {"origin": "elsewhere"},
        {"ranked": "yes"},
        {"banked": -1},
        {"moves": ""},
        {"undone": [3]},
        {"earlier": ["junk"]},
        {"proof": ["40,40"]},
        {"layout": [0, 0, "A" * 13]},
    ],
)
def test_a_saved_game_with_one_wrong_part_is_refused(manifest, change):
    manifest.check_entry("store:game", {"layout": [7, 0, ""]})
    with pytest.raises(ValueError, match="not a value"):
        manifest.check_entry("store:game", {"layout": [7, 0, ""]} | change)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("shared/level reached", 0),
        ("shared/level reached", 100),
        ("store:first level", 2),
        ("store:unnamed", 7),
        ("days/1999-08-04", [19990804, -1, 0, True]),
        ("store:troubles", [["ice"]]),
        ("statistics/marbles/game/a", [NOON, 0, -1, True]),
        ("statistics/marbles/game/a", ["noon", 0, 1, True]),
        ("statistics/marbles/game/a", [NOON, 0, 1, 1]),
        ("statistics/marbles/before/a", BEFORE | {"bands": [5]}),
        ("statistics/marbles/before/a", BEFORE | {"lost": 2}),
    ],
)
def test_a_value_out_of_range_is_refused(key, value):
    with pytest.raises(ValueError, match=r"not a value|isoformat"):
        MARBLES.check_entry(key, value)


@both_games
def test_a_game_is_under_way_from_its_first_move_to_its_end(manifest):
    stylus = opened(manifest.word)
    tap(stylus, *["Deal"] * (manifest is HATTRICK))
    stylus.wait(2)
    assert not manifest.under_way({})
    assert not manifest.under_way(dict(stylus.applet.store))
    stylus.tap(first_move(stylus))
    assert manifest.under_way(dict(stylus.applet.store))
    stylus.key("ctrl+k")
    tap(stylus, *["Yes"] * (manifest is MARBLES))
    stylus.text()
    assert not manifest.under_way(dict(stylus.applet.store))


def test_both_games_have_the_same_shortcuts_in_the_same_places():
    def shortcuts(word, title):
        return [item.shortcut for item in opened(word).applet.menus[title] if item]

    assert shortcuts("hattrick", "Game") == shortcuts("marbles", "Game")
    preferences, _, _, _, *rest = shortcuts("marbles", "Options")
    assert shortcuts("hattrick", "Options") == [preferences, *rest]
