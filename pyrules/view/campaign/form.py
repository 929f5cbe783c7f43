"""The form for a house rule: its fields beside what the book has, and the names to suggest."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.house_rules import Subject, definition_at, definition_without_rule
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.game.definitions import in_words
from pyrules.sheet.character import house_rule_id
from pyrules.view.campaign.names import names_for
from pyrules.view.campaign.slots import Slot, slots_of
from pyrules.view.game import filled
from pyrules.view.models.game import Option


class HouseRuleForm(TypedDict):
    label: str
    slots: list[Slot]
    names: list[Option]
    """What its formulas can name."""
    id: NotRequired[str]
    """The house rule that is there already."""


def house_rule_form(campaign: CampaignFile, subject: Subject) -> HouseRuleForm:
    game, key = game_under(campaign), subject["key"]
    definition, original = definition_at(game.spec, key), definition_without_rule(campaign, key)
    *place, name = key.split(".")
    slots = slots_of(game, subject, definition, is_own=not original)
    book = {slot["id"]: slot["text"] for slot in slots_of(game, subject, original, is_own=False)}
    for slot in slots if original else ():
        slot.update(filled(book=book.get(slot["id"])))
    table = place[1] if place[0] == "tables" else ""
    if place == ["modifiers"]:
        table = str(subject.get("aim") or definition.get("to", "")).rpartition(".")[0]
    rule = campaign.get("house_rules", {}).get(house_rule_id(key))
    label = (
        rule["label"] if rule else definition.get("label", definition.get("name", in_words(name)))
    )
    form = HouseRuleForm(label=str(label), slots=slots, names=list(names_for(game, table)))
    form.update(filled(id=rule and house_rule_id(key)))
    return form
