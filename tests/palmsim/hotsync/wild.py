"""Any bytes, as a Palm file, a zip or a backup. Nothing but a line in the log may come of them."""

import json
import re
import zipfile
from datetime import datetime
from functools import cache
from io import BytesIO
from pathlib import Path

from palmsim.drive import Stylus
from palmsim.events import Restart
from palmsim.formats import doc, pdb
from palmsim.hotsync import archive, backup
from palmsim.session.catalog import find_applets
from palmsim.storage.memory import Memory
from palmsim.storage.trash import Trash
from tests.inside import session_of
from tests.palmsim.samples import synced, zipped

FIXTURES = Path(__file__).parents[2] / "fixtures"
APPLETS = find_applets().applets
WHEN = datetime(2001, 2, 3)
APART = b"\n@@@"  # Between the members of an unrolled backup, which has no checksums to break.
TOKEN = re.compile(rb'"(?:[^"\\]|\\.){0,60}"(?!:)|-?\d+|true|false|null|\[[^][]*]|{[^{}]*}')
ODD = rb'null true -1 0 1 7 0.5 1e999 NaN 99999999999999999999 "" "x" "\ud800" [] [[]] {} [null]'


@cache
def seeds(kind):
    if kind == "pdb":
        head, *_ = (plain := doc.write("Tale", "", WHEN)).records
        head = pdb.PdbRecord(b"\0\2" + head.data[2:8] + b"\0\1" + head.data[10:])
        packed = plain._replace(records=(head, pdb.PdbRecord(b"// ab\r\n\x80\x1f\xe1\2\xe9\0")))
        memos = zipfile.ZipFile(FIXTURES / "51bb54a/backup.zip").read("palm/MemoDB.pdb")
        found = [path.read_bytes() for path in sorted(FIXTURES.rglob("*.p[dr][bc]"))]
        return [pdb.encode(packed), memos, *(data for data in found if len(data) < 4000)]
    old = [(FIXTURES / "51bb54a" / name).read_bytes() for name in ("backup.zip", "rescue.zip")]
    synced(memory := Memory(), old[0], "b.zip", APPLETS)
    if kind != "zip":
        return list(map(_unrolled, old if kind == "backup-1" else [backup.pack(memory)]))
    members = {"é/a.txt": b"// A\r\n", "b.pdb": seeds("pdb")[0], "c.zip": zipped({"d": b"d"})}
    folder = archive.pack([*members.items(), ("e", "why")], WHEN, folder=True)
    inner = zipped({archive.BACKUP_NAME: backup.pack(Memory())})
    return [zipped(members), b"MZ" + zipped(members), folder, inner, backup.pack(Memory())]


def _unrolled(data):
    """A group's entries are a line each, and the larger databases are left out."""
    members = []
    for name in (file := zipfile.ZipFile(BytesIO(data))).namelist():
        content = file.read(name)
        if name.startswith("palmsim/"):
            lines = (f"{key}\t{text}" for key, text in json.loads(content).items())
            content = "\n".join(line for line in lines if len(line) < 4000).encode()
        if len(content) < 30_000:
            members.append(name.encode() + b"\n" + content)
    return APART.join(members)


def _rolled(data):
    members = {}
    for member in data.split(APART):
        name, _, content = member.partition(b"\n")
        if name.startswith(b"palmsim/"):
            lines = content.decode(errors="replace").split("\n")
            content = json.dumps(dict(line.partition("\t")[::2] for line in lines)).encode()
        members[name[:99].decode(errors="replace").replace("\0", "") or "x"] = content
    return zipped(members)


def with_odd_values(data, random):
    """Still JSON, so that it gets past the parser."""
    for _ in range(random.randint(1, 6)):
        if found := TOKEN.search(data, random.randrange(len(data) + 1)):
            data = data[: found.start()] + random.choice(ODD.split()) + data[found.end() :]
    return data


def exercise(kind, data):
    """Returns whether any of it was used."""
    file = _rolled(data) if kind.startswith("backup") else data
    stylus = None if kind == "zip" else Stylus()
    memory = session_of(stylus).memory if stylus else Memory()
    used = not all(line.error for line in synced(memory, file, "f", APPLETS))
    json.dumps(memory.groups, ensure_ascii=False).encode()  # It can be saved.
    if used and stylus:
        _visit(stylus, kind)
        backup.pack(memory)
    return used


def _visit(stylus, kind):
    if kind != "pdb":
        session_of(stylus).send(Restart())
        for word in "hattrick", "marbles", "calc", "prefs", "hotsync":
            stylus.open(word)
            stylus.check()
    stylus.open("pocketc")
    stylus.open("memo")
    for key in "pagedown", "pagedown", *["down"] * 11, "enter", "x":
        stylus.key(key)
    stylus.open("launcher")
    stylus.key("ctrl+t")
    for _ in Trash(session_of(stylus).memory).items()[:3]:
        if "Restore" in stylus.names():
            stylus.tap("Restore")
