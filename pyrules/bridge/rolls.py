"""Questions about a roll: what it calls for, and its odds."""

from math import ceil
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import WithOthers, other_sheet, sheet_of
from pyrules.errors import under
from pyrules.game.typed import read_number
from pyrules.schema import TaggedBy, closed
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.character import Character, Label
from pyrules.view.models.odds import OddsReport
from pyrules.view.odds import RollRecord, report_on
from pyrules.view.preview import Preview, preview_of


@closed
class PreviewRequest(WithOthers):
    action: Annotated[Roll | MakeMove | Follow, TaggedBy("do")]


@closed
class OddsRequest(TypedDict):
    character: Character
    roll: RollRecord
    target: NotRequired[Label]
    against: NotRequired[str]


@operation
def preview(request: PreviewRequest) -> Preview:
    others = {id: other_sheet(each) for id, each in request.get("others", {}).items()}
    return preview_of(sheet_of(request["character"]), request["action"], others)


@operation
def odds(request: OddsRequest) -> OddsReport:
    with under("target"):
        typed = request.get("target", "").strip()
        target = ceil(read_number(typed)) if typed else None
    evaluation = sheet_of(request["character"]).evaluation
    return report_on(evaluation, request["roll"], target, request.get("against", ""))
