"""Which of Python's files, numpy's and our own the page is given, and under what licences."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import distribution
from importlib.resources import files
from importlib.resources.abc import Traversable

from palmsim.web.site.supplies import ANYASCII, FTFY, WCWIDTH, Files, Supply

FOR_TEXT = ANYASCII, FTFY, WCWIDTH  # One zip, which is opened on first need.

# Large parts that nothing on the handheld imports.
_SPARE_PYTHON = re.compile(
    r"(_pydatetime|_pydecimal|_pyio|_pyrepl|bdb|configparser|dbm|doctest|ftplib|http"
    r"|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats"
    r"|pydoc|smtplib|socketserver|sqlite3|tarfile|tomllib|trace|unittest|wsgiref|xml|xmlrpc"
    r"|email/(?!__init__)\w+|encodings/mac_(?!roman)\w+)(/|\.py$)"
)
_SPARE_NUMPY = re.compile(
    r"numpy/(f2py|fft|ma|polynomial|random|testing|_pyinstaller|_core/include|_core/lib)/"
    r"|numpy-|.*(/tests/|_tests\.|/_simd\.|/lapack_lite\.|\.pyi$|\.pxd$)"
)
_DESKTOP_ONLY = re.compile(
    r"(palmsim/(cli|window|web/site)|palmsim_assets/web)/"
    r"|palmsim/(storage/datafile|hotsync/(desktop|\w+_folder))\.py"
    r"|(palmsim/(drive/strategies|render/gif)|games/\w+/(fuzz|strategies|tour))\.py"
)
_GROUP = "palmsim.applets"
_BLANK_HOLDER = re.compile(r"Copyright \(.\) (<year>|YEAR).*")


def python_for_the_page(library: Files) -> Files:
    return {name: data for name, data in library.items() if not _SPARE_PYTHON.match(name)}


def numpy_for_the_page(wheel: Files) -> Files:
    return {name: data for name, data in wheel.items() if not _SPARE_NUMPY.match(name)}


def joined(wheels: Iterable[Files]) -> Files:
    return {name: wheel[name] for wheel in wheels for name in wheel if ".dist-info/" not in name}


def palmsim_for_the_page() -> Files:
    """The installed palmsim, with the entry points by which it finds its games."""
    applets = distribution("palmsim").entry_points.select(group=_GROUP)
    packages = {"palmsim", "palmsim_assets", *(entry.module.split(".")[0] for entry in applets)}
    found = {
        name: data
        for package in packages
        for name, data in walk(files(package), f"{package}/")
        if not _DESKTOP_ONLY.match(name)
    }
    lines = [f"[{_GROUP}]", *sorted(f"{entry.name} = {entry.value}" for entry in applets)]
    return found | {"palmsim.dist-info/entry_points.txt": "\n".join(lines).encode()}


def walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for item in folder.iterdir():
        if item.name.startswith(".") or item.name == "__pycache__":
            continue
        if item.is_dir():
            yield from walk(item, f"{prefix}{item.name}/")
        else:
            yield prefix + item.name, item.read_bytes()


def licences(notices: bytes, texts: Files, wheels: Mapping[Supply, Files]) -> bytes:
    """One text. `notices` is assets/web/notices.toml, for the parts that bring none themselves."""
    listed = tomllib.loads(notices.decode())
    found = {"palmsim": distribution("palmsim").read_text("licenses/LICENSE") or "MIT License"}
    for name, (licence, holder) in listed["parts"].items():
        terms = json.loads(texts[f"licenses/{licence}.json"])["licenseText"]
        found[name] = f"{holder}\n\n{_BLANK_HOLDER.sub('', terms)}"
    found |= {str(supply): _licences_in(wheel) for supply, wheel in wheels.items()}
    sections = (f"\n\n======== {name}\n\n{text}" for name, text in found.items())
    # The mark tells a browser the encoding, which many hosts do not.
    return "".join([listed["preface"], "\n".join(found), *sections]).encode("utf-8-sig")


def _licences_in(wheel: Files) -> str:
    names = sorted(name for name in wheel if ".dist-info/licenses/" in name)
    return "\n\n".join(f"---- {name}\n\n{wheel[name].decode()}" for name in names)
