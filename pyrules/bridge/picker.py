"""Picking from a table's catalog."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import sheet_of
from pyrules.errors import require
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Character, Few, Id, Label
from pyrules.view.catalog_index import catalog_index
from pyrules.view.models.picker import PickerEntry, PickerPage
from pyrules.view.picker import picker_entry, picker_page


@closed
class PickerSearchRequest(TypedDict):
    character: Character
    table: Id
    query: NotRequired[Label]
    filters: NotRequired[Annotated[dict[Id, Annotated[list[Label], Few]], Few]]
    """Facet → options. An entry must have one of the options of each facet."""
    offset: NotRequired[Annotated[int, Limit(ge=0)]]


@closed
class PickerEntryRequest(TypedDict):
    character: Character
    table: Id
    entry: Id


@operation
def search(request: PickerSearchRequest) -> PickerPage:
    query, filters = request.get("query", ""), request.get("filters", {})
    sheet = sheet_of(request["character"])
    return picker_page(sheet, request["table"], query, filters, request.get("offset", 0))


@operation
def prepare(request: PickerSearchRequest) -> bool:
    """Asked once a picker is drawn, so that its first keystroke doesn't wait for the index."""
    game = sheet_of(request["character"]).game
    require(request["table"], game.tables, "table called")
    return bool(catalog_index(game, request["table"]).texts)


@operation
def entry(request: PickerEntryRequest) -> PickerEntry:
    return picker_entry(sheet_of(request["character"]), request["table"], request["entry"])
