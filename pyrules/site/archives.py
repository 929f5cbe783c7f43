"""Python's files as the worker takes them, and which of them come first.

An archive is a line of JSON with each file's size, then the contents. Pyodide's own way, a zip,
makes Python's start 14% longer.
"""

import json
from collections.abc import Collection
from io import BytesIO
from pathlib import Path

from pyrules.errors import PyrulesError
from pyrules.site.cache import cached_folder, fingerprint
from pyrules.site.toolchain import Files

LIBRARY = "lib/python3.14"
SITE_PACKAGES = f"{LIBRARY}/site-packages"

# Modules that few visits need have an archive to themselves.
_APART = {
    "markdown": ("markdown_it", "mdurl"),
    "tomlkit": ("tomlkit",),
    "letters": ("anyascii",),
    "charsets": ("charset_normalizer",),
    "diff": ("diff_match_patch",),
    "editor": ("pyrules.make", "pyrules.bridge.make", "pyrules.bridge.forms"),
}
# WebAssembly and bytecode align nothing, and pack best when that is not assumed.
_XZ = {"pb": 0}


def archive(files: Files) -> bytes:
    """`files` in the form that `web/engine/archive.js` unpacks."""
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def unarchive(packed: bytes) -> Files:
    stream = BytesIO(packed)
    return {name: stream.read(size) for name, size in json.loads(stream.readline()).items()}


def compress_archive(content: bytes) -> bytes:
    """A `.pack`, as it is published. With gzip, a first visit would take 1.8 MB more."""

    def compress(folder: Path) -> None:
        try:
            import lzma
        except ImportError:
            raise PyrulesError(
                "Building the site needs Python’s lzma module, and this Python was built without "
                "it. Use another, such as one from python.org."
            ) from None
        filters = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, **_XZ}]
        (folder / "xz").write_bytes(lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters))

    return (cached_folder("xz", fingerprint(content, repr(_XZ)), compress) / "xz").read_bytes()


def module_name(path: str) -> str:
    inside = path.removeprefix(f"{SITE_PACKAGES}/").removeprefix(f"{LIBRARY}/")
    return inside.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def deferred_modules(files: Files, boot: Collection[str], rest: str) -> dict[str, Files]:
    """The modules that are not in `boot`, by the name of their archive, which is mostly `rest`."""
    parts: dict[str, Files] = {}
    for path, content in files.items():
        module = f"{module_name(path)}."
        apart = (n for n, each in _APART.items() for m in each if module.startswith(f"{m}."))
        name = next(apart, rest)
        # A package that has an archive to itself takes its data files along.
        if path not in boot and (path.endswith(".pyc") or name != rest):
            parts.setdefault(name, {})[path] = content
    return parts
