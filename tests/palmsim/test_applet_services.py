"""What anyone's applet can do, through the names that `palmsim` publishes."""

import subprocess
import sys

import pytest

from palmsim import Applet, Button, Dialog, Field, Form, ListBox, ScoreTable, Scrollbar
from palmsim.cli import main
from palmsim.drive import Stylus

# What the first release's applets inherited or were handed, and what has been added since.
NAMES = """targets controls focus desk system manifest paint default escape opaque close focused
last_command handle_pen handle_key cancel_stroke cancel_timers draw_ground work animate _title _held
_pen _step _form"""


def opened(applet, **options):
    stylus = Stylus(applet, **options)
    stylus.open(applet.__name__)
    return stylus


@pytest.mark.parametrize("name", NAMES.split())
def test_an_author_may_keep_anything_under_a_name_of_their_own(name):
    class Mine(Applet):
        def start(self):
            setattr(self, name, [])
            self.widgets = [Button("Ask", (1, 147, 36, 12), lambda: self.alert("Yes?"))]
            self.after(1, self.beep)

    stylus = opened(Mine)
    for key in "tab", "enter", "escape", "menu", "escape":
        stylus.key(key)
    stylus.wait(1)
    stylus.tap(80, 80)
    stylus.restart()
    stylus.tap("Ask")
    stylus.expect("Yes?")
    assert getattr(stylus.applet, name) == []


@pytest.mark.parametrize("name", NAMES.split())
def test_an_authors_method_is_never_hidden_by_one_of_ours(name):
    stylus = opened(type("Mine", (Applet,), {name: lambda self: "mine"}))
    assert getattr(stylus.applet, name)() == "mine"


def test_both_stores_are_kept_and_the_handhelds_sections_are_refused(tmp_path):
    class Mine(Applet):
        pass

    with opened(Mine, data_dir=tmp_path) as first:
        first.applet.store["n"], first.applet.shared_store()["n"] = 1, 2
    with opened(Mine, data_dir=tmp_path) as second:
        assert (dict(second.applet.store), dict(second.applet.shared_store())) == (
            {"n": 1},
            {"n": 2},
        )
        with pytest.raises(ValueError, match="the handheld's"):
            second.applet.shared_store("records")


class Order(Dialog):
    def __init__(self, done):
        super().__init__("Order", 60)
        self.who, self.what = Field((7, 76, 100, 11)), Field((7, 90, 100, 11))
        self.sizes = ListBox(["Small", "Large"], (7, 106, 60, 22), lambda _: None, 0)
        self.widgets = [self.who, self.what, self.sizes]
        self.add_buttons({"OK": lambda: done((self.who.text, self.what.text, self.sizes.selected))})

    def start(self):
        self.who.take_focus(self)


def test_a_dialog_of_ones_own_with_two_fields_and_a_list():
    stylus, answers = opened(type("Mine", (Applet,), {})), []
    stylus.applet.show(Order(answers.append))
    stylus.type("Ada")
    stylus.tap(20, 95)
    stylus.type("Tea")
    stylus.tap("Large")
    stylus.tap("OK")
    assert answers == [("Ada", "Tea", 1)]


def test_tab_goes_straight_to_the_next_field():
    stylus, answers = opened(type("Mine", (Applet,), {})), []
    stylus.applet.show(Order(answers.append))
    stylus.type("Ada\tTea\n")
    assert answers == [("Ada", "Tea", 0)]


SLIPS = {
    "Mine.key is a method": lambda self: setattr(self, "key", "C"),
    "a flat list of widgets": lambda self: self.widgets.append([Button("Go", (1, 1, 9, 9))]),
    "must be whole numbers": lambda self: self.widgets.append(Button("Go", (1, 1, 72 / 2, 9))),
    "Mine.focus must be a widget": lambda self: setattr(self.form, "focus", "here"),
    "is not a generator": lambda self: self.form.work(print, print),
    "keys are strings": lambda self: self.store.get(1),
}


@pytest.mark.parametrize(("named", "start"), SLIPS.items(), ids=SLIPS)
def test_a_common_slip_is_named(named, start):
    with pytest.raises(Exception, match=named):
        stylus = opened(type("Mine", (Applet,), {"start": start}))
        stylus.check()
        stylus.key("a")


def test_a_form_that_is_not_shown_says_where_timers_belong():
    with pytest.raises(RuntimeError, match=r"start\(\)"):
        Form().after(1, print)


def test_work_goes_in_small_steps_and_a_scrollbar_takes_the_page_keys():
    def add_up():
        yield from [None] * 100
        return 5050

    class Mine(Applet):
        def start(self):
            self.log = []
            self.widgets = [Scrollbar((153, 15, 7, 120), 10, 25, changed=self.log.append)]
            self.form.work(add_up(), self.log.append)

    stylus = opened(Mine)
    stylus.wait(0.05)
    stylus.key("pagedown")
    stylus.wait(1)
    assert stylus.applet.log == [10, 5050]


SCORER = """
from palmsim import Applet

class Scorer(Applet):
    @staticmethod
    def verify_record(record):
        if record.score > 100:
            raise ValueError("nobody scores over 100")
"""


def test_high_scores_are_listed_exported_and_verified(tmp_path, capsys):
    def command(*words, folder):
        status = main([*map(str, words), "--data-dir", str(tmp_path / folder)])
        return status, *capsys.readouterr()

    (tmp_path / "scorer.py").write_text(SCORER)
    for folder in "mine", "theirs":
        command("install", tmp_path / "scorer.py", folder=folder)
    with Stylus(data_dir=tmp_path / "mine") as stylus:
        stylus.open("scorer")
        scores = stylus.applet.scores
        scores.add(500)
        scores.ask_name(scores.add(42))
        stylus.type("Ada\n")
        stylus.applet.show(ScoreTable(scores))
        stylus.tap("Ada")
        stylus.expect("42 points")
    assert "Scorer\n   1  Player" in command("scores", folder="mine")[1]
    command("scores", "--export", tmp_path / "sent.pdb", folder="mine")
    _, out, err = command("install", tmp_path / "sent.pdb", folder="theirs")
    assert "Added 1 record." in out
    assert "nobody scores over 100" in err


def test_launcher_icons_are_sorted_by_name_and_scroll():
    applets = [type(f"Game{n}", (Applet,), {"launcher_icon": "##\n##"}) for n in range(12)]
    stylus = Stylus(*reversed(applets))
    assert stylus.names()[:4] == ["Calc", "Game0", "Game1", "Game10"]
    assert "Game9" not in stylus.names()
    stylus.tap("Down")
    stylus.check()
    stylus.tap("Game9")
    assert type(stylus.applet) is applets[9]


def test_drawing_changes_nothing():
    stylus = Stylus()
    for word, taps in ("hattrick", ["Deal", "TS"]), ("marbles", ["4,7"]):
        stylus.open(word, "play", 7)
        for name in taps:
            stylus.tap(name)
        stylus.key("left")
        table = stylus.applet.table
        parts = [table, *table.controls()]
        before = [dict(vars(part)) for part in parts]
        assert stylus.frame.any()
        assert [vars(part) for part in parts] == before


@pytest.mark.parametrize("obstacle", ["games.py", "games/__init__.py"])
def test_a_stranger_called_games_is_stepped_round_or_named_and_never_run(obstacle, tmp_path):
    def python(*words):
        done = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_text("raise SystemExit('it was run')")
    status, out, err = python("-m", "palmsim", "marbles", "show", "7")
    assert (status, out.splitlines()[0], err) == (0, "# Board 7", "")
    _, _, err = python("-c", "from palmsim.drive import Stylus; Stylus()")
    assert f"{tmp_path / obstacle.removesuffix('/__init__.py')} is in the way" in err
