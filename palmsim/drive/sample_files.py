"""Small files, whole or damaged, for a script to drop without needing any on disk."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pkgutil import resolve_name
from random import Random
from zipfile import ZipFile, ZipInfo

from palmsim.applet.system import FIXED_START
from palmsim.events import Beamed

_COMPILER = "palmsim.pocketc.compiler:compile_source"  # Few scripts need it.

# It draws, asks, sounds and waits, so that a Gremlin meets each of an applet's states.
_SOURCE = """\
// Specimen
main() {
  int kind, taps;
  graph_on();
  title("Specimen");
  while (1) {
    kind = event(1);
    if (kind == 1) puts(key());
    if (kind == 2) {
      line(1, 80, 80, penx(), peny());
      text(2, 20, "Taps: " + ++taps);
      if (taps % 7 == 1) puts(getsi(20, 40, 80, "Text"));
      if (taps % 7 == 2) alert("Hello");
      if (taps % 7 == 3) puts(gets("Your name?"));
      if (taps % 7 == 4) tone(440, 50);
      if (taps % 7 == 5) puts(60 / (taps - 12));
      if (taps % 7 == 6 && !confirm("More?")) return;
    }
  }
}
"""
_TEXT = "Shopping\n\tCafé au lait, 2 €\n♥ 名\n"


def _applet() -> bytes:
    data: bytes = resolve_name(_COMPILER)(_SOURCE, "Specimen").encode(FIXED_START)
    return data


def _zip() -> bytes:
    """Uncompressed and undated, so that its bytes are the same on every system."""
    members = {"specimen.pdb": _applet(), "specimen.pc": _SOURCE.encode(), "junk": bytes(9)}
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in members.items():
            member = ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, data)
    return file.getvalue()


KINDS: dict[str, tuple[str, Callable[[], bytes]]] = {
    "applet": ("specimen.pdb", cache(_applet)),
    "source": ("specimen.pc", _SOURCE.encode),
    "text": ("specimen.txt", _TEXT.encode),
    "long": ("long.txt", (_TEXT * 2100).encode),  # Too long for a memo.
    "zip": ("specimen.zip", cache(_zip)),
}


def sample_file(kind: str, damage: int | None = None) -> Beamed:
    """The event of dropping it. Each number damages it in its own way, and always in that way."""
    name, make = KINDS[kind]
    data = make() if damage is None else _damaged(make(), Random(damage))
    return Beamed(name, data, dropped=True)


def _damaged(whole: bytes, random: Random) -> bytes:
    if random.random() < 0.3:
        return whole[: random.randrange(len(whole))]
    data = bytearray(whole)
    for place in random.sample(range(len(data)), random.randint(1, 4)):
        data[place] ^= random.randrange(1, 256)
    return bytes(data)
