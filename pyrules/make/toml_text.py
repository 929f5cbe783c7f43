"""Keys and values as TOML, in the compact style of a game file."""

from collections.abc import Iterable
from typing import Any

import tomlkit

_LINE_WIDTH = 100


def key_text(parts: Iterable[str]) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in parts)


def block_lines(table: dict[str, Any]) -> list[str]:
    """What stands under a header. Each definition in it takes a line, so that more can follow."""
    lines = []
    for name, value in table.items():
        parts = value.values() if isinstance(value, dict) else ()
        if parts and all(isinstance(part, dict) for part in parts):
            lines += [pair_text((name, id), part) for id, part in value.items()]
        else:
            lines.append(pair_text((name,), value, wrap=True))
    return lines


def pair_text(key: Iterable[str], value: Any, wrap: bool = False) -> str:
    return f"{key_text(key)} = {value_text(value, wrap)}"


def value_text(value: Any, wrap: bool = False) -> str:
    """With `wrap`, a list of tables or a long one takes a line for each entry."""
    if isinstance(value, dict):
        pairs = ", ".join(pair_text((name,), each) for name, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if not isinstance(value, list):
        return str(tomlkit.item(value).as_string())
    texts = list(map(value_text, value))
    has_tables = any(isinstance(each, dict) for each in value)
    if wrap and (has_tables or len(", ".join(texts)) > _LINE_WIDTH):
        return "[\n" + "".join(f"  {text},\n" for text in texts) + "]"
    return f"[{', '.join(texts)}]"
