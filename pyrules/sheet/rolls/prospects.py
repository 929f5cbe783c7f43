"""The exact odds of a roll if a follow-up is taken: once its dice have fallen, or before."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod
from typing import NamedTuple

from pyrules import dice
from pyrules.dice import Dice, Reading, Rolled
from pyrules.dice.odds import Odds, joint
from pyrules.dice.odds.falls import count_falls, falls
from pyrules.errors import PyrulesError, require
from pyrules.formula.nodes import Constant
from pyrules.formula.rolled import TOTAL, groups_read, reads_outcome
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, OWN, FollowUp
from pyrules.sheet.rolls.attempts import RollPlan, UnrollableError
from pyrules.sheet.rolls.chances import (
    Chances,
    Effort,
    Pay,
    Source,
    Unread,
    Weights,
    chances,
    partly_read,
    throw_source,
)
from pyrules.sheet.rolls.dice_source import Readings
from pyrules.sheet.rolls.follow_ups import FallenRoll, FollowUpOffer, work_out_follow_up
from pyrules.sheet.rolls.outcomes import opposing_key, outcome_of, read_fallen, read_groups

# Working a follow-up out for one fall takes about as long as this many cases of an outcome.
_CASES_PER_FALL = 10
# Building a roll with one more amount takes about this many microseconds.
_COST_OF_ADDING = 300
# The same, for trying a follow-up's condition on one case.
_COST_OF_JUDGING = 100


class Branch(NamedTuple):
    """One way in which the dice may lie, with its chance."""

    share: Fraction = Fraction(1)
    sources: Mapping[str, Source] = {}
    """What stands in for some of the groups."""
    outcome: str = ""
    """An outcome that a follow-up has bought, which holds whatever the dice show."""


class Prospect(NamedTuple):
    """A roll in which a follow-up has fixed, rerolled or added to some groups of dice."""

    plan: RollPlan
    branches: Sequence[Branch] = (Branch(),)

    def chances(self, effort: Effort | None = None) -> Chances:
        effort = effort or Effort()
        found = [
            (share, self._certain(outcome) if outcome else chances(self.plan, sources, effort))
            for share, sources, outcome in self.branches
        ]
        known = (id for id in found[0][1] if all(id in each for _, each in found))
        return {id: Fraction(sum(share * each[id] for share, each in found)) for id in known}

    def _certain(self, id: str) -> Chances:
        return {each.id: Fraction(each.id == id) for each in self.plan.reading.outcomes}

    def totals(self) -> Odds:
        own, effort = self.plan.dice[OWN], Effort()
        found = defaultdict[int, Fraction](Fraction)
        for share, sources, _ in self.branches:
            weights = sources.get(OWN, throw_source(own))((TOTAL,), effort.pay)
            unit = share / sum(weights.values())
            for (total,), weight in weights.items():
                found[total] += unit * weight
        whole = lcm(*(chance.denominator for chance in found.values()))
        return Odds({total: int(chance * whole) for total, chance in found.items()}, own.all_pools)


def prospect_of(offer: FollowUpOffer) -> Prospect:
    follow_up, roll = offer.follow_up, offer.roll
    stands = roll.outcome.id if roll.outcome and not follow_up.changes_roll else ""
    branch = Branch(sources=_sources(offer), outcome=follow_up.outcome or stands)
    return Prospect(offer.plan_adding(offer.added), [branch])


def chances_after(offer: FollowUpOffer) -> Chances:
    """The chance of each outcome if the offer is taken; none where that is too much to count."""
    # The sheet shows them all after each roll, so they share the work of one.
    effort = Effort(1 / len(offer.roll.plan.reading.follow_ups))
    try:
        prospect = prospect_of(offer) if offer.judged is offer.roll else _opposed_prospect(offer)
        found = prospect.chances(effort)
    except (PyrulesError, Unresolved):
        return {}
    return found if offer.rolls else {id: chance for id, chance in found.items() if chance}


def _opposed_prospect(offer: FollowUpOffer) -> Prospect:
    """The roll that a target's follow-up is made against. Its own dice lie as they are."""
    roll = offer.judged
    lying = {name: _fixed_source(rolled) for name, rolled in roll.fallen.items()}
    theirs = {opposing_key(AGAINST, n): it for n, it in _sources(offer).items() if n != AGAINST}
    plan = roll.plan.with_opponent(offer.plan_adding(offer.added))
    return Prospect(plan, [Branch(sources=lying | theirs)])


def if_taken(plan: RollPlan, id: str) -> Prospect:
    """The roll before any die falls, supposing that follow-up `id` is taken whenever it can be."""
    if not id:
        return Prospect(plan)
    require(id, plan.reading.follow_ups, "follow-up called")
    follow_up = plan.reading.follow_ups[id]
    read = groups_read(
        (follow_up.when, follow_up.reroll, follow_up.most, follow_up.to, follow_up.add)
    )
    if reads_outcome(follow_up.when):
        read = dict.fromkeys(plan.dice, TOTAL)
    try:
        if not (read or plan.evaluation.holds(follow_up.when, plan.local)):
            return Prospect(plan)
        if not (read or follow_up.most or follow_up.to):
            with suppress(PyrulesError):  # Notation can't say every reroll.
                return Prospect(
                    _as_notation(plan, id, follow_up), [Branch(outcome=follow_up.outcome)]
                )
        changed = {*(follow_up.reroll or [OWN]), *follow_up.add}
        groups = [name for name in plan.dice if name in read or name in changed]
        if _starts_afresh(plan, follow_up):
            return Prospect(plan, list(_each_fresh_start(plan, follow_up, groups)))
        return Prospect(plan, list(_each_fall(plan, id, groups)))
    except Unresolved as reason:
        raise UnrollableError(reason, plan.evaluation) from None


def _as_notation(plan: RollPlan, id: str, follow_up: FollowUp) -> RollPlan:
    """Writes a follow-up as dice notation, which is possible if it treats every die alike."""
    evaluation = plan.evaluation
    unthrown = {name: Readings(group, _unread) for name, group in plan.dice.items()}
    local = {**plan.local, **read_groups(unthrown)}
    added = {group: evaluation.evaluate(extra, local) for group, extra in follow_up.add.items()}
    plan = plan.with_addition(id, follow_up.label, added)
    groups = dict(plan.dice)
    for group, test in follow_up.reroll.items():
        sides = {face for pool in groups[group].pools for face in pool.values}
        faces = [face for face in sides if evaluation.holds(test, local | {"face": face})]
        groups[group] = dice.reroll_faces(groups[group], faces)
    return plan._replace(dice=groups)


def _unread(reading: Reading) -> int:
    raise AssertionError(f"the follow-up reads no dice, but took {reading}")


def _each_fall(plan: RollPlan, id: str, groups: Sequence[str]) -> Iterator[Branch]:
    follow_up = plan.reading.follow_ups[id]
    needs_outcome = reads_outcome(follow_up.when)
    for fallen, share in _falls_of(plan, groups):
        read = read_fallen(fallen)
        roll = FallenRoll(plan, fallen, read, outcome_of(plan, read) if needs_outcome else None)
        if plan.evaluation.holds(follow_up.when, roll.local):
            yield Branch(
                share, _sources(work_out_follow_up(plan.evaluation, roll, id)), follow_up.outcome
            )
        else:
            yield Branch(share, {name: _fixed_source(rolled) for name, rolled in fallen.items()})


def _falls_of(
    plan: RollPlan, groups: Sequence[str]
) -> Iterator[tuple[dict[str, Rolled], Fraction]]:
    """Every way in which these groups can fall, with its chance."""
    Effort().pay(0, cases=_CASES_PER_FALL * prod(count_falls(plan.dice[name]) for name in groups))
    for fall in product(*(falls(plan.dice[name]) for name in groups)):
        fallen = {name: rolled for name, (rolled, _) in zip(groups, fall, strict=True)}
        yield fallen, Fraction(prod(chance for _, chance in fall))


def _starts_afresh(plan: RollPlan, follow_up: FollowUp) -> bool:
    """Whether the follow-up throws all of the roll's own group again, and does nothing else to it.

    Its odds then need no list of the group's falls, which has no end where dice explode.
    """
    if follow_up.reroll.keys() != {OWN}:
        return False
    if follow_up.most or follow_up.to or follow_up.add or follow_up.outcome:
        return False
    test = follow_up.reroll[OWN].tree
    takes_any_face = isinstance(test, Constant) and bool(test.value)
    return takes_any_face and all(is_own for _, is_own, _ in plan.dice[OWN].placed())


def _each_fresh_start(
    plan: RollPlan, follow_up: FollowUp, groups: Sequence[str]
) -> Iterator[Branch]:
    for others, share in _falls_of(plan, [name for name in groups if name != OWN]):
        lying = {name: _fixed_source(rolled) for name, rolled in others.items()}
        yield Branch(share, lying | {OWN: partial(_thrown_twice, plan, follow_up, others)})


def _thrown_twice(
    plan: RollPlan,
    follow_up: FollowUp,
    others: Mapping[str, Rolled],
    readings: tuple[Reading, ...],
    pay: Pay,
) -> Weights:
    """The roll's own group, where a second throw replaces each that meets the condition."""
    own, groups = plan.dice[OWN], read_fallen(others)
    needs_outcome = reads_outcome(follow_up.when)

    def is_offered(known: Iterable[tuple[Reading, int]]) -> bool:
        read = groups | {OWN: partly_read(OWN, own, known)}
        outcome = outcome_of(plan, read) if needs_outcome else None
        return plan.evaluation.holds(follow_up.when, FallenRoll(plan, others, read, outcome).local)

    taken = readings
    while True:
        first = throw_source(own)(taken, pay)
        pay(_COST_OF_JUDGING * len(first))
        try:
            kept = {values for values in first if not is_offered(zip(taken, values, strict=True))}
            break
        except Unread as unread:
            taken += (unread.args[1],)
        except Unresolved as reason:
            raise UnrollableError(reason, plan.evaluation) from None
    whole = sum(first.values())
    again = whole - sum(first[values] for values in kept)
    weights = Counter[tuple[int, ...]]()
    for values, weight in first.items():
        weights[values[: len(readings)]] += weight * (again + (whole if values in kept else 0))
    return weights


def _sources(offer: FollowUpOffer) -> dict[str, Source]:
    theirs = offer.roll.opponent.fallen if offer.roll.opponent else {}
    lying = {opposing_key(AGAINST, name): theirs[name] for name in theirs if name != AGAINST}
    return {
        group: partial(_with_more, offer, group)
        if group in offer.added
        else _source(offer, group, rolled)
        for group, rolled in (lying | dict(offer.lying)).items()
    }


def _source(offer: FollowUpOffer, group: str, rolled: Rolled) -> Source:
    if group in offer.picked:
        return throw_source(rolled.dice, dice.holding(rolled, offer.picked[group]))
    return _fixed_source(rolled)


def _fixed_source(rolled: Rolled) -> Source:
    return lambda readings, _: {tuple(dice.read(rolled, reading) for reading in readings): 1}


def _with_more(
    offer: FollowUpOffer, group: str, readings: tuple[Reading, ...], pay: Pay
) -> Weights:
    """What is added is not among the group's own dice, so only its total matters."""
    rolled, weights = offer.lying[group], Counter[tuple[int, ...]]()
    if TOTAL not in readings:
        return _source(offer, group, rolled)(readings, pay)
    amounts = joint(offer.added[group], [TOTAL], pay=pay)
    pay(_COST_OF_ADDING * len(amounts))
    for (amount,), share in amounts.items():
        raised = offer.plan_adding({group: Dice(constant=amount)}).dice[group]
        source = _source(offer, group, dice.extended(rolled, raised))
        for values, weight in source(readings, pay).items():
            weights[values] += weight * share
    return weights
