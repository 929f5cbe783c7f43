"""Which definition a name means, at some place in a draft. A definition is known by its key.

This serves completion, which has to work while the game is broken, and keys that hold plain names.
What the words of a whole formula mean is for the checker to say: see `game/checking/mentions.py`.
"""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pyrules.formula.scope import TARGET
from pyrules.game.checking.naming import RESERVED
from pyrules.game.definitions import CHARACTER, LEVEL
from pyrules.game.kinds import as_game, home_of, key_in_file, key_within
from pyrules.game.reading.scanning import Key
from pyrules.letters import id_for
from pyrules.make.source import children, table_at, value_at
from pyrules.paths import split_key

VALUE_KINDS = ("inputs", "rules", "ladders")
ROW_KINDS = ("rows", "catalog", "former_rows")
_MEMBER_KINDS = (*VALUE_KINDS, "moves")
_TOP_KINDS = (*_MEMBER_KINDS, "tables", "grids")
_RULINGS: Key = ("rulings",)
_ANY_ROW: Key = ("tables", "")
"""Stands for a row whose table is unknown, such as a function's parameter."""
# Keys whose names are of one kind only.
_NAMESPACES = {
    "choose": "choices",
    "tags": "tags",
    "bonus_to": "tags",
    "source": "sources",
    "chapter": "chapters",
    "refers_to": "kinds",
    "on": "kinds",
}
# The keys of a step with `on` that name something of that other sheet.
_OTHER_SHEETS_KEYS = (("set",), ("move",), ("modifier", "to"), ("modifier", "until"))
_LOOP = re.compile(r"(?:^|\bfor )(\w+) in (\w+)")


def new_id(data: dict[str, Any], holder: Key, name: str, own: str = "") -> str:
    """A free id for something called `name` in the list or map at `holder`.

    `own` is the id that it has now, if it is being renamed.
    """
    data, holder = as_game(data, home_of(holder)), key_within(holder)
    siblings = table_at(data, *holder).items()
    taken = {str(children(each).get("id")) if key.isdecimal() else key for key, each in siblings}
    if holder[-1] in (*_TOP_KINDS, "tags", "prompts", "kinds"):
        # Values, moves and tables share their ids, and a column or a prompt would hide any of them.
        taken |= {*RESERVED, CHARACTER, *Names(data, (*holder, "")).first}
    if holder[::2] == ("tables", "inputs") and not _has_formulas(table_at(data, *holder[:2])):
        # Grants need their column to have this id, and here no formula would change its meaning.
        taken -= {LEVEL} - dict(siblings).keys()
    # A game's `renames` hold for every earlier version, so their old ids can't be used again.
    taken |= {re.split("[.:]", old)[-1] for old in table_at(data, "renames")}
    return id_for(name, taken - {own})


def _has_formulas(table: dict[str, Any]) -> bool:
    return any(table.get(kind) for kind in ("rules", "ladders", "moves", "warnings"))


def home_of_names(data: dict[str, Any], key: Key) -> Key:
    """The kind of sheet whose names count at `key`: its own, unless an `on` says otherwise."""
    for depth in reversed(range(1, len(key))):
        if not isinstance(on := value_at(data, (*key[:depth], "on")), str):
            continue
        is_grant, rest = key[depth - 2] == "grants", key[depth:]
        is_theirs = rest in _OTHER_SHEETS_KEYS or is_grant
        if is_theirs and on != TARGET:
            return () if on == CHARACTER else ("kinds", on)
    return home_of(key)


class _Defined(Mapping[str, Key]):
    """Maps names to keys lazily. A copy would be slow, as a rename asks about every name."""

    def __init__(self, data: dict[str, Any], owner: Key) -> None:
        self._owner, self._names = owner, table_at(data, *owner)

    def __getitem__(self, name: str) -> Key:
        if name not in self._names:
            raise KeyError(name)
        return (*self._owner, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _chain_layers(*layers: Any) -> Mapping[str, Key]:
    """A name in a later layer hides the same name in an earlier one."""
    return ChainMap(*reversed(layers))


class Names:
    """The names in reach of `text`, which stands at `key`, on whichever sheet each is."""

    def __init__(self, data: dict[str, Any], key: Key, text: str = "") -> None:
        self._data, self.home = data, home_of_names(data, key)
        self._own = _NamesOfSheet(as_game(data, self.home), key_within(key), text)

    @cached_property
    def first(self) -> Mapping[str, Key]:
        """What each name means at the start of a path."""
        return _in_file(self.home, self._own.first)

    def after(self, before: Key | None, is_last: bool = True) -> Mapping[str, Key]:
        """What each name means after a dot that follows the definition `before`."""
        if before is None:
            return {}
        if before[:-1] == ("kinds",):
            return Names(self._data, (*before, "")).first
        home = home_of(before)
        sheet = _NamesOfSheet(as_game(self._data, home), ())
        return _in_file(home, sheet.after(key_within(before), is_last))

    def meanings(self, path: Sequence[str]) -> list[Key | None]:
        """The definition behind each word of a dotted path. An empty first word is any row."""
        found = [self.first.get(path[0]) if path[0] else (*self.home, *_ANY_ROW)]
        for at, name in enumerate(path[1:], 2):
            before = found[-1]
            meaning = self.after(before, is_last=at == len(path)).get(name)
            is_table = before is not None and key_within(before)[:-1] == ("tables",)
            if before and is_table and not meaning and at < len(path):
                meaning = (*before, "rows", "")  # A row that only a character has.
            found.append(meaning)
        return found


def _in_file(home: Key, names: Mapping[str, Key]) -> Mapping[str, Key]:
    return {name: key_in_file(home, key) for name, key in names.items()} if home else names


class _NamesOfSheet:
    """The names in reach within one kind of sheet, whose data is in the shape of a game."""

    def __init__(self, data: dict[str, Any], key: Key, text: str = "") -> None:
        self._data, self._key, self._text = data, key, text
        self._keyword = next((part for part in reversed(key) if not part.isdecimal()), "")

    @cached_property
    def first(self) -> Mapping[str, Key]:
        if kind := _NAMESPACES.get(self._keyword):
            return self._names_in((), [kind])
        others = {str(id): ("kinds", str(id)) for id in table_at(self._data, "refers_to").values()}
        found = [others, self._names_in((), _TOP_KINDS), {"rulings": _RULINGS}]
        if self._keyword in ("table", "pick") or self._is_added_table:
            return _chain_layers(*found)
        for table in self._tables:
            found.append(self._names_in(("tables", table), _MEMBER_KINDS))
            found.append({"row": ("tables", table, "rows", "")})
        if self._key[2:3] == ("catalog",):
            found.append({"pick": (*self._key[:2], "rows", "")})
        if self._takes_tags:
            found.append(self._names_in((), ["tags"]))
        return _chain_layers(*found, dict(self._locals()))

    def after(self, before: Key, is_last: bool) -> Mapping[str, Key]:
        if before == _RULINGS:
            return self._names_in((), _RULINGS)
        if before == _ANY_ROW:
            tables = table_at(self._data, "tables")
            each = (self._names_in(("tables", table), _MEMBER_KINDS) for table in tables)
            return _chain_layers(*each)
        if before[0] == "tables" and len(before) == 2:
            columns = self._names_in(before, _MEMBER_KINDS) if is_last else {}
            return _chain_layers(columns, self._names_in(before, ROW_KINDS))
        return self._names_in(("tables", self._table_behind(before)), _MEMBER_KINDS)

    def _table_behind(self, definition: Key) -> str:
        """The table of a row, or of an input that points to one."""
        if definition[0] == "tables" and len(definition) == 4 and definition[2] in ROW_KINDS:
            return definition[1]
        return str(table_at(self._data, *definition).get("table", ""))

    def _names_in(self, owner: Key, kinds: Sequence[str]) -> Mapping[str, Key]:
        return _chain_layers(*(_Defined(self._data, (*owner, kind)) for kind in kinds))

    @property
    def _is_added_table(self) -> bool:
        return self._keyword == "add" and self._key[-3:-2] == ("steps",)

    @property
    def _takes_tags(self) -> bool:
        is_modifier = self._key[:1] == ("modifiers",) or {"modifier", "grants"} & set(self._key)
        return bool(is_modifier) and self._keyword in ("to", "grants")

    def _around(self) -> Iterator[tuple[Key, dict[str, Any]]]:
        """Each table that `key` lies in, the outermost first."""
        for depth in range(1, len(self._key)):
            if isinstance(value := value_at(self._data, self._key[:depth]), dict):
                yield self._key[:depth], value

    @cached_property
    def _tables(self) -> list[str]:
        """The tables whose columns can be named without the table's name."""
        if self._takes_tags:
            return []
        tables = [self._key[1]] if self._key[:1] == ("tables",) and len(self._key) > 2 else []
        for key, outer in self._around():
            if self._keyword in ("show", "more", "where", "group_by", "cost", "most"):
                for word in ("table", "pick", "assign", "spend", "ask"):
                    if isinstance(outer.get(word), str):
                        tables.append(split_key(outer[word])[0])
            if key[-2:-1] in (("modifiers",), ("grants",)):
                tables += self._tables_aimed_at(outer.get("to"))
        return tables

    def _tables_aimed_at(self, to: object) -> Iterator[str]:
        targets = set(map(str, to if isinstance(to, list) else [to]))
        for table in table_at(self._data, "tables"):
            columns = self._names_in(("tables", table), VALUE_KINDS)
            tags = (table_at(self._data, *key, "tags").values() for key in columns.values())
            names = {f"{table}.{name}" for name in columns} | {
                str(t) for each in tags for t in each
            }
            if names & targets:
                yield table

    def _locals(self) -> Iterator[tuple[str, Key]]:
        loops = [self._text]
        for key, outer in self._around():
            yield from self._names_in(key, ["prompts", "rolls"]).items()
            if key[0] == "functions":
                parameters = children(outer.get("parameters")).values()
                yield from ((str(name), _ANY_ROW) for name in parameters)
            for step in map(children, children(outer.get("steps")).values()):
                if "let" in step:
                    yield str(step["let"]), _ANY_ROW
            loops.append(str(outer.get("each", "")))
        for name, table in (found for text in loops for found in _LOOP.findall(text)):
            if table in table_at(self._data, "tables"):
                yield name, ("tables", table, "rows", "")
