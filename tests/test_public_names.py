"""What we publish we must keep working. A name may be added here, but never taken away."""

import ast
import re
import tomllib
from importlib import import_module
from inspect import getattr_static, isfunction, signature
from pathlib import Path

import pytest

import palmsim
from palmsim.drive import Stylus

ROOT = Path(__file__).parents[1]
GAME = "IllegalMoveError NotationError format_game parse_game parse_moves solve"
PUBLIC = {
    "palmsim": "Applet BOLD Button Checkbox INK LARGE_BOLD MenuItem PAPER STANDARD Screen Widget "
    "bitmap Alert Bitmap Command Confirm Dialog Field Form Input InputError ListBox Manifest "
    "Parent PopupTrigger Record Rect RepeatingButton ScoreTable Scores Scrollbar Target Timer "
    "bitmaps button_row name_of printable read_text TextArea Calendar",
    "palmsim.drive": "InputError Stylus",
    "palmsim.drive.strategies": "Visit visits",
    "games.hattrick": f"{GAME} Position parse_deal",
    "games.marbles": f"{GAME} Board numbered_board parse_board points",
    "games.hattrick.strategies": "Game Machine deals games positions",
    "games.marbles.strategies": "Game Machine boards games positions",
}
PAGES = {
    "palmsim": "applet-reference",
    "palmsim.drive": "applets",
    "palmsim.drive.strategies": "gremlins",
}


def page(name, heading=""):
    """A page of the manual without its examples, or one section of it."""
    text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    text = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else text


def faults_in(text, owner, names):
    """Each name must begin a piece of code in the text, and a call that is shown must fit it."""
    spans = re.findall(r"`([^`]+)`", text)
    for name in names:
        entries = [span for span in spans if re.match(rf"([a-z.]+\.)?{name}($|[(.])", span)]
        if not entries:
            yield f"{name} is not documented"
        calls = [
            e for e in entries if re.fullmatch(rf"{name}\(([^()]|\(\))*\)", e) and "..." not in e
        ]
        if calls and not any(fits(call, owner) for call in calls):  # Two things may share a name.
            yield f"{calls[0]} is wrong"


def fits(call, owner):
    node = ast.parse(call, mode="eval").body
    function = getattr(owner, node.func.id)
    if isinstance(function, type) and issubclass(function, Exception):
        return True  # It takes anything.
    method = isinstance(owner, type) and isfunction(getattr_static(owner, node.func.id))
    real, words = signature(function), [ast.unparse(argument) for argument in node.args]
    named = [
        p.name for p in real.parameters.values() if p.kind is p.KEYWORD_ONLY and p.name in words
    ]
    placed = ["self"] * method + [word for word in words if word not in named]
    try:
        real.bind(*placed, **dict.fromkeys([*named, *(keyword.arg for keyword in node.keywords)]))
    except TypeError:
        return False
    return True


def members(kind):
    return [name for name in dir(kind) if not name.startswith("_") and not hasattr(tuple, name)]


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_these_and_their_own_page_describes_each(name):
    module, names = import_module(name), PUBLIC[name].split()
    assert sorted(module.__all__) == sorted(names)
    assert list(faults_in(page(PAGES.get(name, "fuzzing")), module, names)) == []


@pytest.mark.parametrize(
    ("kind", "where"),
    [
        (palmsim.Applet, ("applet-reference", "Applet")),
        (palmsim.Form, ("applet-reference", "Forms")),
        (palmsim.Dialog, ("applet-reference", "Forms")),
        (palmsim.Scores, ("applet-reference", "High scores")),
        (Stylus, ("applets", "Stylus")),
    ],
)
def test_what_an_author_inherits_or_is_handed_is_described_in_its_own_section(kind, where):
    assert list(faults_in(page(*where), kind, members(kind))) == []


def test_an_applets_tables_name_nothing_that_it_lacks():
    cells = re.findall(r"^\| (`.*?) \|", page("applet-reference", "Applet"), re.MULTILINE)
    listed = {name for cell in cells for name in re.findall(r"`(\w+)[`(]", cell)}
    stylus = Stylus(type("Blank", (palmsim.Applet,), {}))
    stylus.open("blank")
    assert listed == set(members(stylus.applet))


@pytest.mark.parametrize(
    "text",
    ["A Button.", "`RepeatingButton(a, b, c)`", "`Button 1`", "`Button()`", "`Button(a, b, to=1)`"],
)
def test_a_mere_mention_or_a_wrong_call_is_no_description(text):
    assert len(list(faults_in(text, palmsim, ["Button"]))) == 1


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


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for top in ("palmsim", "games") for path in (ROOT / top).rglob("*.py")}
    found = {".".join(folder.relative_to(ROOT).parts) for folder in folders}
    assert set(listed) == found | {"palmsim_assets"}
