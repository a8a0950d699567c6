"""What we publish we must keep working. A name may be added here, but never taken away."""

import ast
import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import palmsim

ROOT = Path(__file__).parents[1]
GAME = "IllegalMoveError NotationError format_game parse_game parse_moves solve"
PUBLIC = {
    "palmsim": "Applet BOLD Button Checkbox INK LARGE_BOLD MenuItem PAPER STANDARD Screen Widget "
    "bitmap Alert Bitmap Command Confirm Dialog Field Form Input InputError ListBox Manifest "
    "Parent PopupTrigger Record Rect RepeatingButton ScoreTable Scores Scrollbar Target Timer "
    "bitmaps button_row name_of printable read_text TextArea Calendar",
    "palmsim.drive": "InputError Stylus",
    "games.hattrick": f"{GAME} Position parse_deal",
    "games.marbles": f"{GAME} Board numbered_board parse_board points",
    "games.hattrick.strategies": "Game Machine deals games positions",
    "games.marbles.strategies": "Game Machine boards games positions",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_these_and_each_is_documented(name):
    module, names = import_module(name), PUBLIC[name].split()
    assert sorted(module.__all__) == sorted(names)
    assert all(hasattr(module, name) for name in names)
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [name for name in names if name not in manual] == []


def what_is_taken_from_palmsim(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("palmsim"))
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("palmsim"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_games_import_only_what_anyone_may():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "games").rglob("*.py")]
    taken = {name for source in sources for name in what_is_taken_from_palmsim(source)}
    assert "palmsim.Applet" in taken
    assert taken - {f"palmsim.{name}" for name in palmsim.__all__} == set()


@pytest.mark.parametrize("name", ["Applet", "Form", "Dialog", "Scores"])
def test_what_an_author_inherits_or_is_handed_is_all_documented(name):
    pages = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/applet*.md"))
    listed = set(re.findall(r"`(\w+)[`(]", pages))
    assert {n for n in dir(getattr(palmsim, name)) if not n.startswith("_")} - listed == set()


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for top in ("palmsim", "games") for path in (ROOT / top).rglob("*.py")}
    found = {".".join(folder.relative_to(ROOT).parts) for folder in folders}
    assert set(listed) == found | {"palmsim_assets"}
