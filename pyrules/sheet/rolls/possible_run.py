"""An action whose dice are not thrown, but fall in one of the ways that they can."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from pyrules.dice import Dice, Reading
from pyrules.dice.odds import joint
from pyrules.errors import PyrulesError
from pyrules.formula.rolled import TOTAL, locals_named
from pyrules.sheet.rolls.action_run import ActionRun
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.chances import (
    Case,
    Effort,
    count_cases,
    every_group,
    opponents_groups,
    partly_read,
)
from pyrules.sheet.rolls.dice_source import Readings, Thrower
from pyrules.sheet.rolls.follow_ups import FallenRoll
from pyrules.sheet.rolls.outcomes import read_groups
from pyrules.sheet.rolls.ways import Undecided, Way, every_way

T = TypeVar("T")

# Playing a move out takes about as long as this many cases of an outcome.
_CASES_PER_PLAY = 10
_VERDICT = attrgetter("outcome", "holds", "opponents_outcome")


class TooManyWays(Exception):  # noqa: N818
    """Carries that error past the steps, which would take it for a fault of the move."""


class Search:
    """What all the runs of one action share."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.wanted = defaultdict[tuple[str, ...], list[tuple[str, Reading]]](list)
        """By the names of a roll and its groups: the readings that steps have taken."""
        self._names_read: dict[int, tuple[object, list[str]]] = {}

    def ways(self) -> Iterator[Way]:
        return every_way(self._pay)

    def names_read(self, part: object) -> list[str]:
        """The local names that the formulas in `part` read."""
        if id(part) not in self._names_read:
            # The part is kept too, so that no other gets its id.
            self._names_read[id(part)] = part, sorted(locals_named(part))
        return self._names_read[id(part)][1]

    def _pay(self, steps: int, ways: int) -> None:
        _if_affordable(partial(self.effort.pay, steps, cases=_CASES_PER_PLAY * ways))


class PossibleRun(ActionRun):
    def __init__(self, search: Search, way: Way) -> None:
        super().__init__(Thrower("", {}))
        self.search, self.way = search, way
        self.names_read = search.names_read

    def total_of(self, dice: Dice, label: str, sheet: str) -> int:
        return self.way.decide(self.open_total(dice), int)

    def open_total(self, dice: Dice) -> Undecided[int]:
        return self.way.throw(partial(self._totals, dice))

    def fall(self, plans: Sequence[RollPlan], name: str, sheet: str) -> list[FallenRoll]:
        """Its outcome is decided, and what the steps read of its dice is not."""
        [plan] = plans
        # Rolls in different runs may share a name, and have different groups.
        key = name, *every_group(plan)
        wanted = self.search.wanted[key]
        count = partial(count_cases, plan, {}, self.search.effort, wanted)
        cases = self.way.throw(partial(_if_affordable, count))
        # The words of a random table are put together at once.
        case = self.way.decide(cases, tuple if plan.reading.is_table else _VERDICT)
        groups: dict[str, Any] = {}
        for group, dice in every_group(plan).items():
            places = [(reading, at) for at, (of, reading) in enumerate(wanted) if of == group]
            read = partial(_readings, (key, group), dice, places)
            is_open = places and len(cases.throw.weights) > 1
            groups[group] = Undecided(cases.throw, read) if is_open else read(case)
        return [_judged_roll(plan, name, case, groups)]

    def _totals(self, dice: Dice) -> dict[int, int]:
        weights = _if_affordable(partial(joint, dice, [TOTAL], pay=self.search.effort.pay))
        return {total: weight for (total,), weight in weights.items()}


def _readings(
    name: object, dice: Dice, places: Sequence[tuple[Reading, int]], case: Case
) -> Readings:
    return partly_read(name, dice, [(reading, case.readings[at]) for reading, at in places])


def _judged_roll(plan: RollPlan, name: str, case: Case, groups: Mapping[str, Any]) -> FallenRoll:
    theirs = None
    if opponent := plan.opponent:
        index = case.opponents_outcome
        outcome = None if index is None else opponent.reading.outcomes[index]
        theirs = FallenRoll(opponent, {}, opponents_groups(opponent, groups), outcome)
    outcome = plan.reading.outcomes[case.outcome] if case.holds else None
    return FallenRoll(plan, {}, read_groups(groups), outcome, name, opponent=theirs)


def _if_affordable(work: Callable[[], T]) -> T:
    try:
        return work()
    except PyrulesError as error:
        if error.problems[0].code == "too_large":
            raise TooManyWays(error) from None
        raise
