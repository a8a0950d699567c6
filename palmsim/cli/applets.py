"""Applets that are brought in for one run: by --applet, and by `palmsim play`."""

import os
from argparse import Namespace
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
    if name.lower().endswith(".py"):
        return add_python(Path(name), catalog).word
    if not catalog.find(name) and os.path.isfile(name):  # noqa: PTH113 (Path.is_file may raise)
        return _add_pocketc(Path(name), catalog).word
    if not (catalog.find(name) or options.data_dir):
        catalog.add_installed(data_folder(options))
    if found := catalog.find(name):
        return found.word
    words = ", ".join(applet.word for applet in catalog.applets)
    message = f"there is no applet {name!r}, and no such file. There are: {words}"
    raise InputError("\n".join([message, *catalog.failures]))


def add_python(path: Path, catalog: Catalog) -> Manifest:
    """For this run, it takes the place of any version that is installed."""
    new = load_file(path)
    catalog.applets[:] = [
        old
        for old in catalog.applets
        if old.name != new.name and not (old.file and old.word == new.word)
    ]
    catalog.check_free(new)
    catalog.applets.append(new)
    catalog.third_party.add(new.word)
    return new


def _add_pocketc(path: Path, catalog: Catalog) -> Manifest:
    """Add a PocketC applet, or its source."""
    catalog.applets.append(manifest_for(read_program(path), catalog.applets))
    return catalog.applets[-1]
