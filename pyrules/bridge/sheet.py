"""Opening a sheet, acting on it and asking it questions."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import remember, replace_view, result_of, sheet_of, view_of
from pyrules.schema import closed
from pyrules.sheet.actions import Action
from pyrules.sheet.character import Character, Id, Path
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import ActionReport, report_action
from pyrules.view.game import game_view
from pyrules.view.models.game import GameView
from pyrules.view.models.sheet import SheetView
from pyrules.view.models.why import WhyView
from pyrules.view.sheet import summary_view
from pyrules.view.why import why_view


@closed
class OpenRequest(TypedDict):
    character: Character
    known_game: NotRequired[str]
    """The key of the game view that the page holds."""
    new_view: NotRequired[Id]
    """The page's name for the view that this request returns."""
    known_view: NotRequired[Id]
    """The page's name for the view that it already has."""


class Opened(TypedDict):
    character: Character
    view: SheetView
    partial: NotRequired[bool]
    """The view leaves out the cells, rows, lists, moves and grids that the known one has."""
    game: NotRequired[GameView]


@closed
class ActRequest(OpenRequest):
    action: Action


class Acted(Opened):
    step: ActionReport


@closed
class WhyRequest(TypedDict):
    character: Character
    path: Path
    move: NotRequired[Path]
    """A move that rolls it, whose own modifiers count too."""


def opening_reply(sheet: Sheet, known_game: str = "", view: SheetView | None = None) -> Opened:
    reply = Opened(character=sheet.character, view=view or view_of(sheet))
    if sheet.game.key != known_game:
        reply["game"] = game_view(sheet.game)
    return reply


@operation
def load(request: OpenRequest) -> Opened:
    return _reply(sheet_of(request["character"], request.get("known_view", "")), request)


@operation
def summarize(request: OpenRequest) -> Opened:
    """Only what a line on the GM's screen draws, which takes a fraction of the time."""
    sheet = sheet_of(request["character"])
    return opening_reply(sheet, request.get("known_game", ""), summary_view(sheet))


@operation
def act(request: ActRequest) -> Acted:
    known_view = request.get("known_view", "")
    before = sheet_of(request["character"], known_view)
    result = result_of(before, request["action"])
    step = report_action(before, result, str(request["action"].get("path", "")))
    return {**_reply(remember(result.sheet), request), "step": step}


def _reply(sheet: Sheet, request: OpenRequest) -> Opened:
    reply = opening_reply(sheet, request.get("known_game", ""))
    changes = None
    if "new_view" in request:
        known_view = request.get("known_view", "")
        changes = replace_view(known_view, request["new_view"], sheet, reply["view"])
    return reply | {"view": changes or reply["view"], "partial": bool(changes)}


@operation
def why(request: WhyRequest) -> WhyView:
    return why_view(sheet_of(request["character"]), request["path"], request.get("move", ""))
