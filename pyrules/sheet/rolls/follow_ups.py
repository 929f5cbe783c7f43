"""What can be done about a roll just made, and how that changes its dice."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pyrules import dice
from pyrules.dice import Dice, DieAt, Rolled
from pyrules.errors import PyrulesError
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import FACES
from pyrules.formula.values import Unresolved, whole
from pyrules.game.definitions import OWN, FollowUp, Outcome
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.outcomes import group_label, naming, outcome_of, read_fallen
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State, cautions


class FallenRoll(NamedTuple):
    """A roll as it lies on the table. Its `plan` has what follow-ups have added."""

    plan: RollPlan
    fallen: Mapping[str, Rolled]
    groups: Locals
    outcome: Outcome | None
    name: str = ""
    """Tells it from the other rolls of its action. It is empty for the action's own."""
    taken: tuple[str, ...] = ()

    @property
    def local(self) -> dict[str, Any]:
        return {**self.plan.local, **self.groups, **naming(self.outcome)}

    def key_of(self, follow_up: str) -> str:
        """How the record of the action names one of this roll's follow-ups."""
        return f"{self.name}: {follow_up}" if self.name else follow_up


class FollowUpOffer(NamedTuple):
    """A follow-up, worked out for the dice as they lie."""

    id: str
    follow_up: FollowUp
    roll: FallenRoll
    hint: str
    warnings: list[State]
    lying: Mapping[str, Rolled]
    """Every group, once the follow-up has turned any dice to a face."""
    picked: Mapping[str, list[DieAt]]
    """The dice that it throws again, by group."""
    added: Mapping[str, Dice]

    @property
    def key(self) -> str:
        return self.roll.key_of(self.id)

    @property
    def label(self) -> str:
        """That of a step's roll says which roll it is for."""
        label = self.follow_up.label
        return f"{self.roll.plan.label}: {label}" if self.roll.name else label

    @property
    def rolls(self) -> bool:
        return bool(self.picked) or any(extra.all_pools for extra in self.added.values())

    @property
    def throw_name(self) -> str:
        return f"{self.key} {len(self.roll.taken) + 1}"

    def plan_adding(self, added: Mapping[str, Dice]) -> RollPlan:
        return self.roll.plan.adding(self.throw_name, self.follow_up.label, added)


def fallen_roll(plan: RollPlan, fallen: Mapping[str, Rolled], name: str = "") -> FallenRoll:
    groups = read_fallen(fallen)
    return FallenRoll(plan, fallen, groups, outcome_of(plan, groups), name)


def offer_of(evaluation: Evaluation, roll: FallenRoll, id: str) -> FollowUpOffer | None:
    """`evaluation` is the sheet with the price of any earlier follow-ups paid."""
    follow_up = roll.plan.reading.follow_ups.get(id)
    if not follow_up or (id in roll.taken and not follow_up.repeats):
        return None
    with suppress(Unresolved, PyrulesError):  # What can't be worked out is not on offer.
        if evaluation.holds(follow_up.when, roll.local):
            offer = worked_out(evaluation, roll, id)
            offer.plan_adding(offer.added)  # The roll may have no room for more.
            changes_dice = offer.picked or offer.lying != roll.fallen
            return offer if changes_dice or not follow_up.reroll else None
    return None


def worked_out(evaluation: Evaluation, roll: FallenRoll, id: str) -> FollowUpOffer:
    """What the follow-up would do, whether or not its condition holds."""
    follow_up, local = roll.plan.reading.follow_ups[id], roll.local
    most = max(whole(evaluation.evaluate(follow_up.most, local)), 0) if follow_up.most else None
    picked: dict[str, list[DieAt]] = {}
    for group, test in follow_up.reroll.items():
        faces = dice.showing(roll.fallen[group])
        meant = [
            die for die, face in faces.items() if evaluation.holds(test, local | {"face": face})
        ]
        if chosen := sorted(sorted(meant, key=faces.__getitem__)[:most]):
            picked[group] = chosen
    lying = dict(roll.fallen)
    if follow_up.to and not follow_up.reroll:
        gap = whole(evaluation.evaluate(follow_up.to, local)) - lying[OWN].total
        roll = roll._replace(
            plan=roll.plan.shifted(f"{id} {len(roll.taken)}", follow_up.label, gap)
        )
        lying[OWN] = dice.extended(lying[OWN], roll.plan.dice[OWN])
    elif follow_up.to:
        face = whole(evaluation.evaluate(follow_up.to, local))
        for group in list(picked):
            for die in picked.pop(group):
                lying[group] = dice.with_face(lying[group], die, face)
    return FollowUpOffer(
        id,
        follow_up,
        roll,
        evaluation.attempt(follow_up.hint, local) or "",
        list(cautions(evaluation, follow_up.warnings, local)),
        lying,
        picked,
        {group: evaluation.evaluate(extra, local) for group, extra in follow_up.add.items()},
    )


def after_taking(offer: FollowUpOffer, thrower: Thrower) -> FallenRoll:
    roll, follow_up, fallen = offer.roll, offer.follow_up, dict(offer.lying)

    def throw(group: str, key: str, thrown: Dice) -> Rolled:
        label = ": ".join(filter(None, [offer.label, group_label(group)]))
        return thrower.throw(f"{offer.throw_name} {key}", label, thrown, FACES, part=True)

    for group, picked in offer.picked.items():
        fresh = throw(group, group, dice.to_throw(fallen[group], picked))
        fallen[group] = dice.thrown_again(fallen[group], picked, fresh)
    plan = offer.plan_adding(offer.added)
    for group, extra in offer.added.items():
        fresh = throw(group, f"{group} more", extra)
        fallen[group] = dice.extended(fallen[group], plan.dice[group], fresh)
    after = fallen_roll(plan, fallen, roll.name)._replace(taken=(*roll.taken, offer.id))
    if not follow_up.changes_roll:
        after = after._replace(outcome=roll.outcome)  # An earlier follow-up may have bought it.
    bought = (each for each in plan.reading.outcomes if each.id == follow_up.outcome)
    return after._replace(outcome=next(bought, after.outcome))
