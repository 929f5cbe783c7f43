"""What the parts of a draft are called in forms and in the list of mistakes."""

import re
from itertools import islice

from pyrules.game.definitions import in_words
from pyrules.game.reading.scanning import Key
from pyrules.make.keywords import Keyword, keyword_at
from pyrules.make.outlines import outline_of
from pyrules.make.source import children, value_at

_LABELS = {
    "of": "Full at",
    "url": "Address",
    "min": "At least",
    "max": "At most",
    "times": "Multiply by",
    "kinds": "Other kinds of sheet",
    "on": "On the other sheet",
}
# A definition is summed up by the first of these that it has.
_SUMMARY_KEYS = (
    *("formula", "roll", "when", "measure", "reach", "exceed", "text", "description", "note"),
    *("tasks", "steps", "results", "show", "choices", "catalog", "rows", "inputs", "expect"),
)
_MAX_IN_SUMMARY = 10


def label_at(key: Key) -> str:
    """What a key is called, whatever it holds."""
    if key[-1].isdecimal() and len(key) > 1:
        return f"{in_words(key[-2]).removesuffix('s')} {int(key[-1]) + 1}"
    return _LABELS.get(key[-1], in_words(key[-1]))


def title_at(key: Key, value: object) -> str:
    """A definition's own label or, without one, its id in words."""
    spec = children(value)
    for name in ("label", "title", "name", "id", *["table"] * ("layout" in key)):
        if (words := spec.get(name)) and isinstance(words, str):
            return in_words(words) if name in ("id", "table") else words
    if key[-2:-1] == ("grants",) and "level" in spec:
        return f"At level {spec['level']}"
    return label_at(key) if key else "The game"


def text_of(value: object) -> str:
    """A value as a field shows it."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def place_of(data: object, key: Key) -> str:
    """The way to `key` through the forms: "Haul → Clean → When"."""
    keys = [key[:depth] for depth in range(1, len(key) + 1)]
    named = [at for at in keys if at == key or keyword_at(data, at).kind == "record"]
    return " → ".join(title_at(at, value_at(data, at))[:60] for at in named)


def summary_of(keyword: Keyword, value: object) -> str:
    spec = children(value)

    def part_summary(name: str) -> str:
        return summary_of(keyword.child(name, spec[name]), spec[name]) if name in spec else "…"

    if keyword.kind == "record":
        main_key = next((name for name in _SUMMARY_KEYS if name in spec), None)
        pattern = outline_of(keyword, value).summary or (f"{{{main_key}}}" if main_key else "")
        return re.sub(r"\{(\w+)\}", lambda found: part_summary(found[1]), pattern) or _table_in(
            spec
        )
    if isinstance(value, list):
        return ", ".join(map(part_summary, islice(spec, _MAX_IN_SUMMARY)))
    if isinstance(value, dict):
        return ", ".join(title_at((name,), spec[name]) for name in islice(spec, _MAX_IN_SUMMARY))
    is_name = keyword.kind == "name"
    return ": ".join(map(in_words, str(value).split("."))) if is_name else str(value)


def _table_in(spec: dict[str, object]) -> str:
    return in_words(str(spec.get("table", "")))
