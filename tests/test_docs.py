"""The manual's examples run as they are written. The fuzzing guide has a test of its own."""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def env(tmp_path):
    """A user who has palmsim on the path, and a data folder that is not the real one."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    homes = ("HOME", "XDG_DATA_HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    env = os.environ | {"PATH": path} | dict.fromkeys(homes, str(tmp_path / "home"))
    ask = [sys.executable, "-m", "palmsim", "scores"]
    said = subprocess.run(ask, env=env, capture_output=True, text=True, check=True).stdout
    assert f"Data folder: {tmp_path}" in said, "the examples would install into the real folder"
    return env


@pytest.mark.parametrize(
    "page", ["README.md", "applets", "gremlins", "command-line", "formats", "pocketc"]
)
def test_the_commands_run(page, tmp_path, env):
    text = (ROOT / (page if "." in page else f"docs/{page}.md")).read_text(encoding="utf-8")
    for name, content in re.findall(r"Save this as `(.+?)`:\s+```\w*\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    lines = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines()
    commands = [line for line in lines if not line.startswith("make ")]
    assert commands
    for command in commands:
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == 0, (command, done.stdout, done.stderr)


def test_the_readmes_session():
    failed, tried = doctest.testfile(str(PAGES[0]), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 3)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8"))
    for link in links:
        name, _, heading = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_test_of_visits_runs():
    text = (ROOT / "docs/gremlins.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    names["test_the_score_is_even"]()
