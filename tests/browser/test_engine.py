"""The worker and its client: loading, failing, dying, and running on other people's pages."""

import re

import pytest

from pyrules.site.server import SiteHandler, SiteServer
from tests.browser.driving import running, static_host, wait_for_engine
from tests.browser.probe import probe_script

LOAD = """async () => {
  const {games} = await pyrules.siteData("catalog");
  const {character} = await pyrules.siteData(`new/${games[0].id}`);
  const request = {character: {...character, name: "Mara"}};
  return (await pyrules.engine.call("sheet.load", request)).character.name;
}"""
READ_GAME = """() => pyrules.engine.call("games.read", {files: {"2d6.toml": btoa(`
  format = 1
  id = "late"
  title = "Late"`)}})
  .then(() => "answered", (refusal) => refusal.problems[0].message)"""


@pytest.fixture
def site_url(published_url):
    return published_url


@pytest.fixture(scope="module")
def probe_page(site_folder):
    (site_folder / "probe.html").write_text(
        f'<link rel="icon" href="data:,"><script>{probe_script()}</script>', "utf-8"
    )
    return site_folder / "probe.html"


@pytest.fixture
def probe(page, probe_page):
    page.goto(probe_page.name)
    return page


def failure(page):
    page.wait_for_selector("html[data-engine=failed]", state="attached")
    return page.evaluate("pyrules.engine.status.value.message")


def test_python_starts_at_the_first_call_and_reports_its_progress(probe):
    assert probe.workers == []
    probe.evaluate("seen = []; pyrules.engine.status.subscribe((status) => seen.push(status)); 0")
    assert probe.evaluate(LOAD) == "Mara"
    seen = probe.evaluate("seen")
    progress = [status["progress"] for status in seen]
    assert [seen[0]["state"], seen[1]["state"], seen[-1]["state"]] == ["idle", "loading", "ready"]
    assert progress == sorted(progress)
    assert len(set(progress)) > 3


def test_each_file_that_fails_to_load_gives_a_message_and_a_retry_goes_on(
    probe, site_folder, faults
):
    [wasm] = site_folder.glob("python/*/interpreter.pack")
    faults.allow("^console:")
    breakages = {
        "**/worker-*.js": ({"status": 404}, "did not load"),
        "**/interpreter.pack": ({"body": bytes(wasm.stat().st_size)}, "damaged"),
        "**/native.pack": ({"status": 404}, "Reload the page"),
        "**/library.pack": ({"body": "<!doctype html>"}, "damaged"),
        "**/pyrules.pack": ({"status": 403}, "403"),
    }
    for pattern, (response, cause) in breakages.items():
        probe.context.route(pattern, lambda route, _, sent=response: route.fulfill(**sent))
        probe.evaluate(f"() => {{ pyrules.engine.retry(); window.waiting ??= ({LOAD})(); }}")
        assert cause in failure(probe)
        probe.context.unroute(pattern)
    probe.evaluate("pyrules.engine.retry()")
    assert probe.evaluate("waiting") == "Mara"


def test_too_old_a_browser_is_told_what_it_needs(probe):
    probe.evaluate("delete window.DecompressionStream; pyrules.engine.start()")
    assert "Safari 16.4" in failure(probe)


def test_a_worker_that_dies_or_hangs_is_replaced_and_asked_again(probe):
    probe.clock.install()
    probe.evaluate(LOAD)
    probe.workers[-1].evaluate("() => { onmessage = () => { throw new Error('dead') } }")
    assert probe.evaluate(LOAD) == "Mara"

    probe.workers[-1].evaluate("() => { onmessage = () => {} }")
    probe.evaluate(f"() => {{ window.waiting = ({LOAD})() }}")
    probe.clock.fast_forward(21_000)
    assert probe.evaluate("waiting") == "Mara"


def test_a_large_request_is_given_longer_than_a_small_one(probe):
    probe.clock.install()
    probe.evaluate(LOAD)
    probe.workers[-1].evaluate("() => { onmessage = () => {} }")
    probe.evaluate("() => { pyrules.engine.call('files.read', { text: ' '.repeat(10e6) }) }")
    state = "pyrules.engine.status.value.state"
    probe.clock.fast_forward(30_000)
    assert probe.evaluate(state) == "ready"
    probe.evaluate("""() => {
      pyrules.engine.status.subscribe(({ state }) => (window.restarted ||= state === "loading"));
    }""")
    probe.clock.fast_forward(21_000)
    assert probe.evaluate("restarted")


def test_a_request_that_kills_two_workers_is_refused_and_the_next_is_answered(probe):
    probe.evaluate("""() => {
      const send = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (data) {
        if (!data.message?.includes("2d6")) return send.call(this, data);
        const die = () => this.dispatchEvent(new ErrorEvent("error"));
        this.addEventListener("message", ({data}) => data.kind === "ready" && die());
      };
    }""")
    assert "Nothing was changed" in probe.evaluate(READ_GAME)
    assert probe.evaluate(LOAD) == "Mara"


def test_a_late_archive_is_fetched_only_when_needed_and_asked_for_again(probe, faults):
    faults.allow("-later.pack")
    probe.context.route("**/*-later.pack", lambda route: route.abort())
    assert probe.evaluate(LOAD) == "Mara"
    assert "download failed" in probe.evaluate(READ_GAME)
    probe.context.unroute("**/*-later.pack")
    assert probe.evaluate(READ_GAME) == "answered"


class FlakyHandler(SiteHandler):
    """Cuts the WebAssembly and an archive half way, unless only the rest is asked for."""

    def send_body(self, content):
        name, asked = self.path.rpartition("/")[2], self.server.asked
        asked.setdefault(name, []).append(self.headers["Range"])
        cut = name in ("interpreter.pack", "native.pack") and not self.headers["Range"]
        super().send_body(content[: len(content) // 2] if cut else content)
        self.close_connection = cut


def test_a_download_that_is_cut_says_so_and_goes_on(new_page, site_files, faults):
    probe = f'<link rel="icon" href="data:,"><script>{probe_script()}</script>'.encode()
    server = SiteServer(site_files | {"index.html": probe}, "127.0.0.1", 0)
    server.RequestHandlerClass, server.asked = FlakyHandler, {}
    faults.allow("ERR_CONTENT_LENGTH_MISMATCH")
    with running(server) as url:
        page = new_page(origins=[url])
        page.goto(url)
        page.evaluate("said = []; pyrules.engine.status.subscribe((s) => said.push(s.message)); 0")
        assert page.evaluate(LOAD) == "Mara"
    assert "The download was interrupted. Trying again…" in page.evaluate("said")
    for name in ("interpreter.pack", "native.pack"):
        # A browser drops what a busy worker had not read by the cut, which may be everything.
        whole, *_, rest = server.asked[name]
        assert whole is None
        assert re.fullmatch(r"bytes=\d+-", rest)


def test_python_starts_on_a_foreign_page_and_leaves_it_unmarked(new_page, site_url, probe_page):
    with static_host(probe_page.parent) as wiki:
        page = new_page(origins=[wiki])
        page.goto(wiki + probe_page.name)
        page.evaluate("pyrules.setSiteBase", site_url)
        with page.context.expect_event("request", lambda asked: asked.url.startswith(site_url)):
            assert page.evaluate(LOAD) == "Mara"
        assert page.locator("html[data-engine]").count() == 0


def test_python_starts_in_a_sandboxed_frame(probe, probe_page):
    probe.set_content(f'<iframe sandbox="allow-scripts" src="{probe_page.name}"></iframe>')
    assert probe.frames[1].evaluate(LOAD) == "Mara"


def test_the_published_wheel_computes_a_sheet_in_stock_pyodide(page):
    page.goto("micropip.html")
    wait_for_engine(page)
    assert page.locator("#values").inner_text().count(" = ") > 20


def test_a_sandboxed_embed_can_ask_no_other_host(new_page, site_url, probe_page, faults):
    faults.allow("Content Security Policy")
    with static_host(probe_page.parent) as other:
        page = new_page(origins=[other])
        page.goto(other + probe_page.name)
        page.set_content(f'<iframe sandbox="allow-scripts" src="{site_url}embed.html"></iframe>')
        ask = "(url) => fetch(url).then(() => 'answered', () => 'refused')"
        assert page.frames[1].evaluate(ask, site_url) == "answered"
        assert page.frames[1].evaluate(ask, other) == "refused"
