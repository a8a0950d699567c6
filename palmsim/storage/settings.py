"""The settings that Prefs and the launcher keep."""

from collections.abc import Container, Mapping
from typing import Any

from palmsim.formats.memodb import ALL, CATEGORY_COUNT, CATEGORY_LIMIT, UNFILED
from palmsim.storage.memory import SYSTEM, Memory

AUTO_OFF = {"Never": 0, "1 minute": 1, "2 minutes": 2, "3 minutes": 3}
DEPTHS = (1, 2, 4)
PACES = {"Palm III": 1, "4 times": 4, "16 times": 16, "Fastest": 64}
VOLUMES = {"Off": 0.0, "Low": 0.25, "Medium": 0.5, "High": 1.0}
VIEWS = ("Icon", "List")
_TWO_CENTURIES = 200 * 365 * 24 * 60 * 60
_DEFAULTS = {
    "system_sound": "Medium",
    "alarm_sound": "Medium",
    "game_sound": "Medium",
    "auto_off": 0,  # Minutes.
    "beam_receive": True,
    "depth": 4,
    "lcd": True,
    "case": True,
    "ink": True,
    "preview": False,  # A first tap only shows what a second will do.
    "pace": 1,  # Of PocketC applets, as a multiple of the original's.
    "clock": 0,  # The seconds by which it is ahead of the true time.
    "owner": "",  # Its first line is the name.
    "player": "",  # The last name put to a record.
    # The launcher's. Each category has the words of the applications that were filed in it.
    "categories": {name: [] for name in ("Games", "Main", "System", "Utilities", UNFILED)},
    "category": "",  # The last one shown, or "" for All.
    "remember_category": False,
    "view": VIEWS[0],
}
_CHOICES: dict[str, Container[object]] = {
    "system_sound": VOLUMES,
    "alarm_sound": VOLUMES,
    "game_sound": VOLUMES,
    "auto_off": AUTO_OFF.values(),
    "view": VIEWS,
    "depth": DEPTHS,
    "pace": PACES.values(),
    "clock": range(-_TWO_CENTURIES, _TWO_CENTURIES),
}


def check_setting(name: str, value: Any) -> None:
    """Raises ValueError if the owner could not have chosen it."""
    if name in _DEFAULTS and type(value) is not type(_DEFAULTS[name]):
        raise ValueError("it is of the wrong type")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise ValueError("it is not one of the choices")
    if name == "categories" and not (
        UNFILED in value
        and len(value) <= CATEGORY_COUNT
        and all(0 < len(key) <= CATEGORY_LIMIT and key != ALL for key in value)
        and all(type(words) is list for words in value.values())
    ):
        raise ValueError("they are not the launcher's categories")


class Settings:
    """Overrides come from the command line. They last until changed and are never stored."""

    def __init__(self, memory: Memory, overrides: Mapping[str, object]) -> None:
        self._stored = memory.store(SYSTEM, "prefs")
        self._overrides = dict(overrides)

    def __getitem__(self, name: str) -> Any:
        if name in self._overrides:
            return self._overrides[name]
        return self._stored.get(name, _DEFAULTS[name])

    def volume(self, kind: str) -> float:
        """Of "system", "alarm" or "game" sounds."""
        return VOLUMES[self[f"{kind}_sound"]]

    def set(self, name: str, value: object) -> None:
        self._overrides.pop(name, None)
        self._stored[name] = value
