"""A small server for a site that is held in memory."""

import gzip
import os
import re
import socket
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from pyrules.errors import PyrulesError
from pyrules.site.cache import fingerprint
from pyrules.site.toolchain import Files

# Stated here because the system's own table is wrong about scripts on many Windows machines.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
# A file in these folders never changes under its name.
IMMUTABLE = ("assets/", "data/", "pyodide/", "python/")


def media_type(path: str) -> str:
    return MEDIA_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


class SiteServer(ThreadingHTTPServer):
    """Serves `site`, which may be replaced at any time, and `own` in place of its files."""

    request_queue_size = 64
    # On Windows this would let two servers listen on one port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, site: Files, host: str, port: int) -> None:
        self.site = site
        self.own: Files = {}
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), SiteHandler)
        except OSError as error:
            raise PyrulesError(
                f"Could not listen on {host}, port {port}: {error.strerror}. "
                "Choose another with --host or --port."
            ) from None


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path).removeprefix("/")
        if not path or path.endswith("/"):
            path += "index.html"
        if (content := self.server.own.get(path, self.server.site.get(path))) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        headers = {
            "Content-Type": media_type(path),
            "Cache-Control": "max-age=31536000" if path.startswith(IMMUTABLE) else "no-cache",
            "ETag": f'W/"{_tag(content)}"',
            "Vary": "Accept-Encoding",
            "Access-Control-Allow-Origin": "*",  # Embeds load the runtime from other origins.
        }
        status = HTTPStatus.OK
        resumed = re.fullmatch(r"bytes=(\d{1,12})-", self.headers.get("Range", ""))
        compressible = PurePosixPath(path).suffix in MEDIA_TYPES
        if self.headers["If-None-Match"] == headers["ETag"]:
            status, content = HTTPStatus.NOT_MODIFIED, b""
        elif resumed and (start := int(resumed[1])) < len(content):
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
            status, content = HTTPStatus.PARTIAL_CONTENT, content[start:]
        elif compressible and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _compress(content)
            headers["Content-Encoding"] = "gzip"
        if status != HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(content))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET" and content:
            self.send_body(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_body(self, content: bytes) -> None:
        self.wfile.write(content)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:  # A tab was closed in mid-download.
            return

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address and its QR code."""


@lru_cache(maxsize=256)
def _compress(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)


@lru_cache(maxsize=256)
def _tag(content: bytes) -> str:
    return fingerprint(content)
