"""A campaign's saved creatures."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, document_key
from pyrules.campaign.membership import CampaignFile, checked
from pyrules.encounter.creature import StatBlock
from pyrules.encounter.saved_creatures import forget_creature, save_creature, saved_block
from pyrules.errors import PyrulesError
from pyrules.schema import closed, validate
from pyrules.sheet.character import Id


class CreaturesChange(ChangeRequest):
    """Its documents are the screen whose history is to list it, and the campaign."""

    campaign: Id


@closed
class SaveCreatureRequest(CreaturesChange):
    block: StatBlock


@closed
class ForgetCreatureRequest(CreaturesChange):
    id: Id


@closed
class SavedCreatureRequest(TypedDict):
    campaign: CampaignFile
    id: Id


@operation
def save(request: SaveCreatureRequest) -> Changed:
    return _changed(*save_creature(_campaign(request), request["block"]))


@operation
def forget(request: ForgetCreatureRequest) -> Changed:
    return _changed(*forget_creature(_campaign(request), request["id"]))


@operation
def block(request: SavedCreatureRequest) -> StatBlock:
    return saved_block(checked(request["campaign"]), request["id"])


def _campaign(request: CreaturesChange) -> CampaignFile:
    stored = request["documents"].get(document_key("campaign", request["campaign"]))
    if not stored:
        raise PyrulesError("That campaign is no longer in the library.")
    return checked(validate(CampaignFile, stored))


def _changed(campaign: CampaignFile, label: str) -> Changed:
    return Changed(documents={document_key("campaign", campaign["id"]): campaign}, label=label)
