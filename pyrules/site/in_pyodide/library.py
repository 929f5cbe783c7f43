"""Install the wheels in /wheels, and write them and the standard library to /out as bytecode."""

from importlib import invalidate_caches
from pathlib import Path
from zipfile import ZipFile

from .bytecode import LIBRARY, SITE_PACKAGES, export

# Debuggers, test runners, servers and terminals have no use in a worker.
# fmt: off
UNUSABLE = {
    "_pyrepl", "antigravity", "bdb", "cProfile", "doctest", "ftplib", "imaplib", "mailbox",
    "multiprocessing", "pdb", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver",
    "trace", "unittest", "wsgiref", "xmlrpc",
}
# fmt: on


async def main() -> None:
    wheels = sorted(Path("/wheels").glob("*.whl"))
    installer = next(wheel for wheel in wheels if wheel.name.startswith("micropip-"))
    ZipFile(installer).extractall(SITE_PACKAGES)
    invalidate_caches()
    import micropip

    await micropip.install([f"emfs:{wheel}" for wheel in wheels if wheel != installer], deps=False)

    with ZipFile("/lib/python314.zip") as library:
        for name in library.namelist():
            if name.endswith(".py") and name.partition("/")[0].removesuffix(".py") not in UNUSABLE:
                export(LIBRARY / name, library.read(name), Path("/out"))
    for path in SITE_PACKAGES.rglob("*"):
        old_pydantic = path.is_relative_to(SITE_PACKAGES / "pydantic" / "v1")
        is_data = path.name == "METADATA" or path.parent == SITE_PACKAGES / "anyascii" / "_data"
        if (path.suffix in (".py", ".so") or is_data) and path.is_file() and not old_pydantic:
            export(path, path.read_bytes(), Path("/out"))
