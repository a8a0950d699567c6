"""Compiling Python ahead of time, which halves the page's start.

Byte code belongs to one version of Python, so the page's own Python makes it, under Node.js.
"""

import os
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from palmsim.web.site.supplies import PYODIDE, Files, Progress, node_program, run, unzip, zipped

_COMPILER = """
import marshal, pathlib, zipfile
from importlib.util import MAGIC_NUMBER

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
for path in list(pathlib.Path("/work").glob("*.source")):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(path.with_suffix(".done"), "w") as done:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                # Docstrings are heavy, but Pyodide reads its own, and we keep our asserts.
                whole = path.stem == "palmsim" or "pyodide" in name
                code = compile(data, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
                name, data = name + "c", UNCHECKED + marshal.dumps(code)
            done.writestr(name, data)
"""
_LAUNCHER = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// Left to itself, it finds its folder in a stack trace, and drops any parentheses.
const python = await loadPyodide({ indexURL: process.cwd() });
python.mountNodeFS("/work", process.cwd());
python.runPython(readFileSync("compiler.py", "utf8"));
"""
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def compiled(
    libraries: Mapping[str, Files], pyodide: Files, cache: Path, progress: Progress
) -> dict[str, bytes]:
    """Each library as a zip with a .pyc for every .py. The cache keeps the latest of each."""
    sources = {name: zipped(files, zipfile.ZIP_STORED) for name, files in libraries.items()}
    kept = {name: cache / f"{name}-{_key(source)}.compiled" for name, source in sources.items()}
    zips = {}
    for name, path in kept.items():
        with suppress(FileNotFoundError):  # Another build may clear it away at any moment.
            zips[name] = path.read_bytes()
    if stale := {name: sources[name] for name in sources if name not in zips}:
        progress(f"Compiling {', '.join(stale)}")
        for name, data in _compile(stale, pyodide).items():
            for old in cache.glob(f"{name}-*.compiled"):
                old.unlink(missing_ok=True)
            draft = kept[name].with_suffix(f".{os.getpid()}")
            draft.write_bytes(data)
            draft.replace(kept[name])
            zips[name] = data
    return {name: zips[name] for name in libraries}


def _key(source: bytes) -> str:
    return sha256(f"{PYODIDE.sha256}{_COMPILER}".encode() + source).hexdigest()[:16]


def _compile(sources: Mapping[str, bytes], pyodide: Files) -> dict[str, bytes]:
    node = node_program("node")
    files = {name: pyodide[name] for name in (*_RUNTIME, "python_stdlib.zip")}
    files |= {"compiler.py": _COMPILER.encode(), "launcher.mjs": _LAUNCHER.encode()}
    files |= {f"{name}.source": source for name, source in sources.items()}
    with TemporaryDirectory() as place:
        folder = Path(place)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        run([node, "launcher.mjs"], folder, "Node.js could not compile the page's Python")
        return {name: zipped(unzip((folder / f"{name}.done").read_bytes())) for name in sources}
