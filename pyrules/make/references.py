"""Every place where a draft's text names a definition.

The checker tells what the words of formulas mean. What remains are plain names, such as those of a
layout, and the keys and values of data, such as a sample's.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from pyrules.game.checking.mentions import Mention, roll_around
from pyrules.game.kinds import home_of, key_within, locally
from pyrules.game.reading.scanning import Item, Key
from pyrules.make.keywords import Kind, is_row, keyword_at
from pyrules.make.names import ROW_KINDS, Names, home_of_names
from pyrules.make.source import Source, children, table_at, value_at
from pyrules.make.splicing import items_at
from pyrules.paths import split_key
from pyrules.sheet.values.grants import GRANTED

_WORD = re.compile(r"\w+")
_PATH = re.compile(r"\s*([\w.]+)")
_ESCAPE = re.compile(r"\\(?:u.{4}|U.{8}|.)")


class Reference(NamedTuple):
    file: str
    start: int
    end: int
    key: Key
    """The key of the item that it is written in."""
    definition: Key
    """An outcome or a stage has its id here, in place of its position."""
    is_key: bool
    """It is written in the item's key, and not in its value."""


def references(source: Source, ids: Collection[str] | None = None) -> Iterator[Reference]:
    """Finds the references to definitions that have one of these ids, or by default to any."""

    def is_wanted(text: str) -> bool:
        return ids is None or any(word in text for word in ids)

    for file, item in items_at(source):
        text = source.files[file]
        for start, end, definition in _in_key(source.data, item, text, ids):
            yield Reference(file, start, end, item.key, definition, is_key=True)
        written = text[item.value_start : item.end] if item.value_start >= 0 else ""
        if not (written.startswith(("'", '"')) and is_wanted(written)):
            continue
        value = str(value_at(source.data, item.key))
        for offset, definition in _in_value(source, item.key, value):
            if ids is None or definition[-1] in ids:
                start = item.value_start + _offset_as_written(written, value, offset)
                end = start + len(definition[-1])
                yield Reference(file, start, end, item.key, definition, is_key=False)


def definition_key(data: dict[str, Any], key: Key) -> Key:
    """The key by which references name the definition at `key`. Empty if it has no id."""
    if key[-1].isdecimal():
        id = table_at(data, *key).get("id")
        return (*key[:-1], id) if isinstance(id, str) and id else ()
    return key if keyword_at(data, key[:-1]).takes_ids else ()


def with_repeats(data: dict[str, Any], definition: Key) -> list[Key]:
    """A prompt that fills in a choice repeats its id and its options, so those change together."""
    if definition[-2:-1] != ("choices",):
        return [definition]
    if home := home_of(definition):
        return [(*home, *key) for key in with_repeats(*locally(data, definition))]
    options = table_at(data, *definition[:-1]).keys()
    owners = [(), *(("tables", table) for table in table_at(data, "tables"))]
    holders = [(*owner, "inputs") for owner in owners]
    for owner in owners:
        holders += [(*owner, "moves", move, "prompts") for move in table_at(data, *owner, "moves")]
    alike = [(*holder, *definition[-3:]) for holder in holders]
    alike = [key for key in alike if table_at(data, *key[:-1]).keys() == options]
    return alike if definition in alike and any("prompts" in key for key in alike) else [definition]


def _offset_as_written(written: str, value: str, offset: int) -> int:
    """Where a word of a string's value stands between its quotes, which may hold escapes."""
    if (start := written.find(value)) >= 0:
        return start + offset
    unescaped = _ESCAPE.sub(lambda escape: " " * len(escape[0]), written)
    word = next(_WORD.finditer(value, offset))[0]
    earlier = _WORD.findall(value[:offset]).count(word)
    starts = [found.start() for found in _WORD.finditer(unescaped) if found[0] == word]
    return starts[min(earlier, len(starts) - 1)] if starts else 0


def _in_key(
    data: dict[str, Any], item: Item, text: str, ids: Collection[str] | None
) -> Iterator[tuple[int, int, Key]]:
    for part in item.parts:
        words = split_key(part.name)
        if ids is not None and not any(word in ids for word in words):
            continue
        quote = 1 if text[part.start] in "\"'" else 0
        start, key = part.start + quote, item.key[: part.depth + 1]
        if _is_chosen(key[:-1]):
            for word, chosen in zip(words, _named_by_choice_id(words), strict=False):
                yield start, start + len(chosen[-1]), chosen
                start += len(word) + 1
            continue
        path, first = _path_in_data(data, item.key, part.depth)
        if not path:
            yield start, part.end - quote, _named_by_key(data, key)
            continue
        meanings = _meanings(data, path, key[:-1] if "what_if" in key else ())[first:]
        for word, meaning in zip(words, meanings, strict=False):
            if meaning:
                yield start, start + len(word) if words[1:] else part.end - quote, meaning
            start += len(word) + 1


def _is_chosen(key: Key) -> bool:
    """Whether it is the key of a sample's answers to choices."""
    return len(key) == 3 and key[::2] == ("samples", "chosen")


def _named_by_choice_id(words: Sequence[str]) -> list[Key]:
    """The id of a granted choice begins with TABLE.ROW.CHOICE."""
    if len(words) < 3:
        return []
    table, row, choice = words[:3]
    entry = ("tables", table, "catalog", row.removesuffix(GRANTED))
    return [("tables", table), entry, ("choices", choice)]


def _option_chosen(data: dict[str, Any], id: str, option: str) -> Key:
    """The entry, row or input that a sample has taken for a choice."""
    named = _named_by_choice_id(split_key(id))
    choice = table_at(data, *named[-1]) if named else {}
    table = split_key(str(choice.get("pick", choice.get("spend"))))[0]
    owners = [*(("tables", table, kind) for kind in ROW_KINDS), ("inputs",)]
    return next(((*owner, option) for owner in owners if option in table_at(data, *owner)), ())


def _named_by_key(data: dict[str, Any], key: Key) -> Key:
    """Most keys name what they define. A step's `values` may name the prompts of another move."""
    if len(key) == 4 and key[::2] == ("samples", "sheets"):
        return ("kinds", key[-1])
    making = (*key[:-2], "move")
    if key[-2:-1] == ("values",) and (move := value_at(data, making)):
        return (*home_of_names(data, making), "moves", str(move), "prompts", key[-1])
    return key


def _meanings(data: dict[str, Any], path: list[str], key: Key = ()) -> list[Key | None]:
    """A path in data may start with the key of another kind of sheet."""
    home = home_of(tuple(path))
    names = Names(data, (*home, "") if home else key)
    return [*(None for _ in home), *names.meanings(path[len(home) :])]


def _path_in_data(data: dict[str, Any], key: Key, depth: int) -> tuple[list[str], int]:
    """If `key[depth]` is part of a value's path, returns that path and the part's index in it."""
    for at in range(2, depth + 1):
        outer = _owner_of_values(data, key[:at], key[at])
        if outer is not None:
            words = [split_key(part) for part in key[at:]]
            path = [*outer, *(word for each in words for word in each)]
            return path, len(outer) + sum(map(len, words[: depth - at]))
    return [], 0


def _owner_of_values(data: dict[str, Any], key: Key, name: str) -> list[str] | None:
    """If the table at `key` is keyed by paths, returns the prefix that those paths leave out."""
    sheet = list(home_of(key))
    match key:
        case ("samples", _, "values") | ("examples", _, "given" | "expect"):
            return []
        case ("samples", _, "sheets", *_, kind, "values"):
            return ["kinds", kind]
        case ("examples", _, "rulings"):
            return ["rulings"]
        case (*_, "what_if", _, "given"):
            return []
        case (*step, "values") if "add" in table_at(data, *step):
            return [*sheet, str(value_at(data, (*step, "add"))), "*"]
    is_column = is_row(key) and any(
        name in table_at(data, *key[:-2], kind) for kind in ("inputs", "rules")
    )
    return [*sheet, key[-3], "*"] if is_column else None


def _in_value(source: Source, key: Key, text: str) -> Iterator[Mention]:
    data, in_formulas = source.data, source.mentions.by_key.get(key)
    yield from in_formulas or ()
    # A grant such as "wits + level" is a name and then a formula.
    is_grant = key[-2:-1] == ("grants",)
    if in_formulas is not None and not is_grant:
        return
    read_name = _PATH.match if is_grant else _PATH.fullmatch
    if definition := _named_by_id(data, key, text):
        yield Mention(0, definition)
    elif _holds_a_name(keyword_at(data, key).kind, key) and (found := read_name(text)):
        start, words = found.start(1), split_key(found[1])
        for word, meaning in zip(words, Names(data, key).meanings(words), strict=True):
            if meaning and meaning[-1] == word:
                yield Mention(start, meaning)
            start += len(word) + 1


def _named_by_id(data: dict[str, Any], key: Key, text: str) -> Key:
    """The outcome, stage, choice, row or entry whose id is all of `text`. Empty if none."""
    if key[-1] == "id" and key[-3:-2] in (("outcomes",), ("stages",)):
        return (*key[:-2], text)
    if _is_chosen(key[:-2]):
        return _option_chosen(data, key[-2], text)
    if key[-1] == "outcome" and (roll := roll_around(data, key)):
        return (*roll, "outcomes", text)
    path, _ = _path_in_data(data, key, len(key) - 1)
    if (own := key_within(tuple(path)))[2:] == ("entry",):
        return (*home_of(tuple(path)), "tables", own[0], "catalog", text)
    holder = _meanings(data, path)[-1] if path else None
    holder = key[:-1] if key[-1] in ("default", "start") and not path else holder
    if not holder:
        return ()
    spec, home = table_at(data, *holder), home_of(holder)
    if text in children(spec.get("among")).values():
        return (*home, "inputs", text)
    if "stages" in spec:
        return (*holder, "stages", text)
    table = (*home, "tables", str(spec.get("table")))
    owners = [(*holder, "choices"), *((*table, kind) for kind in ROW_KINDS)]
    return next(((*owner, text) for owner in owners if text in table_at(data, *owner)), ())


def _holds_a_name(kind: Kind, key: Key) -> bool:
    """A grant in its short form begins with a name."""
    return key[-2:-1] == ("grants",) or (kind == "name" and key[-1] != "let")
