"""Installing a Python applet, which only `palmsim install FILE.py` does."""

from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.session.catalog import Catalog, applet_folder
from palmsim.session.python_file import Note, checksum, load_file, word_for
from palmsim.storage.files import write_atomically


def install_applet(path: Path, folder: Path, catalog: Catalog) -> None:
    """Copy it to the data folder, and note its manifest there."""
    source = path.read_bytes()
    manifest = load_file(path)
    same = (
        old for old in applet_folder(folder).glob("*.py") if word_for(old.stem) == manifest.word
    )
    target = next(same, applet_folder(folder) / f"{manifest.word}.py")
    known = Catalog(catalog.applets)
    known.add_installed(folder)
    known.applets = [applet for applet in known.applets if applet.file != str(target)]
    try:
        known.check_free(manifest)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

    # Several file names make one word, so a new version is told by its file's name or its own.
    replaced = target.read_bytes() if target.exists() else None
    old = Note() if replaced is None else Note.beside(target)
    renamed = old.name not in ("", manifest.name)
    if renamed and old.origin not in ("", path.name):
        raise InputError(
            f"{path}: the word {manifest.word!r} is taken by {old.name}, from {old.origin}; "
            "rename this file, or delete that applet first"
        )
    copy = None
    if replaced is not None and replaced != source:
        copy = folder / "replaced-applets" / target.name
        copy.parent.mkdir(exist_ok=True)
        write_atomically(copy, replaced)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(target, source)
    Note(checksum(source), path.name).describing(manifest).write_beside(target)

    verb = "Installed" if replaced is None else "Replaced"
    both = f"{old.name} with " if renamed else ""
    print(f"{verb} {both}{manifest.name}, as {manifest.word!r}.")
    if copy:
        print(f"The one that it replaced is kept as {printable(str(copy))}")
    print("It is in PocketC's list the next time the handheld opens.")
