"""Editing a character. Each function returns the new character and a line for the history."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain
from math import ceil, prod
from typing import Any, Literal, TypeVar

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.values import Number, Row, Unresolved, Value, number_text, signed_text
from pyrules.game.definitions import CHARACTER, Cell, Game, Input
from pyrules.game.typed import fit_number, fold_name, read_ruling, read_typed, text_of, to_stored
from pyrules.letters import free_id
from pyrules.paths import parse_path
from pyrules.schema import FORMAT
from pyrules.sheet.actions import Action
from pyrules.sheet.bonus import waiting_bonus, with_bonus
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, Counter, Override, OwnModifier
from pyrules.sheet.references import refer
from pyrules.sheet.values.checked import CheckedCharacter, operation_of
from pyrules.sheet.values.effects import apply_effects
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.grants import picks_in
from pyrules.sheet.values.typed_values import NOT_TYPED
from pyrules.sheet.values.wording import (
    bonus_unit,
    label_of,
    named_effect,
    operation_text,
    result_text,
)

Edit = tuple[Character, str]
Switched = TypeVar("Switched", OwnModifier, Override)


def blank(game: Game) -> Character:
    starts = _starts(cell for cell in game.cells.values() if not cell.table)
    character = Character(format=FORMAT, game=game.id, name="", values=starts)
    return character if game.kind == CHARACTER else character | {"sheet_kind": game.kind}


def edit(evaluation: Evaluation, action: Action) -> Edit:
    checked = evaluation.checked
    match action["do"]:
        case "set":
            return set_value(checked, action["path"], action["value"])
        case "adjust":
            return adjust(evaluation, action["path"], action["by"])
        case "add_row":
            name, entry = action.get("name", ""), action.get("entry", "")
            return add_row(checked, action["table"], name, entry)
        case "remove_row":
            return remove_row(checked, action["table"], action["row"])
        case "move_row":
            return move_row(checked, action["table"], action["row"], action["to"])
        case "modifier":
            return put_modifier(checked, action.get("id", ""), action["modifier"])
        case "switch":
            return switch_modifier(checked, action["id"], on=action["on"])
        case "bonus":
            waiting = action.get("to", waiting_bonus(checked.character))
            return set_bonus(checked, waiting + action.get("by", 0))
        case "override":
            return put_override(checked, action["path"], action["override"])
        case "refer":
            return refer(checked, action["kind"], action["sheet"])
        case "counter":
            return put_counter(checked, action.get("id", ""), action["counter"])
    raise PyrulesError(f"There is no action called {quoted(action['do'])}.")


def set_value(checked: CheckedCharacter, path: str, entry: object) -> Edit:
    character, game = checked.character, checked.game
    if path in ("name", "notes"):
        text = "" if entry is None else text_of(entry)
        label = f"Name: {text}" if path == "name" else "Edited the notes"
        return put(character, [path], text), label
    if path == "portrait" and path not in game.cells:
        label = "New portrait" if entry else "Removed the portrait"
        return put(character, [path], entry or ABSENT), label
    with under(path):
        if path.startswith("rulings."):
            name = path.removeprefix("rulings.")
            choice, ruling = read_ruling(name, entry, game), game.rulings[name]
            confirmed = list(dict.fromkeys([*character.get("confirmed", ()), name]))
            character = put(character, ["confirmed"], confirmed) if ruling.ask else character
            return put(character, ["rulings", name], choice), ruling.in_words(choice)
        value = read_typed(entry, field := input_at(checked, path))
        if isinstance(value, Row):
            value = checked.row_meant(value, field)
    shown = (value is not None or field.none) and result_text(path, value, checked)
    shown = shown or "cleared"
    return with_input(character, path, value), f"{label_of(path, checked)}: {shown}"


def adjust(evaluation: Evaluation, path: str, by: int) -> Edit:
    checked = evaluation.checked
    if path.startswith("counters."):
        id = path.removeprefix("counters.")
        require(id, checked.character.get("counters", {}), "counter called")
        counter = checked.character["counters"][id]
        return put_counter(checked, id, counter | {"value": counter["value"] + by})
    with under(path):
        field = input_at(checked, path)
    if field.type.kind != "number":
        raise PyrulesError(f"This is {field.type}, so it has no steps.", path)
    try:
        typed = input_after_change(evaluation, path, by)
    except Unresolved:
        typed = fit_number(field, by)
    if typed is None:
        shown = result_text(path, evaluation.result(path)[0], checked)
        return checked.character, f"{label_of(path, checked)}: {shown}"
    return set_value(checked, path, typed)


def input_after_change(evaluation: Evaluation, path: str, by: Number) -> Number | None:
    """What an input must hold for its shown value to move by this much; None if it can't move."""
    cell, local = evaluation.checked.cell(path), parse_path(path).local
    field = input_at(evaluation.checked, path)
    typed, effects, _, shown = evaluation.workings(cell, path, local)
    acting = [effect for effect in effects if not effect.reason]
    if not any(effect.operation in ("set", "replace") for effect in acting):
        unbounded = apply_effects(typed, [e for e in acting if e.operation not in ("min", "max")])
        if (unbounded - shown) * by < 0:
            by -= unbounded - shown  # A step away from a bound starts at that bound.
        factor = prod(effect.amount for effect in acting if effect.operation == "times")
        if factor not in (0, 1):
            by = Fraction(by) / factor
            by = by if field.fractions or by < 0 else ceil(by)
    moved: Number = fit_number(field, typed + by)
    if field.stays_full and (most := evaluation.maximum(field, local)) is not None:
        moved = min(moved, most)
    return None if moved == typed else moved


def add_row(checked: CheckedCharacter, table: str, name: str = "", entry: str = "") -> Edit:
    """`entry` is an id from the table's catalog. An entry's name, as `name`, picks it too."""
    require(table, checked.game.tables, "table called")
    definition, name = checked.game.tables[table], name.strip()
    if not entry and fold_name(name) in definition.entry_ids:
        entry, name = definition.entry_ids[fold_name(name)], ""
    values: dict[str, Value] = {}
    if entry:
        require(entry, definition.catalog, "entry called")
        picked = definition.catalog[entry]
        values = {"entry": entry, "name": picked.name}
        if definition.copies_entries:
            values = dict(picked.values)
    values["name"] = name or values.get("name") or f"New {definition.singular}"
    return with_row(checked, checked.character, table, values), f"Added {values['name']}"


def remove_row(checked: CheckedCharacter, table: str, id: str) -> Edit:
    row = _row(checked, table, id)
    return without_row(checked, checked.character, row), f"Removed {checked.name_of(row)}"


def move_row(checked: CheckedCharacter, table: str, id: str, to: int) -> Edit:
    row = _row(checked, table, id)
    order = [other.id for other in checked.rows[table] if other != row]
    order.insert(max(to, 0), id)
    return put(checked.character, ["order", table], order), f"Moved {checked.name_of(row)}"


def put_modifier(checked: CheckedCharacter, id: str, modifier: OwnModifier | None) -> Edit:
    if modifier is None:
        return _removal(checked, "modifiers", id)
    amount = checked.read_modifier(modifier)
    operation = operation_of(modifier)
    if operation != "times":
        with under(operation):
            _refuse_fraction(checked, modifier["to"], amount)
    label = named_effect(modifier["label"] or "Modifier", operation_text(operation, amount))
    modifier = _switch_kept(modifier, checked.character.get("modifiers", {}).get(id))
    id = id or free_id(modifier["label"], checked.character.get("modifiers", {}))
    return put(checked.character, ["modifiers", id], modifier), _switch_label(label, modifier)


def switch_modifier(checked: CheckedCharacter, id: str, *, on: bool) -> Edit:
    modifier = checked.character.get("modifiers", {}).get(id)
    if modifier is None:
        raise PyrulesError("That modifier has ended, or was removed.")
    return put_modifier(checked, id, modifier | {"on": on})


def set_bonus(checked: CheckedCharacter, bonus: int) -> Edit:
    label = f"{signed_text(bonus)}{bonus_unit(checked.game)} on the next roll"
    character = with_bonus(checked.character, checked.game, bonus)
    return character, label if bonus else "No bonus on the next roll"


def put_override(checked: CheckedCharacter, path: str, override: Override | None) -> Edit:
    with under(path):
        checked.cell(path)
        value = override and checked.read_override(path, override["value"])
        earlier = checked.character.get("overrides", {}).get(path)
        _refuse_fraction(checked, path, value)
    label = label_of(path, checked)
    if override is None:
        return put(checked.character, ["overrides", path], ABSENT), f"{label}: override removed"
    override = _switch_kept(override, earlier)
    label = f"{label} overridden to {result_text(path, value, checked)}"
    label += f" ({override['label']})" if override.get("label") else ""
    return put(checked.character, ["overrides", path], override), _switch_label(label, override)


def put_counter(checked: CheckedCharacter, id: str, counter: Counter | None) -> Edit:
    if counter is None:
        return _removal(checked, "counters", id)
    id = id or free_id(counter["label"], checked.character.get("counters", {}))
    label = f"{counter['label']}: {number_text(counter['value'])}"
    return put(checked.character, ["counters", id], counter), label


def input_at(checked: CheckedCharacter, path: str) -> Input:
    field = checked.cell(path).origin
    if not isinstance(field, Input):
        raise PyrulesError(NOT_TYPED)
    return field


def with_input(character: Character, path: str, value: Value) -> Character:
    return put(character, ["values", *parse_path(path).parts], to_stored(value))


def with_row(
    checked: CheckedCharacter, character: Character, table: str, values: Mapping[str, Value]
) -> Character:
    """A row with the name of a catalog's entry refers to that entry."""
    definition = checked.game.tables[table]
    if definition.single:
        for old in (row for row in checked.rows[table] if row not in checked.grantors):
            character = without_row(checked, character, old)
    name = str(values.get("name") or definition.singular)
    row: dict[str, Any] = {"name": name, **_starts(definition.columns.values())}
    id = None
    if definition.catalog and not definition.copies_entries:
        id = values.get("entry") or definition.entry_ids.get(fold_name(name))
    if id:
        row = {"entry": id}
    row |= {column: to_stored(value) for column, value in values.items()}
    # An id that something still points to is taken too, or that pointer would land on the new row.
    others = chain(definition.rows, checked.pointers, checked.rows[table])
    taken = {other.id for other in others if other.table == table}
    taken.update(character.get("values", {}).get(table, ()))
    return put(character, ["values", table, free_id(str(id or name), taken)], row)


def without_row(checked: CheckedCharacter, character: Character, row: Row) -> Character:
    """What it granted goes too. Whatever refers to any of these falls back, or is dropped."""
    if row in checked.game.fixed_rows:
        raise PyrulesError(f"The rules rely on {quoted(checked.name_of(row))}, so it stays.")
    supplied = row in checked.game.tables[row.table].rows or row in checked.grantors
    character = put(character, ["values", row.table, row.id], None if supplied else ABSENT)
    gone = {row}
    if (entry := checked.entry_of(row)) and (entry.grants or entry.choices):
        remaining = picks_in(character["values"], checked.chosen, checked.game)
        gone |= checked.grantors.keys() - remaining.grantors.keys()
        for other in gone - {row}:
            if other.id in character["values"].get(other.table, ()):
                character = put(character, ["values", other.table, other.id], ABSENT)
    for path in (path for target in sorted(gone) for path in checked.pointers.get(target, ())):
        character = _reset_pointer(checked, character, path, gone)
    for path in character.get("overrides", {}):
        if parse_path(path).row in gone:
            character = put(character, ["overrides", path], ABSENT)
    for id, modifier in character.get("modifiers", {}).items():
        if parse_path(modifier["to"]).row in gone:
            character = put(character, ["modifiers", id], ABSENT)
    for table in {other.table for other in gone} & character.get("order", {}).keys():
        order = [id for id in character["order"][table] if Row.of(table, id) not in gone]
        character = put(character, ["order", table], order)
    return character


def _reset_pointer(
    checked: CheckedCharacter, character: Character, path: str, gone: set[Row]
) -> Character:
    """With the pointer at its default or, where that is no row of the sheet's, at none."""

    def remains(row: Row) -> bool:
        earlier, now = (c["values"].get(row.table, {}) for c in (checked.character, character))
        is_removed = now.get(row.id, None if row.id in earlier else {}) is None
        return checked.has(row) and row not in gone and not is_removed

    _, row, name, _ = parse_path(path)
    if row and not remains(row):
        return character
    entry = checked.entry_of(row)
    defaults = entry and entry.values.get(name), checked.game.prefilled.get(path)
    for default in (*defaults, input_at(checked, path).default):
        if isinstance(default, Row) and remains(default):
            return with_input(character, path, default)
    return with_input(character, path, None)


def _refuse_fraction(checked: CheckedCharacter, to: str, amount: object) -> None:
    if isinstance(amount, Fraction):
        from pyrules.game.whole_numbers import whole_keys

        whole = whole_keys(checked.game)
        if any(cell.key in whole for cell in checked.aimed_at(to)):
            raise PyrulesError(f"This takes a whole number, not {number_text(amount)}.")


def _switch_kept(new: Switched, old: Switched | None) -> Switched:
    """Editing what is switched off leaves it off."""
    return new if "on" in new or not old or old.get("on", True) else put(new, ["on"], False)


def _starts(cells: Iterable[Cell]) -> dict[str, Any]:
    fields = ((cell.name, cell.origin) for cell in cells if isinstance(cell.origin, Input))
    return {name: to_stored(field.start) for name, field in fields if field.start is not None}


def _row(checked: CheckedCharacter, table: str, id: str) -> Row:
    require(table, checked.game.tables, "table called")
    if not checked.has(row := Row.of(table, id)):
        raise PyrulesError(checked.no_such_row(row), code="unknown_name", subject=id)
    return row


def _removal(checked: CheckedCharacter, kind: Literal["modifiers", "counters"], id: str) -> Edit:
    require(id, checked.character.get(kind, ()), f"{kind.removesuffix('s')} called")
    label = f"Removed {checked.character[kind][id]['label']}"
    return put(checked.character, [kind, id], ABSENT), label


def _switch_label(label: str, entry: OwnModifier | Override) -> str:
    return label if entry.get("on", True) else f"{label}, off"
