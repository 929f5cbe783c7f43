"""The live table. What comes from another device is checked here before the page uses it."""

from contextlib import suppress
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.bridge import operation, party
from pyrules.bridge.changes import Changed, ChangeRequest, document_key, documents_of
from pyrules.bridge.sheet import Opened, opening_reply
from pyrules.bridge.targets import TargetsRequest
from pyrules.bridge.view_cache import other_sheet, sheet_of, shown_sheet
from pyrules.campaign.membership import CampaignFile, checked, for_players, joined
from pyrules.encounter.party import Party
from pyrules.encounter.roster import Roster
from pyrules.errors import PyrulesError
from pyrules.live import requests
from pyrules.live.aiming import checked_aim, own_follow_ups
from pyrules.live.real_dice import AskedDice, asked_dice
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
    campaign: NotRequired[CampaignFile]
    """Supplies the rules of a shared sheet, which arrives without them."""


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
    """Returns the request, which the bridge has validated by now."""
    return request


@operation
def read_rolls(request: TableRolls) -> TableRolls:
    """Returns the request, which the bridge has validated by now."""
    return request


@operation
def mirror(request: MirrorRequest) -> Character:
    """Another device's sheet as this one shows it: as it will be once its owner has caught up."""
    character = validate(Character, request["character"])
    if "campaign" in request:
        character = _with_rules(character, request["campaign"])
    sheet = Sheet(shared_character(character))
    for pending in request["pending"]:
        # Skip a request that fails. The sheet's owner will report why.
        with suppress(PyrulesError):
            sheet = requests.perform(sheet, pending).sheet
    return sheet.character


@operation
def perform(request: PerformRequest) -> PerformedRequest:
    sheet, step = requests.perform(shown_sheet(request["character"]), request["request"])
    is_answer = any("told" in line for line in request["request"]["journal"])
    reply = PerformedRequest(character=sheet.character, is_answer=is_answer)
    return reply | {"step": step} if step else reply


@operation
def aim(request: AimRequest) -> Changed:
    """Makes a player's move at others, and tells them what they may know of it."""
    id, member, documents = request["id"], request["member"], request["documents"]
    before = _roster(id, documents)
    action = checked_aim(before, member, request["action"])
    changed = party.act(
        party.PartyRequest(id=id, action=action, documents=documents, seed=request["seed"])
    )
    own = changed["parts"][0]
    told = shared_step(own["step"], before.party)
    if offers := own_follow_ups(_roster(id, documents | changed["documents"]), member):
        told["follow_ups"] = offers
    changed["journals"][member][0]["told"] = dict(told)
    return changed


@operation
def real_dice(request: TargetsRequest) -> AskedDice:
    """The dice to ask a player for, before their move goes to the GM's device."""
    others = {id: other_sheet(each).evaluation for id, each in request.get("others", {}).items()}
    return asked_dice(sheet_of(request["character"]).evaluation, request["action"], others)


@operation
def open_revealed(request: RevealedRequest) -> Opened:
    character = validate(Character, request["character"])
    return opening_reply(Sheet(_with_rules(character, request["campaign"])))


def _with_rules(character: Character, campaign: CampaignFile) -> Character:
    """Restores the table's campaign, which its members leave out of their messages."""
    if character["game"] != campaign["game"] or "campaign" in character:
        return character
    game = {key: value for key, value in campaign.items() if key == "game_file"}
    return joined(cast(Character, game | dict(character)), checked(campaign))


def _roster(screen: str, documents: dict[str, Any]) -> Roster:
    return Roster(
        documents[document_key("party", screen)], documents_of("character", documents), ""
    )
