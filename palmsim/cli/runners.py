"""What each command runs. Each imports only what it needs, so that all start quickly."""

import gc
from argparse import Namespace
from collections.abc import Callable
from typing import TypeAlias

from palmsim.cli.common import data_folder
from palmsim.session.catalog import Catalog

Runner: TypeAlias = Callable[[Namespace, Catalog], int | None]


def play(options: Namespace, catalog: Catalog) -> None:
    gc.set_threshold(100_000)  # Loading makes no garbage worth looking for. The window resets it.
    from palmsim.cli import live

    live.play(options, catalog)


def run(options: Namespace, catalog: Catalog) -> int:
    from palmsim.cli import scripts

    return scripts.run(options, catalog)


def demo(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import scripts

    scripts.demo(options, catalog)


def unleash(options: Namespace, catalog: Catalog) -> int:
    from palmsim.cli import gremlins

    return gremlins.unleash(options, catalog)


def scores(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import data

    catalog.add_installed(data_folder(options))  # For their names.
    data.scores(options, catalog)


def install(options: Namespace, catalog: Catalog) -> int:
    from palmsim.cli import data

    catalog.add_installed(data_folder(options))  # To verify their records.
    return data.install(options, catalog)


def backup(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import data

    data.backup(options, catalog)


def run_pocketc(options: Namespace, catalog: Catalog) -> int:
    from palmsim.cli import pocketc

    return pocketc.run(options)


def play_pocketc(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import applets, live

    if options.data_dir or not options.record:
        catalog.add_installed(data_folder(options))  # First, so that they keep their names.
    options.manifest, options.play = applets.add_pocketc(options.file, catalog), None
    live.play(options, catalog)


def show_pocketc(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import pocketc

    pocketc.show(options)


def compile_pocketc(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import pocketc

    pocketc.compile_file(options)


def serve(options: Namespace, catalog: Catalog) -> None:
    from palmsim.cli import web

    web.serve(options, catalog)
