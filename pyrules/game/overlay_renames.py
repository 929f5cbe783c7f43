"""Applying a game's renames to house rules that were written for an earlier version of it.

That version is gone, so the checker can't resolve their names. The formula parser finds the names,
the game's `renames` give the new ones, and today's game tells which table a column belongs to.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.formula.syntax import PLACEHOLDER, parse, word_starts
from pyrules.game.definitions import Game, Input
from pyrules.game.renames import Name, present_kind, present_names, renames_since
from pyrules.paths import key_of, split_key
from pyrules.schema import as_dict

Overlay = Mapping[str, Any]

# These hold words or an id of their own, even where that would pass for a formula.
_WORDS = {
    *("label", "name", "description", "note", "text", "say", "message", "otherwise", "yes"),
    *("results", "id", "outcome", "let", "type", "unit", "source", "chapter", "choices"),
}
_MEMBERS = ("rules", "ladders", "moves")
_ROWS = ("rows", "catalog", "presets")


class _Scope(NamedTuple):
    table: str = ""
    """The table whose columns can be named alone."""
    local: Mapping[str, str] = {}
    """A name that a loop, prompt or step gives → the table of its row, or "" if not known."""


def rename_overlays(overlays: Sequence[Overlay], game: Game, version: str) -> list[dict[str, Any]]:
    """`game` is today's, without house rules. One overlay may read what another defines."""
    names = present_names(renames_since(game.spec, version))
    for overlay in overlays:
        for kind in (*_MEMBERS, "tags"):
            for id in as_dict(overlay.get(kind)):
                # A house rule may define a name that the game once used. That is not renamed.
                if names.get(name := Name("top", "", id)) not in as_dict(game.spec.get(kind)):
                    names.pop(name, None)
    renamer = _Renamer(game, names)
    return [renamer.overlay(each) | _for_kinds(each, game, version) for each in overlays]


def _for_kinds(overlay: Overlay, game: Game, version: str) -> dict[str, Any]:
    """What an overlay has for other kinds of sheet follows the renames of each."""
    kinds = {}
    for old, part in as_dict(overlay.get("kinds")).items():
        kind = game.kinds.get(id := present_kind(game.spec, old, version))
        kinds[id] = rename_overlays([as_dict(part)], kind, version)[0] if kind else part
    return {"kinds": kinds} if kinds else {}


class _Renamer:
    def __init__(self, game: Game, names: Mapping[Name, str]) -> None:
        self._game, self._names = game, names

    def overlay(self, overlay: Overlay) -> dict[str, Any]:
        return self._parts(overlay, self._game.spec, "")

    def _parts(self, parts: Overlay, book: Overlay, table: str) -> dict[str, Any]:
        """The definitions of a whole overlay, or of one table in it."""
        result = dict(parts)
        for kind, definitions in parts.items():
            if not isinstance(definitions, dict):
                continue
            result[kind] = {}
            for old, spec in definitions.items():
                id = self._definition_id(kind, table, old)
                original = as_dict(as_dict(book.get(kind)).get(id))
                if not isinstance(spec, dict):
                    result[kind][id] = spec
                elif kind == "tables":
                    result[kind][id] = self._parts(spec, original, id)
                elif kind in _ROWS:
                    result[kind][id] = self._row(spec, table)
                else:
                    scope = self._within(original, _Scope(table))
                    result[kind][id] = self._data(kind, spec, scope)
        return result

    def _definition_id(self, kind: str, table: str, id: str) -> str:
        if kind in _ROWS:
            return self._new("row", table, id)
        if kind in (*_MEMBERS, "tables", "tags"):
            return self._new("column" if table else "top", table, id)
        return id

    def _row(self, cells: Overlay, table: str) -> dict[str, Any]:
        result, scope = {}, _Scope(table, {"pick": table})
        for old, value in cells.items():
            column = self._new("column", table, old)
            cell = self._game.cells.get(key_of(table, column))
            if cell and isinstance(cell.origin, Input):
                if isinstance(value, str):
                    value = self._new("row", cell.type.table, self._new("choice", cell.key, value))
            elif column in ("requires", "grants"):
                value = self._data(column, value, scope._replace(table=""))
            elif column != "tags":
                value = self._data(column, value, scope)
            result[column] = value
        return result

    def _data(self, key: str, value: Any, scope: _Scope) -> Any:
        """`value` stands under `key`, somewhere inside a definition."""
        if isinstance(value, str):
            return self._text(key, value, scope)
        if isinstance(value, list):
            named = {str(step["let"]): "" for step in value if "let" in as_dict(step)}
            inner = scope._replace(local={**scope.local, **named})
            return [self._data(key, each, inner) for each in value]
        if not isinstance(value, dict):
            return value
        scope = self._within(value, scope)
        # The keys of a random table are totals, and all that it holds is words.
        result = {k: self._data(key if key in _WORDS else k, v, scope) for k, v in value.items()}
        if key == "given":
            return {self._given_path(path, scope): each for path, each in result.items()}
        if "add" in result and isinstance(result.get("values"), dict):
            cells = result["values"].items()
            result["values"] = {self._new("column", str(result["add"]), k): v for k, v in cells}
        return result

    def _within(self, spec: Overlay, scope: _Scope) -> _Scope:
        """The scope of the formulas in a definition, a step or a grant."""
        local = {
            id: self._new("top", "", str(as_dict(each).get("table", "")))
            for kind in ("prompts", "rolls")
            for id, each in as_dict(spec.get(kind)).items()
        }
        match str(spec.get("each", "")).split():
            case [name, "in", looped]:
                local[name] = self._new("top", "", looped)
        table = "" if "set" in spec and scope.table else self._table_aimed_at(spec.get("to"))
        return _Scope(table or scope.table, {**scope.local, **local})

    def _table_aimed_at(self, to: object) -> str:
        """A modifier's formulas can name the columns of the row that it acts on."""
        for aim in to if isinstance(to, list) else [to]:
            name = self._new("top", "", split_key(str(aim))[0])
            tagged = (cell.table for cell in self._game.cell_index.tagged.get(name, ()))
            if table := name if name in self._game.tables else next(filter(None, tagged), ""):
                return table
        return ""

    def _text(self, key: str, text: str, scope: _Scope) -> str:
        if key not in _WORDS and _is_formula(text):
            return self._formula(text, scope)
        return PLACEHOLDER.sub(
            lambda found: f"{{{self._formula(found[1], scope)}}}" if found[1] else found[0], text
        )

    def _given_path(self, path: str, scope: _Scope) -> str:
        return ".".join(self._path(split_key(path), scope, []))

    def _formula(self, text: str, scope: _Scope) -> str:
        if not _is_formula(text):
            return text
        nodes, starts = list(ast.walk(parse(text))), word_starts(text)
        loops = {name: self._new("top", "", table) for name, table in _loops(nodes)}
        scope = scope._replace(local={**scope.local, **loops})
        keys_read: list[str] = []
        changes: list[tuple[ast.expr, str, str]] = []
        for path in _paths(nodes):
            words = [_word(node) for node in path]
            changes += zip(path, words, self._path(words, scope, keys_read), strict=True)
        # A word in quotes is a choice of one of the values that the formula reads.
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(word := node.value, str):
                names = (self._names.get(Name("choice", key, word)) for key in keys_read)
                changes.append((node, word, next(filter(None, names), word)))
        splices = [
            (starts[node.end_col_offset], old, new)
            for node, old, new in changes
            if old != new and node.end_col_offset in starts
        ]
        for start, old, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[start + len(old) :]
        return text

    def _path(self, path: Sequence[str], scope: _Scope, keys_read: list[str]) -> list[str]:
        """Returns the path's words, renamed. Adds the key of each value on it to `keys_read`."""

        def table_behind(key: str) -> str:
            keys_read.append(key)
            return self._game.cells[key].type.table if key in self._game.cells else ""

        first, *rest = path
        if first == "rulings" and len(rest) == 1:
            ruling = self._new("ruling", "rulings", rest[0])
            keys_read.append(f"rulings.{ruling}")
            return [first, ruling]
        column = self._new("column", scope.table, first)
        if not first or first in scope.local or first == "row":
            words, table = [first], scope.local.get(first, scope.table if first else "")
        elif scope.table and key_of(scope.table, column) in self._game.cells:
            words, table = [column], table_behind(key_of(scope.table, column))
        elif (top := self._new("top", "", first)) in self._game.tables:
            words, table = [top], top
            # A modifier aims at TABLE.COLUMN. Anywhere else, a row follows the table.
            if len(rest) > 1 or (rest and Name("row", top, rest[0]) in self._names):
                words.append(self._new("row", top, rest.pop(0)))
        else:
            words, table = [top], table_behind(top)
        for word in rest:
            table = table or self._table_that_had(word)
            words.append(self._new("column", table, word))
            table = table_behind(key_of(table, words[-1]))
        return words

    def _table_that_had(self, column: str) -> str:
        tables = self._game.tables
        return next((name for name in tables if Name("column", name, column) in self._names), "")

    def _new(self, kind: str, owner: str, id: str) -> str:
        return self._names.get(Name(kind, owner, id), id)


def _loops(nodes: Sequence[ast.AST]) -> Iterator[tuple[str, str]]:
    """Yields the NAME and TABLE of each `for NAME in TABLE`."""
    for node in nodes:
        match node:
            case ast.comprehension(target=ast.Name(name), iter=ast.Name(table)):
                yield name, table


def _paths(nodes: Sequence[ast.AST]) -> Iterator[list[ast.expr]]:
    """Yields each whole dotted path, as one node for each word. A function's name is no path."""
    skipped = {node.func for node in nodes if isinstance(node, ast.Call)}
    skipped |= {node.value for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node not in skipped:
            path: list[ast.expr] = [node]
            while isinstance(path[0], ast.Attribute):
                path.insert(0, path[0].value)
            yield path


def _word(node: ast.expr) -> str:
    """Returns "" for an expression that a path starts from, as in `(a if b else c).weight`."""
    match node:
        case ast.Name(word) | ast.Attribute(attr=word):
            return word
    return ""


def _is_formula(text: str) -> bool:
    try:
        parse(text)
    except PyrulesError:
        return False
    return True
