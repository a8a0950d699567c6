"""Macros, conditions and includes: from a source to the one list of tokens that is parsed."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import repeat

from palmsim.pocketc.compiler.lexer import COMMENT, CONSTANT, END, END_OF_INCLUDE, NAME, Token, scan
from palmsim.pocketc.compiler.source import CompileError, palm_latin, tidy
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.place import Source
from palmsim.pocketc.values import as_text

SOURCE_LIMIT = 2**20  # Characters, with every include. Macros may add as many tokens again.

Includes = Callable[[str], str | None]

_INCLUDE_LEVELS = 3
_LETTERS_A_TURN = 16  # A long string takes as much time as several tokens.
_PREDEFINED = ("__PKTC__", "__PKTC_PALM__")
_CONSTANTS = {"true": 1, "false": 0, "null": 0}
_CONDITIONS = ("#ifdef", "#ifndef")
_TAKE_A_PLAIN_NAME = (*_CONDITIONS, "#undef")
# A string may span lines. But in this one the first line ends as code does, or the last quote
# stands where a string would begin.
_RUNAWAY = re.compile(r"""["'](?:.*[;)}{][ \t]*(?://.*)?\n|.*\n(?s:.*)[(=,+] ?["']\Z)""")


@dataclass
class _File:
    """How far the reading of one file has got."""

    source: Source
    level: int
    directive: str = ""  # One that is waiting for its name.
    defining: Token | None = None  # The name of the macro whose line this is.
    body: list[Token] = field(default_factory=list)
    conditions: int = 0  # How many are open.
    skipping: int = 0  # Which of those is the outermost that failed, from 1.


class Preprocessor:
    """Runs ahead of the parser. So it keeps its error, for the parser may find an earlier one."""

    def __init__(self, includes: Includes | None, files: Mapping[str, str]) -> None:
        self.tokens: list[Token] = []
        self.error: CompileError | None = None
        self.macros: dict[str, list[Token]] = {}
        self._includes, self._files = includes, files
        self._runaways: list[Token] = []
        self._characters = 0
        self._expanded = 0

    def read(self, text: str, name: str, file: str) -> Rule:
        source = self._admit(text, name, file)
        for macro in _PREDEFINED:
            self.macros[macro] = [Token(CONSTANT, "1", 1, source, 1, 0)]
        try:
            yield from self._read(_File(source, 0))
        except CompileError as error:
            self.error = error

    def blame_open_quote(self, error: CompileError) -> None:
        """A string that lacks its closing quote ends at the next one, and the fault shows there."""
        for token in self._runaways:
            place = error.place
            if place and (place.source, error.line) == (token.source, token.line):
                if place.offset > token.offset:
                    error.place = token.place
                    error.hint = f"The {token.text[0]} here may never have been closed."
                return

    def _admit(self, text: str, name: str, file: str) -> Source:
        self._characters += len(text)
        if self._characters > SOURCE_LIMIT:
            raise CompileError("larger than 1 MiB, the limit for a source with its includes")
        return Source(name, file, tidy(text))

    def _read(self, file: _File) -> Rule:
        for written in scan(file.source):
            yield None
            if len(written.text) > _LETTERS_A_TURN:
                yield repeat(None, len(written.text) // _LETTERS_A_TURN)
            if written.kind == COMMENT:
                continue
            if written.kind == CONSTANT and _RUNAWAY.match(written.text):
                self._runaways.append(written)
            # As in PocketC, the token that ends a macro's line is expanded before the macro exists.
            tokens = self._expand(written, file)
            if file.defining and (written.line > file.defining.line or written.kind == END):
                self.macros[file.defining.text] = file.body
                file.defining, file.body = None, []
            for token in tokens:
                if token.macro:
                    self._count(token)
                    yield None
                if file.directive == "include":
                    file.directive = ""
                    yield from self._read(self._include(token, file.level + 1))
                else:
                    self._take(token, file)

    def _expand(self, name: Token, file: _File) -> Iterable[Token]:
        if name.kind != NAME or file.skipping or file.directive in _TAKE_A_PLAIN_NAME:
            return (name,)
        place = name.source, name.line, name.offset
        if name.text in self.macros:
            body = self.macros[name.text]
            return (Token(old.kind, old.text, old.value, *place, name.text) for old in body)
        if name.text == "__FILE__":
            return (Token(CONSTANT, name.text, palm_latin(name.source.name), *place),)
        value = name.line if name.text == "__LINE__" else _CONSTANTS.get(name.text)
        return (name if value is None else Token(CONSTANT, name.text, value, *place),)

    def _count(self, token: Token) -> None:
        self._expanded += 1
        if self._expanded > SOURCE_LIMIT:
            raise token.error(f"macros expand to more than {SOURCE_LIMIT:,} tokens, the limit")

    def _take(self, token: Token, file: _File) -> None:
        kind = token.kind
        if file.defining:
            file.body.append(token)
        elif file.directive:
            self._name_for_directive(token, file)
        elif kind in _CONDITIONS:
            file.directive = kind
        elif kind in ("#else", "#endif"):
            _turn_condition(token, file)
        elif kind == END:
            self.tokens.append(token._replace(kind=END_OF_INCLUDE) if file.level else token)
        elif not file.skipping:
            if kind in ("#define", "#undef", "include"):
                file.directive = kind
            # The parser sees each include, to refuse one that is inside a declaration.
            if kind not in ("#define", "#undef"):
                self.tokens.append(token)

    def _name_for_directive(self, name: Token, file: _File) -> None:
        directive, file.directive = file.directive, ""
        if name.kind != NAME:
            hint = None
            if name.macro:
                hint = f"{name.macro} is a macro already. Remove it first with #undef."
            elif name.text in _CONSTANTS:
                hint = f"{name.text} is built in."
            raise name.error(f"{directive} requires an ident", hint)
        if directive == "#define":
            file.defining = name
        elif directive == "#undef":
            self.macros.pop(name.text, None)
        else:
            file.conditions += 1
            holds = (name.text in self.macros) == (directive == "#ifdef")
            if not holds and not file.skipping:
                file.skipping = file.conditions

    def _include(self, token: Token, level: int) -> _File:
        if not isinstance(token.value, bytes):
            hint = 'Write include "name". The built-in functions need no header.'
            raise token.error("include requires a memo name", hint)
        if level > _INCLUDE_LEVELS:
            raise token.error(f"only {_INCLUDE_LEVELS} levels of includes allowed")
        name = as_text(token.value)
        text = self._includes(name) if self._includes else None
        if text is None:
            hint = f"A file beside this one needs that name, or a memo the first line: /$ {name}"
            if "\n" in token.text:
                hint = 'The " here may never have been closed.'
            raise token.error(f"unable to find '{name}'", hint)
        try:
            source = self._admit(text, name, self._files.get(name, name))
        except CompileError as error:
            raise token.error(error.message) from None
        return _File(source._replace(included=True), level)


def _turn_condition(token: Token, file: _File) -> None:
    """Obey an #else or an #endif."""
    if not file.conditions:
        raise token.error(f"{token.kind} without #if[n]def")
    if file.skipping == file.conditions:
        file.skipping = 0
    elif token.kind == "#else" and not file.skipping:
        file.skipping = file.conditions
    if token.kind == "#endif":
        file.conditions -= 1
