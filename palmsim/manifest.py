"""What the handheld knows of an applet before it runs. Light, so that --help stays quick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from palmsim.applet import Applet
    from palmsim.record import Record


class Command(NamedTuple):
    """A sub-command of an applet's word, such as `solve`.

    `run` raises InputError for bad input. What it returns for `play` is handed to the
    applet's `open`; any other command prints its own result and opens no window.
    """

    name: str
    summary: str
    add_arguments: Callable[[ArgumentParser], object]
    run: Callable[[Namespace], object]


class Manifest(NamedTuple):
    name: str  # As PocketC lists it.
    word: str  # On the command line, in a script's `open`, and as the name of its database.
    load: Callable[[], "type[Applet]"]
    help: str = ""  # Find searches it.
    commands: tuple[Command, ...] = ()
    verify: Callable[["Record"], None] | None = None  # Raises ValueError for a false record.
    file: str = ""  # Where an installed applet's source is kept. Only these can be deleted.
