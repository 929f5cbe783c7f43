"""The checked choices that moves and grants ask for."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pyrules.formula.scope import Formula
from pyrules.game.creation_steps import Targets
from pyrules.game.definitions import About, MoveStep

ChoiceKind = Literal["options", "pick", "tick", "spend", "ask"]

SPENT = "spent"
"""The name by which a choice's steps read the picks or points that were used."""


class WrittenOption(NamedTuple):
    label: str
    note: str
    when: Formula | None
    steps: tuple[MoveStep, ...]


class Choice(NamedTuple):
    about: About
    kind: ChoiceKind
    targets: Targets
    options: Mapping[str, WrittenOption]
    budget: Formula | None
    in_points: bool
    cost: str
    least: Formula | None
    most: Formula | None
    tags: frozenset[str]
    steps: tuple[MoveStep, ...]

    @property
    def needs_grantor(self) -> bool:
        """It fills in a column of the row that grants it, so no step can ask for it."""
        return self.kind == "ask" and bool(self.targets.column)

    def every_step(self) -> list[MoveStep]:
        return [*self.steps, *(step for option in self.options.values() for step in option.steps)]

    def can_name(self, option: str) -> bool:
        """Whether a stored answer has the form of one of its inputs or rows."""
        if self.targets.table:
            return bool(option) and not {".", "*"} & set(option)
        return option in self.targets.paths

    def path_of(self, option: str) -> str:
        """The input that an option ticks or raises."""
        _, table, column, _ = self.targets
        return f"{table}.{option}.{column}" if table else option
