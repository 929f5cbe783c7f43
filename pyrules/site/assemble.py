"""The whole site, as files for any static host."""

from collections.abc import Sequence

from pyrules.site.additions import NOTHING, Additions
from pyrules.site.cache import fingerprint
from pyrules.site.engine import build_engine
from pyrules.site.example import micropip_example
from pyrules.site.key_reference import keys_page
from pyrules.site.notices import notices_page
from pyrules.site.pages import LIVE_CONNECTIONS, Bundles, bundle, entry_tags, integrity, page
from pyrules.site.relay_list import named_relays
from pyrules.site.server import IMMUTABLE
from pyrules.site.single_file import single_file
from pyrules.site.toolchain import Files, read_folder, web_folder
from pyrules.site.worker import worker_files

SINGLE_FILE = "pyrules.html"
_SOURCES = (".ts", ".tsx")
_APP_LINKS = (
    '<link rel="manifest" href="app.webmanifest" />'
    '<link rel="icon" href="icons/icon.svg" />'
    '<link rel="apple-touch-icon" href="icons/192.png" />'
)
# It takes over from the service worker of any earlier site at this address, and leaves.
_RETIRING_WORKER = b"skipWaiting(); onactivate = () => registration.unregister();"


def build_site(
    additions: Additions = NOTHING, preview: bool = False, relays: Sequence[str] = ()
) -> Files:
    """A `preview` reloads whenever its server has a new build, and keeps nothing offline."""
    relay_list = named_relays(relays)
    engine = build_engine(additions)
    worker = worker_files(engine)
    build = worker.build | {"preview": preview}
    app = bundle("app", build)
    offline = read_folder(web_folder() / "features" / "offline")
    notices = notices_page(app.packages + bundle("offline", []).packages, additions.wheels)
    carried = worker.python | engine.data | {"notices.html": notices, "keys.html": keys_page()}

    pages = {"index.html": _app_page(app), "embed.html": _embed_page(app)}
    site = carried | worker.scripts | app.files | pages
    site |= {name: content for name, content in offline.items() if not name.endswith(_SOURCES)}
    site["sw.js"] = _RETIRING_WORKER if preview else _service_worker(site)

    # The app doesn't need the rest offline.
    site[SINGLE_FILE] = single_file(build, carried | relay_list, offline["icons/icon.svg"])
    site["404.html"] = page("pages/404.html")
    return site | relay_list | engine.schemas | micropip_example(engine)


def _app_page(app: Bundles) -> bytes:
    # `web/engine/early.ts` turns these on where they cost no download.
    fonts = [
        f'<link rel="preload" as="font" href="{path}" crossorigin media="not all" />'
        for path in app.files
        if path.endswith(".woff2")
    ]
    head = [*fonts, app.inlined("early.js"), entry_tags(app, "main"), entry_tags(app, "reload")]
    allow = {"connect-src": LIVE_CONNECTIONS}
    return page("index.html", allow, head="".join(head) + _APP_LINKS, files="")


def _embed_page(app: Bundles) -> bytes:
    anywhere = "http: https:"  # `web/pages/confine.ts` narrows this to the site, and says why.
    allow = {
        "script-src": f"{anywhere} 'wasm-unsafe-eval'",
        "style-src": anywhere,
        "connect-src": anywhere,
        "worker-src": f"{anywhere} data:",
    }
    return page(
        "features/embed/embed.html",
        allow,
        head=app.inlined("confine.js") + entry_tags(app, "frame"),
    )


def _service_worker(files: Files) -> bytes:
    entries = [
        {
            "url": path,
            "revision": None if path.startswith(IMMUTABLE) else fingerprint(content),
            "integrity": integrity(content),
        }
        for path, content in sorted(files.items())
    ]
    return bundle("offline", entries).text("sw.js").encode()
