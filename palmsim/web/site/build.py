"""The page as a folder of static files.

All but index.html and the service worker lie in one folder that is named after their contents.
So no cache, a browser's or a host's, can mix two builds.
"""

import json
import re
import shutil
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from filelock import FileLock
from PIL import Image
from platformdirs import user_cache_path

from palmsim.errors import InputError
from palmsim.render.scene import Camera, Scene
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session
from palmsim.web.site import libraries, supplies
from palmsim.web.site.bytecode import compiled
from palmsim.web.site.supplies import Files, Progress, obtain, unzip

MARK = "palmsim-page.txt"

_MARK_TEXT = b"`palmsim web --build` made this folder, and may replace its own files in it.\n"
_BUILD_FOLDER = re.compile("build-[0-9a-f]{12}")
_TEMPLATES = ("worker.js", "index.html")  # In the order that they are written.


def default_cache() -> Path:
    return user_cache_path("palmsim", appauthor=False) / "web"


def build(folder: Path, catalog: Catalog, progress: Progress, cache: Path | None = None) -> None:
    check_is_ours(folder)
    cache = cache or default_cache()
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        parts = _python(cache, progress)
    parts |= dict(libraries.walk(files("palmsim_assets") / "web"))
    write(folder, arrange(parts | _pictures(catalog)))


def check_is_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: name a folder for the page")
    if folder.is_dir() and any(folder.iterdir()) and not (folder / MARK).is_file():
        raise InputError(
            f"{folder} holds files that are not the page's: name a new or empty folder"
        )


def _python(cache: Path, progress: Progress) -> Files:
    pyodide = obtain(supplies.PYODIDE, cache, progress)
    numpy = obtain(supplies.NUMPY, cache, progress)
    text = {supply.name: obtain(supply, cache, progress) for supply in libraries.FOR_TEXT}
    standard = obtain(supplies.LICENCE_TEXTS, cache, progress)
    licences = libraries.licences(standard, {"numpy": numpy, **text})
    sources = {
        "python": libraries.python_for_the_page(unzip(pyodide["python_stdlib.zip"])),
        "numpy": libraries.numpy_for_the_page(numpy),
        "palmsim": libraries.palmsim_for_the_page(),
        "text": libraries.joined(text.values()),
    }
    # With no packages listed, Pyodide has nothing that it could ask another site for.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    runtime = {
        "pyodide.js": pyodide["pyodide.mjs"],  # Not every host knows the type of .mjs.
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
    }
    for name, data in compiled(sources, pyodide, cache, progress).items():
        runtime[f"{name}.zip"] = data
    parts = {f"runtime/{name}": data for name, data in runtime.items()}
    return parts | {f"licences/{name}": text for name, text in licences.items()}


def _pictures(catalog: Catalog) -> Files:
    """What shows while the page loads, and its icon."""
    scene = Scene.of(Session(catalog).device)
    poster = Image.fromarray(Camera(3, "device").photograph(scene))
    icon = Image.new("RGB", (poster.height, poster.height), poster.getpixel((0, 0)))
    icon.paste(poster, ((poster.height - poster.width) // 2, 0))
    return {"poster.png": _png(poster), "icon.png": _png(icon.resize((180, 180)))}


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def arrange(parts: Files) -> Files:
    """Each part at its place in the site, with the two templates filled in."""
    digests = [(name, sha256(data).hexdigest()) for name, data in sorted(parts.items())]
    home = f"build-{sha256(json.dumps(digests).encode()).hexdigest()[:12]}"
    inner = {name: data for name, data in sorted(parts.items()) if name not in _TEMPLATES}
    sizes = {name: len(data) for name, data in inner.items() if name.endswith((".zip", ".wasm"))}
    inner["sizes.js"] = f"export const SIZES = {json.dumps(sizes)};\n".encode()
    site = {f"{home}/{name}": data for name, data in inner.items()}
    listing = json.dumps(list(site)).encode()
    for name in _TEMPLATES:
        site[name] = parts[name].replace(b"$BUILD", home.encode()).replace(b"$FILES", listing)
    return site


def write(folder: Path, site: Files) -> None:
    """index.html comes last, so a host that is serving the folder always has a whole build."""
    for name, data in {MARK: _MARK_TEXT, **site}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    current = {name.partition("/")[0] for name in site}
    for path in folder.iterdir():
        if _BUILD_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
