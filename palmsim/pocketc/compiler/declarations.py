"""A file, its functions and its variables: a method for each rule of the grammar."""

from collections.abc import Callable, Iterator

from palmsim.pocketc.compiler.expressions import COMMA_EXPECTED, CONSTANTS, Variable
from palmsim.pocketc.compiler.image import Function, FunctionCode, Image, TooLarge
from palmsim.pocketc.compiler.lexer import (
    CONSTANT,
    END,
    END_OF_INCLUDE,
    NAME,
    TYPE,
    TYPE_NAMES,
    Token,
)
from palmsim.pocketc.compiler.source import CompileError
from palmsim.pocketc.compiler.statements import Statements
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.program import STACK
from palmsim.pocketc.values import TYPES, Type, Value, wrap
from palmsim.spelling import did_you_mean

_PARAMETER_LIMIT = 10
_LINKS = 3  # The cells between a frame's arguments and its locals.
_FRAME_LIMIT = 0x7FFF  # The most that Array can push.
_EXAMPLES = ("1", "'a'", "1.0", '"text"')  # By type.


class Parser(Statements):
    def file(self, image: Image) -> Rule:
        """file = { include | library | property | "<" ">" | declaration }"""
        self._image, self._globals = image, {}
        while (kind := self.token.kind) != END:
            if kind in ("include", END_OF_INCLUDE):
                self.take()  # The preprocessor has put the included tokens between them.
            elif kind in ("library", "#addin"):
                raise self._library()
            elif kind == "@":
                self._property()
            elif self.accept("<"):
                self.expect(">", "< not legal at top level")
            else:
                yield self._declaration()
            yield None
        yield self._link()

    def _library(self) -> CompileError:
        """library = ( "library" | "#addin" ) STRING, which is native code and so never loads."""
        what = "library" if self.take().kind == "library" else "add-in"
        if not isinstance(self.token.value, bytes):
            return self.error("library requires a library name")
        hint = "It would be 68000 code, which palmsim does not run."
        return self.error(f"unable to load {what}", hint)

    def _property(self) -> None:
        """property = "@" any any ";", which is meant for the desktop compiler."""
        for _ in range(3):
            self.take()
        self.expect(";")

    def _declaration(self) -> Rule:
        """declaration = [ type ] NAME ( function | variables )"""
        if self.token.kind not in (TYPE, NAME):
            raise self.error("unknown data type")
        kind = self._type() if self.token.kind == TYPE else Type.INT
        name = self.expect(NAME, "missing identifier")
        if self.token.kind == "(":
            yield self._function(name)
        else:
            yield self._variables(self._global, kind, name.text)

    def _type(self) -> Type:
        return TYPE_NAMES[self.expect(TYPE, "type expected").text]

    def _function(self, name: Token) -> Rule:
        """function = parameters ( ";" | body )"""
        parameters = self._parameters()
        if self.token.kind not in (";", "{"):
            raise self.error("function body missing", lacking="{ or ;")
        function = self._declare(name, tuple(kind for kind, _ in parameters))
        if not self.accept(";"):
            yield self._body(function, [name for _, name in parameters])

    def _parameters(self) -> list[tuple[Type, str]]:
        """parameters = "(" [ type [NAME] { "," type [NAME] } ] ")" """
        parameters: list[tuple[Type, str]] = []
        self.take()
        while not self.accept(")"):
            if parameters:
                self.expect(",", COMMA_EXPECTED)
            kind = self._type()
            if len(parameters) == _PARAMETER_LIMIT:
                message = f"A function may not take more than {_PARAMETER_LIMIT} arguments"
                raise self.error(message)
            name = self.take().text if self.token.kind == NAME else ""
            parameters.append((kind, name))
        return parameters

    def _declare(self, token: Token, parameters: tuple[Type, ...]) -> Function:
        """The function of this name, which must agree with any earlier declaration."""
        name = token.text
        function = self._image.functions.setdefault(name, Function(name, parameters, token))
        if function.address:
            raise self.error(f"{name} already defined")
        if len(parameters) != len(function.parameters):
            raise self.error(f"{name} declared with different # of parameters")
        for place, kind in enumerate(parameters):
            if kind != function.parameters[place]:
                raise self.error(f"{name} parameter {place + 1} differs from declaration")
        return function

    def _body(self, function: Function, parameters: list[str]) -> Rule:
        """body = "{" { type NAME variables } { statement } "}" """
        self._code = code = FunctionCode()
        self._locals = {}
        for offset, name in enumerate(parameters):
            self._locals.setdefault(name, Variable(Op.CWordPFP, STACK + offset, False))
        self._first_local = STACK + len(parameters) + _LINKS
        self._local_cells = 0
        code.comes_from(self.take())
        code.emit(Op.Link, len(parameters))
        while self.token.kind == TYPE:
            code.comes_from(self.token)
            yield self._variables(self._local, self._type(), self._name())
        yield self._statements()
        if self._local_cells:
            code.emit(Op.PopN, self._local_cells)
        code.emit(Op.UnLink)
        code.emit(Op.Ret, len(parameters))
        yield self._image.add_function(function, code)

    def _variables(self, variable: Callable[[Type, str], Rule], kind: Type, name: str) -> Rule:
        """variables = variable { "," NAME variable } ";" """
        yield variable(kind, name)
        while self.accept(","):
            yield variable(kind, self._name())
        self.expect(";", "syntax error in declaration")

    def _name(self) -> str:
        return self.expect(NAME, "identifier expected").text

    def _global(self, kind: Type, name: str) -> Rule:
        """variable = size initialisers. The applet's file lists a global's first values."""
        size = self._size()
        first = self._image.add_global(kind, max(size, 1))
        self._globals.setdefault(name, Variable(Op.CWord, first, size > 0))
        for address, value in enumerate(self._initialisers(kind, size), first):
            self._image.initialise(address, value)
            yield None

    def _local(self, kind: Type, name: str) -> Rule:
        """variable = size initialisers. A function pushes a value for each cell of a local."""
        size = self._size()
        first, unset = self._first_local + self._local_cells, max(size, 1)
        self._locals.setdefault(name, Variable(Op.CWordPFP, first, size > 0))
        self._local_cells += unset
        if self._local_cells > _FRAME_LIMIT:
            raise TooLarge("one function's locals", f"{_FRAME_LIMIT:,} cells")
        for value in self._initialisers(kind, size):
            if isinstance(value, Function):
                self._code.refer(Op.CInt, value)
            else:
                self._constant(value)
            unset -= 1
            yield None
        if unset and size:
            self._code.emit(Op.CWord, unset)
            self._code.emit(Op.Array)
        if unset:
            self._code.emit(CONSTANTS[kind], 0)

    def _size(self) -> int:
        """size = [ "[" INT "]" ], where 0 makes a plain variable."""
        if not self.accept("["):
            return 0
        token = self.token
        if token.kind != CONSTANT or type(token.value) is not int:
            hint = "An array's size is one number, or a macro for one."
            raise self.error("constant integer expected", hint)
        self.take()
        self.expect("]")
        return token.value & 0xFFFF_FFFF

    def _initialisers(self, kind: Type, size: int) -> Iterator[Value | Function]:
        """initialisers = [ "=" ( initialiser | "{" { initialiser "," } [ initialiser ] "}" ) ]"""
        if not self.accept("="):
            return
        if not size:
            yield self._initialiser(kind)
            return
        self.expect("{", "Array init requires '{'")
        for _ in range(size):
            if self.token.kind == "}":
                break
            yield self._initialiser(kind)
            if self.token.kind != "}":
                self.expect(",", "syntax error in initializer")
        self.expect("}", "too many initializers")

    def _initialiser(self, kind: Type) -> Value | Function:
        """initialiser = [ "-" ] constant | function's name"""
        if kind == Type.INT and self.token.text in self._image.functions:
            return self._image.functions[self.take().text]
        negative = self.accept("-")
        token = self.token
        if token.kind != CONSTANT or TYPES[type(token.value)] != kind:
            hint = f"It takes one constant of its own type, such as {_EXAMPLES[kind]}."
            raise self.error("initializer doesn't match variable type", hint)
        self.take()
        if negative and type(token.value) is int:
            return wrap(-token.value)
        if negative and type(token.value) is float:
            return -token.value
        return token.value

    def _link(self) -> Rule:
        main = self._image.functions.get("main")
        for _, _, used in self._image.references:
            if not used.address:
                error = self.error(f"{used.name} definition not found")
                error.place = used.declared.place
                error.hint = did_you_mean(used.name, self._image.functions)
                raise error
        if not main:
            hint = "A program starts at main, as in: main() { }"
            error = CompileError("file contains no 'main' function", hint)
            for function in self._image.functions.values():
                if near := did_you_mean(function.name, ["main"]):
                    error.place, error.hint = function.declared.place, near
            raise error
        if not main.address:
            raise self.error("main definition not found")
        yield self._image.link()
