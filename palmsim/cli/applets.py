"""The option --applet."""

from argparse import Namespace
from pathlib import Path

from palmsim.cli.common import data_folder
from palmsim.errors import InputError
from palmsim.runtime.catalog import Catalog, load_file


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
    if not (catalog.find(name) or options.data_dir):
        catalog.add_installed(data_folder(options))
    if found := catalog.find(name):
        return found.word
    words = ", ".join(applet.word for applet in catalog.applets)
    raise InputError(
        "\n".join([f"there is no applet {name!r}. There are: {words}", *catalog.failures])
    )
