"""What could be typed next, and what the word under the cursor means."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.formula.scope import TARGET
from pyrules.game.reading.scanning import Key, cursor_after
from pyrules.make.conditions import has_roll
from pyrules.make.functions import ROLL_WORDS, function_examples
from pyrules.make.keywords import Keyword, keyword_at
from pyrules.make.labels import labelled_names
from pyrules.make.names import Names
from pyrules.make.source import Source, table_at
from pyrules.paths import split_key

MAX_SUGGESTIONS = 200
MAX_FIELD_SUGGESTIONS = 6
_MAX_LABEL_WORDS = 5

_PATH_AT_END = re.compile(r"[\w.]*\Z", re.ASCII)


class Suggestion(TypedDict):
    word: str
    kind: Literal["key", "value", "function", "option"]
    help: str


class FieldSuggestion(TypedDict):
    text: str
    help: str
    replaces: int
    """How many characters before the cursor it takes the place of."""


def in_text(source: Source, file: str, line: int, before: str) -> list[Suggestion]:
    """Completes at a cursor on `line` of `file`, with `before` to its left."""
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
    return _filter_suggestions(_keys(data, cursor.key), before)


def in_value(data: dict[str, Any], key: Key, before: str) -> list[Suggestion]:
    """Completes the value at `key`, of which `before` has been typed."""
    return _filter_suggestions(_values(data, key, before), before)


def in_field(data: dict[str, Any], key: Key, before: str) -> list[FieldSuggestion]:
    """Completes in a form's field, where the start of a label matches as well as that of an id."""
    last_word = _path_before(before)[-1]
    found: dict[str, FieldSuggestion] = {}
    by_id = in_value(data, key, before) if last_word or before.endswith(".") else []
    labels = dict(labelled_names(data, Names(data, key, before)))
    # A label may have several words, so each of the last few may be where it starts.
    tails = [before[word.start() :] for word in re.finditer(r"(?<![\w.'])\w", before)]
    for tail in tails[-_MAX_LABEL_WORDS:] if _takes_names(data, key, before) else ():
        for id, label in labels.items():
            if f" {tail.lower()}" in f" {label.lower()}" and not tail.isdecimal():
                found.setdefault(id, FieldSuggestion(text=id, help=label, replaces=len(tail)))
    for each in by_id:
        text = each["word"] + ("(" if each["kind"] == "function" else "")
        help = each["help"] or labels.get(text, "")
        found.setdefault(text, FieldSuggestion(text=text, help=help, replaces=len(last_word)))
    # The longest match comes first, and then ids that start with what was typed.
    ranked = sorted(
        found.values(),
        key=lambda each: (-each["replaces"], not each["text"].startswith(last_word.lower())),
    )
    is_complete = ranked and last_word in found and ranked[0]["replaces"] == len(last_word)
    return [] if is_complete else ranked[:MAX_FIELD_SUGGESTIONS]


def _takes_names(data: dict[str, Any], key: Key, before: str) -> bool:
    return keyword_at(data, key).kind == "name" or _is_formula(data, key, before)


def _is_formula(data: dict[str, Any], key: Key, before: str) -> bool:
    if before.count("{") > before.count("}") or {"requires", "grants"} & set(key):
        return True
    return keyword_at(data, key).kind == "formula"


def _filter_suggestions(suggestions: Iterator[Suggestion], before: str) -> list[Suggestion]:
    typed = _path_before(before)[-1].lower()
    fitting: dict[str, Suggestion] = {}
    for each in suggestions:
        if each["word"].startswith(typed):
            fitting.setdefault(each["word"], each)
    return list(fitting.values())[:MAX_SUGGESTIONS]


def _path_before(text: str) -> list[str]:
    match = _PATH_AT_END.search(text[-200:])
    return list(split_key(match[0] if match else ""))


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
            yield from (_suggestion_for(data, name, (*key, name)) for name in table_at(data, *key))


def _help(keyword: Keyword) -> str:
    inner = keyword.child("0", {}) if keyword.kind in ("map", "list") else keyword
    return keyword.help or inner.help


def _values(data: dict[str, Any], key: Key, before: str) -> Iterator[Suggestion]:
    keyword = keyword_at(data, key)
    options = ["true", "false"] if keyword.kind == "flag" else keyword.options
    yield from (Suggestion(word=option, kind="option", help="") for option in options)
    if _takes_names(data, key, before):
        path = _path_before(before)
        yield from _names(data, Names(data, key, before), path)
        if _is_formula(data, key, before) and len(path) == 1:
            words = ROLL_WORDS.items() if has_roll(data, key) else ()
            yield from (Suggestion(word=word, kind="value", help=help) for word, help in words)
            if {"moves", "against", "outcomes"} & set(key):
                yield Suggestion(word=TARGET, kind="value", help="The sheet that this is aimed at")
            yield from _functions(data)


def _names(data: dict[str, Any], names: Names, path: list[str]) -> Iterator[Suggestion]:
    if path[1:] and path[0] == TARGET and TARGET not in names.first:
        # A target has the sheet's own values, but no row or prompt is in reach there.
        names, path = Names(data, (*names.home, "")), path[1:]
    known = names.first
    if len(path) > 1:
        before = names.meanings([*path[:-1], ""])[-2]
        known = names.after(before)
    return (_suggestion_for(data, name, key) for name, key in known.items())


def _suggestion_for(data: dict[str, Any], name: str, key: Key) -> Suggestion:
    spec = table_at(data, *key)
    words = (str(spec[each]) for each in ("label", "note", "formula") if each in spec)
    return Suggestion(word=name, kind="value", help=" · ".join(words)[:300])


def _functions(data: dict[str, Any]) -> Iterator[Suggestion]:
    for each in function_examples(data):
        help = f"{each['example']} · {each['help']}".removesuffix(" · ")
        yield Suggestion(word=each["name"], kind="function", help=help)
