"""What a roll or move calls for, found by playing it out and keeping nothing."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.dice import Dice, dice_words
from pyrules.dice.pool import Pool
from pyrules.errors import PyrulesError
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, Move
from pyrules.sheet.actions import Follow, MakeMove, Roll
from pyrules.sheet.rolls import play
from pyrules.sheet.rolls.attempts import RollPlan, UnrollableError, attempt_at, rows_for
from pyrules.sheet.rolls.chances import chances
from pyrules.sheet.rolls.dice_source import Throw
from pyrules.sheet.rolls.prices import price_text
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import worst_first
from pyrules.view.chances import chance_views, follow_up_view
from pyrules.view.models.odds import DiceBox, OutcomeChance
from pyrules.view.models.sheet import StateView
from pyrules.view.sheet import state_views


class Preview(TypedDict):
    warnings: list[StateView]
    dice: list[DiceBox]
    """Dice that depend on how others fall are listed once those have been typed."""
    chances: list[OutcomeChance]
    options: dict[str, list[str]]
    """Prompt → the ids of the rows that can answer it."""
    opposable: bool
    """Its outcome depends on an opposing roll, which the player may give."""
    needs: NotRequired[str]
    price: NotRequired[str]
    """What is paid before the roll, in words."""


def preview_of(
    sheet: Sheet, action: Roll | MakeMove | Follow, others: Mapping[str, Sheet] = {}
) -> Preview:
    """Until its prompts are answered, there is little to tell."""
    evaluation = sheet.evaluation
    options = {} if action["do"] == "follow" else _options(evaluation, action.get("path", ""))
    preview = Preview(warnings=[], dice=[], chances=[], options=options, opposable=False)
    try:
        played = play.preview_action(
            evaluation, action, {id: each.evaluation for id, each in others.items()}
        )
    except UnrollableError as error:
        needed = error.problems[0].path
        return preview | {"needs": needed} if needed else preview
    except PyrulesError:
        return preview  # Making the move says what is wrong.
    preview["warnings"] = state_views(worst_first(state for state, _ in played.forecasts))
    preview["dice"] = list(map(dice_box, _askable(played.throws)))
    if played.followed:
        preview["chances"] = follow_up_view(played.followed.id, played.followed)["chances"]
        return preview
    attempt = played.attempt
    with suppress(Unresolved):
        if price := price_text(played.before, attempt.move, attempt.local):
            preview["price"] = price
    if (plan := played.plan) and not plan.reading.is_table:
        preview["opposable"] = _is_opposable(plan, attempt.move)
        # The odds at the first of several targets would pass for those of all.
        if len(played.record.get("at", ())) <= 1:
            with suppress(PyrulesError):
                preview["chances"] = chance_views(plan.reading.outcomes, chances(plan))
    return preview


def _is_opposable(plan: RollPlan, move: Move) -> bool:
    """Whether the player may enter the opposing roll.

    They may replace a rule's fixed number only.
    """
    given = plan.dice.get(AGAINST) if plan.reading.against else None
    is_given = move.against and AGAINST in plan.dice
    return plan.reading.opposed and not (is_given or plan.opponent or (given and given.all_pools))


def _options(evaluation: Evaluation, path: str) -> dict[str, list[str]]:
    if not path:
        return {}
    attempt = attempt_at(evaluation, path)
    asked = (name for name, prompt in attempt.move.prompts.items() if prompt.type.table)
    return {name: [row.id for row in rows_for(evaluation, attempt, name)] for name in asked}


def _askable(throws: tuple[Throw, ...]) -> list[Throw]:
    """The roll's groups fall together. The dice of steps come one by one, after those."""
    asked: list[Throw] = []
    for throw in (throw for throw in throws if throw.has_dice):
        if not throw.part and not all(earlier.typed for earlier in asked):
            break
        asked.append(throw)
    return asked


def dice_box(throw: Throw) -> DiceBox:
    thrown: Dice = throw.rolled.dice
    pools = [pool for pool in thrown.all_pools if pool.count]
    single = len(pools) == 1 and str(pools[0]) == f"1d{pools[0].sides}"
    hint = " ".join(_hints(throw, pools))
    return DiceBox(
        key=throw.key, label=throw.label, dice=dice_words(thrown), hint=hint, single=single
    )


def _hints(throw: Throw, pools: list[Pool]) -> Iterator[str]:
    plain = [f"{pool.count}{pool.die}" for pool in pools]
    if plain != [str(pool._replace(sign=1)) for pool in pools]:
        yield f"Throw {' and '.join(plain)}."
    explodes = any(pool.explosion for pool in pools)
    if sum(pool.count for pool in pools) == 1 and not explodes:
        yield "One number."
    elif throw.by_face:
        yield "Each die, with spaces between."
    elif all(pool.successes for pool in pools):
        yield "Each die, or the number of successes."
    else:
        yield f"Each die, or {'what you keep' if any(p.keep for p in pools) else 'their sum'}."
    if explodes:
        yield "Where a die explodes, throw it again and type that next."
    if throw.rolled.dice.modifier:
        yield "The sheet adds the rest."
