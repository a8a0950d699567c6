"""Compile...: from a memo or a DOC to an applet in the list."""

from collections.abc import Callable, Generator
from functools import partial
from itertools import islice

from palmsim.applet.system import System
from palmsim.apps.memos import MemoPlace, add_samples
from palmsim.apps.pocketc.application import Chooser
from palmsim.errors import InputError, printable
from palmsim.formats import pdb
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.pocketc.compiler import SOURCE_LIMIT, CompileError, compile_steps
from palmsim.pocketc.program import TYPE, Program
from palmsim.storage import texts
from palmsim.storage.databases import Databases
from palmsim.storage.texts import SourceText
from palmsim.ui.dialogs import Alert, Dialog
from palmsim.ui.form import Action

_URGENT_STEPS = 400  # Input waits for about a fifth of a second's work. After that it can cancel.


def sources(system: System) -> list[SourceText]:
    add_samples(system.memory)
    return [text for text in texts.texts(system.memory) if text.compilable]


def memo_of(system: System, applet: str) -> MemoPlace | None:
    """Where the source of the applet with this name is."""
    named = [text for text in sources(system) if text.name[: pdb.NAME_LIMIT] == applet]
    number = named[_last_compiled(system, named, otherwise=-1)].memo_id if named else 0
    return MemoPlace(number) if number else None


def _identity(text: SourceText) -> int | str:
    """Two memos may have one name."""
    return text.memo_id or text.name


def _last_compiled(system: System, among: list[SourceText], otherwise: int) -> int:
    last = system.store.get("source")
    return next((n for n, text in enumerate(among) if _identity(text) == last), otherwise)


class CompileForm(Chooser):
    def __init__(self, system: System, compiled: Callable[[str], None]) -> None:
        """`compiled` is given the new applet's name, once this form has closed."""
        super().__init__("Compile", "Select a memo to compile:", ("Compile", "Back"), self._begin)
        self._system, self._compiled = system, compiled
        self._sources = sources(system)
        names = [text.name for text in self._sources]
        self.offer(names, _last_compiled(system, self._sources, otherwise=0))

    def _begin(self, index: int) -> None:
        if not self._sources:
            self.show(Alert("Message", "No memo selected. A source's first line starts with //"))
            return
        listed = self._sources[index]
        self._system.store["source"] = _identity(listed)
        self.show(Compiling(self._system, listed, self._done))

    def _done(self, name: str) -> None:
        self.close()
        self._compiled(name)


class Compiling(Dialog):
    def __init__(self, system: System, source: SourceText, done: Callable[[str], None]) -> None:
        super().__init__("Compiling", 104)
        self._system, self._source, self._done = system, source, done
        self._includable = texts.includable(texts.texts(system.memory))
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

    def _compile(self) -> Generator[None, None, None]:
        name = self._source.name
        try:
            text = texts.read(self._system.memory, self._source, SOURCE_LIMIT)
            program = yield from compile_steps(text, name, self._include, file=name)
            self._install(program)
            self._outcome = program
        except CompileError as error:
            self._outcome = error
        except (InputError, ValueError, OSError) as error:
            self._outcome = CompileError(getattr(error, "strerror", None) or str(error))

    def _include(self, name: str) -> str | None:
        text = self._includable.get(name)
        return texts.read(self._system.memory, text, SOURCE_LIMIT) if text else None

    def _install(self, program: Program) -> None:
        databases = Databases(self._system.memory)
        old = databases[program.name]
        if old.exists and old.summary.type != TYPE:
            raise CompileError("Duplicate database name", "Give the first line another name")
        databases.install(program.encode(self._system.true_now()))

    def _alert(self, error: CompileError) -> Alert:
        place = [f"{error.file}, line {error.row}:"] if error.file else []
        hint = [f"Hint: {error.hint}"] if error.hint else []
        buttons: dict[str, Action | None] = {"OK": None}
        own = error.file == self._source.name
        text = self._source if own else self._includable.get(error.file or "")
        if text and text.memo_id:
            there = MemoPlace(text.memo_id, error.row or 1, error.column or 1)
            buttons["Goto"] = partial(self._system.launch, "memo", there)
        message = "\n".join(map(printable, [*place, error.message, *hint]))
        alert = Alert("Compile Error", message, "error", buttons)
        alert.escape = alert.close
        return alert
