"""The GM's screen."""

from collections.abc import Container
from contextlib import suppress
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules import encounter
from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, Part, document_key, documents_of
from pyrules.bridge.creatures import campaign_in
from pyrules.bridge.view_cache import shown_sheet
from pyrules.campaign.membership import CampaignFile, checked, joined
from pyrules.encounter.actions import PartyAction
from pyrules.encounter.creature import blank_like
from pyrules.encounter.disagreements import Disagreement, disagreements
from pyrules.encounter.party import Party
from pyrules.encounter.roster import MemberResult
from pyrules.encounter.saved_creatures import save_creature
from pyrules.errors import PyrulesError
from pyrules.files.members import Match, matches
from pyrules.schema import closed
from pyrules.sheet.character import Character, Id
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import report_action
from pyrules.view.models.sheet import StateView
from pyrules.view.party import BlockForm, block_form


@closed
class PartyRequest(ChangeRequest):
    """Its documents are the party, and its members from the library."""

    id: Id
    action: PartyAction
    save_to: NotRequired[Id]
    """A campaign, also among the documents, that is to keep the action's stat block."""


@closed
class BlockRequest(TypedDict):
    character: Character
    fresh: NotRequired[bool]
    """Take nothing from the character but the rules that it is played by."""
    campaign: NotRequired[CampaignFile]
    """The version of its campaign that a fresh one plays by."""


@closed
class MatchRequest(TypedDict):
    party: Party
    characters: list[Character]


@closed
class MembersRequest(TypedDict):
    characters: dict[Id, dict[str, Any]]


@operation
def act(request: PartyRequest) -> Changed:
    key, documents = document_key("party", request["id"]), request["documents"]
    party = documents.get(key) or encounter.new_party()
    library, action = documents_of("character", documents), request["action"]
    result = encounter.act(party, action, library, request["seed"], open_sheet=shown_sheet)
    changed: dict[str, Any] = {
        document_key("character", id): each for id, each in result.library.items()
    }
    notes = [StateView(text=remark, severity="notice") for remark in result.remarks]
    if "save_to" in request and action["do"] in ("add_creatures", "edit_creature"):
        campaign, saved = save_creature(campaign_in(documents, request["save_to"]), action["block"])
        changed[document_key("campaign", campaign["id"])] = campaign
        notes.append(StateView(text=saved, severity="calm"))
    return Changed(
        documents={key: result.party, **changed},
        label=result.label,
        notes=notes,
        parts=[_part(key, result.party, step, library) for step in result.steps],
        journals=result.journals,
    )


@operation
def block(request: BlockRequest) -> BlockForm:
    character = request["character"]
    if campaign := request.get("campaign"):
        character = joined(character, checked(campaign))
    return block_form(blank_like(character) if request.get("fresh") else Sheet(character))


@operation
def match(request: MatchRequest) -> list[Match]:
    return matches(request["party"], request["characters"])


@operation
def compare(request: MembersRequest) -> list[Disagreement]:
    sheets = {}
    for id, character in request["characters"].items():
        with suppress(PyrulesError):  # Its own card says what is wrong.
            sheets[id] = shown_sheet(character)
    return disagreements(sheets)


def _part(key: str, party: Party, done: MemberResult, library: Container[str]) -> Part:
    name = done.before.name or f"Unnamed {done.before.game.noun}"
    step = report_action(done.before, done.result)
    id, at = done.id, []
    if (member := party["members"].get(id)) and member["source"] == "companion":
        id, at = member["holder"], ["sheets", member["kind"]]
    if id in library:
        part = Part(key=document_key("character", id), name=name, step=step)
        return part | {"at": at} if at else part
    return Part(key=key, at=["members", id, "character", *at], name=name, step=step)
