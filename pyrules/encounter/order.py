"""The order of turns. Each function returns a new party, and none needs a sheet.

Everyone gets one turn a round: the next goes to the first in the order who has not had theirs. So
the order can change at any time, and nobody is skipped or acts twice.
"""

from collections.abc import Collection, Mapping
from itertools import accumulate
from math import inf

from pyrules.encounter.party import Member, Party, member_of, turn_takers
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_SEATS
from pyrules.sheet.changes import ABSENT, put


def add_members(party: Party, members: Mapping[str, Member], after: str = "") -> Party:
    """Adds those of `members` who are new, at the end or behind the member `after`."""
    new = {id: member for id, member in members.items() if id not in party["members"]}
    order = party["order"]
    if len(new) > (free := max(MAX_SEATS - len(order), 0)):
        room = f"This one has room for {free} more." if free else "This one is full."
        raise PyrulesError(f"A screen holds {MAX_SEATS} members. {room}")
    place = order.index(after) + 1 if after in order else len(order)
    return party | {
        "members": party["members"] | new,
        "order": [*order[:place], *new, *order[place:]],
    }


def replace_member(party: Party, old: str, id: str, member: Member) -> Party:
    """The new member has the old one's place, initiative and turn."""

    def renamed(each: str) -> str:
        return id if each == old else each

    members = {renamed(key): each for key, each in party["members"].items()}
    rest: Party = party | {
        "members": members | {id: members[id] | member},
        "order": list(map(renamed, party["order"])),
        "acted": list(map(renamed, party["acted"])),
    }
    return rest | {"turn": id} if party.get("turn") == old else rest


def remove_members(party: Party, ids: Collection[str]) -> Party:
    """If one of them was acting, the turn is nobody's until `advance_turn`."""
    rest: Party = party | {
        "members": {id: member for id, member in party["members"].items() if id not in ids},
        "order": [id for id in party["order"] if id not in ids],
        "acted": [id for id in party["acted"] if id not in ids],
    }
    if not rest["order"]:
        return without_fight(rest)
    return put(rest, ["turn"], ABSENT) if rest.get("turn", "") in ids else rest


def with_initiatives(party: Party, totals: Mapping[str, float | None]) -> Party:
    """Places these members, highest first. The others keep their order, as do ties."""
    members = party["members"] | {
        id: put(member_of(party, id), ["initiative"], ABSENT if total is None else total)
        for id, total in totals.items()
    }
    ranks = {
        id: (-members[id].get("initiative", -inf), place) for place, id in enumerate(party["order"])
    }
    order = [id for id in party["order"] if id not in totals]
    for id in totals:
        # The GM may have reordered the others, so take the place that puts the fewest out of order.
        steps = (1 if ranks[other] > ranks[id] else -1 for other in order)
        misplaced = list(accumulate(steps, initial=0))
        order.insert(misplaced.index(min(misplaced)), id)
    return party | {"members": members, "order": order}


def yet_to_act(party: Party) -> list[str]:
    """Those whose turn in this round is not over, in order."""
    acted = set(party["acted"])
    return [id for id in turn_takers(party) if id not in acted]


def members_without_initiative(party: Party) -> list[str]:
    return [id for id in turn_takers(party) if "initiative" not in party["members"][id]]


def with_opening(party: Party, *, is_open: bool) -> Party:
    return put(party, ["opening"], is_open or ABSENT)


def move_member(party: Party, id: str, by: int) -> Party:
    member_of(party, id)
    order = [other for other in party["order"] if other != id]
    order.insert(max(party["order"].index(id) + by, 0), id)
    return party | {"order": order}


def with_turn(party: Party, id: str) -> Party:
    """Hands the turn to a member. Whoever had it still has theirs to come."""
    member_of(party, id)
    acted = [other for other in party["acted"] if other != id]
    return party | {"turn": id, "acted": acted, "round": max(party["round"], 1)}


def advance_turn(party: Party) -> Party:
    """The next turn, which may begin a round or the fight."""
    if not party["order"]:
        raise PyrulesError("Nobody is on this screen yet.")
    if "turn" in party:
        party = party | {"acted": [*party["acted"], party["turn"]]}
    if party["round"] and (rest := yet_to_act(party)):
        return party | {"turn": rest[0]}
    return party | {"turn": party["order"][0], "acted": [], "round": party["round"] + 1}


def without_fight(party: Party) -> Party:
    """The same members in the same order, with no fight and no initiative."""
    members = {id: put(member, ["initiative"], ABSENT) for id, member in party["members"].items()}
    rest: Party = party | {"members": members, "round": 0, "acted": []}
    return with_opening(put(rest, ["turn"], ABSENT), is_open=False)
