"""Where each header, key and value stands in TOML text, which may be only half typed.

`tomllib` gives the data, but no positions.
"""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from pyrules.limits import MAX_GAME_NESTING

Key: TypeAlias = tuple[str, ...]
"""Where something is in a game's data. A position in a list is written in digits."""

STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5}|\Z)|\'\'\'.*?(?:\'{3,5}|\Z)'
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#[^\n]*"""
)
# Each part is copied into the key of everything under it, so a huge one is cut short.
_LONGEST_PART = 200
_TOKEN = re.compile(rf"""{STRING_OR_COMMENT}|[][{{}}=,\n]|[^][{{}}=,.\s"'#]+""", re.DOTALL)


class Part(NamedTuple):
    """One word of a dotted key, as it is written."""

    name: str
    start: int
    end: int
    depth: int = 0
    """Its place in the whole key."""


@dataclass(slots=True, eq=False)
class Item:
    kind: Literal["header", "pair", "element"]
    key: Key
    parts: list[Part]
    start: int
    end: int
    """For a header, the end of the last value under it."""
    parent: "Item | None" = None
    """The header, list or inline table that it is written in."""
    value_start: int = -1

    def is_within(self, key: Key) -> bool:
        return self.key[: len(key)] == key

    @property
    def is_inline(self) -> bool:
        return self.parent is not None and self.parent.kind != "header"


class Cursor(NamedTuple):
    """What is being written at the end of some text."""

    key: Key
    """The key of the value being written or, if a key is being written, of its table."""
    value: str | None
    """The value so far."""


class _Scanner:
    def __init__(self, text: str) -> None:
        self.items: list[Item] = []
        self._text = text
        self._header: Item | None = None
        self._open: list[Item] = []
        self._lengths: dict[Key, int] = {}
        self._parts: list[Part] = []
        self._reading: Item | None = None
        self._header_start = self._header_brackets = 0
        for match in _TOKEN.finditer(text):
            if max(len(self._open), len(self._parts)) > MAX_GAME_NESTING:
                break  # No game is this deep, and each level would make every key longer.
            if match[0][0] != "#":
                self._take(match[0], *match.span())

    def cursor(self) -> Cursor:
        if item := self._reading:
            return Cursor(item.key, self._text[item.value_start :] if item.value_start >= 0 else "")
        if self._in_list():
            return Cursor((*self._open[-1].key, "0"), "")
        parts = [part for part in self._parts if part.end < len(self._text)]
        if self._header_brackets:
            return Cursor(self._header_key(parts, adds=False)[0], None)
        outer = self._open[-1] if self._open else self._header
        return Cursor((*(outer.key if outer else ()), *(part.name for part in parts)), None)

    def _take(self, token: str, start: int, end: int) -> None:
        if token == "\n":
            if not self._open:
                self._reading, self._parts, self._header_brackets = None, [], 0
        elif token == ",":
            self._reading = None
        elif token in ("]", "}"):
            self._close(end)
        elif self._reading or self._in_list():
            self._value(token, start, end)
        elif token == "[":
            self._header_start = self._header_start if self._header_brackets else start
            self._header_brackets += 1
        elif token != "=":
            self._parts.append(Part(_unquote(token)[:_LONGEST_PART], start, end))
        elif self._parts:
            self._pair(end)

    def _in_list(self) -> bool:
        return bool(self._open) and self._text[self._open[-1].value_start] == "["

    def _pair(self, end: int) -> None:
        outer = self._open[-1] if self._open else self._header
        key = outer.key if outer else ()
        parts = [Part(*part[:3], depth) for depth, part in enumerate(self._parts, len(key))]
        key += tuple(part.name for part in parts)
        self._reading, self._parts = Item("pair", key, parts, parts[0].start, end, outer), []
        self.items.append(self._reading)

    def _value(self, token: str, start: int, end: int) -> None:
        item = self._reading
        if not item:
            outer = self._open[-1]
            item = Item("element", self._next_in(outer.key), [], start, end, outer)
            self.items.append(item)
        self._reading = item
        if item.value_start < 0:
            item.value_start = start
            if token in ("[", "{"):
                self._open.append(item)
                self._reading = None
        self._reach(item, end)

    def _close(self, end: int) -> None:
        self._reading = None
        if self._open:
            self._reach(self._open.pop(), end)
        elif self._header_brackets and self._parts:
            key, parts = self._header_key(self._parts, adds=self._header_brackets > 1)
            self._header = Item("header", key, parts, self._header_start, end)
            self.items.append(self._header)
        elif self._header:
            self._header.end = end
        self._parts = []

    def _reach(self, item: Item, end: int) -> None:
        item.end = end
        if self._header:
            self._header.end = end

    def _next_in(self, key: Key) -> Key:
        self._lengths[key] = self._lengths.get(key, 0) + 1
        return (*key, str(self._lengths[key] - 1))

    def _header_key(self, written: list[Part], adds: bool) -> tuple[Key, list[Part]]:
        """A header that passes through a list of tables means the latest of them."""
        key: Key = ()
        parts = []
        for part in written:
            parts.append(part._replace(depth=len(key)))
            key += (part.name,)
            if adds and part is written[-1]:
                key = self._next_in(key)
            elif key in self._lengths:
                key += (str(self._lengths[key] - 1),)
        return key, parts


def _unquote(token: str) -> str:
    if token[0] not in "\"'":
        return token
    if token[0] == '"' and "\\" in token:
        with suppress(ValueError):  # It may be only half typed.
            return str(tomllib.loads(f"key = {token}")["key"])
    return token[1:].removesuffix(token[0])


def scan(text: str) -> list[Item]:
    """Lists every header, key and value, in the order written."""
    return _Scanner(text).items


def cursor_after(text: str) -> Cursor:
    return _Scanner(text).cursor()
