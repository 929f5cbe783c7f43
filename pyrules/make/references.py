"""Every place where a draft's text names one definition."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyrules.game.reading.scanning import Item, Key
from pyrules.make.keywords import Kind, is_row, keyword_at
from pyrules.make.names import ROW_KINDS, Names
from pyrules.make.source import Source, children, table_at, value_at
from pyrules.make.splicing import written

_QUOTED_OR_PATH = re.compile(
    r"""(\\?['"‘“])(?P<quoted>[^'"’”\\]*)\\?['"’”]|(?P<path>\.?(?<!\w)[a-z_]\w*(?:\.\w+)*)(?P<call>\s*\()?"""
)
# Their entries are known by an `id`, which stands in the definition's key for their position.
_LISTED = (("outcomes",), ("stages",))
_PLACEHOLDER = re.compile(r"\{\{|\{((?:[^{}]|\{[^{}]*\})++)\}")


class Reference(NamedTuple):
    file: str
    start: int
    key: Key
    """Of the item that it is written in."""


def references(source: Source, definition: Key) -> list[Reference]:
    """Where its id is written: in its own key, in formulas, in lists of names, and in data."""
    word = re.compile(rf"(?<!\w){re.escape(definition[-1])}(?!\w)")
    found: list[Reference] = []
    for file, item in written(source):
        text = source.files[file]
        starts = list(_in_key(source.data, item, definition, text))
        if item.value_start >= 0 and text[item.value_start] in "\"'":
            quote = 3 if text[item.value_start : item.value_start + 3] in ('"""', "'''") else 1
            inside = text[item.value_start + quote : item.end - quote]
            if word.search(inside):
                offsets = _in_text(source.data, item.key, inside, definition)
                starts += (item.value_start + quote + offset for offset in offsets)
        found += (Reference(file, start, item.key) for start in starts)
    return found


def with_repeats(data: dict[str, Any], definition: Key) -> list[Key]:
    """A prompt that fills in a choice repeats its id and its options, so those change together."""
    if definition[-2:-1] != ("choices",):
        return [definition]
    options = table_at(data, *definition[:-1]).keys()
    owners = [(), *(("tables", table) for table in table_at(data, "tables"))]
    holders = [(*owner, "inputs") for owner in owners]
    holders += [
        (*o, "moves", move, "prompts") for o in owners for move in table_at(data, *o, "moves")
    ]
    alike = [(*holder, *definition[-3:]) for holder in holders]
    alike = [key for key in alike if table_at(data, *key[:-1]).keys() == options]
    return alike if definition in alike and any("prompts" in key for key in alike) else [definition]


def _in_key(data: dict[str, Any], item: Item, definition: Key, text: str) -> Iterator[int]:
    for part in item.parts:
        words = part.name.split(".")
        if definition[-1] not in words:
            continue
        start = part.start + (text[part.start] in "\"'")
        if definition in (key := item.key[: part.depth + 1], _prompt_answered(data, key)):
            yield start
            continue
        path, first = _path_in_data(data, item.key, part.depth)
        meanings = Names(data, ()).meanings(path)[first:] if path else []
        for word, meaning in zip(words, meanings, strict=False):
            if meaning == definition:
                yield start
            start += len(word) + 1


def _prompt_answered(data: dict[str, Any], key: Key) -> Key | None:
    """A step that makes another move gives `values` for that move's prompts."""
    move = value_at(data, (*key[:-2], "move")) if key[-2:-1] == ("values",) else None
    return ("moves", str(move), "prompts", key[-1]) if move else None


def _path_in_data(data: dict[str, Any], key: Key, depth: int) -> tuple[list[str], int]:
    """If `key[depth]` is in a path to a value: that path, and where in it that part begins."""
    for at in range(depth + 1):
        outer = _owner_of_values(data, key[:at], key[at])
        if outer is not None:
            words = [part.split(".") for part in key[at:]]
            path = [*outer, *(word for each in words for word in each)]
            return path, len(outer) + sum(map(len, words[: depth - at]))
    return [], 0


def _owner_of_values(data: dict[str, Any], key: Key, name: str) -> list[str] | None:
    """If the table at `key` holds values by their paths: the start that those leave out."""
    match key:
        case ("samples", _, "values") | ("examples", _, "given" | "expect"):
            return []
        case ("examples", _, "rulings"):
            return ["rulings"]
        case (*_, "what_if", _, "given"):
            is_column = key[0] == "tables" and name in table_at(data, *key[:2], "inputs")
            return [key[1], "*"] if is_column else []
        case (*step, "values") if "add" in table_at(data, *step):
            return [str(value_at(data, (*step, "add"))), "*"]
    return [key[1], "*"] if is_row(key) else None


def _in_text(data: dict[str, Any], key: Key, text: str, definition: Key) -> Iterator[int]:
    kind = keyword_at(data, key).kind
    if definition[-2:-1] in _LISTED and kind != "formula" and text == definition[-1]:
        is_its_id = key[:-2] == definition[:-1] and key[-1] == "id"
        if is_its_id or (key[-1] == "outcome" and _rolls_like(data, key, definition)):
            yield 0
            return
    path, _ = _path_in_data(data, key, len(key) - 1)
    is_value = path and kind != "formula" and not {"what_if", "steps"} & set(key)
    meaning = Names(data, ()).meanings(path)[-1] if is_value else None
    if is_value and path[2:] == ["entry"]:
        yield from [0] * (definition == ("tables", path[0], "catalog", text))
        return
    if kind == "any" and key[-1] in ("default", "start"):
        meaning = key[:-1]
    if meaning:
        if text == definition[-1] and _can_be(data, meaning, definition):
            yield 0
    elif _holds_names(kind, key):
        yield from _in_formula(data, key, text, definition)
        return
    for placeholder in _PLACEHOLDER.finditer(text) if kind in ("line", "prose", "any") else ():
        offsets = _in_formula(data, key, placeholder[1] or "", definition)
        yield from (placeholder.start(1) + offset for offset in offsets)


def _holds_names(kind: Kind, key: Key) -> bool:
    """The schema leaves an entry's requirements and grants open, since they take several forms."""
    if kind == "any" and {"requires", "grants"} & set(key):
        return key[-1] not in ("label", "message", "otherwise")
    return kind in ("formula", "name") and key[-1] not in ("let", "outcome")


def _can_be(data: dict[str, Any], value: Key, definition: Key) -> bool:
    """Whether `definition` is one of the things that the value defined at `value` can be."""
    spec = table_at(data, *value)
    rows = [("tables", spec.get("table"), kind) for kind in ROW_KINDS]
    among = definition[-1] in children(spec.get("among")).values() and definition[0] == "inputs"
    return among or definition[:-1] in [(*value, "choices"), (*value, "stages"), *rows]


def _in_formula(data: dict[str, Any], key: Key, text: str, definition: Key) -> Iterator[int]:
    names = Names(data, key, text)
    read: list[Key] = []
    quoted: list[int] = []
    for match in _QUOTED_OR_PATH.finditer(text):
        if not match["path"]:
            quoted += [match.start("quoted")] if match["quoted"] == definition[-1] else []
            continue
        path, start = match["path"].split("."), match.start()
        meanings = names.meanings(path)
        if match["call"] and len(path) == 1:
            meanings = [("functions", path[0])]
        elif re.search(r"without\((?:\s*\w+\s*,)*\s*$", text[:start]) and re.match(
            r"\s*,", text[match.end() :]
        ):
            meanings = [("modifiers", path[0])]
        for word, meaning in zip(path, meanings, strict=True):
            if meaning == definition:
                yield start
            start += len(word) + 1
        read += filter(None, meanings)
    if not quoted or definition[-2:-1] not in (("choices",), *_LISTED):
        return
    if definition[-2] == "outcomes" and _rolls_like(data, key, definition):
        read.append(definition[:-2])
    if definition[:-2] in read or _options_called(definition[-1], data) == len(
        with_repeats(data, definition)
    ):
        yield from quoted


def _rolls_like(data: dict[str, Any], key: Key, outcome: Key) -> bool:
    """Whether `key` is in a roll that has `outcome`: as its own, or from a rule that it names."""
    for depth in range(len(key) - 1, 0, -1):
        roll: Key | None = key[:depth]
        seen = []
        while roll and roll not in seen and "outcomes" not in (spec := table_at(data, *roll)):
            seen.append(roll)
            lender = str(spec.get("like", spec.get("roll", "")))
            roll = Names(data, (*roll, "roll")).meanings(lender.split("."))[-1] if lender else None
        if roll:
            return roll == outcome[:-2]
    return False


def _options_called(name: str, value: object) -> int:
    """How many choices, stages and outcomes have this id. If one, the word in quotes means it."""
    spec = children(value)
    own = (name in table_at(spec, "choices")) + (spec.get("id") == name)
    return own + sum(_options_called(name, each) for each in spec.values())
