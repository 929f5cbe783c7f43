"""The site's HTML and scripts: bundled by esbuild, each page under a strict security policy."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pyrules.files.vocabulary import VOCABULARY
from pyrules.site.page_limits import write_limits
from pyrules.site.toolchain import Files, read_folder, run_tool, web_folder

_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data: blob:",
    "font-src": "'self'",
    "connect-src": "'self'",
    "worker-src": "'self'",
    "manifest-src": "'self'",
    "frame-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}
# A table's link may name any relay. The app connects to none until the user joins or goes live.
# Nor does it post to Discord until the user pastes a webhook.
LIVE_CONNECTIONS = "ws: wss: https://discord.com/api/webhooks/"


class Bundles(NamedTuple):
    files: Files
    outputs: dict[str, str]
    """The published path of each entry, as `main.js` or `main.css`."""
    preloads: dict[str, list[str]]
    """The chunks that each entry imports at once."""
    packages: list[str]
    """The npm packages that went in."""

    def text(self, output: str) -> str:
        return self.files[self.outputs[output]].decode()

    def inlined(self, output: str) -> str:
        """A script as an element, in place of its file."""
        return f"<script>{self.files.pop(self.outputs[output]).decode()}</script>"


def bundle(stage: str, build: object = None) -> Bundles:
    """One stage of `web/tools/bundle.js`. Its scripts see `build` as the constant BUILD."""
    write_limits()
    with TemporaryDirectory() as out:
        task = {"stage": stage, "build": build, "out": out, "vocabulary": VOCABULARY.decode()}
        report = json.loads(run_tool("bundle the page", "bundle", task))
        return Bundles(read_folder(Path(out)), **report)


def page(template: str, allow: Mapping[str, str] | None = None, **parts: str) -> bytes:
    """A template of `web` with its `$parts` filled in. `allow` adds sources to the policy."""
    html = Template((web_folder() / template).read_text("utf-8")).substitute(parts)
    policy = dict(_POLICY)
    for directive, sources in (allow or {}).items():
        policy[directive] += f" {sources}"
    for tag, inline in re.findall(r'<(script|style)(?: type="module")?>(.*?)</\1>', html, re.S):
        policy[f"{tag}-src"] += f" '{integrity(inline.encode())}'"
    content = "; ".join(f"{directive} {sources}" for directive, sources in policy.items())
    meta = f'<meta http-equiv="Content-Security-Policy" content="{content}" />'
    return re.sub(r"<meta charset[^>]*>", rf"\g<0>\n    {meta}", html, count=1).encode()


def entry_tags(bundles: Bundles, entry: str) -> str:
    """The elements that load one entry's styles and script."""
    tags = {
        f"{entry}.css": '<link rel="stylesheet" href="{}" />',
        f"{entry}.js": '<script type="module" src="{}"></script>',
    }
    outputs = bundles.outputs
    chunks = bundles.preloads.get(entry, [])
    return "".join(
        [tag.format(outputs[name]) for name, tag in tags.items() if name in outputs]
        + [f'<link rel="modulepreload" href="{chunk}" />' for chunk in chunks]
    )


def integrity(content: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"
