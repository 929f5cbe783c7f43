"""What browser tests share: screen sizes, a static host, and a watch on each page's conduct."""

import re
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


def wait_for_engine(page):
    """Wait until Python answers in a page or frame."""
    page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=60_000)


def without_python(page):
    """For a test that needs no answer from Python, whose start would be most of its work."""
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
    return page


def loaded_scripts(page, site_files):
    """The text of all the site's scripts that this page has downloaded."""
    urls = tuple(page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)"))
    names = [name for name in site_files if name.endswith(".js")]
    return b"".join(site_files[it] for it in names if any(u.endswith(it) for u in urls)).decode()


class StaticHandler(SimpleHTTPRequestHandler):
    """Python's own file server, with CORS open as it is on GitHub Pages."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class UnzippedHandler(StaticHandler):
    """Gives Python's files the type by which the service worker marks them as unzipped."""

    def guess_type(self, path):
        return "application/wasm" if path.endswith(".pack") else super().guess_type(path)


class StaticServer(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def running(server):
    """Run `server` in the background, and give its address."""
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


def static_host(folder, handler=StaticHandler):
    """`with static_host(folder) as url` serves a folder on loopback, as an origin of its own."""
    return running(StaticServer(("127.0.0.1", 0), partial(handler, directory=folder)))


class Faults(list):
    """A report may arrive well after its cause, so what is allowed is so for the whole test."""

    allowed = ()

    def allow(self, *patterns):
        self.allowed += patterns

    def append(self, fault):
        if not any(re.search(pattern, fault) for pattern in self.allowed):
            super().append(fault)


def watch(context, faults, origins):
    """Add to `faults` each error or policy violation, and each request to none of `origins`."""

    def on_request(request):
        if not request.url.startswith((*origins, "data:", "blob:", "file:", "about:")):
            faults.append(f"request to {request.url}")

    def on_console(message):
        if message.type == "error":  # Chromium reports policy violations here too.
            faults.append(f"console: {message.text} ({message.location['url']})")

    context.on("request", on_request)
    context.on("console", on_console)
    context.on("weberror", lambda thrown: faults.append(f"uncaught: {thrown.error}"))
