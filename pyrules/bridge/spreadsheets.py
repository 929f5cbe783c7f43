"""A spreadsheet for a catalog of a campaign or of a draft: its columns, preview and export."""

from binascii import a2b_base64
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.campaign.catalogs import spreadsheet_change
from pyrules.campaign.membership import CampaignFile, checked, game_under
from pyrules.errors import PyrulesError, require
from pyrules.game.reading.csv_catalog import paste_to_csv
from pyrules.game.reading.csv_text import decode_csv
from pyrules.game.spreadsheet import catalog_change, export_catalog
from pyrules.limits import MAX_COLUMNS, MAX_GAME_BYTES
from pyrules.make.draft import Files
from pyrules.make.source import Source
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Label
from pyrules.view.spreadsheet import SpreadsheetPreview, spreadsheet_preview, usual_titles


@closed
class CatalogRequest(TypedDict):
    table: Label
    campaign: NotRequired[CampaignFile]
    """Or else give `files`, a draft's."""
    files: NotRequired[Files]


@closed
class SpreadsheetRequest(CatalogRequest):
    pasted: NotRequired[str]
    """Or else give `base64`, a file's bytes."""
    base64: NotRequired[str]
    add_columns: NotRequired[Annotated[list[Label], Limit(max_length=MAX_COLUMNS)]]


@operation
def titles(request: CatalogRequest) -> list[str]:
    campaign = request.get("campaign")
    game = game_under(checked(campaign)) if campaign else _draft(request).game
    require(request["table"], game.tables, "table called")
    return usual_titles(game, request["table"])


@operation
def preview(request: SpreadsheetRequest) -> SpreadsheetPreview:
    table, text, add_columns = request["table"], _text(request), request.get("add_columns", [])
    if "campaign" in request:
        change = spreadsheet_change(checked(request["campaign"]), table, text, add_columns)
    else:
        change = catalog_change(_draft(request).data, table, text, add_columns)
    return spreadsheet_preview(change, text)


@operation
def export(request: CatalogRequest) -> str:
    campaign = request.get("campaign")
    data = game_under(checked(campaign)).spec if campaign else _draft(request).data
    return export_catalog(data, request["table"])


def _draft(request: CatalogRequest) -> Source:
    return Source.of(request.get("files", {}))


def _text(request: SpreadsheetRequest) -> str:
    data = a2b_base64(request.get("base64", ""))
    if max(len(data), len(request.get("pasted", ""))) > MAX_GAME_BYTES:
        raise PyrulesError(f"A catalog can have {MAX_GAME_BYTES:,} bytes.", code="too_large")
    return paste_to_csv(request["pasted"]) if "pasted" in request else decode_csv(data)
