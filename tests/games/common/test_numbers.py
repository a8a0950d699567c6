from datetime import date
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common.errors import NotationError
from games.common.numbers import LARGEST_NUMBER, SHORT_NUMBERS, Dealer, number_after, number_of_day

# The first outputs of the reference splitmix64.c, by seed.
SPLITMIX64 = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F, 0xF88BB8A8724C81EC],
    1234567: [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431],
}


@pytest.mark.parametrize(("seed", "outputs"), SPLITMIX64.items())
def test_the_dealer_is_splitmix64(seed, outputs):
    dealer = Dealer(seed)
    assert [dealer.below(2**64) for _ in outputs] == outputs


def test_a_shuffle_swaps_from_the_end():
    # Seed 0's outputs leave 3, 0 and 1 when divided by 4, 3 and 2: only c and a change places.
    assert Dealer(0).shuffled(list("abcd")) == list("cbad")


def test_every_order_can_be_dealt():
    orders = {tuple(Dealer(number).shuffled([1, 2, 3, 4])) for number in range(200)}
    assert orders == set(permutations([1, 2, 3, 4]))


@given(st.integers(0, LARGEST_NUMBER), st.lists(st.integers()))
def test_a_shuffle_keeps_every_item_and_leaves_its_argument_alone(number, items):
    original = list(items)
    assert sorted(Dealer(number).shuffled(items)) == sorted(original)
    assert items == original


def test_no_stream_repeats_another():
    numbers = (0, 1, 2, LARGEST_NUMBER)
    firsts = [Dealer(number, stream).below(2**64) for number in numbers for stream in range(30)]
    assert len(set(firsts)) == len(firsts)


@pytest.mark.parametrize("number", [-1, 1_000_000_000])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(NotationError, match="from 0 to 999,999,999"):
        Dealer(number)


def test_a_days_number_reads_as_its_date():
    assert number_of_day(date(1999, 8, 4)) == 19990804
    assert number_of_day(date.max) == 99991231


@pytest.mark.parametrize(("number", "following"), [(0, 271829), (1, 585990), (19990804, 247273)])
def test_the_next_number_never_changes(number, following):
    assert number_after(number) == following


def test_a_run_visits_every_short_number_before_it_repeats():
    number, length = number_after(0), 1
    while number and length <= SHORT_NUMBERS:
        number, length = number_after(number), length + 1
    assert length == SHORT_NUMBERS
