"""The handheld's one voice, as samples."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from palmsim.outputs import Tone

_SWING = 7000  # From trough to crest at full volume: a square wave is loud for its height.


def square_wave(tones: Iterable[Tone], rate: int = 44100) -> NDArray[np.int16]:
    """The tones in turn, in mono. A tone of 0 hertz is a rest."""
    waves = [_pulses(tone, rate) for tone in tones]
    return np.array(np.concatenate([np.zeros(0), *waves]).round(), np.int16)


def _pulses(tone: Tone, rate: int) -> NDArray[np.float64]:
    length = max(0, round(rate * tone.milliseconds / 1000))
    if tone.hertz <= 0 or not length:
        return np.zeros(length)
    # Each sample is the share of its time spent high. Edges snapped to samples would whine.
    step = tone.hertz / rate
    cycles, phase = np.divmod(np.arange(length + 1) * step, 1)
    wave = np.diff(cycles * tone.duty + np.minimum(phase, tone.duty)) / step
    centred: NDArray[np.float64] = wave - wave.mean()
    return centred * _SWING * min(max(tone.volume, 0), 1)
