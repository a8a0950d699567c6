"""The page on a phone, and what it says round the handheld."""

import zipfile
from datetime import datetime
from io import BytesIO

import pytest

from games.marbles.view import CELL
from palmsim.formats import beam
from tests.chromium import PHONE, Tab

SIZES = [(320, 568), (375, 553), (360, 512), (390, 844), (412, 915)]
SAFARI = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/17.4 Mobile/15E148 Safari/604.1"
DEEP = "[" * 20_000 + "]" * 20_000
LISTEN = """() => {
    const region = document.querySelector("[aria-live=polite]");
    window.heard = [];
    const hear = (change) => change.addedNodes.forEach((it) => heard.push(it.textContent.trim()));
    new MutationObserver((changes) => changes.forEach(hear)).observe(region, { childList: true });
}"""


@pytest.fixture(scope="module")
def phone(browser, address):
    with browser.new_context(**PHONE, service_workers="block") as context:
        tab = Tab(context, f"{address}#marbles/7", touch=True)
        yield tab
        assert tab.errors == []


def box(tab, selector="#handheld"):
    return tab.page.locator(selector).bounding_box()


@pytest.mark.parametrize(("width", "height"), [*SIZES, *(size[::-1] for size in SIZES)])
def test_the_screen_fills_a_phone_and_leaves_its_buttons_clear(phone, width, height):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.wait_for_timeout(200)  # It waits for the last size.
    phone.until_python("page._view._has_case is not None")
    phone.tap("Calculator")
    canvas = box(phone)
    zoom = canvas["width"] / phone.python("page._view.layout.area.width")
    assert 160 * zoom == pytest.approx(min(width, height), abs=0.5)
    assert CELL * zoom >= 24
    assert phone.python("page.device.running") == "calc"
    phone.tap("Applications")
    for name in "#power", "#screen-only", "#more":
        button = box(phone, name)
        assert min(button["width"], button["height"]) >= 36
        assert button["x"] + button["width"] <= width and button["y"] + button["height"] <= height
        right, bottom = canvas["x"] + canvas["width"], canvas["y"] + canvas["height"]
        assert button["x"] >= right - 0.5 or button["y"] >= bottom - 0.5


def test_power_the_tour_and_the_case_are_within_reach(phone):
    phone.press("Power")
    assert not phone.python("page.device.appearance.awake")
    phone.press("Power")
    assert phone.python("page.device.appearance.awake")
    assert not phone.page.is_visible("#tour")
    phone.press("Tour")
    phone.press("Pause")
    assert phone.python("page._pacer.paused")
    phone.press("Resume")
    phone.press("End tour")
    phone.press("Case")
    phone.until_python("page._view._has_case")
    phone.tap("Button 2")
    phone.expect("Practice #7")


def test_safari_is_told_once_when_there_is_something_to_lose(profile, address):
    tab = Tab(profile(PHONE | {"user_agent": SAFARI}), address, touch=True)
    tab.tap("Memo Pad")
    tab.until_saved()
    place = box(tab)
    assert not tab.page.is_visible("#warning")
    tab.install("mine.txt", b"Mine")
    tab.page.locator("#warning", has_text="Home Screen").wait_for()
    name, _ = tab.download(tab.page.locator("#rescue").tap)
    assert (name[:14], box(tab)) == ("palmsim-backup", place)
    tab.page.tap("#dismiss")
    assert not tab.page.is_visible("#warning")
    tab.reload()
    assert not tab.page.is_visible("#warning")


def test_a_canvas_that_is_reset_is_painted_again(shared):
    shared.page.evaluate("handheld.width += 0")
    shared.page.evaluate("handheld.dispatchEvent(new Event('contextrestored'))")
    shared.until("handheld.getContext('2d').getImageData(0, 0, 1, 1).data[0] === 212")


def test_a_screen_reader_hears_what_is_new_and_no_more(shared):
    shared.tap("Calculator", "C")
    shared.page.evaluate(LISTEN)
    shared.tap("4", "2")
    shared.expect("42")
    assert shared.page.evaluate("heard")[-1] == "42"
    assert "7" not in shared.page.evaluate("heard")


def test_json_that_is_nested_deep_is_refused(shared):
    shared.install("deep.pdb", beam.pack("records", {"marbles/a": DEEP}, datetime(2001, 2, 3)))
    shared.expect("cannot be read")
    shared.tap("OK")
    _, backup = shared.download(lambda: shared.press("Back up"))
    with zipfile.ZipFile(BytesIO(backup)) as whole, zipfile.ZipFile(deep := BytesIO(), "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, DEEP if name.endswith(".json") else whole.read(name))
    shared.install("deep.zip", deep.getvalue())
    shared.expect("nested over the limit")


def test_the_date_keeps_up_with_a_sleep_while_an_applet_runs(profile, address):
    tab = Tab(profile(), address)
    tab.install("busy.txt", b"// Busy\nmain() { int i; while (1) i++; }")
    tab.expect("Added the memo")
    tab.tap("Button 3", "Compile...", "Busy", "Compile", "Execute")
    tab.until_python("page.device.running == 'busy.pdb'")
    tab.page.evaluate("{ const now = Date.now; Date.now = () => now() + 2 * 86_400_000; null }")
    tab.until_python("abs(page.device.now.timestamp() - js.Date.now() / 1000) < 60")
