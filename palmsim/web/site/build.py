"""The page as a folder of static files.

All but index.html and the service worker lie in one folder that is named after their contents.
So no cache, a browser's or a host's, can mix two builds.
"""

import json
import re
import shutil
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from PIL import Image
from platformdirs import user_cache_path

from palmsim.errors import InputError
from palmsim.geometry import BODY
from palmsim.render.scene import Camera, Scene
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session
from palmsim.web.site import libraries, supplies
from palmsim.web.site.bytecode import compiled
from palmsim.web.site.supplies import Files, Progress, obtain, unzip

MARK = "palmsim-page.txt"

_MARK_TEXT = b"`palmsim web --build` made this folder, and may replace its own files in it.\n"
_BUILD_FOLDER = re.compile("build-[0-9a-f]{12}")


def default_cache() -> Path:
    return user_cache_path("palmsim", appauthor=False) / "web"


def build(folder: Path, catalog: Catalog, progress: Progress, cache: Path | None = None) -> None:
    check_is_ours(folder)
    cache = cache or default_cache()
    cache.mkdir(parents=True, exist_ok=True)
    parts = dict(libraries.walk(files("palmsim_assets") / "web"))
    parts |= _python(parts.pop("notices.toml"), cache, progress)
    write(folder, arrange(parts | _pictures(catalog)))


def check_is_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: name a folder for the page")
    names = {path.name for path in folder.glob("*")} - {".git"}
    if names and MARK not in names:
        raise InputError(
            f"{folder} holds files that are not the page's: name a new or empty folder"
        )


def _python(notices: bytes, cache: Path, progress: Progress) -> Files:
    pyodide = obtain(supplies.PYODIDE, cache, progress)
    numpy = obtain(supplies.NUMPY, cache, progress)
    text = {supply: obtain(supply, cache, progress) for supply in libraries.FOR_TEXT}
    standard = obtain(supplies.LICENCE_TEXTS, cache, progress)
    licences = libraries.licences(notices, standard, {supplies.NUMPY: numpy, **text})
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
    return {f"runtime/{name}": data for name, data in runtime.items()} | {"licences.txt": licences}


def _pictures(catalog: Catalog) -> Files:
    """What shows while the page loads, and its icons."""
    scene = Scene.of(Session(catalog).device)
    poster = Image.fromarray(Camera(3, BODY).photograph(scene))
    icon = Image.new("RGB", (poster.height, poster.height), poster.getpixel((0, 0)))
    icon.paste(poster, ((poster.height - poster.width) // 2, 0))
    icons = {f"icon-{side}.png": _png(icon.resize((side, side))) for side in (192, 512)}
    return icons | {"poster.png": _png(poster)}


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def arrange(parts: Files) -> Files:
    """Each part at its place in the site, in the order that they are to be written."""
    home = f"build-{sha256(_digests(parts)).hexdigest()[:12]}"
    inner = dict(sorted(parts.items()))
    # The style is within the page, so that it can say when nothing else arrives.
    page = inner.pop("index.html").replace(b"$STYLE", inner.pop("page.css"))
    page, worker = page.replace(b"$BUILD", home.encode()), inner.pop("worker.js")
    sizes = {name: len(data) for name, data in inner.items() if name.endswith((".zip", ".wasm"))}
    inner["sizes.js"] = f"export const SIZES = {json.dumps(sizes)};\n".encode()
    inner["digests.json"] = _digests(inner)
    site = {f"{home}/{name}": data for name, data in inner.items()}
    return site | {"worker.js": worker, "index.html": page}


def _digests(parts: Files) -> bytes:
    """In base 64, as `fetch` checks them."""
    digests = {name: b64encode(sha256(data).digest()).decode() for name, data in parts.items()}
    return json.dumps(digests, sort_keys=True).encode()


def write(folder: Path, site: Files) -> None:
    """index.html comes last, so a host that is serving the folder always has a whole build."""
    for name, data in {MARK: _MARK_TEXT, **site}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    current = {name.partition("/")[0] for name in site}
    for path in folder.iterdir():
        if _BUILD_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
