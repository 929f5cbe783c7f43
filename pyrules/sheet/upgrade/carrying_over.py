"""Moving a character to other rules without losing anything that the player typed."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from pyrules.errors import PyrulesError
from pyrules.game.definitions import Game
from pyrules.game.renames import present_kind, renames_since
from pyrules.paths import Row, parent_of, parse_path
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.meters import meters
from pyrules.sheet.references import open_held, rules_of, with_held
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.renaming import apply_renames
from pyrules.sheet.upgrade.updating import (
    Keys,
    as_stored,
    book_of,
    game_of,
    is_current,
    with_note,
    with_sound_former_entries,
    with_what_fits,
)
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.wording import label_of, own_modifier_text, result_text
from pyrules.sheet.values.work import allow_for_member


class CarriedOver(NamedTuple):
    sheet: Sheet
    set_aside: list[str]
    """What has nothing to act on any more, in the words that were added to the notes."""


def carry_over(before: Sheet, changed: Character) -> CarriedOver:
    """The sheet of `changed`, which is the character of `before` under other rules."""
    allow_for_member()
    old = before.evaluation.checked
    changed = put(changed, ["former_entries"], _picked_entries(old) or ABSENT)
    if not is_current(changed, book := book_of(changed)):
        changed = apply_renames(changed, book) | {"game_version": book.version}
    changed = with_sound_former_entries(_without_listed_entries(changed))
    game = game_of(changed)
    changed = _with_held_carried_over(old, changed, game)
    changed = _with_own_rows(old, changed, game)
    changed, set_aside = with_what_fits(changed, game, partial(_as_shown, old))
    after = Sheet(with_note(changed, set_aside), game)
    # An input that has only now become a meter held a number even when it was full.
    known = {cell.key for cell in old.game.cell_index.meters}
    new = [
        path for path, _ in meters(after.evaluation.checked) if parse_path(path).key not in known
    ]
    return CarriedOver(after.edited(after.character, new) if new else after, set_aside)


def _with_held_carried_over(old: CheckedCharacter, changed: Character, game: Game) -> Character:
    """Carries over the sheets that the character holds. One that doesn't open is left as it is."""
    for former in old.game.refers_to.keys() & old.character.get("sheets", {}):
        kind = (
            former
            if game.version == old.game.version
            else (present_kind(game.file, former, old.game.version))
        )
        if kind not in game.refers_to or kind not in changed.get("sheets", {}):
            continue
        with suppress(PyrulesError):
            held = open_held(old, former)
            moved = cast(Character, {**changed["sheets"][kind], **rules_of(changed)})
            moved = {"sheet_kind": former, **moved}
            after = carry_over(Sheet(held.character, held.game), moved).sheet
            changed = with_held(changed, kind, after.character)
    return changed


def _picked_entries(old: CheckedCharacter) -> dict[str, dict[str, Any]]:
    """Table → the definitions of the entries that the character's rows come from."""
    entries: dict[str, dict[str, Any]] = {}
    keys = [entry.key for entry in old.picks.values()]
    # An entry names those that it grants, even where the player has removed their rows.
    keys += [grant.entry for entry in old.picks.values() for grant in entry.grants]
    for key in reversed(keys):
        catalog = old.game.spec["tables"][key.table]["catalog"]
        entries.setdefault(key.table, {})[key.id] = catalog[key.id]
    return entries


def _without_listed_entries(character: Character) -> Character:
    """Only an entry that the new rules lack is a former one."""
    tables = game_of(put(character, ["former_entries"], ABSENT)).tables
    former = {
        name: unlisted
        for name, entries in character.get("former_entries", {}).items()
        if name in tables
        and (unlisted := {k: v for k, v in entries.items() if k not in tables[name].catalog})
    }
    return put(character, ["former_entries"], former or ABSENT)


def _as_shown(old: CheckedCharacter, keys: Keys, value: Any) -> list[str]:
    """What a player had under keys of the character, as the sheet showed it before."""
    match keys:
        case (*_, "rulings", id) if ruling := old.game.rulings.get(id):
            return [] if value == ruling.default else [ruling.in_words(value)]
        case ("overrides", path) if path in old.character.get("overrides", ()):
            why = f" ({value['label']})" if value.get("label") else ""
            return [f"{label_of(path, old)} overridden to {value['value']}{why}"]
        case ("modifiers", id) if value == old.character.get("modifiers", {}).get(id):
            effect = own_modifier_text(value, old)
            return [f"{value['label'] or 'Modifier'}: {effect}"]
        case ("values", *parts):
            if typed := {path: old.typed[path] for path in _under(old, parts) if path in old.typed}:
                return [
                    f"{label_of(path, old)}: {result_text(path, entry, old)}"
                    for path, entry in typed.items()
                    if entry != old.game.prefilled.get(path)
                ]
    return as_stored(keys, value)


def _under(old: CheckedCharacter, keys: list[str]) -> list[str]:
    """The paths of an input, a row or a whole table."""
    table = old.game.tables.get(keys[0])
    if not table or len(keys) > 2:
        return [".".join(keys)]
    rows = [Row.of(*keys)] if keys[1:] else old.rows[keys[0]]
    return [f"{row}.{column}" for row in rows for column in table.columns]


def _with_own_rows(old: CheckedCharacter, character: Character, game: Game) -> Character:
    """A row that the rules no longer supply becomes the player's own, if they made use of it."""
    aims = [*character.get("overrides", {}), *old.modifiers]
    used = {parent_of(aim) for aim in aims} | set(old.typed.values())
    renames = dict(renames_since(game.spec, old.game.version))
    for name, table in old.game.tables.items():
        entered = character.get("values", {}).get(name, {})
        for row in table.rows if name in game.tables else ():
            if row in game.tables[name].rows or not old.has(row) or row in renames:
                continue
            if row.id in entered or row in used:
                character = put(character, ["values", name, row.id], old.row_in_full(row))
    for row, entry in old.picks.items():
        catalog = game.tables[row.table].catalog if row.table in game.tables else {}
        columns = character.get("values", {}).get(row.table, {}).get(row.id) or {}
        if columns.get("entry") == entry.key.id and entry.key.id not in catalog:
            character = put(character, ["values", row.table, row.id], old.row_in_full(row))
    return character
