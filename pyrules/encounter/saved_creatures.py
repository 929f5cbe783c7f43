"""Creatures that a GM keeps in a campaign, to add to later fights.

Each is kept as a character without its rules. So it plays by the campaign as that is when it is
added, and follows an update of the game as any character does.
"""

from typing import Any

from pyrules.campaign.membership import CampaignFile, newcomer
from pyrules.encounter.creature import StatBlock, blank_like, block_of, with_block
from pyrules.errors import PyrulesError
from pyrules.letters import free_id
from pyrules.limits import MAX_LIST_LENGTH
from pyrules.schema import validate
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.updating import as_stored, up_to_date, with_what_fits

_KEPT = ("name", "game_version", "values", "order", "overrides")


def save_creature(campaign: CampaignFile, block: StatBlock) -> tuple[CampaignFile, str]:
    """The campaign, and a line for the history. It replaces a saved creature of the same name."""
    sheet, saved = with_block(blank_like(newcomer(campaign)), block), _creatures_in(campaign)
    ids = {str(creature.get("name")).casefold(): id for id, creature in saved.items()}
    id = ids.get(sheet.name.casefold()) or free_id(sheet.name, saved)
    if id not in saved and len(saved) >= MAX_LIST_LENGTH:
        raise PyrulesError(f"A campaign keeps {MAX_LIST_LENGTH:,} creatures. Forget one first.")
    creature = {key: value for key, value in sheet.character.items() if key in _KEPT}
    label = f"Replaced the saved {sheet.name} in" if id in saved else f"Saved {sheet.name} to"
    return put(campaign, ["gm_only", "creatures", id], creature), f"{label} {campaign['name']}"


def forget_creature(campaign: CampaignFile, id: str) -> tuple[CampaignFile, str]:
    label = f"Removed {_creature(campaign, id).get('name')} from {campaign['name']}"
    return put(campaign, ["gm_only", "creatures", id], ABSENT), label


def saved_block(campaign: CampaignFile, id: str) -> StatBlock:
    """A total that the rules no longer have is left out."""
    own = {key: value for key, value in _creature(campaign, id).items() if key in _KEPT}
    character, game = up_to_date(validate(Character, {**newcomer(campaign), **own}), None)
    return block_of(Sheet(with_what_fits(character, game, as_stored)[0]))


def _creatures_in(campaign: CampaignFile) -> dict[str, dict[str, Any]]:
    return campaign["gm_only"].get("creatures", {}) if "gm_only" in campaign else {}


def _creature(campaign: CampaignFile, id: str) -> dict[str, Any]:
    if id not in _creatures_in(campaign):
        raise PyrulesError("That creature is no longer saved in the campaign.")
    return _creatures_in(campaign)[id]
