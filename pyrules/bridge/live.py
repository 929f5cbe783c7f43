"""The live table. What comes from another device is checked here before the page uses it."""

from contextlib import suppress
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.bridge import operation, party
from pyrules.bridge.changes import Changed, ChangeRequest, document_key
from pyrules.bridge.sheet import Opened, opening_reply
from pyrules.campaign.membership import CampaignFile, checked, for_players, joined
from pyrules.encounter.actions import ActAtOthers
from pyrules.encounter.party import Party
from pyrules.errors import PyrulesError
from pyrules.live import requests
from pyrules.live.sharing import (
    Rolls,
    Scene,
    shared_character,
    shared_rolls,
    shared_scene,
    shared_step,
)
from pyrules.schema import closed, validate
from pyrules.sheet.character import Character, Id
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import ActionReport


@closed
class ShareSheetRequest(TypedDict):
    character: dict[str, Any]
    rolls: Rolls


class SharedSheet(TypedDict):
    character: dict[str, Any]
    rolls: Rolls


@closed
class ShareScreenRequest(TypedDict):
    party: Party
    library: dict[Id, dict[str, Any]]
    campaign: CampaignFile
    rolls: Rolls


class SharedScreen(TypedDict):
    scene: Scene
    rolls: Rolls


@closed
class TableCampaign(TypedDict):
    campaign: CampaignFile


@closed
class TableRolls(TypedDict):
    rolls: Rolls


@closed
class MirrorRequest(TypedDict):
    character: dict[str, Any]
    pending: list[Any]
    """The requests that its owner had not done when this version left."""


@closed
class PerformRequest(TypedDict):
    character: Character
    request: Any


class PerformedRequest(TypedDict):
    character: Character
    step: NotRequired[ActionReport]
    is_answer: bool
    """It is the result of a move that this device asked for."""


@closed
class AimRequest(ChangeRequest):
    """Its documents are the GM's screen, and its members from the library."""

    id: Id
    member: Id
    action: Any


@closed
class RevealedRequest(TypedDict):
    character: dict[str, Any]
    campaign: CampaignFile


@operation
def share_sheet(request: ShareSheetRequest) -> SharedSheet:
    character, rolls = shared_character(request["character"]), shared_rolls(request["rolls"])
    return SharedSheet(character=character, rolls=rolls)


@operation
def share_screen(request: ShareScreenRequest) -> SharedScreen:
    screen = request["party"]
    scene = shared_scene(screen, request["library"], request["campaign"])
    return SharedScreen(scene=scene, rolls=shared_rolls(request["rolls"], screen))


@operation
def handout(request: TableCampaign) -> CampaignFile:
    """A campaign as it leaves the GM, and as a player takes it."""
    return for_players(checked(request["campaign"]))


@operation
def read_screen(request: SharedScreen) -> SharedScreen:
    """Checking the request is all the work."""
    return request


@operation
def read_rolls(request: TableRolls) -> TableRolls:
    """Checking the request is all the work."""
    return request


@operation
def mirror(request: MirrorRequest) -> Character:
    """A player's sheet as the GM's screen shows it: as it will be once its owner has caught up."""
    sheet = Sheet(shared_character(request["character"]))
    for pending in request["pending"]:
        with suppress(PyrulesError):  # Its owner will say why.
            sheet = requests.perform(sheet, pending).sheet
    return sheet.character


@operation
def perform(request: PerformRequest) -> PerformedRequest:
    sheet, step = requests.perform(Sheet(request["character"]), request["request"])
    is_answer = any("told" in line for line in request["request"]["journal"])
    reply = PerformedRequest(character=sheet.character, is_answer=is_answer)
    return reply | {"step": step} if step else reply


@operation
def aim(request: AimRequest) -> Changed:
    """Makes a player's move at others, and tells them what they may know of it."""
    member, documents = request["member"], request["documents"]
    action = validate(ActAtOthers, {"do": "aim", "id": member, "action": request["action"]})
    if not action["action"].get("at"):
        raise PyrulesError("This move has no target.")
    changed = party.act(
        party.PartyRequest(
            id=request["id"], action=action, documents=documents, seed=request["seed"]
        )
    )
    own, screen = changed["parts"][0], documents[document_key("party", request["id"])]
    changed["journals"][member][0]["told"] = dict(shared_step(own["step"], screen))
    return changed | {"label": f"{own['name']}: {changed['label']}"}


@operation
def open_revealed(request: RevealedRequest) -> Opened:
    character, campaign = validate(Character, request["character"]), checked(request["campaign"])
    if character["game"] == campaign["game"] and "campaign" not in character:
        game = {key: value for key, value in campaign.items() if key == "game_file"}
        character = joined(cast(Character, game | dict(character)), campaign)
    return opening_reply(Sheet(character))
