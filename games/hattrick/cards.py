"""Cards as people spell them, and whether some lines of them make a deck."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from games.common.errors import NotationError
from games.common.notation import Line, counted
from games.hattrick.rules import DECK, RANKS, SUITS

SUITED = re.compile(r"(?:(?:1[0-3]|[0-9ATJQK])[CDHS])+")
SUITLESS = re.compile(r"[0-9ATJQK]+")

_CARD = re.compile(r"(1[0-3]|[0-9ATJQK])([CDHS]?)")
_RANK_OF = {rank: rank for rank in RANKS} | {"1": "A", "0": "T"}
_RANK_OF |= {"10": "T", "11": "J", "12": "Q", "13": "K"}
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2)
_MOST_FAULTS = 12


class Row(NamedTuple):
    """A line of a deal: a title, label or count if it has one, and its words of cards."""

    line: Line
    label: str
    words: list[str]


def plain(text: str) -> str:
    """The text in capitals, with letters for suit signs. The rest of this module expects it so."""
    return text.upper().translate(_SUIT_SIGNS)


def card_of(word: str) -> str | None:
    """The code of the one card, with its suit, that this word is."""
    card = _CARD.fullmatch(word)
    return _RANK_OF[card[1]] + card[2] if card and card[2] else None


def cards_in(words: Iterable[str]) -> list[str]:
    return [_RANK_OF[rank] + suit for rank, suit in _CARD.findall(" ".join(words))]


def deck_in(rows: Sequence[Row]) -> list[list[str]]:
    """The cards of each row, as ranks alone if they have no suits. They make one whole deck."""
    cards = [cards_in(row.words) for row in rows]
    if all(len(card) == 1 for line in cards for card in line):
        cards = _split_ranks(rows) or cards
        _check_deck(rows, cards, Counter(card[0] for card in DECK))
    else:
        _check_deck(rows, cards, Counter(DECK))
    return cards


def with_suits(deal: list[str]) -> tuple[str, ...]:
    """A deal of bare ranks gets each rank's suits in order."""
    if len(deal[0]) > 1:
        return tuple(deal)
    return tuple(rank + SUITS[deal[:place].count(rank)] for place, rank in enumerate(deal))


def _split_ranks(rows: Sequence[Row]) -> list[list[str]] | None:
    """The one way to read ranks that run together ("12" is Q, or A 2) as a whole deck."""
    # A word that is one rank stays one, or a deal that lacks an ace would find it in a "10".
    filled = [row for row in rows if row.words]
    text = "\n".join(" ".join(_RANK_OF.get(word, word) for word in row.words) for row in filled)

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
    return [cards_in([next(lines)]) if row.words else [] for row in rows]


def _check_deck(rows: Sequence[Row], cards: list[list[str]], wanted: Counter[str]) -> None:
    found = Counter(card for line in cards for card in line)
    if found == wanted:
        return
    extra, missing = found - wanted, wanted - found
    faults = [_fault(card, found[card]) for card in (*extra, *missing)]
    if len(faults) > _MOST_FAULTS:
        shown = _MOST_FAULTS - 2
        faults[shown:] = [f"and {len(faults) - shown} more"]
    if found.total() != len(DECK):
        faults.insert(0, f"found {counted(found.total(), 'card')}, not {len(DECK)}")
    blamed = extra or found  # A card that is only missing could belong on any line.
    numbers = {
        row.line.number
        for row, line in zip(rows, cards, strict=True)
        if any(card in blamed for card in line)
    }
    raise NotationError(f"{_span(sorted(numbers))}: {'; '.join(faults)}")


def _fault(card: str, times: int) -> str:
    wordings = {0: "is missing", 1: "appears once", 2: "appears twice"}
    return f"{card} {wordings.get(times, f'appears {times} times')}"


def _span(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    joint = "and" if len(numbers) == 2 else "to"
    return f"lines {numbers[0]} {joint} {numbers[-1]}"
