"""A game's view, which is the same for all its characters."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.game.definitions import Meter


class Option(TypedDict):
    id: str
    label: str
    note: NotRequired[str]


class KindOption(Option):
    noun: str
    """What one is called within a sentence."""


class FieldView(TypedDict):
    """An input, a rule or a ladder; also a move's prompt."""

    label: str
    kind: Literal["input", "rule", "ladder"]
    type: Literal["number", "flag", "choice", "text", "dice", "row"]
    short: NotRequired[str]
    """A label for tight places."""
    note: NotRequired[str]
    unit: NotRequired[str]
    options: NotRequired[list[Option]]
    table: NotRequired[str]
    """For a row: the table whose rows are the options."""
    none: NotRequired[str]
    """For a row: what choosing no row is called, where that is allowed."""
    default: NotRequired[str | bool]
    min: NotRequired[float]
    max: NotRequired[float]
    fractions: NotRequired[bool]
    meter: NotRequired[Meter]
    house_rule: NotRequired[str]
    target: NotRequired[Literal["optional"]]
    """It is a roll that can be aimed at other sheets."""


class TableView(TypedDict):
    label: str
    singular: str
    note: NotRequired[str]
    main: NotRequired[str]
    """The column that stands for the row."""
    catalog: NotRequired[int]
    """How many entries its picker has."""
    single: NotRequired[bool]
    """A new row replaces the last."""


class MoveView(TypedDict):
    label: str
    note: NotRequired[str]
    prompts: dict[str, FieldView]
    rolls: bool
    asks: NotRequired[bool]
    """It may leave a choice waiting."""
    takes_modifiers: NotRequired[bool]
    """It has a roll of its own, which is not a random table's."""
    target: NotRequired[Literal["optional", "needed"]]
    """It can be aimed at other sheets."""
    friendly: NotRequired[bool]
    """It is meant for a friend."""
    asks_with_target: NotRequired[list[str]]
    """The prompts that a target doesn't answer."""
    house_rule: NotRequired[str]


class RulingView(TypedDict):
    label: str
    note: str
    default: str
    options: list[Option]


class Item(TypedDict):
    kind: Literal["cell", "move", "grid"]
    name: str
    """A path or, inside `RowsItem`, what follows `TABLE.ROW.`."""


class RowsItem(TypedDict):
    kind: Literal["rows"]
    table: str
    key: str
    """Where `SheetView.lists` has the rows to show."""
    show: list[Item]
    more: list[Item]
    """Shown when a row is unfolded."""
    empty: NotRequired[str]
    """What to say when there are no rows."""


class SectionView(TypedDict):
    title: str
    style: Literal["list", "tiles", "buttons"]
    tab: NotRequired[str]
    """Narrow screens show one tab's sections at a time, and always those with no tab."""
    note: NotRequired[str]
    wide: bool
    items: list[Item | RowsItem]


class Layouts(TypedDict):
    build: list[SectionView]
    play: list[SectionView]
    card: list[SectionView]
    """A compact stat block."""
    party: list[SectionView]
    """One combatant on the GM's screen."""


class Encounter(TypedDict):
    """How the GM's screen runs a fight."""

    order_by: NotRequired[str]
    """The roll or number that orders turns, highest first."""
    end_turn: NotRequired[str]
    """The move that a combatant makes when the turn passes on."""
    new_round: NotRequired[str]
    end_fight: NotRequired[str]
    out: NotRequired[str]
    """The flag under which a combatant's turn is skipped."""
    creature: list[str]
    """The paths that a printed stat block gives."""


class GameCard(TypedDict):
    id: str
    title: str
    tagline: str
    credit: str
    url: NotRequired[str]
    accent: str
    """A color, `#rrggbb`."""


class GameView(GameCard):
    key: str
    """The game's id, followed by a digest where house rules or an imported file shape it."""
    version: str
    fields: dict[str, FieldView]
    tables: dict[str, TableView]
    moves: dict[str, MoveView]
    rulings: dict[str, RulingView]
    tags: list[Option]
    """The groups that a player's modifier can aim at."""
    unrolled: NotRequired[list[str]]
    """The keys and groups that no roll reads, where a modifier can't last for one roll."""
    noun: NotRequired[str]
    """What the sheet is, if not a character."""
    kinds: NotRequired[list[KindOption]]
    """The game's sheets that are no characters."""
    bonus_unit: str
    layouts: Layouts
    encounter: Encounter
