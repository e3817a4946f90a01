"""Serve a built site."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class _Handler(SimpleHTTPRequestHandler):
    # Stated here, since Python would otherwise trust the system's table, which is often wrong.
    extensions_map = {  # noqa: RUF012
        ".bin": "application/octet-stream",
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".woff2": "font/woff2",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page may close while it is still downloading
            super().handle()

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a whole class may open it at once


def server_for(site: Path, host: str, port: int) -> ThreadingHTTPServer:
    """A server that is listening, but not yet answering."""
    return _Server((host, port), partial(_Handler, directory=str(site)))
