"""What could be typed next, and what the word under the cursor means."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.formula.calls import USAGE
from pyrules.formula.functions import FUNCTIONS
from pyrules.game.reading.scanning import Key, cursor_after
from pyrules.make.keywords import Keyword, keyword_at
from pyrules.make.names import Names
from pyrules.make.source import Source, table_at

MAX_SUGGESTIONS = 200

_PATH_AT_END = re.compile(r"[\w.]*\Z", re.ASCII)


class Suggestion(TypedDict):
    word: str
    kind: Literal["key", "value", "function", "option"]
    help: str


def in_text(source: Source, file: str, line: int, before: str) -> list[Suggestion]:
    """For a cursor on `line` of `file`, with `before` to its left."""
    lines = source.files.get(file, "").split("\n")
    cursor = cursor_after("\n".join([*lines[: line - 1], before]))
    if re.match(r"""(?:[^"'#]|"[^"]*"|'[^']*')*+#""", before):
        return []
    data: dict[str, Any] = {}
    # The line that is being typed is usually what keeps the file from being read.
    for attempt in (source.with_file(file, "\n".join(lines[: line - 1] + lines[line:])), source):
        with suppress(PyrulesError):
            data = attempt.data
    if cursor.value is not None:
        return in_value(data, cursor.key, cursor.value.lstrip("\"'"))
    return _starting(_keys(data, cursor.key), before)


def in_value(data: dict[str, Any], key: Key, before: str) -> list[Suggestion]:
    """For the value at `key`, of which `before` has been typed."""
    return _starting(_values(data, key, before), before)


def _starting(suggestions: Iterator[Suggestion], before: str) -> list[Suggestion]:
    typed = _path_before(before)[-1].lower()
    fitting = {each["word"]: each for each in suggestions if each["word"].startswith(typed)}
    return list(fitting.values())[:MAX_SUGGESTIONS]


def _path_before(text: str) -> list[str]:
    match = _PATH_AT_END.search(text[-200:])
    return (match[0] if match else "").split(".")


def _keys(data: dict[str, Any], key: Key) -> Iterator[Suggestion]:
    keyword = keyword_at(data, key)
    if keyword.kind == "list":
        keyword = keyword.child("0", {})
    elif not keyword.holds_more:
        keyword = keyword_at(data, key[:-1]).child(key[-1], {})
    for name in keyword.keys:
        yield Suggestion(word=name, kind="key", help=_help(keyword.child(name)))
    match key:
        case ("samples", _, "values", *path) | ("examples", _, "given" | "expect", *path):
            yield from _names(data, Names(data, ()), [*path, ""])
        case _ if keyword.kind == "map":
            yield from (_named(data, name, (*key, name)) for name in table_at(data, *key))


def _help(keyword: Keyword) -> str:
    inner = keyword.child("0", {}) if keyword.kind in ("map", "list") else keyword
    return keyword.help or inner.help


def _values(data: dict[str, Any], key: Key, before: str) -> Iterator[Suggestion]:
    keyword = keyword_at(data, key)
    options = ["true", "false"] if keyword.kind == "flag" else keyword.options
    yield from (Suggestion(word=option, kind="option", help="") for option in options)
    in_braces = before.count("{") > before.count("}")
    is_formula = keyword.kind == "formula" or bool({"requires", "grants"} & set(key)) or in_braces
    if is_formula or keyword.kind == "name":
        path = _path_before(before)
        yield from _names(data, Names(data, key, before), path)
        if is_formula and len(path) == 1:
            yield from _functions(data)


def _names(data: dict[str, Any], names: Names, path: list[str]) -> Iterator[Suggestion]:
    known = names.first
    if len(path) > 1:
        before = names.meanings([*path[:-1], ""])[-2]
        known = names.after(before)
    return (_named(data, name, key) for name, key in known.items())


def _named(data: dict[str, Any], name: str, key: Key) -> Suggestion:
    spec = table_at(data, *key)
    words = (str(spec[each]) for each in ("label", "note", "formula") if each in spec)
    return Suggestion(word=name, kind="value", help=" · ".join(words)[:300])


def _functions(data: dict[str, Any]) -> Iterator[Suggestion]:
    for name in (*FUNCTIONS, *USAGE):
        reads = FUNCTIONS[name].reads if name in FUNCTIONS else USAGE[name]
        yield Suggestion(word=name, kind="function", help=re.sub(r"\{\d\}", "…", reads))
    for name in table_at(data, "functions"):
        yield _named(data, name, ("functions", name)) | {"kind": "function"}
