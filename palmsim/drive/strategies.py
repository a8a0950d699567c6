"""Hypothesis over the whole handheld. A Gremlin makes the steps, and Hypothesis chooses which."""

from collections.abc import Callable

from hypothesis import note
from hypothesis import strategies as st

from palmsim.drive.gremlins import Gremlin
from palmsim.drive.player import Player
from palmsim.drive.script import Step
from palmsim.drive.stylus import Stylus

__all__ = ["Visit", "visits"]

_HABITS = {"tap": 60, "key": 20, "wait": 8, "menu": 4, "drag": 4, "typing": 1, "upset": 1}
# The end comes first, so that a visit shrinks towards it. It is rare, so that visits are long.
_NEXT = st.sampled_from([None, *(habit for habit, share in _HABITS.items() for _ in range(share))])
_WAYS = st.integers(0, 2**16)
_LONGEST = 200


class Visit:
    """Taps, keys and waits. What each one is aimed at is settled by the screen that it meets."""

    def __init__(self, acts: list[tuple[str, int]]) -> None:
        self._acts = acts  # Each is a habit, and the number of the Gremlin that shows it.

    def play(
        self, stylus: Stylus, *words: object, each: Callable[[Step], object] = lambda step: None
    ) -> None:
        """Open an applet, as `Stylus.open` does. Then take each step, check, and call `each`.

        If the test fails, Hypothesis prints the steps as a script.
        """
        session, player = stylus._session, Player(stylus._session)
        if stylus._seed:
            note(f"seed {stylus._seed}")
        opening, words = player._opening(words)
        note(str(Step("open", words)))
        player._send(opening)
        word = session.device.running
        for habit, number in self._acts:
            for step in Gremlin(number, session, word).act(habit):
                note(str(step))
                player.do(step)
                try:
                    player.check()
                except Exception:
                    note("check")
                    raise
                if each(step) is False:
                    raise AssertionError("`each` returned False")

    def __repr__(self) -> str:
        return "<the script below>"


@st.composite
def visits(draw: st.DrawFn) -> Visit:
    acts: list[tuple[str, int]] = []
    while len(acts) < _LONGEST and (act := draw(_act())):
        acts.append(act)
    return Visit(acts)


@st.composite
def _act(draw: st.DrawFn) -> tuple[str, int] | None:
    """Drawn as one piece, which shrinking can leave out whole."""
    habit = draw(_NEXT)
    return (habit, draw(_WAYS)) if habit else None
