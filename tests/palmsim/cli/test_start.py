import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from palmsim.cli import main
from palmsim.cli.arguments import parse
from palmsim.session.catalog import COMMANDS

WHAT_IS_LOADED = """
import sys
from palmsim.cli import main
try:
    main(sys.argv[1:])
finally:
    print("loaded:", *sorted({"numpy", "pygame", "PIL"} & set(sys.modules)))
"""


@pytest.mark.parametrize(
    ("words", "loaded"),
    [("--help", ""), ("marbles show 7", ""), ("scores --data-dir none", ""), ("run -", " numpy")],
)
def test_a_command_loads_only_what_it_needs(words, loaded, tmp_path):
    command = [sys.executable, "-c", WHAT_IS_LOADED, *words.split()]
    done = subprocess.run(command, input="tap Calc", capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout.splitlines()[-1], done.stderr) == (f"loaded:{loaded}", "")


@pytest.mark.parametrize("words", ["--scale 3 demo", "demo --scale 3", "--scale 3 run -"])
def test_an_option_is_kept_on_either_side_of_its_command(words):
    assert parse(words.split(), []).scale == 3


@pytest.mark.parametrize(
    "words", ["--scale 0", "--depth 3", "--seed x", "gremlins --count 0", "fly"]
)
def test_bad_usage_is_status_2(words):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())


@pytest.mark.parametrize(
    "words", ["run s.txt --scale 2", "gremlins --no-case", "demo --gif d.gif --fullscreen"]
)
def test_an_option_that_would_do_nothing_is_refused(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s.txt").write_text("shot s.png")
    assert main(words.split()) == 2
    assert "needs a window" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["s.txt"]


def test_every_command_is_reserved(capsys):
    with pytest.raises(SystemExit):
        parse(["--help"], [])
    listed = re.findall(r"^    (\w+)", capsys.readouterr().out.partition("commands:")[2], re.M)
    assert {"backup", "web"} < set(listed) <= set(COMMANDS)


def test_an_unknown_applet_lists_the_known(capsys, tmp_path):
    assert main(["gremlins", "--applet", "chess", "--data-dir", str(tmp_path)]) == 2
    assert "hattrick, marbles" in capsys.readouterr().err


def test_the_version_is_the_packages(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"palmsim {version('palmsim')}\n"


def test_an_option_may_stand_between_two_arguments(tmp_path, capsys):
    moves = tmp_path / "moves.txt"
    moves.write_text("TS draw")
    assert main(["hattrick", "replay", "7", "--json", str(moves)]) == 0
    assert capsys.readouterr().out == '{"cleared": false, "draws": 1, "score": 2500}\n'
    assert main(["marbles", "solve", "7", "--level", "5", "8", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_a_picture_replaces_only_a_picture(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "s.txt"
    script.write_text("shot s.png")
    assert [main(["run", "s.txt", "--gif", "s.gif"]) for _ in range(2)] == [0, 0]
    for name, options in ("s.gif", ["--gif", "s.gif"]), ("s.png", []):
        (tmp_path / name).write_text("my notes")
        assert main(["run", "s.txt", *options]) == 2
        assert f"{name} exists and is not a {name[2:].upper()}" in capsys.readouterr().err
        assert (tmp_path / name).read_text() == "my notes"
