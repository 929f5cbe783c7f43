"""What a formula may name, and what is known about it once checked."""

import ast
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from pyrules.formula.functions import Function
from pyrules.formula.nodes import Local, Node, Place
from pyrules.formula.values import Type

TARGET = "target"
"""What formulas and steps call the sheet that a move is aimed at."""
THE_TARGET = "the target"
"""The local name that holds it. No id has a space, so no prompt can hide this."""


class Symbol(NamedTuple):
    type: Type
    is_input: bool = False
    is_pointer: bool = False
    """An input whose value is the name of another input."""


class Shorthand(NamedTuple):
    """A game's own function. A call stands for its formula, with the arguments written in."""

    parameters: Sequence[str]
    formula: str


class Binding(NamedTuple):
    """What a local name stands for, and the size and depth that each use of it adds."""

    node: Node
    type: Type
    size: int = 0
    depth: int = 0


ReferentKind = Literal[
    "value", "table", "row", "entry", "ruling", "modifier", "function", "local", "choice", "kind"
]


class Referent(NamedTuple):
    """What a word in a formula stands for."""

    kind: ReferentKind
    id: str
    """For a value, its key. For a row or an entry, TABLE.ID."""
    options: Mapping[str, str] = {}
    """For a choice, all the options of its input."""


class Vocabulary(Protocol):
    """The names of a game."""

    tables: Mapping[str, Mapping[str, str]]
    """Table → prefilled row → its name."""
    catalogs: Mapping[str, Mapping[str, str]]
    """Table → entry → its name."""
    rulings: Mapping[str, Type]
    modifiers: Mapping[str, str]
    """Id → label."""
    functions: Mapping[str, Function]
    shorthands: Mapping[str, Shorthand]
    sheets: dict[str, "OtherSheet"]
    """The other sheets that this kind of sheet refers to."""
    unreadable_sheets: dict[str, str]
    """The game's other kinds of sheet → the message for a formula that names one."""

    def names(self, table: str) -> Collection[str]:
        """The columns of a table or, for "", the values outside tables."""

    def symbol(self, key: str) -> Symbol: ...

    def is_choice(self, name: str) -> bool:
        """Whether any value or ruling has a choice with this id."""

    def spend(self, work: int) -> None:
        """Counts work done in checking, whether or not the formula turns out to be valid."""

    def mention(self, source: ast.expr, scope: "Scope", referent: Referent) -> None:
        """Records what the last word of `source` stands for."""


class OtherSheet(NamedTuple):
    """A second sheet that a formula can read."""

    label: str
    vocabulary: Vocabulary


class Scope(NamedTuple):
    """Where a formula stands. In a table, bare names are first those of its `row`."""

    vocabulary: Vocabulary
    table: str = ""
    local: Mapping[str, Binding] = {}
    calls: tuple[str, ...] = ()
    """The shorthands that it stands inside."""
    setting: Place | None = None
    """The input whose new value it gives."""
    lacking: Mapping[str, str] = {}
    """Names that it would know if its definition had another key → the message that says so."""
    has_target: bool = False

    @property
    def sheets(self) -> Mapping[str, OtherSheet]:
        """By name. Anything else of the same name hides one."""
        target = {TARGET: OtherSheet(THE_TARGET, self.vocabulary)} if self.has_target else {}
        return self.vocabulary.sheets | target

    def with_target(self) -> "Scope":
        return self._replace(has_target=True)

    def mention(self, source: ast.expr, kind: ReferentKind, id: str) -> None:
        self.vocabulary.mention(source, self, Referent(kind, id))

    def with_local(self, name: str, label: str, type: Type) -> "Scope":
        return self.binding(name, Binding(Local(name, label), type))

    def binding(self, name: str, binding: Binding) -> "Scope":
        return self._replace(local={**self.local, name: binding})


class Formula(NamedTuple):
    tree: Node
    type: Type
    text: str
    size: int
    depth: int
    reads: tuple[str, ...]
    """The keys that it names, and rulings as `rulings.ID`."""
    fixed_reads: tuple[str, ...]
    """Those that are read whatever a player chooses: a cycle among these is the game's fault."""
    rows: tuple[str, ...]
    """The prefilled rows that it names."""
