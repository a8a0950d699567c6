"""Finding applets: in packages, through their entry points, and in Python files."""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from types import FrameType, ModuleType
from typing import NoReturn
from zlib import crc32

from palmsim.errors import InputError, printable
from palmsim.manifest import Manifest
from palmsim.session import quarantine
from palmsim.session.entry_points import entry_points
from palmsim.session.watchdog import Watchdog, is_interrupt

# The system's own databases, applications and commands.
_RESERVED = ("system", "launcher", "calc", "graffiti", "pocketc", "prefs", "memo", "hotsync")
COMMANDS = ("run", "demo", "gremlins", "scores", "install")
LIMIT_SECONDS = 5.0  # For an applet's code, when there is no window in which to stop it.
_WORD_LIMIT = 23
_FILE_MODULE = "palmsim_applet_"  # How the name of a module that is run from a file begins.
_OUR_PACKAGES = ("palmsim", "games")
_STUCK = "stopped responding"


class InTheWayError(InputError):
    """Python finds someone else's file where it should find an applet's package."""


class Catalog:
    def __init__(self, applets: Sequence[Manifest] = (), failures: Sequence[str] = ()) -> None:
        self.applets = list(applets)
        self.failures = list(failures)  # A report for each applet that could not be loaded.
        self.obstacle = ""  # The report on a file that is in the way, if one is.
        self.left_out: dict[Path, str] = {}  # Installed applets, and what each did.
        self.packages: set[str] = set()  # Those of others that offer applets.
        self._installed: set[str] = set()  # Files.

    def add(self, source: str, load: Callable[[], Manifest]) -> bool:
        """False if it did not load."""
        try:
            with self.time_limit():
                manifest = load()
            self.check_free(manifest)
            self.applets.append(manifest)
        except BaseException as error:
            if is_interrupt(error):
                raise
            from traceback import format_exception

            if isinstance(error, InTheWayError):
                self.obstacle = str(error)
            fault = error.__cause__ or error
            lines = format_exception(fault, limit=-1)
            cause = f"{fault}\n" if isinstance(fault, InputError) else "".join(lines)
            self.failures.append(f"{source} did not load.\n{cause}")
            return False
        return True

    def add_installed(self, data_folder: Path) -> None:
        with suppress(OSError):
            for path in sorted(applet_folder(data_folder).glob("*.py")):
                known = self._installed | {applet.file for applet in self.applets}
                if str(path) not in known:
                    self._add_file(path)

    def _add_file(self, path: Path) -> None:
        self._installed.add(str(path))
        if quarantine.is_marked(path):
            self.left_out[path] = _STUCK
            self.failures.append(f"{path.name} is left out: it {_STUCK}.\n")
        elif not self.add(path.name, partial(_load_installed, path)):
            self.left_out.setdefault(path, "did not load (see PocketC's Output)")

    # Applets that do not return.

    def file_of(self, frame: FrameType) -> str:
        """The file that a frame is running, if it is an applet's that is not one of ours."""
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        foreign = package.startswith(_FILE_MODULE) or package in self.packages
        return str(frame.f_globals.get("__file__", package)) if foreign else ""

    def blame(self, file: str) -> None:
        """If this is an installed applet, leave it out from now on."""
        if file in self._installed:
            self.left_out[Path(file)] = _STUCK
            quarantine.mark(Path(file))

    def pardon(self, file: str) -> None:
        if self.left_out.pop(Path(file), None):
            quarantine.unmark(Path(file))

    def why_left_out(self, path: Path) -> str:
        remedy = f"To remove it, delete {path.absolute()}"
        return printable(f"Left out {path.name}: it {self.left_out[path]}. {remedy}")

    def time_limit(self) -> Watchdog:
        """While this is entered, an applet that takes too long is blamed and stopped."""

        def should_stop(file: str, seconds: float) -> bool:
            if seconds >= LIMIT_SECONDS:
                self.blame(file)
            return seconds >= LIMIT_SECONDS

        return Watchdog(self.file_of, should_stop)

    # Names.

    def find(self, name: str) -> Manifest | None:
        """The applet with this word or name."""
        word, folded = word_for(name), name.casefold()
        return next(
            (a for a in self.applets if a.word == word or a.name.casefold() == folded), None
        )

    def check_free(self, new: Manifest) -> None:
        if new.word in (*_RESERVED, *COMMANDS, *(old.word for old in self.applets)):
            raise InputError(f"the word {new.word!r} is taken; rename the file or entry point")
        if new.name in (old.name for old in self.applets):
            raise InputError(f"an applet is already called {new.name!r}")


def find_applets() -> Catalog:
    """The applets of every installed package."""

    def load(word: str, reference: str) -> Manifest:
        _check_not_hidden(reference.partition(":")[0])
        return manifest_of(resolve_name(reference), word)

    catalog = Catalog()
    for word, reference in sorted(entry_points("palmsim.applets")):
        package = reference.partition(":")[0].partition(".")[0]
        if package not in _OUR_PACKAGES:
            catalog.packages.add(package)
        catalog.add(f"{word} = {reference}", partial(load, word, reference))
    return catalog


def _check_not_hidden(module: str) -> None:
    """Look before importing, which would run a stranger of the package's name."""
    package, _, rest = module.partition(".")
    if not rest or module in sys.modules:
        return
    found = find_spec(package)
    folders = list(found.submodule_search_locations or []) if found else []
    parts = (Path(folder, *module.split(".")[1:]) for folder in folders)
    if found and not any(
        part.is_dir() or any(part.parent.glob(f"{part.name}.*")) for part in parts
    ):
        raise InTheWayError(
            f"{folders[0] if folders else found.origin} is in the way: Python takes it for the "
            f"package {package!r}. Rename it, or work in another folder"
        )


def applet_folder(data_folder: Path) -> Path:
    return data_folder / "applets"


def word_for(name: str) -> str:
    """A name as a word that can also name a database. What must be cut leaves a checksum."""
    word = re.sub("[^a-z0-9_]", "_", name.lower())
    word = word if word[:1].isalpha() else f"applet_{word}"
    if len(word) > _WORD_LIMIT or not name.isascii():
        return f"{word[: _WORD_LIMIT - 7]}_{crc32(ascii(name).encode()) & 0xFFFFFF:06x}"
    return word


def manifest_of(offered: object, word: str) -> Manifest:
    """The manifest for what an entry point or a file offers: a Manifest, or an Applet class."""
    if isinstance(offered, Manifest):
        return offered
    from palmsim.applet.applet import Applet  # Late, here and below: they bring numpy.
    from palmsim.graphics.art import bitmap

    if not (isinstance(offered, type) and issubclass(offered, Applet)):
        raise InputError(f"{offered!r} is not a subclass of palmsim.Applet")
    name = printable(str(offered.name or offered.__name__))
    if icon := offered.launcher_icon:
        try:
            bitmap(icon)
        except ValueError as error:
            raise InputError(f"the launcher_icon of {name} cannot be read: {error}") from None
    return Manifest(
        name,
        word_for(word),
        lambda: offered,
        str(offered.help),
        verify=offered.verify_record,
        icon=icon if isinstance(icon, str) else "\n".join(icon),
        category="Games" if icon else "",
    )


def load_file(path: Path) -> Manifest:
    """Run a Python file, and return its MANIFEST, or one for its last Applet class."""
    from palmsim.applet.applet import Applet

    name = _FILE_MODULE + path.stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        # Compiled afresh, since cached bytecode can outlive a quick edit and reinstall.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except BaseException as error:
        if is_interrupt(error):
            raise
        raise InputError(
            f"{path}: {type(error).__name__}: {error}{_line_of(error, path)}"
        ) from error
    if isinstance(manifest := vars(module).get("MANIFEST"), Manifest):
        return manifest._replace(word=word_for(path.stem))
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    applets = [cls for cls in classes if issubclass(cls, Applet) and cls.__module__ == name]
    if not applets:
        raise InputError(f"{path}: it defines no subclass of palmsim.Applet")
    return manifest_of(applets[-1], path.stem)


def _line_of(error: BaseException, path: Path) -> str:
    from traceback import extract_tb

    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f" (line {frames[-1].lineno})" if frames else ""


def _load_installed(path: Path) -> Manifest:
    return load_file(path)._replace(file=str(path))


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
