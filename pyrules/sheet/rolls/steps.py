"""Taking the steps of moves, outcomes and follow-ups, one after another."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, cast

from pyrules.dice import Dice
from pyrules.errors import PyrulesError
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import SOURCE
from pyrules.formula.values import Fault, Needs, Unresolved, Value, whole
from pyrules.game.definitions import (
    Append,
    Ask,
    Assign,
    Give,
    Let,
    MoveStep,
    Perform,
    Remove,
    Rename,
    Say,
    in_words,
)
from pyrules.game.typed import fitted, stored
from pyrules.limits import MAX_FOLLOW_UPS, MAX_LABEL, MAX_NESTED_MOVES, MAX_ROLLS_IN_MOVE
from pyrules.schema import validate
from pyrules.sheet import edits
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, OwnModifier
from pyrules.sheet.choices.asked import with_waiting_choice
from pyrules.sheet.meters import fill_meters
from pyrules.sheet.rolls import durations
from pyrules.sheet.rolls.attempts import Attempt, RollPlan, attempt_at, plan_roll
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.follow_ups import (
    FallenRoll,
    FollowUpOffer,
    after_taking,
    fallen_roll,
    offer_of,
)
from pyrules.sheet.rolls.outcomes import Unopposed, group_label, naming
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State
from pyrules.sheet.values.wording import reason_text


class StepRunner:
    """`evaluation` is the sheet as the steps so far have left it, and `notes` what they said.

    It makes every roll of one action, and takes on each the follow-ups whose keys are in `taken`.
    """

    def __init__(self, evaluation: Evaluation, thrower: Thrower, taken: Sequence[str] = ()) -> None:
        self.evaluation = evaluation
        self.notes: list[State] = []
        self.skipped: list[Unresolved] = []
        self.offers: list[FollowUpOffer] = []
        self.followed: FollowUpOffer | None = None
        """The last of `taken`, as it was offered."""
        self.origin = ""
        """What the choices that the steps ask for are said to come from."""
        self._thrower = thrower
        self._taken = taken
        self._times_rolled = Counter[str]()
        self._numbers = count(1)
        self._label = ""
        self._depth = 0
        # A table is drawn on in the middle of a formula, so its row's steps wait for that to end.
        self._waiting: deque[Callable[[], None]] = deque()

    def take(self, steps: Iterable[MoveStep], local: Locals) -> None:
        local = {**local, SOURCE: self}
        for step in steps:
            try:
                local = self._take(step, local)
            except Unresolved as reason:
                # A move never locks the player out: the rest of it still happens.
                self._skip(reason)
                if isinstance(step.effect, Let):
                    break
            finally:
                self._take_waiting()

    def roll(self, plan: RollPlan, name: str = "") -> FallenRoll:
        """Throws the dice, uses up what waited for them, and takes and offers follow-ups.

        The roll of a step has a `name`.
        """
        keys = self._throw_groups(plan, name)
        fallen = {group: self._thrower.throws[key].rolled for group, key in keys.items()}
        roll = fallen_roll(plan, fallen, name)
        self.end(durations.after_roll(self.evaluation, plan.modifiers_used()))
        roll = self._follow_up(roll)
        for group, key in keys.items():
            self._thrower.amend(key, roll.fallen[group])
        return roll

    def conclude(self, attempt: Attempt, roll: FallenRoll | None = None) -> None:
        """All that follows from an attempt, once any dice of its own are read."""
        self.origin = self.origin or attempt.label
        self.end(durations.after_move(self.evaluation, attempt.path))
        groups, outcome = (roll.groups, roll.outcome) if roll else ({}, None)
        if roll and outcome:
            local = {**roll.plan.local, **groups, SOURCE: self}
            if outcome.text:
                self.take([MoveStep(Say(outcome.text, "calm"), None, None)], local)
            self.take(outcome.steps, local)
        self.take(attempt.move.steps, {**attempt.local, **groups, **naming(outcome)})

    def open_offers(self) -> dict[str, FollowUpOffer]:
        """By id, which is numbered where an earlier roll offers the same. None passes a limit."""
        found: dict[str, FollowUpOffer] = {}
        room = MAX_ROLLS_IN_MOVE - len(self._thrower.throws)
        for offer in self.offers if len(self._taken) < MAX_FOLLOW_UPS else ():
            if len(offer.picked) + len(offer.added) <= room:
                found[edits.free_id(offer.id, found) if offer.id in found else offer.id] = offer
        return found

    def end(self, ending: durations.Ending) -> None:
        self._become(ending[0])
        self.notes += ending[1]

    def throw(self, dice: Dice) -> int:
        """For `rolled(…)` in a formula."""
        self.evaluation.spend(sum(pool.count for pool in dice.all_pools))
        used = {bonus.id.removeprefix("own:") for bonus in dice.all_bonuses}
        self._waiting.append(lambda: self.end(durations.after_roll(self.evaluation, used)))
        return self._thrower.throw(self._next_key(dice), self._label, dice).total

    def draw(self, table: str) -> str:
        """For a random table's name in a formula. That can't wait for a follow-up."""
        attempt = attempt_at(self.evaluation, table)
        plan = self._plan(attempt)
        keys = self._nested(partial(self._throw_groups, plan, table))
        roll = fallen_roll(plan, {name: self._thrower.throws[k].rolled for name, k in keys.items()})
        assert roll.outcome is not None
        assert roll.outcome.text is not None
        wordless = roll._replace(outcome=roll.outcome._replace(text=None))
        self._waiting.append(partial(self._nested, partial(self.conclude, attempt, wordless)))
        local = {**plan.local, **roll.groups, SOURCE: self}
        return str(self._nested(partial(self.evaluation.evaluate, roll.outcome.text, local)))

    def _take(self, step: MoveStep, local: Locals) -> Locals:
        """Over several rows, each is judged on the sheet as it was before."""
        evaluation, effect = self.evaluation, step.effect
        if isinstance(effect, Let):
            self._label = in_words(effect.name)
            try:
                return {**local, effect.name: evaluation.evaluate(effect.value, local)}
            finally:
                self._label = ""
        rows = [
            names
            for names in evaluation.each(step.each, local)
            if evaluation.holds(step.when, names)
        ]
        if isinstance(effect, Say):
            self.notes += [
                State(evaluation.evaluate(effect.message, n), effect.severity) for n in rows
            ]
        elif isinstance(effect, Ask):
            for names in rows:
                self._become(with_waiting_choice(self.evaluation, effect, names, self.origin))
        elif isinstance(effect, Perform):
            formulas = effect.answers.items()
            for answers in [{key: evaluation.evaluate(f, n) for key, f in formulas} for n in rows]:
                attempt = attempt_at(self.evaluation, effect.move)._replace(local=answers)
                self._nested(partial(self._perform, attempt))
        else:
            character = evaluation.checked.character
            assigned: dict[str, Any] = {}
            try:
                evaluation.spend(_cost_of_change(evaluation, effect) if rows else 0)
                for names in rows:
                    evaluation.spend(20 + len(evaluation.checked.all_rows) // 10)
                    character = _changed(evaluation, character, effect, names, assigned)
                values = _new_values(evaluation, effect, assigned)
                for path, value in values.items():
                    character = edits.with_input(character, path, value)
                self._become(character, values)
            except PyrulesError as error:
                raise Fault(error.problems[0].message) from None
        return local

    def _perform(self, attempt: Attempt) -> None:
        self.evaluation.spend(1 + len(attempt.move.steps))
        if not attempt.move.roll:
            return self.conclude(attempt)
        self._times_rolled[attempt.path] += 1
        plan = self._plan(attempt)
        self.take(attempt.move.price, attempt.local)
        roll = self.roll(plan, f"{attempt.path} {self._times_rolled[attempt.path]}")
        if roll.outcome and not roll.plan.reading.is_table:
            self.notes.append(State(f"{attempt.label}: {roll.outcome.label}"))
        return self.conclude(attempt, roll)

    def _plan(self, attempt: Attempt) -> RollPlan:
        try:
            return plan_roll(self.evaluation, attempt)
        except PyrulesError as error:
            raise Fault(error.problems[0].message) from None

    def _throw_groups(self, plan: RollPlan, name: str) -> dict[str, str]:
        """Group → the key of its throw."""
        keys = {}
        for group, dice in plan.dice.items():
            keys[group] = self._next_key(dice) if name else group
            label = ": ".join(filter(None, [name and plan.label, group_label(group)]))
            read = plan.reading.reads.get(group)
            self._thrower.throw(keys[group], label, dice, read, part=not name)
        return keys

    def _next_key(self, dice: Dice) -> str:
        # With the dice in its key, what was typed for one roll is never taken for another.
        return f"{next(self._numbers)} {dice}"

    def _follow_up(self, roll: FallenRoll) -> FallenRoll:
        """One that a later change to an earlier roll has left with no offer is passed over."""
        ids = {roll.key_of(id): id for id in roll.plan.reading.follow_ups}
        for number, key in enumerate(self._taken, 1):
            if key in ids and (offer := offer_of(self.evaluation, roll, ids[key])):
                roll = after_taking(offer, self._thrower)
                if number == len(self._taken):
                    self.followed = offer
                    self.notes.clear()  # The player has read those already.
                self.take(offer.follow_up.steps, roll.local)
        self.offers += filter(None, (offer_of(self.evaluation, roll, id) for id in ids.values()))
        return roll

    def _nested(self, work: Callable[[], Any]) -> Any:
        if self._depth >= MAX_NESTED_MOVES:
            raise Fault(f"Moves and random tables nest more than {MAX_NESTED_MOVES} deep.")
        self._depth += 1
        try:
            return work()
        finally:
            self._depth -= 1

    def _take_waiting(self) -> None:
        waiting, self._waiting = self._waiting, deque()
        for steps in waiting:
            try:
                steps()
            except Unresolved as reason:
                self._skip(reason)

    def _skip(self, reason: Unresolved) -> None:
        if not isinstance(reason, Unopposed):
            self.skipped.append(reason)
            words = f"A step was skipped. {reason_text(reason, self.evaluation.checked)}"
            path = reason.path if isinstance(reason, Needs) else ""
            self.notes.append(State(words, "warning", path))

    def _become(self, character: Character, written: Collection[str] = ()) -> None:
        evaluation = self.evaluation
        self.evaluation = fill_meters(evaluation.of(character), evaluation, written)
        # One allowance of work covers the whole move.
        self.evaluation.run.steps, self.evaluation.run.reserve = (
            evaluation.run.steps,
            evaluation.run.reserve,
        )


def _cost_of_change(evaluation: Evaluation, effect: object) -> int:
    """What was typed is copied and compared; and where rows come or go, all are listed anew."""
    checked = evaluation.checked
    return len(checked.typed) // 8 + len(checked.all_rows) * isinstance(effect, Append | Remove)


def _changed(
    evaluation: Evaluation,
    character: Character,
    effect: Assign | Rename | Append | Remove | Give,
    local: Locals,
    assigned: dict[str, Any],
) -> Character:
    """What an `Assign` gives is noted in `assigned`, where changes to one input add up."""
    checked = evaluation.checked
    match effect:
        case Assign(place, formula, relative):
            path = place.path(evaluation, local)
            if _counts_from_itself(evaluation, effect):
                # An override is left out, or the step would write it into the input.
                if path in checked.overrides:
                    typed = evaluation.typed(path, edits.input_at(checked, path))
                    evaluation = evaluation.given({path: typed})
                value = evaluation.evaluate(formula, local)
                assigned[path] = (
                    assigned.get(path, 0) + value if relative else value - evaluation.read(path)
                )
            else:
                assigned[path] = evaluation.evaluate(formula, local)
            return character
        case Rename(formula):
            return put(character, ["name"], evaluation.evaluate(formula, local)[:MAX_LABEL])
        case Append(table, formulas):
            values = {
                name: evaluation.evaluate(formula, local) for name, formula in formulas.items()
            }
            return edits.with_row(checked, character, table, values)
        case Remove(formula):
            row = evaluation.evaluate(formula, local)
            return edits.without_row(checked, character, row) if row else character
        case Give():
            modifier = _given(evaluation, effect, local)
            id = effect.id or edits.free_id(modifier["label"], character.get("modifiers", {}))
            return validate(Character, put(character, ["modifiers", id], modifier))


def _counts_from_itself(evaluation: Evaluation, step: Assign) -> bool:
    """Whether it changes a number by so much: with `by`, or with a `to` that names that number."""
    is_number = evaluation.game.cells[step.place.key].type.kind == "number"
    return step.relative or (is_number and step.place.key in step.value.reads)


def _new_values(
    evaluation: Evaluation, effect: object, assigned: Mapping[str, Any]
) -> dict[str, Value]:
    """By path, what the inputs are to hold. Those that need no change are left out."""
    values: dict[str, Value] = {}
    for path, value in assigned.items():
        assert isinstance(effect, Assign)
        field = edits.input_at(evaluation.checked, path)
        if not _counts_from_itself(evaluation, effect):
            new = fitted(field, value) if field.type.kind == "number" else value
            if new != evaluation.checked.typed.get(path, field.default) or field.stays_full:
                values[path] = new
        elif (new := edits.stepped(evaluation, path, value)) is not None:
            values[path] = new
    return values


def _given(evaluation: Evaluation, effect: Give, local: Locals) -> OwnModifier:
    is_flag = effect.operation in ("advantage", "disadvantage")
    modifier: dict[str, object] = {
        "label": evaluation.evaluate(effect.label, local),
        "to": effect.to,
        effect.operation: is_flag or stored(evaluation.evaluate(effect.amount, local)),
    }
    if effect.until:
        modifier["until"] = effect.until
    if effect.rounds:
        modifier["rounds"] = whole(evaluation.evaluate(effect.rounds, local))
    return cast(OwnModifier, modifier)
