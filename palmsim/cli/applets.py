"""Applets that are brought in for one run: by --applet, and by `palmsim play`."""

import os
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from palmsim.apps.pocketc.installed import manifest_for
from palmsim.cli.common import data_folder
from palmsim.cli.programs import read_program
from palmsim.errors import InputError
from palmsim.manifest import Manifest
from palmsim.session.catalog import Catalog
from palmsim.session.python_file import load_file


def add_applets(options: Namespace, catalog: Catalog) -> str | None:
    """Add the applets of --data-dir and the one that --applet names, and return its word."""
    if options.data_dir:
        catalog.add_installed(data_folder(options))
    name = options.applet
    if not name:
        return None
    is_file = os.path.isfile(name)  # noqa: PTH113 (Path.is_file may raise)
    if name.lower().endswith(".py") or (is_file and not catalog.find(name)):
        return add_file(Path(name), catalog).word
    if not (catalog.find(name) or options.data_dir):
        catalog.add_installed(data_folder(options))
    if found := catalog.find(name):
        return found.word
    words = ", ".join(applet.word for applet in catalog.applets)
    message = f"there is no applet {name!r}, and no such file. There are: {words}"
    raise InputError("\n".join([message, *catalog.failures]))


def add_file(
    path: Path, catalog: Catalog, others: Iterable[Manifest] = (), used: set[Path] | None = None
) -> Manifest:
    """Python or PocketC. The latter takes no name of the `others`, and adds its files to `used`."""
    if path.suffix.lower() == ".py":
        new = load_file(path)
        # For this run, it takes the place of any version that is installed.
        catalog.applets[:] = [
            old
            for old in catalog.applets
            if old.name != new.name and not (old.file and old.word == new.word)
        ]
        catalog.check_free(new)
        catalog.third_party.add(new.word)
    else:
        new = manifest_for(read_program(path, used=used), [*catalog.applets, *others])
    catalog.applets.append(new)
    return new
