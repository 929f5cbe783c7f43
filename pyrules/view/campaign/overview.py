"""A campaign in words: its house rules, its rulings, and how two versions differ."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.catalogs import (
    book_entries,
    catalog_rule_id,
    checked_table,
    entry_at,
    own_entries,
)
from pyrules.campaign.house_rules import (
    Subject,
    book_of,
    changed_keys,
    definition_at,
    definition_without_rule,
    rules_at,
)
from pyrules.campaign.membership import CampaignFile, game_under, under_game
from pyrules.errors import PyrulesError
from pyrules.game.definitions import Game
from pyrules.game.kinds import all_tables, key_within, table_key
from pyrules.paths import split_key
from pyrules.sheet.character import HouseRule, house_rule_id
from pyrules.view.campaign.lines import HouseRuleLine, changed_lines
from pyrules.view.campaign.names import of_sheet
from pyrules.view.game import game_card, ruling_view
from pyrules.view.models.game import GameCard, Option, RulingView

_MAX_NAMED = 12
_KINDS = {"modifiers": "modifier", "rules": "value", "ladders": "ladder", "moves": "move"}


class HouseRuleView(TypedDict):
    id: str
    label: str
    kind: str
    """Such as "New roll" or "Changed modifier"."""
    lines: list[HouseRuleLine]
    subject: NotRequired[Subject]
    """Left out where it was written by hand, and no form can edit it."""
    table: NotRequired[str]
    """For the one that holds the campaign's entries of a catalog."""


class ListView(Option):
    """A table that a campaign can add entries to."""


class CampaignView(TypedDict):
    game: GameCard
    house_rules: list[HouseRuleView]
    rulings: dict[str, RulingView]
    lists: list[ListView]
    set_aside: list[str]


def campaign_view(campaign: CampaignFile) -> CampaignView:
    game = game_under(campaign)
    rules = campaign.get("house_rules", {}).items()
    rules_per_key = Counter(key for _, rule in rules for key in changed_keys(rule))
    tables = {name: checked_table(game, name) for name in all_tables(game.spec)}
    catalogs = {catalog_rule_id(name): name for name in tables}
    return CampaignView(
        game=game_card(game),
        set_aside=campaign.get("set_aside", []),
        house_rules=[
            _entries(campaign, game, catalogs[id])
            if id in catalogs
            else _house_rule(campaign, game, id, rule, rules_per_key)
            for id, rule in rules
        ],
        lists=[
            ListView(id=id, label=of_sheet(rules_at(game, table_key(id)), table.about.label))
            # Those that the book has a catalog for are the likeliest to be added to.
            for id, table in sorted(tables.items(), key=lambda pair: not pair[1].catalog)
        ],
        rulings={name: ruling_view(game, name) for name in game.rulings},
    )


def campaign_changes(before: CampaignFile, after: CampaignFile) -> Iterator[str]:
    if before["name"] != after["name"]:
        yield f"Renames “{before['name']}” to “{after['name']}”"
    if after.get("game_file") != before.get("game_file") and "game_file" in after:
        # What only followed the game's renames is no change of the GM's.
        before, _ = under_game(before, after["game_file"])
    old, new = before.get("house_rules", {}), after.get("house_rules", {})
    for id, rule in (old | new).items():
        if old.get(id) != new.get(id):
            verb = "Adds" if id not in old else "Changes" if id in new else "Removes"
            yield f"{verb} the house rule “{rule['label']}”"
    for name, ruling in game_under(after).rulings.items():
        choice = after.get("rulings", {}).get(name)
        if choice != before.get("rulings", {}).get(name):
            yield f"{ruling.about.label}: {ruling.type.options.get(choice or '', 'left open')}"


def _entries(campaign: CampaignFile, game: Game, table: str) -> HouseRuleView:
    id, book, lines = catalog_rule_id(table), book_entries(campaign, table), []
    for label, in_book in (("Adds", False), ("Changes", True)):
        own = (each for each in own_entries(campaign, table) if (each in book) == in_book)
        names = [checked_table(game, table).catalog[each].about.label for each in own]
        more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
        if names:
            lines.append(HouseRuleLine(label=label, text=", ".join(names[:_MAX_NAMED]) + more))
    label = campaign["house_rules"][id]["label"]
    return HouseRuleView(id=id, label=label, kind="List entries", lines=lines, table=table)


def _house_rule(
    campaign: CampaignFile, game: Game, id: str, rule: HouseRule, rules_per_key: Counter[str]
) -> HouseRuleView:
    keys = changed_keys(rule)
    view = HouseRuleView(id=id, label=rule["label"], kind="House rule", lines=[])
    for key in keys:
        if entry := entry_at(key):
            table = checked_table(game, entry[0])
            name = table.catalog[entry[1]].name
            view["lines"].append(HouseRuleLine(label=table.about.label, text=name))
            continue
        try:
            now = definition_at(game.spec, key)
        except PyrulesError:
            view["lines"].append(HouseRuleLine(label="Defines", text=key))
            continue
        editable = len(keys) == 1 and id == house_rule_id(key)
        stacked = editable and rules_per_key[key] > 1
        original = (
            definition_without_rule(campaign, key)
            if stacked
            else definition_at(book_of(campaign), key)
        )
        view["lines"] += changed_lines(rules_at(game, split_key(key)), original, now)
        if editable:
            view["subject"] = Subject(key=key)
            view["kind"] = _kind(game, key, is_new=not original, now=now)
    return view


def _kind(game: Game, key: str, *, is_new: bool, now: Mapping[str, Any]) -> str:
    is_roll = now.get("type") == "dice"
    game, (*place, kind, _) = rules_at(game, split_key(key)), key_within(split_key(key))
    noun = "roll" if is_roll else "random table" if "results" in now else _KINDS[kind]
    each = f" of each {game.tables[place[1]].singular}" if place else ""
    return of_sheet(game, f"{'New' if is_new else 'Changed'} {noun}{each}")
