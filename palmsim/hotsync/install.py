"""Taking files in. What a file becomes depends on its content, never on its name."""

import re
from collections.abc import Iterable

from palmsim.errors import InputError
from palmsim.formats import beam, doc, latin, memodb, pdb
from palmsim.formats.memodb import Memo
from palmsim.formats.text import decode
from palmsim.hotsync import archive, backup
from palmsim.hotsync.archive import Archive
from palmsim.hotsync.log import LogLine, Steps, failure
from palmsim.hotsync.restore import Restorer
from palmsim.manifest import Manifest
from palmsim.pocketc.program import is_applet, load
from palmsim.storage import texts
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import MEMO_LIMIT, Memos, title_key
from palmsim.storage.records import merge, read_beam
from palmsim.words import free_name
from palmsim.work import Work

_MEMO_DATABASES = {memodb.NAME: memodb.CREATOR, "MemosDB-PMem": b"PMem", "Memo32DB": b"pn32"}
_BUILT_IN = {(b"appl", b"PktC"): "PocketC", (b"libr", b"MthL"): "MathLib"}
_STARTER_CODE = 4096  # Bytes. A starter only finds PocketC, and hands it a name.
_PALM_DESKTOP = b"\0\1PM"  # How its memopad.dat and .mpa archives begin.
_CODES = re.compile(rb"[ -~]{8}")  # A type and a creator, as nearly every Palm file has them.
_PYTHON = re.compile(r"^(from|import) palmsim\b", re.MULTILINE)
_SOURCE_TITLE = re.compile(r"(//|/\$)\s*\S")
_BACK_IT_UP = "Run palmsim backup with its folder as --data-dir, and install that backup"


class Installer:
    """One HotSync, of any number of files."""

    def __init__(self, memory: Memory, manifests: Iterable[Manifest]) -> None:
        self._memory, self._manifests = memory, list(manifests)
        self._databases, self._memos = Databases(memory), Memos(memory)
        self._added: set[int | str] = set()  # Memos and DOCs that this HotSync must not replace.
        self._unpacked = self._kept = 0  # Bytes, from the file in hand.

    def take(self, name: str, data: bytes) -> Steps:
        """Says what became of it, or of each of its members."""
        self._unpacked = self._kept = 0
        lines = yield from self._take(name, data, opens_zips=True)
        self._memory.urgent = True
        return lines

    def _take(self, name: str, data: bytes, *, opens_zips: bool, member: bool = False) -> Steps:
        try:
            limit = archive.limit_for(data)
            if len(data) <= limit and archive.is_zip(data):
                if not opens_zips:
                    raise InputError("a zip in a zip is not opened")
                return (yield from self._zip(name, Archive(data), member))
            if len(data) > beam.SIZE_LIMIT:
                raise InputError(f"this file is over the limit of {limit >> 20} MiB")
            if beam.is_ours(data):
                return (yield from self._records(name, data, member))
            return [LogLine(name, (yield from self._other(name, data)))]
        except (InputError, OSError) as error:
            return [failure(name, error)]

    def _zip(self, name: str, zipped: Archive, member: bool) -> Steps:
        if zipped.named(backup.MARK):
            return (yield from self._backup(name, zipped))
        opens_zips = zipped.is_folder and not member  # The user's own folder, which is not packed.
        self._unpacked += 0 if opens_zips else zipped.size
        if self._unpacked > archive.ZIP_LIMIT:
            raise InputError("this zip's members are over the limit of 64 MiB")
        lines, restored, beside = list[LogLine](), list[LogLine](), set[tuple[str, str]]()
        if inner := zipped.named(archive.BACKUP_NAME):  # It has what is beside it, but for applets.
            whole = Archive(zipped.read(inner))
            restored, beside = (yield from self._backup(name, whole)), backup.files_beside(whole)
            beside = {each for each in beside if not each[0].startswith(f"{backup.APPLETS}/")}
        folder = zipped.folder_of(archive.BACKUP_NAME)
        for info in filter(lambda info: info is not inner, zipped.members):
            title = f"{name}: {info.filename[-100:]}"
            try:
                data = zipped.read(info)
            except InputError as error:
                lines.append(LogLine(title, f"{error}.", error=True))
            else:
                if (info.filename.removeprefix(folder), beam.digest(data)) not in beside:
                    lines += yield from self._take(title, data, opens_zips=opens_zips, member=True)
            yield
        useless = not restored and all(line.error for line in lines)
        lines = [LogLine(n.name, f"Passed over: {n.outcome}") if n.error else n for n in lines]
        if zipped.named("system.lastgood"):  # Only its records have been taken.
            lines.append(LogLine(name, f"this is an earlier release's data. {_BACK_IT_UP}.", True))
        elif useless:
            what = "folder" if zipped.is_folder else "zip"
            lines.append(LogLine(name, f"nothing in this {what} could be used.", error=True))
        return restored + lines

    def _backup(self, name: str, zipped: Archive) -> Steps:
        lines = yield from Restorer(self._memory, self._manifests).restore(zipped)
        return [line._replace(name=f"{name}: {line.name}") for line in lines]

    def _records(self, name: str, data: bytes, member: bool) -> Steps:
        receipt = yield from merge(read_beam(data), self._memory, self._manifests)
        refusals = [LogLine(name, f"refused {who}: {why}.", True) for who, why in receipt.refused]
        if member and refusals and not (receipt.added or receipt.already or receipt.missed):
            return refusals  # So that it does not count as used.
        return [LogLine(name, receipt.summary), *refusals]

    def _other(self, name: str, data: bytes) -> Work[str]:
        if not data:
            raise InputError("this file is empty")
        if data.startswith(_PALM_DESKTOP):
            raise InputError(
                "this is Palm Desktop's own file of memos. Install MemoDB.pdb instead: "
                "look in the Backup folder, beside the memopad folder"
            )
        if data.startswith(b"SQLite format 3\0"):
            raise InputError(f"this is an SQLite file, perhaps a handheld's. {_BACK_IT_UP}")
        coded = _CODES.fullmatch(data[60:68]) and b"\0" in data[:32]
        if not coded and (decoded := decode(data)):
            if _PYTHON.search(decoded.text):
                raise InputError("a Python applet is installed only by palmsim install FILE.py")
            self._count_as_kept(data)
            outcome = yield from self._text(re.split(r"[/\\]|: ", name)[-1], decoded.text)
            if decoded.guess:
                outcome += f" It was read as {decoded.guess}: if that is wrong, save it as UTF-8."
            return outcome
        try:
            if not coded and not pdb.header(data).entries:
                raise ValueError("any binary file with a run of zeros would pass for one")
            return (yield from self._palm_file(data))
        except ValueError as error:
            if coded:
                raise InputError(f"this Palm database is damaged: {error}") from None
            raise InputError("this is not a Palm database, a zip or text") from None

    def _count_as_kept(self, data: bytes) -> None:
        if self._kept + len(data) > beam.SIZE_LIMIT:
            raise InputError("what is kept from one zip or folder would be over the limit of 8 MiB")
        self._kept += len(data)

    def _palm_file(self, data: bytes) -> Work[str]:
        """Raises ValueError if it is none, or is damaged."""
        header = pdb.header(data)
        kind = header.type, header.creator
        if header.is_prc and not is_applet(data):
            return _why_not_needed(data)
        self._count_as_kept(data)
        if is_applet(data):
            load(data)  # To refuse a damaged one.
            return self._keep(data, "a PocketC applet")
        if kind == (memodb.TYPE, _MEMO_DATABASES.get(header.name)):
            return (yield from self._memos.merge(pdb.decode(data)))
        if kind != (doc.TYPE, doc.CREATOR):
            return self._keep(data, "a database")
        try:
            doc.read(pdb.decode(data), MEMO_LIMIT)
        except ValueError as error:
            return f"{self._keep(data, 'a database')} As a DOC it cannot be read: {error}."
        return self._keep(data, "a DOC")

    def _keep(self, data: bytes, what: str) -> str:
        old = self._databases[pdb.header(data).name]
        if old.holds(data):
            return f'"{old.name}" is already here.'
        replaced = " The one that was here is in the trash." if old.exists else ""
        self._databases.install(data)
        return f'Installed "{old.name}", {what}.{replaced}'

    def _text(self, file_name: str, text: str) -> Work[str]:
        fitted = latin.nearest(text)
        if len(fitted) > MEMO_LIMIT:
            outcome = self._long_text(file_name, fitted)
        else:
            yield from self._memos.index()
            if twins := self._memos.by_text.get(fitted):
                self._added.update(twins)
                return "Already in Memo Pad."
            outcome = self._memo(Memo(fitted)) + _misleading(file_name, fitted)
        if _SOURCE_TITLE.match(fitted):
            outcome += yield from self._drop_other_form(file_name, fitted)
        if lacking := latin.unfit(text):
            shown = " ".join(lacking[:8]) + (" and more" if lacking[8:] else "")
            outcome += f" Palm Latin lacks {shown}, so the nearest letters stand in."
        return outcome

    def _drop_other_form(self, file_name: str, text: str) -> Work[str]:
        """An edit may take a program across the length that a memo can have."""
        title = title_key(text[:100])
        if len(text) > MEMO_LIMIT:
            yield from self._memos.index()
            number = self._memos.by_title.get(title)
            if number and number not in self._added:
                self._memos.delete(number)
                return " The shorter version, a memo, is in the trash."
            return ""
        name = latin.nearest(file_name)[-pdb.NAME_LIMIT :]
        old = self._databases[name]
        kept = name in self._added or not (old.exists and texts.is_doc(old))
        if kept or title_key(doc.first_line(old.records())) != title:
            return ""
        self._databases.delete(name)
        return " The longer version, a DOC, is in the trash."

    def _memo(self, memo: Memo) -> str:
        """A program is known by its first line, so an edited one takes the place of the last."""
        old, title = (
            self._memos.get(self._memos.by_title.get(title_key(memo.text), 0)),
            memo.title[:40],
        )
        if old and _SOURCE_TITLE.match(memo.title) and old.id not in self._added:
            self._memos.copy_to_trash(old, "replaced")
            self._added.add(self._memos.put(old._replace(text=memo.text), old).id)
            return f'Replaced the memo "{title}". The old one is in the trash.'
        self._added.add(self._memos.put(memo).id)
        twin = " An earlier memo has the same first line." if old else ""
        return f'Added the memo "{title}".{twin}'

    def _long_text(self, file_name: str, text: str) -> str:
        """Many files have one name, so it replaces only a program with its first line too."""
        # The end is kept, since a suffix tells PocketC that it is a source.
        wish = latin.nearest(file_name).replace("\0", "?") or "Text"
        draft, title = doc.write(wish, text, self._memory.now()), title_key(text[:100])

        def file(name: str) -> bytes:
            return pdb.encode(draft._replace(name=name))

        def taken(name: str) -> bool:
            old = self._databases[name]
            if not old.exists or old.holds(file(name)):
                return False
            same = title_key(doc.first_line(old.records())) == title
            return not (same and _SOURCE_TITLE.match(title)) or name in self._added

        name = wish[-pdb.NAME_LIMIT :]
        if taken(name):
            name = free_name(wish[5 - pdb.NAME_LIMIT :], taken, "{1} {0}")
        self._added.add(name)
        return self._keep(file(name), "a DOC too long for a memo")


def _why_not_needed(data: bytes) -> str:
    """Of a .prc that is no applet. Raises InputError for one that the user will miss."""
    header, resources = pdb.header(data), pdb.resources(data)
    if name := _BUILT_IN.get((header.type, header.creator)):
        return f"Not needed: {name} is built in."
    code = b"".join(
        content for (kind, _), content in resources.items() if kind in (b"code", b"libr")
    )
    if b"PktC" in code and len(code) < _STARTER_CODE:
        return "Not needed: it only starts an applet. The applet's own .pdb is the program."
    if code:
        raise InputError(f'"{header.name}" is 68000 code, which palmsim does not run')
    kinds = ", ".join(sorted({latin.decode(kind) for kind, _ in resources})[:8]) or "none"
    raise InputError(f'"{header.name}" holds only resources ({kinds}), which nothing here reads')


def _misleading(file_name: str, text: str) -> str:
    """A warning, where a memo is not what its file's name led the user to expect."""
    stem, _, suffix = file_name.rpartition(".")
    if suffix.lower() in ("zip", "pdb", "prc"):
        return f" The file is only text, though it is named .{suffix}."
    if text.startswith(("//", "/$")):
        return ""
    if suffix.lower() == "h":
        return f' To include it, give it the first line "/$ {file_name}".'
    if suffix.lower() in ("pc", "c"):
        return f' To compile it, give it the first line "// {stem}".'
    return ""
