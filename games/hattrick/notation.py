"""Deals, moves and whole games of Hat Trick, as people type them.

The cards must make one whole deck, so text that is wrongly passed over or taken for cards is
always noticed. Only their order can be misread, and labels and the lengths of rows guard that.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from games.common import notation
from games.common.errors import NotationError
from games.common.notation import GAPS, WORD, Line, Value, counted, quoted, words_of
from games.hattrick.rules import DECK, DRAW, RANKS, SUITS, TABLE_SIZE, TAKE, Position, wait_move

_CARD = re.compile(r"(1[0-3]|[0-9ATJQK])([CDHS]?)")
_SUITED = re.compile(r"(?:(?:1[0-3]|[0-9ATJQK])[CDHS])+")
_SUITLESS = re.compile(r"[0-9ATJQK]+")
_RANK_OF = {rank: rank for rank in RANKS} | {"1": "A", "0": "T"}
_RANK_OF |= {"10": "T", "11": "J", "12": "Q", "13": "K"}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
_WAIT = re.compile(r"\+(?=\.?[0-9])([0-9]{0,9})(?:\.([0-9]{0,2})0*)?")
_DATE_OR_WORD = re.compile(rf"[0-9]{{1,2}}/[0-9]{{1,2}}/[0-9]{{4}}\b|[^{GAPS}/]+")
_NEARLY_A_DEAL = 40  # No title holds this many cards by chance.
_MOST_FAULTS = 10

_LABEL = re.compile(r"(?i)(?:\b(?:up|[a-z_]{3,20})[ -]?\b){1,4} ?:")
_LABELLED = re.compile(r"(.*(?:=|(?<![0-9]):|:(?![0-9]{2}\b)))?(.*)", re.DOTALL)  # Not 12:30.
_NUMBER_LABELS = {"deal", "draws", "game", "id", "number", "points", "score", "seed"}
_PILE_COUNTS = ("23", "24")
_TABLE, _FACE_UP, _PILE = range(3)
_PART_LABELS = {  # In the order in which they are tried: a "waste pile" is the face-up card.
    _FACE_UP: {"face", "faceup", "upcard", "waste", "discard", "foundation", "current"},
    _PILE: {"pile", "stock", "talon", "deck", "draw", "drawpile", "stockpile"},
    _TABLE: {"table", "tableau", "peaks", "pyramid", "pyramids", "board", "layout"},
}

# A shape is the number of cards in each of some rows.
_ORDER = "a deal is the table from the top (3, 6, 9, 10), the face-up card, then the pile (23)"
_BOTTOM_UP = [10, 9, 6, 3]
_TABLE_SHAPES = ([3, 6, 9, 10], _BOTTOM_UP, [28])
_WRONG_STARTS = ([23], [24], [1, 23], [10], [1, 2, 3])  # The pile, the bottom row, or one peak.
_ROW_END = r"[;|/)\]}]"
_POSSIBLE_ROW_ENDS = (r"\n\n", r"\n", ",", r"\t", r"[ \t]{2,}", r"\s+")


class _Row(NamedTuple):
    line: Line
    label: str  # Or a title, or a count.
    words: list[str]


def parse_deal(text: str) -> Position:
    """The deal in this text. Raises NotationError, as every parser here does."""
    return notation.only(parse_deals(text), "deal")


def parse_deals(text: str) -> tuple[Position, ...]:
    """The deal in this text, or each of them if it has one a line."""
    lines, _ = notation.split_game(text)
    if (number := notation.number_in(lines)) is not None:
        return (Position.numbered(number),)
    rows = _sifted(list(_rows(notation.named_values(lines) or [Value("", lines)])))
    if sum(len(_cards(row.words)) >= _NEARLY_A_DEAL for row in rows) > 1:
        return tuple(_deal([row]) for row in rows if row.words)
    if not any(row.words for row in rows):
        first = f": line {lines[0].number} is {quoted(lines[0].text)}" if lines else ""
        raise NotationError(f"there are no cards{first}")
    return (_deal(rows),)


def parse_moves(text: str) -> tuple[str, ...]:
    """The moves in this text, spelled as `Position.play` takes them."""
    return notation.read_moves(text, WORD.findall, _move)


def parse_game(text: str) -> tuple[Position, tuple[str, ...]]:
    return parse_deal(notation.require_moves(text)), parse_moves(text)


def format_game(position: Position, moves: Iterable[str]) -> str:
    """A whole game as one text: the position's layout as it was dealt, then these moves."""
    return notation.write_game(Position(position.deal), moves)


def _move(word: str) -> str:
    if word.lower() in (DRAW, TAKE):
        return word.lower()
    if wait := _WAIT.fullmatch(word):
        return wait_move(int(wait[1] + (wait[2] or "").ljust(2, "0")))
    if (card := _CARD.fullmatch(_plain(word))) and card[2]:
        return _RANK_OF[card[1]] + card[2]
    raise NotationError(f"{quoted(word)} is not a card like TH, draw, take or a wait like +1.25")


def _deal(rows: Sequence[_Row]) -> Position:
    rows = _by_labels(_whole_deck(rows))
    rest = (card for row in rows for card in row.words)
    lines = [list(islice(rest, length)) for length in _shape([row for row in rows if row.words])]
    if list(map(len, lines[:4])) == _BOTTOM_UP:
        lines[:4] = reversed(lines[:4])
    _check_shape(list(map(len, lines)))
    deal = [card for line in lines for card in line]
    if len(deal[0]) == 1:
        deal = [rank + SUITS[deal[:place].count(rank)] for place, rank in enumerate(deal)]
    return Position(tuple(deal))


# Which words are cards.


def _plain(text: str) -> str:
    return text.upper().translate(_SUIT_SIGNS)


def _cards(words: Iterable[str]) -> list[str]:
    return [_RANK_OF[rank] + suit for rank, suit in _CARD.findall(" ".join(words))]


def _rows(values: Iterable[Value]) -> Iterator[_Row]:
    for value in values:
        name = value.name
        for number, line in value.lines:
            for part in _LABEL.sub(r"\r\g<0>", line.partition("#")[0]).split("\r"):
                label, text = _LABELLED.findall(part)[0]
                if len(_cards(filter(_SUITED.fullmatch, WORD.findall(_plain(label))))) > 2:
                    raise Line(number, line).error(f"{label[-1]!r} cannot stand between cards")
                words = _DATE_OR_WORD.findall(_plain(text))
                yield _Row(Line(number, _plain(text)), f"{name} {label[:-1]}".strip(), words)
                name = ""  # It labels only the first row of its value.


def _sifted(rows: list[_Row]) -> list[_Row]:
    """The rows, each as a label alone if it is not cards. One that is mostly cards has a slip."""
    words = [word for row in rows for word in row.words]
    form = max(_SUITED, _SUITLESS, key=lambda form: len(_cards(filter(form.fullmatch, words))))
    last = next((row for row in reversed(rows) if row.words), None)
    sifted = []
    for row in rows:
        text = " ".join(row.words)
        strays = [word for word in row.words if not form.fullmatch(word)]
        is_number = re.fullmatch("[0-9]{1,9}", text) and _NUMBER_LABELS & words_of(row.label)
        if not (strays or is_number or (text in _PILE_COUNTS and row is not last)):
            sifted.append(row)
        elif 0 < len(strays) < len(row.words) / 2 or len(_cards(row.words)) >= _NEARLY_A_DEAL:
            raise row.line.error(_not_cards(strays[0], form))
        else:
            sifted.append(_Row(row.line, row.label or text, []))
    return sifted


def _not_cards(word: str, form: re.Pattern[str]) -> str:
    if _SUITLESS.fullmatch(word) or _SUITED.fullmatch(word):
        return f"{quoted(word)}: give every card a suit, or none"
    if (good := form.match(word)) and good.end() > 3:  # Cards run together: show where it fails.
        word = word[good.end() :]
    return f"{quoted(word)} is not a card, which is a rank and then a suit, like TH"


def _whole_deck(rows: Sequence[_Row]) -> list[_Row]:
    """The rows with a card for each word, or a rank if they have no suits."""
    cards, wanted = [_cards(row.words) for row in rows], Counter(DECK)
    if all(len(card) == 1 for line in cards for card in line):
        cards, wanted = _split_ranks(rows) or cards, Counter(card[0] for card in DECK)
    rows = [row._replace(words=line) for row, line in zip(rows, cards, strict=True)]
    found = Counter(card for line in cards for card in line)
    if found == wanted:
        return rows
    wordings = {0: "is missing", 1: "appears once", 2: "appears twice"}
    wrong = [(card, found[card]) for card in (*found - wanted, *wanted - found)]
    faults = [f"{card} {wordings.get(times, f'appears {times} times')}" for card, times in wrong]
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS} more"]
    if found.total() != len(DECK):
        faults.insert(0, f"found {counted(found.total(), 'card')}, not {len(DECK)}")
    blamed = set(found - wanted or found)  # A card that is only missing could belong on any line.
    first, *rest = sorted({row.line.number for row in rows if blamed.intersection(row.words)})
    span = f"lines {first} {'to' if rest[1:] else 'and'} {rest[-1]}" if rest else f"line {first}"
    raise NotationError(f"{span}: {'; '.join(faults)}")


def _split_ranks(rows: Sequence[_Row]) -> list[list[str]] | None:
    """The one way to read ranks that run together ("12" is Q, or A 2) as a whole deck."""
    # A word that is one rank stays one, or a deal that lacks an ace would find it in a "10".
    filled = [row for row in rows if row.words]
    text = "\n".join(" ".join(_RANK_OF.get(word, word) for word in row.words) for row in filled)
    if len(text) > 3 * len(DECK):  # Too long for a deck, and so for the search below.
        return None

    @cache
    def readings(start: int, wanted: str) -> list[str]:
        """Up to two ways to read the text from here as exactly these ranks."""
        if start >= len(text):
            return [] if wanted else [""]
        if text[start].isspace():
            return [text[start] + rest for rest in readings(start + 1, wanted)]
        found = []
        for end in range(start + 1, min(start + 2, len(text)) + 1):
            rank = _RANK_OF.get(text[start:end])
            if rank and rank in wanted:
                found += [rank + rest for rest in readings(end, wanted.replace(rank, "", 1))]
        return found[:2]

    ways = [reading.split("\n") for reading in readings(0, RANKS * len(SUITS))]
    if not ways:
        return None
    for row, one, other in zip(filled, ways[0], ways[-1], strict=True):
        if one != other:
            raise row.line.error("these cards can be split in two ways: put spaces between them")
    lines = iter(ways[0])
    return [_cards([next(lines)]) if row.words else [] for row in rows]


# Their order.


def _by_labels(rows: Sequence[_Row]) -> list[_Row]:
    """The rows, with each labelled part moved to its place."""
    parts: list[list[_Row]] = [[], [], []]
    part, written = _TABLE, []
    for row in rows:
        words = words_of(row.label)
        part = next((named for named, labels in _PART_LABELS.items() if labels & words), part)
        parts[part].append(row)
        written += [part] * len(row.words)
    table, face_up, pile = map(written.count, (_TABLE, _FACE_UP, _PILE))
    if written != sorted(written) and (table != TABLE_SIZE or face_up > 1):
        found = f"{table} cards on the table, {face_up} face up and {pile} in the pile"
        raise NotationError(f"the labels put {found}, but {_ORDER}")
    rows, before = [row for part in parts for row in part], 0
    for row in rows:
        between_rows = () if row.label in _PILE_COUNTS else (0, 3, 9, 18, 10, 19, 25, len(DECK))
        if row.label and before not in (TABLE_SIZE, TABLE_SIZE + 1, *between_rows):
            cause = f"{quoted(row.label)} comes after {counted(before, 'card')}"
            raise row.line.error(f"{cause}, but {_ORDER}")
        before += len(row.words)
    return rows


def _shape(rows: Sequence[_Row]) -> list[int]:
    """The lengths of the lines, or of the rows that other marks show where lines show nothing."""
    if len(rows) == len(DECK):
        text = rows[0].line.text
        for above, row in pairwise(rows):
            text += "\n" * (1 + (row.line.number > above.line.number + 1)) + row.line.text
        return _marked_shape(text, len(DECK))
    return [length for row in rows for length in _marked_shape(row.line.text, len(row.words))]


def _marked_shape(text: str, total: int) -> list[int]:
    """A mark that can be there by chance counts only where it marks out a deal's parts."""
    for mark in (_ROW_END, *_POSSIBLE_ROW_ENDS) if total >= TABLE_SIZE else ():
        shape = [length for part in re.split(mark, text) if (length := len(_cards([part])))]
        has_part = any(_holds(shape, part) for part in (*_TABLE_SHAPES, [23], [24]))
        if 1 < len(shape) < total == sum(shape) and (has_part or mark == _ROW_END):
            return shape
    return [total]


def _holds(shape: list[int], part: list[int]) -> bool:
    return any(shape[start : start + len(part)] == part for start in range(len(shape)))


def _check_shape(shape: list[int]) -> None:
    *full, last = shape
    if not full or (max(full) - min(full) <= 2 and last <= max(full)):
        return  # Text that was wrapped to an even width says nothing about order.
    ends = set(accumulate(shape))
    face_up_is_last = last == 1 and TABLE_SIZE in ends and TABLE_SIZE + 1 not in ends
    starts_wrongly = any(shape[: len(start)] == start for start in _WRONG_STARTS)
    table_is_later = any(_holds(shape[1:], table) for table in _TABLE_SHAPES)
    if face_up_is_last or starts_wrongly or table_is_later:
        lengths = ", ".join(map(str, shape))
        raise NotationError(f"rows of {lengths} cards suggest another order: {_ORDER}")
