"""Finding applets: in packages, through their entry points, and in the data folder."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import PathFinder
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from traceback import format_exception
from typing import NoReturn

from palmsim.errors import InputError, printable
from palmsim.manifest import Manifest
from palmsim.session.python_file import (
    COMMANDS,
    OUR_WORDS,
    installed_manifest,
    manifest_of,
    word_for,
)

_OUR_PACKAGES = ("palmsim", "games")


class InTheWayError(InputError):
    """Python finds someone else's file where it should find an applet's package."""


class Catalog:
    def __init__(self, applets: Sequence[Manifest] = ()) -> None:
        self.applets = list(applets)
        self.third_party: set[str] = set()  # The words of those whose code may never return.
        self.failures: list[str] = []  # A report for each applet that could not be loaded.
        self.obstacle = ""  # The report on a file that is in the way, if one is.
        self.left_out: dict[Path, str] = {}  # Installed files that failed, and a notice for each.

    def add(self, source: str, load: Callable[[], Manifest], *, ours: bool = False) -> bool:
        """False if it did not load."""
        try:
            manifest = load()
            self.check_free(manifest)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"stopped while loading the applet {source}")
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, InTheWayError):
                self.obstacle = str(error)
            fault = error.__cause__ or error
            lines = format_exception(fault, limit=-1)
            cause = f"{fault}\n" if isinstance(fault, InputError) else "".join(lines)
            self.failures.append(f"{source} did not load.\n{cause}")
            return False
        self.applets.append(manifest)
        if not ours:
            self.third_party.add(manifest.word)
        return True

    def add_installed(self, data_folder: Path) -> None:
        with suppress(OSError):
            for path in sorted(applet_folder(data_folder).glob("*.py")):
                known = path in self.left_out or any(a.file == str(path) for a in self.applets)
                if not (known or self.add(path.name, partial(installed_manifest, path))):
                    self.left_out[path] = printable(
                        f"Left out {path.name}: it did not load (see PocketC's Output). "
                        f"To remove it, delete {path.absolute()}"
                    )

    def find(self, name: str) -> Manifest | None:
        """The applet with this word or name."""
        word, folded = word_for(name), name.casefold()
        return next(
            (a for a in self.applets if a.word == word or a.name.casefold() == folded), None
        )

    def check_free(self, new: Manifest) -> None:
        if new.word in (*COMMANDS, *OUR_WORDS, *(old.word for old in self.applets)):
            raise InputError(f"the word {new.word!r} is taken; rename the file or entry point")
        if new.name in (old.name for old in self.applets):
            raise InputError(f"an applet is already called {new.name!r}")


def applet_folder(data_folder: Path) -> Path:
    return data_folder / "applets"


def find_applets() -> Catalog:
    """The applets of every installed package."""
    catalog = Catalog()
    for entry in sorted(entry_points(group="palmsim.applets"), key=lambda entry: entry.name):
        ours = entry.value.partition(".")[0] in _OUR_PACKAGES
        catalog.add(f"{entry.name} = {entry.value}", partial(_load, entry), ours=ours)
    return catalog


def _load(entry: EntryPoint) -> Manifest:
    _check_not_hidden(entry.module)
    return manifest_of(entry.load(), entry.name)


def _check_not_hidden(module: str) -> None:
    """Look before importing, which would run a stranger of the package's name."""
    package, _, rest = module.partition(".")
    if not rest or module in sys.modules:
        return
    found = find_spec(package)
    folders = list(found.submodule_search_locations or []) if found else []
    *inner, last = rest.split(".")
    if found and not PathFinder.find_spec(last, [str(Path(folder, *inner)) for folder in folders]):
        raise InTheWayError(
            f"{folders[0] if folders else found.origin} is in the way: Python takes it for the "
            f"package {package!r}. Rename it, or work in another folder"
        )


class _PlayParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message}")


def read_request(manifest: Manifest, words: Sequence[str]) -> object:
    """What `WORD play ...` asks of an applet, read as the command line would read it."""
    play = manifest.play
    if words and words[0] != "play":
        raise InputError(f"only 'play' can follow {manifest.word!r} here, not {words[0]!r}")
    parser = _PlayParser(prog=f"{manifest.word} play", add_help=False)
    if play:
        play.add_arguments(parser)
    arguments = parser.parse_args(words[1:])
    return play.run(arguments) if play else None
