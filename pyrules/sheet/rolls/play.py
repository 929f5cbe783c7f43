"""Making a roll or a move, and following up on it.

A follow-up takes the roll back and makes it again from its seed, with one more change to the dice.
So the steps of an outcome that it overturns leave no trace, and no die has to be stored.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from pyrules.dice import Dice, Rolled, dice_words
from pyrules.dice.rolling import new_seed
from pyrules.errors import PyrulesError, quoted, refuse
from pyrules.formula.scope import THE_TARGET
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, OWN, Outcome
from pyrules.game.targets import needs_target
from pyrules.game.typed import to_stored
from pyrules.schema import validate
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.changes import changes_between, put, replay_changes, without_last_roll
from pyrules.sheet.character import Character, LastRoll
from pyrules.sheet.foes import with_foe
from pyrules.sheet.rolls.action_run import ActionRun
from pyrules.sheet.rolls.attempts import (
    Attempt,
    RollPlan,
    UnrollableError,
    attempt_of,
    parse_opposing,
    plan_roll,
)
from pyrules.sheet.rolls.chances import Effort
from pyrules.sheet.rolls.dice_source import Throw, Thrower
from pyrules.sheet.rolls.follow_ups import FallenRoll, FollowUpOffer
from pyrules.sheet.rolls.prices import shortfalls
from pyrules.sheet.rolls.steps import StepRunner, TargetError
from pyrules.sheet.rolls.targets import Others, find_targets, may_lack_value
from pyrules.sheet.rolls.telling import Words
from pyrules.sheet.values.evaluation import Evaluation, Target
from pyrules.sheet.values.states import State, cautions, worst_first

Forecasts = tuple[tuple[State, tuple[str, ...]], ...]
"""The warnings that a move gave beforehand, each with the keys that its condition names."""


class OtherPart(NamedTuple):
    """What an action did to a sheet other than the one that made it."""

    before: Evaluation
    evaluation: Evaluation
    notes: list[State]
    wording: Mapping[State, list[Words]]
    """The parts of those notes that its steps said."""
    roll: FallenRoll | None
    """For a target: the action's roll, as it stands against this one."""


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
    """The action's own, as any follow-ups have left it; against the first target, if any."""
    offers: Mapping[str, FollowUpOffer]
    """By id: on its own roll, and on those that its steps made."""
    skipped: tuple[Unresolved, ...]
    """Why any steps were left out."""
    throws: tuple[Throw, ...]
    """The dice that fell in this action, and not in an earlier one on the same roll."""
    followed: FollowUpOffer | None
    """The follow-up that was taken last, as it was offered."""
    others: Mapping[str, OtherPart]
    """By id: its targets in their order, and then any other sheet that it reached."""

    @property
    def plan(self) -> RollPlan | None:
        return self.roll.plan if self.roll else None

    @property
    def fallen(self) -> Mapping[str, Rolled]:
        return self.roll.fallen if self.roll else {}

    @property
    def outcome(self) -> Outcome | None:
        return self.roll.outcome if self.roll else None


def make(
    evaluation: Evaluation, action: Roll | MakeMove | Follow, others: Mapping[str, Evaluation] = {}
) -> Played:
    """Does it. The character remembers the roll only while there is something to do about it."""
    entered = _typed_dice(evaluation, action, others)
    played = _rehearse(evaluation, action, entered, others)
    refuse(played.thrower.problems)
    if any(map(str.strip, entered.values())):
        left = (throw for throw in played.throws if throw.has_dice and not throw.typed)
        played.notes.extend(State(f"Rolled for you: {_throw_name(throw)}") for throw in left)
    as_target = LastRoll(seed=played.record["seed"], as_target=True)
    parts = {
        id: part._replace(evaluation=_remember_roll(part, as_target if played.offers else None))
        for id, part in played.others.items()
    }
    after = _remember_roll(played, played.record if played.offers else None)
    character = after.checked.character
    for id, part in parts.items():
        if id not in others:
            character = with_foe(character, id, part.evaluation.checked.character)
    return played._replace(evaluation=after.of(character), others=parts)


def _remember_roll(part: Played | OtherPart, record: LastRoll | None) -> Evaluation:
    """Records the roll. Each sheet keeps only its own changes, so none holds another's numbers."""
    before, after = part.before.checked.character, part.evaluation.checked.character
    if not record:
        return part.evaluation.of(after if after == before else without_last_roll(after))
    changes = list(changes_between(without_last_roll(before), after := without_last_roll(after)))
    return part.evaluation.of(put(after, ["last_roll"], record | {"changes": changes}))


def preview_action(
    evaluation: Evaluation, action: Roll | MakeMove | Follow, others: Mapping[str, Evaluation] = {}
) -> Played:
    """Plays an action out without keeping it. Typed real dice may be unfinished or wrong."""
    return _rehearse(evaluation, action, _typed_dice(evaluation, action, others), others)


def on_offer(
    evaluation: Evaluation, others: Mapping[str, Evaluation] = {}
) -> Mapping[str, FollowUpOffer]:
    """By id, the follow-ups to the roll that was just made. `others` has its targets."""
    played = _replay_last_roll(evaluation, others)
    return played.offers if played else {}


def _typed_dice(
    evaluation: Evaluation, action: Roll | MakeMove | Follow, others: Others
) -> dict[str, str]:
    """What was typed of real dice, by key. With no key, it is of the first dice that fall."""
    typed = action.get("entered", {})
    if isinstance(typed, str):
        first = _rehearse(evaluation, action, {}, others).throws[:1] if typed else ()
        typed = {throw.key: typed for throw in first}
    if action["do"] != "follow" and "entered_against" in action:
        return typed | {AGAINST: action["entered_against"]}
    return typed


def _rehearse(
    evaluation: Evaluation,
    action: Roll | MakeMove | Follow,
    entered: dict[str, str],
    others: Others,
) -> Played:
    if action["do"] == "follow":
        return _follow(evaluation, action["id"], entered, others)
    told = {key: action.get(key) for key in ("path", "dice", "answers", "at", "against", "bonus")}
    given = {key: value for key, value in (told | {"entered": entered}).items() if value}
    record = cast(LastRoll, {"seed": action.get("seed", new_seed()), **given})
    targets = find_targets(evaluation, record.get("at", ()), others)
    played = _play(evaluation.of(without_last_roll(evaluation.checked.character)), record, targets)
    effort = Effort()  # One for all the targets, so that many can't make a tap slow.
    for target in targets:
        _try_every_fall(played, target, effort)
    return played


def _try_every_fall(played: Played, target: Target, effort: Effort) -> None:
    """Refuses a target that lacks a value, even though these dice didn't call for it."""
    attempt = played.attempt._replace(local={**played.attempt.local, THE_TARGET: target})
    if not may_lack_value(played.before, attempt):
        return
    from pyrules.sheet.rolls.exchange_odds import exchange_odds

    roll = played.others[target.id].roll
    try:
        exchange_odds(played.before, attempt, roll.plan if roll else None, effort)
    except TargetError:
        raise
    except PyrulesError:  # Any other fault is of a fall that didn't come up.
        return


def try_other_outcomes(played: Played, target: Target) -> dict[str, list[Throw]]:
    """The dice that would follow each outcome that didn't come up, by its id."""
    roll, throws = played.others[target.id].roll, dict[str, list[Throw]]()
    if roll is None:
        return throws
    attempt = played.attempt._replace(local={**played.attempt.local, THE_TARGET: target})
    for outcome in roll.plan.reading.outcomes:
        if outcome is not roll.outcome:
            runner = StepRunner(played.before, ActionRun(Thrower(played.record["seed"], {})))
            runner.reach(*target)
            try:
                runner.conclude([attempt], [roll._replace(outcome=outcome)])
            except TargetError:
                raise
            except PyrulesError:  # Any other fault is of an outcome that didn't come up.
                continue
            throws[outcome.id] = list(runner.run.thrower.throws.values())
    return throws


def _play(evaluation: Evaluation, roll: LastRoll, targets: Sequence[Target]) -> Played:
    asked = roll.get("path", ""), roll.get("dice", ""), roll.get("answers", {})
    attempts = [attempt_of(evaluation, *asked, target) for target in targets]
    attempts = attempts or [attempt_of(evaluation, *asked)]
    attempt = attempts[0]
    if not targets and needs_target(attempt.move):
        raise PyrulesError(f"{quoted(attempt.label)} needs a target.")
    if "answers" in roll:  # From Python they may be fractions or dice, which no file holds.
        roll = roll | {
            "answers": {name: to_stored(attempt.local[name]) for name in roll["answers"]}
        }
    move, thrower = attempt.move, Thrower(roll["seed"], roll.get("entered", {}))
    forecasts = tuple(
        (state, warning.when.reads)
        for warning in move.warnings
        for each in attempts
        for state in cautions(evaluation, [warning], each.local)
    )
    # A game's own warning says it better.
    forecasts = forecasts or tuple((s, ()) for s in shortfalls(evaluation, move, attempt.local))
    run = ActionRun(thrower, roll.get("taken", ()))
    runner = StepRunner(evaluation, run)
    for target in targets:
        runner.reach(*target)
    rolls, label = _own_rolls(runner, attempts, roll), attempt.label
    runner.conclude(attempts, rolls)
    own, rolls_at = rolls[0] if rolls else None, dict(zip(roll.get("at", ()), rolls, strict=False))
    if own and not (move.steps or own.outcome) and _has_no_dice(own.plan.dice[OWN]):
        runner.notes.append(State("No dice to roll. Ask the GM.", "notice"))
    if run.followed:
        label = f"{label}: {run.followed.label}"
        forecasts = tuple((warning, ()) for warning in run.followed.warnings)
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
        offers=run.open_offers(),
        skipped=tuple(runner.skipped),
        throws=tuple(thrower.throws.values()),
        followed=run.followed,
        others={
            id: OtherPart(
                other.started_as, other.evaluation, other.notes, other.wording, rolls_at.get(id)
            )
            for id, other in runner.runners.items()
            if id
        },
    )


def _own_rolls(
    runner: StepRunner, attempts: Sequence[Attempt], record: LastRoll
) -> list[FallenRoll]:
    if not (attempts[0].move.roll or "against" in record):
        return []
    evaluation, against = runner.evaluation, parse_opposing(record.get("against", ""))
    try:
        plans = [plan_roll(evaluation, each, record.get("bonus", 0), against) for each in attempts]
        runner.take(attempts[0].move.price, [attempts[0].local])
        return runner.roll(plans)
    except Unresolved as reason:
        raise UnrollableError(reason, evaluation) from None


def _follow(evaluation: Evaluation, id: str, entered: Mapping[str, str], others: Others) -> Played:
    earlier = _replay_last_roll(evaluation, others)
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
    targets = [Target(id, earlier.others[id].before) for id in roll.get("at", ())]
    played = _play(earlier.before, roll, targets)
    throws = tuple(throw for throw in played.throws if throw.key not in earlier.thrower.throws)
    return played._replace(throws=throws)


def _answers_text(evaluation: Evaluation, attempt: Attempt) -> str:
    """The answers in words, for a move that says nothing itself. Off or empty ones are left out."""
    return ", ".join(
        prompt.about.label + ("" if answer is True else f": {evaluation.show(answer, prompt.type)}")
        for name, prompt in attempt.move.prompts.items()
        if (answer := attempt.local[name])
    )


def _throw_name(throw: Throw) -> str:
    return ", ".join(filter(None, [throw.label, dice_words(throw.rolled.dice)]))


def _has_no_dice(thrown: Dice) -> bool:
    return bool(thrown.all_pools) and not any(pool.count for pool in thrown.all_pools)


def _replay_last_roll(evaluation: Evaluation, others: Others) -> Played | None:
    """The last roll, made again; unless a sheet of it or its rules have changed since."""
    roll = evaluation.checked.character.get("last_roll")
    if not roll or roll.get("as_target"):
        return None
    try:
        targets = find_targets(evaluation, roll.get("at", ()), others)
        records = [other.checked.character.get("last_roll") for _, other in targets]
        if not all(record and record["seed"] == roll["seed"] for record in records):
            return None
        earlier = [Target(id, _before_last_roll(other)) for id, other in targets]
        played = _play(_before_last_roll(evaluation), roll, earlier)
    except PyrulesError:
        return None
    pairs = [
        (played.evaluation, evaluation),
        *((played.others[id].evaluation, other) for id, other in targets),
    ]
    is_same = all(
        again.checked.character == without_last_roll(now.checked.character) for again, now in pairs
    )
    return played if is_same else None


def _before_last_roll(evaluation: Evaluation) -> Evaluation:
    character = evaluation.checked.character
    undone = replay_changes(
        without_last_roll(character), character["last_roll"].get("changes", []), "undo"
    )
    return evaluation.of(validate(Character, undone))
