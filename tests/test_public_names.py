"""What we publish we must keep working. A name may be added here, but never taken away."""

import tomllib
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAME = "IllegalMoveError NotationError format_game parse_game parse_moves solve"
PUBLIC = {
    "palmsim": "Applet BOLD Button Checkbox INK LARGE_BOLD MenuItem PAPER STANDARD Screen Widget "
    "bitmap",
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


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for top in ("palmsim", "games") for path in (ROOT / top).rglob("*.py")}
    found = {".".join(folder.relative_to(ROOT).parts) for folder in folders}
    assert set(listed) == found | {"palmsim_assets"}
