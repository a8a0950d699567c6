import json
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common.errors import NotationError
from games.hattrick.notation import format_game, parse_deal, parse_deals, parse_game, parse_moves
from games.hattrick.rules import DECK, Position

DEAL = Position.numbered(7)
CARDS = DEAL.deal
LINE = " ".join(CARDS)
RANKS = "".join(card[0] for card in CARDS)
BOTTOM_UP = [CARDS[18:28], CARDS[9:18], CARDS[3:9], CARDS[:3], CARDS[28:29], CARDS[29:]]
NUMBERS = str.maketrans({"A": "1", "T": "10", "J": "11", "Q": "12", "K": "13"})


def lines(*lengths, cards=CARDS, gap=" "):
    rest = iter(cards)
    return "\n".join(gap.join(next(rest) for _ in range(length)) for length in lengths)


def ranks(position):
    return "".join(card[0] for card in position.deal)


@pytest.mark.parametrize(
    "text",
    [
        str(DEAL),
        "7",
        LINE.lower(),
        LINE.replace("T", "10"),
        LINE.replace("T", "0"),
        LINE.translate(NUMBERS),
        LINE.translate(NUMBERS).replace(" ", ""),
        LINE.translate(str.maketrans("CDHS", "♣♦♥♠")),
        LINE.translate(str.maketrans({"C": "♧", "D": "♢", "H": "♥\ufe0f", "S": "♤"})),
        *(gap.join(CARDS) for gap in ("", "\t", ",", "; ", "\n", "\r\n\r\n", "\xa0", "][")),
        json.dumps(CARDS),
        json.dumps(CARDS, indent=2),
        json.dumps({"table": CARDS[:28], "pile": CARDS[28:]}, indent=2),
        repr(CARDS),
        f"table = {json.dumps(BOTTOM_UP[:4])}\npile = {CARDS[28:]}".replace("], [", ",\n"),
        f"Pile: {lines(23, cards=CARDS[29:])} Face up pile: {CARDS[28]} Table: {lines(28)}",
        json.dumps({"table": CARDS[:28], "pile": CARDS[28:]}),
        json.dumps({"pile": CARDS[28:], "table": CARDS[:28]}, indent=2),
        json.dumps({"id": 7, "stock": CARDS[29:], "faceUp": CARDS[28], "peaks": BOTTOM_UP[:4]}),
        f"peaks = {list(CARDS[:28])}\nstock = {list(CARDS[28:])}",
        repr(DEAL).partition(", gone")[0] + ")",
        f"{lines(28)}\nDraw pile\n{lines(23, cards=CARDS[29:])}\nWaste pile: {CARDS[28]}",
        f"Table: {lines(28)} Face up: {CARDS[28]} Pile: {lines(23, cards=CARDS[29:])}",
        lines(3, 6, 9, 10, 1, 23).replace("\n", "/"),
        " / ".join(map(" ".join, BOTTOM_UP)),
        "; ".join(map(" ".join, BOTTOM_UP[:4])) + "\n" + lines(24, cards=CARDS[28:]),
        json.dumps(BOTTOM_UP),
        json.dumps(BOTTOM_UP, indent=2),
        *(gap.join(map(" ".join, BOTTOM_UP)) for gap in ("; ", ", ", "   ", "\t")),
        " ".join(map("".join, BOTTOM_UP)),
        "; ".join(map(" ".join, BOTTOM_UP)) + " moves: TS draw",
        "; ".join(f"\x1b[31m{' '.join(row)}\x1b[0m" for row in BOTTOM_UP),
        "\uff1b".join(map(" ".join, BOTTOM_UP)),
        "\n\n".join(map("\n".join, BOTTOM_UP)),
        "".join(card.replace("T", "10").rjust(4) for card in CARDS),
        f"\ufeffA hard deal, 4 August 1999\n# AS 2H\n{LINE}  # as dealt\n\n",
        f"1999\n{DEAL}",
        f"Deal 7: {LINE}",
        f"{lines(28)}\n24\n{lines(24, cards=CARDS[28:])}",
        f"{lines(3, 6, 9, 10, 1)}\n23\n{lines(23, cards=CARDS[29:])}",
        f"Table:\n{lines(28)}\nFace up: {CARDS[28]}\nPile\n{lines(12, 11, cards=CARDS[29:])}",
        lines(10, 10, 10, 10, 10, 2),
        lines(13, 13, 13, 13),
        lines(23, 23, 6),
        lines(5, 17, 2, 27, 1),
        lines(
            10, 9, 6, 3, 24, cards=CARDS[18:28] + CARDS[9:18] + CARDS[3:9] + CARDS[:3] + CARDS[28:]
        ),
    ],
)
def test_forms_of_one_deal(text):
    assert parse_deal(text) == DEAL


@pytest.mark.parametrize(
    "text",
    [
        RANKS,
        RANKS.replace("T", "10"),
        f"Posted 12:30, 4/8/1999\n{RANKS[:28]}/{RANKS[28:]}\nBest score = 1200",
        json.dumps({"id": 7, "cards": list(RANKS)}),
        RANKS.replace("T", "0").replace("A", "1"),
        RANKS.replace("T", "10").replace("A", "1"),
        " ".join(RANKS).translate(NUMBERS),
        "Deal 7\n" + lines(3, 6, 9, 10, cards=RANKS, gap="") + f"\n24\n{RANKS[28:]}",
    ],
)
def test_suits_are_filled_in(text):
    assert ranks(parse_deal(text)) == RANKS
    assert parse_deal(text) == parse_deal(RANKS)


def test_a_split_is_taken_only_if_it_alone_makes_a_whole_deck():
    rest = "456789TJK3" * 4
    assert ranks(parse_deal("12AAA222QQQQ" + rest)).startswith("A2AAA")
    assert ranks(parse_deal("12AAAA2222QQQ" + rest)).startswith("QAAAA")
    with pytest.raises(NotationError, match="line 2: these cards can be split in two ways"):
        parse_deal(f"{rest}\n1212AAA222QQQ")


def test_a_deal_of_digits_is_not_a_number():
    order = "A423TJQK56789" * 4
    assert ranks(parse_deal(order.translate(NUMBERS))) == order


def test_a_last_line_of_23_is_two_cards():
    order = "456789TJQKA" * 4 + "23" * 4
    assert ranks(parse_deal(lines(10, 10, 10, 10, 10, 2, cards=order, gap=""))) == order


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no cards"),
        (json.dumps([CARDS[29:], CARDS[28:29], CARDS[:28]]), "rows of 23, 1, 28 cards suggest"),
        ("hello", "there are no cards: line 1 is 'hello'"),
        (LINE.replace("TS", "TC"), "line 1: TC appears twice; TS is missing"),
        (str(DEAL).replace("TS", "TC"), "lines 3 and 4: TC appears twice; TS is missing"),
        (LINE[3:], "found 51 cards, not 52; 4D is missing"),
        (LINE + " AS", "found 53 cards, not 52; AS appears twice"),
        ("AS 2S", "found 2 cards, not 52; AC is missing; .* and 40 more"),
        (RANKS.replace("K", "Q", 1), "Q appears 5 times; K appears 3 times"),
        (" ".join(RANKS.replace("A", "", 1)).replace("T", "10", 1), "found 51 cards"),
        (str(DEAL).replace("KD", "KX"), "line 3: 'KX' is not a card"),
        (LINE.replace("KD", "K"), "'K': give every card a suit, or none"),
        (LINE.replace(" ", "").replace("KD", "XD"), "'XDJSTC.*' is not a card"),
        (f"{LINE}\n{LINE}", "there are 2 deals"),
        (f"{LINE}: {LINE}", "':' cannot stand between cards"),
        (lines(24, 28), "rows of 24, 28 cards suggest another order"),
        (lines(1, 23, 3, 6, 9, 10), "another order"),
        (lines(12, 12, 3, 6, 9, 10), "another order"),
        (lines(3, 6, 9, 10, 23, 1), "another order"),
        (lines(3, 6, 9, 10, 12, 11, 1), "another order"),
        (lines(28, 10, 10, 3, 1), "another order"),
        (lines(24, 28).replace("\n", ", "), "another order"),
        (lines(10, 18, 24), "another order"),
        (lines(1, 2, 3, 4, 5, 6, 7, 24), "another order"),
        (f"24\n{LINE}", "line 1: '24' comes after 0 cards"),
        (
            json.dumps({"pile": CARDS[:28], "table": CARDS[28:]}, indent=2),
            "the labels put 24 cards on the table, 0 face up and 28 in the pile",
        ),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(NotationError, match=message):
        parse_deal(text)


def test_a_deal_a_line():
    other = Position.numbered(8)
    text = f"My deals\n{LINE}\n\nSecond: {' '.join(other.deal)}\n"
    assert parse_deals(text) == (DEAL, other)
    with pytest.raises(NotationError, match=r"line 5: .*4D is missing"):
        parse_deals(text + LINE[3:])


def test_published_deals(reference):
    for line in (reference / "hattrick/decks.txt").read_text().splitlines()[:200]:
        assert parse_deal(line).deal == tuple(line.upper().split())


@pytest.mark.parametrize(
    "text",
    [
        "TH draw +1.5 AS take",
        "10♥, DRAW; +01.500\n\n1s  # the peak\r\nTake",
        '["TH", "draw", "+1.5", "AS", "take"]',
        json.dumps({"winnable": False, "moves": ["TH", "draw", "+1.5", "AS", "take"]}, indent=1),
        "Moves: 0h draw +1.50 as take",
    ],
)
def test_forms_of_moves(text):
    assert parse_moves(text) == ("TH", "draw", "+1.5", "AS", "take")


def test_waits_are_spelled_one_way():
    assert parse_moves("+0 +.5 +10 +10.0 +0.07") == ("+0", "+0.5", "+10", "+10", "+0.07")


@pytest.mark.parametrize(
    "word", ["7", "XX", "+", "+.", "-1", "+1.234", "+1e3", "THAS", "+" + "9" * 10]
)
def test_bad_moves(word):
    with pytest.raises(NotationError, match=r"line 2: move 3: '.*' is not a card"):
        parse_moves(f"draw draw\n{word}")


def test_a_whole_game_keeps_the_layout_as_dealt():
    moves = ("TS", "+2.25", "draw", "take")
    text = format_game(DEAL.play(*moves), moves)
    assert text == f"{DEAL}\nmoves:\nTS +2.25 draw take"
    for pasted in (text, textwrap.indent(text, "E       "), "7 moves: TS +2.25 draw take"):
        assert parse_game(pasted) == (DEAL, moves)
    with pytest.raises(NotationError, match="there are no moves"):
        parse_game(LINE)


@given(st.permutations(DECK), st.sampled_from(["", " ", "\n"]), st.booleans())
def test_any_deal_is_read_as_written_or_refused_as_ambiguous(cards, gap, suits):
    text = gap.join(card if suits else card[0] for card in cards).translate(NUMBERS)
    try:
        deal = parse_deal(text).deal
    except NotationError as error:
        assert not gap and not suits and "two ways" in str(error)
    else:
        assert [card[: 1 + suits] for card in deal] == [card[: 1 + suits] for card in cards]


@given(
    st.sampled_from(["", format_game(DEAL, ["TS", "+1"]), f"{RANKS}\nmoves:"]),
    st.integers(0, 300),
    st.integers(0, 3),
    st.text() | st.text('0123AT♠HS \n#:+.,[]{}"', max_size=3),
)
def test_any_text_round_trips_or_raises_our_error(text, place, cut, slip):
    text = text[:place] + slip + text[place + cut :]
    with suppress(NotationError):
        parse_moves(text)
    try:
        position = parse_deal(text)
        game = parse_game(text) if "moves:" in text else (position, ())
    except NotationError:
        return
    assert parse_game(format_game(*game)) == game
