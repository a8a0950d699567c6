"""`palmsim scores` and `palmsim install`. Both are safe while a handheld is open."""

import json
from argparse import Namespace
from datetime import datetime
from itertools import groupby
from pathlib import Path

from palmsim.cli.common import complain, data_folder
from palmsim.errors import InputError, printable
from palmsim.runtime.catalog import Catalog, applet_folder, load_file
from palmsim.storage import database, files
from palmsim.storage.folder import DataFolder
from palmsim.storage.memory import Memory
from palmsim.storage.records import every_record, export, merge, read_beam

_KEYS = ("game", "mode", "name", "score", "date")


def _load(folder: DataFolder) -> Memory:
    memory = Memory(folder.load())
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
        count = f"{len(records)} record{'s' * (len(records) != 1)}"
        print(f"Wrote {count} to {printable(str(options.export))}")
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
    path: Path = options.file
    try:
        data = files.read_limited(path)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {files.cause(error)}") from None
    if path.suffix.lower() == ".py":
        _install_applet(path, data_folder(options), catalog)
        return 0
    try:
        records = read_beam(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    folder = DataFolder(data_folder(options))
    memory = _load(folder)
    merging = merge(records, memory, catalog.applets)
    try:
        while True:
            next(merging)
    except StopIteration as end:
        report = end.value
    folder.update(memory.take_changes())
    if notices := folder.take_notices():
        raise InputError(" ".join(notices))
    print(report.summary)
    for name, reason in report.refused:
        complain(f"{path}: refused {name}: {reason}")
    return 2 if report.refused else 0


def _install_applet(path: Path, folder: Path, catalog: Catalog) -> None:
    manifest = load_file(path)
    target = applet_folder(folder) / f"{manifest.word}.py"
    catalog.add_installed(folder)
    catalog.applets[:] = [applet for applet in catalog.applets if applet.file != str(target)]
    try:
        catalog.check_free(manifest)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    verb = "Replaced" if target.exists() else "Installed"
    target.parent.mkdir(parents=True, exist_ok=True)
    files.write_atomically(target, path.read_bytes())
    print(f"{verb} {manifest.name}, as {manifest.word!r}.")
    print("It is in PocketC's list the next time the handheld opens.")
