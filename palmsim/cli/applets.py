"""Applets that are brought in for one run: by --applet, and by `palmsim pocketc play`."""

import os
from argparse import Namespace
from pathlib import Path

from palmsim.apps.pocketc.installed import manifest_for
from palmsim.cli.common import data_folder
from palmsim.cli.live import play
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
        manifest = load_file(Path(name))
        catalog.applets[:] = [applet for applet in catalog.applets if applet.name != manifest.name]
        catalog.check_free(manifest)
        catalog.applets.append(manifest)
        return manifest.word
    if not catalog.find(name) and os.path.isfile(name):  # noqa: PTH113 (Path.is_file may raise)
        return _add_pocketc(Path(name), catalog).word
    if not (catalog.find(name) or options.data_dir):
        catalog.add_installed(data_folder(options))
    if found := catalog.find(name):
        return found.word
    words = ", ".join(applet.word for applet in catalog.applets)
    message = f"there is no applet {name!r}, and no such file. There are: {words}"
    raise InputError("\n".join([message, *catalog.failures]))


def play_pocketc(options: Namespace, catalog: Catalog) -> None:
    if options.data_dir or not options.record:
        catalog.add_installed(data_folder(options))  # First, so that they keep their names.
    options.manifest = _add_pocketc(options.file, catalog)
    play(options, catalog)


def _add_pocketc(path: Path, catalog: Catalog) -> Manifest:
    """Add a PocketC applet, or its source."""
    catalog.applets.append(manifest_for(read_program(path), catalog.applets))
    return catalog.applets[-1]
