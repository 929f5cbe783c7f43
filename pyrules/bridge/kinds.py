"""The kinds of document that a library holds: how each is checked, compared and merged."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from pyrules import encounter
from pyrules.campaign import membership
from pyrules.errors import PyrulesError, require
from pyrules.files.merging.deltas import Keys, Shape
from pyrules.files.merging.documents import (
    Planner,
    plan_by_shape,
    plan_campaign,
    plan_character,
    plan_party,
)
from pyrules.game import registry
from pyrules.make.draft import Draft, changed_lines
from pyrules.schema import closed, validate
from pyrules.sheet.changes import flatten
from pyrules.sheet.character import Id
from pyrules.sheet.sheet import Sheet
from pyrules.view.campaign.lines import house_rule_text
from pyrules.view.differences import Difference, difference, differences

Facts = dict[str, tuple[str, str]]
"""Path → what a player calls it, and what it is."""
Differences = Callable[[Any, Any], list[Difference]]


class Kind(NamedTuple):
    checked: Callable[[Any], Mapping[str, Any]]
    """The data in tidy form, or an error."""
    differences: Differences
    plan: Planner


@closed
class ImportedGame(TypedDict):
    game: Id
    game_file: dict[str, Any]


def kind_called(name: str) -> Kind:
    require(name, _KINDS, "kind of document called")
    return _KINDS[name]


def _checked_game(data: object) -> ImportedGame:
    imported = validate(ImportedGame, data)
    registry.variant(imported["game"], imported["game_file"], [])
    return imported


def _between(facts_of: Callable[[Any], Facts], before: object, after: object) -> list[Difference]:
    old, new = facts_of(before), facts_of(after)
    sides = (
        (path, label, old.get(path), new.get(path)) for path, (label, _) in (old | new).items()
    )
    return [
        difference(path, label, was[1] if was else "", now[1] if now else "")
        for path, label, was, now in sides
        if was != now
    ]


def _campaign_facts(campaign: membership.CampaignFile) -> Facts:
    facts = {"name": ("Name", campaign["name"])}
    game = membership.game_under(campaign)
    for id, rule in campaign.get("house_rules", {}).items():
        facts[f"house_rules.{id}"] = f"House rule: {rule['label']}", house_rule_text(game, rule)
    secrets = campaign.get("gm_only", {})
    facts["gm_only.notes"] = "GM’s notes", secrets.get("notes", "")
    for id, creature in secrets.get("creatures", {}).items():
        values = ", ".join(f"{path} {it}" for path, it in flatten(creature) if path != "name")
        facts[f"gm_only.creatures.{id}"] = f"Creature: {creature.get('name', '')}", values
    for name, choice in campaign.get("rulings", {}).items():
        ruling = game.rulings[name]
        facts[f"rulings.{name}"] = ruling.about.label, ruling.type.options[choice]
    return facts | {"game_file": ("Game", f"{game.title} {game.version}")}


def _party_facts(party: encounter.Party) -> Facts:
    members = party["members"]
    names = {
        id: str(member.get("character", {}).get("name") or "Unnamed")
        for id, member in members.items()
    }
    facts = {
        "name": ("Name", party["name"]),
        "round": ("Round", str(party["round"] or "")),
        "turn": ("Whose turn it is", names.get(party.get("turn", ""), "")),
        "acted": ("Who has acted", ", ".join(names[id] for id in party["acted"])),
        "order": ("Turn order", ", ".join(names[id] for id in party["order"])),
    }
    for id, member in members.items():
        facts[f"members.{id}"] = names[id], "On the screen"
        if "initiative" in member:
            label = f"{names[id]}: Initiative"
            facts[f"members.{id}.initiative"] = label, f"{member['initiative']:.10g}"
    return facts


def _party_differences(before: encounter.Party, after: encounter.Party) -> Iterator[Difference]:
    yield from _between(_party_facts, before, after)
    for id, member in after["members"].items():
        old, new = before["members"].get(id, member).get("character"), member.get("character")
        if old and new and old != new:
            with suppress(PyrulesError):  # Its card on the screen says what is wrong.
                for each in differences(Sheet(old), sheet := Sheet(new)):
                    path = f"members.{id}.character.{each['path']}"
                    yield each | {"path": path, "label": f"{sheet.name}: {each['label']}"}


def _game_facts(imported: ImportedGame) -> Facts:
    return {path: (path, str(value)) for path, value in flatten(imported["game_file"])}


def _draft_differences(before: Draft, after: Draft) -> list[Difference]:
    rows = [
        difference(f"files.{place.rpartition(', from')[0]}", place, dropped, added)
        for place, dropped, added in changed_lines(before, after)
    ]
    return _between(lambda draft: {"name": ("Name", draft["name"])}, before, after) + rows


def _draft_shape(keys: Keys) -> Shape:
    return "entries" if keys == ("files",) else "text"


def _checked_draft(data: object) -> Draft:
    return validate(Draft, data)


_KINDS = {
    "character": Kind(
        lambda data: Sheet(data).character,
        lambda old, new: differences(Sheet(old), Sheet(new)),
        plan_character,
    ),
    "campaign": Kind(
        lambda data: membership.checked(validate(membership.CampaignFile, data)),
        partial(_between, _campaign_facts),
        plan_campaign,
    ),
    "party": Kind(
        encounter.checked, lambda old, new: list(_party_differences(old, new)), plan_party
    ),
    "game": Kind(
        _checked_game,
        partial(_between, _game_facts),
        partial(plan_by_shape, shapes=lambda _: "value", check=_checked_game),
    ),
    "draft": Kind(
        _checked_draft,
        _draft_differences,
        partial(plan_by_shape, shapes=_draft_shape, check=_checked_draft),
    ),
}
