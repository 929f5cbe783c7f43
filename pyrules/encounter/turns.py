"""What the game's `[encounter]` makes of initiative, turns and rounds.

Each function acts on a roster and returns a line for the history.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from pyrules.encounter import order
from pyrules.encounter.party import seated
from pyrules.encounter.roster import Roster
from pyrules.errors import under
from pyrules.formula.values import number_text
from pyrules.game.typed import read_number
from pyrules.sheet.rolls.durations import round_move
from pyrules.sheet.sheet import Sheet


def is_out(sheet: Sheet) -> bool:
    """Whether the game says that this character takes no turns."""
    path = _rule(sheet, "out")
    return bool(path and sheet[path])


def set_initiative(roster: Roster, id: str, typed: str) -> str:
    with under("total"):
        total = read_number(typed) if typed.strip() else None
    totals = {id: None if total is None else float(total)}
    roster.party = order.with_initiatives(roster.party, totals)
    return f"{roster.name(id)}: initiative {'cleared' if total is None else number_text(total)}"


def roll_initiative(roster: Roster, ids: Iterable[str]) -> str:
    """Where the game orders turns by a number, not a roll, that number is taken."""
    totals = {}
    for id in ids:
        sheet = roster.sound_sheet(id)
        if not (sheet and (path := _rule(sheet, "order_by"))):
            continue
        total: object = sheet[path]
        if sheet.evaluation.checked.cell(path).type.kind == "dice":
            result = roster.perform(id, {"do": "roll", "path": path})
            total = result and result.roll and result.roll.total
        if isinstance(total, int | Fraction):
            totals[id] = float(total)
    if totals:
        roster.party = order.with_initiatives(roster.party, totals)
    return "Initiative"


def pass_turn(roster: Roster) -> str:
    """Time passes for those who are out too. If all are out, nobody is skipped."""
    while True:
        if ending := roster.party.get("turn"):
            _make_move(roster, ending, "end_turn")
        round = roster.party["round"]
        roster.party = order.advanced(roster.party)
        if 0 < round < roster.party["round"]:
            _begin_round(roster)
        turn = roster.party["turn"]
        if not _is_out(roster, turn) or all(_is_out(roster, id) for id in seated(roster.party)):
            return whose_turn(roster)
        roster.remarks.append(f"{roster.name(turn)} is out, and was skipped.")


def end_fight(roster: Roster) -> str:
    for id in seated(roster.party) if roster.party["round"] else ():
        _make_move(roster, id, "end_fight", "end_turn")
    roster.party = order.ended(roster.party)
    return "Ended the fight"


def whose_turn(roster: Roster) -> str:
    return f"Round {roster.party['round']}: {roster.name(roster.party['turn'])}’s turn"


def _begin_round(roster: Roster) -> None:
    for id in seated(roster.party):
        _make_move(roster, id, "new_round")
        if (sheet := roster.sound_sheet(id)) and not round_move(sheet.evaluation):
            roster.perform(id, {"do": "round"}, routine=True)


def _make_move(roster: Roster, id: str, *keys: str) -> None:
    """The first move under one of these keys that the member's own sheet would show."""
    if sheet := roster.sound_sheet(id):
        paths = filter(None, (_rule(sheet, key) for key in keys))
        if path := next((path for path in paths if _is_shown(sheet, path)), ""):
            roster.perform(id, {"do": "move", "path": path}, routine=True)


def _is_shown(sheet: Sheet, path: str) -> bool:
    return sheet.evaluation.attempt(sheet.game.moves[path].shown) is not False


def _is_out(roster: Roster, id: str) -> bool:
    sheet = roster.sound_sheet(id)
    return bool(sheet and is_out(sheet))


def _rule(sheet: Sheet, key: str) -> str:
    rules: Mapping[str, Any] = sheet.game.spec.get("encounter", {})
    return str(rules.get(key, ""))
