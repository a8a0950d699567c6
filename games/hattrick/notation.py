"""Deals, moves and whole games of Hat Trick, as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

from games.common.errors import NotationError
from games.common.notation import (
    WORD,
    Line,
    counted,
    number_in,
    only,
    quoted,
    read_moves,
    require_moves,
    spaced_lines,
    split_game,
    write_game,
)
from games.hattrick.rules import (
    DECK,
    DRAW,
    PILE_SIZE,
    RANKS,
    SUITS,
    TABLE_SIZE,
    TAKE,
    Position,
    wait_move,
)

_RANK_OF = {rank: rank for rank in RANKS} | {"1": "A", "0": "T"}
_RANK_OF |= {"10": "T", "11": "J", "12": "Q", "13": "K"}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
_CARD = re.compile(r"(1[0-3]|[0-9ATJQK])([CDHS]?)")
_SUITED = re.compile(r"(?:(?:1[0-3]|[0-9ATJQK])[CDHS])+")
_SUITLESS = re.compile(r"[0-9ATJQK]+")
_WAIT = re.compile(r"\+(?=\.?[0-9])([0-9]{0,9})(?:\.([0-9]{0,2})0*)?")

_PILE_COUNTS = ("23", "24")
_NEARLY_A_DEAL = 40  # No title holds this many cards by chance.
_BOTTOM_UP = [10, 9, 6, 3]
_BEFORE_PILE = {28, 29}
_BETWEEN_PARTS = {0, 3, 9, 18, 10, 19, 25, *_BEFORE_PILE, 52}  # Rows may run either way.
# Cards on each line, when the table is not first or is not by rows.
_OTHER_ORDER = re.compile(r"^(10|23|24|1 2 3|1 23) | (3 6 9 10|10 9 6 3|28)\b")
# All but the first can be there by chance, so they count only where they mark out a deal's parts.
_ROW_MARKS = (r"[;|)\]}]", r"\n\s*\n", ",", r"\t", r"[ \t]{2,}", r"\s+")
_PARTS = re.compile(r"\b(3 6 9 10|10 9 6 3|23|24|28)\b")
_ORDER = "a deal is the table from the top (3, 6, 9, 10), the face-up card, then the pile (23)"


class _Row(NamedTuple):
    """A line of a deal: a title, label or count if it has one, and its words of cards."""

    line: Line
    heading: str
    words: list[str]


def parse_deal(text: str) -> Position:
    """The deal in this text. Raises NotationError, as every parser here does."""
    return only(parse_deals(text), "deal")


def parse_deals(text: str) -> tuple[Position, ...]:
    """The deal in this text, or each of them if it has one a line."""
    lines, _ = split_game(text)
    if (number := number_in(lines)) is not None:
        return (Position.numbered(number),)
    rows, typed = _rows(lines), spaced_lines(text)
    if sum(_count(row.words) >= _NEARLY_A_DEAL for row in rows) > 1:
        return tuple(_deal([row], typed) for row in rows if row.words)
    return (_deal(rows, typed),)


def parse_moves(text: str) -> tuple[str, ...]:
    """The moves in this text, spelled as `Position.play` takes them."""
    return read_moves(text, WORD.findall, _move)


def parse_game(text: str) -> tuple[Position, tuple[str, ...]]:
    return parse_deal(require_moves(text)), parse_moves(text)


def format_game(position: Position, moves: Iterable[str]) -> str:
    """A whole game as one text: the position's layout as it was dealt, then these moves."""
    return write_game(Position(position.deal), moves)


def _plain(text: str) -> str:
    return text.upper().translate(_SUIT_SIGNS)


def _cards(words: Iterable[str]) -> list[str]:
    return [_RANK_OF[rank] + suit for rank, suit in _CARD.findall(" ".join(words))]


def _count(words: Iterable[str]) -> int:
    return len(_CARD.findall(" ".join(words)))


def _move(word: str) -> str:
    plain = _plain(word)
    if plain.lower() in (DRAW, TAKE):
        return plain.lower()
    if wait := _WAIT.fullmatch(plain):
        return wait_move(int(wait[1] + (wait[2] or "").ljust(2, "0")))
    if (card := _CARD.fullmatch(plain)) and card[2]:
        return _RANK_OF[card[1]] + card[2]
    raise NotationError(f"{quoted(word)} is not a card like TH, draw, take or a wait like +1.25")


def _rows(lines: Sequence[Line]) -> list[_Row]:
    rows = []
    for line in lines:
        label, _, rest = line.text.partition("#")[0].rpartition(":")
        if label or WORD.search(rest):
            rows.append(_Row(line, label, WORD.findall(_plain(rest))))
    words = [word for row in rows for word in row.words]
    form = max(_SUITED, _SUITLESS, key=lambda form: _count(filter(form.fullmatch, words)))
    return [_sift(row, form, is_last=row is rows[-1]) for row in rows]


def _sift(row: _Row, form: re.Pattern[str], *, is_last: bool) -> _Row:
    """The row, as a heading if it is not cards. A row that is mostly cards has a slip in it."""
    if _count(filter(form.fullmatch, WORD.findall(_plain(row.heading)))) >= PILE_SIZE:
        raise row.line.error("':' cannot stand between cards: start a new line for each label")
    text = " ".join(row.words)
    strays = [word for word in row.words if not form.fullmatch(word)]
    if not strays and (is_last or text not in _PILE_COUNTS):
        return row
    if strays and (len(strays) < len(row.words) / 2 or _count(row.words) >= _NEARLY_A_DEAL):
        raise row.line.error(_not_cards(strays[0], form))
    return _Row(row.line, text, [])


def _not_cards(word: str, form: re.Pattern[str]) -> str:
    if _SUITLESS.fullmatch(word) or _SUITED.fullmatch(word):
        return f"{quoted(word)}: give every card a suit, or none"
    if (good := form.match(word)) and good.end() > 3:  # Cards run together: show where it fails.
        word = word[good.end() :]
    return f"{quoted(word)} is not a card, which is a rank and then a suit, like TH"


def _deal(rows: Sequence[_Row], typed: Sequence[str]) -> Position:
    cards = [_cards(row.words) for row in rows]
    if not any(cards):
        first = f": line {rows[0].line.number} is {quoted(rows[0].line.text)}" if rows else ""
        raise NotationError(f"there are no cards{first}")
    if suitless := len(next(filter(None, cards))[0]) == 1:
        cards = _split_ranks(rows) or cards
    _check_deck(rows, cards, [card[0] for card in DECK] if suitless else DECK)
    _check_headings(rows, cards)
    numbers = [row.line.number for row in rows if row.words]
    source = "\n".join(typed[numbers[0] - 1 : numbers[-1]])
    deal = _in_order(_grouped([line for line in cards if line], source))
    if suitless:
        deal = [rank + SUITS[deal[:place].count(rank)] for place, rank in enumerate(deal)]
    return Position(tuple(deal))


def _split_ranks(rows: Sequence[_Row]) -> list[list[str]] | None:
    """The one way to read ranks that run together ("12" is Q, or A 2) as a whole deck."""
    # A word that is one rank stays one, or a deal that lacks an ace would find it in a "10".
    filled = [row for row in rows if row.words]
    text = "\n".join(" ".join(_RANK_OF.get(word, word) for word in row.words) for row in filled)

    @cache
    def readings(start: int, wanted: str) -> list[str]:
        if start >= len(text):
            return [] if wanted else [""]
        if text[start].isspace():
            return [text[start] + rest for rest in readings(start + 1, wanted)]
        return [
            rank + rest
            for spelling in dict.fromkeys((text[start], text[start : start + 2]))
            if (rank := _RANK_OF.get(spelling)) and rank in wanted
            for rest in readings(start + len(spelling), wanted.replace(rank, "", 1))
        ][:2]

    found = [reading.split("\n") for reading in readings(0, RANKS * len(SUITS))]
    if len(found) > 1:
        row = next(row for row, one, other in zip(filled, *found, strict=True) if one != other)
        raise row.line.error("these cards can be split in two ways: put spaces between them")
    return [_cards(found[0].pop(0)) if row.words else [] for row in rows] if found else None


def _check_deck(rows: Sequence[_Row], cards: list[list[str]], deck: Sequence[str]) -> None:
    found, wanted = Counter(card for line in cards for card in line), Counter(deck)
    if found == wanted:
        return
    extra = found - wanted
    times = {1: "once", 2: "twice"}
    faults = [
        f"{card} appears {times.get(found[card], f'{found[card]} times')}"
        if found[card]
        else f"{card} is missing"
        for card in (*extra, *(wanted - found))
    ]
    if len(faults) > 12:
        faults[10:] = [f"and {len(faults) - 10} more"]
    if found.total() != len(DECK):
        faults.insert(0, f"found {counted(found.total(), 'card')}, not {len(DECK)}")
    filled = [(row.line.number, line) for row, line in zip(rows, cards, strict=True) if line]
    lines = [number for number, line in filled if not extra or not extra.keys().isdisjoint(line)]
    joint = "and" if len(lines) == 2 else "to"
    place = f"lines {lines[0]} {joint} {lines[-1]}" if lines[1:] else f"line {lines[0]}"
    raise NotationError(f"{place}: {'; '.join(faults)}")


def _check_headings(rows: Sequence[_Row], cards: list[list[str]]) -> None:
    for row, before in zip(rows, accumulate(map(len, cards), initial=0), strict=False):
        places = _BEFORE_PILE if row.heading in _PILE_COUNTS else _BETWEEN_PARTS
        if row.heading and before not in places:
            cause = f"{quoted(row.heading)} comes after {counted(before, 'card')}"
            raise row.line.error(f"{cause}, but {_ORDER}")


def _grouped(lines: list[list[str]], source: str) -> list[list[str]]:
    """Where the line breaks show no order, other marks may."""
    if len(lines) in (1, len(DECK)):
        source = _plain(re.sub(r"(?m)#.*|^.*:", "", source))
        for mark in _ROW_MARKS:
            counts = [count for part in re.split(mark, source) if (count := _count([part]))]
            shown = len(counts) > 1 if mark == _ROW_MARKS[0] else _PARTS.search(_shape(counts))
            if shown and sum(counts) == len(DECK):
                cards = chain.from_iterable(lines)
                return [list(islice(cards, count)) for count in counts]
    return lines


def _shape(lengths: Iterable[int]) -> str:
    return " ".join(map(str, lengths))


def _in_order(lines: list[list[str]]) -> list[str]:
    lengths = [len(line) for line in lines]
    if lengths[:4] == _BOTTOM_UP:
        return _in_order([*reversed(lines[:4]), *lines[4:]])
    *full, last = lengths
    wrapped = not full or (max(full) - min(full) <= 2 and last <= max(full))
    ends = set(accumulate(lengths))
    face_up_last = last == 1 and TABLE_SIZE in ends and TABLE_SIZE + 1 not in ends
    if not wrapped and (face_up_last or _OTHER_ORDER.search(_shape(lengths))):
        shape = ", ".join(map(str, lengths))
        raise NotationError(f"rows of {shape} cards suggest another order: {_ORDER}")
    return [card for line in lines for card in line]
