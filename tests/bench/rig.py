"""What the benchmarks share: the built site, a host that compresses, and browser profiles."""

import json
import os
import platform
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from pyrules.site.assemble import build_site
from pyrules.site.server import SiteHandler, SiteServer
from tests.browser.chromium import find_chromium, lean_arguments
from tests.browser.driving import DESKTOP, running, wait_for_engine
from tests.browser.probe import probe_script

# Without these a frame waits for the screen's next refresh, which is no work of ours. With them
# an animation would draw frames without pause, so it is turned off.
UNPACED = {
    "args": ["--disable-frame-rate-limit", "--disable-gpu-vsync"],
    "reduced_motion": "reduce",
}
# Resolves once the frame that holds the changes so far has been drawn.
PAINTED = """window.painted = () => new Promise((done) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => done(performance.now());
  channel.port2.postMessage(0);
}));
window.appeared = (selector) => new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (document.querySelector(selector)) { observer.disconnect(); done(performance.now()); }
  });
  observer.observe(document, {subtree: true, childList: true, attributes: true});
});
window.changed = (selector) => new Promise((done) => {
  const observer = new MutationObserver(() => { observer.disconnect(); done(); });
  const everything = {subtree: true, childList: true, characterData: true};
  observer.observe(document.querySelector(selector), everything);
});"""


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool | None = None


def p95(times):
    return quantiles(times, n=20)[-1]


class MeteredHandler(SiteHandler):
    """Notes the bytes sent for each file. All connections share the server's bit rate, if any."""

    def send_body(self, content):
        with self.server.turn:
            self.send_metered(content)

    def send_metered(self, content):
        host = self.server
        step = min(32_000, host.bits_per_second // 80) or len(content)
        for start in range(0, len(content), step or 1):
            part = content[start : start + step]
            if host.bits_per_second:
                with host.line:
                    host.free_at = max(host.free_at, time.monotonic() - 0.005)
                    host.free_at = due = host.free_at + 8 * len(part) / host.bits_per_second
                time.sleep(max(0, due - time.monotonic()))
            host.sent[self.path] += len(part)
            self.wfile.write(part)


class Host(SiteServer):
    def __init__(self, site):
        super().__init__(site, "127.0.0.1", 0)
        self.RequestHandlerClass = MeteredHandler
        self.sent, self.bits_per_second, self.line, self.free_at = Counter(), 0, Lock(), 0
        self.turn = (
            nullcontext()
        )  # With a lock, files go one after another, as HTTP/2 may send them.
        self.url = f"http://127.0.0.1:{self.server_port}/"


class Rig:
    def __init__(self, stack):
        self.stack = stack
        self.folder = Path(stack.enter_context(TemporaryDirectory()))
        self.playwright = stack.enter_context(sync_playwright())
        self.chromium = find_chromium(self.playwright)
        self.arguments = lean_arguments(self.playwright, self.chromium)

    def description(self):
        with self.playwright.chromium.launch(executable_path=self.chromium) as browser:
            machine = f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}"
            return f"{machine}, Chromium {browser.version}, Python {platform.python_version()}."

    @cached_property
    def host(self):
        return self.serve(build_site())

    def serve(self, site):
        self.stack.enter_context(running(host := Host(site)))
        return host

    @contextmanager
    def probe(self):
        """A page that holds only the engine's client, as `pyrules`."""
        host = self.serve(
            self.host.site | {"probe.html": f"<script>{probe_script()}</script>".encode()}
        )
        with self.profile() as context:
            page = context.new_page()
            page.goto(f"{host.url}probe.html")
            yield page

    @contextmanager
    def profile(self, args=(), **options):
        """A browser that has seen nothing, with its caches on disk as a player's are."""
        with (
            TemporaryDirectory() as folder,
            self.playwright.chromium.launch_persistent_context(
                folder,
                executable_path=self.chromium,
                args=[*self.arguments, *args],
                **DESKTOP | options,
            ) as context,
        ):
            context.set_default_timeout(40_000)
            context.add_init_script(PAINTED)
            yield context


def awaited(page, name):
    """What a promise in the page resolves to. Unlike `evaluate`, this gives up in time."""
    page.evaluate(f"window.result = undefined; void {name}.then((value) => (result = value))")
    return page.wait_for_function("() => window.result", polling=250).json_value()


def open_at_rest(context, url, rest=1500):
    """The app, once it has started and finished its work in the background."""
    page = context.new_page()
    page.goto(url)
    wait_for_engine(page)
    page.get_by_text("offline ready").wait_for()
    page.wait_for_timeout(rest)
    return page


def open_imported(rig, context, character):
    """A character's Build view, at rest, after it has come from a file."""
    (file := rig.folder / "imported.json").write_text(json.dumps(character))
    page = open_at_rest(context, rig.host.url, rest=0)
    page.get_by_role("button", name="Import").first.click()
    page.locator("dialog input[type=file]").set_input_files(file)
    page.get_by_role("link", name="Build").click()
    page.wait_for_timeout(1500)
    return page
