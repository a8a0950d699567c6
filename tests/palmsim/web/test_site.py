"""The builder and the server, with no network."""

import sys
from hashlib import sha256
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from palmsim.errors import InputError
from palmsim.session.catalog import find_applets
from palmsim.web.site import supplies
from palmsim.web.site.build import arrange, build, check_is_ours, write
from palmsim.web.site.libraries import palmsim_for_the_page
from palmsim.web.site.server import Server
from tests.chromium import serving

WHEEL = supplies.zipped({"a.py": b"pass"})
SUPPLY = supplies.Supply("a", "1", "pip", sha256(WHEEL).hexdigest())


def small_site(code):
    return arrange({"index.html": b"$BUILD", "worker.js": b"", "page.css": b"", "main.js": code})


def test_a_folder_that_is_not_the_pages_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="not the page's"):
        build(tmp_path, find_applets(), print)
    with pytest.raises(InputError, match="is a file"):
        build(tmp_path / "index.html", find_applets(), print)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_new_repository_counts_as_empty(tmp_path):
    (tmp_path / ".git").mkdir()
    check_is_ours(tmp_path)
    (tmp_path / ".gitignore").write_text("")
    with pytest.raises(InputError, match="not the page's"):
        check_is_ours(tmp_path)


def test_a_new_build_replaces_the_old_and_nothing_else(tmp_path):
    write(tmp_path, small_site(b"old"))
    (tmp_path / "CNAME").write_text("mine")
    check_is_ours(tmp_path)
    write(tmp_path, small_site(b"new"))
    [home] = tmp_path.glob("build-*")
    assert (tmp_path / "index.html").read_text() == home.name
    assert (home / "main.js").read_text() == "new"
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_a_supply_is_fetched_once_and_again_if_the_cache_is_damaged(tmp_path, monkeypatch):
    steps = []
    monkeypatch.setattr(supplies, "_download", lambda supply: WHEEL)
    for _ in range(2):
        assert supplies.obtain(SUPPLY, tmp_path, steps.append) == {"a.py": b"pass"}
    assert steps == ["Fetching a 1 with pip"]
    (tmp_path / "a-1").write_bytes(WHEEL[:-1])
    assert supplies.obtain(SUPPLY, tmp_path, steps.append) == {"a.py": b"pass"}


def test_a_supply_with_the_wrong_hash_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(supplies, "_download", lambda supply: b"something else")
    with pytest.raises(InputError, match="SHA-256"):
        supplies.obtain(SUPPLY, tmp_path, print)
    assert list(tmp_path.iterdir()) == []


def test_it_says_that_npm_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs npm.*Node\.js"):
        build(tmp_path / "site", find_applets(), print, cache=tmp_path / "cache")
    assert not (tmp_path / "site").exists()


def test_it_says_that_the_network_is_missing(tmp_path, monkeypatch):
    offline = [sys.executable, "-c", "raise SystemExit('no route')"]
    monkeypatch.setattr(supplies, "_pip", lambda: offline)
    with pytest.raises(InputError, match=r"(?s)cannot fetch a 1.*needs a network.*no route"):
        supplies.obtain(SUPPLY, tmp_path, print)


def test_the_page_gets_the_games_and_not_the_window():
    files = palmsim_for_the_page()
    assert b"marbles = games.marbles" in files["palmsim.dist-info/entry_points.txt"]
    assert {"games/marbles/applet.py", "palmsim_assets/fonts/bold.txt"} <= set(files)
    assert not [name for name in files if "window/" in name or name.endswith((".pyc", ".js"))]


def test_the_server_gives_its_folder_to_this_computer_alone(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.js").write_text("")
    (tmp_path / "private").write_text("")
    with serving(tmp_path / "site") as address:
        host, port = urlsplit(address).hostname, urlsplit(address).port

        def get(path):
            connection = HTTPConnection(host, port)
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.headers.get_content_type()

        assert get("/a.js") == (200, "text/javascript")
        assert get("/../private")[0] == 404
        with pytest.raises(InputError, match=f"port {port}.*--port"):
            Server(tmp_path, port)
    with Server(tmp_path, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
