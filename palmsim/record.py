"""One high score."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

from palmsim.hashing import sha256


@dataclass(frozen=True)
class Record:
    game: str  # A manifest's word, and the name of its database.
    mode: str
    name: str
    score: int
    date: str  # As in "1999-08-04".
    play: str  # The layout's numbers and the moves, in the game's own words.

    @cached_property
    def key(self) -> str:
        return sha256(json.dumps(asdict(self)).encode()).hex()[:32]
