"""The page that carries the licences of what the site redistributes."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from pyrules.site.pages import page
from pyrules.site.project import PROJECT, SOURCE
from pyrules.site.runtime import pyodide_version, wheels_folder
from pyrules.site.toolchain import Files, read_folder, web_folder


def notices_page(npm_packages: Iterable[str], game_wheels: Files) -> bytes:
    wheels = read_folder(wheels_folder()) | game_wheels
    notices = [
        (f"pyrules {PROJECT['version']}", (SOURCE / "LICENSE").read_text("utf-8")),
        *(notice for name, wheel in wheels.items() for notice in _of_wheel(name, wheel)),
        *(_of_npm_package(name) for name in sorted(set(npm_packages) - {"pyodide"})),
    ]
    packages = "\n".join(
        f"<details><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"
        for title, text in notices
    )
    html = page("pages/notices.html", pyodide=pyodide_version(), packages=packages)
    # Cloudflare rewrites e-mail addresses, unless told not to, and the page would fail its hash.
    return re.sub(
        rb"(?s)<body>(.*)</body>", rb"<body><!--email_off-->\1<!--/email_off--></body>", html
    )


def _of_wheel(file_name: str, wheel: bytes) -> Iterator[tuple[str, str]]:
    title = " ".join(file_name.split("-")[:2])
    with ZipFile(BytesIO(wheel)) as contents:
        names = contents.namelist()
        yield (
            title,
            "\n\n".join(
                contents.read(n).decode(errors="replace") for n in names if "/LICENSE" in n
            ),
        )
        for name in (name for name in names if name.endswith(".cyclonedx.json")):
            parts = json.loads(contents.read(name))["components"]
            lines = [
                f"{part['name']} {part['version']}: {licence.get('expression', '')}"
                for part in parts
                for licence in part.get("licenses", ())
            ]
            yield f"Compiled into {title}", "\n".join(lines)


def _of_npm_package(name: str) -> tuple[str, str]:
    folder = web_folder() / "node_modules" / name
    about = json.loads((folder / "package.json").read_bytes())
    files = sorted(file for file in folder.iterdir() if file.name.lower().startswith("licen"))
    texts = [licence.read_text("utf-8") for licence in files]
    return f"{name} {about['version']}", "\n\n".join(texts) or _stated_licence(folder, about)


def _stated_licence(folder: Path, about: dict[str, str]) -> str:
    """For a package with no licence file: the licence that it names, and its script's banner."""
    banner = re.match(r"/\*!(.*?)\*/", (folder / about["main"]).read_text("utf-8"), re.S)
    return f"License: {about['license']}\n{banner[1] if banner else ''}"
