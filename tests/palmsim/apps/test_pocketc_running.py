"""Compiled applets on the handheld, worked as a user would."""

import json

import pytest

from palmsim.apps.pocketc.installed import manifest_for
from palmsim.apps.pocketc.running import RunningForm
from palmsim.apps.pocketc.services import Pace
from palmsim.drive.player import Player
from palmsim.events import Clipboard, PenDown, PenMove, Tick
from palmsim.pocketc.compiler import compile_source
from palmsim.pocketc.program import load
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session
from palmsim.storage.base import Storage
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from tests.inside import session_of
from tests.palmsim.pocketc.files import assembled

LIST = "Compiled Programs:"


def start(body, before="", **settings):
    """The handheld just after Execute."""
    return execute(compile_source(f"{before}\nmain() {{ {body} }}"), **settings)


def execute(program, seed=0, storage=None, **settings):
    catalog = Catalog([manifest_for(program, [])])
    stylus = Player(
        Session(catalog, storage=storage or Storage(), overrides=settings, seed=seed, strict=True)
    )
    stylus.open("pocketc")
    stylus.tap("Execute")
    return stylus


def printed(stylus):
    stylus.text()
    return session_of(stylus).device._system.printed


class Kept(Storage):
    """What would be there after a power cut."""

    def __init__(self):
        self.memory = Memory()

    def save(self, save, done):
        self.memory.accept(save.changes)
        done(None)

    def records(self, name):
        database = Databases(self.memory)[name]
        return [database.record(number).data for number in database.ids]


def test_output_outlives_the_applet():
    stylus = start('puts("Hello"); wait();')
    assert stylus.text() == ["Program Output", "Hello", "Done", "Clear"]
    stylus.tap(80, 80)
    stylus.tap("Output")
    stylus.expect("Hello")


def test_the_output_follows_its_end_and_scrolls_back():
    stylus = start('int i; for (i = 0; i < 30; i++) puts("line " + i + "\\n"); getc();')
    assert stylus.text()[1:12] == [f"line {n}" for n in range(19, 30)]
    stylus.key("pageup")
    assert stylus.text()[1] == "line 8"
    stylus.tap("Clear")
    assert printed(stylus) == ""


def test_the_picture_outlasts_a_menu_a_dialog_and_a_lost_focus():
    stylus = start('graph_on(); rect(1, 0, 0, 99, 160, 9); while (1) { waitp(); alert("x"); }')
    stylus.text()
    picture = stylus.frame
    stylus.key("menu")
    stylus.expect("Stop")
    stylus.key("menu")
    stylus.down(5, 50)
    stylus.blur()
    assert stylus.text() == []
    stylus.tap(5, 50)
    stylus.tap("OK")
    assert picture.any()
    assert (stylus.frame == picture).all()


def test_dialogs_give_their_answers():
    calls = 'gets("a")', 'gets("b")', 'confirm("c")', 'confirm("d")', 'getsi(500, -9, 900, "old")'
    stylus = start("".join(f'puts({call} + "|");' for call in calls))
    stylus.type("Zoë\n")
    for button in "Cancel", "Yes", "No":
        stylus.tap(button)
    stylus.expect("old")
    stylus.check()
    stylus.tap("OK")
    assert printed(stylus) == "Zoë||1|0|old|"


@pytest.mark.parametrize("loop", ["", "event(0)", "sleep(60000)", 'alert("")', "graph_on()"])
def test_stop_ends_any_loop(loop):
    stylus = start(f"while (1) {loop};")
    stylus.wait(0.1)
    stylus.tap("Menu")
    stylus.tap("Stop")
    stylus.expect(LIST)
    assert session_of(stylus).device.next_tick is None


def test_an_error_shows_its_line():
    stylus = start('bitmap(0, 0, "");')
    with pytest.raises(AssertionError, match="Untitled:2: Invalid bitmap, main"):
        stylus.wait(1)
    assert "Untitled:2: Invalid bitmap main() {" in " ".join(stylus.text())
    stylus.tap("OK")
    stylus.expect(LIST)


def test_a_missing_library_is_named():
    stylus = execute(assembled("30 0009 33 0007 28 01 30  01 0001", b"Gray\0"))
    with pytest.raises(AssertionError, match="Gray"):
        stylus.wait(1)
    stylus.expect("Unable to load library 'Gray'")
    stylus.tap("OK")
    stylus.expect(LIST)


@pytest.mark.parametrize(
    ("call", "word"),
    [("exit()", "launcher"), ('launch("calc")', "calc"), ('launch("sync")', "hotsync")],
)
def test_an_applet_can_leave_for_an_application(call, word):
    stylus = start(f"{call};")
    stylus.wait(0.01)
    assert session_of(stylus).device.running == word


@pytest.mark.parametrize(("key", "said"), [("applications", "bye"), ("ctrl+s", "")])
def test_atexit_runs_for_another_application_but_not_for_stop(key, said):
    stylus = start("atexit(bye); waitp();", 'bye() { puts("bye"); }')
    stylus.key(key)
    assert printed(stylus) == said


def test_keys_and_hooked_buttons_are_events():
    stylus = start(
        "hookhard(1); hookmenu(1); while (1) { puts(event(1)); puts((int)key() + ' '); }"
    )
    for button in "Button 1", "Button 4", "Menu", "Up", "Down":
        stylus.tap(button)
    stylus.type("a\n")
    assert printed(stylus) == "732" + "1032" + "1132" + "532" + "632" + "1129" + "142"
    stylus.tap("Applications")
    assert session_of(stylus).device.running == "launcher"


def test_a_line_from_the_on_screen_keyboard_arrives_whole():
    stylus = start("while (1) puts(getc());")
    stylus.tap(35, 215)
    stylus.type("more than the queue holds")
    stylus.tap("Done")
    assert printed(stylus) == "more than the queue holds"


def test_a_button_that_is_not_hooked_is_the_systems():
    stylus = start("waitp();")
    stylus.tap("Button 4")
    assert session_of(stylus).device.running == "prefs"


def test_a_page_button_is_held_for_as_long_as_the_pen_is_on_it():
    stylus = start("int b; while (1) if (bstate() != b) puts(b = bstate());")
    stylus.down("Up")
    stylus.wait(0.3)
    assert printed(stylus) == "1"
    stylus.up()
    stylus.key("down")
    stylus.wait(0.3)
    assert printed(stylus) == "10-10"


@pytest.mark.parametrize(
    "tap",
    [
        "waitp(); tone(440, 200)",
        "while (event(1) != 3); for (i = 0; i < 2000; i++)",
        "while (event(0) != 2) sleep(50)",
        "while (!pstate()); while (pstate())",
        "waitp(); i = ticks(); while (ticks() < i + 50)",
    ],
)
def test_taps_with_no_time_between_them_all_count(tap):
    stylus = start(f'int i; graph_on(); while (1) {{ {tap}; puts(penx() + " "); }}')
    for x in range(1, 16):
        stylus.tap(x, 50)
    assert printed(stylus).split() == [str(x) for x in range(1, 16)]


def test_a_long_sleep_takes_its_time_and_a_wait_costs_no_ticks():
    stylus = start('sleep(2000); puts("up"); waitp();')
    assert (printed(stylus), session_of(stylus).device.next_tick) == ("", 200)
    stylus.wait(2)
    assert (printed(stylus), session_of(stylus).device.next_tick) == ("up", None)


def steps_taken(stylus):
    return session_of(stylus).device._desk.top._machine.steps


@pytest.mark.parametrize("pace", [1, 16])
def test_the_pace_is_a_multiple_of_a_palm_iii(pace):
    stylus = start("while (1);", pace=pace)
    stylus.wait(1)
    stylus.text()
    assert steps_taken(stylus) == 15_000 * pace


def test_an_applet_that_only_polls_keeps_its_pace_in_longer_turns():
    stylus = start("while (1) event(0);")
    stylus.wait(1.02)
    assert (steps_taken(stylus), session_of(stylus).device.next_tick) == (15_300, 106)


def test_an_applet_stands_still_while_the_power_is_off():
    stylus = start("while (1);")
    stylus.wait(1)
    stylus.tap("Power")
    stylus.wait(1)
    assert steps_taken(stylus) == 15_000
    stylus.tap("Power")
    stylus.wait(1)
    assert steps_taken(stylus) == 30_000


def test_a_stall_is_not_made_up_for():
    assert session_of(start("while (1);")).device.most_at_once(10**6) == 6
    sleeper = start("sleep(60000);")
    sleeper.text()
    assert [session_of(sleeper).device.most_at_once(ticks) for ticks in (40, 10**6)] == [40, 6005]


def test_a_fast_mouse_does_not_speed_up_an_applet_that_polls():
    stylus = start("graph_on(); while (1) event(0);")
    for event in Tick(1), PenDown(0, 50), Tick(1):
        stylus._send(event)
    before = steps_taken(stylus)
    for x in range(50):
        stylus._send(PenMove(x + 1, 50))
    assert steps_taken(stylus) == before


def test_chance_and_the_clock_are_the_handhelds():
    body = 'puts(date(0) + " " + time(0) + " " + random(1000000));'
    first, again, other = (printed(start(body, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert first.startswith("19990804 930 ")


def test_sound_the_clipboard_and_memos():
    stylus = start('tone(440, 30); beep(7); clipset(clipget() + "!"); mmnew(); mmputs("Note");')
    session_of(stylus).take_tones()
    stylus._send(Clipboard("Hi"))
    stylus.wait(2)
    assert [tone.hertz for tone in session_of(stylus).take_tones()] == [440, 200]
    assert session_of(stylus).take_copied() == "Hi!"
    assert list(Memos(session_of(stylus).memory))[-1].text == "Note"


def test_the_old_database_stays_until_the_new_one_is_written():
    save = 'dbcreate("D"); sleep(1000); dbwrite("{}"); waitp();'
    stylus = start(save.format("old") + save.format("new"), storage=(kept := Kept()))
    stylus.wait(2)
    stylus.tap(80, 80)
    stylus.wait(0.5)
    assert kept.records("D") == [b"old\0"]
    stylus.wait(1)
    assert kept.records("D") == [b"new\0"]  # Though it is still open.


@pytest.mark.parametrize("busy", ["while (1);", "sleep(60000);", "while (1) dbsetcat(1);"])
def test_a_busy_applets_writes_are_stored_in_the_end(busy):
    stylus = start(f'dbcreate("D"); dbwrite("x"); {busy}', storage=(kept := Kept()))
    stylus.wait(4.9)
    assert kept.records("D") == []
    stylus.wait(0.2)
    assert kept.records("D") == [b"x\0"]


@pytest.mark.parametrize("taps", ["Menu", "Menu Stop", "Applications", "Power"])
def test_writes_are_stored_when_a_busy_applet_is_interrupted(taps):
    stylus = start('dbcreate("D"); dbwrite("x"); while (1);', storage=(kept := Kept()))
    stylus.wait(1)
    assert session_of(stylus).memory.holding
    for name in taps.split():
        stylus.tap(name)
    assert (kept.records("D"), session_of(stylus).memory.holding) == ([b"x\0"], False)


@pytest.mark.parametrize("then", ["", "exit();", "1 / 0;", 'alert("");', "while (1) event(0);"])
def test_writes_are_stored_when_the_applet_ends_or_waits(then):
    stylus = start(f'dbcreate("D"); dbwrite("x"); sleep(1500); {then}', storage=(kept := Kept()))
    session_of(stylus).send(Tick(200))
    session_of(stylus).sync(thoroughly=True)
    assert (kept.records("D"), session_of(stylus).memory.holding) == ([b"x\0"], False)


def test_writes_are_stored_when_the_applets_form_fails(monkeypatch):
    stylus = start('dbcreate("D"); dbwrite("x"); while (1);', storage=(kept := Kept()))
    stylus.wait(1)
    session_of(stylus).device.strict = False
    monkeypatch.setattr(RunningForm, "key", lambda form, name: 1 / 0)
    stylus.key("a")
    assert kept.records("D") == [b"x\0"]


def test_a_text_dropped_on_an_applet_that_has_the_memos_open_stays(tmp_path):
    stylus = start('dbopen("MemoDB"); dbrec(-1); waitp(); dbwrite("Logged"); dbclose();')
    (note := tmp_path / "note.txt").write_text("Dropped")
    stylus.drop(note)
    stylus.tap("OK")
    stylus.tap(80, 80)
    stylus.expect(LIST)
    assert [memo.text for memo in Memos(session_of(stylus).memory)][-2:] == ["Dropped", "Logged"]


@pytest.mark.parametrize(
    "call",
    [
        "text(-30000, 155, s)",
        "text(150, -5, s)",
        "puts(s)",
        "title(s)",
        "alert(s)",
        "gets(s)",
        "line(3, -32768, -32768, 32767, 159)",
        "frame2(2, -9000, -9000, 9000, 9000, 255, 3)",
        "rect(3, 9000, 9000, -9000, -9000, 9000)",
        'bitmap(-9, 100, "ff" + s)',
    ],
)
def test_huge_drawing_stays_on_the_screen(call):
    long = 'string s; s = "Wide\\t"; while (strlen(s) < 20000) s = s + s;'
    stylus = start(f"{long} graph_on(); while (1) {call};")
    stylus.wait(3)
    stylus.check()
    assert "Virtual Machine Error" not in stylus.text()


def play_by_hand(stylus, script):
    """The recorded input, as taps and keys."""
    buttons = {"5": "Up", "6": "Down", "8": "Button 2"}
    for word, *rest in map(str.split, script.splitlines()):
        if word in ("down", "move"):
            getattr(stylus, word)(*map(int, rest))
        elif word == "up":
            stylus.up()
        elif word == "key":
            stylus.key(chr(int(rest[0])))
        elif word == "event":
            stylus.tap(buttons[rest[0]])
        elif word == "text":
            stylus.tap("OK")  # An alert comes first.
            stylus.type(f"{rest[0]}\n")
        else:
            stylus.tap(word)


@pytest.mark.parametrize("build", ["pdb", "1999.pdb"])
@pytest.mark.parametrize("name", ["lamps", "scribble"])
def test_the_reference_applets_make_their_recorded_calls(reference, monkeypatch, name, build):
    folder = reference / "pocketc" / "applets"
    wanted = [json.loads(line) for line in (folder / f"{name}.calls").read_text().splitlines()]
    calls, note = [], Pace._note_call

    def listen(pace, name, arguments, result):
        note(pace, name, arguments, result)
        values = [v.decode("latin-1") if isinstance(v, bytes) else v for v in (*arguments, result)]
        calls.append([name, values[:-1], values[-1]])

    monkeypatch.setattr(Pace, "_note_call", listen)
    stylus = execute(load((folder / f"{name}.{build}").read_bytes()))
    play_by_hand(stylus, (folder / f"{name}.input").read_text())
    stylus.expect(LIST)
    lengths = {call[0]: len(call) for call in wanted}
    assert [call[: lengths[call[0]]] for call in calls if call[0] in lengths] == wanted
