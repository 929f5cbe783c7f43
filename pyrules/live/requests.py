"""Doing what another device has asked for, to a character that this one owns."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from pyrules.encounter.journal import JournalLine
from pyrules.errors import PyrulesError
from pyrules.schema import closed, validate
from pyrules.sheet.changes import ABSENT, replayed
from pyrules.sheet.character import Change, Label
from pyrules.sheet.rolls.play import forgetting
from pyrules.sheet.sheet import Sheet
from pyrules.view.steps import Step, step_view

# The sender never saw the notes, and rules come by way of the campaign.
_OWNERS_ALONE = ("notes", "id", "format", "game", "game_file", "game_version", "campaign")


@closed
class Request(TypedDict):
    label: Label
    """What its changes are called. Its actions have labels of their own."""
    journal: list[JournalLine]


class Performed(NamedTuple):
    sheet: Sheet
    step: Step | None
    """None if it did nothing that a player would notice."""


def perform(sheet: Sheet, request: object) -> Performed:
    """Does all of a request, or raises the reason why it can't be done."""
    asked = validate(Request, request)
    steps = []
    for line in asked["journal"]:
        try:
            sheet, step = _perform_line(sheet, line, asked["label"])
        except PyrulesError:
            if line.get("routine"):
                continue
            raise
        if step:
            steps.append(step)
    return Performed(sheet, reduce(_followed_by, steps) if steps else None)


def _perform_line(sheet: Sheet, line: JournalLine, label: str) -> Performed:
    if "action" not in line:
        return _change(sheet, line.get("changes", []), label, routine=line.get("routine", False))
    action = line["action"]
    if action["do"] in ("replace", "undo", "redo") or action.get("path") == "notes":
        raise PyrulesError("Only the character’s player can do that.")
    result = sheet.apply(action)
    is_noticed = result.sheet.character != sheet.character or result.notes or result.roll
    if line.get("routine") and not is_noticed:
        return Performed(sheet, None)
    return Performed(result.sheet, step_view(sheet, result, str(action.get("path", ""))))


def _change(sheet: Sheet, changes: list[Change], label: str, *, routine: bool) -> Performed:
    if any(change["at"][0] in _OWNERS_ALONE for change in changes):
        raise PyrulesError("Only the character’s player can change that.")
    fitting = [change for change in changes if _fits(sheet.character, change)]
    if len(fitting) < len(changes) and not routine:
        raise PyrulesError("The sheet has been changed since.")
    if not fitting:
        return Performed(sheet, None)
    character = replayed(forgetting(sheet.character), fitting, "redo")
    result = sheet.apply({"do": "replace", "label": label, "character": character})
    return Performed(result.sheet, None if routine else step_view(sheet, result))


def _fits(character: Mapping[str, Any], change: Change) -> bool:
    *outer, key = change["at"]
    holder = _value_at(character, outer)
    return isinstance(holder, dict) and holder.get(key, ABSENT) == change.get("before", ABSENT)


def _value_at(data: object, keys: Sequence[str]) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _followed_by(first: Step, second: Step) -> Step:
    both = first | second
    both["label"] = f"{first['label']}; {second['label']}"
    both["notes"] = first["notes"] + second["notes"]
    if "changed" in first and "changed" in second:
        both["changed"] = f"{first['changed']}, {second['changed']}"
    return both
