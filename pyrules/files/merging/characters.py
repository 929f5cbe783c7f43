"""What is particular to merging characters: their game's version, their rows and their texts."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.files.merging.deltas import UNKNOWN, Delta, Keys, Shape, deltas
from pyrules.letters import free_id
from pyrules.paths import Row, key_of, parse_path
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.work import allow_for_member

Data = Mapping[str, Any]

# It leaves room for a number within the length of a new id.
_MAX_STEM = 30
_OWN_LISTS = (("modifiers",), ("counters",), ("foes",), ("choices",))


class Aligned(NamedTuple):
    """Three versions under one game, in which one id means one row."""

    base: Any
    mine: Data
    theirs: Data


def open_character(data: Data) -> Sheet:
    allow_for_member()
    return Sheet(data)


def character_deltas(base: Any, mine: Data, theirs: Data) -> tuple[Data, list[Delta]]:
    """Returns my character, aligned with theirs, and the deltas that apply to it."""
    versions = _under_one_game(base, mine, theirs)
    sheets = [open_character(versions.mine), open_character(versions.theirs)]
    versions = Aligned(versions.base, sheets[0].character, sheets[1].character)
    supplied = {row for sheet in sheets for row in _supplied_rows(sheet)}
    if versions.base is not UNKNOWN:
        versions = _with_distinct_ids(versions, supplied)
    shapes = partial(_shape, sheets[0], supplied)
    return versions.mine, list(deltas(*versions, shapes))


def campaign_shape(keys: Keys) -> Shape:
    match keys:
        case ("name",):
            return "text"
        case ("gm_only", "notes"):
            return "notes"
        case ("gm_only", "creatures"):
            return "entries"
        case ("set_aside",):
            return "set"
        case ("game_file",):
            return "value"
    return "entries" if len(keys) == 1 else "value"


def _shape(sheet: Sheet, supplied: set[Row], keys: Keys) -> Shape:
    match keys:
        case ("notes",):
            return "notes"
        case ("name",):
            return "text"
        case ("confirmed",):
            return "set"
        case ("former_entries", _):
            return "entries"
        case ("earlier_answers", _):
            return "entries"
        case ("earlier_answers", _, _):
            return "either"
        case ("order", _):
            return "order"
        case ("game_file",):
            return "value"
        case ("campaign",) | ("modifiers" | "counters" | "foes", _):
            return "record"
        case ("campaign", *inside):
            return campaign_shape(tuple(inside))
        case ("values", table) if table in sheet.game.tables:
            return "entries"
        case ("values", table, id):
            return "supplied" if Row.of(table, id) in supplied else "record"
        case ("values", *parts) if parts:
            cell = sheet.game.cells.get(key_of(parts[0], parts[2]) if parts[1:] else parts[0])
            return "text" if cell and cell.type.kind == "text" else "value"
    return "entries" if len(keys) == 1 else "value"


def _supplied_rows(sheet: Sheet) -> Iterator[Row]:
    """The rows that the rules bring, which no player has added."""
    yield from sheet.evaluation.checked.grantors
    for table in sheet.game.tables.values():
        yield from table.rows


def _under_one_game(base: Any, mine: Data, theirs: Data) -> Aligned:
    """Where one side took another version of its game, the others' values follow its renames."""
    if base is UNKNOWN:
        return Aligned(base, mine, theirs)
    was, my_game, their_game = (side.get("game_file", ABSENT) for side in (base, mine, theirs))
    if my_game != their_game and was in (my_game, their_game):
        game_file = their_game if was == my_game else my_game
        with suppress(PyrulesError):  # The game is then a change like any other, and may clash.
            sides = (put(side, ["game_file"], game_file) for side in (base, mine, theirs))
            return Aligned(*(open_character(side).character for side in sides))
    with suppress(PyrulesError):  # The base is only used for comparing, so it needn't be valid.
        base = open_character(base).character
    return Aligned(base, mine, theirs)


def _with_distinct_ids(versions: Aligned, supplied: set[Row]) -> Aligned:
    """Gives new ids where both sides added different things under one id."""
    base, mine, theirs = versions
    tables = [("values", name) for name, rows in mine["values"].items() if isinstance(rows, dict)]
    for keys in [*tables, *_OWN_LISTS]:
        was, my, their = (_entries(side, keys) for side in (base, mine, theirs))
        taken = {*was, *my, *their}
        for id in sorted(my.keys() & their.keys()):
            if my[id] == their[id] or Row.of(keys[-1], id) in supplied:
                continue
            if id not in was:
                # The contents decide which one is renamed, so that two devices reach the same ids.
                moving = max(my[id], their[id], key=_as_text)
                taken.add(new := free_id(_id_by_contents(id, moving), taken))
                if moving is my[id]:
                    mine = _with_id(mine, keys, id, new)
                else:
                    theirs = _with_id(theirs, keys, id, new)
            elif (new := _id_after_move(id, was, their)) and new not in my:
                base, mine = (_with_id(side, keys, id, new) for side in (base, mine))
            elif (new := _id_after_move(id, was, my)) and new not in their:
                base, theirs = (_with_id(side, keys, id, new) for side in (base, theirs))
    return Aligned(base, mine, theirs)


def _entries(character: Data, keys: Keys) -> Data:
    for key in keys:
        character = character.get(key, {})
    return character


def _id_after_move(id: str, was: Data, now: Data) -> str:
    """The new id that an earlier merge gave this entry to end a clash of ids, or else ""."""
    new = _id_by_contents(id, was[id])
    return new if new in now and new not in was else ""


def _id_by_contents(id: str, entry: Data) -> str:
    """An id made from the entry's contents, so that its sender can work out the same one."""
    return f"{id[:_MAX_STEM].rstrip('_')}_{zlib.crc32(_as_text(entry).encode()) % 100_000}"


def _as_text(entry: Data) -> str:
    return json.dumps(entry, sort_keys=True)


def _with_id(character: Data, keys: Keys, old: str, new: str) -> Data:
    """Changes one entry's id, along with everything in the character that refers to it."""
    if keys[0] == "values":
        character = _with_references_moved(character, Row.of(keys[1], old), Row.of(keys[1], new))
    entries = _entries(character, keys)
    return put(character, keys, {new if id == old else id: each for id, each in entries.items()})


def _with_references_moved(character: Data, old: Row, new: Row) -> Data:
    def moved(path: str) -> str:
        parsed = parse_path(path)
        return f"{new}.{parsed.name}" if parsed.row == old else path

    for path in open_character(character).evaluation.checked.pointers.get(old, ()):
        character = put(character, ["values", *parse_path(path).parts], new.id)
    for id, modifier in character.get("modifiers", {}).items():
        aims = {key: moved(modifier[key]) for key in ("to", "until") if key in modifier}
        character = put(character, ["modifiers", id], modifier | aims)
    if overrides := character.get("overrides"):
        character = put(character, ["overrides"], {moved(k): v for k, v in overrides.items()})
    if chosen := character.get("chosen"):
        keys = {id: id.replace(old, new, 1) if id.startswith(f"{old}.") else id for id in chosen}
        character = put(character, ["chosen"], {keys[id]: each for id, each in chosen.items()})
    if order := character.get("order", {}).get(old.table):
        ids = [new.id if id == old.id else id for id in order]
        character = put(character, ["order", old.table], ids)
    return character
