"""The built page, in a real browser."""

from io import BytesIO

from PIL import Image

from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.drive.gremlins import GremlinRunner
from palmsim.session.catalog import find_applets
from palmsim.session.session import Session
from palmsim.storage.records import read_beam
from tests.chromium import PHONE, Tab
from tests.palmsim.web.fakes import NOON, taps_that_win

SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_CALLS = """([type, method]) => {
    const prototype = window[type].prototype, real = prototype[method];
    window[method] = 0;
    prototype[method] = function (...given) { window[method]++; return real.apply(this, given); };
}"""
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def test_a_game_won_by_clicks_reaches_another_tab_and_the_desktop(profile, address, tmp_path):
    context = profile()
    context.add_init_script(
        f"{{ const now = Date.now, gap = {NOON * 1000} - now(); Date.now = () => now() + gap; }}"
    )
    tab = Tab(context, f"{address}#hattrick/today")
    tab.page.evaluate(COUNT_CALLS, ["AudioBufferSourceNode", "start"])
    tab.tap("Deal")
    solving = "from games.hattrick import solve"
    tab.tap(*tab.python("solve(page.device.applet.game.position).moves", solving), "Take Score")
    tab.expect("Table Cleared!")
    tab.locate("field")
    tab.page.keyboard.type("Ada\n")
    assert tab.page.evaluate("start") > 0
    tab.tap("Scores")
    name, data = tab.download(lambda: tab.page.keyboard.press("Alt+b"))
    assert name == "palmsim-high-scores.pdb"
    assert [record.name for record in read_beam(data)] == ["Ada"]

    other = Tab(context, f"{address}#marbles/7")
    other.tap("0,7", "0,8")
    board = other.settled_text()
    tab.page.close()
    other.reload()
    assert other.page.text_content("#screen-text") == board

    name, data = other.download(lambda: other.press("Back up"))
    (tmp_path / name).write_bytes(data)
    with Stylus() as desktop:
        desktop.drop(tmp_path / name)
        desktop.wait(3)
        desktop.open("hattrick")
        desktop.key("ctrl+g")
        desktop.expect("Ada")
    assert [url for url in tab.requests if not url.startswith((address, "blob:"))] == []
    assert tab.errors + other.errors == []


def test_a_board_is_cleared_by_touches_on_a_phone(profile, address):
    tab = Tab(profile(PHONE), f"{address}#marbles/7", touch=True)
    balls = taps_that_win("marbles")
    places = {ball: tab.locate(ball) for ball in set(balls)}
    for ball in balls:
        tab.tap_at(*places[ball])
    tab.expect("Board 2")
    tab.expect("654")

    touches = tab.page.context.new_cdp_session(tab.page)
    x, y = tab.locate("5,5")
    pinch = {"x": x, "y": y, "scaleFactor": 2, "gestureSourceType": "touch"}
    touches.send("Input.synthesizePinchGesture", pinch)
    assert tab.page.evaluate("[visualViewport.scale, scrollY, `${getSelection()}`]") == [1, 0, ""]

    tab.tap("Applications", "Find")
    assert tab.page.get_attribute("#keys", "inputmode") == "none"
    tab.tap("field")
    assert tab.page.evaluate("document.activeElement.inputMode") == "text"
    touches.send(
        "Input.imeSetComposition", {"text": "bmob", "selectionStart": 4, "selectionEnd": 4}
    )
    touches.send("Input.insertText", {"text": "bomb"})
    assert "bomb" in tab.page.text_content("#screen-text").split("\n")
    assert tab.errors == []


NOTE_FIRST_PLACE = """
window.placeOfHandheld = () => document.getElementById("handheld").getBoundingClientRect().toJSON();
performance.mark = () => (window.firstPlace = placeOfHandheld());
"""


def test_with_storage_forbidden_play_goes_on_with_a_warning(profile, address):
    context = profile()
    context.add_init_script(
        "for (const area of ['indexedDB', 'localStorage', 'sessionStorage']) "
        "Object.defineProperty("
        "window, area, { get() { throw new DOMException('Denied', 'SecurityError'); } });"
    )
    context.add_init_script(NOTE_FIRST_PLACE)
    tab = Tab(context, f"{address}#hattrick/7")
    tab.page.wait_for_timeout(300)  # Long enough for a late change of size.
    assert tab.page.evaluate("placeOfHandheld()") == tab.page.evaluate("firstPlace")
    tab.tap("OK", "Deal", "TS")
    assert "save nothing" in tab.page.locator("#warning").inner_text()
    name, data = tab.download(tab.page.locator("#rescue").click)
    assert (name[-4:], data[:2], tab.errors) == (".zip", b"PK", [])


def test_gremlins_see_the_same_frames_as_on_cpython(shared):
    run = """
from palmsim.drive.gremlins import GremlinRunner
from palmsim.session.session import Session

runner = GremlinRunner(lambda: Session(page.session.catalog, strict=True))
"""
    runner = GremlinRunner(lambda: Session(find_applets(), strict=True))
    here = [runner.run(gremlin, 300).digest for gremlin in range(3)]
    assert shared.python("[runner.run(gremlin, 300).digest for gremlin in range(3)]", run) == here


def test_every_module_that_is_shipped_can_be_imported(shared):
    """Parts of Python and numpy are left out of the page, as are hypothesis and Pillow."""
    run = """
from importlib import import_module
from pathlib import Path
paths = [path.relative_to("/lib/page") for path in Path("/lib/page").glob("[gp]*/**/[a-z]*.pyc")]
modules = [import_module(".".join(path.with_suffix("").parts)) for path in paths]
from palmsim.formats.latin import nearest
"""
    count, text = shared.python("[len(modules), nearest('Жук')]", run)
    assert count > 150
    assert text == "Zhuk"


def test_outside_text_stays_text(shared):
    shared.follow("#<img src=x>")
    assert "#<img src=x> opens nothing" in shared.page.inner_text("#note")
    shared.page.evaluate(DROP, ["<b>.txt", "<i>Dropped</i>"])
    shared.expect("Dropped")
    assert shared.page.locator("main img, main b, main i").count() == 1  # The poster.


def test_text_that_is_not_unicode_is_read(shared):
    shared.install("old.txt", "Café crème\rfrom an old Mac".encode("mac_roman"))
    shared.expect("Café crème")


def test_a_button_under_the_mouse_is_named(shared):
    shared.page.mouse.move(*shared.locate("Menu"))
    assert shared.page.get_attribute("#handheld", "title") == "Menu (F3)"


def test_the_keys_work_the_handheld_and_can_leave_it(shared):
    keyboard = shared.page.keyboard
    keyboard.press("Alt+4")
    keyboard.type("Ada")
    keyboard.press("Backspace")
    keyboard.insert_text("é")
    assert "Adé" in shared.page.text_content("#screen-text").split("\n")
    keyboard.press("Escape")
    keyboard.press("Shift+Tab")
    assert shared.page.evaluate("document.activeElement.id") == "help"
    shared.tap("Applications")
    assert shared.page.evaluate("document.activeElement.id") == "keys"


def test_the_tour_the_picture_and_help(shared):
    shared.press("Tour")
    shared.page.evaluate(COUNT_CALLS, ["CanvasRenderingContext2D", "putImageData"])
    shared.until("putImageData > 3")
    shared.press("End tour")
    name, data = shared.download(lambda: shared.press("Picture"))
    picture = Image.open(BytesIO(data)).convert("RGB")
    ground = shared.page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    assert (name, picture.size) == ("palmsim.png", (476, 700))
    assert f"rgb{picture.getpixel((0, 0))}" == ground
    shared.press("Help")
    licences = shared.page.get_by_role("link", name="Licences").evaluate("link => link.href")
    notices = shared.page.request.get(licences).text()
    assert all(holder in notices for holder in ("Mozilla", "Anthony Green", "Expat", "NumPy"))
    assert "<copyright holders>" not in notices
    shared.page.get_by_role("link", name="#marbles/7/5").click()
    shared.expect("Level 5")


def test_a_memo_is_compiled_and_run(shared):
    shared.page.evaluate(DROP, ["sum.txt", '// Sum\nmain() { alert("It is " + 6 * 7); }'])
    shared.expect("Added the memo")
    shared.tap("Button 3", "Compile...", "Sum", "Compile", "Execute")
    shared.expect("It is 42")


def test_an_applet_is_installed_with_the_picker(shared, tmp_path):
    (tmp_path / "a.txt").write_text('// Picked\nmain() { alert("From " + "the desktop"); }')
    assert main(["pocketc", "compile", str(tmp_path / "a.txt"), "-o", str(tmp_path / "a.pdb")]) == 0
    shared.install("a.pdb", (tmp_path / "a.pdb").read_bytes())
    shared.expect("Installed")
    shared.tap("Button 3", "Picked", "Execute")
    shared.expect("From the desktop")


def test_the_clipboard_is_the_computers(shared):
    shared.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shared.page.evaluate("navigator.clipboard.writeText('From outside')")
    shared.tap("Memo Pad", "New")
    shared.page.keyboard.press("Control+v")
    shared.expect("From outside")
    for key in "!", "Control+a", "Control+x":
        shared.page.keyboard.press(key)
    assert shared.page.evaluate("navigator.clipboard.readText()") == "From outside!"


def test_nothing_runs_or_is_drawn_while_the_page_is_hidden(shared):
    shared.follow("#hattrick/9")
    if "Give up" in shared.page.text_content("#screen-text"):
        shared.tap("Yes")
    shared.tap("Deal")
    shared.locate("draw")
    shared.page.evaluate(SET_HIDDEN, True)
    ticks = shared.python("page.device.ticks")
    shared.page.evaluate("new Promise(done => setTimeout(done, 500))")  # Longer than any rest.
    assert shared.python("page.device.ticks") == ticks
    shared.page.evaluate(SET_HIDDEN, False)
    shared.expect("Paused")


def test_a_kiosk_hides_the_owners_buttons_and_outlasts_a_reload(profile, address):
    tab = Tab(profile(), f"{address}#kiosk")
    tab.reload()
    tab.until_python("page._pacer.scene.caption")
    assert not tab.page.is_visible("#back-up")
    tab.page.keyboard.press("Alt+8")
    tab.until_python("page.device.running == 'prefs'")
    tab.page.keyboard.press("Alt+j")
    tab.until_python("page._pacer.scene.caption")
    assert tab.errors == []
