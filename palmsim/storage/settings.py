"""The settings that Prefs shows."""

from collections.abc import Container, Mapping
from typing import Any

from palmsim.storage.memory import SYSTEM, Memory

DEPTHS = (1, 2, 4)
PACES = {"Palm III": 1, "4 times": 4, "16 times": 16, "Fastest": 64}
VOLUMES = {"Off": 0.0, "Low": 0.25, "Medium": 0.5, "High": 1.0}
_TWO_CENTURIES = 200 * 365 * 24 * 60 * 60
_DEFAULTS = {
    "system_sound": "Medium",
    "game_sound": "Medium",
    "depth": 4,
    "lcd": True,
    "case": True,
    "ink": True,
    "preview": False,  # A first tap only shows what a second will do.
    "pace": 1,  # Of PocketC applets, as a multiple of the original's.
    "clock": 0,  # The seconds by which it is ahead of the true time.
    "owner": "",
    "player": "",  # The last name put to a record.
}
_CHOICES: dict[str, Container[object]] = {
    "system_sound": VOLUMES,
    "game_sound": VOLUMES,
    "depth": DEPTHS,
    "pace": PACES.values(),
    "clock": range(-_TWO_CENTURIES, _TWO_CENTURIES),
}


def check_setting(name: str, value: object) -> None:
    """Raises ValueError if Prefs could not have chosen it."""
    if name in _DEFAULTS and type(value) is not type(_DEFAULTS[name]):
        raise ValueError("it is of the wrong type")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise ValueError("it is not one of the choices")


class Settings:
    """Overrides come from the command line. They last until changed and are never stored."""

    def __init__(self, memory: Memory, overrides: Mapping[str, object]) -> None:
        self._stored = memory.store(SYSTEM, "prefs")
        self._overrides = dict(overrides)

    def __getitem__(self, name: str) -> Any:
        if name in self._overrides:
            return self._overrides[name]
        return self._stored.get(name, _DEFAULTS[name])

    def volume(self, *, game: bool) -> float:
        return VOLUMES[self["game_sound" if game else "system_sound"]]

    def set(self, name: str, value: object) -> None:
        self._overrides.pop(name, None)
        self._stored[name] = value
