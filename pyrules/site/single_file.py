"""The whole app as one HTML file, which works from `file://`."""

from base64 import b64encode
from html import escape

from pyrules.site.pages import LIVE_CONNECTIONS, bundle, page
from pyrules.site.server import media_type
from pyrules.site.toolchain import Files

# A page from `file://` can start only a data URL as its worker, which inherits this policy.
_ALLOW = {
    "script-src": "'wasm-unsafe-eval'",
    "worker-src": "data:",
    "connect-src": f"data: {LIVE_CONNECTIONS}",
    "font-src": "data:",
}


def single_file(build: dict[str, object], files: Files, icon: bytes) -> bytes:
    """The app with `files` inside it, where `locate` of `web/engine/site.ts` finds them."""
    app = bundle("single", build | {"worker": "worker.js"})
    inlined = files | {"worker.js": app.text("worker.js").encode()}
    return page(
        "index.html",
        _ALLOW,
        head=f'<link rel="icon" href="{_data_url("icon.svg", icon)}" />'
        f'<meta name="pyrules-start" content="" />{app.inlined("start.js")}'
        f"<style>{app.text('main.css')}</style>"
        f'<script type="module">{app.text("main.js")}</script>',
        files="\n".join(
            f'<script type="text/plain" data-file="{escape(path)}">'
            f"{_data_url(path, content)}</script>"
            for path, content in inlined.items()
        ),
    )


def _data_url(path: str, content: bytes) -> str:
    return f"data:{media_type(path).replace(' ', '')};base64,{b64encode(content).decode()}"
