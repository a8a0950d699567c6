import json
from dataclasses import FrozenInstanceError

import pytest

from games.common.errors import IllegalMoveError, NotationError
from games.hattrick.rules import (
    COVERS,
    DECK,
    OFFSETS,
    PILE_SIZE,
    POINTS,
    RANKS,
    Position,
    touches,
    wait_move,
)

# The deck in order has 3H face up, and its table is one run from the last card to the first.
ORDERED = Position(DECK)
CLEARING = DECK[27::-1]


def test_the_worked_totals():
    cleared = ORDERED.play(*CLEARING)
    assert cleared.card_points == 19_600
    assert ORDERED.play("take").total == 10_700
    assert ORDERED.play("+84").total == 2_300
    assert cleared.play("take").total == 30_300


def test_the_layout_has_28_places_and_a_pile_of_23():
    assert len(POINTS) == len(COVERS) == len(OFFSETS) == len(ORDERED.table) == 28
    assert PILE_SIZE == len(ORDERED.pile) == 23


def test_what_each_card_is_worth():
    scores = [ORDERED.play(*CLEARING[:count]).card_points for count in range(29)]
    gains = [scores[count + 1] - scores[count] for count in range(28)]
    assert gains == [300] * 10 + [400] * 9 + [500] * 6 + [3000, 5000, 2000]


def test_both_bonuses_count_on_a_table_that_is_not_clear():
    position = ORDERED.play("2H", "AH", "draw", "+10.5", "take")
    assert (position.score, position.total) == (600 + 2_200, 600 + 2_200 + 7_400)


def test_only_the_last_card_clears_the_table_and_the_clock_runs_on():
    assert not ORDERED.play(*CLEARING[:-1]).cleared
    position = ORDERED.play(*CLEARING, "+4")
    assert (position.cleared, position.over, position.total) == (True, False, 29_900)


def test_ranks_touch_by_one_and_the_ace_is_high_and_low():
    touching = {a + b for a in RANKS for b in RANKS if touches(a + "C", b + "H")}
    upward = {"A2", "23", "34", "45", "56", "67", "78", "89", "9T", "TJ", "JQ", "QK", "KA"}
    assert touching == upward | {pair[::-1] for pair in upward}


def test_drawing_is_allowed_while_a_card_could_be_taken():
    assert ORDERED.legal_moves == ("2H", "draw")


def test_the_pile_gives_23_cards_in_one_pass():
    assert [ORDERED.play(*["draw"] * count).face_up for count in range(24)] == list(DECK[28:])
    assert ORDERED.play(*["draw"] * 23).legal_moves == ("QD", "AH")


@pytest.mark.parametrize(
    ("waits", "shown"),
    [
        ("+0", 84),
        ("+0.99", 84),
        ("+1", 83),
        ("+0.5 +0.5", 83),
        ("+0.05 +0.94", 84),
        ("+83", 1),
        ("+83.99", 1),
        ("+83.99 +0.01", 0),
        ("+999999999", 0),
    ],
)
def test_the_clock(waits, shown):
    position = ORDERED.play(*waits.split())
    assert (position.seconds_left, position.over) == (shown, shown == 0)


def test_time_stops_when_it_has_run_out():
    assert ORDERED.play("+100").ticks == 8400


@pytest.mark.parametrize(
    ("ticks", "move"), [(0, "+0"), (1, "+0.01"), (150, "+1.5"), (1000, "+10"), (8399, "+83.99")]
)
def test_a_wait_is_written_briefly(ticks, move):
    assert wait_move(ticks) == move


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("2C", "2C is covered by 6C and 7C"),
        ("2H 5D", "5D is covered by AH"),
        ("AH", "AH is not one higher or lower than 3H"),
        ("3H", "3H is not on the table"),
        ("4H", "4H is not on the table"),
        ("2H AH 2H", "2H is not on the table"),
        ("draw " * 24, "the draw pile is empty"),
        ("take draw", "the game is over: the score has been taken"),
        ("+84 take", "the game is over: the time has run out"),
    ],
)
def test_an_illegal_move_says_why(moves, reason):
    with pytest.raises(IllegalMoveError, match=f"^{reason}$"):
        ORDERED.play(*moves.split())


@pytest.mark.parametrize(
    "move", ["", "1H", "2h", "undo", "-1", "+", "+1.", "+0.001", "+٣", "+1\n", "+1e3"]
)
def test_what_is_no_move_is_refused(move):
    with pytest.raises(IllegalMoveError, match="is not a card"):
        ORDERED.play(move)


@pytest.mark.parametrize(
    "cards", [DECK[1:], (*DECK, "AC"), ("KS", *DECK[1:]), ("??", *DECK[1:]), ()]
)
def test_a_deal_must_be_a_whole_deck(cards):
    with pytest.raises(NotationError, match="each of the 52 cards once"):
        Position(cards)


def test_a_position_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        ORDERED.draws = 1


def test_str_draws_the_position():
    assert str(ORDERED.play("2H", *["draw"] * 20)).splitlines() == [
        "      AC          2C          3C",
        "    4C  5C      6C  7C      8C  9C",
        "  TC  JC  QC  KC  AD  2D  3D  4D  5D",
        "6D  7D  8D  9D  TD  JD  QD  KD  AH  ..",
        "TS",
        "JS QS KS",
    ]


NUMBERED = {
    0: "8SJH9C2S2DQD6STC3DACJC7C9H8CQSKH5H2C3H5CAH6C4STD5D8H"
    "8DADQHTSQCJD3S4D2H9D3CKDAS7S9S7DJS6HKS4C7H5S6D4HKCTH",
    1: "7D9C4D8H8D5SJD6D9SJC5DKD3C2DJH5H7H4H2CAD6SKCKHTHTSJS"
    "TD8SQC4S6C7CAS5CAHKS6HQSQHQD9D3D3SAC4C2H8CTC3H2S9H7S",
    999_999_999: "TH4H4DAC8SAH3HADTC7CQS9C9D2CJDKCJS8D6C8C9S6DJHQH5D4S"
    "JC7S7D3DTD7HQCKHAS2HQD9H2S5SKS3S5C5HTS4C6HKD3C6S8H2D",
}


@pytest.mark.parametrize("number", NUMBERED)
def test_numbered_deals_never_change(number):
    assert "".join(Position.numbered(number).deal) == NUMBERED[number]


def test_the_published_solutions_clear_the_table(reference):
    deals = json.loads((reference / "hattrick/published-deals.json").read_text())
    ends = [Position(tuple(deal["cards"])).play(*deal["moves"]) for deal in deals if deal["moves"]]
    assert [(end.cleared, end.draws) for end in ends] == [(True, 0), (True, 18)]


def test_a_list_is_not_a_move():
    with pytest.raises(IllegalMoveError, match=r"\['TS'\] is not a card"):
        Position.numbered(7).play(["TS"])
