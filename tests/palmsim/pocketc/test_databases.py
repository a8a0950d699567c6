"""What an applet's writes do to the databases, what goes to the trash, and a full Palm."""

import pytest

from palmsim.cli.console import START
from palmsim.formats import memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.storage.databases import ROOM_BYTES, Databases
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash
from tests.palmsim.pocketc.recording import Recorder, applet, printed

OLD = Pdb("D", b"user", b"PktC", (PdbRecord(b"a", 0, 1), PdbRecord(b"b", 0, 2)))
MEMOS = memodb.holding([Memo("A", "Garden"), Memo("B", private=True), Memo("C")])
WRITE = 'dbcreate("D"); dbwrite("ab");'
LONG = 's = "x"; while (strlen(s) < 16000) s = s + s;'


def played(body, databases=()):
    host = Recorder(applet(body), databases)
    host.play()
    return host


def whole(host, name="D"):
    return Databases(host.memory)[name].read()


def records(host, name="D"):
    return [record.data for record in whole(host, name).records]


def trashed(host):
    """The records of each thing in the trash, oldest first."""
    trash = Trash(host.memory)
    files = [pdb.decode(trash.content(item)) for item in reversed(trash.items())]
    return [b"".join(record.data for record in file.records) for file in files]


def test_reading_changes_nothing_and_writing_keeps_the_rest():
    old = Pdb("D", b"DATA", b"addr", (PdbRecord(b"x", 0x13, 77),), 8, 2, app_info=b"info")
    assert whole(played("dbopen(\"D\"); dbread('c'); dbbackup(1);", [old])) == old
    new = whole(played("dbopen(\"D\"); dbwrite('y'); dbrec(9); dbwrite('z');", [old]))
    assert [record[:2] for record in new.records] == [(b"xy", 0x53), (b"z", 0x40)]
    assert new == old._replace(records=new.records, modified=START, modifications=1)


@pytest.mark.parametrize(
    "change",
    [
        "dbwrite(1); dbrec(1); dbwrite(2);",
        "dberase();",
        "dbsetcat(3);",
        "dbarcrec(1);",
        "dbdelrec(1);",
        "dbremrec(0); dbremrec(0);",
        'dbcreate("D"); dbwrite(1); dbcreate("D");',
        'dbdelete(); dbcreate("D"); dbwrite(1); dbdelete();',
    ],
)
def test_a_database_from_before_goes_to_the_trash_once(change):
    assert trashed(played(f'dbopen("D"); {change}', [OLD])) == [b"ab"]


@pytest.mark.parametrize(
    "body",
    [
        'dbopen("D"); dbrec(-1); dbwrite(1); dbwrite(2); dbremrec(2); dbbackup(1);',
        'dbcreate("E"); dbwrite(1); dberase(); dbcreate("E"); dbdelete();',
        'mmnew(); mmputs("One"); mmputs("Two"); mmdelete();',
    ],
)
def test_appending_and_what_the_applet_made_need_no_copy(body):
    assert trashed(played(body, [OLD, MEMOS])) == []


def test_a_database_that_is_installed_over_the_applets_own_is_copied_too():
    host = played(WRITE + 'wait(); dbcreate("D");')
    Databases(host.memory).install(pdb.encode(OLD), copy=False)
    host.play("key 32")
    assert trashed(host) == [b"ab"]


@pytest.mark.parametrize(
    "change",
    [
        'mmopen(2); mmputs("x"); mmputs("y");',
        "mmopen(2); mmdelete();",
        "dbrec(2); dbwrite(1); dberase();",
        "dbrec(2); dbsetcat(1);",
        "dbarcrec(2); dbremrec(2);",
        "dbdelrec(2);",
        "dbremrec(2);",
    ],
)
def test_a_memo_goes_to_the_trash_alone(change):
    assert trashed(played(f'dbopen("MemoDB"); {change}', [MEMOS])) == [b"C\0"]


@pytest.mark.parametrize(
    "wipe", ['dbcreatex("MemoDB", "memo", "DATA");', 'dbopen("MemoDB"); dbdelete();']
)
def test_wiping_the_memos_puts_them_all_in_the_trash_and_keeps_the_categories(wipe):
    host = played(f'{wipe} mmnew(); mmputs("Mine"); {wipe}', [MEMOS])
    assert (records(host, "MemoDB"), trashed(host)) == ([], [b"A\0B\0C\0"])
    assert "Garden" in Memos(host.memory).categories()


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ('mmopen(1); wait(); mmputs("!");', ["B!", "C", "New"]),
        ("mmopen(1); wait(); mmdelete();", ["C", "New"]),
        ('mmopen(0); wait(); mmputs("!"); mmdelete();', ["B", "C", "New"]),
        ('dbopen("MemoDB"); dbrec(1); wait(); dberase();', ["", "C", "New"]),
        ('dbopen("MemoDB"); wait(); dberase(); dbwrite("!");', ["B", "C", "New"]),
        ('dbopen("MemoDB"); dbrec(3); wait(); dbwrite("!");', ["B", "C", "New", "!"]),
    ],
)
def test_the_open_memo_stays_the_same_while_others_come_and_go(body, left):
    host = played(body, [MEMOS])
    memos = Memos(host.memory)
    memos.delete(memos.ids()[0])
    memos.save(Memo("New"))
    host.play("key 32")
    assert [memo.text for memo in memos] == left


def test_a_memo_may_be_as_long_as_a_record():
    body = f'string s; {LONG} s = strleft(s, 16000); mmnew(); while (mmputs(s)); p(mmputs("x"));'
    host = played(body)
    assert ([len(memo.text) for memo in Memos(host.memory)], host.calls) == (
        [64_000],
        [["puts", ["0 "]]],
    )


def test_a_record_that_is_too_long_leaves_the_others_writable():
    old = OLD._replace(records=(PdbRecord(bytes(70_000)), *OLD.records))
    host = played("dbopen(\"D\"); dbwrite('x'); dbrec(1); dbwrite('y');", [old])
    assert records(host) == [bytes(70_000), b"ay", b"b"]


def test_a_write_fails_at_once_on_a_full_palm_and_the_memos_have_room_of_their_own():
    fill = f'string s; {LONG} dbcreate("D"); do dbrec(-1); while (dbwrite(s));'
    host = played(fill + "mmnew(); p(mmputs(s));")
    assert (host.machine.status.how, host.calls) == ("ok", [["puts", ["1 "]]])
    databases = Databases(host.memory)
    assert ROOM_BYTES - len(databases["D"].file()) == databases.room < 16_393


@pytest.mark.parametrize(
    ("body", "out"),
    [
        ('int i; while (dbcreate("D" + i)) i++; p(i);', "512"),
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


def test_each_change_to_a_memo_shows_at_once():
    host = Recorder(applet('mmnew(); mmputs("One\\n"); wait(); mmdelete(); wait();'))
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
