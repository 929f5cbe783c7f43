"""A campaign's saved creatures."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, document_key
from pyrules.campaign.membership import CampaignFile, checked
from pyrules.encounter.creature import StatBlock
from pyrules.encounter.saved_creatures import forget_creature, saved_block
from pyrules.errors import PyrulesError
from pyrules.schema import closed, validate
from pyrules.sheet.character import Id


@closed
class ForgetCreatureRequest(ChangeRequest):
    """Its documents are the screen whose history is to list it, and the campaign."""

    campaign: Id
    id: Id


@closed
class SavedCreatureRequest(TypedDict):
    campaign: CampaignFile
    id: Id


@operation
def forget(request: ForgetCreatureRequest) -> Changed:
    id = request["campaign"]
    campaign, label = forget_creature(campaign_in(request["documents"], id), request["id"])
    return Changed(documents={document_key("campaign", id): campaign}, label=label)


@operation
def block(request: SavedCreatureRequest) -> StatBlock:
    return saved_block(checked(request["campaign"]), request["id"])


def campaign_in(documents: Mapping[str, Any], id: str) -> CampaignFile:
    stored = documents.get(document_key("campaign", id))
    if not stored:
        raise PyrulesError("That campaign is no longer in the library.")
    return checked(validate(CampaignFile, stored))
