"""A sheet's view, which fills in its game's."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.game.definitions import Severity
from pyrules.view.models.odds import FollowUpView, OutcomeChance


class TrackView(TypedDict):
    """Where a ladder stands."""

    measure: str
    counts: NotRequired[str]
    """The name of the measure, where it is one value."""
    severity: Severity
    stage: int
    stages: int
    progress: float
    """From the current stage to the next, 0 to 1."""
    next: str
    """The distance to the next stage in words; empty at the top."""


class CellView(TypedDict):
    text: str
    """The final value with its unit, or "needs X"."""
    notation: NotRequired[str]
    """For dice whose `text` is in words."""
    typed: NotRequired[str | bool]
    """For an input: what its field holds, before modifiers. Empty when unknown or none."""
    worked_out: NotRequired[bool]
    """Nothing is typed, and `typed` is what the game's formula gives meanwhile."""
    number: NotRequired[float]
    of: NotRequired[float]
    """For a meter: its full value."""
    track: NotRequired[TrackView]
    needs: NotRequired[str]
    """The path of the input to fill in."""
    fault: NotRequired[str]
    modified: NotRequired[list[str]]
    """The modifiers that act on it, such as "Armor −2D"."""
    overridden: NotRequired[bool]
    rulings: NotRequired[list[str]]
    house_rule: NotRequired[bool]
    """A house rule acts on it or on something that it reads."""
    hidden: NotRequired[bool]
    """The game doesn't show it for this character as things stand."""
    empty: NotRequired[bool]
    """A roll of no dice."""
    chances: NotRequired[list[OutcomeChance]]
    """Of a roll's outcomes, as far as they can be told without an opposing roll."""


class MoveState(TypedDict):
    hint: NotRequired[str]
    """A few characters for the button, such as a cost."""
    roll: NotRequired[str]
    """The path of the cell that it rolls, where it is one."""
    dice: NotRequired[CellView]
    """That cell as the move rolls it, where modifiers are aimed at the move."""
    chances: NotRequired[list[OutcomeChance]]
    warning: NotRequired[str]
    severity: NotRequired[Severity]
    hidden: NotRequired[bool]


class StateView(TypedDict):
    text: str
    severity: Severity
    path: NotRequired[str]
    """The value that explains it."""


class ChoiceLink(TypedDict):
    id: str
    label: str
    answer: NotRequired[str]
    """What was chosen, in words."""


class LevelView(TypedDict):
    title: str
    gains: str
    choices: list[ChoiceLink]


class RowView(TypedDict):
    id: str
    name: str
    fixed: NotRequired[bool]
    """The game's formulas name it, so it can't be removed."""
    entry: NotRequired[str]
    """The catalog's entry that it refers to."""
    granted_by: NotRequired[str]
    """The name of the pick that it comes with."""
    grants: NotRequired[dict[str, str]]
    """The name of a pick → what it does to this row's values, such as "Attack +1"."""
    moves: NotRequired[list[str]]
    """Its entry's own moves, each as what follows `TABLE.ROW.`."""
    warnings: NotRequired[list[StateView]]
    levels: NotRequired[list[LevelView]]
    """What its entry has granted and asked, level by level."""


class RowGroup(TypedDict):
    title: str
    """Empty where the rows are not grouped."""
    rows: list[str]


class GridCell(TypedDict):
    text: str
    current: bool
    emphasized: bool


class GridView(TypedDict):
    label: str
    note: str
    row_title: str
    column_title: str
    rows: list[str]
    columns: list[str]
    cells: list[list[GridCell]]


class OtherSheetView(TypedDict):
    """A kind of sheet that the character can refer to, and the one that it has."""

    kind: str
    label: str
    noun: str
    note: str
    name: NotRequired[str]
    """Left out where it has none."""
    facts: list[str]
    takes_turns: NotRequired[bool]
    states: list[StateView]


class SheetView(TypedDict):
    cells: dict[str, CellView]
    rows: dict[str, list[RowView]]
    lists: dict[str, list[RowGroup]]
    moves: dict[str, MoveState]
    grids: dict[str, GridView]
    states: list[StateView]
    """Worst first. Those that are "calm" are remarks for Build, not conditions."""
    ask: list[str]
    """The rulings to offer before the first roll."""
    modifiers: NotRequired[dict[str, str]]
    """What each of the player's modifiers does, and for how long."""
    sheets: NotRequired[list[OtherSheetView]]
    bonus: NotRequired[int]
    """What the dice tray has waiting for the next roll."""
    follow_ups: NotRequired[list[FollowUpView]]
    choices: NotRequired[list[ChoiceLink]]
    """Those that wait."""
