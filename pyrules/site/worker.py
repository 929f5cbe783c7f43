"""The files that the page's worker loads, and the constant BUILD by which scripts find them."""

from pathlib import Path
from typing import NamedTuple

from pyrules.site.archives import compress_archive
from pyrules.site.cache import fingerprint
from pyrules.site.engine import Engine
from pyrules.site.pages import bundle
from pyrules.site.runtime import pyodide_files
from pyrules.site.toolchain import Files


class WorkerFiles(NamedTuple):
    build: dict[str, object]
    """As `web/engine/site.ts` declares it."""
    scripts: Files
    python: Files


def worker_files(engine: Engine) -> WorkerFiles:
    python: Files = {}

    def publish(name: str, content: bytes) -> dict[str, object]:
        path = f"python/{fingerprint(content)}/{name}"
        python[path] = content
        return {"url": path, "size": len(content)}

    def publish_archive(archive: Path) -> dict[str, object]:
        return publish(f"{archive.name}.pack", compress_archive(archive.read_bytes()))

    [wasm] = pyodide_files("pyodide.asm.wasm").values()
    boot = {archive.name: publish_archive(archive) for archive in engine.boot}
    runtime = {
        "wasm": publish("interpreter.pack", compress_archive(wasm)),
        "native": boot.pop("native"),
        "boot": list(boot.values()),
        "later": {archive.name: publish_archive(archive) for archive in engine.later},
        "wheels": {name: publish(name, wheel) for name, wheel in engine.game_wheels.items()},
    }
    worker = bundle("worker")
    build = {"engineKey": engine.key, "worker": worker.outputs["worker.js"], "runtime": runtime}
    return WorkerFiles(dict(build), worker.files, python)
