"""What the game's `[encounter]` makes of initiative, turns and rounds.

Each action changes a roster, and returns a line for the history.
"""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

from pyrules.encounter import clock, order
from pyrules.encounter.party import turn_takers
from pyrules.encounter.roster import Roster
from pyrules.errors import under
from pyrules.formula.values import number_text
from pyrules.game.typed import read_number
from pyrules.sheet.sheet import Sheet


def is_out(sheet: Sheet) -> bool:
    """Whether the game says that this character takes no turns."""
    path = _rule(sheet, "out")
    return bool(path and sheet[path])


def set_initiative(roster: Roster, id: str, typed: str) -> str:
    with under("total"):
        total = read_number(typed) if typed.strip() else None
    _place(roster, {id: None if total is None else float(total)})
    return f"{roster.name(id)}: initiative {'cleared' if total is None else number_text(total)}"


def roll_initiative(roster: Roster, ids: Iterable[str]) -> str:
    """Where the game orders turns by a number, not a roll, that number is taken."""
    totals = {}
    for id in ids:
        sheet = roster.sheet_or_none(id)
        if not (sheet and (path := _rule(sheet, "order_by"))):
            continue
        total: object = sheet[path]
        if sheet.evaluation.checked.cell(path).type.kind == "dice":
            result = roster.perform(id, {"do": "roll", "path": path})
            total = result and result.roll and result.roll.total
        if isinstance(total, int | Fraction):
            totals[id] = float(total)
    if totals:
        _place(roster, totals)
    return "Initiative"


def start_fight(roster: Roster) -> str:
    if not roster.party["round"]:
        _start_clock(roster)
        _next_turn(roster)
        is_open = bool(order.members_without_initiative(roster.party))
        roster.party = order.with_opening(roster.party, is_open=is_open)
    return _whose_turn(roster)


def pass_turn(roster: Roster) -> str:
    if not roster.party["round"]:
        return start_fight(roster)
    _next_turn(roster)
    return _whose_turn(roster)


def give_turn(roster: Roster, id: str) -> str:
    if roster.party["round"]:
        _leave_turn(roster)
    else:
        _start_clock(roster)
    roster.party = order.with_turn(roster.party, id)
    clock.count_rounds(roster)
    return _whose_turn(roster)


def remove(roster: Roster, ids: Collection[str]) -> str:
    """If one of these members is acting, the turn passes on."""
    label, leaving = f"Removed {roster.names(ids)}", set(ids)
    is_acting = roster.party.get("turn") in leaving
    if is_acting:
        _leave_turn(roster)
    clock.pass_to_successors(roster, leaving)
    clock.stop(roster, [id for id in turn_takers(roster.party) if id in leaving])
    roster.party = order.remove_members(roster.party, leaving)
    if is_acting and roster.party["round"]:
        _next_turn(roster)
    return label


def end_fight(roster: Roster) -> str:
    for id in turn_takers(roster.party) if roster.party["round"] else ():
        _make_move(roster, id, "end_fight", "end_turn")
    clock.stop(roster, turn_takers(roster.party))
    roster.party = order.without_fight(roster.party)
    return "Ended the fight"


def _whose_turn(roster: Roster) -> str:
    party = roster.party
    name = roster.character(party["turn"]).get("name")
    turn = f"{name}’s turn" if name else f"turn {party['order'].index(party['turn']) + 1}"
    return f"Round {party['round']}: {turn}"


def _place(roster: Roster, totals: Mapping[str, float | None]) -> None:
    """Puts members in order.

    A fight may start before all have rolled, so its first turn can move.
    """
    party = order.with_initiatives(roster.party, totals)
    if party.get("opening"):
        able = (id for id in order.yet_to_act(party) if not _is_out(roster, id))
        party = order.with_turn(party, next(able, party["turn"]))
        party = order.with_opening(party, is_open=bool(order.members_without_initiative(party)))
    roster.party = party


def _start_clock(roster: Roster) -> None:
    """What the members bring into a fight runs from its start."""
    clock.stop(roster, turn_takers(roster.party))
    clock.start_new(roster, {"round": 1})


def _next_turn(roster: Roster) -> None:
    """Time passes for those who are out too. If all are out, nobody is skipped."""
    while True:
        if ending := roster.party.get("turn"):
            _make_move(roster, ending, "end_turn")
            _leave_turn(roster)
        round = roster.party["round"]
        roster.party = order.advance_turn(roster.party)
        clock.count_rounds(roster)
        if 0 < round < roster.party["round"]:
            _begin_round(roster)
        turn = roster.party["turn"]
        if not _is_out(roster, turn) or all(
            _is_out(roster, id) for id in turn_takers(roster.party)
        ):
            return
        roster.remarks.append(f"{roster.name(turn)} is out, and was skipped.")


def _leave_turn(roster: Roster) -> None:
    clock.start_new(roster, clock.now(roster.party))
    roster.party = order.with_opening(roster.party, is_open=False)


def _begin_round(roster: Roster) -> None:
    for id in turn_takers(roster.party):
        _make_move(roster, id, "new_round")
    clock.start_new(roster, {"round": roster.party["round"]})


def _make_move(roster: Roster, id: str, *keys: str) -> None:
    """Makes the first move under one of these keys that the member's own sheet would show."""
    if sheet := roster.sheet_or_none(id):
        paths = filter(None, (_rule(sheet, key) for key in keys))
        if path := next((path for path in paths if _is_shown(sheet, path)), ""):
            with clock.pause_rounds(roster, id):
                roster.perform(id, {"do": "move", "path": path}, routine=True)


def _is_shown(sheet: Sheet, path: str) -> bool:
    return sheet.evaluation.attempt(sheet.game.moves[path].shown) is not False


def _is_out(roster: Roster, id: str) -> bool:
    sheet = roster.sheet_or_none(id)
    return bool(sheet and is_out(sheet))


def _rule(sheet: Sheet, key: str) -> str:
    rules: Mapping[str, Any] = sheet.game.spec.get("encounter", {})
    return str(rules.get(key, ""))
