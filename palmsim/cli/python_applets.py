"""Installing a Python applet, which only `palmsim install FILE.py` does."""

from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.session.catalog import Catalog, applet_folder, load_file
from palmsim.storage import files


def install_applet(path: Path, folder: Path, catalog: Catalog) -> None:
    source = path.read_bytes()
    manifest = load_file(path)
    target = applet_folder(folder) / f"{manifest.word}.py"
    known = Catalog(list(catalog.applets), [])
    known.add_installed(folder)
    old = next((applet for applet in known.applets if applet.file == str(target)), None)
    if old:
        known.applets.remove(old)
    try:
        known.check_free(manifest)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

    # Several file names make one word, so a new version is told by its file's name or its own.
    origins = dict[str, str]()
    origin = origins.get(manifest.word, path.name)
    if old and old.name != manifest.name and origin != path.name:
        raise InputError(
            f"{path}: the word {manifest.word!r} is taken by {old.name}, from {origin}; "
            "rename this file, or delete that applet first"
        )
    verb, copy = "Installed", None
    if target.exists():
        verb = "Replaced"
        if (replaced := target.read_bytes()) != source:
            copy = folder / "replaced-applets" / target.name
            copy.parent.mkdir(exist_ok=True)
            files.write_atomically(copy, replaced)
    target.parent.mkdir(parents=True, exist_ok=True)
    files.write_atomically(target, source)
    origins[manifest.word] = path.name
    both = f"{old.name} with " if old and old.name != manifest.name else ""
    print(f"{verb} {both}{manifest.name}, as {manifest.word!r}.")
    if copy:
        print(f"The one that it replaced is kept as {printable(str(copy))}")
    print("It is in PocketC's list the next time the handheld opens.")
