"""The chances of outcomes, as they stand on a roll's tile and on a follow-up's button."""

from collections.abc import Iterable
from fractions import Fraction

from pyrules.dice.charting import percent
from pyrules.errors import PyrulesError
from pyrules.formula.nodes import reads_only
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, OWN, Outcome, Roll
from pyrules.limits import MAX_STEPS
from pyrules.paths import parse_path
from pyrules.sheet.rolls.attempts import RollPlan, attempt_at, plan_roll, rolled_path
from pyrules.sheet.rolls.chances import Chances, Effort, chances
from pyrules.sheet.rolls.follow_ups import FollowUpOffer
from pyrules.sheet.rolls.prospects import chances_after
from pyrules.sheet.values.effects import Effect
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.recipes import move_effects
from pyrules.sheet.values.states import worst_first
from pyrules.view.game import non_empty
from pyrules.view.models.odds import Chance, FollowUpView, OutcomeChance

# A sheet has many tiles, so each gets far less work than a roll whose odds were asked for.
_EFFORT_ON_A_TILE = 1 / 20


def chance_view(chance: Fraction) -> Chance:
    return Chance(percent=percent(chance), exact=str(chance))


def chance_views(outcomes: Iterable[Outcome], found: Chances) -> list[OutcomeChance]:
    """Outcomes that can't happen are left out."""
    return [
        OutcomeChance(
            id=outcome.id,
            label=outcome.label,
            success=outcome.success,
            chance=float(chance),
            **chance_view(chance),
        )
        for outcome in outcomes
        if (chance := found.get(outcome.id))
    ]


def tile_chances(evaluation: Evaluation, path: str) -> list[OutcomeChance]:
    """For the roll or move at `path`, where they are cheap and need no answer from the player."""
    return evaluation.derived(f":chances {path}", _tile_chances, path)


def _tile_chances(evaluation: Evaluation, path: str) -> list[OutcomeChance]:
    attempt = attempt_at(evaluation, path)
    reading = attempt.move.reading
    differs = attempt.move.prompts or attempt.move.against or effects_on_move(evaluation, path)
    if attempt.move.borrows and not differs:
        rolled = rolled_path(evaluation, attempt.move, attempt.local)
        if rolled not in ("", path):
            return tile_chances(evaluation, rolled)
    # Odds only adorn the sheet, so they never take the work that its values need.
    spent = evaluation.run.reserve < MAX_STEPS // 2
    if spent or attempt.move.prompts or reading.is_table or not reading.outcomes:
        return []
    try:
        return cheap_chances(plan_roll(evaluation, attempt))
    except PyrulesError:
        return []


def cheap_chances(plan: RollPlan) -> list[OutcomeChance]:
    """The outcomes' chances, or none if they would take more work than a tile is allowed."""
    outcomes = plan.reading.outcomes
    by_dice = plan.evaluation.derived(f":odds {id(outcomes)}", _odds_by_dice, plan.reading)
    if by_dice is None or plan.opponent or plan.bought:
        return _cheap_chances(plan)
    if (dice := tuple(plan.dice.items())) not in by_dice:
        by_dice[dice] = _cheap_chances(plan)
    return by_dice[dice]


def _odds_by_dice(_: Evaluation, reading: Roll) -> dict[object, list[OutcomeChance]] | None:
    """A place for odds that depend on the dice alone, which a table's rows then share."""
    conditions = tuple(outcome.when.tree for outcome in reading.outcomes if outcome.when)
    return {} if reads_only(conditions, {OWN, AGAINST, *reading.groups}) else None


def _cheap_chances(plan: RollPlan) -> list[OutcomeChance]:
    effort = Effort(_EFFORT_ON_A_TILE)
    try:
        return chance_views(plan.reading.outcomes, chances(plan, effort=effort))
    except PyrulesError:
        return []
    finally:
        plan.evaluation.spend(int(effort.spent))  # A step takes about a microsecond too.


def effects_on_move(evaluation: Evaluation, path: str) -> list[Effect]:
    """The modifiers on a move itself. If they can't be worked out, making the move says why."""
    try:
        return move_effects(evaluation, path, parse_path(path).local)
    except Unresolved:
        return []


def follow_up_view(id: str, offer: FollowUpOffer) -> FollowUpView:
    found = chance_views(offer.judged.plan.reading.outcomes, chances_after(offer))
    view = FollowUpView(id=id, label=offer.label, rolls=offer.rolls, chances=found)
    warning = next((state.text for state in worst_first(offer.warnings)), "")
    whose = f"Odds at {offer.odds_at}" if found and offer.odds_at else ""
    view.update(non_empty(hint=" · ".join(filter(None, [offer.hint, whose])), warning=warning))
    return view
