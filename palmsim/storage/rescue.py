"""The last resort, for a handheld that is closing with changes that its disk will not take."""

import tempfile
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from palmsim.errors import printable
from palmsim.outputs import Changes
from palmsim.storage import backup, files
from palmsim.storage.memory import MEMOS, Entries, Memory, apply_changes

# The home folder comes first, since many systems empty the temporary one when they start.
PLACES: tuple[Callable[[], Path | str], ...] = (Path.home, tempfile.gettempdir, Path.cwd)


def rescue(on_disk: dict[str, Entries], unsaved: Changes) -> str:
    """Write all that the handheld held as a backup. Returns what to tell the user, if anything."""
    before: Changes = {}
    for name, changed in unsaved.items():
        entries = on_disk.setdefault(name, {})
        outdated = {key: entries.get(key) for key in changed if entries.get(key) != changed[key]}
        if any(_matters(name, key) for key in outdated):
            before[name] = outdated
        apply_changes(entries, changed)
    if not before:
        return ""
    now, cause = datetime.now(), ""
    data = backup.pack(Memory(on_disk), now, before)
    for place in PLACES:
        try:
            path = files.unused(Path(place(), f"palmsim-rescue-{now:%Y%m%d-%H%M%S}.zip"))
            files.write_atomically(path, data)
        except OSError as error:
            cause = files.cause(error)
        except RuntimeError:  # This user has no home.
            continue
        else:
            return (
                f"What could not be saved is in {printable(str(path))}. "
                "To get it back, give that file to palmsim install."
            )
    return f"The latest changes are lost: no rescue file could be written either: {cause}."


def _matters(name: str, key: str) -> bool:
    """Neither a sample nor which screen was showing is worth a file in the user's home."""
    if name == MEMOS:
        return not (key.startswith("memo/") and key.endswith("/sample"))
    return name != "system" or not key.startswith("seat")
