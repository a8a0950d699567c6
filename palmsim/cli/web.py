"""`palmsim web`."""

import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from palmsim.errors import printable
from palmsim.session.catalog import Catalog
from palmsim.web.site.build import build
from palmsim.web.site.server import DEFAULT_PORT, Server


def serve(options: Namespace, catalog: Catalog) -> None:
    """With --build it writes the folder, and serves it only if a port is given too."""
    if options.build and options.port is None:
        build(options.build, catalog, _progress)
        print(f"Wrote {printable(str(options.build))}. Any static host can serve it")
        return
    port = DEFAULT_PORT if options.port is None else options.port
    with TemporaryDirectory(prefix="palmsim-") as scratch:
        folder = options.build or Path(scratch)
        with Server(folder, port) as server:
            build(folder, catalog, _progress)
            print(f"The handheld is at {server.address} until you press Ctrl+C", flush=True)
            # Some browsers are waited for, and would wait in turn for the server.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            with suppress(KeyboardInterrupt):
                server.serve_forever()


def _progress(step: str) -> None:
    print(f"{step}...", file=sys.stderr, flush=True)
