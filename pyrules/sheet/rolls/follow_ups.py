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
from pyrules.game.definitions import AGAINST, OWN, FollowUp, Outcome
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.outcomes import group_label, outcome_local, outcome_of, read_fallen
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State, cautions


class FallenRoll(NamedTuple):
    """A roll as it lies on the table. Its `plan` has what follow-ups have added."""

    plan: RollPlan
    fallen: Mapping[str, Rolled]
    groups: Locals
    outcome: Outcome | None
    name: str = ""
    """Its name among the rolls of one action. The action's main roll has the name ""."""
    taken: tuple[str, ...] = ()
    opponent: "FallenRoll | None" = None
    """The target's opposing roll."""

    @property
    def local(self) -> dict[str, Any]:
        return {**self.plan.local, **self.groups, **outcome_local(self.outcome)}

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
    sheet: str = ""
    """The id of the other sheet whose follow-up it is."""
    opposed: FallenRoll | None = None
    """For a target's follow-up: the roll that it is made against."""
    odds_at: str = ""
    """Where the roll has several targets, the name of the one that it was worked out for."""

    @property
    def judged(self) -> FallenRoll:
        """The roll whose outcomes it has odds of. If its own has none, it is the opposed one."""
        return self.roll if self.roll.plan.reading.outcomes or not self.opposed else self.opposed

    @property
    def key(self) -> str:
        return self.roll.key_of(self.id)

    @property
    def label(self) -> str:
        """It names the sheet or the step's roll that the follow-up belongs to."""
        label = self.follow_up.label
        if self.sheet:
            return f"{self.roll.plan.evaluation.name}: {label}"
        return f"{self.roll.plan.label}: {label}" if self.roll.name else label

    @property
    def rolls(self) -> bool:
        return bool(self.picked) or any(extra.all_pools for extra in self.added.values())

    @property
    def throw_name(self) -> str:
        return f"{self.key} {len(self.roll.taken) + 1}"

    def plan_adding(self, added: Mapping[str, Dice]) -> RollPlan:
        """An outcome that was bought earlier stands until the dice change."""
        follow_up, plan = self.follow_up, self.roll.plan
        bought = follow_up.outcome or ("" if follow_up.changes_roll else plan.bought)
        return plan.with_addition(self.throw_name, follow_up.label, added)._replace(bought=bought)


def fallen_roll(plan: RollPlan, fallen: Mapping[str, Rolled], name: str = "") -> FallenRoll:
    return _judge(FallenRoll(plan, fallen, {}, None, name))


def settle_rolls(roll: FallenRoll, opponent: FallenRoll | None) -> FallenRoll:
    """The roll and the target's, each judged against the other as their dice now lie."""
    if not opponent:
        return _judge(roll)
    plan = roll.plan.with_opponent(opponent.plan)
    assert plan.opponent is not None
    theirs = {**opponent.fallen, AGAINST: roll.fallen[OWN]}
    opponent = _judge(opponent._replace(plan=plan.opponent, fallen=theirs))
    own = {**roll.fallen, AGAINST: opponent.fallen[OWN]}
    return _judge(roll._replace(plan=plan, fallen=own, opponent=opponent))


def with_changed_side(roll: FallenRoll, changed: FallenRoll) -> FallenRoll:
    """The roll at one target, after a follow-up on its own dice or on those of any target."""
    if changed.name != roll.name:
        is_its_opponent = roll.opponent and roll.opponent.name == changed.name
        return settle_rolls(roll, changed) if is_its_opponent else roll
    plan = changed.plan._replace(local=roll.plan.local)
    shared = changed._replace(plan=plan)
    if AGAINST in roll.fallen:
        plan = plan._replace(dice={**plan.dice, AGAINST: roll.plan.dice[AGAINST]})
        shared = changed._replace(
            plan=plan, fallen={**changed.fallen, AGAINST: roll.fallen[AGAINST]}
        )
    return settle_rolls(shared, roll.opponent)


def _judge(roll: FallenRoll) -> FallenRoll:
    groups, theirs = read_fallen(roll.fallen), roll.opponent.outcome if roll.opponent else None
    outcome = outcome_of(roll.plan, groups, is_stopped=bool(theirs and theirs.stops))
    return roll._replace(groups=groups, outcome=outcome)


def offer_of(evaluation: Evaluation, roll: FallenRoll, id: str) -> FollowUpOffer | None:
    """`evaluation` is the sheet with the price of any earlier follow-ups paid."""
    follow_up = roll.plan.reading.follow_ups.get(id)
    if not follow_up or (id in roll.taken and not follow_up.repeats):
        return None
    with suppress(Unresolved, PyrulesError):  # What can't be worked out is not on offer.
        if evaluation.holds(follow_up.when, roll.local):
            offer = work_out_follow_up(evaluation, roll, id)
            offer.plan_adding(offer.added)  # More dice may take the roll past a limit.
            changes_dice = offer.picked or offer.lying != roll.fallen
            return offer if changes_dice or not follow_up.reroll else None
    return None


def work_out_follow_up(evaluation: Evaluation, roll: FallenRoll, id: str) -> FollowUpOffer:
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
            plan=roll.plan.with_shift(f"{id} {len(roll.taken)}", follow_up.label, gap)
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
    roll, fallen = offer.roll, dict(offer.lying)

    def throw(group: str, key: str, thrown: Dice) -> Rolled:
        label = ": ".join(filter(None, [offer.label, group_label(group)]))
        return thrower.throw(
            f"{offer.throw_name} {key}", label, thrown, FACES, part=True, sheet=offer.sheet
        )

    for group, picked in offer.picked.items():
        fresh = throw(group, group, dice.to_throw(fallen[group], picked))
        fallen[group] = dice.thrown_again(fallen[group], picked, fresh)
    plan = offer.plan_adding(offer.added)
    for group, extra in offer.added.items():
        fresh = throw(group, f"{group} more", extra)
        fallen[group] = dice.extended(fallen[group], plan.dice[group], fresh)
    return _judge(roll._replace(plan=plan, fallen=fallen, taken=(*roll.taken, offer.id)))
