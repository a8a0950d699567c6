"""Deals, moves and whole games of Hat Trick, as people type them."""

import re
from collections.abc import Iterable, Sequence

from games.common.errors import NotationError
from games.common.notation import (
    WORD,
    Line,
    number_in,
    only,
    quoted,
    read_moves,
    require_moves,
    spaced_layout,
    split_game,
    write_game,
)
from games.common.syntax import values, words_of
from games.hattrick.cards import (
    SUITED,
    SUITLESS,
    Row,
    card_of,
    cards_in,
    deck_in,
    plain,
    with_suits,
)
from games.hattrick.order import PILE_COUNTS, in_order
from games.hattrick.rules import DRAW, PILE_SIZE, TAKE, Position, wait_move

_WAIT = re.compile(r"\+(?=\.?[0-9])([0-9]{0,9})(?:\.([0-9]{0,2})0*)?")
_DATE = re.compile("[0-9]{1,4}/[0-9]{1,2}/[0-9]{1,4}")
_NUMBER = re.compile("[0-9]{1,9}")
_NUMBER_LABELS = {"deal", "draws", "game", "id", "number", "points", "score", "seed"}
_NEARLY_A_DEAL = 40  # No title holds this many cards by chance.


def parse_deal(text: str) -> Position:
    """The deal in this text. Raises NotationError, as every parser here does."""
    return only(parse_deals(text), "deal")


def parse_deals(text: str) -> tuple[Position, ...]:
    """The deal in this text, or each of them if it has one a line."""
    lines, _ = split_game(text)
    if (number := number_in(lines)) is not None:
        return (Position.numbered(number),)
    rows = _rows(spaced_layout(text))
    if sum(len(cards_in(row.words)) >= _NEARLY_A_DEAL for row in rows) > 1:
        return tuple(_deal([row]) for row in rows if row.words)
    if not any(row.words for row in rows):
        first = f": line {lines[0].number} is {quoted(lines[0].text)}" if lines else ""
        raise NotationError(f"there are no cards{first}")
    return (_deal(rows),)


def parse_moves(text: str) -> tuple[str, ...]:
    """The moves in this text, spelled as `Position.play` takes them."""
    return read_moves(text, WORD.findall, _move)


def parse_game(text: str) -> tuple[Position, tuple[str, ...]]:
    return parse_deal(require_moves(text)), parse_moves(text)


def format_game(position: Position, moves: Iterable[str]) -> str:
    """A whole game as one text: the position's layout as it was dealt, then these moves."""
    return write_game(Position(position.deal), moves)


def _move(word: str) -> str:
    if word.lower() in (DRAW, TAKE):
        return word.lower()
    if wait := _WAIT.fullmatch(word):
        return wait_move(int(wait[1] + (wait[2] or "").ljust(2, "0")))
    if card := card_of(plain(word)):
        return card
    raise NotationError(f"{quoted(word)} is not a card like TH, draw, take or a wait like +1.25")


def _deal(rows: Sequence[Row]) -> Position:
    return Position(with_suits(in_order(rows, deck_in(rows))))


def _words(text: str) -> list[str]:
    words: list[str] = []
    for word in WORD.findall(plain(text)):
        words += [word] if _DATE.fullmatch(word) else filter(None, word.split("/"))
    return words


def _count(words: Iterable[str], form: re.Pattern[str]) -> int:
    """How many cards there are in the words that have this form."""
    return len(cards_in(filter(form.fullmatch, words)))


def _rows(lines: Sequence[Line]) -> list[Row]:
    rows = []
    for name, value in values(lines):
        for number, text in value:
            label, _, text = text.partition("#")[0].rpartition(":")
            rows.append(Row(Line(number, text), f"{name} {label}".strip(), _words(text)))
            name = ""  # It labels only the first line of its value.
    words = [word for row in rows for word in row.words]
    form = SUITED if _count(words, SUITED) >= _count(words, SUITLESS) else SUITLESS
    last = next((row for row in reversed(rows) if row.words), None)
    return [_sifted(row, form, is_last=row is last) for row in rows if row.line.text or row.label]


def _sifted(row: Row, form: re.Pattern[str], *, is_last: bool) -> Row:
    """The row, as a label alone if it is not cards. A row that is mostly cards has a slip in it."""
    if _count(_words(row.label), form) >= PILE_SIZE:
        raise row.line.error("':' cannot stand between cards: start a new line for each label")
    text = " ".join(row.words)
    if _NUMBER.fullmatch(text) and _NUMBER_LABELS.intersection(words_of(row.label)):
        return Row(Line(row.line.number, ""), row.label, [])  # Its digits are not ranks.
    strays = [word for word in row.words if not form.fullmatch(word)]
    if not strays and (is_last or text not in PILE_COUNTS):
        return row
    mostly_cards = len(strays) < len(row.words) / 2 or len(cards_in(row.words)) >= _NEARLY_A_DEAL
    if strays and mostly_cards:
        raise row.line.error(_not_cards(strays[0], form))
    return Row(Line(row.line.number, ""), row.label or text, [])


def _not_cards(word: str, form: re.Pattern[str]) -> str:
    if SUITLESS.fullmatch(word) or SUITED.fullmatch(word):
        return f"{quoted(word)}: give every card a suit, or none"
    if (good := form.match(word)) and good.end() > 3:  # Cards run together: show where it fails.
        word = word[good.end() :]
    return f"{quoted(word)} is not a card, which is a rank and then a suit, like TH"
