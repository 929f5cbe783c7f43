"""Making a roll or a move, and following up on it.

A follow-up takes the roll back and makes it again from its seed, with one more change to the dice.
So the steps of an outcome that it overturns leave no trace, and no die has to be stored.
"""

from collections.abc import Mapping
from os import urandom
from typing import NamedTuple, cast

from pyrules.dice import Dice, Rolled
from pyrules.errors import PyrulesError, quoted, refuse
from pyrules.formula.values import Unresolved, dice_text
from pyrules.game.definitions import AGAINST, OWN, Outcome
from pyrules.game.typed import stored
from pyrules.schema import validate
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.changes import ABSENT, changes_between, put, replayed
from pyrules.sheet.character import Character, LastRoll
from pyrules.sheet.rolls.attempts import (
    Attempt,
    RollPlan,
    UnrollableError,
    attempt_of,
    opposing,
    plan_roll,
)
from pyrules.sheet.rolls.dice_source import Throw, Thrower
from pyrules.sheet.rolls.follow_ups import FallenRoll, FollowUpOffer
from pyrules.sheet.rolls.steps import StepRunner
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State, cautions, worst_first

Forecasts = tuple[tuple[State, tuple[str, ...]], ...]
"""The warnings that a move gave beforehand, each with the keys that its condition names."""


class Played(NamedTuple):
    before: Evaluation
    evaluation: Evaluation
    record: LastRoll
    attempt: Attempt
    label: str
    notes: list[State]
    forecasts: Forecasts
    thrower: Thrower
    roll: FallenRoll | None
    """The action's own, as any follow-ups have left it."""
    offers: Mapping[str, FollowUpOffer]
    """By id: on its own roll, and on those that its steps made."""
    skipped: tuple[Unresolved, ...]
    """Why any steps were left out."""
    throws: tuple[Throw, ...]
    """The dice that fell in this action, and not in an earlier one on the same roll."""
    followed: FollowUpOffer | None
    """The follow-up that was taken last, as it was offered."""

    @property
    def plan(self) -> RollPlan | None:
        return self.roll.plan if self.roll else None

    @property
    def fallen(self) -> Mapping[str, Rolled]:
        return self.roll.fallen if self.roll else {}

    @property
    def outcome(self) -> Outcome | None:
        return self.roll.outcome if self.roll else None


def make(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> Played:
    """Does it. The character remembers the roll only while there is something to do about it."""
    entered = _entered(evaluation, action)
    played = _rehearse(evaluation, action, entered)
    refuse(played.thrower.problems)
    if any(map(str.strip, entered.values())):
        left = (throw for throw in played.throws if throw.has_dice and not throw.typed)
        played.notes.extend(State(f"Rolled for you: {_named(throw)}") for throw in left)
    if not played.offers:
        return played
    after = played.evaluation.checked.character
    changes = list(changes_between(played.before.checked.character, after))
    kept = put(after, ["last_roll"], played.record | {"changes": changes})
    return played._replace(evaluation=played.evaluation.of(kept))


def rehearse(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> Played:
    """What would come of it. What was typed of real dice may be unfinished, or wrong."""
    return _rehearse(evaluation, action, _entered(evaluation, action))


def on_offer(evaluation: Evaluation) -> Mapping[str, FollowUpOffer]:
    """By id, the follow-ups to the roll that was just made."""
    played = _replayed(evaluation)
    return played.offers if played else {}


def forgetting(character: Character) -> Character:
    """The character without its last roll, as any other action leaves it."""
    return put(character, ["last_roll"], ABSENT) if "last_roll" in character else character


def _entered(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> dict[str, str]:
    """What was typed of real dice, by key. With no key, it is of the first dice that fall."""
    typed = action.get("entered", {})
    if isinstance(typed, str):
        first = _rehearse(evaluation, action, {}).throws[:1] if typed else ()
        typed = {throw.key: typed for throw in first}
    if action["do"] != "follow" and "entered_against" in action:
        return typed | {AGAINST: action["entered_against"]}
    return typed


def _rehearse(
    evaluation: Evaluation, action: Roll | MakeMove | Follow, entered: dict[str, str]
) -> Played:
    if action["do"] == "follow":
        return _follow(evaluation, action["id"], entered)
    told = {key: action.get(key) for key in ("path", "dice", "answers", "against", "bonus")}
    given = {key: value for key, value in (told | {"entered": entered}).items() if value}
    record = cast(LastRoll, {"seed": action.get("seed", urandom(8).hex()), **given})
    return _play(evaluation.of(forgetting(evaluation.checked.character)), record)


def _play(evaluation: Evaluation, roll: LastRoll) -> Played:
    attempt = attempt_of(
        evaluation, roll.get("path", ""), roll.get("dice", ""), roll.get("answers", {})
    )
    if "answers" in roll:  # From Python they may be fractions or dice, which no file holds.
        roll = roll | {"answers": {name: stored(attempt.local[name]) for name in roll["answers"]}}
    move, thrower = attempt.move, Thrower(roll["seed"], roll.get("entered", {}))
    forecasts = tuple(
        (state, warning.when.reads)
        for warning in move.warnings
        for state in cautions(evaluation, [warning], attempt.local)
    )
    runner = StepRunner(evaluation, thrower, roll.get("taken", ()))
    own, label = _own_roll(runner, attempt, roll), attempt.label
    runner.conclude(attempt, own)
    if own and not (move.steps or own.outcome) and _has_no_dice(own.plan.dice[OWN]):
        runner.notes.append(State("No dice to roll. Ask the GM.", "notice"))
    if runner.followed:
        label = f"{label}: {runner.followed.label}"
        forecasts = tuple((warning, ()) for warning in runner.followed.warnings)
    elif (told := _answers_text(evaluation, attempt)) and not (runner.notes or move.roll):
        label = f"{label} ({told})"
    notes = runner.notes + worst_first(state for state, _ in forecasts)
    return Played(
        before=evaluation,
        evaluation=runner.evaluation,
        record=roll,
        attempt=attempt,
        label=label,
        notes=list(dict.fromkeys(notes)),
        forecasts=forecasts,
        thrower=thrower,
        roll=own,
        offers=runner.open_offers(),
        skipped=tuple(runner.skipped),
        throws=tuple(thrower.throws.values()),
        followed=runner.followed,
    )


def _own_roll(runner: StepRunner, attempt: Attempt, record: LastRoll) -> FallenRoll | None:
    if not (attempt.move.roll or "against" in record):
        return None
    evaluation, against = runner.evaluation, opposing(record.get("against", ""))
    try:
        plan = plan_roll(evaluation, attempt, record.get("bonus", 0), against)
        runner.take(attempt.move.price, attempt.local)
        return runner.roll(plan)
    except Unresolved as reason:
        raise UnrollableError(reason, evaluation) from None


def _follow(evaluation: Evaluation, id: str, entered: Mapping[str, str]) -> Played:
    earlier = _replayed(evaluation)
    if not earlier or id not in earlier.offers:
        raise PyrulesError(
            f"{quoted(id)} is not on offer. A follow-up can be taken straight after its roll, "
            "where its condition holds."
        )
    taken = [*earlier.record.get("taken", ()), earlier.offers[id].key]
    roll = earlier.record | {"taken": taken}
    if entered:
        new = {key: text for key, text in entered.items() if key not in earlier.thrower.throws}
        roll["entered"] = new | roll.get("entered", {})
    played = _play(earlier.before, roll)
    throws = tuple(throw for throw in played.throws if throw.key not in earlier.thrower.throws)
    return played._replace(throws=throws)


def _answers_text(evaluation: Evaluation, attempt: Attempt) -> str:
    """For the history, where the move says nothing of its own. What is off or empty is no news."""
    return ", ".join(
        prompt.about.label + ("" if answer is True else f": {evaluation.show(answer, prompt.type)}")
        for name, prompt in attempt.move.prompts.items()
        if (answer := attempt.local[name])
    )


def _named(throw: Throw) -> str:
    return ", ".join(filter(None, [throw.label, dice_text(throw.rolled.dice)]))


def _has_no_dice(thrown: Dice) -> bool:
    return bool(thrown.all_pools) and not any(pool.count for pool in thrown.all_pools)


def _replayed(evaluation: Evaluation) -> Played | None:
    """The last roll, made again; unless the sheet or its rules have changed since."""
    roll = evaluation.checked.character.get("last_roll")
    if not roll:
        return None
    character, changes = forgetting(evaluation.checked.character), roll.get("changes", [])
    try:
        earlier = validate(Character, replayed(character, changes, "undo"))
        played = _play(evaluation.of(earlier), roll)
    except PyrulesError:
        return None
    return played if played.evaluation.checked.character == character else None
