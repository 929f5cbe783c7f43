"""A plan for merging each kind of document. A `base` of None means that none is known."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from pyrules import encounter
from pyrules.campaign import membership
from pyrules.errors import PyrulesError
from pyrules.files.lineage import BOOKKEEPING, descent
from pyrules.files.merging.characters import campaign_shape, character_deltas, open_character
from pyrules.files.merging.deltas import UNKNOWN, Delta, Keys, Shape, Shapes, deltas
from pyrules.files.merging.plan import Check, MergePlan
from pyrules.paths import Row
from pyrules.schema import validate
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.side_effects import refuse_unworkable
from pyrules.sheet.values.evaluation import Evaluation

Data = Mapping[str, Any]
Planner = Callable[[Data | None, Data, Data], MergePlan]


def plan_character(base: Data | None, mine: Data, theirs: Data) -> MergePlan:
    _require_one_game(mine, theirs)
    mine, theirs = _with_later_sheets(base, mine, theirs), _with_later_sheets(base, theirs, mine)
    start, found = _character_deltas(base, mine, theirs)
    latest = open_character(mine)
    sides = [latest.evaluation, open_character(theirs).evaluation]
    missing = {row for side in sides for row in _missing_rows(side)}

    def check(data: Data) -> Data:
        """Checks the result as an edit is checked, ignoring faults that either side already had."""
        nonlocal latest
        latest = sheet = open_character(data).reuse_results(latest)
        if _missing_rows(sheet.evaluation) - missing:
            raise PyrulesError("This points to a row that has been removed.")
        if alike := [side for side in sides if side.game is sheet.game]:
            try:
                refuse_unworkable(alike[0], sheet.evaluation, "")
            except PyrulesError:
                refuse_unworkable(alike[-1], sheet.evaluation, "")
        return sheet.character

    return MergePlan(start, found, check)


def _with_later_sheets(base: Data | None, character: Data, other: Data) -> Data:
    """Two versions of one crew are no clash where one descends from the other."""
    held, before = character.get("sheets", {}), (base or {}).get("sheets", {})

    def has_own_changes(kind: str) -> bool:
        """A move changes the copy and not its lineage, so the later version may lack that."""
        was = before.get(kind, held[kind])
        return bool(was != held[kind] and was.get("lineage") == held[kind].get("lineage"))

    later = {
        kind: copy
        for kind, copy in other.get("sheets", {}).items()
        if "id" in copy and held.get(kind, {}).get("id") == copy["id"]
        if descent(held[kind].get("lineage"), copy.get("lineage")) == "newer"
        if not has_own_changes(kind)
    }
    return {**character, "sheets": held | later} if later else character


def plan_campaign(base: Data | None, mine: Data, theirs: Data) -> MergePlan:
    _require_one_game(mine, theirs)

    def check(data: Any) -> Data:
        return membership.checked(validate(membership.CampaignFile, data))

    if base is not None:
        with suppress(PyrulesError):  # The base is only used for comparing, so it needn't be valid.
            base = check(base)
    return plan_by_shape(base, check(mine), check(theirs), campaign_shape, check)


def plan_party(base: Data | None, mine: Data, theirs: Data) -> MergePlan:
    found: list[Delta] = []
    merged_members = []
    for id, member in mine["members"].items():
        keys = ("members", id, "character")
        my, their = member.get("character"), theirs["members"].get(id, {}).get("character")
        if not my or not their or my == their:
            continue
        was = base and base["members"].get(id, {}).get("character")
        with suppress(PyrulesError):  # A member that doesn't open is merged as one value.
            start, inner = _character_deltas(was, my, their)
            found += [delta._replace(keys=keys + delta.keys) for delta in inner]
            mine, theirs = put(mine, keys, start), put(theirs, keys, start)
            merged_members.append(id)

    def check(data: Data) -> Data:
        members = data["members"]
        for id in members.keys() & merged_members:
            open_character(members[id]["character"])
        listed = {
            "order": [id for id in dict.fromkeys([*data["order"], *members]) if id in members],
            "acted": [id for id in data["acted"] if id in members],
        }
        return encounter.checked({**data, **listed})

    # A delta may hold a whole member, so those inside its character must be put in after it.
    found = [*deltas(UNKNOWN if base is None else base, mine, theirs, _party_shape), *found]
    return MergePlan(mine, _with_turn_tied(found, base, mine, theirs), check)


def plan_by_shape(
    base: Data | None, mine: Data, theirs: Data, shapes: Shapes, check: Check
) -> MergePlan:
    found = deltas(UNKNOWN if base is None else base, mine, theirs, shapes)
    return MergePlan(mine, _of_content(found), check)


def _missing_rows(evaluation: Evaluation) -> set[Row]:
    return {row for row in evaluation.checked.pointers if not evaluation.checked.has(row)}


def _require_one_game(mine: Data, theirs: Data) -> None:
    if mine.get("game") != theirs.get("game"):
        raise PyrulesError("These are for different games, so they can't be merged.")


def _character_deltas(base: Data | None, mine: Data, theirs: Data) -> tuple[Data, list[Delta]]:
    start, found = character_deltas(UNKNOWN if base is None else base, mine, theirs)
    found = _of_content(found)
    # A follow-up would take its roll back from a character that has changed since.
    if any(delta.clashed or delta.merged != delta.mine for delta in found):
        start = put(start, ["last_roll"], ABSENT)
    return start, found


def _of_content(found: Iterable[Delta]) -> list[Delta]:
    """Drops the deltas of bookkeeping keys, and groups a game with its version as one question."""
    return [
        delta._replace(group="game") if delta.keys[0] in ("game_file", "game_version") else delta
        for delta in found
        if delta.keys[0] not in BOOKKEEPING
    ]


def _party_shape(keys: Keys) -> Shape:
    match keys:
        case ("name",):
            return "text"
        case ("order",):
            return "order"
        case ("acted",):
            return "set"
        case ("members", _):
            return "record"
    return "entries" if len(keys) == 1 else "value"


def _with_turn_tied(found: list[Delta], base: Data | None, mine: Data, theirs: Data) -> list[Delta]:
    """Ties the round and the turn together, so that a merge takes both from the same side."""
    keys = ("round", "turn", "acted", "opening")
    was, my, their = ([(side or {}).get(key) for key in keys] for side in (base, mine, theirs))
    if was in (my, their):
        return found
    return [
        delta._replace(merged=delta.mine, clashed=True, group="turn")
        if delta.keys[0] in keys
        else delta
        for delta in found
    ]
