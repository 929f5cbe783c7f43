"""With the host gone, across an update, from one file, and on plain HTTP."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from pyrules.site.server import SiteHandler, SiteServer
from tests.browser.driving import DESKTOP, running, wait_for_engine, watch
from tests.browser.keeping import fill_storage, go_home, save_again_with_room
from tests.browser.waiting import wait_until

MARA = "#/sample/essence-energy/mara/build"
COUNT_CACHED = """async () => {
  const [name] = await caches.keys();
  return name ? (await (await caches.open(name)).keys()).length : 0;
}"""
NOTE_PROGRESS = """window.progress = new Set();
window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => progress.add(data.fraction));
  }
};"""


def edit_might(page, might):
    """Mara has Vitality 4, and carries 25 for each point of Might and Vitality."""
    page.locator("input[data-path=might]").fill(str(might))
    page.keyboard.press("Enter")
    expect(page.locator("[data-path=carry_capacity]").first).to_have_text(str((might + 4) * 25))
    expect(page.locator("[data-saved=saved]")).to_be_attached()


def expect_odds(page):
    page.get_by_role("link", name="Play").click()
    page.get_by_role("button", name=re.compile("odds: Defense")).first.click()
    page.get_by_role("dialog").get_by_role("button", name="Odds", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("mean 10.5")  # Of 1d12+4.
    page.keyboard.press("Escape")


class VaryingHandler(SiteHandler):
    """As hosts answer that choose their CORS headers by who asks."""

    def end_headers(self):
        self.send_header("Vary", "Origin, User-Agent")
        super().end_headers()


def test_after_one_visit_the_app_cold_starts_with_the_host_gone(
    playwright, chromium_path, site_files, tmp_path, faults
):
    @contextmanager
    def browser_run(url):
        options = {"executable_path": chromium_path, **DESKTOP}
        with playwright.chromium.launch_persistent_context(tmp_path, **options) as context:
            watch(context, faults, [url])
            yield context.new_page()

    server = SiteServer(site_files, "127.0.0.1", 0)
    server.RequestHandlerClass = VaryingHandler
    with running(server) as url, browser_run(url) as page:
        page.goto(url)
        expect(page.get_by_text("offline ready")).to_be_visible(timeout=60_000)
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

        # Chromium makes no offer to a browser that is driven, so this stands in for one.
        page.goto(url + MARA)
        page.locator("input[data-path=might]").fill("5")
        page.keyboard.press("Enter")
        go_home(page)
        page.evaluate("""() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
          prompt: async () => (window.prompted = true),
        }))""")
        page.get_by_role("button", name="Install as an app").click()
        assert page.evaluate("prompted")

        # Another app on the origin deletes our cache, and the next look at the page refills it.
        whole = page.evaluate(COUNT_CACHED)
        page.evaluate("""async () => {
          await caches.delete((await caches.keys())[0]);
          dispatchEvent(new Event("online"));
        }""")
        wait_until(lambda: page.evaluate(COUNT_CACHED) == whole, "the cache is whole")
        devtools.send("Network.clearBrowserCache")

    faults.allow("fetching the script")  # For an update.
    with browser_run(url) as page:
        page.goto(f"{url}?from=chat{MARA}")
        edit_might(page, 6)
        expect_odds(page)
        for tab in page.get_by_role("navigation", name="Character").get_by_role("link").all():
            tab.click()
            expect(tab).to_have_attribute("aria-current", "page")
        go_home(page)
        faults.allow("pyrules.html")
        page.get_by_role("link", name="Download as one file").click()
        expect(page.get_by_role("dialog")).to_contain_text("out of reach")


def test_with_its_cache_deleted_the_app_opens_although_the_host_has_a_new_release(
    new_page, site_files, faults
):
    server = SiteServer(site_files, "127.0.0.1", 0)
    with running(server) as url:
        page = new_page(origins=[url], service_workers="allow")
        page.goto(url)
        expect(page.get_by_text("offline ready")).to_be_visible(timeout=60_000)
        faults.allow("(?i)integrity")
        server.site = site_files | {"index.html": site_files["index.html"] + b"<!-- Newer -->"}
        page.goto(f"{url}notices.html")
        page.evaluate("async () => caches.delete((await caches.keys())[0])")
        page.add_init_script(NOTE_PROGRESS)
        page.goto(url + MARA)
        edit_might(page, 6)
        # Without news of the download, the page would give up on a slow connection.
        assert len(page.evaluate("[...progress]")) > 3


def test_another_app_under_the_same_address_gets_its_own_newest_files(new_page, site_files):
    server = SiteServer(site_files, "127.0.0.1", 0)
    with running(server) as url:
        page = new_page(origins=[url], service_workers="allow")
        page.goto(url)
        expect(page.get_by_text("offline ready")).to_be_visible(timeout=60_000)
        page.reload()
        for release in ("first", "second"):
            server.site = site_files | {"other/app.wasm": release.encode()}
            assert page.evaluate("fetch('other/app.wasm').then((file) => file.text())") == release


class NotingSite(dict):
    """A site that notes which files are asked for."""

    def __init__(self, files):
        super().__init__(files)
        self.asked = []

    def get(self, path):
        self.asked.append(path)
        return super().get(path)


def note_installs(page):
    """Keep in `installs` the state that each new service worker ends in."""
    page.evaluate("""async () => {
      window.installs = [];
      const registration = await navigator.serviceWorker.getRegistration();
      const note = ({ target }) => installs.push(target.state);
      registration.addEventListener("updatefound", () =>
        registration.installing.addEventListener("statechange", note, { once: true }));
    }""")


def look_for_updates(page, until):
    """Looks queue up, so any of them may be the one that meets a release. Gives all the states."""
    look = '(state) => installs.includes(state) || void dispatchEvent(new Event("online"))'
    page.wait_for_function(look, arg=until, polling=200)
    return set(page.evaluate("installs"))


def test_an_update_comes_whole_or_not_at_all_and_waits_for_the_player(
    new_page, site_files, site_with_games, faults
):
    server = SiteServer(site_files, "127.0.0.1", 0)
    with running(server) as url:
        page = new_page(origins=[url], service_workers="allow")
        update = page.get_by_role("button", name="Update")
        page.goto(url + MARA)
        edit_might(page, 5)
        expect(page.get_by_text("offline ready")).to_be_visible(timeout=60_000)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        note_installs(page)

        # Half uploaded: the new release's list of files, with the old page.
        faults.allow("(?i)integrity")
        server.site = site_with_games | {"index.html": site_files["index.html"]}
        assert look_for_updates(page, until="redundant") == {"redundant"}
        expect(update).to_be_hidden()

        server.site = NotingSite(site_with_games)
        look_for_updates(page, until="installed")
        expect(update).to_be_visible()
        assert not [
            path for path in server.site.asked if re.search("pyodide|native|library.*pack", path)
        ]

        page.reload()
        edit_might(page, 6)
        other_tab = page.context.new_page()
        other_tab.goto(url)
        expect(other_tab.get_by_text("Mara Thorne").first).to_be_visible()
        expect(other_tab.get_by_text("lantern")).to_have_count(0)

        # A tab whose work is not saved offers no update, and sits out another tab's.
        fill_storage(page)
        # With room in `localStorage`, the edit would wait there, and the other tab would save it.
        page.evaluate("() => { Storage.prototype.setItem = IDBObjectStore.prototype.put }")
        page.locator("input[data-path=might]").fill("8")
        page.keyboard.press("Enter")
        expect(page.locator("[data-saved]")).to_have_text("not saved")
        expect(update).to_be_hidden()
        # Files are still being fetched at the click, as they are while Python loads.
        other_tab.evaluate("""() => addEventListener("click", () => {
          const fetching = setInterval(() => fetch("app.webmanifest").catch(() => {}), 1);
          setTimeout(clearInterval, 400, fetching);
        }, true)""")
        other_tab.get_by_role("button", name="Update").click()
        expect(other_tab.get_by_text("lantern").first).to_be_visible()
        wait_for_engine(other_tab)
        with page.expect_event("load"):
            save_again_with_room(page)
        expect(page.locator("input[data-path=might]")).to_have_value("8")
        edit_might(page, 7)
        expect(update).to_be_hidden()


def test_the_single_file_is_offered_and_works_from_disk(page, new_page, tmp_path):
    page.goto("./")
    with page.expect_download() as download:
        page.locator("a[download='pyrules.html']").click()
    download.value.save_as(file := tmp_path / "my sheets.html")
    page.close()

    page = new_page(offline=True)
    page.goto(file.as_uri() + MARA)
    edit_might(page, 6)
    page.reload()
    expect(page.locator("input[data-path=might]")).to_have_value("6")
    expect_odds(page)


def test_the_app_works_on_plain_http(playwright, chromium_path, published_url, faults):
    """A name that is not localhost makes the page insecure, as a LAN address does."""
    url = published_url.replace("127.0.0.1", "table.test")
    on_loopback = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    with playwright.chromium.launch(executable_path=chromium_path, args=on_loopback) as browser:
        page = browser.new_page(**DESKTOP)
        watch(page.context, faults, [url])
        page.goto(url + MARA)
        wait_for_engine(page)
        assert page.evaluate("isSecureContext") is False
        edit_might(page, 6)
        expect(page.get_by_text("online only")).to_be_visible()
        page.get_by_role("link", name="Share").click()
        expect(page.get_by_role("button", name=re.compile("Copy")).first).to_be_enabled()
