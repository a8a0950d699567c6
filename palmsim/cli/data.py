"""`palmsim scores`, `install` and `backup`. All are safe while a handheld is open."""

import json
from argparse import Namespace
from contextlib import suppress
from datetime import datetime
from itertools import chain, count, groupby
from pathlib import Path

from palmsim.cli.common import complain, data_folder
from palmsim.errors import InputError, printable
from palmsim.session.catalog import Catalog
from palmsim.storage import database, files
from palmsim.storage.folder import SHELF_FOLDER, DataFolder
from palmsim.storage.log import Line
from palmsim.storage.memory import Memory
from palmsim.storage.records import every_record, export
from palmsim.words import counted

BACKUP_NAME = "palmsim-backup.zip"

_NO_SEAT = 0  # Windows count from 1.
_KEYS = ("game", "mode", "name", "score", "date")


def _load(folder: DataFolder) -> Memory:
    memory = Memory(folder.load(), _NO_SEAT)
    for notice in folder.take_notices():
        complain(notice)
    return memory


def scores(options: Namespace, catalog: Catalog) -> None:
    folder = DataFolder(data_folder(options))
    records = every_record(_load(folder))
    if options.export:
        _check_replaceable(options.export)
        try:
            files.write_atomically(options.export, export(records, datetime.now()))
        except OSError as error:
            raise InputError(f"{options.export}: cannot write it: {files.cause(error)}") from None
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
    print(f"Data folder: {printable(str(folder.path.absolute()))}")


def _check_replaceable(path: Path) -> None:
    """An earlier export may be written over. A saved game or anyone else's file may not."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file: give the export a name, such as records.pdb")
    filled = path.is_file() and path.stat().st_size
    if filled and database.kind_of(files.read_limited(path)) != database.BEAM:
        raise InputError(f"{path} exists and is not an earlier export: choose another name")


def install(options: Namespace, catalog: Catalog) -> int:
    """Each file is saved before it is reported, and a bad one does not stop the rest."""
    paths: list[Path] = options.files
    folder = DataFolder(data_folder(options))
    memory, status = _load(folder), 0
    for path in paths:
        try:
            lines = _take(path, folder, memory, catalog)
        except InputError as error:
            complain(str(error))
            status = 2
            continue
        _save(path, folder, memory)
        for line in lines:
            if line.error:
                complain(str(line))
                status = 2
            else:
                print(line.outcome if len(paths) == 1 and line.name == str(path) else line)
    return status


def _take(path: Path, folder: DataFolder, memory: Memory, catalog: Catalog) -> list[Line]:
    from palmsim.pocketc.program import check_applet
    from palmsim.storage import hotsync

    try:
        data = files.read_incoming(path)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {files.cause(error)}") from None
    if path.suffix.lower() == ".py":
        from palmsim.cli.python_applets import install_applet

        install_applet(path, folder.path, catalog)
        return []
    steps = hotsync.sync([(str(path), data)], memory, catalog.applets, check_applet)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        lines: list[Line] = end.value
        return lines


def _save(path: Path, folder: DataFolder, memory: Memory) -> None:
    try:
        folder.update(memory.take_changes())
    except OSError as error:
        place = error.filename or folder.path
        raise InputError(f"{path}: cannot write {place}: {files.cause(error)}") from None
    for notice in folder.take_notices():
        complain(notice)
    if folder.withheld:
        raise InputError(f"{path}: not all of it was saved")


def backup(options: Namespace, catalog: Catalog) -> None:
    """The Palm databases as ordinary files, and beside them one zip of everything."""
    from palmsim.storage.backup import pack, palm_files

    folder, target = DataFolder(data_folder(options)), Path(options.folder)
    if target.resolve() in (folder.path.resolve(), (folder.path / SHELF_FOLDER).resolve()):
        raise InputError(f"{target} holds the handheld's own files: choose another folder")
    memory = _load(folder)
    databases = palm_files(memory)
    try:
        target.mkdir(parents=True, exist_ok=True)
        earlier = _earlier_backup(target / BACKUP_NAME)
        for name, data in databases.items():
            files.write_atomically(_place_for(target / name, {data, *earlier}), data)
        whole = target / BACKUP_NAME if earlier else files.unused(target / BACKUP_NAME)
        files.write_atomically(whole, pack(memory, datetime.now()))
    except OSError as error:
        raise InputError(f"{error.filename}: cannot write it: {files.cause(error)}") from None
    print(f"Wrote {counted(len(databases), 'Palm database')} to {printable(str(target))}")
    print(f"Everything, the games too, is in {printable(str(whole))}, which install restores.")


def _earlier_backup(path: Path) -> set[bytes]:
    """The files that the last backup wrote here. Only those may be written over."""
    from palmsim.storage.backup import members

    with suppress(OSError, InputError):
        if database.is_backup(data := files.read_incoming(path)):
            return {member.data for member in members(data)}
    return set()


def _place_for(path: Path, replaceable: set[bytes]) -> Path:
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(
        place
        for place in chain([path], numbered)
        if not place.exists() or (place.is_file() and files.read_limited(place) in replaceable)
    )
