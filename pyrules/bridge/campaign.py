"""Making house rules, and putting a campaign into force."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, Part, document_key, documents_of
from pyrules.bridge.sheet import Opened, opening_reply
from pyrules.campaign.actions import CampaignAction, revised
from pyrules.campaign.enactment import Enactment
from pyrules.campaign.house_rules import Subject
from pyrules.campaign.membership import (
    CampaignFile,
    checked,
    departure,
    founded,
    game_under,
    is_later,
    is_member,
    newcomer,
    pin_campaign,
    same_rules,
)
from pyrules.errors import PyrulesError
from pyrules.files.links import campaign_link
from pyrules.schema import closed
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, Id, Label, Path
from pyrules.sheet.edits import blank
from pyrules.sheet.sheet import Sheet, start_sheet
from pyrules.view.action_report import ActionReport
from pyrules.view.campaign.catalog import (
    entry_subjects,
)
from pyrules.view.campaign.overview import CampaignView, campaign_changes, campaign_view
from pyrules.view.campaign.subjects import (
    Addition,
    subjects_around,
    subjects_to_add,
    subjects_to_change,
)
from pyrules.view.consequences import Consequence, consequence, refusal
from pyrules.view.models.sheet import StateView


@closed
class FoundRequest(TypedDict):
    character: Character
    id: Id
    name: Label


@closed
class CampaignRequest(TypedDict):
    campaign: CampaignFile


@closed
class SubjectsRequest(CampaignRequest):
    around: NotRequired[Path]
    """The key of a value; or else give `entries_of`, a table, or `add`, or nothing for all."""
    sheet_kind: NotRequired[Id]
    """The kind of sheet that has the value, if it is no character."""
    entries_of: NotRequired[Id]
    add: NotRequired[Addition]


@closed
class DeparturesRequest(CampaignRequest):
    members: list[dict[str, Any]]


@closed
class CarriedRequest(CampaignRequest):
    character: Character


class Carried(TypedDict):
    campaign: NotRequired[CampaignFile]
    """The character's version, if its rules are not those of the library's."""


@closed
class CampaignLinkRequest(CampaignRequest):
    base: str


@closed
class Proposal(CampaignRequest):
    """The library's version of the campaign is acted on, where it has one."""

    action: NotRequired[CampaignAction]
    asking: NotRequired[Id]
    """A character who joins, unless they are a member already."""
    joining: NotRequired[list[Id]]
    """With `accept`, the members who are not listed here keep the version that they have."""
    leaving: NotRequired[list[Id]]


@closed
class ProposalRequest(Proposal, ChangeRequest):
    """Its documents are the campaign, its game, its characters, and the parties."""


class CampaignPreview(TypedDict):
    changes: list[str]
    consequences: list[Consequence]


class _Affected(NamedTuple):
    at: tuple[str, ...]
    """The key of its document, and its place there."""
    consequence: Consequence
    must_rewrite: bool


@operation
def found(request: FoundRequest) -> CampaignFile:
    return checked(founded(Sheet(request["character"]), request["id"], request["name"]))


@operation
def describe(request: CampaignRequest) -> CampaignView:
    return campaign_view(checked(request["campaign"]))


@operation
def departures(request: DeparturesRequest) -> list[str]:
    campaign = checked(request["campaign"])
    return [departure(_open_member(each), campaign) for each in request["members"]]


@operation
def carried(request: CarriedRequest) -> Carried:
    kept = checked(request["campaign"])
    held = checked(founded(Sheet(request["character"]), kept["id"], kept["name"]))
    return Carried() if same_rules(held, kept) else Carried(campaign=held)


@operation
def keep_carried(request: ChangeRequest) -> Changed:
    """Its documents are characters, who stay with the versions that they hold."""
    documents = {
        document_key("character", id): pin_campaign(character)
        for id, character in documents_of("character", request["documents"]).items()
        if "campaign" in character
    }
    return Changed(documents=documents, label="Kept its own version of the campaign")


@operation
def subjects(request: SubjectsRequest) -> list[Subject]:
    game = game_under(checked(request["campaign"]))
    if "around" in request:
        return subjects_around(
            game.of_kind(request.get("sheet_kind", game.kind)), request["around"]
        )
    if "entries_of" in request:
        return entry_subjects(game, request["entries_of"])
    return subjects_to_add(game, request["add"]) if "add" in request else subjects_to_change(game)


@operation
def preview(request: ProposalRequest) -> CampaignPreview:
    enactment, _ = _enactment(request)
    documents = request["documents"]
    changes = list(campaign_changes(enactment.before, enactment.after))
    game_file = enactment.after.get("game_file")
    if game_file and any(_has_earlier_game(each, game_file) for each in documents.values()):
        version = game_under(enactment.after).version
        changes.insert(0, f"Updates the game {game_file['title']} to version {version}")
    return CampaignPreview(
        changes=changes,
        consequences=[each.consequence for each in _affected_characters(enactment, documents)],
    )


@operation
def act(request: ProposalRequest) -> Changed:
    enactment, label = _enactment(request)
    given, after = request["documents"], enactment.after
    documents = given | {document_key("campaign", after["id"]): after}
    game_key, game_file = document_key("game", after["game"]), after.get("game_file")
    if game_file and _has_earlier_game(given.get(game_key, {}), game_file):
        documents[game_key] = given[game_key] | {"game_file": game_file}
    notes: list[StateView] = []
    parts = []
    for at, result, must_rewrite in _affected_characters(enactment, given):
        name = result["name"] or "Unnamed"
        if "character" not in result:
            notes.append(_warning(f"{name} stays as before. {' '.join(result['remarks'])}"))
            continue
        if must_rewrite:
            documents = put(documents, at, result["character"])
        notes += [_warning(f"{name}: {remark}") for remark in result["remarks"]]
        # A member's own history lists the change, so that it can be undone from the sheet.
        step = ActionReport(label=label, notes=[_warning(remark) for remark in result["remarks"]])
        parts.append(Part(key=at[0], at=list(at[1:]), name=name, step=step))
    return Changed(
        documents={key: data for key, data in documents.items() if data is not given.get(key)},
        label=label,
        notes=notes,
        parts=parts,
    )


@operation
def recruit(request: CampaignRequest) -> Opened:
    """A new character in the campaign."""
    campaign = checked(request["campaign"])
    return opening_reply(start_sheet(blank(game_under(campaign)) | newcomer(campaign)))


@operation
def link(request: CampaignLinkRequest) -> str:
    return campaign_link(request["campaign"], request["base"])


def _warning(text: str) -> StateView:
    return {"text": text, "severity": "warning"}


def _open_member(member: dict[str, Any]) -> Character:
    """The member under the present version of the game or, if it doesn't open, as it is stored."""
    try:
        return Sheet(member).character
    except PyrulesError:
        return cast(Character, member)


def _has_earlier_game(document: Mapping[str, Any], game_file: dict[str, Any]) -> bool:
    held = document.get("game_file", {})
    return held.get("id") == game_file["id"] and is_later(game_file, held)


def _enactment(request: ProposalRequest) -> tuple[Enactment, str]:
    known, documents = request["campaign"], request["documents"]
    stored = documents.get(document_key("campaign", known["id"]))
    before = checked(stored or known)
    joining, leaving = request.get("joining", []), request.get("leaving", [])
    characters = documents_of("character", documents)
    if (asking := request.get("asking", "")) in characters and not is_member(
        characters[asking], before
    ):
        joining = [*joining, asking]
    if "action" in request:
        after, label = revised(before, request["action"])
    else:
        names = ", ".join(
            characters.get(id, {}).get("name") or "A character" for id in joining + leaving
        )
        verb = f"{names} left" if leaving else f"{names} joined" if joining else "Added"
        after, label = before, f"{verb} {before['name']}"
    was_asked_who = "joining" in request and "action" in request
    staying = characters.keys() - {*joining} if was_asked_who else ()
    return Enactment(stored, before, after, joining, leaving, staying), label


def _affected_characters(enactment: Enactment, documents: Mapping[str, Any]) -> Iterator[_Affected]:
    """The characters that a change affects. A copy from a link stays as its player has it."""
    places: list[tuple[tuple[str, ...], Character, str]] = [
        ((document_key("character", id),), character, id)
        for id, character in documents_of("character", documents).items()
    ]
    places += [
        ((document_key("party", party_id), "members", id, "character"), member["character"], "")
        for party_id, party in documents_of("party", documents).items()
        for id, member in party["members"].items()
        if member["source"] == "creature"
    ]
    for at, character, id in places:
        try:
            changed = enactment.apply(character, id)
        except PyrulesError as error:
            yield _Affected(at, refusal(character, error), must_rewrite=False)
            continue
        if changed:
            must_rewrite = enactment.must_rewrite(character, id)
            yield _Affected(at, consequence(character, changed), must_rewrite)
