"""The GM's screen's own forms: a stat block, and what pasted links would do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.encounter.creature import (
    StatBlock,
    block_of,
    printed_columns,
    printed_paths,
    usual_dice,
    with_blank_row,
)
from pyrules.encounter.party import Party
from pyrules.errors import PyrulesError
from pyrules.files.lineage import Descent, descent, relation
from pyrules.game.definitions import Cell
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import label_of
from pyrules.view.differences import Difference, differences
from pyrules.view.game import field_view
from pyrules.view.models.game import FieldView

# Of several members that a link is a version of, it is compared with the closest.
_CLOSEST_FIRST = ("same", "older", "newer", "diverged")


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


class Arrival(TypedDict):
    """A pasted character, beside the member that it is a version of."""

    character: Character
    relation: Literal["new", "library", "same", "older", "newer", "diverged"]
    advice: Literal["add", "update", "skip"]
    member: NotRequired[str]
    differences: NotRequired[list[Difference]]
    """What an update would change, the GM's own notes of damage included."""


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


def arrivals(party: Party, characters: Sequence[Character]) -> list[Arrival]:
    """No two are advised to update one member, so two players who began from one link both stay."""
    found: list[Arrival] = []
    for character in _latest(characters):
        arrival = _arrival(party, character)
        updated = (each["member"] for each in found if each["advice"] == "update")
        if arrival["advice"] == "update" and arrival["member"] in updated:
            arrival = Arrival(character=character, relation="new", advice="add")
        found.append(arrival)
    return found


def _field(sheet: Sheet, path: str, cell: Cell, label: str = "") -> BlockField:
    field = cast(BlockField, field_view(cell) | {"label": label or cell.about.label})
    if cell.type.kind == "dice" and (dice := usual_dice(sheet, path)):
        field["usual_dice"] = dice
    return field


def _relation(copy: Character, link: Character) -> Descent | None:
    """A copy keeps its link's lineage and date, whatever the GM has done to it since."""
    if not _are_kin(copy, link):
        return None
    undated = "saved" not in link or "lineage" in copy or "lineage" in link
    if relation(copy, link) == "same" or (not undated and copy.get("saved") == link["saved"]):
        return "same"
    return descent(copy.get("lineage"), link.get("lineage"))


def _are_kin(one: Character, other: Character) -> bool:
    return "id" in one and one["id"] == other.get("id")


def _latest(characters: Sequence[Character]) -> Iterator[Character]:
    """A chat often has several links to one character."""
    for index, character in enumerate(characters):
        relations = [_are_kin(each, character) and relation(each, character) for each in characters]
        if "older" not in relations and "same" not in relations[:index]:
            yield character


def _arrival(party: Party, character: Character) -> Arrival:
    members = party["members"]
    copies = {
        id: cast(Character, m["character"]) for id, m in members.items() if m["source"] == "link"
    }
    related = {id: found for id, copy in copies.items() if (found := _relation(copy, character))}
    if not related:
        if (id := character.get("id", "")) in members:
            return Arrival(character=character, relation="library", advice="skip", member=id)
        return Arrival(character=character, relation="new", advice="add")
    id = min(related, key=lambda id: _CLOSEST_FIRST.index(related[id]))
    arrival = Arrival(character=character, relation=related[id], advice="skip", member=id)
    if related[id] in ("newer", "diverged"):
        is_theirs = related[id] == "newer" and copies[id].get("name") == character.get("name")
        arrival["advice"] = "update" if is_theirs else "add"
    with suppress(PyrulesError):  # A copy that no longer opens can still be replaced.
        arrival["differences"] = differences(Sheet(copies[id]), Sheet(character))
    return arrival
