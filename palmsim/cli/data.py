"""`palmsim scores`, `install` and `backup`. All are safe while a handheld is open."""

import json
import os
from argparse import Namespace
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path

from palmsim.cli.common import complain, data_folder
from palmsim.cli.python_applets import install_applet
from palmsim.errors import InputError, printable
from palmsim.formats import beam
from palmsim.hotsync.archive import BACKUP_NAME, read_incoming
from palmsim.hotsync.backup import APPLETS, TRASH, write_backup
from palmsim.hotsync.install import Installer
from palmsim.hotsync.log import LogLine, write_log
from palmsim.session.catalog import Catalog, applet_folder
from palmsim.storage import files
from palmsim.storage.databases import Databases
from palmsim.storage.datafile import DataFile
from palmsim.storage.memory import Memory
from palmsim.storage.records import every_record, export
from palmsim.storage.trash import Trash
from palmsim.words import counted
from palmsim.work import at_once

_KEYS = ("game", "mode", "name", "score", "date")


def _refusal(message: str) -> InputError:
    """A line break in it is part of a path."""
    return InputError(printable(message))


def _read(folder: Path) -> Memory:
    file = DataFile(folder, complain)
    try:
        groups = file.read()
    except OSError as error:
        if not (groups := file.glance()):
            raise _refusal(f"{folder}: {files.cause(error)}") from None
    return Memory(groups)


def scores(options: Namespace, catalog: Catalog) -> None:
    folder = data_folder(options)
    catalog.add_installed(folder)  # For their names.
    records = every_record(_read(folder))
    if options.export:
        files.check_replaceable(options.export, "an earlier export", _is_export)
        try:
            files.write_atomically(options.export, export(records, datetime.now()))
        except OSError as error:
            raise _refusal(f"{options.export}: cannot write it: {files.cause(error)}") from None
    if options.json:
        for record in records:
            print(json.dumps({key: getattr(record, key) for key in _KEYS}))
        return
    if options.export:
        print(f"Wrote {counted(len(records), 'record')} to {printable(str(options.export))}")
        return
    for (game, mode), table in groupby(records, lambda record: (record.game, record.mode)):
        manifest = catalog.find(game)
        print((manifest.name if manifest else game) + (f": {mode}" if mode != game else ""))
        for rank, record in enumerate(table, 1):
            print(f"{rank:4}  {printable(record.name):16}  {record.score:9,}  {record.date}")
        print()
    print("" if records else "No high scores yet. ", end="")
    print(f"Data folder: {printable(str(folder.absolute()))}")


def _is_export(data: bytes) -> bool:
    return beam.kind_of(data) == beam.BEAM


def install(options: Namespace, catalog: Catalog) -> int:
    """Nothing is reported before it is saved, and a bad file does not stop the rest."""
    folder, status = data_folder(options), 0
    paths: list[Path] = options.files
    applets = [path for path in paths if path.suffix.lower() == ".py"]
    for path in applets:  # First, since the other files may hold their records.
        try:
            install_applet(path, folder, catalog)
        except (InputError, OSError) as error:
            said = str(error if isinstance(error, InputError) else _unreadable(path, error))
            for part in path.parts:  # The message may have lines of its own.
                said = said.replace(part, printable(part))
            complain(said)
            status = 2
    catalog.add_installed(folder)
    # Given all that `backup` wrote, what was in the trash goes back there, by way of the zip.
    trashes = [path.with_name(TRASH) for path in paths if path.name == BACKUP_NAME]
    others = [path for path in paths if path not in (*applets, *trashes)]
    for line in _hotsync(others, folder, catalog):
        if line.error:
            complain(str(line))
            status = 2
        else:
            print(printable(line.outcome) if [line.name] == list(map(str, paths)) else line)
    return status


def _unreadable(path: Path, error: OSError) -> LogLine:
    return LogLine(str(path), f"cannot read it: {files.cause(error)}", error=True)


def _hotsync(paths: list[Path], folder: Path, catalog: Catalog) -> list[LogLine]:
    if not any(map(os.path.exists, paths)):  # So that a slip of the keys makes no data folder.
        return [LogLine(str(path), "cannot read it: it is not there", error=True) for path in paths]
    lines: list[LogLine] = []
    try:
        with closing(DataFile(folder, complain)) as file, file.editing() as memory:
            installer = Installer(memory, catalog.applets)
            for path in paths:
                try:
                    lines += at_once(installer.take(str(path), read_incoming(path)))
                except OSError as error:
                    lines.append(_unreadable(path, error))
            write_log(memory, lines)
    except OSError as error:
        raise _refusal(f"{folder}: nothing was installed: {files.cause(error)}") from None
    return lines


def backup(options: Namespace, catalog: Catalog) -> None:
    folder, target = data_folder(options), Path(options.folder)
    if target.resolve() == folder.resolve():
        raise _refusal(f"{target} holds the handheld's own files: choose another folder")
    if not folder.is_dir():
        raise _refusal(f"{folder}: there is no such data folder")
    memory, applets = _read(folder), sorted(applet_folder(folder).glob("*.py"))
    if not (memory.groups or applets):
        raise _refusal(f"{folder}: it holds no handheld, so there is nothing to back up")
    try:
        whole, earlier = write_backup(memory, applets, target)
    except OSError as error:
        raise _refusal(f"{error.filename}: cannot write it: {files.cause(error)}") from None
    databases = counted(len(list(Databases(memory))), "Palm database")
    said = [
        f"Wrote {databases} to {target}",
        f"Those, the games and the trash are also in {whole}, which install restores.",
    ]
    if any(item.kind != "game" for item in Trash(memory).items()):
        said.append(f"Memos and databases from the trash are in {target / TRASH}")
    if applets:
        said.append(f"Python applets are only in {target / APPLETS}: install each by its name.")
    if earlier:
        said.append(f"The backup before is now {earlier.name}")
    print("\n".join(map(printable, said)))
