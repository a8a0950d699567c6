"""Which of Python's files, numpy's and our own the page is given, and under what licences."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import distribution
from importlib.resources import files
from importlib.resources.abc import Traversable

from palmsim.web.site.supplies import ANYASCII, FTFY, NUMPY, PYODIDE, WCWIDTH, Files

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
)
_GROUP = "palmsim.applets"

_NOTICE = f"""\
This page holds these programs. Each one's licence is in the file beside its name.

palmsim            palmsim.txt
{PYODIDE!s:18} pyodide.txt   Source: https://github.com/pyodide/pyodide
Python 3.14        python.txt    Copyright (c) 2001 Python Software Foundation
Emscripten         mit.txt       Copyright (c) 2010-2014 Emscripten authors
{NUMPY!s:18} numpy.txt
{ANYASCII!s:18} anyascii.txt
{FTFY!s:18} ftfy.txt
{WCWIDTH!s:18} wcwidth.txt

Python and Emscripten's runtime are parts of Pyodide's build. The libraries are compiled to byte
code without docstrings, and some modules of Python's and numpy's are left out.
"""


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


def licences(texts: Files, wheels: Mapping[str, Files]) -> Files:
    def standard(name: str) -> bytes:
        return str(json.loads(texts[f"licenses/{name}.json"])["licenseText"]).encode()

    ours = distribution("palmsim").read_text("licenses/LICENSE")
    return {
        "index.txt": _NOTICE.encode(),
        "palmsim.txt": ours.encode() if ours else standard("MIT"),
        "pyodide.txt": standard("MPL-2.0"),
        "python.txt": standard("Python-2.0.1"),
        "mit.txt": standard("MIT"),
        **{f"{name}.txt": _licences_in(wheel) for name, wheel in wheels.items()},
    }


def _licences_in(wheel: Files) -> bytes:
    names = sorted(name for name in wheel if ".dist-info/licenses/" in name)
    return b"\n\n".join(f"==== {name}\n\n".encode() + wheel[name] for name in names)
