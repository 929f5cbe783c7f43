"""What a GM can do with a campaign."""

from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.catalogs import (
    checked_table,
    entry_at,
    with_entry,
    with_spreadsheet,
    without_entry,
)
from pyrules.campaign.house_rules import Subject, with_house_rule, without_house_rule
from pyrules.campaign.membership import CampaignFile, checked, game_under
from pyrules.errors import PyrulesError, require
from pyrules.schema import Limit, TaggedBy, closed, validate
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Id, Label, Path

Slots = Annotated[dict[Path, Any], Limit(max_length=300)]


@closed
class RenameCampaign(TypedDict):
    do: Literal["rename"]
    name: Label


@closed
class PutHouseRule(TypedDict):
    do: Literal["house_rule"]
    subject: Subject
    label: Label
    slots: Slots


@closed
class Repeal(TypedDict):
    do: Literal["repeal"]
    id: Path
    """A house rule's; or the key of one of the campaign's entries."""


@closed
class AddSpreadsheet(TypedDict):
    do: Literal["spreadsheet"]
    table: Id
    text: str
    """CSV, with a line for each entry."""
    add_columns: NotRequired[list[Label]]
    """The spreadsheet's column titles that should become new columns of the table."""


@closed
class Settle(TypedDict):
    do: Literal["ruling"]
    id: Id
    choice: Label
    """Empty leaves it to the players."""


@closed
class ForgetSetAside(TypedDict):
    do: Literal["forget_set_aside"]


@closed
class Accept(TypedDict):
    """Take another version, such as one from a link."""

    do: Literal["accept"]
    campaign: CampaignFile


CampaignAction = Annotated[
    RenameCampaign | PutHouseRule | Repeal | AddSpreadsheet | Settle | ForgetSetAside | Accept,
    TaggedBy("do"),
]


@closed
class _Asked(TypedDict):
    action: CampaignAction


def revised(campaign: CampaignFile, action: object) -> tuple[CampaignFile, str]:
    """The campaign after one of these actions, and a line for the history."""
    asked = validate(_Asked, {"action": action})["action"]
    campaign = checked(campaign)
    match asked["do"]:
        case "rename":
            if not (name := asked["name"].strip()):
                raise PyrulesError("Give it a name.", "name")
            return campaign | {"name": name}, f"Renamed the campaign to {name}"
        case "house_rule":
            return _put_rule(campaign, asked["subject"], asked["label"].strip(), asked["slots"])
        case "repeal":
            return _repeal(campaign, asked["id"])
        case "spreadsheet":
            after = with_spreadsheet(
                campaign, asked["table"], asked["text"], asked.get("add_columns", ())
            )
            label = checked_table(game_under(after), asked["table"]).about.label
            return after, f"{label}, from a spreadsheet"
        case "ruling":
            return _settle(campaign, asked["id"], asked["choice"])
        case "forget_set_aside":
            return put(campaign, ["set_aside"], ABSENT), "Forgot what was set aside"
        case "accept":
            # A version that came from a player lacks the GM's private part, so keep ours.
            accepted = checked(asked["campaign"])
            if "gm_only" in campaign:
                accepted.setdefault("gm_only", campaign["gm_only"])
            return accepted, f"Accepted the rules of {accepted['name']}"


def _put_rule(
    campaign: CampaignFile, subject: Subject, label: str, slots: Slots
) -> tuple[CampaignFile, str]:
    if entry := entry_at(subject["key"]):
        return with_entry(campaign, *entry, label, slots), f"List entry: {label}"
    return with_house_rule(campaign, subject, label, slots), f"House rule: {label}"


def _repeal(campaign: CampaignFile, id: str) -> tuple[CampaignFile, str]:
    if entry := entry_at(id):
        after = without_entry(campaign, *entry)
        name = checked_table(game_under(campaign), entry[0]).catalog[entry[1]].about.label
        return after, f"Removed the campaign’s entry for {name}"
    after = without_house_rule(campaign, id)
    return after, f"Removed the house rule {campaign['house_rules'][id]['label']}"


def _settle(campaign: CampaignFile, id: str, choice: str) -> tuple[CampaignFile, str]:
    rulings = game_under(campaign).rulings
    require(id, rulings, "ruling called")
    after = checked(put(campaign, ["rulings", id], choice or ABSENT))
    if not choice:
        return after, f"{rulings[id].about.label}: left to the players"
    return after, rulings[id].in_words(after["rulings"][id])
