"""The GM's screen's form for a stat block."""

from typing import NotRequired, cast

from typing_extensions import TypedDict

from pyrules.encounter.creature import (
    StatBlock,
    block_of,
    printed_columns,
    printed_paths,
    usual_dice,
    with_blank_row,
)
from pyrules.game.definitions import Cell, Input
from pyrules.game.targets import keys_read_of_targets
from pyrules.paths import parse_path
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import label_of
from pyrules.view.game import field_view, typed_text
from pyrules.view.models.game import FieldView, Option
from pyrules.view.story import first_meter


class BlockField(FieldView):
    usual_dice: NotRequired[str]
    """For a roll: the dice that the game's own formula has."""


class BlockTable(TypedDict):
    label: str
    singular: str
    columns: dict[str, BlockField]


class BlockForm(TypedDict):
    like: Character
    """The character that the block was read from."""
    block: StatBlock
    fields: dict[str, BlockField]
    tables: dict[str, BlockTable]


def block_form(sheet: Sheet) -> BlockForm:
    checked, game = sheet.evaluation.checked, sheet.game
    tables = {}
    for name, columns in printed_columns(game).items():
        table, (trial, row) = game.tables[name], with_blank_row(sheet, name)
        fields = {c: _field(trial, f"{row}.{c}", table.columns[c]) for c in columns}
        tables[name] = BlockTable(label=table.about.label, singular=table.singular, columns=fields)
    fields = {
        path: _field(sheet, path, checked.cell(path), label_of(path, checked))
        for path in printed_paths(game)
    }
    return BlockForm(like=sheet.character, block=block_of(sheet), fields=fields, tables=tables)


def foe_form(sheet: Sheet, *, is_new: bool) -> BlockForm:
    """A foe makes no moves, so only what bears on those made at it is asked for.

    Others hurt it too, so its meter can be typed.
    """
    form, checked = block_form(sheet), sheet.evaluation.checked
    read = keys_read_of_targets(sheet.game)
    form["fields"] = {p: field for p, field in form["fields"].items() if parse_path(p).key in read}
    form["tables"] = {}
    if not is_new and (meter := first_meter(sheet.evaluation)) and meter not in form["fields"]:
        field = _field(sheet, meter, checked.cell(meter), label_of(meter, checked))
        form["fields"] = {meter: field, **form["fields"]}
        form["block"]["totals"][meter] = str(typed_text(checked.typed.get(meter)))
    return form


def _field(sheet: Sheet, path: str, cell: Cell, label: str = "") -> BlockField:
    field = cast(BlockField, field_view(cell) | {"label": label or cell.about.label})
    if cell.type.kind == "dice" and (dice := usual_dice(sheet, path)):
        field["usual_dice"] = dice
    if isinstance(cell.origin, Input) and cell.origin.clearable:
        del field["default"]
    if cell.type.kind == "flag":
        field["options"] = [Option(id=str(True), label="Yes"), Option(id=str(False), label="No")]
    return field
