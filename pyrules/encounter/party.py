"""A party as it is stored: who is on a GM's screen, and where their fight stands."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.errors import Problem, PyrulesError, quoted, refuse
from pyrules.limits import MAX_LIST_LENGTH, MAX_SEATS, MAX_TYPED
from pyrules.schema import Limit, closed, validate
from pyrules.sheet.character import Id, Label
from pyrules.sheet.references import held_character

Source = Literal["library", "link", "creature", "companion"]
Ids = Annotated[list[Id], Limit(max_length=MAX_LIST_LENGTH)]


@closed
class Member(TypedDict):
    source: Source
    initiative: NotRequired[Annotated[float, Limit(ge=-MAX_TYPED, le=MAX_TYPED)]]
    character: NotRequired[dict[str, Any]]
    """A creature, or a link's copy. It is checked when used, so a damaged one stops no other."""
    holder: NotRequired[Id]
    """For a companion, the member who holds its sheet."""
    kind: NotRequired[Id]
    """For a companion, which of that member's sheets it is."""
    revealed: NotRequired[Literal[True]]
    """The players at a live table may see its numbers."""


@closed
class Party(TypedDict):
    name: Label
    members: dict[Id, Member]
    """By id. A member from the library has its character's id."""
    order: Ids
    """Every member, in turn order."""
    round: Annotated[int, Limit(ge=0, le=MAX_TYPED)]
    """0 outside a fight."""
    turn: NotRequired[Id]
    """The member who is acting."""
    acted: Ids
    """The members whose turn in this round is over."""
    opening: NotRequired[Literal[True]]
    """The fight was started before all had an initiative, so the first turn is not settled."""


def new_party(name: str = "The party") -> Party:
    return Party(name=name, members={}, order=[], round=0, acted=[])


def checked(data: object) -> Party:
    """`data` as a party, or an error that says what is wrong with it and where."""
    party = validate(Party, data)
    members = party["members"]
    named = {"turn": [party["turn"]] if "turn" in party else [], "acted": party["acted"]}
    problems = [
        Problem(f"{quoted(id)} is not a member.", key)
        for key, ids in named.items()
        for id in ids
        if id not in members
    ]
    if sorted(party["order"]) != sorted(members):
        problems.append(Problem("This should list each member once.", "order"))
    if ("turn" in party) != (party["round"] > 0):
        problems.append(Problem("A fight has both a round and a turn, or neither.", "turn"))
    refuse(problems)
    return party


def turn_takers(party: Party) -> list[str]:
    """The members who take turns. A file can bring more, who wait until others are removed."""
    return party["order"][:MAX_SEATS]


def character_of(
    party: Party, id: str, library: Mapping[str, Mapping[str, Any]]
) -> Mapping[str, Any]:
    """A member's character, unchecked. Empty if the library or its holder no longer has it."""
    member = member_of(party, id)
    if member["source"] != "companion":
        return member.get("character") or library.get(id, {})
    holder = member.get("holder", "")
    if holder not in party["members"] or party["members"][holder]["source"] == "companion":
        return {}
    return held_character(character_of(party, holder, library), member.get("kind", ""))


def member_of(party: Party, id: str) -> Member:
    if id not in party["members"]:
        raise PyrulesError("That member is no longer on this screen.")
    return party["members"][id]
