import os
from pathlib import Path


def resident(process_id):
    """The megabytes that a process holds in memory, shared libraries included."""
    pages = int(Path(f"/proc/{process_id}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
