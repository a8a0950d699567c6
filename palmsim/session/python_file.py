"""An applet in a Python file: running it, and the note that lists it without running it.

An applet's code may be slow or never return. So its manifest is noted beside it when it is
installed, and it runs only when it is opened or must verify a record.
"""

import json
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import palmsim  # Its names load on first use, and these bring numpy.
from palmsim.errors import InputError, printable
from palmsim.manifest import Command, Manifest
from palmsim.storage.files import write_atomically

if TYPE_CHECKING:
    from palmsim.record import Record

COMMANDS = ("run", "demo", "gremlins", "scores", "play", "install", "backup", "pocketc", "web")
# Those of the system's own data and applications.
OUR_WORDS = ("system", "launcher", "calc", "graffiti", "hotsync", "memo", "pocketc", "prefs")

_REPORT = "palmsim.applet.failure:report"  # Few launches need it.
_WORD_LIMIT = 23


def word_for(name: str) -> str:
    """A name as a word that can also name a database. What must be cut leaves a checksum."""
    word = re.sub("[^a-z0-9_]", "_", name.lower())
    word = word if word[:1].isalpha() else f"applet_{word}"
    word = f"{word}_applet" if word in (*COMMANDS, *OUR_WORDS) else word
    if len(word) > _WORD_LIMIT or not name.isascii():
        return f"{word[: _WORD_LIMIT - 7]}_{crc32(ascii(name).encode()) & 0xFFFFFF:06x}"
    return word


def manifest_of(offered: object, word: str) -> Manifest:
    """The manifest for what an entry point or a file offers: a Manifest, or an Applet class."""
    if isinstance(offered, Manifest):
        return offered
    if not (isinstance(offered, type) and issubclass(offered, palmsim.Applet)):
        raise InputError(f"{offered!r} is not a subclass of palmsim.Applet")
    name = printable(str(offered.name or offered.__name__))
    if icon := offered.launcher_icon:
        try:
            palmsim.bitmap(icon)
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
    name = f"palmsim_applet_{path.stem}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        # Compiled afresh, since cached bytecode can outlive a quick edit and reinstall.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except (Exception, SystemExit) as error:
        raise InputError(resolve_name(_REPORT)(error, str(path))) from error
    if isinstance(manifest := vars(module).get("MANIFEST"), Manifest):
        return manifest._replace(word=word_for(path.stem))
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    applets = [cls for cls in classes if issubclass(cls, palmsim.Applet) and cls.__module__ == name]
    if not applets:
        raise InputError(f"{path}: it defines no subclass of palmsim.Applet")
    return manifest_of(applets[-1], path.stem)


class Note(NamedTuple):
    """What is known of an installed file. Every part is a string, so a damaged note is plain."""

    checksum: str = ""  # Of the source that the rest describes.
    origin: str = ""  # The name of the file that it was installed from.
    name: str = ""  # Empty until the source has run to its end.
    help: str = ""
    icon: str = ""
    category: str = ""
    button: str = ""
    keys: str = ""
    play: str = ""  # The name of the command that takes a request, if it has one.

    @classmethod
    def beside(cls, path: Path) -> "Note":
        """Blank if there is none that can be read."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            note = cls(**json.loads(_note_path(path).read_bytes()))
            if all(isinstance(part, str) for part in note):
                return note
        return cls()

    def describing(self, manifest: Manifest) -> "Note":
        return self._replace(
            name=manifest.name,
            help=manifest.help,
            icon=manifest.icon,
            category=manifest.category,
            button=manifest.button,
            keys="\n\n".join(manifest.keys),
            play="play" if manifest.play else "",
        )

    def write_beside(self, path: Path) -> None:
        write_atomically(_note_path(path), json.dumps(self._asdict(), indent=1).encode())


def _note_path(path: Path) -> Path:
    return path.with_suffix(".manifest.json")


def checksum(source: bytes) -> str:
    return f"{crc32(source):08x}"


def installed_manifest(path: Path) -> Manifest:
    """From the file's note. One that has none, or has been edited since, is run once to make it."""
    note, current = Note.beside(path), checksum(path.read_bytes())
    if note.checksum != current:
        note = _note_anew(path, Note(current, note.origin))
    if not note.name:
        raise InputError("it never finished loading. Mend it, or install it again")
    loaded = cache(lambda: load_file(path))

    def verify(record: "Record") -> None:
        try:
            check = loaded().verify
        except InputError:
            raise ValueError(f"{note.name} does not load, so it cannot check a record") from None
        if not check:
            raise ValueError(f"{note.name} cannot check a record")
        check(record)

    def real_play() -> Command:
        return next(command for command in loaded().commands if command.name == "play")

    play = Command(
        "play",
        "",
        lambda parser: real_play().add_arguments(parser),
        lambda arguments: real_play().run(arguments),
    )
    return Manifest(
        note.name,
        word_for(path.stem),
        lambda: loaded().load(),
        note.help,
        commands=(play,) if note.play else (),
        verify=verify,
        file=str(path),
        icon=note.icon,
        category=note.category,
        button=note.button,
        keys=tuple(note.keys.split("\n\n")) if note.keys else (),
    )


def _note_anew(path: Path, unfinished: Note) -> Note:
    """The unfinished note outlives a hang or a kill, and keeps the next launch from running it."""

    def leave(note: Note) -> Note:
        with suppress(OSError):  # In a folder that cannot be written, it runs at every launch.
            note.write_beside(path)
        return note

    leave(unfinished)
    try:
        return leave(unfinished.describing(load_file(path)))
    except InputError:
        leave(Note(origin=unfinished.origin))  # Try again next time: it may only lack a package.
        raise
