"""Turning the labels that a designer types into the ids that a game file uses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from keyword import kwlist
from typing import Any

from pyrules.formula.syntax import placeholders
from pyrules.game.reading.scanning import Key
from pyrules.make.captions import title_at
from pyrules.make.functions import ROLL_WORDS
from pyrules.make.keywords import Kind
from pyrules.make.names import Names
from pyrules.make.source import table_at, value_at

_QUOTED = r"""'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”"""
_PATH = re.compile(r"\s*[\w.]+\s*")
_AMOUNT_FIRST = re.compile(r"([-+−–] *\d\S*) +(?:to +)?(.+)")


def with_ids_for_labels(data: dict[str, Any], key: Key, kind: Kind, text: str) -> str:
    """`text` was typed for `key`, which holds this `kind` of thing."""
    if key[-2:-1] == ("grants",) and (found := _AMOUNT_FIRST.fullmatch(text.strip())):
        text = f"{found[2]} {found[1]}"
    if kind == "name":
        # Only a whole label counts, since a key of this kind may turn out to hold plain words.
        parts = [_in_formula(data, key, part) for part in text.split(",")]
        return ",".join(parts) if all(_PATH.fullmatch(part) for part in parts) else text
    if kind == "formula" or (kind == "any" and {"requires", "grants"} & set(key[-2:])):
        return _in_formula(data, key, text)
    if kind in ("prose", "line"):
        for start, formula in reversed(list(placeholders(text))):
            text = text[:start] + _in_formula(data, key, formula) + text[start + len(formula) :]
    return text


def labelled_names(data: dict[str, Any], names: Names) -> Iterator[tuple[str, str]]:
    """Each id or path that a formula can have here, with what the sheet calls it."""
    for id, definition in names.first.items():
        if id == definition[-1] and len(definition) > 1:
            value = value_at(data, definition)
            yield id, value if isinstance(value, str) else title_at(definition, value)
    for table, spec in table_at(data, *names.home, "tables").items():
        if main := table_at(spec).get("main"):
            for row, values in table_at(spec, "rows").items():
                yield f"{table}.{row}.{main}", title_at((row,), values)


def _in_formula(data: dict[str, Any], key: Key, text: str) -> str:
    names, folded = Names(data, key, text), text.lower()
    ids: defaultdict[str, list[str]] = defaultdict(list)
    for id, label in labelled_names(data, names):
        if label.lower() in folded and any(letter.isalpha() for letter in label):
            ids[label.lower()].append(id)
    if not ids:
        return text

    def id_of(found: re.Match[str]) -> str:
        label = found["label"]
        if not label or label in names.first or label in kwlist or label in ROLL_WORDS:
            return found[0]
        fitting = ids.get(label.lower(), [])
        if len(fitting) > 1:  # If two things have this label, prefer the one whose id matches it.
            fitting = [id for id in fitting if id == label.lower().replace(" ", "_")]
        return fitting[0] if fitting else label

    labels = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    # Labels are tried before quoted words, since a label may contain an apostrophe.
    pattern = rf"(?<![\w.])(?P<label>{labels})(?![\w(])|{_QUOTED}"
    return re.sub(pattern, id_of, text, flags=re.IGNORECASE)
