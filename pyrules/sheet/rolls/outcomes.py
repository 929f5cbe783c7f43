"""Which outcome a roll has. A roll that was made and each case of its odds are judged here."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any, NoReturn

from pyrules.dice import Rolled
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import OUTCOME, TOTAL
from pyrules.formula.values import Needs, NoTarget
from pyrules.game.definitions import AGAINST, OWN, Outcome, in_words
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.dice_source import Readings

_GROUP_LABELS = {AGAINST: "The other side"}


class Unopposed(Needs):
    """It takes an opposing roll to tell, and nobody has given one."""


class _Open(dict[Any, Any]):
    def __missing__(self, key: object) -> NoReturn:
        raise Unopposed(AGAINST)

    @property
    def dice(self) -> NoReturn:
        raise Unopposed(AGAINST)


def outcome_of(plan: RollPlan, groups: Locals, *, is_stopped: bool = False) -> Outcome | None:
    """`groups` are those of `read_groups`. It is None where the roll has none, or it stays open."""
    if not plan.reading.outcomes:
        return None
    index, holds = first_to_hold(plan, {**plan.local, **groups}, is_stopped=is_stopped)
    return plan.reading.outcomes[index] if holds else None


def first_to_hold(plan: RollPlan, local: Locals, *, is_stopped: bool = False) -> tuple[int, bool]:
    """The position of the first outcome that holds or, with False, waits for the other side.

    A roll that the target's outcome has stopped passes over its successes.
    """
    outcomes = plan.reading.outcomes
    if plan.bought and plan.bought in (ids := [outcome.id for outcome in outcomes]):
        return ids.index(plan.bought), True
    if plan.reading.is_table:
        # A total past either end of the table takes the row at that end.
        starts = plan.reading.row_starts
        after = bisect_right(starts, local[OWN][TOTAL], key=lambda start: start[0])
        return starts[max(after - 1, 0)][1], True
    for index, outcome in enumerate(outcomes):
        if is_stopped and outcome.success and outcome.when:
            continue
        try:
            if outcome.when is None or outcome.when.tree.evaluate(plan.evaluation, local):
                return index, True
        except (Unopposed, NoTarget):
            return index, False
    raise AssertionError("the last outcome has no condition")


def read_groups(groups: Mapping[str, object]) -> dict[str, Any]:
    """The local names for these groups' readings. An opposing roll that they lack is left open."""
    return {AGAINST: _Open(), **groups}


def read_fallen(fallen: Mapping[str, Rolled]) -> dict[str, Any]:
    return read_groups({name: Readings.of(rolled) for name, rolled in fallen.items()})


def outcome_local(outcome: Outcome | None) -> dict[str, Any]:
    """The local name by which later formulas read `outcome`."""
    return {OUTCOME: {"id": outcome.id} if outcome else _Open()}


def opposing_key(side: str, group: str) -> str:
    """What an exchange calls a group of the dice of a target, whose roll is named `side`."""
    return side if group == OWN else f"{side}: {group}"


def group_label(name: str) -> str:
    """Empty for the roll's own dice."""
    return "" if name == OWN else _GROUP_LABELS.get(name) or in_words(name)
