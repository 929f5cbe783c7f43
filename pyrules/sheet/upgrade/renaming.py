"""A character of an earlier version of its game, under today's names.

This works on what is stored, before that is checked, so any part of `values` may be misshapen.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, cast

from pyrules.game import registry
from pyrules.game.creation_steps import TEXTS
from pyrules.game.definitions import CHARACTER, Game, Input
from pyrules.game.renames import Name, parse_name, present_kind, renames_since
from pyrules.paths import Row, parse_path, split_key
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, house_rule_id, state_key
from pyrules.sheet.values.grants import GRANTED


def apply_renames(character: Character, game: Game) -> Character:
    """The character after the game's `renames`, which are made in their order."""
    if "campaign" in character and "game_version" in character["campaign"]:
        campaign = put(character["campaign"], ["game_version"], ABSENT)
        if character["campaign"]["game_version"] == game.version:
            # The character has just joined a campaign that has today's names already.
            alone = apply_renames(put(character, ["campaign"], ABSENT), game)
            return put(alone, ["campaign"], campaign)
        character = character | {"campaign": campaign}
    character = _with_present_kinds(character, game)
    renames = _renames(game, character.get("game_version", ""))
    if not renames and game.kind == CHARACTER:
        return character
    copy: dict[str, Any] = {k: v if k == "game_file" else deepcopy(v) for k, v in character.items()}
    # Earlier answers are kept in the shape of a character, so they are renamed as one is.
    earlier = (each for task in copy.get("earlier_answers", {}).values() for each in task.values())
    parts = [copy, *(each for each in earlier if _has_only_answers(each))]
    for old, new in renames:
        _rename_in_choices(copy, old, new)
        for part in parts:
            _rename(part, old, new)
    # A reference is known by its column and its table, which only now have today's names.
    for index, (old, new) in enumerate(renames):
        if old.kind in ("row", "top"):
            table = old.owner
            for later, name in renames[index:]:
                table = name if later == ("top", "", table) else table
            _follow_in_chosen(copy, table, old.id, new, game)
            for part in parts:
                _follow(part, table, old.id, new, game)
    _rename_in_overlays(copy, game)
    return cast(Character, copy)


def _with_present_kinds(character: Character, game: Game) -> Character:
    """A held sheet is renamed when it is opened, so it has to keep the version that it is of."""
    version = character.get("game_version", "")
    if "sheet_kind" in character:
        character = character | {"sheet_kind": game.kind}
    if "sheets" not in character:
        return character
    sheets: dict[str, Any] = {
        present_kind(game.file, kind, version): {"game_version": version or game.version, **held}
        for kind, held in character["sheets"].items()
    }
    return put(character, ["sheets"], sheets)


def catalogs_overlay(entries: Mapping[str, Any]) -> dict[str, Any]:
    """Entries by table, as keys of a game file."""
    return {"tables": {table: {"catalog": each} for table, each in entries.items()}}


def _rename_in_overlays(character: dict[str, Any], game: Game) -> None:
    """Renames what the character carries of a game file: house rules and former entries."""
    campaign, former = character.get("campaign", {}), character.get("former_entries", {})
    if not (campaign.get("house_rules") or former):
        return
    # This reads the game file's schema, which ordinary play doesn't need.
    from pyrules.game.overlay_renames import rename_overlays

    rules = campaign.get("house_rules", {})
    overlays, version = (
        [rule["overlay"] for rule in rules.values()],
        character.get("game_version", ""),
    )
    if game.kind == CHARACTER:
        entries, *overlays = rename_overlays([catalogs_overlay(former), *overlays], game, version)
    else:
        # Its former entries are of its own kind, but house rules are written for the whole game.
        [entries] = rename_overlays([catalogs_overlay(former)], game, version)
        if rules:
            whole = registry.variant(game.id, character.get("game_file"), [])
            overlays = rename_overlays(overlays, whole, version)
    if former:
        tables = entries["tables"].items()
        character["former_entries"] = {name: table["catalog"] for name, table in tables}
    if rules:
        campaign["house_rules"] = {}
        for (id, rule), overlay in zip(rules.items(), overlays, strict=True):
            new_id = _house_rule_id_after(id, rule["overlay"], overlay)
            campaign["house_rules"][id if new_id in rules else new_id] = rule | {"overlay": overlay}


def _house_rule_id_after(id: str, before: Any, after: Any) -> str:
    """A house rule that is filed under the key of its one definition moves with that."""
    old_keys, new_keys = [], []
    while all(isinstance(each, dict) and len(each) == 1 for each in (before, after)):
        [(old_key, before)], [(new_key, after)] = before.items(), after.items()
        old_keys.append(old_key)
        new_keys.append(new_key)
        if house_rule_id(".".join(old_keys)) == id:
            return house_rule_id(".".join(new_keys))
    return id


def renamed_paths(paths: Iterable[str], game: Game, version: str) -> dict[str, str]:
    """What each path of an earlier version is called today."""
    today = {path: path for path in paths}
    for old, new in _renames(game, version):
        today = {first: _path_after(path, old, new) for first, path in today.items()}
    return today


def _renames(game: Game, version: str) -> list[tuple[Name, str]]:
    renames = [
        (parse_name(old), parse_name(new).id) for old, new in renames_since(game.spec, version)
    ]
    # An entry's granted row is named after it.
    return [
        (old._replace(id=old.id + suffix), new + suffix)
        for old, new in renames
        for suffix in (("", GRANTED) if old.kind == "row" else ("",))
    ]


def with_former_rows(character: Character, game: Game) -> Character:
    """With the rows that the game no longer supplies, where the character makes use of them."""
    for name, table in game.spec.get("tables", {}).items():
        for id, columns in table.get("former_rows", {}).items():
            values = character.get("values", {})
            rows = values.get(name, {})
            if isinstance(rows, dict) and _uses(character, Row.of(name, id), game):
                own = rows.get(id, {})
                if isinstance(own, dict):
                    values = values | {name: rows | {id: columns | own}}
                    character = character | {"values": values}
    return character


def _uses(character: Any, row: Row, game: Game) -> bool:
    aims = [
        *character.get("overrides", ()),
        *(m["to"] for m in character.get("modifiers", {}).values()),
    ]
    return (
        row.id in character.get("values", {}).get(row.table, ())
        or any(parse_path(aim).row == row for aim in aims)
        or any(
            holder.get(cell.name) == row.id
            for cell in game.cell_index.pointers
            if cell.type.table == row.table
            for holder in _holders(character, cell.key)
        )
    )


def _rename(character: dict[str, Any], old: Name, new: str) -> None:
    kind, owner, id = old
    values, order = character.get("values", {}), character.get("order", {})
    if kind == "choice":
        name = parse_path(owner).name.removeprefix("rulings.")
        holders = (
            _rulings(character) if owner.startswith("rulings.") else _holders(character, owner)
        )
        for holder in holders:
            _replace(holder, name, id, new)
        _replace_overrides(character, owner, id, new)
        return
    if kind == "ruling":
        holders = _rulings(character)
        _replace_in_list(character, "confirmed", id, new)
    elif kind == "row":
        holders = iter([values.get(owner)])
        _replace_in_list(order, owner, id, new)
    else:
        holders = iter([values, order]) if kind == "top" else _rows(character, owner)
    for holder in holders:
        _rekey(holder, id, new)
    for modifier in character.get("modifiers", {}).values():
        modifier["to"] = _path_after(modifier["to"], old, new)
        if kind == "top":
            _replace(modifier, "until", id, new)
    for path in list(character.get("overrides", ())):
        _rekey(character["overrides"], path, _path_after(path, old, new))


def _has_only_answers(kept: Mapping[str, Any]) -> bool:
    return kept.keys() <= {"values", *TEXTS} and isinstance(kept.get("values"), dict)


def _rename_in_choices(character: dict[str, Any], old: Name, new: str) -> None:
    """Renames the keys under which answers are kept, and the choices that wait."""
    for by_state in character.get("earlier_answers", {}).values():
        for key in list(by_state):
            _rekey(by_state, key, state_key(_state_after(p, old, new) for p in key.split("*")))
    is_choice = old[:2] == ("row", "choices")
    for id in list(character.get("chosen", ())):
        # It is TABLE.ROW.CHOICE, and perhaps a level.
        parts = list(split_key(id))
        if is_choice and parts[2:3] == [old.id]:
            parts[2] = new
        row = _row_after(".".join(parts[:2]), old, new)
        _rekey(character["chosen"], id, ".".join([row, *parts[2:]]))
    for waiting in character.get("choices", {}).values() if is_choice else ():
        _replace(waiting, "choice", old.id, new)


def _state_after(part: str, old: Name, new: str) -> str:
    """`part` is TABLE.ROW, or INPUT:VALUE, where the value may be a row."""
    path, colon, value = part.partition(":")
    if old == ("choice", path, value):
        return f"{path}:{new}"
    value = _row_after(value, old, new) if "." in value else value
    return _row_after(path, old, new) + colon + value


def _row_after(row: str, old: Name, new: str) -> str:
    table, id = Row(row).table, Row(row).id
    if old == ("top", "", table):
        return new + row.removeprefix(table)
    return f"{table}.{new}" if old == ("row", table, id) else row


def _follow_in_chosen(
    character: dict[str, Any], table: str, old: str, new: str, game: Game
) -> None:
    """Renames the options that are entries or rows of `table` or, without one, inputs."""
    for id in character.get("chosen", ()):
        choices = [game.choices.get(name) for name in split_key(id)[2:3]]
        if any(choice and choice.targets.table == table for choice in choices):
            _replace_in_list(character["chosen"], id, old, new)


def _follow(character: dict[str, Any], table: str, old: str, new: str, game: Game) -> None:
    """Renames what points to a row of `table` or, without one, to an input."""
    for row in _rows(character, table):
        _replace(row, "entry", old, new)
    for key, cell in game.cells.items():
        is_pointer = isinstance(cell.origin, Input) and cell.origin.is_pointer
        if cell.type.table == table if table else is_pointer:
            for holder in _holders(character, key):
                _replace(holder, cell.name, old, new)


def _path_after(path: str, old: Name, new: str) -> str:
    parts = list(parse_path(path).parts)
    index = {"top": 0, "row": 1, "column": 2}.get(old.kind, 3)
    if parts[index : index + 1] == [old.id] and old.owner in ("", parts[0]):
        parts[index] = new
    return ".".join(parts)


def _rulings(character: Mapping[str, Any]) -> Iterator[Any]:
    yield character.get("rulings", {})
    yield character.get("campaign", {}).get("rulings", {})


def _rows(character: Mapping[str, Any], table: str) -> Iterator[Any]:
    rows = character.get("values", {}).get(table)
    if isinstance(rows, dict):
        yield from (row for row in rows.values() if isinstance(row, dict))


def _holders(character: Mapping[str, Any], key: str) -> Iterator[Any]:
    """The mappings that may have an entry for the definition `key`."""
    table = parse_path(key).table
    return _rows(character, table) if table else iter([character.get("values", {})])


def _replace_overrides(character: Mapping[str, Any], key: str, old: str, new: str) -> None:
    for path, override in character.get("overrides", {}).items():
        if parse_path(path).key == key:
            _replace(override, "value", old, new)


def _replace(holder: dict[str, Any], key: str, old: str, new: str) -> None:
    if holder.get(key) == old:
        holder[key] = new


def _replace_in_list(holder: dict[str, Any], key: str, old: str, new: str) -> None:
    if key in holder:
        holder[key] = [new if id == old else id for id in holder[key]]


def _rekey(holder: object, old: str, new: str) -> None:
    """Keeps the order of rows. Where the new name is taken, the old one is left to be set aside."""
    if isinstance(holder, dict) and old in holder and new not in holder:
        items = [(new if key == old else key, value) for key, value in holder.items()]
        holder.clear()
        holder.update(items)
