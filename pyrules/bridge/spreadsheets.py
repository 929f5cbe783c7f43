"""A spreadsheet for a catalog of a campaign or of a draft: its columns, preview and export."""

from binascii import a2b_base64
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.campaign.catalogs import spreadsheet_change
from pyrules.campaign.house_rules import rules_at
from pyrules.campaign.membership import CampaignFile, checked, game_under
from pyrules.errors import PyrulesError, require
from pyrules.game.kinds import all_tables, table_key
from pyrules.game.reading.csv_catalog import paste_to_csv
from pyrules.game.reading.csv_text import readings_of, telling_words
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
    """Give either this or `files`, which are a draft's."""
    files: NotRequired[Files]


@closed
class SpreadsheetRequest(CatalogRequest):
    pasted: NotRequired[str]
    """Give either this or `base64`, which is a file's bytes."""
    base64: NotRequired[str]
    reading: NotRequired[Annotated[int, Limit(ge=0)]]
    """Which of the preview's `readings` is right."""
    add_columns: NotRequired[Annotated[list[Label], Limit(max_length=MAX_COLUMNS)]]


@operation
def titles(request: CatalogRequest) -> list[str]:
    campaign = request.get("campaign")
    game = game_under(checked(campaign)) if campaign else _draft(request).game
    require(request["table"], all_tables(game.spec), "table called")
    key = table_key(request["table"])
    return usual_titles(rules_at(game, key), key[-1])


@operation
def preview(request: SpreadsheetRequest) -> SpreadsheetPreview:
    table, texts, add_columns = request["table"], _texts(request), request.get("add_columns", [])
    readings = telling_words(texts) if len(texts) > 1 else []
    chosen = request.get("reading", len(texts)) if readings else 0
    if chosen >= len(texts):
        return SpreadsheetPreview(
            text="", entries=[], unknown_titles=[], problems=[], readings=readings
        )
    text = texts[chosen]
    if "campaign" in request:
        change = spreadsheet_change(checked(request["campaign"]), table, text, add_columns)
    else:
        change = catalog_change(_draft(request).data, table, text, add_columns)
    return spreadsheet_preview(change, text, readings)


@operation
def export(request: CatalogRequest) -> str:
    campaign = request.get("campaign")
    data = game_under(checked(campaign)).spec if campaign else _draft(request).data
    return export_catalog(data, request["table"])


def _draft(request: CatalogRequest) -> Source:
    return Source.of(request.get("files", {}))


def _texts(request: SpreadsheetRequest) -> list[str]:
    data = a2b_base64(request.get("base64", ""))
    if max(len(data), len(request.get("pasted", ""))) > MAX_GAME_BYTES:
        raise PyrulesError(f"A catalog can have {MAX_GAME_BYTES:,} bytes.", code="too_large")
    if "pasted" in request:
        return [paste_to_csv(request["pasted"])]
    return readings_of(data, game_text=str(request.get("campaign") or request.get("files")))
