"""Serving a folder to this computer alone."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from palmsim.errors import InputError

# A browser keeps what is saved under the page's address, so the port must not wander.
DEFAULT_PORT = 8160


class _Handler(SimpleHTTPRequestHandler):
    # On Windows the guesses come from the registry, where other programs may have spoilt them.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.
    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        except OSError as error:
            raise InputError(
                f"cannot serve on port {port}: {error.strerror}. Choose another with --port; "
                "the browser keeps each port's games apart"
            ) from None

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # That is only a tab being closed.
            super().handle_error(request, client_address)
