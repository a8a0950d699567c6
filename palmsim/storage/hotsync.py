"""Taking files in. What a file becomes depends on its content, never on its name."""

import re
from collections.abc import Callable, Generator, Iterable
from hashlib import sha256

from palmsim.errors import InputError, printable
from palmsim.formats import doc, latin, pdb
from palmsim.manifest import Manifest
from palmsim.storage import archive, backup, database, memodb, textfile
from palmsim.storage.log import Line, Steps, cause_of
from palmsim.storage.memory import SYNCED, Memory
from palmsim.storage.memos import MEMO_LIMIT, Memo, Memos, import_memos
from palmsim.storage.records import merge, read_beam
from palmsim.storage.restore import restore
from palmsim.storage.shelf import Shelf

APPLET_TYPE = b"PCvm"

_APPLET_RESOURCE = b"PCpc", 1001
_BUILT_IN = {(b"appl", b"PktC"): "PocketC", (b"libr", b"MthL"): "MathLib"}
_CODES = re.compile(rb"[ -~]{8}")  # A type and a creator, as nearly every Palm file has them.
_PYTHON = re.compile(r"^(from|import) palmsim\b", re.MULTILINE)


def sync(
    files: Iterable[tuple[str, bytes]],
    memory: Memory,
    manifests: Iterable[Manifest],
    check: Callable[[bytes], object],
) -> Steps:
    """Take in each (name, bytes). `check` raises InputError for a damaged PocketC applet."""
    installer, lines = _Installer(memory, list(manifests), check), []
    for name, data in files:
        lines += yield from installer.take(name, data)
        memory.signal(SYNCED, sha256(data).hexdigest())
        memory.urgent = True
        yield
    return [Line(printable(name), printable(outcome), error) for name, outcome, error in lines]


def is_records(data: bytes) -> bool:
    """Whether a file says that it is ours, even if damaged. Such a one is beamed, not synced."""
    return database.is_ours(data)


def is_applet(data: bytes) -> bool:
    """Whether a file says that it is a PocketC applet, as a .pdb or a .prc."""
    try:
        header = pdb.header(data)
    except ValueError:
        return False
    return _APPLET_RESOURCE in pdb.resources(data) if header.is_prc else header.type == APPLET_TYPE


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


class _Installer:
    def __init__(
        self, memory: Memory, manifests: list[Manifest], check: Callable[[bytes], object]
    ) -> None:
        self._memory, self._manifests, self._check = memory, manifests, check
        self._shelf, self._memos = Shelf(memory), Memos(memory)

    def take(self, name: str, data: bytes, *, in_zip: bool = False) -> Steps:
        try:
            if in_zip and archive.is_zip(data):
                raise InputError("a zip in a zip is not opened")
            if database.is_oversize(data, limit := database.limit_for(data)):
                raise InputError(f"this file is over the limit of {limit >> 20} MiB")
            if database.is_backup(data):
                return (yield from self._backup(name, data))
            if archive.is_zip(data):
                return (yield from self._zip(name, data))
            if is_records(data):
                return (yield from self._records(name, data, in_zip))
            return [Line(name, (yield from self._other(name, data)))]
        except (InputError, OSError) as error:
            return [Line(name, f"{cause_of(error)}.", error=True)]

    def _backup(self, name: str, data: bytes) -> Steps:
        contents = yield from backup.unpack(data)
        lines = yield from restore(contents, self._memory, self._manifests)
        named = [line._replace(name=f"{name}: {line.name}") for line in lines]
        return named or [Line(name, "This backup is of an empty handheld.")]

    def _zip(self, name: str, data: bytes) -> Steps:
        lines = []
        for member in archive.members(data):
            title = f"{name}: {member.name[-100:]}"
            if member.trouble:
                lines.append(Line(title, f"{member.trouble}.", error=True))
            else:
                lines += yield from self.take(title, member.data, in_zip=True)
            yield
        useless = all(line.error for line in lines)
        lines = [Line(n.name, f"Passed over: {n.outcome}") if n.error else n for n in lines]
        if useless:
            lines.append(Line(name, "nothing in this zip could be used.", error=True))
        return lines

    def _records(self, name: str, data: bytes, in_zip: bool) -> Steps:
        receipt = yield from merge(read_beam(data), self._memory, self._manifests)
        refusals = [Line(name, f"refused {who}: {why}.", True) for who, why in receipt.refused]
        if in_zip and refusals and not (receipt.added or receipt.already or receipt.missed):
            return refusals  # So that it does not count as used.
        return [Line(name, receipt.summary), *refusals]

    def _other(self, name: str, data: bytes) -> Generator[None, None, str]:
        if not data:
            raise InputError("this file is empty")
        coded = _CODES.fullmatch(data[60:68]) and b"\0" in data[:32]
        if not coded and (text := textfile.text_of(data)) is not None:
            if _PYTHON.search(text):
                raise InputError("a Python applet is installed only by palmsim install FILE.py")
            return (yield from self._text(re.split(r"[/\\]|: ", name)[-1], text))
        try:
            if not coded and not pdb.header(data).entries:
                raise ValueError("any binary file with a run of zeros would pass for one")
            return (yield from self._palm_file(data))
        except ValueError as error:
            if coded:
                raise InputError(f"this Palm database is damaged: {error}") from None
            raise InputError("this is not a Palm database, a zip or text") from None

    def _palm_file(self, data: bytes) -> Generator[None, None, str]:
        """Raises ValueError if it is none, or is damaged."""
        header = pdb.header(data)
        kind = header.type, header.creator
        if is_applet(data):
            self._check(data)
            return self._keep(data, "a PocketC applet")
        if header.is_prc:
            if kind in _BUILT_IN:
                return f"Not needed: {_BUILT_IN[kind]} is built in."
            raise InputError(f'"{header.name}" is 68000 code, which palmsim does not run')
        if header.name == memodb.NAME and kind == (memodb.TYPE, memodb.CREATOR):
            return (yield from self._memo_database(pdb.decode(data)))
        if kind != (doc.TYPE, doc.CREATOR):
            return self._keep(data, "a database")
        try:
            text = doc.read(pdb.decode(data), MEMO_LIMIT)
        except ValueError as error:
            return f"{self._keep(data, 'a database')} As a DOC it cannot be read: {error}."
        # A header is included by its DOC's name, which a memo would lose.
        if len(text) > MEMO_LIMIT or "\0" in text or header.name.lower().endswith(".h"):
            return self._keep(data, "a DOC")
        return (yield from self._text(header.name, text))

    def _keep(self, data: bytes, what: str) -> str:
        name = pdb.header(data).name
        old = self._shelf.find(name)
        if old and self._shelf.raw(name) == data:
            return f'"{name}" is already here.'
        self._shelf.install(data)
        replaced = " It replaces the one that was here." if old else ""
        return f'Installed "{name}", {what}.{replaced}'

    def _text(self, file_name: str, text: str) -> Generator[None, None, str]:
        fitted = latin.nearest(text)
        if len(fitted) > MEMO_LIMIT:
            outcome = self._long_text(file_name, fitted)
        else:
            memo = Memo(fitted)
            if not self._memos.lacking([memo]):
                return "Already in Memo Pad."
            twin = any(other.title == memo.title for other in self._memos.all())
            self._memos.add(fitted)
            outcome = f'Added the memo "{memo.title[:40]}".'
            if twin:
                outcome += " An earlier memo has the same first line."
            outcome += _misleading(file_name, fitted)
        yield
        if lacking := latin.unfit(text):
            shown = " ".join(lacking[:8]) + (" and more" if lacking[8:] else "")
            outcome += f" Palm Latin lacks {shown}, so the nearest letters stand in."
        return outcome

    def _long_text(self, file_name: str, text: str) -> str:
        name = latin.nearest(file_name).replace("\0", "?")
        # The end is kept, since a suffix tells PocketC that it is a source.
        name = name[-pdb.NAME_LIMIT :] or "Text"
        data = pdb.encode(doc.write(name, text))
        if (old := self._shelf.find(name)) and old.type != doc.TYPE:
            data = pdb.renamed(data, self._shelf.spare_name(name, data))
        return self._keep(data, "a DOC too long for a memo")

    def _memo_database(self, source: pdb.Pdb) -> Generator[None, None, str]:
        memodb.adopt_block(self._memos, source.app_info)
        memos = list(memodb.memos_in(source))
        short = [memo for memo in memos if len(memo.text) <= MEMO_LIMIT]
        notes = [(yield from import_memos(self._memos, short))]
        for memo in memos:
            if len(memo.text) > MEMO_LIMIT:
                name = memo.title.strip()[: pdb.NAME_LIMIT] or "Memo"
                data = pdb.encode(doc.write(name, memo.text))
                data = pdb.renamed(data, self._shelf.spare_name(name, data))
                notes.append(self._keep(data, "a DOC too long for a memo"))
                yield
        if deleted := len(source.records) - len(memos):
            notes.append(f"Left out {deleted:,} marked as deleted.")
        return " ".join(notes)
