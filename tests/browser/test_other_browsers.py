"""The main path in Firefox and WebKitGTK: the single file, a link, and both kinds of embed."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Queue
from urllib.parse import unquote

import pytest

import pyrules
from pyrules.files import make_link
from pyrules.site.pages import integrity
from pyrules.site.server import SiteHandler, SiteServer
from tests.browser.driving import running

GAME = "essence-energy"
TOUR = Path(__file__).with_name("main_path.js").read_text("utf-8")
# A new profile calls its maker's services, so give it a proxy that serves none: our own server.
QUIET_FIREFOX = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", {port});
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", {port});
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("termsofuse.bypassNotification", true);
"""


def firefox(profile, port):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    (profile / "user.js").write_text(QUIET_FIREFOX.format(port=port))
    return program and [program, "--headless", "--no-remote", "--profile", profile]


def webkit(*_):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    return program and shutil.which("xvfb-run") and ["xvfb-run", "-a", program]


class Reporting(SiteHandler):
    def do_GET(self):  # noqa: N802
        if self.path.startswith("/report?"):
            self.server.reports.put(unquote(self.path.partition("?")[2]))
        super().do_GET()


@contextmanager
def launched(command, home):
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(home))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env=os.environ | folders, start_new_session=True, **quiet
    ) as run:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGTERM)


def with_tour(html, script):
    allowed = f"script-src '{integrity(script.encode())}' ".encode()
    head, end, tail = html.replace(b"script-src ", allowed, 1).rpartition(b"</body>")
    return head + f'<script type="module">{script}</script>'.encode() + end + tail


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="ends the browser by its process group")
@pytest.mark.parametrize("starter", [firefox, webkit])
def test_the_main_path_works(starter, site_files, tmp_path, cli):
    site, wiki = SiteServer({}, "127.0.0.1", 0), SiteServer({}, "127.0.0.1", 0)
    wiki.RequestHandlerClass, wiki.reports = Reporting, Queue()
    with running(site) as site_url, running(wiki) as wiki_url:
        if not (command := starter(tmp_path, wiki.server_port)):
            pytest.skip(f"{starter.__name__} is not installed")
        link = make_link(pyrules.sample(pyrules.load_game(GAME), "mara").character, site_url)
        addresses = {"link": link, "wiki": wiki_url, "report": f"{wiki_url}report"}
        script = f"const TOUR = {json.dumps(addresses)};\n{TOUR}"
        toured = {
            name: with_tour(site_files[name], script) for name in ("index.html", "embed.html")
        }
        site.site = site_files | toured

        embed = ("embed", link, "--base", site_url, "--rule", "carry_capacity", "--as")
        address = cli(*embed, "address").out.strip()
        frame = f'<iframe sandbox="allow-scripts" height="400" src="{address}"></iframe>'
        article = f'<meta charset="utf-8"><body>{frame}{cli(*embed, "script").out}</body>'
        wiki.site = {"index.html": with_tour(article.encode(), script)}

        file = tmp_path / "pyrules.html"
        file.write_bytes(with_tour(site_files[file.name], script))
        with launched([*command, file.as_uri()], tmp_path):
            report = wiki.reports.get(timeout=240)
    assert report == "done", report
