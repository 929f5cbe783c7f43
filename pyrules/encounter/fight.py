"""Acting on a party: one action, and all that follows for its members, as one result."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from pyrules.dice.rolling import new_seed
from pyrules.encounter import clock, companions, order, turns
from pyrules.encounter.actions import AddMembers, PartyAction, SeatPlayer
from pyrules.encounter.creature import StatBlock, blank_like, block_of, free_name, with_block
from pyrules.encounter.journal import JournalLine
from pyrules.encounter.party import Member, Party, checked, member_of
from pyrules.encounter.roster import MemberResult, Opener, Roster
from pyrules.errors import PyrulesError
from pyrules.schema import closed, validate
from pyrules.sheet.actions import Action
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet


class PartyResult(NamedTuple):
    party: Party
    label: str
    library: dict[str, Character]
    """The library's characters that changed, by id."""
    steps: list[MemberResult]
    remarks: list[str]
    """Who was skipped or could not take part, and why."""
    journals: dict[str, list[JournalLine]]
    """What was done to each player's copy."""


@closed
class _Request(TypedDict):
    action: PartyAction


def act(
    party: object,
    action: object,
    library: Mapping[str, Mapping[str, Any]] = {},
    seed: int | str | None = None,
    *,
    open_sheet: Opener = Sheet,
) -> PartyResult:
    """Do one of `pyrules.encounter.actions`.

    `library` has the characters, by id, of the members that the party does not hold itself. The
    same seed gives the same dice, and the same ids to new members. `open_sheet` may give a sheet
    whose values are known already.
    """
    seed = new_seed() if seed is None else str(seed)
    roster = Roster(checked(party), library, seed, open_sheet)
    before = roster.party
    label = _do(roster, validate(_Request, {"action": action})["action"])
    companions.follow_holders(roster, before)
    return PartyResult(
        roster.party, label, roster.changed, roster.steps, roster.remarks, roster.journals
    )


def _do(roster: Roster, action: PartyAction) -> str:
    party = roster.party
    match action["do"]:
        case "rename":
            roster.party = party | {"name": action["name"].strip() or party["name"]}
            label = f"Renamed to {roster.party['name']}"
        case "add":
            label = _add(roster, action)
        case "seat":
            label = _seat(roster, action)
        case "reveal" | "hide":
            is_revealed = action["do"] == "reveal"
            member = put(member_of(party, action["id"]), ["revealed"], is_revealed or ABSENT)
            roster.party = put(party, ["members", action["id"]], member)
            label = f"{'Revealed' if is_revealed else 'Hid'} {roster.name(action['id'])}"
        case "add_creatures":
            label = _add_creatures(roster, action["like"], action["block"], action.get("count", 1))
        case "add_companions":
            added = companions.add_companions(roster, action["id"])
            label = f"Added {roster.names(added)}" if added else ""
        case "copy_creature":
            sheet = roster.sheet(action["id"])
            label = _add_creatures(roster, sheet.character, block_of(sheet), 1, action["id"])
        case "edit_creature":
            roster.replace(action["id"], with_block(roster.sheet(action["id"]), action["block"]))
            label = f"Edited {roster.name(action['id'])}"
        case "remove":
            label = turns.remove(roster, [id for id in action["ids"] if id in party["members"]])
        case "initiative":
            label = turns.set_initiative(roster, action["id"], action["total"])
        case "roll_initiative":
            label = turns.roll_initiative(
                roster, action.get("ids", order.members_without_initiative(party))
            )
        case "reorder":
            roster.party = order.move_member(party, action["id"], action["by"])
            label = f"{roster.name(action['id'])} goes {'later' if action['by'] > 0 else 'earlier'}"
        case "give_turn":
            label = turns.give_turn(roster, action["id"])
        case "start_fight":
            label = turns.start_fight(roster)
        case "next_turn":
            label = turns.pass_turn(roster)
        case "end_fight":
            label = turns.end_fight(roster)
        case "aim":
            label = roster.perform_at_others(action["id"], action["action"]).label
        case "together":
            label = _together(roster, action["ids"], action["action"])
    return label


def _add(roster: Roster, action: AddMembers) -> str:
    present = roster.party["members"]
    members = {id: Member(source="library") for id in action.get("ids", ()) if id not in present}
    for character in action.get("copies", ()):
        members[roster.next_id()] = Member(
            source="link", character=dict(Sheet(character).character)
        )
    roster.party = order.add_members(roster.party, members)
    clock.stop(roster, members)  # Their modifiers may have been running in another fight.
    return f"Added {roster.names(members)}" if members else ""


def _seat(roster: Roster, action: SeatPlayer) -> str:
    party, id, character = roster.party, action["id"], Sheet(action["character"]).character
    member = Member(source="link", character=dict(character))
    copies = [
        other
        for other, each in party["members"].items()
        if each["source"] == "link"
        and other not in action.get("playing", ())
        and "id" in character
        and roster.character(other).get("id") == character["id"]
    ]
    if copies and id not in party["members"]:
        roster.party = order.replace_member(party, copies[0], id, member)
    else:
        roster.party = order.add_members(party, {id: member})
    return f"{roster.name(id)} joined"


def _add_creatures(
    roster: Roster, like: Character, block: StatBlock, count: int, after: str = ""
) -> str:
    character = with_block(blank_like(like), block).character
    names = set(map(roster.name, roster.party["order"]))
    members = {}
    for _ in range(count):
        names.add(name := free_name(character["name"], names))
        members[roster.next_id()] = Member(source="creature", character={**character, "name": name})
    roster.party = order.add_members(roster.party, members, after)
    return f"Added {roster.names(members)}"


def _together(roster: Roster, ids: list[str], action: Action) -> str:
    for id in dict.fromkeys(ids):
        if id in roster.party["members"]:
            roster.perform(id, action)
    if not roster.steps:
        raise PyrulesError(roster.remarks[0] if roster.remarks else "Nobody is selected.")
    # After a modifier, a bare number would be read as its rounds.
    ids = [step.id for step in roster.steps]
    whom = roster.names(ids) if action["do"] == "modifier" else len(ids)
    return f"{roster.steps[0].result.label}, for {whom}"
