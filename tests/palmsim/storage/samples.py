"""Files to install, made for the tests."""

import io
import struct
import zipfile

from games.common.search import finish
from palmsim.errors import InputError
from palmsim.formats import pdb
from palmsim.formats.pdb import Pdb, PdbRecord
from palmsim.manifest import Manifest
from palmsim.storage import hotsync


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


def check(data):
    if data.endswith(b"broken"):
        raise InputError("Invalid applet database")


def synced(memory, data, name="file", manifests=MANIFESTS):
    return finish(hotsync.sync([(name, data)], memory, manifests, check))
