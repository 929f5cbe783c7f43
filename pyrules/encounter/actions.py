"""What a GM can do with a party."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.encounter.creature import StatBlock
from pyrules.encounter.party import Ids
from pyrules.limits import MAX_CREATURES_AT_ONCE
from pyrules.schema import Limit, TaggedBy, closed
from pyrules.sheet.actions import Action, Follow, MakeMove, Roll
from pyrules.sheet.character import Character, Count, Id, Label


@closed
class RenameParty(TypedDict):
    do: Literal["rename"]
    name: Label


@closed
class AddMembers(TypedDict):
    do: Literal["add"]
    ids: NotRequired[Ids]
    """Characters of the library."""
    copies: NotRequired[list[Character]]
    """Characters from links, each to be a new member."""


@closed
class SeatPlayer(TypedDict):
    """Adds the copy of a character whose player has joined a live table."""

    do: Literal["seat"]
    id: Id
    character: Character
    playing: NotRequired[Ids]
    """The members whose players are at the table. Any other copy of this character is replaced."""


@closed
class AddCreatures(TypedDict):
    do: Literal["add_creatures"]
    like: Character
    """The creatures play by this character's rules."""
    block: StatBlock
    count: NotRequired[Annotated[int, Limit(ge=1, le=MAX_CREATURES_AT_ONCE)]]


@closed
class EditCreature(TypedDict):
    do: Literal["edit_creature"]
    id: Id
    block: StatBlock


@closed
class OnMember(TypedDict):
    do: Literal["add_companions", "copy_creature", "give_turn", "reveal", "hide"]
    id: Id


@closed
class RemoveMembers(TypedDict):
    do: Literal["remove"]
    ids: Ids


@closed
class SetInitiative(TypedDict):
    do: Literal["initiative"]
    id: Id
    total: Label
    """The text that was typed. An empty one clears the initiative."""


@closed
class RollInitiative(TypedDict):
    do: Literal["roll_initiative"]
    ids: NotRequired[Ids]
    """By default, those who have none."""


@closed
class MoveMember(TypedDict):
    do: Literal["reorder"]
    id: Id
    by: Count


@closed
class PassTime(TypedDict):
    do: Literal["start_fight", "next_turn", "end_fight"]
    """Outside a fight, the next turn starts one. In a fight, starting it does nothing."""


@closed
class ActTogether(TypedDict):
    """The same action for several members. Each rolls their own dice."""

    do: Literal["together"]
    ids: Ids
    action: Action


@closed
class ActAtOthers(TypedDict):
    """One member's move at others, whose ids are in its `at`; or a follow-up on such a move."""

    do: Literal["aim"]
    id: Id
    action: Annotated[Roll | MakeMove | Follow, TaggedBy("do")]


PartyAction = Annotated[
    RenameParty
    | AddMembers
    | SeatPlayer
    | AddCreatures
    | EditCreature
    | OnMember
    | RemoveMembers
    | SetInitiative
    | RollInitiative
    | MoveMember
    | PassTime
    | ActAtOthers
    | ActTogether,
    TaggedBy("do"),
]
