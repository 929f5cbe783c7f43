"""The exact chance of each of a roll's outcomes.

Conditions are tried on every way in which the groups can fall, but only as far as they tell those
ways apart. Which readings they take is found by trying them: a new one starts the count again.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import NoReturn

from pyrules.dice import Dice, Reading, joint
from pyrules.dice.follow_ups import Held
from pyrules.errors import PyrulesError
from pyrules.formula.values import Unresolved
from pyrules.limits import MAX_CASES, MAX_ODDS_COST
from pyrules.sheet.rolls.attempts import RollPlan, UnrollableError
from pyrules.sheet.rolls.dice_source import Readings
from pyrules.sheet.rolls.outcomes import first_to_hold, read_groups

Weights = Mapping[tuple[int, ...], int]
Pay = Callable[[float], None]
Source = Callable[[tuple[Reading, ...], Pay], Weights]
"""For one group of dice: how often some readings of it take each set of values."""

Chances = dict[str, Fraction]


class _Unread(Exception):  # noqa: N818
    """A condition took a reading of a group that the cases don't tell apart yet."""


class Effort:
    """What is left for a roll's odds, over all its groups and every count that starts again."""

    def __init__(self, share: float = 1) -> None:
        self.cases, self.cost = MAX_CASES * share, MAX_ODDS_COST * share
        self.spent = 0.0

    def pay(self, cost: float, cases: int = 0) -> None:
        self.cases -= cases
        if self.cases < 0 or self.spent + cost > self.cost:
            raise PyrulesError(
                "This roll can fall in too many ways for exact odds. It can still be rolled.",
                code="too_large",
            )
        self.spent += cost


def thrown(dice: Dice, held: Held | None = None) -> Source:
    return lambda readings, pay: joint(dice, readings, held, pay)


def chances(
    plan: RollPlan, sources: Mapping[str, Source] = {}, effort: Effort | None = None
) -> Chances:
    """Outcome → chance, leaving out those that wait for an opposing roll.

    `sources` stand in for groups that are not simply thrown.
    """
    if not plan.reading.outcomes:
        return {}
    effort = effort or Effort()
    sources = {name: thrown(dice) for name, dice in plan.dice.items()} | dict(sources)
    taken: dict[str, tuple[Reading, ...]] = dict.fromkeys(sources, ())
    cases = {name: _cases(plan, name, (), {(): 1}) for name in sources}
    while True:
        effort.pay(0, cases=prod(map(len, cases.values())))
        try:
            return _counted(plan, cases)
        except _Unread as unread:
            name, reading = unread.args
            taken[name] += (reading,)
            cases[name] = _cases(plan, name, taken[name], sources[name](taken[name], effort.pay))
        except Unresolved as reason:
            raise UnrollableError(reason, plan.evaluation) from None


def _cases(
    plan: RollPlan, name: str, taken: tuple[Reading, ...], weights: Weights
) -> list[tuple[Readings, int]]:
    def unread(reading: Reading) -> NoReturn:
        raise _Unread(name, reading)

    cases = []
    for values, weight in weights.items():
        readings = Readings(plan.dice[name], unread)
        readings.update(zip(taken, values, strict=True))
        cases.append((readings, weight))
    return cases


def _counted(plan: RollPlan, cases: Mapping[str, list[tuple[Readings, int]]]) -> Chances:
    outcomes = plan.reading.outcomes
    weights, known = [0] * len(outcomes), len(outcomes)
    local = read_groups(plan.local)
    size = sum(outcome.when.size for outcome in outcomes if outcome.when)
    plan.evaluation.spend(
        size * prod(map(len, cases.values())) // 4
    )  # Most stop at an early outcome.
    for case in product(*cases.values()):
        weight = 1
        for name, (readings, share) in zip(cases, case, strict=True):
            local[name] = readings
            weight *= share
        index, holds = first_to_hold(plan, local)
        weights[index] += weight
        if not holds:
            known = min(known, index)
    whole = sum(weights)
    return {outcomes[index].id: Fraction(weights[index], whole) for index in range(known)}


def success(plan: RollPlan, found: Chances) -> Fraction | None:
    """The chance of any outcome that is a success; None where that can't be told."""
    ids = [outcome.id for outcome in plan.reading.outcomes if outcome.success]
    return Fraction(sum(found[id] for id in ids)) if ids and found.keys() >= set(ids) else None
