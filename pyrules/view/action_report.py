"""The view of something that was done: an entry of the history."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.dice import Rolled
from pyrules.game.definitions import AGAINST, OWN
from pyrules.game.targets import any_dice_read_target, roll_reads_target
from pyrules.paths import is_in_table
from pyrules.sheet.rolls.dice_source import Throw
from pyrules.sheet.rolls.follow_ups import FallenRoll
from pyrules.sheet.rolls.outcomes import group_label
from pyrules.sheet.rolls.play import Played
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.side_effects import changed_values
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import inputs_behind
from pyrules.sheet.values.states import State, states
from pyrules.view.game import non_empty
from pyrules.view.models.odds import FollowUpView, OutcomeView
from pyrules.view.models.rolls import RollView
from pyrules.view.models.sheet import StateView
from pyrules.view.models.targets import TargetResult
from pyrules.view.odds import RollRecord, record_of
from pyrules.view.rolls import roll_view
from pyrules.view.sheet import state_views
from pyrules.view.story import story_of


class NamedRoll(TypedDict):
    label: str
    roll: RollView


class ActionReport(TypedDict):
    label: str
    notes: list[StateView]
    """What came of it: a verdict, a warning, a state that began."""
    changed: NotRequired[str]
    """The numbers that it moved, in one line."""
    roll: NotRequired[RollView]
    against: NotRequired[RollView]
    more: NotRequired[list[NamedRoll]]
    """The roll's other groups of dice, and then those that its steps threw."""
    outcome: NotRequired[OutcomeView]
    odds: NotRequired[RollRecord]
    targets: NotRequired[list[TargetResult]]
    """For a move at other sheets. Then these have the outcomes and the opposing rolls."""
    follow_ups: NotRequired[list[FollowUpView]]
    """For a move that the GM's device made at a live table, and that only it can follow up."""


def report_action(before: Sheet, result: ActionResult, edited: str = "") -> ActionReport:
    """`edited` is the path whose new value the label gives already."""
    after, played = result.sheet, result.played
    begun = _begun(before.evaluation, after.evaluation)
    fulfilled = _came_true(played, begun) if played else []
    notes = [note for note in result.notes if note not in fulfilled]
    step = ActionReport(
        label=result.label,
        notes=state_views([*notes, *begun]),
    )
    if after is not before:
        step.update(non_empty(changed=changed_values(before.evaluation, after.evaluation, edited)))
    if played:
        step.update(_dice(played))
    if played and (targets := target_results(result)):
        step["targets"] = targets
        step.pop("against", None)
        if len(targets) > 1:
            step.pop("outcome", None)
    return step


def target_results(result: ActionResult) -> list[TargetResult]:
    played, found = result.played, []
    for id in played.record.get("at", ()) if played else ():
        assert played is not None
        part = played.others[id]
        view = TargetResult(
            id=id,
            name=part.evaluation.name,
            story=story_of(played, part, result.others[id].notes),
            states=state_views(_begun(part.before, part.evaluation)),
        )
        if part.roll:
            against = part.roll.fallen.get(AGAINST)
            view.update(
                non_empty(
                    outcome=_outcome_view(part.roll),
                    against=against and roll_view(against, entered=False),
                )
            )
        found.append(view)
    return found


def _begun(before: Evaluation, after: Evaluation) -> list[State]:
    known = states(before)
    return [state for state in states(after) if state.severity != "calm" and state not in known]


def _outcome_view(roll: FallenRoll | None) -> OutcomeView | None:
    """A random table's row has no name of its own."""
    if not (roll and roll.outcome) or roll.plan.reading.is_table:
        return None
    return OutcomeView(id=roll.outcome.id, label=roll.outcome.label, success=roll.outcome.success)


def _dice(played: Played) -> Any:
    throws, move, is_aimed = played.thrower.throws, played.attempt.move, "at" in played.record
    roll_tells = is_aimed and roll_reads_target(move)
    steps_tell = is_aimed and any_dice_read_target(played.evaluation.game, move)

    def view_of(rolled: Rolled, throw: Throw, tells: bool) -> RollView:
        view = roll_view(rolled, entered=throw.typed)
        return view | {"tells_of_target": True} if tells or throw.sheet else view

    groups = {
        name: view_of(rolled, throws[name], roll_tells) for name, rolled in played.fallen.items()
    }
    roll, against = groups.pop(OWN, None), groups.pop(AGAINST, None)
    more = [NamedRoll(label=group_label(name), roll=view) for name, view in groups.items()]
    more += [
        NamedRoll(label=throw.label, roll=view_of(throw.rolled, throw, steps_tell))
        for throw in throws.values()
        if not throw.part
    ]
    return non_empty(
        roll=roll,
        against=against,
        more=more,
        outcome=_outcome_view(played.roll),
        odds=record_of(played),
    )


def _came_true(played: Played, begun: list[State]) -> list[State]:
    """A warning has had its say once a state begins that rests on an input that it read."""
    if not (played.forecasts and begun):
        return []
    evaluation = played.evaluation
    behind = cache(lambda key: inputs_behind(evaluation, key))

    def inputs(keys: Iterable[str]) -> set[str]:
        plain = (key for key in keys if key in evaluation.game.cells and not is_in_table(key))
        return {path for key in plain for path in behind(key)}

    told = inputs(state.path for state in begun)
    return [warning for warning, keys in played.forecasts if inputs(keys) & told]
