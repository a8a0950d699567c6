"""What the two games' text forms share: lines, numbers, lists of moves and whole games."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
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
_PYTEST_MARGIN = re.compile(r"^E(?:[ \t]{3}|[ \t]*$)", re.MULTILINE)
_PYTEST_HEADING = re.compile(r"^E[ \t]{3,}moves:", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> NotationError:
        return NotationError(f"line {self.number}: {cause}")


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
    lines = [Line(n, " ".join(line.split())) for n, line in enumerate(_tidied(text), 1)]
    headings = [(line, found) for line in lines if (found := _MOVES_HEADING.match(line.text))]
    if not headings:
        return _filled(lines), None
    if len(headings) > 1:
        second, _ = headings[1]
        raise second.error("a second game's moves begin here: give one game a file")
    [(line, heading)] = headings
    layout = [*lines[: line.number - 1], Line(line.number, heading[1].strip())]
    moves = [Line(line.number, heading[2]), *lines[line.number :]]
    return _filled(layout), _filled(moves)


def spaced_layout(text: str) -> list[Line]:
    """The lines of the layout with their own spacing, which `split_game` evens out."""
    lines: list[Line] = []
    for number, line in enumerate(_tidied(text), 1):
        if heading := _MOVES_HEADING.match(line):
            return [*lines, Line(number, heading[1])]
        lines.append(Line(number, line))
    return lines


def _tidied(text: str) -> list[str]:
    text = "\n".join(_LITTER.sub("", text).translate(_FULL_WIDTH).splitlines())
    return _without_test_report(text).split("\n")


def _without_test_report(text: str) -> str:
    """A whole game without pytest's margin, or the Python that hypothesis prints around it."""
    if _PYTEST_HEADING.search(text):  # Only then, because E can be a ball.
        text = _PYTEST_MARGIN.sub("", text)
    text = text.partition("You can reproduce this ")[0]  # Hypothesis signs off so under CI.
    before, *rest = text.split('parse("""\n')  # pytest also quotes it, on one line.
    if len(rest) == 1:  # Blank lines stand in for the rest, so that line numbers stay true.
        return "\n" * (before.count("\n") + 1) + rest[0].partition('"""')[0]
    return text


def _filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip(" ,;")]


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
        for word in words(_REMARK.split(line.text)[0]):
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
