"""What can be done about a roll just made: which dice it changes, and the odds if it is taken."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from pyrules import dice
from pyrules.dice import Bonus, Dice, DieAt, Reading, Rolled
from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import FACES, TOTAL, groups_read
from pyrules.formula.values import Unresolved, whole
from pyrules.game.definitions import FollowUp, Outcome
from pyrules.limits import MAX_FOLLOW_UPS
from pyrules.sheet.rolls.attempts import RollPlan, UnrollableError
from pyrules.sheet.rolls.chances import Chances, Effort, Pay, Source, Weights, chances, thrown
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.outcomes import group_label, naming, outcome_of, read_fallen
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State, cautions


class StandingRoll(NamedTuple):
    """A roll as it lies on the table."""

    plan: RollPlan
    fallen: Mapping[str, Rolled]
    groups: Locals
    outcome: Outcome | None
    taken: tuple[str, ...]

    @property
    def local(self) -> dict[str, Any]:
        return {**self.plan.local, **self.groups, **naming(self.outcome)}


class FollowUpOffer(NamedTuple):
    """A follow-up, worked out for the dice as they lie."""

    id: str
    follow_up: FollowUp
    standing: StandingRoll
    hint: str
    warnings: list[State]
    turned: Mapping[str, Rolled]
    """The groups in which it turns dice to a face, as they will lie."""
    picked: Mapping[str, list[DieAt]]
    """The dice that it throws again, by group."""
    added: Mapping[str, Dice]

    @property
    def rolls(self) -> bool:
        return bool(self.picked) or any(extra.all_pools for extra in self.added.values())


def standing(
    plan: RollPlan, fallen: Mapping[str, Rolled], taken: tuple[str, ...] = ()
) -> StandingRoll:
    groups = read_fallen(fallen)
    return StandingRoll(plan, fallen, groups, outcome_of(plan, groups), taken)


def offers(evaluation: Evaluation, now: StandingRoll) -> tuple[FollowUpOffer, ...]:
    """`evaluation` is the sheet with the price of any earlier follow-ups paid."""
    return tuple(
        filter(None, (offer_of(evaluation, now, id) for id in now.plan.reading.follow_ups))
    )


def offer_of(evaluation: Evaluation, now: StandingRoll, id: str) -> FollowUpOffer | None:
    follow_up = now.plan.reading.follow_ups.get(id)
    if not follow_up or len(now.taken) >= MAX_FOLLOW_UPS:
        return None
    with suppress(Unresolved, PyrulesError):  # What can't be worked out is not on offer.
        if (follow_up.repeats or id not in now.taken) and evaluation.holds(
            follow_up.when, now.local
        ):
            offer = _offer(evaluation, now, id, follow_up)
            return offer if offer.turned or offer.picked or not follow_up.reroll else None
    return None


def changed(now: StandingRoll, offer: FollowUpOffer, thrower: Thrower) -> StandingRoll:
    """The roll once a follow-up has been taken."""
    follow_up, fallen = offer.follow_up, {**now.fallen, **offer.turned}
    name = f"{offer.id} {len(now.taken) + 1}"

    def label(group: str) -> str:
        return ": ".join(filter(None, [follow_up.label, group_label(group)]))

    for group, picked in offer.picked.items():
        again = dice.to_throw(fallen[group], picked)
        fresh = thrower.throw(f"{name} {group}", label(group), again, FACES, part=True)
        fallen[group] = dice.thrown_again(fallen[group], picked, fresh)
    for group, extra in offer.added.items():
        fresh = thrower.throw(f"{name} {group} more", label(group), extra, FACES, part=True)
        fallen[group] = dice.with_bonus(fallen[group], Bonus(name, follow_up.label, extra), fresh)
    after = standing(now.plan, fallen, (*now.taken, offer.id))
    if not (offer.turned or offer.picked or offer.added):
        after = after._replace(outcome=now.outcome)
    chosen = (each for each in now.plan.reading.outcomes if each.id == follow_up.outcome)
    return after._replace(outcome=next(chosen, after.outcome))


def chances_after(offer: FollowUpOffer) -> Chances:
    """The chance of each outcome if the offer is taken; none where that is too much to count."""
    try:
        return _chances_after(offer)
    except (PyrulesError, Unresolved):
        return {}


def _chances_after(offer: FollowUpOffer) -> Chances:
    now = offer.standing
    if not offer.rolls or offer.follow_up.outcome:
        outcome = changed(now, offer, Thrower("", {})).outcome
        return {outcome.id: Fraction(1)} if outcome else {}
    sources: dict[str, Source] = {}
    for group, rolled in {**now.fallen, **offer.turned}.items():
        if group in offer.picked:
            held = dice.holding(rolled, offer.picked[group])
            sources[group] = thrown(rolled.dice, held)
        else:
            sources[group] = partial(_as_it_lies, rolled)
    for group, extra in offer.added.items():
        sources[group] = partial(_with_more, sources[group], extra)
    # The sheet shows them all after each roll, so they share the work of one.
    return chances(now.plan, sources, Effort(1 / len(now.plan.reading.follow_ups)))


def if_taken(plan: RollPlan, id: str) -> RollPlan:
    """Before any die falls: the roll as it is if a follow-up is taken, come what may."""
    require(id, plan.reading.follow_ups, "follow-up called")
    follow_up, evaluation = plan.reading.follow_ups[id], plan.evaluation
    reads_roll = groups_read((follow_up.reroll, follow_up.add))
    if reads_roll or follow_up.most or follow_up.to or follow_up.outcome:
        raise PyrulesError(f"The odds of {quoted(follow_up.label)} are known once the dice fall.")
    groups = dict(plan.dice)
    try:
        for group, test in follow_up.reroll.items():
            sides = {face for pool in groups[group].pools for face in pool.values}
            faces = [face for face in sides if evaluation.holds(test, {**plan.local, "face": face})]
            groups[group] = dice.reroll_faces(groups[group], faces)
        for group, extra in follow_up.add.items():
            bonus = Bonus(id, follow_up.label, evaluation.evaluate(extra, plan.local))
            groups[group] = groups[group].with_bonus(bonus)
    except Unresolved as reason:
        raise UnrollableError(reason, evaluation) from None
    return plan._replace(dice=groups)


def _offer(
    evaluation: Evaluation, now: StandingRoll, id: str, follow_up: FollowUp
) -> FollowUpOffer:
    local = now.local
    most = max(whole(evaluation.evaluate(follow_up.most, local)), 0) if follow_up.most else None
    picked: dict[str, list[DieAt]] = {}
    for group, test in follow_up.reroll.items():
        faces = dice.showing(now.fallen[group])
        meant = [
            die for die, face in faces.items() if evaluation.holds(test, local | {"face": face})
        ]
        if chosen := sorted(sorted(meant, key=faces.__getitem__)[:most]):
            picked[group] = chosen
    turned = {}
    if follow_up.to:
        face = whole(evaluation.evaluate(follow_up.to, local))
        for group in list(picked):
            turned[group] = now.fallen[group]
            for die in picked.pop(group):
                turned[group] = dice.with_face(turned[group], die, face)
    return FollowUpOffer(
        id,
        follow_up,
        now,
        evaluation.attempt(follow_up.hint, local) or "",
        list(cautions(evaluation, follow_up.warnings, local)),
        turned,
        picked,
        {group: evaluation.evaluate(extra, local) for group, extra in follow_up.add.items()},
    )


def _as_it_lies(rolled: Rolled, readings: tuple[Reading, ...], _: Pay) -> Weights:
    return {tuple(dice.read(rolled, reading) for reading in readings): 1}


def _with_more(source: Source, extra: Dice, readings: tuple[Reading, ...], pay: Pay) -> Weights:
    """What is added to a group is not among its own dice, so it moves only the total."""
    if TOTAL not in readings:
        return source(readings, pay)
    at, more = readings.index(TOTAL), dice.joint(extra, [TOTAL], pay=pay)
    own, weights = source(readings, pay), Counter[tuple[int, ...]]()
    pay(len(own) * len(more))
    for values, weight in own.items():
        for (amount,), share in more.items():
            weights[*values[:at], values[at] + amount, *values[at + 1 :]] += weight * share
    return weights
