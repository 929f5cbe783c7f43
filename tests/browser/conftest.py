"""Pages on the real site, under a sub-path of a plain static host.

Addresses are relative to the site: `page.goto("#/new/GAME")`.
"""

import lzma
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from pyrules.site.additions import read_additions
from pyrules.site.assemble import build_site
from pyrules.site.output import write_site
from pyrules.site.server import SiteServer
from tests.browser.chromium import find_chromium, lean_arguments
from tests.browser.driving import (
    DESKTOP,
    PHONE,
    Faults,
    UnzippedHandler,
    running,
    static_host,
    watch,
)
from tests.browser.live import Host
from tests.browser.waiting import PATIENCE_SECONDS
from tests.site.own_games import write_game, write_wheel

# As long as Playwright's actions wait: many expectations include Python's start on a busy machine.
expect.set_options(timeout=PATIENCE_SECONDS * 1_000)


@pytest.fixture(scope="session")
def site_folder(site_files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "table" / "sheets"
    write_site(site_files, folder)
    return folder


@pytest.fixture(scope="session")
def published_url(site_folder):
    """The site as it is published, for the tests of downloading and of the service worker."""
    with static_host(site_folder.parent.parent) as host:
        yield f"{host}table/sheets/"


@pytest.fixture(scope="session")
def site_url(site_files, tmp_path_factory):
    """The site with Python's files as a repeat visit has them, which saves a quarter of a start."""
    packs = {name: lzma.decompress(it) for name, it in site_files.items() if name.endswith(".pack")}
    root = tmp_path_factory.mktemp("unzipped")
    write_site(site_files | packs, root / "table" / "sheets")
    with static_host(root, UnzippedHandler) as host:
        yield f"{host}table/sheets/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium_path(playwright):
    return find_chromium(playwright)


@pytest.fixture(scope="session")
def browser(playwright, chromium_path):
    # Optimizing Pyodide's WebAssembly anew for each short-lived page would double the tests' work.
    # The offline tests, and those in other browsers, run it optimized.
    args = ["--js-flags=--liftoff-only", *lean_arguments(playwright, chromium_path)]
    # A post that a test fails to intercept must not reach the real Discord.
    args += ["--host-resolver-rules=MAP discord.com ~NOTFOUND", "--no-proxy-server"]
    with playwright.chromium.launch(executable_path=chromium_path, args=args) as launched:
        yield launched


@pytest.fixture
def faults():
    """What went wrong in this test's pages. A test that provokes a fault allows it."""
    found = Faults()
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, site_url, faults):
    """`new_page(**options)` gives a page in a new profile, with Playwright's context options.

    `origins` lists further hosts that it may ask. Service workers are off unless asked for.
    """
    contexts = []

    def open_page(origins=(), **options):
        defaults = {"base_url": site_url, "service_workers": "block", **DESKTOP}
        contexts.append(browser.new_context(timezone_id="UTC", **defaults | options))
        watch(contexts[-1], faults, [urljoin(site_url, "/"), *origins])
        return contexts[-1].new_page()

    yield open_page
    seen = len(faults)
    for context in contexts:
        context.close()
    del faults[seen:]  # Closing aborts downloads.


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture(scope="session")
def site_with_games(tmp_path_factory):
    """A second real build, which differs from the first by two added games."""
    folder = tmp_path_factory.mktemp("games")
    return build_site(read_additions([write_game(folder)], [write_wheel(folder)]))


@pytest.fixture
def host(site_files):
    server = SiteServer(site_files, "127.0.0.1", 0)
    with running(server) as url:
        host = Host(server, url)
        with host.relay:
            yield host
