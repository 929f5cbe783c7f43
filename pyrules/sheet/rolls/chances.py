"""The exact chance of each of a roll's outcomes.

Conditions are tried on every way in which the dice can fall, grouped by the readings that the
conditions take. Those readings are discovered as the conditions run: each new one restarts the
count.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, NoReturn, TypeVar

from pyrules.dice import Dice, Reading
from pyrules.dice.follow_ups import Held
from pyrules.dice.odds import joint
from pyrules.errors import PyrulesError
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, OWN
from pyrules.limits import MAX_CASES, MAX_ODDS_COST
from pyrules.sheet.rolls.attempts import RollPlan, UnrollableError
from pyrules.sheet.rolls.dice_source import Readings
from pyrules.sheet.rolls.outcomes import first_to_hold, opposing_key, read_groups

T = TypeVar("T")

Weights = Mapping[tuple[int, ...], int]
Pay = Callable[[float], None]
Source = Callable[[tuple[Reading, ...], Pay], Weights]
"""For one group of dice: how often some readings of it take each set of values."""

Chances = dict[str, Fraction]


class Case(NamedTuple):
    """One way for a roll to turn out."""

    outcome: int
    """The position of its outcome."""
    holds: bool
    """It is false if the outcome waits for an opposing roll, or the roll has no outcome."""
    opponents_outcome: int | None
    readings: tuple[int, ...]


class Unread(Exception):  # noqa: N818
    """A condition took a reading of a group that the cases don't tell apart yet."""


class Effort:
    """The budget of work for one roll's odds, shared by all its groups and all restarts."""

    def __init__(self, share: float = 1) -> None:
        self.cases, self.cost = MAX_CASES * share, MAX_ODDS_COST * share
        self.spent = 0.0

    def pay(self, cost: float, cases: int = 0) -> None:
        self.cases -= cases
        if self.cases < 0 or self.spent + cost > self.cost:
            raise too_many_ways()
        self.spent += cost


def too_many_ways() -> PyrulesError:
    return PyrulesError(
        "This roll can fall in too many ways for exact odds. It can still be rolled.",
        code="too_large",
    )


def throw_source(dice: Dice, held: Held | None = None) -> Source:
    return lambda readings, pay: joint(dice, readings, held, pay)


def chances(
    plan: RollPlan, sources: Mapping[str, Source] = {}, effort: Effort | None = None
) -> Chances:
    """Outcome → chance, leaving out those that wait for an opposing roll.

    `sources` stand in for groups that are not simply thrown.
    """
    if not plan.reading.outcomes:
        return {}
    outcomes = plan.reading.outcomes
    weights, known = [0] * len(outcomes), len(outcomes)
    for case, weight in count_cases(plan, sources, effort).items():
        weights[case.outcome] += weight
        if not case.holds:
            known = min(known, case.outcome)
    whole = sum(weights)
    return {outcomes[index].id: Fraction(weights[index], whole) for index in range(known)}


def every_group(plan: RollPlan) -> dict[str, Dice]:
    """The roll's own groups of dice, and those of its target."""
    theirs = plan.opponent.dice if plan.opponent else {}
    further = {opposing_key(AGAINST, name): theirs[name] for name in theirs if name != AGAINST}
    return {**plan.dice, **further}


def opponents_groups(opponent: RollPlan, groups: Mapping[str, T]) -> dict[str, T]:
    """What is held for each of `every_group`, under the names that the target reads them by."""
    names = {name: opposing_key(AGAINST, name) for name in opponent.dice} | {AGAINST: OWN}
    return {name: groups[key] for name, key in names.items()}


def count_cases(
    plan: RollPlan,
    sources: Mapping[str, Source] = {},
    effort: Effort | None = None,
    wanted: Sequence[tuple[str, Reading]] = (),
) -> Counter[Case]:
    """How often each case comes up. They are told apart by the `wanted` readings of groups too."""
    effort, groups = effort or Effort(), every_group(plan)
    sources = {name: throw_source(dice) for name, dice in groups.items()} | dict(sources)
    taken = {name: tuple(r for group, r in wanted if group == name) for name in groups}

    def falls(name: str) -> list[tuple[Readings, int]]:
        weights = sources[name](taken[name], effort.pay) if taken[name] else {(): 1}
        return [
            (partly_read(name, groups[name], zip(taken[name], values, strict=True)), weight)
            for values, weight in weights.items()
        ]

    found = {name: falls(name) for name in groups}
    while True:
        effort.pay(0, cases=prod(map(len, found.values())))
        try:
            return _count(plan, found, wanted)
        except Unread as unread:
            name, reading = unread.args
            taken[name] += (reading,)
            found[name] = falls(name)
        except Unresolved as reason:
            raise UnrollableError(reason, plan.evaluation) from None


def partly_read(name: object, dice: Dice, known: Iterable[tuple[Reading, int]]) -> Readings:
    """A group of dice that raises `Unread`, with its `name`, for any other reading."""

    def unread(reading: Reading) -> NoReturn:
        raise Unread(name, reading)

    readings = Readings(dice, unread)
    readings.update(known)
    return readings


def _count(
    plan: RollPlan,
    falls: Mapping[str, list[tuple[Readings, int]]],
    wanted: Sequence[tuple[str, Reading]],
) -> Counter[Case]:
    outcomes, local = plan.reading.outcomes, read_groups(plan.local)
    opponent = plan.opponent if plan.opponent and plan.opponent.reading.outcomes else None
    their_outcomes = opponent.reading.outcomes if opponent else ()
    their_local = dict(opponent.local) if opponent else {}
    their_names = opponents_groups(opponent, {name: name for name in falls}) if opponent else {}
    size = sum(outcome.when.size for outcome in (*outcomes, *their_outcomes) if outcome.when)
    # Most cases stop at an early outcome.
    plan.evaluation.spend(size * prod(map(len, falls.values())) // 4)
    weights: dict[tuple[int, bool, int | None, tuple[int, ...]], int] = defaultdict(int)
    theirs, is_stopped = None, False
    for fall in product(*falls.values()):
        weight = 1
        for name, (readings, share) in zip(falls, fall, strict=True):
            local[name] = readings
            weight *= share
        if opponent:
            for name, own_name in their_names.items():
                their_local[name] = local[own_name]
            theirs = first_to_hold(opponent, their_local)[0]
            is_stopped = their_outcomes[theirs].stops
        index, holds = first_to_hold(plan, local, is_stopped=is_stopped) if outcomes else (0, False)
        values = tuple([local[name][reading] for name, reading in wanted]) if wanted else ()
        weights[index, holds, theirs, values] += weight
    return Counter({Case(*case): weight for case, weight in weights.items()})


def success(plan: RollPlan, found: Chances) -> Fraction | None:
    """The chance of any outcome that is a success; None where that can't be told."""
    ids = [outcome.id for outcome in plan.reading.outcomes if outcome.success]
    return Fraction(sum(found[id] for id in ids)) if ids and found.keys() >= set(ids) else None
