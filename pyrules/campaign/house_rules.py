"""Making, changing and removing house rules.

A house rule made here shapes one definition of the game file, and is filed under that definition's
key: `rules.movement`, `kinds.crew.rules.standing`. What the GM types comes as slots.
"""

import re
from collections.abc import Iterable, Mapping
from keyword import kwlist
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.membership import CampaignFile, book_game, game_under, with_sound_rules
from pyrules.campaign.slots import changed_slots, with_slots
from pyrules.errors import Problem, PyrulesError, quoted, refuse, require
from pyrules.game.checking.naming import RESERVED
from pyrules.game.definitions import Game
from pyrules.game.kinds import Key, home_of, locally
from pyrules.game.overlay import apply_overlays, house_rule_prefix
from pyrules.game.spec import GameSpec
from pyrules.letters import free_id
from pyrules.paths import split_key
from pyrules.schema import as_dict, closed, validate
from pyrules.sheet.changes import put
from pyrules.sheet.character import HouseRule, Label, Path, house_rule_id

_SUBJECT = re.compile(
    r"(?:kinds\.\w+\.)?(?:modifiers|(?:tables\.\w+\.)?(?:rules|ladders|moves))\.\w*"
)


@closed
class Subject(TypedDict):
    """What a house rule is about."""

    key: Path
    """A definition's key in the game file. For a new one, the last part is empty."""
    label: NotRequired[Label]
    aim: NotRequired[Label]
    """What a new modifier adds to."""
    roll: NotRequired[bool]
    """A new rule must be a roll."""


def is_subject(key: str) -> bool:
    return bool(_SUBJECT.fullmatch(key))


def definition_at(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    """What a game file's data has under a subject's key; empty if nothing."""
    if not is_subject(key):
        raise PyrulesError(f"A house rule can't be made of {quoted(key)} here.")
    for part in split_key(key):
        data = data.get(part, {})
    return dict(data)


def book_of(campaign: CampaignFile) -> GameSpec:
    return book_game(campaign).spec


def definition_without_rule(campaign: CampaignFile, key: str) -> dict[str, Any]:
    """A definition as it would be without its house rule; empty if that rule added it."""
    rules = campaign.get("house_rules", {}).items()
    others = [(rule["label"], rule["overlay"]) for id, rule in rules if id != house_rule_id(key)]
    data, touched = apply_overlays(book_of(campaign), others)
    # If another house rule changes the same definition, it may not be valid without this one.
    return definition_at(validate(GameSpec, data) if key in touched else data, key)


def with_house_rule(
    campaign: CampaignFile, subject: Subject, label: str, slots: Mapping[str, Any]
) -> CampaignFile:
    """The campaign with a house rule put in. A problem's path is its key within the definition."""
    spec, key, label = game_under(campaign).spec, subject["key"], label.strip()
    definition = definition_at(spec, key)
    if not label:
        raise PyrulesError("Give it a name.", "label")
    if key.endswith("."):
        key += free_id(label, _names_taken(spec, key))
    original = definition_without_rule(campaign, key)
    definition = with_slots(definition, slots)
    if not original:
        definition["label"] = label
    if subject.get("roll"):
        definition["type"] = "dice"

    rules = dict(campaign.get("house_rules", {}))
    if changes := _changes(original, definition):
        overlay: dict[str, Any] = put({}, split_key(key), changes)
        rules[house_rule_id(key)] = HouseRule(label=label, overlay=overlay)
    else:
        rules.pop(house_rule_id(key), None)
    revised = validate(CampaignFile, campaign | {"house_rules": rules})
    try:
        refuse([flaw for flaw in game_under(revised).flaws if flaw.is_within(key)])
    except PyrulesError as error:
        refuse([within_definition(problem, key, label) for problem in error.problems])
    return revised


def without_house_rule(campaign: CampaignFile, id: str) -> CampaignFile:
    """The campaign without a house rule, and without those that read what it defined."""
    rules = dict(campaign.get("house_rules", {}))
    require(id, rules, "house rule")
    del rules[id]
    return with_sound_rules(campaign | {"house_rules": rules})


def changed_keys(rule: HouseRule) -> list[str]:
    """The keys of the definitions that a house rule adds or changes."""
    # The overlay stands in for the game, since it has every table and kind that it names.
    return list(apply_overlays(rule["overlay"], [("", rule["overlay"])])[1])


def rules_at(game: Game, key: Key) -> Game:
    """The rules of the kind of sheet that a key of the game file lies in."""
    return game.of_kind(home[1]) if (home := home_of(key)) else game


def _names_taken(spec: Mapping[str, Any], key: str) -> set[str]:
    """A new column may not hide a value of the character, nor the other way round."""
    spec, place = locally(spec, split_key(key))
    if place[0] == "modifiers":
        return set(spec.get("modifiers", ()))
    kinds = ("inputs", "rules", "ladders", "moves", "tables", "grids", "tags")
    parts = [spec, *spec.get("tables", {}).values()]
    return {
        *RESERVED,
        *kwlist,
        *(name for p in parts for kind in kinds for name in p.get(kind, ())),
    }


def _changes(original: Mapping[str, Any], definition: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs, so that the rest follows the game.

    Where the book's words describe something that has changed, they are dropped.
    """
    changes = changed_slots(original, definition)
    if not original:
        return changes
    if not any(definition.get(key) or key not in ("note", "otherwise") for key in changes):
        # The GM typed the book's rule back in, so the house rule has nothing left to change.
        return {}
    for words in ("note", "otherwise") if "when" in changes else ("note",):
        if words in original:
            changes.setdefault(words, None)
    if isinstance(changes.get("outcomes"), list):
        book = original.get("outcomes", ())
        changes["outcomes"] = [_without_stale_words(each, book) for each in changes["outcomes"]]
    return changes


def _without_stale_words(outcome: object, book: Iterable[Mapping[str, Any]]) -> object:
    """Drops an outcome's `yes` if its condition has changed, since `yes` describes that."""
    now = as_dict(outcome)
    for printed in book:
        if printed.get("yes", "") == now.get("yes") and printed.get("when") != now.get("when"):
            return {key: value for key, value in now.items() if key != "yes"}
    return outcome


def within_definition(problem: Problem, key: str, label: str) -> Problem:
    """The problem as the form of the house rule `label`, which is about `key`, shows it."""
    message = problem.message.removeprefix(house_rule_prefix([label]))
    if problem.is_within(key) or not problem.path:
        return Problem(message, problem.path.removeprefix(key).removeprefix("."))
    return Problem(f"That would break {problem.path}. {message}")
