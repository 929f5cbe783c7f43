"""House rules: keys of a game file, laid over the game's own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pyrules.errors import Problem, PyrulesError, quoted, require
from pyrules.game.upgrading import upgrade_game

# A house rule adds no inputs, so taking it back never strands what a player typed.
_ALLOWED = ("rules", "ladders", "modifiers", "moves", "warnings", "tables", "tags", "kinds")
_ALLOWED_IN_TABLES = ("rules", "ladders", "moves", "warnings", "rows", "catalog")
_BODIES = {"formula", "text", "cases"}
_MAX_NAMED = 5


def apply_overlays(
    data: Mapping[str, Any], house_rules: Iterable[tuple[str, Mapping[str, Any]]]
) -> tuple[dict[str, Any], dict[str, str]]:
    """Lays (label, overlay) pairs over the data. Also returns each touched key's label."""
    result = dict(data)
    touched = {}
    copied: set[tuple[str, ...]] = set()
    for label, overlay in house_rules:
        try:
            definitions = list(_definitions(upgrade_game(overlay, data), data))
        except PyrulesError as error:
            raise PyrulesError(f"{house_rule_prefix([label] if label else [])}{error}") from None
        for keys, definition in definitions:
            touched[".".join(keys)] = label or "House rule"
            parent = result
            for depth, key in enumerate(keys[:-1], 1):
                if keys[:depth] not in copied:
                    parent[key] = dict(parent.get(key, {}))
                    copied.add(keys[:depth])
                parent = parent[key]
            parent[keys[-1]] = _merge_definition(parent.get(keys[-1]), definition)
    return result, touched


def with_house_rule_named(
    problem: Problem, touched: Mapping[str, str], *, book_is_sound: bool
) -> Problem:
    """A problem of a game under house rules, naming the house rule behind it."""
    labels = [label for key, label in touched.items() if problem.is_within(key)]
    if not labels and book_is_sound:
        # The definition is the book's own, so it must read one that some house rule changed.
        labels = list(dict.fromkeys(touched.values()))
    return problem._replace(message=house_rule_prefix(labels) + problem.message)


def house_rule_prefix(labels: list[str]) -> str:
    """The start of a message about a problem that these house rules cause."""
    if not labels:
        return ""
    names = [quoted(label) for label in labels[:_MAX_NAMED]]
    if len(labels) > _MAX_NAMED:
        names.append("…")
    noun = "house rules" if len(names) > 1 else "house rule"
    return f"With the {noun} {', '.join(names)}: "


def _definitions(
    overlay: Mapping[str, Any], data: Mapping[str, Any]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for kind, name, definition in _entries(overlay, _ALLOWED):
        if kind == "kinds":
            require(name, data.get("kinds", {}), "kind of sheet called")
            for keys, inner in _definitions(definition, data["kinds"][name]):
                yield (kind, name, *keys), inner
        elif kind != "tables":
            yield (kind, name), definition
        elif name not in data.get("tables", {}):
            raise PyrulesError(f"The game has no table {quoted(name)}.")
        else:
            for inner_kind, inner_name, inner in _entries(definition, _ALLOWED_IN_TABLES):
                yield (kind, name, inner_kind, inner_name), inner


def _entries(overlay: object, allowed: tuple[str, ...]) -> Iterator[tuple[str, str, Any]]:
    kinds = overlay if isinstance(overlay, dict) else {str(overlay): None}
    for kind, entries in kinds.items():
        if kind not in allowed or not isinstance(entries, dict):
            raise PyrulesError(f"A house rule can hold {', '.join(allowed)}; not {quoted(kind)}.")
        yield from ((kind, name, definition) for name, definition in entries.items())


def _merge_definition(old: object, new: object) -> object:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    # A new body replaces the old one in any of its forms, and the note that described it.
    dropped = _BODIES | {"note"} if _BODIES & new.keys() else set()
    merged = {key: value for key, value in old.items() if key not in dropped} | new
    return {key: value for key, value in merged.items() if value is not None}
