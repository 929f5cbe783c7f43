"""A player's real dice, for a move that the GM's device settles.

The player can't know how it will come out, so they give the dice of every outcome at once. Each is
named by what is thrown, since the keys of throws depend on the target.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.dice import dice_of, dice_words
from pyrules.formula.rolled import FACES
from pyrules.game.definitions import AGAINST
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.rolls.dice_source import Throw, Thrower
from pyrules.sheet.rolls.play import Played, preview_action, try_other_outcomes
from pyrules.sheet.rolls.targets import Others
from pyrules.sheet.values.evaluation import Evaluation, Target
from pyrules.view.models.odds import DiceBox
from pyrules.view.preview import dice_box


class AskedDice(TypedDict):
    dice: list[DiceBox]
    problem: NotRequired[str]
    """What is wrong with those that were typed."""


def asked_dice(evaluation: Evaluation, action: Roll | MakeMove, others: Others) -> AskedDice:
    """The player's own sheet stands in for a target that is not among `others`."""
    targets = {id: others.get(id, evaluation) for id in action.get("at", ())}
    played = preview_action(evaluation, with_dice_placed(evaluation, action, targets), targets)
    runs = _throws_by_outcome(played)
    typed = action.get("entered")
    thrower, boxes = Thrower("", typed if isinstance(typed, dict) else {}), []
    for name, throw in {name: it for run in runs.values() for name, it in run.items()}.items():
        thrower.throw(name, "", throw.rolled.dice, FACES if throw.by_face else None)
        outcomes = [outcome for outcome, run in runs.items() if name in run]
        box = _own_box(throw) | {"key": name}
        if len(outcomes) < len(runs):
            box["label"] = f"{throw.label or 'More dice'} (if {' or '.join(outcomes)})"
        boxes.append(box)
    asked = AskedDice(dice=boxes)
    return asked | {"problem": thrower.problems[0].message} if thrower.problems else asked


def are_right_dice(
    evaluation: Evaluation, action: Roll | MakeMove, seen: Others, others: Others
) -> bool:
    """Whether the dice typed by a player who had only `seen` are those to throw at `others`."""
    typed = action.get("entered")
    if not typed or isinstance(typed, str):
        return True
    asked, due = asked_dice(evaluation, action, seen), asked_dice(evaluation, action, others)
    thrown = {box["key"]: box["dice"] for box in asked["dice"] if typed.get(box["key"], "").strip()}
    is_same = all(thrown.get(box["key"], box["dice"]) == box["dice"] for box in due["dice"])
    return is_same and "problem" not in due


def with_dice_placed(
    evaluation: Evaluation, action: Roll | MakeMove, others: Others
) -> Roll | MakeMove:
    """The action, with what was typed by name under the keys of the player's own throws."""
    typed, placed = action.get("entered"), action.copy()
    if not typed or isinstance(typed, str):
        return action
    placed["entered"] = {}
    # Later dice can depend on earlier ones, so each pass may place one more.
    for _ in range(len(typed) + 1):
        played = preview_action(evaluation, placed, others)
        runs = _throws_by_outcome(played).values()
        # Those of the other outcomes are kept for a follow-up that turns a miss into a hit.
        entered = {
            throw.key: typed[name]
            for run in runs
            for name, throw in run.items()
            if name in typed and _is_own(played.thrower.throws.get(throw.key, throw))
        }
        if entered == placed["entered"]:
            break
        placed["entered"] = entered
    return placed


def follow_up_dice(evaluation: Evaluation, id: str, others: Others) -> list[DiceBox]:
    """The dice that the follow-up itself throws."""
    throws = preview_action(evaluation, Follow(do="follow", id=id), others).throws
    return [_own_box(throw) for throw in throws if throw.part and _is_own(throw)]


def _is_own(throw: Throw) -> bool:
    return throw.has_dice and not throw.sheet and not throw.key.startswith(AGAINST)


def _own_box(throw: Throw) -> DiceBox:
    """It leaves out what is added to the dice, which can depend on the target."""
    return dice_box(throw) | {"dice": dice_words(dice_of(throw.rolled.dice))}


def _throws_by_outcome(played: Played) -> dict[str, Mapping[str, Throw]]:
    """The player's own throws by name, for each outcome's label, in the game's order."""
    if not played.plan or not played.others:
        return {"": _named(played.throws)}
    id, part = next(iter(played.others.items()))
    others = try_other_outcomes(played, Target(id, part.before))
    first = [throw for throw in played.throws if throw.part]
    runs: dict[str, Mapping[str, Throw]] = {
        each.label: _named([*first, *others.get(each.id, ())])
        for each in played.plan.reading.outcomes
    }
    return runs | {played.outcome.label if played.outcome else "": _named(played.throws)}


def _named(throws: Iterable[Throw]) -> dict[str, Throw]:
    named, counts = {}, Counter[str]()
    for throw in filter(_is_own, throws):
        pools = " ".join(str(pool) for pool in throw.rolled.dice.all_pools if pool.count)
        counts[pools] += not throw.part
        named[throw.key if throw.part else f"{counts[pools]} {pools}"] = throw
    return named
