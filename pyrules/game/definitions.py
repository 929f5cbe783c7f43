"""A checked game: what sheets are computed from. Nothing here changes once it is built."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, get_args

from pyrules.dice import Reading
from pyrules.errors import Problem, printable, require
from pyrules.formula.functions import Function
from pyrules.formula.nodes import Constant, Place
from pyrules.formula.scope import Formula
from pyrules.formula.values import DICE, Row, Type, Value
from pyrules.paths import is_in_table, parse_path

if TYPE_CHECKING:  # A browser gets its games ready-made, and never loads the file's model.
    from pyrules.game.choices import Choice
    from pyrules.game.creation_steps import CreationStep
    from pyrules.game.spec import GameSpec

T = TypeVar("T")

Severity = Literal["calm", "notice", "warning", "danger", "fatal"]
Meter = Literal["bar", "pips", "clock"]
Ties = Literal["win", "lose", "stand"]
Operation = Literal["set", "advantage", "disadvantage", "add", "times", "min", "max", "replace"]
OPERATIONS: tuple[Operation, ...] = get_args(Operation)
"""What a modifier can do, in the order in which they act."""

# The groups of dice that need no declaring.
OWN, AGAINST = "roll", "against"
ANY_ROLL = "any roll"
"""What a player's modifier is aimed at, where that is the total of whatever is rolled."""

CHARACTER = "character"
"""The kind of sheet that the top level of a game file describes."""

LEVEL = "level"
"""The column that a grant's `level` is compared with."""

# Each value has a bit mask of what affected it: this bit for house rules, and one per ruling.
HOUSE_RULED = 1


class About(NamedTuple):
    label: str
    note: str = ""
    source: str = ""
    chapter: str = ""
    house_rule: str = ""
    """The label of the house rule that made or changed it."""


class Each(NamedTuple):
    """`name in table`."""

    name: str
    table: str
    entry: str = ""
    """TABLE.ENTRY, where only the rows of that entry are meant."""
    only: Row | None = None
    """The one row that is meant, for as long as it is there."""


class Input(NamedTuple):
    type: Type
    default: Value = None
    """None where it is unknown until filled in, or points to no row."""
    start: Value = None
    low: int | None = None
    high: int | None = None
    fractions: bool = False
    none: str = ""
    is_pointer: bool = False
    clearable: bool = False
    """If the player empties it, it becomes unknown and does not return to its default."""
    stays_full: bool = False
    """Its `default_formula` is its maximum, so it is full for as long as nothing is typed."""
    default_formula: Formula | None = None
    """Gives its value for as long as none is typed."""


class Case(NamedTuple):
    label: str
    when: Formula | None
    formula: Formula


class Rule(NamedTuple):
    cases: tuple[Case, ...]


class Stage(NamedTuple):
    id: str
    label: str
    threshold: Formula | None
    exceed: bool
    severity: Severity
    message: Formula | None


class Ladder(NamedTuple):
    measure: Formula
    stages: tuple[Stage, ...]
    when: Formula | None


class Modifier(NamedTuple):
    """A modifier as it acts on one definition."""

    id: str
    about: About
    operation: Operation
    amount: Formula
    when: Formula | None = None
    otherwise: Formula | None = None
    each: Each | None = None
    kind: Formula | None = None
    ruling_bits: int = 0
    """The rulings that its condition names."""
    rows: frozenset[str] = frozenset()
    """The rows that it is limited to, if it doesn't act on the whole column."""
    granted_when: Formula | None = None
    """For another sheet's grant. Where this fails, the modifier is not even listed."""


class WhatIf(NamedTuple):
    label: Formula
    given: tuple[tuple[Place, Formula], ...]
    each: Each | None
    note: Formula | None


class Cell(NamedTuple):
    """Anything that has a value: its origin, then modifiers, then `low` and `high`."""

    key: str
    about: About
    type: Type
    origin: Input | Rule | Ladder
    short: str = ""
    tags: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    low: Formula | None = None
    high: Formula | None = None
    of: Formula | None = None
    meter: Meter = "bar"
    shown: Formula | None = None
    ties: Ties = "stand"
    what_if: tuple[WhatIf, ...] = ()
    wording: tuple[str, str] = ("", "")
    """For a flag: the game's words for when it is false, and for when it is true."""
    size: int = 1
    depth: int = 1

    @staticmethod
    def of_dice(key: str) -> "Cell":
        """Stands for a roll that is no value of the sheet, so that modifiers can be aimed at it."""
        return Cell(key, About(""), DICE, Rule(()))

    @staticmethod
    def fixed(key: str, value: Value, type: Type = DICE) -> "Cell":
        """A cell with a constant value, which modifiers can still act on."""
        formula = Formula(Constant(value, ""), type, "", 1, 1, (), (), ())
        return Cell(key, About(""), type, Rule((Case("", None, formula),)))

    @property
    def table(self) -> str:
        return parse_path(self.key).table

    @property
    def name(self) -> str:
        return parse_path(self.key).name

    def with_more(self, modifiers: Sequence[Modifier] = ()) -> "Cell":
        """The cell with these modifiers too, and what evaluating it costs in steps and stack."""
        cell = self._replace(modifiers=(*self.modifiers, *modifiers))
        formulas = cell.formulas()
        size = 1 + sum(formula.size for formula in formulas)
        return cell._replace(size=size, depth=6 + max((2 * f.depth for f in formulas), default=0))

    def formulas(self) -> list[Formula]:
        """Every formula that its value depends on."""
        found = [self.low, self.high]
        match self.origin:
            case Input(default_formula=formula):
                found.append(formula)
            case Rule(cases):
                found += [formula for case in cases for formula in (case.when, case.formula)]
            case Ladder(measure, stages, when):
                found += [measure, when, *(stage.threshold for stage in stages)]
        for modifier in self.modifiers:
            found += [modifier.when, modifier.amount, modifier.kind]
        return [formula for formula in found if formula]


class Caution(NamedTuple):
    """What a game file calls a warning."""

    when: Formula
    message: Formula
    severity: Severity
    about: str


class Assign(NamedTuple):
    place: Place
    value: Formula
    relative: bool


class Append(NamedTuple):
    table: str
    values: Mapping[str, Formula]


class Remove(NamedTuple):
    row: Formula


class Say(NamedTuple):
    message: Formula
    severity: Severity


class Perform(NamedTuple):
    """Another move, with answers to its prompts; or a rule that gives dice."""

    move: str
    answers: Mapping[str, Formula]


class Rename(NamedTuple):
    """Sets the character's name."""

    value: Formula


class Let(NamedTuple):
    """Keeps a result for later steps."""

    name: str
    value: Formula


class Give(NamedTuple):
    """Adds to the player's own modifiers."""

    label: Formula
    to: str
    operation: Operation
    amount: Formula
    id: str
    until: str
    rounds: Formula | None


class Ask(NamedTuple):
    """Leaves a choice waiting on the character."""

    choice: str
    how_many: Formula | None


StepEffect = Ask | Assign | Rename | Let | Append | Remove | Give | Say | Perform


class MoveStep(NamedTuple):
    effect: StepEffect
    when: Formula | None
    each: Each | None
    on: str = ""
    """The other sheet that makes the move, or is given the modifier."""
    names_target: bool = False


class Outcome(NamedTuple):
    id: str
    label: str
    when: Formula | None = None
    text: Formula | None = None
    steps: tuple[MoveStep, ...] = ()
    success: bool = False
    totals: tuple[tuple[float, float], ...] = ()
    """In a random table, the spans of totals that give it, each from its lowest to its highest."""
    wording: str = ""
    """The game's words for `when`."""
    stops: bool = False
    """If a target rolls this outcome, the roll that it opposes can't succeed."""


class FollowUp(NamedTuple):
    label: str
    when: Formula | None
    hint: Formula | None
    warnings: tuple[Caution, ...]
    reroll: Mapping[str, Formula]
    most: Formula | None
    to: Formula | None
    add: Mapping[str, Formula]
    outcome: str
    repeats: bool
    steps: tuple[MoveStep, ...]

    @property
    def changes_roll(self) -> bool:
        return bool(self.reroll or self.to or self.add)


class Roll(NamedTuple):
    """How the dice of a rule or a move are read."""

    groups: Mapping[str, Formula] = {}
    """Besides its own dice and the opposing roll."""
    against: Formula | None = None
    outcomes: tuple[Outcome, ...] = ()
    follow_ups: Mapping[str, FollowUp] = {}
    reads: Mapping[str, Reading] = {}
    """How much formulas read of each group. It tells whether real dice can be given as a sum."""
    lower_is_better: bool = False
    when: Formula | None = None
    """Unless this holds on the sheet, it has no outcomes."""
    row_starts: tuple[tuple[float, int], ...] = ()
    """For a random table: where each span of totals starts, and its outcome's index; in order."""
    ignores_total: bool = False
    """Its outcomes read only the faces, so a bonus to the total changes nothing."""
    names_target: bool = False

    @property
    def is_table(self) -> bool:
        return bool(self.row_starts)

    @property
    def opposed(self) -> bool:
        """Whether it reads an opposing roll. If the game gives none, the player may enter one."""
        return AGAINST in self.reads

    def every_step(self) -> list[MoveStep]:
        """Those of its outcomes and follow-ups."""
        lists = [each.steps for each in self.outcomes]
        lists += [each.steps for each in self.follow_ups.values()]
        return [step for steps in lists for step in steps]


PLAIN_ROLL = Roll()


MOVES_ROW = "move.row"
"""In a prompt's `where`, the local name of the move's own row. There `row` holds the candidate."""


class Move(NamedTuple):
    about: About
    prompts: Mapping[str, Cell]
    roll: Formula | None
    against: Formula | None
    steps: tuple[MoveStep, ...]
    warnings: tuple[Caution, ...]
    hint: Formula | None
    shown: Formula | None
    reading: Roll = PLAIN_ROLL
    borrows: bool = False
    """Whether its `reading` is borrowed from the rule that it rolls, and reads that rule's row."""
    where: Mapping[str, Formula] = {}
    """Prompt → the condition on the row that answers it."""
    price: tuple[MoveStep, ...] = ()
    """Changes to numbers, made before the roll."""
    names_target: bool = False
    """Whether any formula outside its `reading` names the target."""
    friendly: bool = False

    @staticmethod
    def reading_only(reading: Roll) -> "Move":
        """Stands for a rule that gives dice, where only how they are read matters."""
        return Move(About(""), {}, None, None, (), (), None, None, reading)

    def every_step(self) -> list[MoveStep]:
        """The move's own steps, and those of its outcomes and follow-ups."""
        return [*self.price, *self.steps, *self.reading.every_step()]


class Requirement(NamedTuple):
    when: Formula
    message: Formula | None


class EntryGrant(NamedTuple):
    entry: Row
    when: Formula | None


class ChoiceGrant(NamedTuple):
    choice: str
    when: Formula | None
    """With the condition on the level, if there is one."""
    level: int


class CatalogEntry(NamedTuple):
    key: Row
    """TABLE.ENTRY."""
    about: About
    description: str
    tags: tuple[str, ...]
    values: Mapping[str, Value]
    """By column: what a row has until the player types something else."""
    fields: tuple[str, ...]
    """The columns that it gives."""
    cells: Mapping[str, Cell]
    """By column: the rules for which it has a formula of its own."""
    moves: Mapping[str, Move]
    """By ENTRY:MOVE."""
    requires: tuple[Requirement, ...]
    modifiers: tuple[tuple[str, Modifier], ...]
    """Each with the key that it acts on."""
    grants: tuple[EntryGrant, ...]
    choices: tuple[ChoiceGrant, ...]
    levels: Mapping[str, int]
    """The level that brings a grant: by TABLE.ENTRY, or by the id of its modifier."""

    @property
    def name(self) -> str:
        return self.about.label


class Table(NamedTuple):
    about: About
    singular: str
    main: str
    columns: Mapping[str, Cell]
    moves: Mapping[str, Move]
    warnings: tuple[Caution, ...]
    rows: tuple[Row, ...]
    catalog: Mapping[str, CatalogEntry]
    entry_ids: Mapping[str, str]
    """An entry's name, folded → its id."""
    single: bool

    @property
    def copies_entries(self) -> bool:
        """A row names its entry under `entry`. If a column has that key, rows copy the values."""
        return "entry" in self.columns


class Ruling(NamedTuple):
    about: About
    type: Type
    notes: Mapping[str, str]
    ask: bool
    bit: int

    @property
    def default(self) -> str:
        return next(iter(self.type.options))

    def in_words(self, choice: str) -> str:
        return f"{self.about.label}: {self.type.options[choice]}"


class Axis(NamedTuple):
    path: str
    values: tuple[Value, ...]


class Grid(NamedTuple):
    about: About
    formula: Formula
    rows: Axis
    columns: Axis
    emphasize: Formula | None


class Rows(NamedTuple):
    """A table in a layout."""

    key: str
    table: str
    show: tuple[str, ...]
    more: tuple[str, ...] = ()
    where: Formula | None = None
    group_by: str = ""
    empty: str = ""


class Section(NamedTuple):
    title: str
    items: tuple[str | Rows, ...]
    style: Literal["list", "tiles", "buttons"] = "list"
    tab: str = ""
    note: str = ""
    wide: bool = False


class CellIndex(NamedTuple):
    """The cells that every edit looks at, so that it needn't go through the others."""

    outside_tables: tuple[str, ...]
    ladders: tuple[Cell, ...]
    meters: tuple[Cell, ...]
    """The inputs that stay full."""
    pointers: tuple[Cell, ...]
    """The inputs that point to a row."""
    tagged: Mapping[str, Sequence[Cell]]
    """The cells with each tag, including those that stand for the rolls of moves."""

    @staticmethod
    def of(cells: Mapping[str, Cell], aims: Iterable[Cell]) -> "CellIndex":
        fields = [(cell, cell.origin) for cell in cells.values() if isinstance(cell.origin, Input)]
        tagged: dict[str, list[Cell]] = {}
        for cell in aims:
            for tag in cell.tags:
                tagged.setdefault(tag, []).append(cell)
        return CellIndex(
            tuple(key for key, _ in outside_tables(cells)),
            tuple(cell for cell in cells.values() if isinstance(cell.origin, Ladder)),
            tuple(cell for cell, field in fields if field.stays_full),
            tuple(cell for cell, _ in fields if cell.type.table),
            tagged,
        )


class Game(NamedTuple):
    """Get one from `pyrules.load_game`."""

    id: str
    title: str
    version: str
    key: str
    """The id, with a digest where the game is not as it is installed."""
    spec: "GameSpec"
    """The file, with any house rules laid over it."""
    cells: Mapping[str, Cell]
    """Every definition by key, columns included."""
    cell_index: CellIndex
    moves: Mapping[str, Move]
    """By key, those of rows included."""
    move_cells: Mapping[str, Cell]
    """By key, for the moves that roll: their tags, and the modifiers that are aimed at them."""
    rolls: Mapping[str, Roll]
    """By key, for the rules that say how their dice are read."""
    tables: Mapping[str, Table]
    warnings: tuple[Caution, ...]
    rulings: Mapping[str, Ruling]
    grids: Mapping[str, Grid]
    layouts: Mapping[str, tuple[Section, ...]]
    shown: frozenset[str]
    """The keys that any layout or step of creation has."""
    prefilled: Mapping[str, Value]
    """Path → value, for the rows that the game supplies."""
    fixed_rows: frozenset[str]
    house_rules: Mapping[str, str]
    """The keys in the file that house rules touched → those rules' labels."""
    functions: Mapping[str, Function]
    """The functions that the game's wheel adds."""
    choices: Mapping[str, "Choice"] = {}
    creation: tuple["CreationStep", ...] = ()
    flaws: tuple[Problem, ...] = ()
    """Mistakes that an earlier release let pass. A stored game still opens with them."""
    kind: str = CHARACTER
    """The kind of sheet that these are the rules of."""
    about: About = About("Character")
    noun: str = CHARACTER
    """What one is called within a sentence."""
    kinds: Mapping[str, "Game"] = {}
    """The rules of the game's other kinds of sheet."""
    refers_to: Mapping[str, "Game"] = {}
    """The rules of the other kinds of sheet that this one reads."""
    whole_spec: "GameSpec | None" = None
    """For another kind of sheet, the file that it is part of."""

    @property
    def file(self) -> "GameSpec":
        """The whole game, as a character carries it."""
        return self.whole_spec or self.spec

    def of_kind(self, kind: str) -> "Game":
        if kind != self.kind:
            require(kind, self.kinds, "kind of sheet called")
        return self.kinds.get(kind, self)

    def reading(self, key: str) -> Roll:
        """How the dice of a rule or a move are read."""
        if key in self.moves and key not in self.cells:
            return self.moves[key].reading
        return self.rolls.get(key, PLAIN_ROLL)

    def aim(self, key: str) -> Cell:
        """What a modifier acts on: a value, or the roll of a move."""
        return self.cells.get(key) or self.move_cells[key]

    def __repr__(self) -> str:
        return printable(f"<Game {self.id}: {self.title}>")


def outside_tables(definitions: Mapping[str, T]) -> Iterator[tuple[str, T]]:
    """Yields the cells or moves that are in no table. It relies on their being listed first."""
    return takewhile(lambda item: not is_in_table(item[0]), definitions.items())


def in_words(name: str) -> str:
    """The label of something that was given none."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]
