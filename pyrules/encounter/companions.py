"""Companions: sheets that a member holds, and that take turns of their own.

A companion is stored only inside its holder, so what happens to it is a change to the holder.
"""

from pyrules.encounter import order, turns
from pyrules.encounter.party import Member, Party
from pyrules.encounter.roster import Roster
from pyrules.limits import MAX_SEATS


def follow_holders(roster: Roster, before: Party) -> None:
    """Adds and removes companions, so that each is on the screen only while its holder is."""
    members = roster.party["members"]
    orphans = [id for id, each in members.items() if each.get("holder", id) not in members]
    if orphans:
        turns.remove(roster, orphans)
    for id, member in members.items():
        if id not in before["members"] and member["source"] != "companion":
            add_companions(roster, id)


def add_companions(roster: Roster, holder: str) -> list[str]:
    """Seats those of the member's sheets that take turns and have no place yet."""
    sheet = roster.sheet_or_none(holder) if roster.character(holder).get("sheets") else None
    if not sheet:
        return []
    members = roster.party["members"]
    # Several members may hold one ship, which may also be on the screen by itself.
    present = {roster.character(id).get("id") for id in members} - {None}
    seated = {each.get("kind") for each in members.values() if each.get("holder") == holder}
    new = {
        roster.next_id(): Member(source="companion", holder=holder, kind=kind)
        for kind, held in sheet.character["sheets"].items()
        if kind in sheet.game.refers_to and "encounter" in sheet.game.refers_to[kind].spec
        if kind not in seated and held.get("id") not in present
    }
    if len(members) + len(new) > MAX_SEATS:
        roster.remarks.append(f"There is no room for the companion of {sheet.name}.")
        return []
    roster.party = order.add_members(roster.party, new, holder)
    return list(new)
