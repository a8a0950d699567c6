"""A PocketC applet from a file that holds its byte code or its source."""

from contextlib import suppress
from pathlib import Path

from palmsim.errors import InputError, printable
from palmsim.formats.text import decode
from palmsim.pocketc.compiler import SOURCE_LIMIT, CompileError, compile_steps, title_of
from palmsim.pocketc.program import LoadError, Program, is_applet, load
from palmsim.storage.files import read_limited
from palmsim.work import at_once

FILE_LIMIT = 8 * 1024 * 1024

_SUFFIXES = ("", ".pc", ".c", ".h", ".txt")
_INCLUDE_LIMIT = 4 * SOURCE_LIMIT + 8  # Enough bytes to pass the limit in any encoding.
_NOT_AN_APPLET = "Invalid applet database"


class ProgramError(InputError):
    """It keeps the original's own words, and the line, for --json."""

    def __init__(self, report: str, end: str, message: str, line: int | None = None) -> None:
        super().__init__(report)
        self.end, self.message, self.line = end, message, line


def read_program(
    path: Path, *, source_only: bool = False, used: set[Path] | None = None
) -> Program:
    """Raises ProgramError. Whatever its includes depend on is added to `used`."""
    try:
        data = read_limited(path, FILE_LIMIT + 1, pipes=True)
    except OSError as error:
        raise _unloadable(path, error.strerror or str(error)) from None
    if len(data) > FILE_LIMIT:
        raise _unloadable(path, "it is over the limits: 8 MiB for an applet, 1 MiB for a source")
    if b"\0" in data and is_applet(data):  # A source could spell an applet's type by chance.
        if source_only:
            raise _unloadable(path, "it is compiled already")
        try:
            return _with_lines(load(data), path)
        except LoadError as error:
            raise _unloadable(path, str(error)) from None
    decoded = decode(data, palm=True)
    if decoded is None:
        report = f"{path}: {_NOT_AN_APPLET}: it is neither a PocketC applet nor its source"
        raise ProgramError(printable(report), "load_error", _NOT_AN_APPLET)
    return _compile(path, decoded.text, set() if used is None else used)


def _with_lines(program: Program, path: Path) -> Program:
    """A source beside it that compiles to this very applet can give its errors their lines."""
    for source in filter(Path.is_file, (path.with_suffix(".pc"), path.with_suffix(".c"))):
        with suppress(ProgramError):
            if (again := read_program(source, source_only=True)) == program:
                return again
    return program


def _unloadable(path: Path, cause: str) -> ProgramError:
    return ProgramError(printable(f"{path}: {cause}"), "load_error", cause)


def _compile(path: Path, text: str, used: set[Path]) -> Program:
    near = _Neighbours(path, used)
    try:
        return at_once(
            compile_steps(text, path.stem, near.include, file=str(path), files=near.files)
        )
    except CompileError as error:
        report = error.render() if error.place else f"{printable(str(path))}: {error.render()}"
        raise ProgramError(report, "compile_error", error.message, error.line) from None


class _Neighbours:
    """The files beside a source. An `include` can reach no others."""

    def __init__(self, source: Path, used: set[Path]) -> None:
        self.files: dict[str, str] = {}  # By the name that included each.
        self._source, self._used = source, used
        self._texts: dict[Path, str | None] = {}

    def include(self, name: str) -> str | None:
        path = Path(self.files[name]) if name in self.files else self._find(name)
        self._used.add(path or self._source.parent)  # The folder changes when a file is added.
        if not path:
            return None
        self.files[name] = str(path)
        return self._text(path)

    def _find(self, name: str) -> Path | None:
        try:
            files = {path.name: path for path in sorted(self._source.parent.iterdir())}
        except OSError:
            return None
        stem = next((name.removesuffix(end) for end in _SUFFIXES[1:] if name.endswith(end)), name)
        spellings = [name + suffix for suffix in _SUFFIXES] + [stem]
        named = [files[spelling] for spelling in spellings if spelling in files]
        # The source comes last, so that game.pc can include "game" and mean game.h.
        for path in sorted(named, key=lambda path: path.name == self._source.name):
            if self._text(path) is not None:
                return path
        return next((path for path in files.values() if self._title(path) == name), None)

    def _title(self, path: Path) -> str | None:
        with suppress(OSError):
            if b"/" in read_limited(path, 8):  # Most files need not be read any further.
                return title_of(self._text(path) or "")
        return None

    def _text(self, path: Path) -> str | None:
        if path not in self._texts:
            try:
                decoded = decode(read_limited(path, _INCLUDE_LIMIT), palm=True)
            except OSError:
                return None
            self._texts[path] = decoded.text if decoded else None
        return self._texts[path]
