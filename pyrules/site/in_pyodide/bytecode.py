"""Copying installed files out of Pyodide, with each module compiled."""

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

LIBRARY = Path("/lib/python3.14")
SITE_PACKAGES = LIBRARY / "site-packages"
WITHOUT_DOCSTRINGS = 2


def export(path: Path, content: bytes, out: Path) -> None:
    """Write what belongs at `path` to the same place under `out`."""
    if path.suffix == ".py":
        code = compile(content, path, "exec", dont_inherit=True, optimize=WITHOUT_DOCSTRINGS)
        if not path.is_relative_to(SITE_PACKAGES / "pyrules"):
            code = _without_lines(code)
        # With no source beside it, Python reads nothing of the header but the magic number.
        path, content = path.with_suffix(".pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    target = out / path.relative_to("/")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)


def _without_lines(code: CodeType) -> CodeType:
    """Smaller code, whose tracebacks name each function by its first line alone."""
    constants = [_without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    whole, rest = divmod(len(code.co_code) // 2, 8)
    # Each entry of CPython's table says: up to eight code units, on the same line.
    table = b"\xef\0" * whole + bytes([0xE7 + rest, 0]) * bool(rest)
    return code.replace(co_consts=tuple(constants), co_linetable=table)
