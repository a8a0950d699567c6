import io
import subprocess
import sys

import pytest

from games.common import commands


def test_defining_the_commands_loads_nothing_heavy():
    code = "import sys, games.hattrick.manifest, games.marbles.manifest; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "games.marbles.manifest" in loaded
    assert not {"numpy", "tqdm", "json", "games.common.commands"} & set(loaded)


@pytest.mark.parametrize(
    ("is_terminal", "long_run", "shown"), [(True, 0, True), (False, 0, False), (True, 3600, False)]
)
def test_the_bar_needs_a_terminal_and_a_long_run(monkeypatch, capsys, is_terminal, long_run, shown):
    def solve(layout):
        yield
        return commands.Report({"layout": layout}, "")

    errors = io.StringIO()
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr(commands, "_LONG_RUN", long_run)
    commands.solve_each([("a", 1), ("b", 2)], solve, as_json=True)
    assert ("Solving" in errors.getvalue()) == shown
    assert capsys.readouterr().out == '{"layout": 1}\n{"layout": 2}\n'
