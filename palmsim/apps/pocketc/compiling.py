"""Compile...: from a memo or a DOC to an applet in the list."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from palmsim.applet.system import System
from palmsim.apps.memos import MemoPlace, add_samples
from palmsim.apps.pocketc.application import Chooser, error_alert
from palmsim.errors import InputError, printable
from palmsim.formats import doc, latin, memodb, pdb
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.pocketc.compiler import SOURCE_LIMIT, CompileError, compile_steps, title_of
from palmsim.pocketc.place import Place
from palmsim.pocketc.program import TYPE, Program
from palmsim.pocketc.values import until_nul
from palmsim.storage import texts
from palmsim.storage.databases import Databases
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.ui.dialogs import Alert, Dialog
from palmsim.ui.form import Action
from palmsim.work import Work, at_once

_URGENT_STEPS = 400  # Input waits for about a fifth of a second's work. After that it can cancel.


class SourceText(NamedTuple):
    """A text that can be compiled or included."""

    key: int | str  # A memo's ID, since two may have one name, or a DOC's name.
    name: str  # A DOC's own, or a memo's title.
    title: str  # Its first line after the comment mark. Empty if it has no mark.
    listed: bool  # Compile... shows it.


def _memos(memory: Memory) -> Iterator[SourceText]:
    for number, attributes, data in Databases(memory)[memodb.NAME].starting_with((b"//", b"/$")):
        if not attributes & pdb.DELETED:
            title = title_of(latin.decode(until_nul(data))) or ""
            yield SourceText(number, title, title, bool(title) and data.startswith(b"//"))


def _docs(memory: Memory) -> Iterator[SourceText]:
    for database in texts.docs(memory):
        name, line = database.name, doc.first_line(database.records())
        listed = name.lower().endswith((".c", ".pc")) or line.startswith("//")
        yield SourceText(name, name, title_of(line) or "", listed)


def _read(memory: Memory, text: SourceText) -> str:
    """Raises InputError."""
    if isinstance(text.key, str):
        return at_once(texts.read_doc(Databases(memory)[text.key], SOURCE_LIMIT))
    if memo := Memos(memory).get(text.key):
        return memo.text
    raise InputError(f"{printable(text.name)} has been deleted")


def sources(system: System) -> list[SourceText]:
    add_samples(system.memory)
    return [text for text in (*_memos(system.memory), *_docs(system.memory)) if text.listed]


def _sources_of(system: System, applet: str) -> list[SourceText]:
    """Those that would give an applet this name, with the likeliest first."""
    named = [
        text for text in sources(system) if (text.title or text.name)[: pdb.NAME_LIMIT] == applet
    ]
    named.reverse()
    return sorted(named, key=lambda text: text.key != system.store.get("source"))


def memo_of(system: System, applet: str) -> MemoPlace | None:
    """Where the source of the applet with this name is."""
    return next((MemoPlace(text.key) for text in _sources_of(system, applet)), None)


def trace(
    system: System, program: Program, address: int
) -> Work[tuple[Place | None, Action | None]]:
    """Where an installed applet's failure was written, and the way there.

    Its source is compiled again, and believed only if that gives the very same applet. So no
    table of lines is stored, and none can be out of date.
    """
    for text in _sources_of(system, program.name):
        build = _Build(system, text)
        with suppress(CompileError, InputError):
            again = yield from build.steps()
            if again == program and (place := again.place_before(address)):
                return place, build.goto(place)
    return None, None


class _Build:
    """A source, and the texts that it can include."""

    def __init__(self, system: System, source: SourceText) -> None:
        self._system, self._source = system, source
        docs = list(_docs(system.memory))
        # The last memo wins, then a DOC's name, then a DOC's first line.
        self._includable = {text.title: text for text in docs if text.title}
        self._includable |= {text.name: text for text in (*docs, *_memos(system.memory))}

    def steps(self) -> Work[Program]:
        name, text = self._source.name, _read(self._system.memory, self._source)
        return compile_steps(text, name, self._include, file=name)

    def _include(self, name: str) -> str | None:
        text = self._includable.get(name)
        return _read(self._system.memory, text) if text else None

    def goto(self, place: Place) -> Action:
        text = self._includable[place.source.name] if place.source.included else self._source
        there = MemoPlace(text.key, place.row, place.column)
        return partial(self._system.launch, "memo", there)


class CompileForm(Chooser):
    def __init__(self, system: System, compiled: Callable[[str], None]) -> None:
        """`compiled` is given the new applet's name, once this form has closed."""
        super().__init__("Compile", "Select a memo to compile:", ("Compile", "Back"), self._begin)
        self._system, self._compiled = system, compiled
        self._sources = sources(system)
        rows: list[str] = []
        namesakes: dict[str, int] = {}
        for text in self._sources:
            namesakes[text.name] = count = namesakes.get(text.name, 0) + 1
            rows.append(text.name if count == 1 else f"{text.name} ({count})")
        last, keys = system.store.get("source"), [text.key for text in self._sources]
        self.offer(rows, keys.index(last) if last in keys else 0)

    def _begin(self, index: int) -> None:
        if not self._sources:
            self.show(Alert("Message", "No memo selected. A source's first line starts with //"))
            return
        source = self._sources[index]
        self._system.store["source"] = source.key
        self.show(Compiling(self._system, source, self._done))

    def _done(self, name: str) -> None:
        self.close()
        self._compiled(name)


class Compiling(Dialog):
    def __init__(self, system: System, source: SourceText, done: Callable[[str], None]) -> None:
        super().__init__("Compiling", 104)
        self._system, self._source, self._done = system, source, done
        self._build = _Build(system, source)
        self._steps = self._compile()
        self._outcome: Program | CompileError | None = None

    def start(self) -> None:
        first_steps = (step for step in islice(self._steps, _URGENT_STEPS))
        self.work(first_steps, self._go_on, urgent=True)

    def _go_on(self, _: None) -> None:
        if self._outcome is None:
            self.add_buttons({"Cancel": None})
            self.work(self._steps, self._go_on)
            return
        self.close()
        if isinstance(self._outcome, Program):
            self._done(self._outcome.name)
        else:
            self.show(self._alert(self._outcome))

    def draw(self, screen: Screen) -> None:
        screen.text(7, 122, BOLD.fit(printable(self._source.name), 146), BOLD)

    def _compile(self) -> Work[None]:
        try:
            program = yield from self._build.steps()
            self._install(program)
            self._outcome = program
        except CompileError as error:
            self._outcome = error
        except (InputError, ValueError, OSError) as error:
            self._outcome = CompileError(getattr(error, "strerror", None) or str(error))

    def _install(self, program: Program) -> None:
        databases = Databases(self._system.memory)
        old = databases[program.name]
        if old.exists and old.summary.type != TYPE:
            raise CompileError("Duplicate database name", "Give the first line another name")
        databases.install(program.encode(self._system.true_now()))

    def _alert(self, error: CompileError) -> Alert:
        place = error.place
        where = [f"{place.source.file}, line {place.row}:"] if place else []
        hint = [f"Hint: {error.hint}"] if error.hint else []
        message = "\n".join(map(printable, [*where, error.message, *hint]))
        return error_alert("Compile Error", message, self._build.goto(place) if place else None)
