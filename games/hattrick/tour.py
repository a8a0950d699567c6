"""Games that cover the situations of Hat Trick's rules, and ways to make such a game simpler.

A game here is staged: its steps come first, and the cards are then laid where they are needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, permutations, product
from random import Random
from typing import TypeAlias

from games.common.fuzz import spans
from games.hattrick.rules import DECK, DRAW, RANKS, SUITS, TAKE, Position, touches, wait_move
from games.hattrick.solver import solve

Step: TypeAlias = int | str  # A place to take from, or any other move.
Line: TypeAlias = tuple[Position, Sequence[str]]

_PLACES, _FACE_UP = range(28), 28


def _covers(place: int) -> set[int]:
    """Worked out afresh, since a mistake in the engine's table would hide itself."""
    left = 3 + 2 * place if place < 3 else place + 6 + (place - 3) // 2 if place < 9 else place + 9
    return {left, left + 1} if place < 18 else set()


@lru_cache
def free(gone: frozenset[Step]) -> list[int]:
    return [place for place in _PLACES if place not in gone and _covers(place) <= gone]


def ticks(moves: Iterable[str]) -> int:
    return sum(round(100 * float(move)) for move in moves if move.startswith("+"))


def _up_to(*places: int) -> list[int]:
    """The shortest way to take each of these places in turn."""
    steps = (step for place in places for step in (*_up_to(*_covers(place)), place))
    return list(dict.fromkeys(steps))


def _staged(steps: Sequence[Step], cards: Sequence[str], deck: Sequence[str] = DECK) -> Line:
    """Swap cards into the deck so that these come face up in turn, from the first."""
    deal, pile, upcoming, moves = list(deck), count(_FACE_UP + 1), iter(cards), []
    for step in (_FACE_UP, *steps):
        if isinstance(place := next(pile) if step == DRAW else step, int):
            card = next(upcoming)
            deal[deal.index(card)], deal[place] = deal[place], card
        moves.append(card if isinstance(step, int) else step)
    return Position(tuple(deal)), moves[1:]


def games() -> Iterator[Line]:
    """The same games every time, with the short ones first. Illegal moves are to be skipped."""
    chance = Random(0)
    yield from _every_pair()
    yield from _every_cover()
    yield from _every_second(chance)
    yield from _every_win(chance)
    for number in range(24):  # Fair deals.
        start = Position.numbered(number)
        moves = solve(start).moves if number % 2 else _until_stuck(start, chance)
        yield start, [*moves, ("+1", TAKE, "+84")[number % 3]]


def _until_stuck(position: Position, chance: Random) -> Iterator[str]:
    while legal := position.legal_moves:
        yield (move := chance.choice(legal[:-1] or legal))  # The last is the draw.
        position = position.play(move)


def _every_pair() -> Iterator[Line]:
    """Each card is taken onto each that it touches, and lies free beside every other."""
    for number, pair in enumerate(pair for pair in product(DECK, DECK) if touches(*pair)):
        yield _staged([18 + number % 10], pair)
    for first, half in product(range(0, 52, 10), (1, -1)):
        cards = DECK[first:] + DECK[:first]
        others = cards[10:][::half]
        yield Position((*others[:18], *cards[:10], *others[18:])), [DRAW] * 23


def _every_cover() -> Iterator[Line]:
    """A card is taken with only those beneath it gone, or is next but for one cover or both."""
    for place in reversed(_PLACES):
        for left in [(), *zip(_covers(place)), _covers(place)]:
            yield _staged([step for step in _up_to(place) if step not in left], DECK)


def _every_second(chance: Random) -> Iterator[Line]:
    """Every kind of move at every value of the clock, and waits whose fractions must add up."""
    for second in range(85):
        steps: list[Step] = [wait_move(100 * second), 18 + second % 10, "+0.99", DRAW, TAKE]
        yield _staged(steps, _ladder(chance))
        yield Position(DECK), [wait_move(100 * second + chance.randrange(100)), TAKE]
    for wait, times in (100, 84), (1, 101), (10, 101), (70, 120), (30_000, 1), (70_000, 1):
        yield Position(DECK), [wait_move(wait)] * times


def _every_win(chance: Random) -> Iterator[Line]:
    """Each card at each place; each order of the peaks; any number of draws; any time left."""
    for first in range(52):
        yield _staged([*_PLACES[::-1], wait_move(100 * first), TAKE], DECK[first:] + DECK[:first])
    for number, peaks in enumerate(list(permutations(range(3))) * 12):
        steps: list[Step] = list(_up_to(*peaks)) if number % 5 < 2 else []
        while len(steps) < len(_PLACES):
            steps.append(chance.choice(free(frozenset(steps))))
        draws, late = number // 3, wait_move(100 * (83 - number % 36) + 99 * (number % 2 == 0))
        for step in [DRAW] * draws + [late] * (number < 36):
            steps.insert((chance.randrange(len(steps)), 0, len(steps) - 1)[number % 3], step)
        if number % 4 == 1:  # Use up the pile after the win.
            steps += [DRAW] * (23 - draws)
        yield _staged([*steps, "+84" if 36 <= number < 60 else TAKE], _ladder(chance))
    for cards in range(29):  # Both endings, after any number of cards and of draws.
        steps = [*[DRAW] * (5 * cards % 24), *_PLACES[::-1][:cards]]
        yield _staged([*steps, TAKE], _ladder(chance))
        yield _staged(["+83.5", *steps, "+0.5"], _ladder(chance))


def _ladder(chance: Random) -> list[str]:
    """The whole deck, going up or down from any rank, in any suits."""
    first, suits = chance.randrange(13), {rank: chance.sample(SUITS, 4) for rank in RANKS}
    ranks = (RANKS[first:] + RANKS[:first])[:: chance.choice((1, -1))]
    return [rank + suits[rank][lap] for lap in range(4) for rank in ranks]


def simpler(start: Position, moves: Sequence[str]) -> Iterator[Line]:
    """The game with fewer moves or shorter waits, or with its deal nearer the deck in order."""
    pile = iter(start.pile)
    shown = [next(pile) if move == DRAW else move for move in moves]
    for a, b in spans(len(moves)):
        yield start, [*moves[:a], *moves[b:]]
        for cards in shown[:a] + shown[b:], shown:
            yield _restaged(start, [*moves[:a], *moves[b:]], cards)
        if waited := ticks(moves[a:b]):
            others = [move for move in moves[a:b] if not ticks([move])]
            for less in waited // 2, waited // 100 * 100, waited - 100, waited - 1, waited:
                yield start, [*moves[:a], wait_move(max(less, 0)), *others, *moves[b:]]
    for place, card in enumerate(DECK):
        swap = {card: start.deal[place], start.deal[place]: card}
        yield Position(tuple(swap.get(c, c) for c in start.deal)), [swap.get(m, m) for m in moves]


def _restaged(start: Position, moves: list[str], shown: list[str]) -> Line:
    """Change the deal so that moves like these can be made, and turn up the last of these cards."""
    steps: list[Step] = []
    for move in moves:
        places = free(frozenset(steps))
        wanted = _up_to(start.deal.index(move))[::-1] if move in DECK else []
        steps.append(next(p for p in wanted + places if p in places) if wanted else move)
    turns = [step for step in steps if isinstance(step, int) or step == DRAW]
    cards = [card for card in (start.face_up, *shown) if card in DECK][-1 - len(turns) :]
    for turn in reversed(range(len(turns))):  # Going back, replace any card that breaks the chain.
        if turns[turn] != DRAW and not touches(old := cards[turn], cards[turn + 1]):
            unused = (card for card in DECK if card not in cards[turn:])
            new = next((card for card in unused if touches(card, cards[turn + 1])), old)
            cards = [{new: old, old: new}.get(card, card) for card in cards]
    return _staged(steps, cards, start.deal)
