"""A choice while it is being answered. Settling it is one of the sheet's own actions."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import sheet_of
from pyrules.schema import closed
from pyrules.sheet.character import Character, Few, Label, Path
from pyrules.view.choices import ChoiceView, choice_view


@closed
class ChoiceRequest(TypedDict):
    character: Character
    id: Path
    taken: NotRequired[Annotated[list[Path], Few]]
    query: NotRequired[Label]


@operation
def view(request: ChoiceRequest) -> ChoiceView:
    sheet = sheet_of(request["character"])
    return choice_view(sheet, request["id"], request.get("taken"), request.get("query", ""))
