"""The names that fit a key, so that a form can offer them to pick from."""

from itertools import islice
from typing import Any

from pyrules.game.checking.inputs import is_number
from pyrules.game.definitions import CHARACTER
from pyrules.game.kinds import as_game, key_within, locally
from pyrules.game.reading.scanning import Key
from pyrules.make.captions import title_at
from pyrules.make.keywords import keyword_at
from pyrules.make.names import Names, home_of_names
from pyrules.make.source import table_at
from pyrules.view.models.game import Option

MAX_OPTIONS = 500

_VALUES = "inputs rules ladders"
_SHOWN = f"{_VALUES} moves tables grids"
# MODEL.KEY → the kinds of definition that it takes. "numbers" means inputs that hold a number.
WANTED = {
    "StepSpec.set": "inputs",
    "StepSpec.add": "tables",
    "StepSpec.move": "moves",
    "StepSpec.choose": "choices",
    "StepSpec.on": "kinds",
    "GameSpec.refers_to": "kinds",
    "KindSpec.refers_to": "kinds",
    "ChoiceSpec.pick": "tables",
    "ChoiceSpec.spend": "numbers",
    "ChoiceSpec.ask": "inputs",
    "TaskSpec.spend": "numbers",
    "TaskSpec.assign": "inputs",
    "TaskSpec.ask": "inputs tables",
    "TaskSpec.rests_on": "inputs tables",
    "TaskSpec.pick": "tables",
    "TaskSpec.cost": "numbers",
    "TaskSpec.move": "moves",
    "TaskSpec.show": _SHOWN,
    "CreationStepSpec.watch": _VALUES,
    "SectionSpec.show": _SHOWN,
    "RowsSpec.table": "tables",
    "RowsSpec.show": _SHOWN,
    "RowsSpec.more": _SHOWN,
    "InputSpec.table": "tables",
    "InputSpec.among": "numbers",
    "InputSpec.tags": "tags",
    "PromptSpec.table": "tables",
    "RuleSpec.like": "rules",
    "RuleSpec.tags": "tags",
    "MoveSpec.like": "rules",
    "ModifierSpec.to": "tags rules numbers",
    "GivenModifierSpec.to": "tags rules numbers",
    "GivenModifierSpec.until": "moves",
    "CatalogEntrySpec.grants": "numbers rules",
    "GrantSpec.to": "tags rules numbers",
    "GrantSpec.choose": "choices",
    "GrantSpec.entry": "",
    "GrantSpec.on": "",
    "WarningSpec.about": _VALUES,
}
# These can be named although no game defines them.
_GIVEN = {
    "StepSpec.on": {"target": "The move’s target"},
    "GrantSpec.on": {CHARACTER: "The character"},
    "TaskSpec.ask": {"name": "The character’s name", "notes": "The character’s notes"},
    "GivenModifierSpec.until": {"roll": "The next roll"},
}


def candidates(data: dict[str, Any], key: Key) -> list[Option]:
    """Lists the names that fit the value at `key`, or its items. Paths to rows are not listed."""
    model = keyword_at(data, key[:-1]).model
    place = f"{model}.{key[-1]}"
    if place not in WANTED:
        return []
    wants_columns = (model == "RowsSpec" and key[-1] != "table") or place == "TaskSpec.cost"
    found = _GIVEN.get(place, {}) | {
        name: title_at(at, table_at(data, *at))
        for name, at in Names(data, key).first.items()
        if _is_among(data, at, WANTED[place].split())
        and at != key[:-1]
        and (len(key_within(at)) == 4 or not wants_columns)
    }
    if place in ("ModifierSpec.to", "GrantSpec.to"):
        found |= _columns(as_game(data, home_of_names(data, key)))
    if place == "GrantSpec.entry":
        found |= _entries(*locally(data, key))
    # A grant is a name and an amount.
    amount = " +1" if key[-1] == "grants" else ""
    listed = [Option(id=name + amount, label=words + amount) for name, words in found.items()]
    return listed if len(listed) <= MAX_OPTIONS else []


def _columns(data: dict[str, Any]) -> dict[str, str]:
    """TABLE.COLUMN → its label, for those that a modifier can act on."""
    return {
        f"{table}.{name}": f"{title_at((table,), spec)}: {title_at((name,), column)}"
        for table, spec in table_at(data, "tables").items()
        for kind in ("inputs", "rules")
        for name, column in table_at(spec, kind).items()
        if _is_among(data, ("tables", table, kind, name), ["rules", "numbers"])
    }


def _entries(data: dict[str, Any], key: Key) -> dict[str, str]:
    """TABLE.ENTRY → its name, for every entry but the one that `key` lies in."""
    return {
        f"{table}.{id}": f"{title_at((table,), spec)}: {title_at((id,), entry)}"
        for table, spec in table_at(data, "tables").items()
        for id, entry in islice(table_at(spec, "catalog").items(), MAX_OPTIONS + 1)
        if ("tables", table, "catalog", id) != key[:4]
    }


def _is_among(data: dict[str, Any], definition: Key, kinds: list[str]) -> bool:
    kind = definition[-2] if len(definition) > 1 else ""
    return kind in kinds or (
        kind == "inputs" and "numbers" in kinds and is_number(table_at(data, *definition))
    )
