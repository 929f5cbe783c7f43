"""The user's cache, which keeps what builds and commands fetch and make."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_NOT_SOURCES = {"__pycache__", "node_modules", "generated"}


def fingerprint(*parts: str | bytes | Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = fingerprint(*part, *part.values())
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:16]


def files_under(folder: Path) -> Iterator[Path]:
    return map(Path, _names_under(folder))


def _names_under(folder: Path) -> Iterator[str]:
    """Every command lists our files, and making each a `Path` would take most of that time."""
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _NOT_SOURCES
        yield from (f"{parent}{os.sep}{name}" for name in names)


def cached_folder(kind: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled for this key. Builds that run at once share one result."""
    root = Path(os.environ.get("PYRULES_CACHE") or user_cache_path("pyrules")).absolute() / kind
    folder, finished = root / key, root / f"{key}.finished"
    if not (finished.exists() and folder.exists()):
        from filelock import FileLock  # Slow to import, and seldom needed.

        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f"{key}.lock"):
            if not (finished.exists() and folder.exists()):
                finished.unlink(missing_ok=True)
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                finished.touch()
                _forget_unused(root)
    finished.touch()
    return folder


def prebuilt_folder() -> Path:
    """A folder for this Python, this pydantic, and our own files as they now are."""
    pydantic = find_spec("pydantic")
    files = [*_names_under(Path(__file__).parent.parent), str(pydantic and pydantic.origin)]
    versions = sorted(
        f"{file} {(stat := os.stat(file)).st_mtime_ns} {stat.st_size}"  # noqa: PTH116
        for file in files
    )
    return cached_folder("prebuilt", fingerprint(sys.version, "\n".join(versions)), lambda _: None)


def _forget_unused(root: Path) -> None:
    for finished in root.glob("*.finished"):
        if finished.stat().st_mtime < time.time() - KEEP_UNUSED_SECONDS:
            finished.unlink(missing_ok=True)
            finished.with_suffix(".lock").unlink(missing_ok=True)
            shutil.rmtree(finished.with_suffix(""), ignore_errors=True)
