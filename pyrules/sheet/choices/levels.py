"""What a row has brought at each of its levels, and what was chosen there."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.formula.nodes import Constant
from pyrules.formula.values import Number
from pyrules.game.definitions import LEVEL, CatalogEntry
from pyrules.paths import Row
from pyrules.sheet.choices.answers import answer_text
from pyrules.sheet.choices.asked import AskedChoice, answer_to, choices_of, is_open
from pyrules.sheet.choices.options import option_label
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import operation_text


class Level(NamedTuple):
    number: int
    """0 for the choices of an entry that has no levels."""
    gains: list[str]
    choices: list[tuple[AskedChoice, str]]
    """Each with its answer in words, which is empty while it waits."""

    @property
    def title(self) -> str:
        return f"Level {self.number}" if self.number else ""

    @property
    def text(self) -> str:
        answers = (
            words or f"{asked.choice.about.label} (to choose)" for asked, words in self.choices
        )
        return ", ".join([*self.gains, *answers])


def levels_of(evaluation: Evaluation, row: Row) -> list[Level]:
    """The row's levels, in order. A grant that names no level is listed under the first."""
    entry = evaluation.checked.entry_of(row)
    if entry is None:
        return []
    first = int(any(entry.levels.values()) or any(grant.level for grant in entry.choices))
    levels: dict[int, Level] = {}

    def at(number: int) -> Level:
        return levels.setdefault(number or first, Level(number or first, [], []))

    for number, words in _gains(evaluation, row, entry) if first else ():
        at(number).gains.append(words)
    for asked in choices_of(evaluation, row):
        labels = [option_label(evaluation, asked, id) for id in answer_to(evaluation, asked)]
        words = "" if is_open(evaluation, asked) else answer_text(asked, labels)
        at(asked.level).choices.append((asked, words))
    return [levels[number] for number in sorted(levels)]


def _gains(evaluation: Evaluation, row: Row, entry: CatalogEntry) -> Iterator[tuple[int, str]]:
    game = evaluation.game
    for granted, when in entry.grants:
        if when is None or evaluation.attempt(when, {"row": row}):
            yield entry.levels[granted], game.tables[granted.table].catalog[granted.id].name
    # A modifier may be aimed at many values, and the first of them names it.
    aims = {modifier.id: (key, modifier) for key, modifier in reversed(entry.modifiers)}
    reached = evaluation.result(f"{row}.{LEVEL}")[0]
    for id, (key, modifier) in reversed(aims.items()):
        if isinstance(reached, Number) and entry.levels[id] <= reached:
            aim = game.aim(key)
            amount, effect = modifier.amount.tree, ""
            if isinstance(amount, Constant) and aim.type.kind != "flag":
                effect = operation_text(modifier.operation, amount.value)
            yield entry.levels[id], f"{aim.about.label} {effect}".strip()
