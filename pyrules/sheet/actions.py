"""What can be done to a character, and the record of having done it."""

from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.schema import TaggedBy, closed, validate
from pyrules.sheet.character import (
    Character,
    Count,
    Counter,
    Entered,
    Few,
    Id,
    Label,
    Override,
    OwnModifier,
    Path,
    Targets,
)


@closed
class SetValue(TypedDict):
    do: Literal["set"]
    path: Path
    """An input, `TABLE.ROW.name`, `rulings.ID`, `name`, `notes` or `portrait`."""
    value: Any
    """As the player typed it."""


@closed
class Adjust(TypedDict):
    """Changes a number by an amount. It is relative, so quick taps all count."""

    do: Literal["adjust"]
    path: Path
    """A number input or `counters.ID`."""
    by: Count


@closed
class AddRow(TypedDict):
    do: Literal["add_row"]
    table: Id
    name: NotRequired[Label]
    entry: NotRequired[Id]
    """Of the table's catalog."""


@closed
class RemoveRow(TypedDict):
    do: Literal["remove_row"]
    table: Id
    row: Id


@closed
class MoveRow(TypedDict):
    do: Literal["move_row"]
    table: Id
    row: Id
    to: Count
    """Its new position in the whole table, from 0."""


@closed
class PutModifier(TypedDict):
    do: Literal["modifier"]
    id: NotRequired[Id]
    """Left out for a new one."""
    modifier: OwnModifier | None
    """Null removes it."""


@closed
class SwitchModifier(TypedDict):
    """Turns a modifier on or off, and no more, so that a delayed tap can't restore spent rounds."""

    do: Literal["switch"]
    id: Id
    on: bool


@closed
class PutOverride(TypedDict):
    do: Literal["override"]
    path: Path
    override: Override | None


@closed
class PutCounter(TypedDict):
    do: Literal["counter"]
    id: NotRequired[Id]
    counter: Counter | None


@closed
class PutFoe(TypedDict):
    do: Literal["foe"]
    id: NotRequired[Id]
    """Left out for a new one."""
    foe: dict[str, Any] | None
    """A character, whose rules are left out. Null removes it."""


@closed
class Refer(TypedDict):
    """Give the character its crew, or another sheet that it reads."""

    do: Literal["refer"]
    kind: Id
    sheet: Character | None
    """Null removes the sheet of that kind."""


@closed
class SetBonus(TypedDict):
    """The bonus that waits for the next roll: `to` a number, or changed `by` one."""

    do: Literal["bonus"]
    to: NotRequired[Count]
    by: NotRequired[Count]


class Throwing(TypedDict):
    """How dice fall."""

    seed: NotRequired[Id]
    """Chosen by the page, so that asking again can't reroll."""
    entered: NotRequired[str | Entered]
    """What real dice showed: each face, or their sum. By key, or for the first dice."""


class Attempting(Throwing):
    answers: NotRequired[dict[str, Any]]
    """Prompt → what the player typed."""
    at: NotRequired[Targets]
    """The ids of its targets: other sheets that come with the action, or the character's foes."""
    against: NotRequired[str]
    """The other side's total or dice."""
    entered_against: NotRequired[Label]
    """What the other side's real dice showed."""
    bonus: NotRequired[Count]
    """For this roll only, besides any that is waiting."""


@closed
class Roll(Attempting):
    do: Literal["roll"]
    path: NotRequired[Path]
    """A roll on the sheet; or else give `dice`."""
    dice: NotRequired[str]


@closed
class MakeMove(Attempting):
    do: Literal["move"]
    path: Path


@closed
class Follow(Throwing):
    """Take a follow-up on the roll just made. Its dice come from that roll's seed."""

    do: Literal["follow"]
    id: Id


@closed
class Choose(TypedDict):
    """Settle a waiting choice, or change what was chosen for a grant."""

    do: Literal["choose"]
    id: Path
    options: NotRequired[Annotated[list[Path], Few]]
    """If this is left out, the options are picked at random."""
    seed: NotRequired[Id]


@closed
class DismissChoice(TypedDict):
    """Drop a choice that a move asked for, with nothing chosen."""

    do: Literal["dismiss"]
    id: Id


@closed
class PassRound(TypedDict):
    """For a game in which no move does that."""

    do: Literal["round"]
    modifiers: NotRequired[list[Id]]
    """The ids of the modifiers that lose a round. By default, all of them do."""


@closed
class Replace(TypedDict):
    """Swap in another version of the character."""

    do: Literal["replace"]
    label: Label
    character: Character


Action = Annotated[
    SetValue
    | Adjust
    | AddRow
    | RemoveRow
    | MoveRow
    | PutModifier
    | SwitchModifier
    | PutOverride
    | PutCounter
    | PutFoe
    | Refer
    | Roll
    | MakeMove
    | Follow
    | Choose
    | DismissChoice
    | SetBonus
    | PassRound
    | Replace,
    TaggedBy("do"),
]


@closed
class _Asked(TypedDict):
    action: Action


def checked_action(action: object) -> Action:
    return validate(_Asked, {"action": action})["action"]
