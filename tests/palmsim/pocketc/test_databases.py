"""When an applet's writes reach its host, and what happens on a full Palm."""

import pytest
from palmsim.pocketc.builtins.shelf import size_of

from palmsim.cli.console import START, STORAGE_LIMIT
from palmsim.formats import pdb
from palmsim.formats.pdb import Pdb, PdbRecord
from tests.palmsim.pocketc.recording import Recorder, applet, printed

WRITE = 'dbcreate("D"); dbwrite("ab");'
LONG = 's = "x"; while (strlen(s) < 16000) s = s + s;'


def played(body, databases=()):
    host = Recorder(applet(body), databases)
    host.play()
    return host


def records(host, name="D"):
    return [record.data for record in host.databases[name].records]


@pytest.mark.parametrize(
    "then", ["", "exit();", "1 / 0;", "dbclose(); wait();", 'dbopen("none"); wait();']
)
def test_a_database_is_stored_when_it_is_closed_and_however_the_applet_ends(then):
    assert records(played(WRITE + then)) == [b"ab\0"]


@pytest.mark.parametrize("action", ["flush", "stop", "leave"])
def test_an_open_database_is_stored_when_the_host_says(action):
    host = played(WRITE + "wait();")
    assert (records(host), host.machine.unsaved) == ([], True)
    getattr(host.machine, action)()
    assert (records(host), host.machine.unsaved) == ([b"ab\0"], False)


def test_reading_stores_nothing_and_writing_keeps_the_rest():
    old = Pdb("D", b"DATA", b"addr", (PdbRecord(b"x", 0x13, 77),), 8, 2, app_info=b"info")
    assert played("dbopen(\"D\"); dbread('c'); dbbackup(1);", [old]).databases["D"] is old
    new = played("dbopen(\"D\"); dbwrite('y'); dbrec(9); dbwrite('z');", [old]).databases["D"]
    written = (PdbRecord(b"xy", 0x53, 77), PdbRecord(b"z", 0x40, 78))
    assert new == old._replace(records=written, modified=START, modifications=1)


def test_a_write_fails_at_once_on_a_full_palm_and_the_rest_is_kept():
    body = (
        f'string s; {LONG} dbcreate("D"); do dbrec(-1); while (dbwrite(s)); mmnew(); p(mmputs(s));'
    )
    host = played(body)
    assert host.machine.status.how == "ok"
    assert host.calls == [["puts", ["0 "]]]
    used = sum(len(pdb.encode(database)) for database in host.databases.values())
    assert used == sum(map(size_of, host.databases.values()))
    assert STORAGE_LIMIT - 16_393 < used <= STORAGE_LIMIT


@pytest.mark.parametrize(
    ("body", "out"),
    [
        ('int i; while (dbcreate("D" + i)) i++; p(i);', "511"),
        (f'string s; {LONG} dbcreate("D"); while (dbwrite(s)); p(dbsize());', "49155"),
        (WRITE + 'dbseek(2000000000); p(dbwritex(0, "i")); p(dbwritex(0, "s99999"));', "0 0"),
        (
            WRITE + 'dbseek(5); dbwritex(0, "c"); p(dbsize()); p(dbwritexc(0, "", 99999999));',
            "6 0",
        ),
        ('p(dbcreate("")); p(dbarcrec(0));', "0 0"),
        (WRITE + "p(dbremrec(1)); p(dbdelrec(-1));", "0 0"),
        (f'dbcreate("{"n" * 40}"); p(strlen(dbenum(1, "user", "")));', "31"),
    ],
    ids=range(7),
)
def test_limits(body, out):
    assert printed(body) == out


def test_a_save_that_fails_later_is_never_silent():
    host = played(WRITE + "wait();")
    host.databases.room = 0  # Another window has filled the Palm.
    with pytest.raises(OSError, match="full"):
        host.machine.flush()
    assert host.machine.unsaved
    assert host.machine.stop().message == "Unable to save database 'D': the Palm is full"


def test_each_change_to_a_memo_is_stored_at_once():
    host = Recorder(applet('mmnew(); mmputs("One\\n"); wait(); mmdelete(); wait();'))
    del host.databases["MemoDB"]
    host.play()
    assert records(host, "MemoDB") == [b"One\n\0"]
    host.play("key 32")
    assert records(host, "MemoDB") == []


def test_memos_and_an_open_memo_database_see_each_other():
    host = played(
        'dbopen("MemoDB"); dbwrite("A"); mmfind("A"); mmputs("B"); mmnew(); dbwrite(\'c\');'
    )
    assert records(host, "MemoDB") == [b"AB\0c", b"\0"]


def test_private_and_deleted_memos_are_not_found():
    memos = tuple(PdbRecord(b"T\nx\0", attributes) for attributes in (0x80, 0x10, 0))
    database = Pdb("MemoDB", b"DATA", b"memo", memos)
    assert printed('p(mmfindx("T")); p(mmopen(0)); p(mmopen(-1));', databases=[database]) == "2 0 0"
