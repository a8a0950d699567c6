"""The page's data in a real IndexedDB."""

import json
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from palmsim.drive import Stylus
from palmsim.formats import pdb
from palmsim.storage.memos import Memos
from tests.chromium import Tab
from tests.inside import session_of
from tests.palmsim.web.fakes import taps_that_win

FIXTURES = Path(__file__).parents[2] / "fixtures" / "51bb54a"
IMPORTS = """
from hashlib import sha256
from palmsim.storage.databases import Databases
from palmsim.storage.memos import Memos
from palmsim.storage.records import every_record
from palmsim.storage.trash import Trash
memory = page.session.memory
"""
# Runs a statement on the object store `entries`, from another connection, and gives its result.
IN_DATABASE = """([version, statement]) => new Promise((resolve) => {
    const opening = indexedDB.open("palmsim", version);
    opening.onsuccess = () => {
        const transaction = opening.result.transaction("entries", "readwrite");
        const request = new Function("entries", `return ${statement}`)(
            transaction.objectStore("entries"));
        transaction.oncomplete = () => (opening.result.close(), resolve(request.result));
    };
})"""
# As when the quota runs out: the requests succeed, and then the transaction is given up.
REFUSE_PUTS = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...given) {
    const request = put.apply(this, given), transaction = this.transaction;
    if (localStorage.full) request.onsuccess = () => {
        Object.defineProperty(transaction, "error", { value: { name: "QuotaExceededError" } });
        transaction.abort();
    };
    return request;
};
"""


def value(tab, expression):
    return tab.python(expression, IMPORTS)


def memos(tab):
    return value(tab, "[memo.text for memo in Memos(memory)]")


def stored(tab, version=2):
    return tab.page.evaluate(IN_DATABASE, [version, "entries.getAll(IDBKeyRange.lowerBound([]))"])


def write_memo(tab, text):
    tab.tap("Calculator", "Applications", "Memo Pad", "New")
    tab.page.keyboard.type(text)


def with_old_items(context, address):
    page = context.new_page()
    page.goto(f"{address}palmsim-page.txt")
    items = json.loads((FIXTURES / "browser.json").read_text(encoding="utf-8"))
    page.evaluate("items => void Object.assign(localStorage, items)", items)
    return page, items


def test_what_is_typed_last_outlives_a_reload_a_close_and_a_cleared_local_storage(profile, address):
    tab = Tab(profile(), address)
    write_memo(tab, "Before a reload")
    tab.reload()
    assert "Before a reload" in memos(tab)

    # A transaction that never ends keeps the page's own from starting.
    tab.tap("Done", "New")
    hog = "(function again() { entries.count().onsuccess = again; })()"
    tab.page.evaluate(f"given => void ({IN_DATABASE})(given)", [2, hog])
    tab.page.keyboard.type("Before a close")
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)
    tab = Tab(tab.page.context, address)
    assert "Before a close" in memos(tab)

    tab.page.evaluate("localStorage.clear()")
    tab.reload()
    assert {"Before a reload", "Before a close"} <= set(memos(tab))
    assert tab.errors == []


def test_with_storage_full_an_edit_or_a_rename_deletes_nothing(profile, address):
    context = profile()
    context.add_init_script(REFUSE_PUTS)
    with_old_items(context, address)
    tab = Tab(context, address)
    write_memo(tab, "Saved")
    tab.tap("Done")
    tab.until_saved()
    before = stored(tab)

    tab.page.evaluate("localStorage.full = true")
    tab.tap("Saved")
    tab.expect("storage is full")
    tab.tap("OK")
    tab.page.keyboard.type("Edited and ")
    tab.tap("Done")
    rename = "Records(memory, 'hattrick').rename(every_record(memory)[0], 'Renamed').name"
    assert tab.python(rename, f"{IMPORTS}from palmsim.storage.records import Records") == "Renamed"
    tab.tap("Applications")
    assert "storage is full" in tab.page.inner_text("#warning")
    assert stored(tab) == before

    tab.reload()  # Still full, so it cannot even store its claim.
    assert "Edited and Saved" in memos(tab)
    tab.page.locator("#warning").wait_for()
    assert stored(tab) == before
    tab.page.evaluate("localStorage.clear()")
    tab.page.locator("#warning").wait_for(state="hidden")
    tab.reload()
    assert "Edited and Saved" in memos(tab)
    assert value(tab, "[record.name for record in every_record(memory)]") == ["Renamed"]


def database_of(size):
    random = Random(size)
    records = (pdb.PdbRecord(random.randbytes(50_000), 0, n + 1) for n in range(size // 50_000))
    return pdb.encode(pdb.Pdb("Large", b"DATA", b"test", tuple(records)))


@pytest.mark.parametrize("size", [4_000_000, 8_350_000])
def test_a_large_database_is_there_after_a_reload(profile, address, size):
    tab, data = Tab(profile(), address), database_of(size)
    tab.install("large.pdb", data)
    tab.expect("Installed")
    tab.reload()
    digest = value(tab, "sha256(Databases(memory)['Large'].file()).hexdigest()")
    assert digest == sha256(data).hexdigest()


def test_a_database_over_the_browsers_quota_is_not_passed_off_as_saved(profile, address):
    context = profile()
    page = context.new_page()
    quota = {"origin": "/".join(address.split("/")[:3]), "quotaSize": 500_000}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    tab = Tab(context, address)
    tab.install("large.pdb", database_of(1_000_000))
    tab.expect("storage is full")
    assert "storage is full" in tab.page.inner_text("#warning")
    assert sum(map(len, stored(tab))) < 50_000


def test_the_tab_that_opened_last_has_the_handheld(profile, address, tmp_path):
    context = profile()
    first = Tab(context, f"{address}#marbles/7")
    one, two, three = taps_that_win("marbles")[:3]
    first.tap(one)
    second = Tab(context, address)
    first.expect("another window or tab")
    second.tap(two, three)
    board = second.settled_text()
    first.tap_at(640, 300)
    second.expect("another window or tab")
    first.expect("Marbles")
    assert first.settled_text() == board

    write_memo(first, "Since the second paused")
    first.tap("Done")
    first.until_saved()
    name, data = second.download(lambda: second.press("Back up"))
    (tmp_path / name).write_bytes(data)
    with Stylus() as desktop:
        desktop.drop(tmp_path / name)
        desktop.wait(3)
        assert "Since the second paused" in [m.text for m in Memos(session_of(desktop).memory)]
    assert first.errors + second.errors == []


def test_a_tab_that_never_heard_that_it_was_displaced_saves_nothing(profile, address):
    tab = Tab(profile(), f"{address}#marbles/7")
    tab.until_saved()
    tab.page.evaluate(IN_DATABASE, [2, "entries.put('another', 'owner')"])
    before = stored(tab)
    tab.page.keyboard.press("F2")
    tab.expect("another window or tab")
    assert stored(tab) == before


def test_data_from_a_newer_format_is_left_untouched(profile, address):
    tab = Tab(profile(), f"{address}#marbles/7")
    tab.until_saved()
    before = stored(tab, version=3)
    tab.expect("another window or tab")
    tab.reload()
    assert "newer palmsim" in tab.page.inner_text("#warning")
    tab.tap("OK")
    write_memo(tab, "Unsaved")
    assert stored(tab, version=3) == before != []


def test_format_1_opens_whole_once_and_is_left_as_it_was(profile, address):
    context = profile()
    page, items = with_old_items(context, address)
    expected = json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))["browser"]
    tab = Tab(context, address)
    tab.until_saved()
    assert page.evaluate("({...localStorage})") == items
    page.evaluate("localStorage['palmsim/1/system/prefs/player'] = '\"Later\"'")
    tab.reload()
    assert {memo["text"] for memo in expected["memos"]} <= set(memos(tab))
    scores = value(tab, "[record.score for record in every_record(memory)]")
    assert scores == [record["score"] for record in expected["records"]]
    assert value(tab, "dict(memory.store('system', 'prefs'))") == expected["prefs"]
    for game in "hattrick", "marbles":
        moves = value(tab, f"memory.own_store('{game}')['game']['moves']")
        assert moves == expected["seats"]["1"][game]["game"]["moves"]
    assert value(tab, "len(Trash(memory).items())") == 2  # The second tab's games.
    [database] = expected["databases"]
    digest = value(tab, f"sha256(Databases(memory)[{database['name']!r}].file()).hexdigest()")
    assert digest == database["file_sha256"]


def test_a_migration_that_finds_no_room_leaves_nothing_and_is_made_later(profile, address):
    context = profile()
    context.add_init_script(REFUSE_PUTS)
    page, _ = with_old_items(context, address)
    page.evaluate("localStorage.full = true")
    tab = Tab(context, address)
    tab.expect("storage is full")
    assert page.evaluate(IN_DATABASE, [2, "entries.count()"]) == 0  # Not even an owner.
    tab.page.close()
    page.evaluate("delete localStorage.full")
    tab = Tab(context, address)
    tab.until_saved()
    assert b"Second tab".hex() in "".join(stored(tab))


def test_storage_that_is_taken_away_is_saved_afresh(profile, address):
    tab = Tab(profile(), address)
    write_memo(tab, "Precious")
    tab.tap("Done")
    site = {"origin": "/".join(address.split("/")[:3]), "storageTypes": "indexeddb"}
    tools = tab.page.context.new_cdp_session(tab.page)

    def clear():
        tab.page.evaluate(IN_DATABASE, [2, "entries.clear()"])
        tab.page.evaluate("dispatchEvent(new Event('focus'))")

    for take_away in (
        clear,
        lambda: tab.page.evaluate("void indexedDB.deleteDatabase('palmsim')"),
        lambda: tools.send("Storage.clearDataForOrigin", site),
    ):
        tab.until_saved()
        take_away()
        tab.expect("storage was erased")
        tab.tap("OK")
        tab.until_saved()
        assert b"Precious".hex() in "".join(stored(tab))
    tab.reload()
    assert "Precious" in memos(tab)
    assert tab.errors == []
