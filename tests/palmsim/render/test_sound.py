import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from palmsim.outputs import Tone
from palmsim.render.sound import square_wave


@pytest.mark.parametrize("rate", [22050, 44100])
@pytest.mark.parametrize(("hertz", "duty"), [(200, 0.12), (500, 0.22), (2400, 0.5)])
def test_pitch_and_duty(hertz, duty, rate):
    wave = square_wave([Tone(hertz, 1000, duty)], rate)
    assert (wave.dtype, wave.shape) == (np.int16, (rate,))
    assert abs(np.fft.rfft(wave)).argmax() == hertz
    middle = (int(wave.max()) + int(wave.min())) / 2
    assert (wave > middle).mean() == pytest.approx(duty, abs=0.01)


def test_tones_and_rests_follow_in_turn():
    wave = square_wave(iter([Tone(500, 10), Tone(0, 20), Tone(500, 10, volume=0.5)]), 8000)
    assert wave.tolist() == (
        ([3500] * 8 + [-3500] * 8) * 5 + [0] * 160 + ([1750] * 8 + [-1750] * 8) * 5
    )


def test_no_tones_are_no_samples():
    assert square_wave([]).shape == (0,)


@given(st.integers(-5, 50_000), st.integers(-5, 200), st.floats(0, 1), st.floats(-1, 20))
def test_no_tone_is_loud_or_off_centre(hertz, milliseconds, duty, volume):
    wave = square_wave([Tone(hertz, milliseconds, duty, volume)]).astype(int)
    assert abs(wave).max(initial=0) <= 7000
    assert abs(wave.sum()) <= len(wave)
