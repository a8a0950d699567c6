"""What the handheld knows of an applet before it runs. Light, so that --help stays quick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from palmsim.record import Record


class Command(NamedTuple):
    """A sub-command of an applet's word, such as `solve`.

    `run` raises InputError for bad input. What it returns for `play` becomes the applet's
    `request`; any other command prints its own result and opens no window.
    """

    name: str
    summary: str
    add_arguments: Callable[[ArgumentParser], object]
    run: Callable[[Namespace], object]
    # For `play`: its arguments as words again, so that a recording can repeat them.
    words: Callable[[Namespace], Sequence[str]] | None = None


class Manifest(NamedTuple):
    name: str  # As PocketC lists it.
    word: str  # On the command line, in a script's `open`, and as the name of its database.
    load: Callable[[], Callable[..., Any]]  # Imports the Applet class, when it is about to run.
    help: str = ""  # Find searches it.
    commands: tuple[Command, ...] = ()
    verify: Callable[["Record"], None] | None = None  # Raises ValueError for a false record.
    file: str = ""  # Where an installed applet's source is kept. Only these can be deleted.
    icon: str = ""  # Text art, up to 22 pixels square.
    category: str = ""  # Where the launcher shows it. With none, it is only in PocketC's list.
    button: str = ""  # The one that opens it, such as "Button 1".
    keys: tuple[str, ...] = ()  # Paragraphs for the key map. One that applets share shows once.
    # Raises ValueError for a backup's entry that the applet would trip over. It is given the key,
    # as "store:NAME" or "SECTION/NAME", and the value.
    check_entry: Callable[[str, Any], None] | None = None
    # What the trash calls the game in this `store`. With no move it is "", and yields to a backup.
    under_way: Callable[[Mapping[str, Any]], str] | None = None
    # The `request` that opens it at a position, or at such a request's `str`. None if not its own.
    request_for: Callable[[Any], object] | None = None
    database: str = ""  # The Palm database that holds it, if it is an installed PocketC applet.

    @property
    def play(self) -> Command | None:
        return next((command for command in self.commands if command.name == "play"), None)


class Software(NamedTuple):
    """What is built into a handheld. The device is handed this, and so knows nothing by name.

    Code is named as "module:name", to be imported when it is needed, and is given the system.
    """

    applications: tuple[Manifest, ...]
    home: str  # The word of the application that the Applications button leads to,
    applet_list: str  # and of the one that a stopped or failed applet goes back to.
    services: tuple[str, ...]
    keys: Mapping[str, str]  # The function for each key that works everywhere.
    beam_records: str
