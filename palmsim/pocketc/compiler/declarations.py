"""A file, its functions and its variables: a method for each rule of the grammar."""

from typing import NamedTuple

from palmsim.pocketc.compiler.code import Function, FunctionCode
from palmsim.pocketc.compiler.cursor import Cursor
from palmsim.pocketc.compiler.errors import CompileError
from palmsim.pocketc.compiler.expressions import COMMA_EXPECTED, Expressions
from palmsim.pocketc.compiler.image import Image
from palmsim.pocketc.compiler.lexer import CONSTANT, END, END_OF_INCLUDE, NAME, TYPE, TYPE_NAMES
from palmsim.pocketc.compiler.statements import Statements
from palmsim.pocketc.compiler.steps import Rule
from palmsim.pocketc.compiler.storage import Globals, Locals
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.values import TYPES, Type, Value, wrap

_PARAMETER_LIMIT = 10
_EXAMPLES = ("1", "'a'", "1.0", '"text"')  # By type.


class _Parameter(NamedTuple):
    kind: Type
    name: str  # Empty if it has none.


class Declarations:
    def __init__(self, cursor: Cursor, image: Image) -> None:
        self._cursor = cursor
        self._image = image
        self._globals = Globals(image)

    def file(self) -> Rule:
        """file = { include | library | property | "<" ">" | declaration }"""
        while (kind := self._cursor.token.kind) != END:
            if kind in ("include", END_OF_INCLUDE):
                self._cursor.take()  # The preprocessor has put the included tokens between them.
            elif kind in ("library", "#addin"):
                raise self._library()
            elif kind == "@":
                self._property()
            elif self._cursor.accept("<"):
                self._cursor.expect(">", "< not legal at top level")
            else:
                yield self._declaration()
            yield None
        yield self._link()

    def _library(self) -> CompileError:
        """library = ( "library" | "#addin" ) STRING, which is native code and so never loads."""
        what = "library" if self._cursor.take().kind == "library" else "add-in"
        if not isinstance(self._cursor.token.value, bytes):
            return self._cursor.error("library requires a library name")
        hint = "It would be 68000 code, which palmsim does not run."
        return self._cursor.error(f"unable to load {what}", hint)

    def _property(self) -> None:
        """property = "@" any any ";", which is meant for the desktop compiler."""
        for _ in range(3):
            self._cursor.take()
        self._cursor.expect(";")

    def _declaration(self) -> Rule:
        """declaration = [ type ] NAME ( function | variables )"""
        if self._cursor.token.kind not in (TYPE, NAME):
            raise self._cursor.error("unknown data type")
        kind = self._type() if self._cursor.token.kind == TYPE else Type.INT
        name = self._cursor.expect(NAME, "missing identifier").text
        if self._cursor.token.kind == "(":
            yield self._function(name)
        else:
            yield self._variables(self._globals, kind, name)

    def _type(self) -> Type:
        return TYPE_NAMES[self._cursor.expect(TYPE, "type expected").text]

    def _function(self, name: str) -> Rule:
        """function = parameters ( ";" | body )"""
        parameters = self._parameters()
        if self._cursor.token.kind not in (";", "{"):
            raise self._cursor.error("function body missing")
        function = self._declare(name, tuple(parameter.kind for parameter in parameters))
        if not self._cursor.accept(";"):
            yield self._body(function, [parameter.name for parameter in parameters])

    def _parameters(self) -> list[_Parameter]:
        """parameters = "(" [ type [NAME] { "," type [NAME] } ] ")" """
        parameters: list[_Parameter] = []
        self._cursor.take()
        while not self._cursor.accept(")"):
            if parameters:
                self._cursor.expect(",", COMMA_EXPECTED)
            kind = self._type()
            if len(parameters) == _PARAMETER_LIMIT:
                message = f"A function may not take more than {_PARAMETER_LIMIT} arguments"
                raise self._cursor.error(message)
            name = self._cursor.take().text if self._cursor.token.kind == NAME else ""
            parameters.append(_Parameter(kind, name))
        return parameters

    def _declare(self, name: str, parameters: tuple[Type, ...]) -> Function:
        """The function of this name, which must agree with any earlier declaration."""
        function = self._image.functions.setdefault(name, Function(name, parameters))
        if function.address:
            raise self._cursor.error(f"{name} already defined")
        if len(parameters) != len(function.parameters):
            raise self._cursor.error(f"{name} declared with different # of parameters")
        for place, kind in enumerate(parameters):
            if kind != function.parameters[place]:
                raise self._cursor.error(f"{name} parameter {place + 1} differs from declaration")
        return function

    def _body(self, function: Function, parameters: list[str]) -> Rule:
        """body = "{" { type NAME variables } { statement } "}" """
        code = FunctionCode()
        expressions = Expressions(self._cursor, self._image, code, self._globals.names)
        frame = Locals(parameters, code, expressions)
        self._cursor.take()
        code.emit(Op.Link, len(parameters))
        while self._cursor.token.kind == TYPE:
            kind = self._type()
            yield self._variables(frame, kind, self._name())
        yield Statements(self._cursor, self._image, code, expressions).function_body()
        if frame.cells:
            code.emit(Op.PopN, frame.cells)
        code.emit(Op.UnLink)
        code.emit(Op.Ret, len(parameters))
        self._image.add_function(function, code)

    def _variables(self, storage: Globals | Locals, kind: Type, name: str) -> Rule:
        """variables = variable { "," NAME variable } ";" """
        yield self._variable(storage, kind, name)
        while self._cursor.accept(","):
            yield self._variable(storage, kind, self._name())
        self._cursor.expect(";", "syntax error in declaration")

    def _name(self) -> str:
        return self._cursor.expect(NAME, "identifier expected").text

    def _variable(self, storage: Globals | Locals, kind: Type, name: str) -> Rule:
        """variable = [ size ] [ "=" ( initialiser | initialisers ) ]"""
        size = self._size() if self._cursor.token.kind == "[" else 0
        storage.declare(name, kind, size)
        if self._cursor.accept("="):
            if size:
                yield self._initialisers(storage, kind, size)
            else:
                storage.initialise(self._initialiser(kind))
        storage.finish()

    def _size(self) -> int:
        """size = "[" INT "]", where 0 makes a plain variable."""
        self._cursor.take()
        token = self._cursor.token
        if token.kind != CONSTANT or type(token.value) is not int:
            hint = "An array's size is one number, or a macro for one."
            raise self._cursor.error("constant integer expected", hint)
        self._cursor.take()
        self._cursor.expect("]")
        return token.value & 0xFFFF_FFFF

    def _initialisers(self, storage: Globals | Locals, kind: Type, size: int) -> Rule:
        """initialisers = "{" { initialiser "," } [ initialiser ] "}" """
        self._cursor.expect("{", "Array init requires '{'")
        given = 0
        while not self._cursor.accept("}"):
            if given == size:
                raise self._cursor.error("too many initializers")
            storage.initialise(self._initialiser(kind))
            given += 1
            if self._cursor.token.kind != "}":
                self._cursor.expect(",", "syntax error in initializer")
            yield None

    def _initialiser(self, kind: Type) -> Value | Function:
        """initialiser = [ "-" ] constant | function's name"""
        if kind == Type.INT and self._cursor.token.text in self._image.functions:
            return self._image.functions[self._cursor.take().text]
        negative = self._cursor.accept("-")
        token = self._cursor.token
        if token.kind != CONSTANT or TYPES[type(token.value)] != kind:
            hint = f"It takes one constant of its own type, such as {_EXAMPLES[kind]}."
            raise self._cursor.error("initializer doesn't match variable type", hint)
        self._cursor.take()
        if negative and type(token.value) is int:
            return wrap(-token.value)
        if negative and type(token.value) is float:
            return -token.value
        return token.value

    def _link(self) -> Rule:
        main = self._image.functions.get("main")
        missing = self._image.undefined()
        if missing:
            raise self._cursor.error(f"{missing.name} definition not found")
        if not main:
            hint = "A program starts at main, as in: main() { }"
            raise CompileError("file contains no 'main' function", hint)
        if not main.address:
            raise self._cursor.error("main definition not found")
        yield self._image.link()
