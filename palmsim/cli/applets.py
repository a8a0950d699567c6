"""The option --applet."""

import os
from argparse import Namespace
from pathlib import Path

from palmsim.cli.common import data_folder
from palmsim.errors import InputError
from palmsim.manifest import Manifest
from palmsim.session.catalog import Catalog, load_file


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
        return add_pocketc(Path(name), catalog).word
    if not (catalog.find(name) or options.data_dir):
        catalog.add_installed(data_folder(options))
    if found := catalog.find(name):
        return found.word
    words = ", ".join(applet.word for applet in catalog.applets)
    raise InputError(
        "\n".join(
            [
                f"there is no applet {name!r}, and no such file. There are: {words}",
                *catalog.failures,
            ]
        )
    )


def add_pocketc(path: Path, catalog: Catalog) -> Manifest:
    """Add a PocketC applet, or its source, for this run alone."""
    from palmsim.apps.pocketc.installed import manifest_for  # Late: they bring the compiler.
    from palmsim.cli.programs import read_program

    catalog.applets.append(manifest_for(read_program(path), catalog.applets))
    return catalog.applets[-1]
