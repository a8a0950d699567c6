"""What the two games' text forms share: lines, named values, lists of moves and whole games."""

import ast
import json
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from games.common.errors import NotationError

T = TypeVar("T")

# What may stand between cards, cells or moves, as the inside of a character class.
GAPS = r"""\s,;|'"`‘’“”„«»()\[\]{}"""
WORD = re.compile(f"[^{GAPS}]+")
COMMENT = re.compile(r"#+ \w\w")  # Unlike "#AB" and "# A B", which can be rows of a board.

# What pasting brings along: invisible marks, colours, Markdown's fences, and Excel's `sep=`.
_LITTER = re.compile(
    r"[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|\x1b\[[0-9;]*m|(?m:^(?:```[a-z]*|sep=[,;\t|])\r?$)"
)
# A spreadsheet's error, such as #REF!, is a lost move and not a comment.
_REMARK = re.compile(r"#(?!N/A|DIV/0!|[A-Z]{3,5}[!?])")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_MOVES_HEADING = re.compile(r"([^#]*?)\bmoves\s*:(.*)", re.IGNORECASE)
_PROGRAM = re.compile(r"[\[({]|\w+\s*=")
_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_PYTEST_MARGIN = re.compile(r"^E(?:[ \t]{3}|[ \t]*$)", re.MULTILINE)
_PYTEST_HEADING = re.compile(r"^E[ \t]{3,}moves:", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> NotationError:
        return NotationError(f"line {self.number}: {cause}")


class Value(NamedTuple):
    name: str
    lines: list[Line]


def words_of(name: str) -> set[str]:
    """The words of a name such as "Face up", "face_up" or "faceUp", in lower case."""
    return {word.lower() for word in _WORD_OF_NAME.findall(name)}


def quoted(word: str) -> str:
    """A user's word, made short and printable for a message."""
    return repr(word if len(word) <= 20 else word[:20] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number_in(lines: Sequence[Line]) -> int | None:
    """The number that stands for a layout, if these lines hold nothing else but comments."""
    text = " ".join(line.text for line in lines if not COMMENT.match(line.text))
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def only(layouts: Sequence[T], noun: str) -> T:
    if len(layouts) > 1:
        raise NotationError(f"there are {len(layouts)} {noun}s, and only `solve` takes several")
    return layouts[0]


def split_game(text: str) -> tuple[list[Line], list[Line] | None]:
    """The lines of the layout, and those after `moves:` if it is there. None of them is blank."""
    text = "\n".join(_LITTER.sub("", text).translate(_FULL_WIDTH).splitlines())
    parts: list[list[Line]] = [[]]
    for number, line in enumerate(_without_test_report(text).split("\n"), 1):
        if heading := _MOVES_HEADING.match(line):
            if len(parts) > 1:
                raise Line(number, line).error("a second game begins here: give one game a file")
            parts[0].append(Line(number, heading[1].strip()))
            parts.append([])
        parts[-1].append(Line(number, (heading[2] if heading else line).strip()))
    layout, *moves = ([line for line in part if line.text.strip(" \t,;")] for part in parts)
    return layout, moves[0] if moves else None


def _without_test_report(text: str) -> str:
    """A whole game without pytest's margin, or the Python that hypothesis prints around it."""
    if _PYTEST_HEADING.search(text):  # Only then, because E can be a ball.
        text = _PYTEST_MARGIN.sub("", text)
    text = text.partition("You can reproduce this ")[0]  # Hypothesis signs off so under CI.
    before, *rest = text.split('parse("""\n')  # pytest also quotes it, on one line.
    if len(rest) == 1:  # Blank lines stand in for the rest, so that line numbers stay true.
        return "\n" * (before.count("\n") + 1) + rest[0].partition('"""')[0]
    return text


def named_values(lines: Sequence[Line]) -> list[Value] | None:
    """The values, if these lines end in JSON or in Python's literals. A title has no name."""
    start = next((line for line in lines if _PROGRAM.match(line.text)), None)
    if start is None:
        return None
    texts = dict(lines[lines.index(start) :])
    source = "\n".join(texts.get(number, "") for number in range(1, lines[-1].number + 1))
    values = [Value("", list(lines[: lines.index(start)]))]
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body  # JSON too, because `json` keeps no line numbers.
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name(name)], node):
                    values += _values(name, node)
                case ast.Expr(node) if len(statements) == 1 or isinstance(node, ast.Dict):
                    values += _values("", node)
                case _:
                    return None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return values


def _values(name: str, node: ast.expr) -> list[Value]:
    match node:
        case ast.Dict(keys, items):
            pairs = zip(keys, items, strict=True)
            return [value for key, item in pairs for value in _values(_scalar(key), item)]
        case ast.List(items) if any(isinstance(item, ast.Dict) for item in items):
            return [value for item in items for value in _values(name, item)]
    return [Value(name, _lines_of(node))]


def _lines_of(node: ast.expr) -> list[Line]:
    """A value as it would be typed: each innermost list is a line, with ";" between its items."""
    if not isinstance(node, ast.List | ast.Tuple):
        return [Line(node.lineno, text.strip()) for text in _scalar(node).split("\n")]
    if any(isinstance(item, ast.List | ast.Tuple) for item in node.elts):
        return [line for item in node.elts for line in _lines_of(item)]
    as_wrapped = groupby(node.elts, lambda item: item.lineno)
    return [Line(node.lineno, ";\n".join(";".join(map(_scalar, run)) for _, run in as_wrapped))]


def _scalar(node: ast.expr | None) -> str:
    if isinstance(node, ast.Name) and node.id in ("true", "false", "null"):
        return node.id
    if not isinstance(node, ast.Constant | ast.UnaryOp):
        raise ValueError("not a literal")
    return str(ast.literal_eval(node))


def require_moves(text: str) -> str:
    """The text, which must be a whole game."""
    if split_game(text)[1] is None:
        raise NotationError("there are no moves: a whole game is a layout, `moves:`, the moves")
    return text


def read_moves(
    text: str, words: Callable[[str], Iterable[str]], read: Callable[[str], T]
) -> tuple[T, ...]:
    """The moves of a list, a JSON result or a whole game.

    `words` cuts a line into moves, and `read` reads one or raises NotationError.
    """
    before, after = split_game(text)
    lines = before if after is None else after
    moves = []
    for line in _json_moves(lines) or lines:
        for word in words(" ".join(_REMARK.split(line.text)[0].split())):
            try:
                moves.append(read(word))
            except NotationError as error:
                raise line.error(f"move {len(moves) + 1}: {error}") from None
    return tuple(moves)


def _json_moves(lines: Sequence[Line]) -> list[Line] | None:
    """The moves on one line, if they are JSON, which may break its lines inside a move."""
    source = "".join(line.text for line in lines)
    try:
        value = json.loads(source)
        moves = value.get("moves") if isinstance(value, dict) else value
        if isinstance(moves, list):
            return [Line(lines[0].number, json.dumps(moves, ensure_ascii=False))]
    except (ValueError, RecursionError):
        pass  # Most lists of moves are not JSON.
    if source.startswith('{"'):
        raise lines[0].error('this is not one whole JSON result with a list of "moves"')
    return None


def write_game(layout: object, moves: Iterable[str]) -> str:
    return "\n".join([str(layout), "moves:", *textwrap.wrap(" ".join(moves), 78)])
