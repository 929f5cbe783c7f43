"""Doing what another device has asked for, to a character that this one owns."""

from functools import reduce
from typing import NamedTuple

from typing_extensions import TypedDict

from pyrules.encounter.journal import JournalLine
from pyrules.errors import PyrulesError
from pyrules.live.changes import apply_changes
from pyrules.schema import closed, validate
from pyrules.sheet.changes import without_last_roll
from pyrules.sheet.character import Label
from pyrules.sheet.sheet import Sheet
from pyrules.view.action_report import ActionReport, report_action

# Only the owner changes these. The sender never saw the notes, and rules come with the campaign.
_RULES = ("format", "game", "game_file", "game_version", "campaign", "sheet_kind")
_OWNERS_ALONE = ("notes", "id", *_RULES)


@closed
class Request(TypedDict):
    label: Label
    """The history's label for its changes. Its actions have labels of their own."""
    journal: list[JournalLine]


class Performed(NamedTuple):
    sheet: Sheet
    step: ActionReport | None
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
    return Performed(sheet, reduce(_join_reports, steps) if steps else None)


def _perform_line(sheet: Sheet, line: JournalLine, label: str) -> Performed:
    if "action" not in line:
        return _change(sheet, line, label)
    action = line["action"]
    if action["do"] == "replace" or action.get("path") == "notes":
        raise PyrulesError("Only the sheet’s owner can do that.")
    result = sheet.apply(action)
    is_noticed = result.sheet.character != sheet.character or result.notes or result.roll
    if line.get("routine") and not is_noticed:
        return Performed(sheet, None)
    return Performed(result.sheet, report_action(sheet, result, str(action.get("path", ""))))


def _change(sheet: Sheet, line: JournalLine, label: str) -> Performed:
    changes = line.get("changes", [])
    if any(change["at"][0] in _OWNERS_ALONE for change in changes):
        raise PyrulesError("Only the sheet’s owner can change that.")
    character = apply_changes(sheet, line)
    if character == sheet.character and "told" not in line:
        return Performed(sheet, None)
    result = sheet.apply(
        {"do": "replace", "label": label, "character": without_last_roll(character)}
    )
    if line.get("routine"):
        return Performed(result.sheet, None)
    step = report_action(sheet, result)
    if "told" in line:
        told = validate(ActionReport, line["told"])
        step = step | told | {"notes": told["notes"] + step["notes"]}
    return Performed(result.sheet, step)


def _join_reports(first: ActionReport, second: ActionReport) -> ActionReport:
    both = first | second
    both["label"] = f"{first['label']}; {second['label']}"
    both["notes"] = first["notes"] + second["notes"]
    if "changed" in first and "changed" in second:
        both["changed"] = f"{first['changed']}, {second['changed']}"
    return both
