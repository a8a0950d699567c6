"""How the page arrives, stays and is updated."""

import shutil
import tempfile
from importlib.resources import files

import pytest

from palmsim.web.site import supplies
from palmsim.web.site.build import arrange, default_cache, write
from palmsim.web.site.bytecode import compiled
from palmsim.web.site.libraries import walk
from tests.chromium import Tab, serving

RUNNING = "document.scripts[0].src.match(/build-\\w+/)[0]"
UNTIL_WHOLE = """async (build) => {
    const cacheName = (await caches.keys()).find((name) => name.endsWith(build));
    for (let tries = 0; tries < 600 && !(await caches.match("./", { cacheName })); tries++) {
        await new Promise((done) => setTimeout(done, 100));
    }
}"""
PASS_TIME = "for (const wait of document.getAnimations()) wait.currentTime += 16_000"


def publish_another(folder):
    [old] = folder.glob("build-*")
    parts = dict(walk(old)) | dict(walk(files("palmsim_assets") / "web"))
    del parts["digests.json"]
    write(folder, arrange(parts | {"news.txt": b"A new build"}))
    [new] = folder.glob("build-*")
    return old, new


def test_a_new_build_is_taken_only_once_it_is_whole_and_then_works_offline(profile, site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    with serving(tmp_path) as address:
        tab = Tab(profile(service_workers="allow"), address)
        tab.until("navigator.serviceWorker.controller")
        old, new = publish_another(tmp_path)
        script, page = new / "pen.js", tmp_path / "index.html"
        for path, share in (script, 0), (script, 0.5), (page, 0.5):
            whole = path.read_bytes()
            path.unlink()
            if share:
                path.write_bytes(whole[: int(share * len(whole))])
            tab.reload()
            assert tab.page.evaluate(RUNNING) == old.name
            path.write_bytes(whole)
        tab.reload()
        tab.page.evaluate(UNTIL_WHOLE, new.name)  # A slow one is for the next load.
        tab.reload()
        assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [new.name]
    tab.reload()
    tab.follow("#marbles/7")
    tab.expect("Marbles")
    assert tab.page.evaluate(RUNNING) == new.name


def test_the_worker_leaves_alone_what_is_not_the_pages(profile, site, address):
    (site.parent / "else").mkdir(exist_ok=True)  # Its address is as long as the page's.
    (site.parent / "else/index.html").write_text("Another page")
    tab = Tab(profile(service_workers="allow"), address)
    tab.until("navigator.serviceWorker.controller")
    assert tab.page.evaluate("fetch('../else/').then(got => got.text())") == "Another page"


def test_it_can_be_added_to_the_home_screen(shared, address):
    tools = shared.page.context.new_cdp_session(shared.page)
    found = tools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], address)
    reasons = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {reason["errorId"] for reason in reasons} <= {"in-incognito"}


@pytest.mark.parametrize(
    ("missing", "cause"),
    [("numpy.zip", "numpy.zip did not arrive: the server answered 404"), ("pen.js", "not arrive")],
)
def test_a_failure_to_load_says_why(profile, address, missing, cause):
    page = profile().new_page()
    page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    page.goto(address)
    assert page.locator("#poster").is_visible()
    page.locator("#failure").wait_for()
    assert cause in page.text_content("#cause")


@pytest.mark.parametrize("late", ["start.js", "main.js"])
def test_a_stalled_load_says_so_and_can_be_tried_again(profile, address, late):
    page = profile().new_page()
    page.route(f"**/{late}", lambda route: None, times=1)
    page.goto(f"{address}#marbles/7", wait_until="commit")
    page.locator("#loading").wait_for()
    assert not page.locator("#stalled").is_visible()
    page.evaluate(PASS_TIME)
    page.locator("#stalled button").click()
    page.locator("#screen-text", has_text="Practice #7").wait_for(timeout=90_000)


@pytest.mark.usefixtures("site")
def test_python_is_compiled_whatever_the_temporary_folder_is_called(tmp_path, monkeypatch):
    (odd := tmp_path / "Temp (x86) 100% #1").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(odd))
    pyodide = supplies.obtain(supplies.PYODIDE, default_cache(), print)
    made = compiled({"a": {"a.py": b"pass"}}, pyodide, tmp_path, print)
    assert list(supplies.unzip(made["a"])) == ["a.pyc"]
