"""The room that friends' records may take in a game's database. The rest is the owner's."""

import json
from contextlib import suppress

from palmsim.storage.memory import Entries

RECEIVED = "received"
RECEIVED_BYTES = 2 * 1024 * 1024
RECEIVED_COUNT = 1000
RECORD_BYTES = 512 * 1024


def tidy(play: str) -> str:
    """The same words on the same lines, with no padding."""
    lines = (" ".join(line.split()) for line in play.split("\n"))
    return "\n".join(filter(None, lines))


def received(entries: Entries) -> Entries:
    return {key: text for key, text in entries.items() if key.startswith(f"{RECEIVED}/")}


def is_crowded(entries: Entries) -> bool:
    sizes = list(map(len, received(entries).values()))
    return sum(sizes) > RECEIVED_BYTES or len(sizes) > RECEIVED_COUNT


def make_room(entries: Entries) -> Entries:
    """Tidy the overlong records, then take out the longest until the rest fit. Returns those."""
    for key, text in received(entries).items():
        if len(text) > RECORD_BYTES:
            with suppress(TypeError, AttributeError):  # It is no record, so it cannot be tidied.
                tidy_key, tidy_text = _tidied(text)
                del entries[key]
                entries[tidy_key] = tidy_text
    surplus, used = {}, 0
    shortest_first = sorted(received(entries), key=lambda key: len(entries[key]))
    for count, key in enumerate(shortest_first, 1):
        used += len(entries[key])
        if used > RECEIVED_BYTES or count > RECEIVED_COUNT:
            surplus[key] = entries.pop(key)
    return surplus


def _tidied(text: str) -> tuple[str, str]:
    from palmsim.record import Record  # Few launches need it.

    fields = json.loads(text)
    fields["play"] = tidy(fields.get("play"))
    return f"{RECEIVED}/{Record(**fields).key}", json.dumps(fields, separators=(",", ":"))
