"""Files to install, made for the tests, and short ways to say what a handheld holds."""

import io
import struct
import zipfile

from games.common.search import finish
from palmsim.formats import memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.hotsync.install import Installer
from palmsim.manifest import Manifest
from palmsim.storage.databases import Databases
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash


def verify(record):
    if record.play != str(record.score):
        raise ValueError("its score does not follow")


MANIFESTS = [Manifest("Sums", "sums", object, verify=verify)]


def palm(name, *records, kind=b"user", creator=b"PktC"):
    return Pdb(name, kind, creator, tuple(map(PdbRecord, records)))


def palm_file(name, *records, **codes):
    return pdb.encode(palm(name, *records, **codes))


def prc(name, kind=b"appl", creator=b"Test", resource=(b"code", 1)):
    head = palm_file(name, kind=kind, creator=creator)
    head = head[:32] + b"\0\1" + head[34:76] + b"\0\1"
    return head + struct.pack(">4sHI", *resource, 88) + b"body"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for name, data in members.items():
            file.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def memo_file(*memos):
    return pdb.encode(memodb.holding(Memo(m) if isinstance(m, str) else m for m in memos))


def synced(memory, data, name="file", manifests=MANIFESTS):
    return finish(Installer(memory, manifests).take(name, data))


def texts(memory):
    return [memo.text for memo in Memos(memory)]


def names(memory):
    return [database.name for database in Databases(memory).installed()]


def trashed(memory):
    """The kind, name and reason of each item, the newest first."""
    return [item[1:4] for item in Trash(memory).items()]
