"""The order of a typed deal, as its labels and the lengths of its rows show it."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate, chain, islice, pairwise

from games.common.errors import NotationError
from games.common.notation import counted, quoted
from games.common.syntax import words_of
from games.hattrick.cards import Row, cards_in, plain
from games.hattrick.rules import DECK, PILE_SIZE, TABLE_SIZE

PILE_COUNTS = ("23", "24")

_ORDER = "a deal is the table from the top (3, 6, 9, 10), the face-up card, then the pile (23)"
_BEFORE_PILE = {28, 29}
_BETWEEN_PARTS = {0, 3, 9, 18, 10, 19, 25, *_BEFORE_PILE, 52}  # Rows may run either way.

# A shape is the number of cards in each of some rows.
_TOP_DOWN, _BOTTOM_UP = [3, 6, 9, 10], [10, 9, 6, 3]
_TABLE_SHAPES = (_TOP_DOWN, _BOTTOM_UP, [28])
_PILE_SHAPES = ([23], [24])
_WRONG_STARTS = (
    *_PILE_SHAPES,
    [1, 23],  # The face-up card and the pile.
    [10],  # The bottom row.
    [1, 2, 3],  # One peak at a time, or another game's pyramid.
)

_ROW_END = re.compile(r"[;|/)\]}]")
# These can be there by chance, so they count only where they mark out a deal's parts.
_POSSIBLE_ROW_ENDS = (r"\n\s*\n", ",", r"\t", r"[ \t]{2,}", r"\s+")


class _Part(IntEnum):
    TABLE = 0
    FACE_UP = 1
    PILE = 2


_LABELS = {  # In the order in which they are tried: a "waste pile" is the face-up card.
    _Part.FACE_UP: {"face", "faceup", "upcard", "waste", "discard", "foundation", "current"},
    _Part.PILE: {"pile", "stock", "talon", "deck", "draw", "drawpile", "stockpile"},
    _Part.TABLE: {"table", "tableau", "peaks", "pyramid", "pyramids", "board", "layout"},
}


def in_order(rows: Sequence[Row], cards: list[list[str]]) -> list[str]:
    """The cards of these rows in a deal's own order. Raises NotationError if that is in doubt."""
    order = _by_labels(rows, cards)
    rows, cards = [rows[index] for index in order], [cards[index] for index in order]
    _check_labels(rows, cards)
    shape = _shape(rows, cards)
    rest = chain.from_iterable(cards)
    lines = [list(islice(rest, length)) for length in shape]
    if shape[:4] == _BOTTOM_UP:
        lines[:4] = reversed(lines[:4])
    _check_shape([len(line) for line in lines])
    return [card for line in lines for card in line]


def _by_labels(rows: Sequence[Row], cards: list[list[str]]) -> list[int]:
    """The indices of the rows, with each labelled part moved to its place."""
    parts, part = [], _Part.TABLE
    sizes = dict.fromkeys(_Part, 0)
    for row, line in zip(rows, cards, strict=True):
        words = set(words_of(row.label))
        part = next((named for named, labels in _LABELS.items() if labels & words), part)
        parts.append(part)
        sizes[part] += len(line)
    written = [part for part, line in zip(parts, cards, strict=True) if line]
    if written == sorted(written):
        return list(range(len(rows)))
    if sizes[_Part.TABLE] != TABLE_SIZE or sizes[_Part.FACE_UP] > 1:
        table, face_up, pile = sizes.values()
        cause = (
            f"the labels put {table} cards on the table, {face_up} face up and {pile} in the pile"
        )
        raise NotationError(f"{cause}, but {_ORDER}")
    return sorted(range(len(rows)), key=parts.__getitem__)


def _check_labels(rows: Sequence[Row], cards: list[list[str]]) -> None:
    before = 0
    for row, line in zip(rows, cards, strict=True):
        places = _BEFORE_PILE if row.label in PILE_COUNTS else _BETWEEN_PARTS
        if row.label and before not in places:
            cause = f"{quoted(row.label)} comes after {counted(before, 'card')}"
            raise row.line.error(f"{cause}, but {_ORDER}")
        before += len(line)


def _shape(rows: Sequence[Row], cards: list[list[str]]) -> list[int]:
    """The lengths of the lines, or of the rows that other marks show where lines show nothing."""
    lengths = [len(line) for line in cards if line]
    if len(lengths) == len(DECK):
        return _marked_shape(_joined(rows), len(DECK)) or lengths
    shape = []
    for row, line in zip(rows, cards, strict=True):
        if len(line) >= TABLE_SIZE:
            shape += _marked_shape(row.line.text, len(line)) or [len(line)]
        elif line:
            shape.append(len(line))
    return shape


def _joined(rows: Sequence[Row]) -> str:
    """The rows as one text, with a blank line wherever they had anything between them."""
    text = rows[0].line.text
    for above, row in pairwise(rows):
        text += "\n" if row.line.number == above.line.number + 1 else "\n\n"
        text += row.line.text
    return text


def _marked_shape(text: str, total: int) -> list[int] | None:
    def cut_at(mark: str | re.Pattern[str]) -> list[int]:
        lengths = [len(cards_in([part])) for part in re.split(mark, plain(text))]
        return [length for length in lengths if length] if sum(lengths) == total else []

    shape = cut_at(_ROW_END)
    if 1 < len(shape) < total:
        return shape
    for shape in map(cut_at, _POSSIBLE_ROW_ENDS):
        if any(_holds(shape, part) for part in (*_TABLE_SHAPES, *_PILE_SHAPES)) and shape[1:]:
            return shape
    return None


def _holds(shape: list[int], part: list[int]) -> bool:
    return any(shape[start : start + len(part)] == part for start in range(len(shape)))


def _check_shape(shape: list[int]) -> None:
    *full, last = shape
    if not full or (max(full) - min(full) <= 2 and last <= max(full)):
        return  # Text that was wrapped to an even width says nothing about order.
    ends = set(accumulate(shape))
    face_up_is_last = last == 1 and TABLE_SIZE in ends and len(DECK) - PILE_SIZE not in ends
    starts_wrongly = any(shape[: len(start)] == start for start in _WRONG_STARTS)
    table_is_later = any(_holds(shape[1:], table) for table in _TABLE_SHAPES)
    if face_up_is_last or starts_wrongly or table_is_later:
        lengths = ", ".join(map(str, shape))
        raise NotationError(f"rows of {lengths} cards suggest another order: {_ORDER}")
