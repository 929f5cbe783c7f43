"""What the sheets of one action have in common: its dice, and the follow-ups on them."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

from pyrules.dice import Dice, Rolled
from pyrules.errors import PyrulesError, quoted
from pyrules.formula.rolled import most_asked
from pyrules.formula.scope import THE_TARGET
from pyrules.formula.values import Fault
from pyrules.game.definitions import AGAINST, OWN
from pyrules.letters import free_id
from pyrules.limits import MAX_FOLLOW_UPS, MAX_NESTED_MOVES, MAX_ROLLS_IN_MOVE
from pyrules.sheet.rolls.attempts import RollPlan
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.follow_ups import FallenRoll, FollowUpOffer, fallen_roll, settle_rolls
from pyrules.sheet.rolls.outcomes import group_label, opposing_key
from pyrules.sheet.values.evaluation import Target

T = TypeVar("T")


class ActionRun:
    """Throws all the dice of one action, and applies the follow-ups in `taken` to them."""

    def __init__(self, thrower: Thrower, taken: Sequence[str] = ()) -> None:
        self.thrower = thrower
        self.taken = taken
        self.offers: list[FollowUpOffer] = []
        self.followed: FollowUpOffer | None = None
        """The last of `taken`, as it was offered."""
        self._keys: dict[tuple[str, str], str] = {}
        """The name of a roll, and a group → the key of that throw."""
        self._times_rolled = Counter[str]()
        self._numbers = count(1)
        self._depth = 0

    def total_of(self, dice: Dice, label: str, sheet: str) -> int:
        return self.thrower.throw(self._next_key(dice), label, dice, sheet=sheet).total

    def fall(self, plans: Sequence[RollPlan], name: str, sheet: str) -> list[FallenRoll]:
        """One roll at each target. They share the dice of `sheet`, but not the opposing roll."""
        first = plans[0]
        if any(_own_dice(plan) != _own_dice(first) for plan in plans[1:]):
            raise PyrulesError(
                f"The dice of {quoted(first.label)} differ by target, so it takes one at a time."
            )
        theirs = [plan.opponent.reading.reads for plan in plans if plan.opponent]
        reads = most_asked(
            [first.reading.reads, *({OWN: r[AGAINST]} for r in theirs if AGAINST in r)]
        )
        first = first._replace(reading=first.reading._replace(reads=reads))
        own = {group: self._throw(first, name, group, sheet) for group in _own_dice(first)}
        return [self._oppose(plan, own, name, at, sheet) for at, plan in enumerate(plans, 1)]

    def show_as_they_lie(self, rolls: Sequence[FallenRoll]) -> None:
        """Updates the recorded throws, so that they show the dice as follow-ups left them."""
        for side in filter(None, [rolls[0], *(roll.opponent for roll in rolls)]):
            for group, rolled in side.fallen.items():
                if key := self._keys.get((side.name, group)):
                    self.thrower.amend(key, rolled)

    def key_of(self, roll: FallenRoll, group: str) -> str:
        """The key of the throw in which a group of the roll fell."""
        return self._keys[roll.name, group]

    def name_for(self, path: str) -> str:
        """A name for a roll that a step makes, which no other roll of the action has."""
        self._times_rolled[path] += 1
        return f"{path} {self._times_rolled[path]}"

    def open_offers(self) -> dict[str, FollowUpOffer]:
        """The offers within their limits, by id. An id that is in use gets a number."""
        found: dict[str, FollowUpOffer] = {}
        room = MAX_ROLLS_IN_MOVE - len(self.thrower.throws)
        for offer in self.offers if len(self.taken) < MAX_FOLLOW_UPS else ():
            if len(offer.picked) + len(offer.added) <= room:
                found[free_id(offer.id, found) if offer.id in found else offer.id] = offer
        return found

    def nested(self, work: Callable[[], T]) -> T:
        if self._depth >= MAX_NESTED_MOVES:
            raise Fault(f"Moves and random tables nest more than {MAX_NESTED_MOVES} deep.")
        self._depth += 1
        try:
            return work()
        finally:
            self._depth -= 1

    def _oppose(
        self, plan: RollPlan, own: dict[str, Rolled], name: str, number: int, sheet: str
    ) -> FallenRoll:
        if AGAINST not in plan.dice:
            return fallen_roll(plan, own, name)
        side = AGAINST if number == 1 else f"{AGAINST} {number}"
        if not (opponent := plan.opponent):
            against = self._throw(plan, name, AGAINST, sheet, key=side)
            return fallen_roll(plan, {**own, AGAINST: against}, name)
        facing = Target(sheet, plan.evaluation)
        opponent = opponent._replace(local={**opponent.local, THE_TARGET: facing})
        asked = plan.reading.reads
        reads = most_asked(
            [opponent.reading.reads, {OWN: asked[AGAINST]} if AGAINST in asked else {}]
        )
        theirs, whose = f"{name} {side}".strip(), plan.local[THE_TARGET].id
        fallen = {}
        for group, dice in _own_dice(opponent).items():
            key = self._next_key(dice) if name else opposing_key(side, group)
            label = _join_labels(opponent.evaluation.name, opponent.label, group_label(group))
            self._keys[theirs, group] = key
            thrown = self.thrower.throw(
                key, label, dice, reads.get(group), part=not name, sheet=whose
            )
            fallen[group] = thrown
        return settle_rolls(
            FallenRoll(plan, own, {}, None, name), FallenRoll(opponent, fallen, {}, None, theirs)
        )

    def _throw(self, plan: RollPlan, name: str, group: str, sheet: str, key: str = "") -> Rolled:
        dice, read = plan.dice[group], plan.reading.reads.get(group)
        key = self._next_key(dice) if name else key or group
        if group != AGAINST:
            self._keys[name, group] = key
        # A table's bare name would read as if the number were its result: "A name: 20".
        title = f"Roll on “{plan.label}”" if plan.reading.is_table else plan.label
        label = _join_labels(name and title, group_label(group))
        return self.thrower.throw(key, label, dice, read, part=not name, sheet=sheet)

    def _next_key(self, dice: Dice) -> str:
        # With the dice in its key, what was typed for one roll is never taken for another.
        return f"{next(self._numbers)} {dice}"


def _own_dice(plan: RollPlan) -> dict[str, Dice]:
    return {group: dice for group, dice in plan.dice.items() if group != AGAINST}


def _join_labels(*labels: str) -> str:
    return ": ".join(filter(None, labels))
