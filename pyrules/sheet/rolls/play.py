"""Making a roll or a move, and following up on it.

A follow-up takes the roll back and makes it again from its seed, with one more change to the dice.
So the steps of an outcome that it overturns leave no trace, and no die has to be stored.
"""

from collections.abc import Mapping
from os import urandom
from typing import NamedTuple, cast

from pyrules.dice import Dice, Rolled
from pyrules.errors import PyrulesError, refuse
from pyrules.formula.values import Unresolved, dice_text
from pyrules.game.definitions import AGAINST, OWN, Outcome
from pyrules.game.typed import stored
from pyrules.schema import validate
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.changes import ABSENT, changes_between, put, replayed
from pyrules.sheet.character import Character, LastRoll
from pyrules.sheet.rolls import durations
from pyrules.sheet.rolls.attempts import (
    Attempt,
    RollPlan,
    UnrollableError,
    attempt_of,
    opposing,
    plan_roll,
)
from pyrules.sheet.rolls.dice_source import Throw, Thrower
from pyrules.sheet.rolls.follow_ups import FollowUpOffer, changed, offer_of, offers, standing
from pyrules.sheet.rolls.outcomes import group_label
from pyrules.sheet.rolls.steps import StepRunner
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State, cautions, worst_first

_NOT_ON_OFFER = "That is no longer on offer. It has to follow straight on its roll."

Forecasts = tuple[tuple[State, tuple[str, ...]], ...]
"""The warnings that a move gave beforehand, each with the keys that its condition names."""


class Played(NamedTuple):
    evaluation: Evaluation
    record: LastRoll
    attempt: Attempt
    label: str
    notes: list[State]
    forecasts: Forecasts
    thrower: Thrower
    plan: RollPlan | None = None
    fallen: Mapping[str, Rolled] = {}
    """The roll's groups, as any follow-ups have left them."""
    outcome: Outcome | None = None
    offers: tuple[FollowUpOffer, ...] = ()
    skipped: tuple[Unresolved, ...] = ()
    """Why any steps were left out."""
    throws: tuple[Throw, ...] = ()
    """The dice that fell in this action, and not in an earlier one on the same roll."""
    followed: FollowUpOffer | None = None
    """The follow-up that was taken last, as it was offered."""


def make(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> Played:
    """Does it. The character remembers the roll only while there is something to do about it."""
    entered = _entered(evaluation, action)
    played = _rehearsed(evaluation, action, entered)
    refuse(played.thrower.problems)
    if any(map(str.strip, entered.values())):
        left = (throw for throw in played.throws if throw.has_dice and not throw.typed)
        played.notes.extend(State(f"Rolled for you: {_named(throw)}") for throw in left)
    if not (played.plan and played.offers):
        return played
    after = played.evaluation.checked.character
    changes = list(changes_between(played.plan.evaluation.checked.character, after))
    kept = put(after, ["last_roll"], played.record | {"changes": changes})
    return played._replace(evaluation=played.evaluation.of(kept))


def rehearsed(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> Played:
    """What would come of it. What was typed of real dice may be unfinished, or wrong."""
    return _rehearsed(evaluation, action, _entered(evaluation, action))


def on_offer(evaluation: Evaluation) -> tuple[FollowUpOffer, ...]:
    """The follow-ups to the roll that was just made."""
    found = _again(evaluation)
    return found[1].offers if found else ()


def forgetting(character: Character) -> Character:
    """The character without its last roll, as any other action leaves it."""
    return put(character, ["last_roll"], ABSENT) if "last_roll" in character else character


def _entered(evaluation: Evaluation, action: Roll | MakeMove | Follow) -> dict[str, str]:
    """What was typed of real dice, by key. With no key, it is of the first dice that fall."""
    typed = action.get("entered", {})
    if isinstance(typed, str):
        first = _rehearsed(evaluation, action, {}).throws[:1] if typed else ()
        typed = {throw.key: typed for throw in first}
    if action["do"] != "follow" and "entered_against" in action:
        return typed | {AGAINST: action["entered_against"]}
    return typed


def _rehearsed(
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
    runner = StepRunner(evaluation, thrower)
    played = Played(evaluation, roll, attempt, attempt.label, [], forecasts, thrower)
    if move.roll:
        try:
            played = _roll(played, runner, roll)
        except Unresolved as reason:
            raise UnrollableError(reason, evaluation) from None
    else:
        runner.conclude(attempt, None, {}, None)
    if (told := _answers_text(evaluation, attempt)) and not (runner.notes or move.roll):
        played = played._replace(label=f"{played.label} ({told})")
    notes = runner.notes + worst_first(state for state, _ in played.forecasts)
    return played._replace(
        evaluation=runner.evaluation,
        notes=list(dict.fromkeys(notes)),
        skipped=tuple(runner.skipped),
        throws=tuple(thrower.throws.values()),
    )


def _follow(evaluation: Evaluation, id: str, entered: Mapping[str, str]) -> Played:
    found = _again(evaluation)
    if not found or id not in (offer.id for offer in found[1].offers):
        raise PyrulesError(_NOT_ON_OFFER)
    before, earlier = found
    roll = earlier.record | {"taken": [*earlier.record.get("taken", ()), id]}
    if entered:
        new = {key: text for key, text in entered.items() if key not in earlier.thrower.throws}
        roll["entered"] = new | roll.get("entered", {})
    played = _play(before, roll)
    throws = tuple(throw for throw in played.throws if throw.key not in earlier.thrower.throws)
    return played._replace(throws=throws)


def _roll(played: Played, runner: StepRunner, roll: LastRoll) -> Played:
    evaluation, attempt, thrower = played.evaluation, played.attempt, played.thrower
    plan = plan_roll(evaluation, attempt, roll.get("bonus", 0), opposing(roll.get("against", "")))
    reads = plan.reading.reads
    fallen = {
        name: thrower.throw(name, group_label(name), thrown, reads.get(name), part=True)
        for name, thrown in plan.dice.items()
    }
    now = standing(plan, fallen)
    runner.end(durations.after_roll(evaluation, plan.evaluation))
    for id in roll.get("taken", ()):
        offer = offer_of(runner.evaluation, now, id)
        if offer is None:
            raise PyrulesError(_NOT_ON_OFFER)
        now = changed(now, offer, thrower)
        runner.notes.clear()  # They were told when they were news.
        runner.take(offer.follow_up.steps, now.local)
        label = f"{attempt.label}: {offer.follow_up.label}"
        forecasts = tuple((warning, ()) for warning in offer.warnings)
        played = played._replace(label=label, forecasts=forecasts, followed=offer)
    found = offers(runner.evaluation, now)
    runner.conclude(attempt, plan, now.groups, now.outcome)
    if not (attempt.move.steps or now.outcome) and _has_no_dice(plan.dice[OWN]):
        runner.notes.append(State("No dice to roll. Ask the GM.", "notice"))
    return played._replace(plan=plan, fallen=now.fallen, outcome=now.outcome, offers=found)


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


def _again(evaluation: Evaluation) -> tuple[Evaluation, Played] | None:
    """The sheet before its last roll, and that roll; unless the sheet or its rules moved on."""
    roll = evaluation.checked.character.get("last_roll")
    if not roll:
        return None
    character, changes = forgetting(evaluation.checked.character), roll.get("changes", [])
    try:
        earlier = validate(Character, replayed(character, changes, "undo"))
        before = evaluation.of(earlier)
        played = _play(before, roll)
    except PyrulesError:
        return None
    return (before, played) if played.evaluation.checked.character == character else None
