"""Which labels count in each field of a form."""

import re
from collections.abc import Iterator
from typing import Any

from pyrules.formula.syntax import placeholders
from pyrules.game.kinds import as_game
from pyrules.game.reading.labels import LabelReader, row_labels
from pyrules.game.reading.scanning import Key
from pyrules.make.captions import title_at
from pyrules.make.keywords import Kind
from pyrules.make.names import Names
from pyrules.make.source import value_at

_PATH = re.compile(r"\s*[\w.]+\s*")


def with_ids_for_labels(data: dict[str, Any], key: Key, kind: Kind, text: str) -> str:
    """`text` was typed for `key`, which holds this `kind` of thing."""
    if key[-2:-1] == ("grants",):
        return _reader(data, key, text).grant(text)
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
    yield from row_labels(as_game(data, names.home))


def _in_formula(data: dict[str, Any], key: Key, text: str) -> str:
    return _reader(data, key, text).formula(text)


def _reader(data: dict[str, Any], key: Key, text: str) -> LabelReader:
    names = Names(data, key, text)
    return LabelReader(labelled_names(data, names), names.first)
