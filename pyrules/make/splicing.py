"""Changing one thing in a draft's text. Every other letter stays, comments included.

Each change is a splice at a place that the scanner found. Writing a parsed document back would take
seconds for a large game, and would regroup dotted keys.
"""

import re
from collections.abc import Collection, Iterator
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from pyrules.errors import PyrulesError, quoted
from pyrules.game.reading.csv_catalog import is_csv
from pyrules.game.reading.scanning import Item, Key, scan
from pyrules.make.source import Source, children, value_at
from pyrules.make.spreadsheets import line_in_csv, put_in_csv
from pyrules.make.toml_text import block_lines, key_text, pair_text, value_text

# One edit scans its text several times, and leaves most of a draft's files as they are.
_items_of = lru_cache(maxsize=24)(scan)
_NEXT_COMMA = re.compile(r"(?P<gap>(?:\s|#[^\n]*+)*+),[ \t]*")


class Placed(NamedTuple):
    file: str
    item: Item


def items_at(source: Source, key: Key = ()) -> Iterator[Placed]:
    """Everything that is written at `key` or within it."""
    for file, text in source.files.items():
        if not is_csv(file):
            yield from (Placed(file, item) for item in _items_of(text) if item.is_within(key))


def put(source: Source, key: Key, value: Any) -> Source:
    """Sets `key`. In a list, the position after the last adds to it."""
    if in_csv := line_in_csv(source, key):
        return put_in_csv(source, in_csv[0], key, value)
    if found := next(items_at(source, key), None):
        file, item = found
        if item.key != key or item.kind == "header":
            return put(_without(source, [key]), key, value)
        changed = _splice(source, file, item.value_start, item.end, value_text(value))
    else:
        changed = _insert(source, key, value)
    if not _contains(value_at(changed.data, key), value):
        _refuse_to_splice(key)
    return changed


def append(source: Source, key: Key, value: Any) -> Source:
    """Adds to the end of the list at `key`, which needn't be written yet."""
    held = value_at(source.data, key)
    if held is None or isinstance(held, str):
        return put(source, key, [held, value] if held else [value])
    return put(source, (*key, str(len(children(held)))), value)


def remove(source: Source, key: Key) -> Source:
    if value_at(source.data, key) is None:
        return source
    if in_csv := line_in_csv(source, key):
        return put_in_csv(source, in_csv[0], key, None)
    changed = remove_all(source, [key])
    if changed is source:
        _refuse_to_splice(key)
    return changed


def remove_all(source: Source, keys: Collection[Key]) -> Source:
    """Like `remove` for each, in one pass over the text. CSV files are left alone."""
    # They are set aside, since they can't be read while a column of theirs has vanished.
    files = source.files
    source = source.with_files({name: text for name, text in files.items() if not is_csv(name)})
    changed, gone = _without(source, keys), set(keys)
    for outer in dict.fromkeys(key[:-1] for key in keys if len(key) > 2):
        # A definition written only as dotted keys vanishes with its last key, so put it back empty.
        is_named = not any(part.isdecimal() for part in outer[-1:])
        was_table = isinstance(value_at(source.data, outer), dict) and outer not in gone
        has_moved = len(keys) > 1 and any(part.isdecimal() for part in outer)
        if is_named and was_table and not has_moved and value_at(changed.data, outer) is None:
            changed = put(changed, outer, {})
    return changed.with_files(files | changed.files)


def rekey(source: Source, key: Key, name: str) -> Source:
    """Changes the last part of `key`, wherever that is written."""
    files = dict(source.files)
    for file, item in reversed(list(items_at(source, key))):
        for part in item.parts:
            if part.depth == len(key) - 1:
                files[file] = files[file][: part.start] + key_text([name]) + files[file][part.end :]
    return source.with_files(files)


def move(source: Source, key: Key, by: int) -> Source:
    """Swaps `key` with the item before it (-1) or after it (1), along with their comments."""
    siblings = list(children(value_at(source.data, key[:-1])))
    if key[-1] not in siblings or not 0 <= siblings.index(key[-1]) + by < len(siblings):
        return source
    other = (*key[:-1], siblings[siblings.index(key[-1]) + by])
    if line_in_csv(source, key) and key[-1].isdecimal():
        mine, theirs = value_at(source.data, key), value_at(source.data, other)
        return put(put(source, key, theirs), other, mine)
    (file, start, end), (other_file, later, last) = sorted(_extent(source, k) for k in (key, other))
    if file != other_file or later < end:
        _refuse_to_splice(key)
    text = source.files[file]
    changed = _splice(
        source, file, start, last, text[later:last] + text[end:later] + text[start:end]
    )
    # Text of another definition may stand between the two, and would end up under the wrong header.
    expected = copy(value_at(source.data, key[:-1]))
    if isinstance(expected, list):
        expected.insert(int(other[-1]), expected.pop(int(key[-1])))
    if value_at(changed.data, key[:-1]) != expected:
        _refuse_to_splice(key)
    return changed


def _contains(found: object, value: object) -> bool:
    """`found` may have more keys, since reading a file adds its chapter to each definition."""
    if isinstance(found, dict) and isinstance(value, dict):
        return all(_contains(found.get(name), each) for name, each in value.items())
    return found == value


def _refuse_to_splice(key: Key) -> NoReturn:
    raise PyrulesError(
        f"A form can’t change {quoted('.'.join(key))} as it is written. Change it in the text."
    )


def _splice(source: Source, file: str, start: int, end: int, new: str) -> Source:
    text = source.files[file]
    return source.with_file(file, text[:start] + new + text[end:])


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    return len(text) if (end := text.find("\n", at)) < 0 else end


def _extent(source: Source, key: Key) -> tuple[str, int, int]:
    found = list(items_at(source, key)) or _refuse_to_splice(key)
    (file, first), text = found[0], source.files[found[0].file]
    end = max(item.end for each, item in found if each == file)
    if first.is_inline:
        return file, first.start, end
    start = _line_start(text, first.start)
    while start and text[_line_start(text, start - 1) : start].lstrip().startswith("#"):
        start = _line_start(text, start - 1)
    return file, start, _line_end(text, end)


def _without(source: Source, keys: Collection[Key]) -> Source:
    files, gone = dict(source.files), set(keys)

    def is_gone(item: Item | None) -> bool:
        key = item.key if item else ()
        return any(key[:depth] in gone for depth in range(1, len(key) + 1))

    for file, item in reversed(list(items_at(source))):
        if is_gone(item) and not is_gone(item.parent):
            files[file] = _cut(files[file], item)
    return source.with_files(files)


def _cut(text: str, item: Item) -> str:
    before, after = text[: item.start], text[item.end :]
    if not item.is_inline:
        before, after = before.rstrip(" \t"), after[_line_end(after, 0) + 1 :]
        return before + (after.lstrip("\n") if before.endswith("\n\n") else after)
    comma = _NEXT_COMMA.match(after)
    if not comma:
        return before.rstrip(" \t").removesuffix(",") + after
    comments = comma["gap"] if "#" in comma["gap"] else ""
    after = comments + after[comma.end() :]
    if re.search(r"\n[ \t]*\Z", before[-200:]) and after.startswith("\n"):
        return before.rstrip(" \t") + after[1:]
    return before + after


def _insert(source: Source, key: Key, value: Any) -> Source:
    # The new key is written in the style of the last of its closest neighbours.
    file, item = max(
        reversed(list(items_at(source))),
        key=lambda each: _closeness(each.item, key),
        default=(source.main_file, None),
    )
    shared = _shared_depth(item.key, key) if item else 0
    if not shared and (len(key) == 1 and not _is_block(value)):
        return _at_the_top(source, key, value)
    while item and item.parent and len(item.parent.key) > shared:
        item = item.parent
    if not item or not shared:
        return _new_block(source, source.main_file, len(source.files[source.main_file]), key, value)
    text = source.files[file]
    if item.kind != "header" and len(item.key) == shared:
        if text[item.value_start] not in "[{":
            _refuse_to_splice(key)
        return _into_brackets(source, file, item, None, key, value)
    if item.parent and item.is_inline:
        return _into_brackets(source, file, item.parent, item, key, value)
    if item.kind == "header" and len(item.key) > shared:
        # Its neighbours have headers of their own.
        outer = [each for each in items_at(source, key[:shared]) if each.item.key == key[:shared]]
        if not outer or _is_block(value) or len(key) > shared + 1:
            return _new_block(source, file, _line_end(text, item.end), key, value)
        file, item = outer[0]
        text = source.files[file]
    header = item if item.kind == "header" else item.parent
    end = _line_end(text, item.end)
    return _splice(
        source,
        file,
        end,
        end,
        f"\n{pair_text(key[len(header.key) if header else 0 :], value, wrap=True)}",
    )


def _closeness(item: Item, key: Key) -> tuple[int, bool]:
    """Ranks neighbours. Dotted keys win over sub-headers, since their table can't get a header."""
    shared, outermost = _shared_depth(item.key, key), item
    while outermost.parent:
        outermost = outermost.parent
    return shared, outermost.kind != "header" or len(outermost.key) < shared


def _shared_depth(one: Key, other: Key) -> int:
    return next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]),
        min(len(one), len(other)),
    )


def _is_block(value: object) -> bool:
    return isinstance(value, dict)


def _at_the_top(source: Source, key: Key, value: Any) -> Source:
    text = source.files[source.main_file]
    ends = [item.end for item in _items_of(text) if item.kind == "pair" and not item.parent]
    if not ends:
        return _splice(source, source.main_file, 0, 0, f"{pair_text(key, value)}\n")
    end = _line_end(text, ends[-1])
    return _splice(source, source.main_file, end, end, f"\n{pair_text(key, value)}")


def _new_block(source: Source, file: str, at: int, key: Key, value: Any) -> Source:
    if not _is_block(value):
        key, value = key[:-1], {key[-1]: value}
    is_list = isinstance(value_at(source.data, key[:-1]), list)
    names = [
        part
        for depth, part in enumerate(key)
        if not isinstance(value_at(source.data, key[:depth]), list)
    ]
    header = f"[[{key_text(names)}]]" if is_list else f"[{key_text(names)}]"
    lines = [header, *block_lines(value)]
    at = len(source.files[file][:at].rstrip("\n"))
    return _splice(source, file, at, at, "\n\n" + "\n".join(lines))


def _into_brackets(
    source: Source, file: str, outer: Item, last: Item | None, key: Key, value: Any
) -> Source:
    text = source.files[file]
    is_list = text[outer.value_start] == "["
    new = value_text(value) if is_list else pair_text(key[len(outer.key) :], value)
    if not last:
        at = outer.value_start + 1
        return _splice(source, file, at, at, new if is_list else f" {new} ")
    indent = text[_line_start(text, last.start) : last.start]
    commented = re.compile(r"[ \t]*,[ \t]*(#[^\n]*)?(?=\n)").match(text, last.end)
    if is_list and indent.isspace() and commented:
        return _splice(source, file, commented.end(), commented.end(), f"\n{indent}{new},")
    return _splice(source, file, last.end, last.end, f", {new}")
