"""What follows the # in the page's address. It is text from outside, so little is let through."""

import re
from urllib.parse import unquote

from palmsim.errors import InputError, printable
from palmsim.events import Open
from palmsim.session.catalog import Catalog, read_request

DEMO, KIOSK = "demo", "kiosk"

# A layout is only ever digits or "today", so `play` is never handed a file or an option.
_LINK = re.compile(r"([a-z][a-z0-9_]*)(?:/([0-9]{1,20}|today)(?:/([0-9]{1,4}))?)?")


def tidy(fragment: str) -> str:
    """Mail and chat programs escape links, and sweep up the punctuation that follows them."""
    return unquote(fragment).strip("#/ ").rstrip(".,)/").lower()


def read_link(link: str, catalog: Catalog) -> Open:
    """Raises InputError."""
    match = _LINK.fullmatch(link)
    games = {applet.word: applet for applet in catalog.applets if applet.play}
    shown = f"#{printable(link[:40])}"
    if not match or match[1] not in games:
        examples = ", ".join(f"#{word}/7" for word in games)
        raise InputError(f"The link {shown} opens nothing. Try {examples} or #{DEMO}.")
    word, layout, level = match.groups()
    words = ["play", *([layout] if layout else []), *(["--level", level] if level else [])]
    try:
        return Open(word, read_request(games[word], words))
    except InputError:  # Its words are for the command line.
        raise InputError(f"The link {shown} opens nothing: there is no such layout.") from None
