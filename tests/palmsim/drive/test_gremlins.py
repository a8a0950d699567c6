import json
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import games
import palmsim.applet
import palmsim.apps
import palmsim.ui
from palmsim import Applet, Button
from palmsim.apps.manifests import APPLICATIONS
from palmsim.cli import main
from palmsim.drive.gremlins import GremlinRunner
from palmsim.drive.script import format_script, parse_script
from palmsim.session.catalog import find_applets
from palmsim.session.python_file import manifest_of
from palmsim.session.session import Session
from palmsim.ui.form import Form

LOCK = """\
from functools import partial
from palmsim import Applet, Button

class Lock(Applet):
    def start(self):
        self.code = ""
        self.widgets = [
            Button(name, (5 + 25 * n, 60, 20, 12), partial(self.press, name))
            for n, name in enumerate("ABCDEF")
        ]

    def press(self, name):
        self.code += name
        if self.code.endswith("FAD"):
            raise RuntimeError("planted")
"""


def runner_on(applet, **options):
    catalog = find_applets()
    catalog.applets.append(manifest_of(applet, "test"))
    return GremlinRunner(lambda: Session(catalog, strict=True), "test", **options)


def test_a_bug_of_three_taps_is_found_shrunk_saved_and_replayed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lock.py").write_text(LOCK)
    assert main(["gremlins", "--applet", "lock.py", "--count", "1", "--events", "5000"]) == 1
    script = Path("failures", "gremlin-0.txt")
    assert f"palmsim run {script} --applet lock.py" in capsys.readouterr().err
    assert len(Path("failures/gremlin-0.txt").read_text().splitlines()) <= 10
    assert Path("failures/gremlin-0.png").exists()
    assert main(["run", "failures/gremlin-0.txt", "--applet", "lock.py"]) == 1
    assert "RuntimeError: planted" in capsys.readouterr().err


def test_a_failure_that_cannot_be_saved_is_printed(tmp_path, monkeypatch, capsys, full_disk):
    monkeypatch.chdir(tmp_path)
    Path("lock.py").write_text(LOCK.replace("FAD", "F"))
    assert main(["gremlins", "--applet", "lock.py", "--count", "1"]) == 1
    assert "gremlin-0.txt: no space left on device. The script is:\nopen" in capsys.readouterr().err
    assert not list(Path("failures").iterdir())


class Counter(Applet):
    def start(self):
        self.count = 0
        self.widgets = [Button("More", (1, 147, 36, 12), self.more)]

    def more(self):
        self.count += 1


class Forgetful(Counter):
    def snapshot(self):
        return self.count


class Bounded(Counter):
    def check(self):
        assert self.count < 3, "too many"


class Overflowing(Counter):
    def draw(self, screen):
        screen.text(100, 50, "wide " * self.count)


class Stuck(Counter):
    def more(self):
        while True:
            pass


@pytest.mark.parametrize(
    ("applet", "cause", "steps"),
    [(Forgetful, "a restart changed", 3), (Bounded, "too many", 4), (Overflowing, "runs off", 5)],
)
def test_a_broken_invariant_is_caught_and_shrunk(applet, cause, steps):
    runner = runner_on(applet)
    shrunk = runner.shrink(runner.run(1, 2000))
    assert cause in shrunk.report
    assert len(shrunk.steps) <= steps


def test_a_hang_is_caught():
    outcome = runner_on(Stuck, hang_seconds=1).run(1, 500)
    assert (outcome.failure, "in more" in outcome.report) == ("a hang", True)


def test_a_launcher_that_cannot_be_reached_is_caught():
    class Trap(Applet):
        def start(self):
            self._Applet__system.launch = lambda *_, **__: None

    assert "launcher cannot be reached" in runner_on(Trap).run(1, 5000).report


def test_a_gremlin_is_the_same_alone_or_among_other_processes(capsys):
    def lines(*options):
        assert main(["gremlins", "--events", "200", "--json", *options]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    first, second = lines("--first", "3", "--count", "2")
    assert lines("--first", "4", "--count", "1") == [second]
    assert first.keys() == {"gremlin", "events", "failed", "digest"}
    assert (first["gremlin"], first["events"], first["failed"]) == (3, 200, False)
    assert first["digest"] != second["digest"]


def test_a_gremlin_is_the_same_with_no_thread_and_its_script_replays(monkeypatch):
    watched = runner_on(Counter).run(2, 1500)
    unwatched = runner_on(Counter, hang_seconds=None)
    monkeypatch.delattr("threading.Thread")
    steps = parse_script(format_script(watched.steps), "gremlin")
    assert {"specimen", "clipboard"} <= {step.verb for step in steps}
    assert unwatched.run(2, 1500).digest == watched.digest
    assert unwatched._play(unwatched.new_session(), steps).digest == watched.digest


def screens(form_type):
    """Every kind of form in the product, but for those that are only built on."""
    for subclass in form_type.__subclasses__():
        if subclass.__module__.startswith(("palmsim.", "games.")):
            yield from screens(subclass) if subclass.__subclasses__() else [subclass.__name__]


def test_a_short_run_finds_nothing_and_reaches_every_screen():
    for package in games, palmsim.apps, palmsim.applet, palmsim.ui:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    unreached = {*screens(Form), "NameDialog: High Score", "Alert: Board"}
    unreached -= {"AppletForm"}  # It goes by its applet's name.
    unreached |= {manifest.load().__name__ for manifest in APPLICATIONS}
    runner = GremlinRunner(lambda: Session(find_applets(), strict=True), hang_seconds=30)
    for gremlin in range(40):
        outcome = runner.run(gremlin, 2000)
        assert outcome.report == ""
        unreached -= outcome.screens | {name.partition(":")[0] for name in outcome.screens}
        if not unreached:
            break
    assert unreached == set()
