"""The view of a roll's exact odds."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.dice import Bonus, Dice, dice_words, parse
from pyrules.dice.charting import bands, span_text
from pyrules.dice.odds import Odds, odds
from pyrules.errors import PyrulesError, require, under
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import AGAINST, OWN, PLAIN_ROLL, Ties
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Path
from pyrules.sheet.rolls.attempts import RollPlan, attempt_of, parse_opposing, plan_roll
from pyrules.sheet.rolls.chances import chances, success
from pyrules.sheet.rolls.follow_ups import FollowUpOffer
from pyrules.sheet.rolls.play import Played
from pyrules.sheet.rolls.prospects import prospect_of
from pyrules.sheet.rolls.what_if import Alternative, KnownChances, alternatives
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.view.chances import chance_view, chance_views, cheap_chances, tile_chances
from pyrules.view.game import non_empty
from pyrules.view.models.odds import Bar, OddsReport, OddsView, OutcomeChance

_MOST_BARS = 60
_MOST_WHAT_IFS = 12
_NOT_ON_A_TILE = ("answers", "at", "against", "bonus")
_TIE_RULES = {"win": "You win ties.", "lose": "You lose ties.", "stand": "A tie is not a win."}
_AS_THEY_LAY = "From the dice as they lay before this follow-up."
_NO_VERDICT = "The faces have no verdict, so these are the odds of their sum."


@closed
class RollRecord(TypedDict):
    """A roll to give the odds of: a path, or any dice. With `thrown`, it is one that was made."""

    path: NotRequired[Path]
    dice: NotRequired[str]
    answers: NotRequired[dict[str, Any]]
    thrown: NotRequired[dict[str, Annotated[list[str], Limit(min_length=2, max_length=2)]]]
    """Group → its own dice, and what modifiers added to them."""
    ties: NotRequired[Ties]
    chances: NotRequired[list[OutcomeChance]]
    """The chances when the roll was made, since the values that its outcomes read may change."""
    followed: NotRequired[OddsView]
    """The odds of a follow-up, which rest on how the dice lay when it was taken."""


def record_of(played: Played) -> RollRecord | None:
    """What it takes to give a roll's odds later, whatever becomes of the sheet."""
    if played.followed:
        return _follow_up_record(played, played.followed)
    if not played.plan:
        return None
    thrown = {
        name: [str(Dice(dice.terms, dice.constant)), str(sum(b.amount for b in dice.bonuses))]
        for name, dice in played.plan.dice.items()
    }
    asked = non_empty(**{key: played.record.get(key) for key in ("path", "answers")})
    record = RollRecord(thrown=thrown, ties=played.plan.ties)
    record.update(asked)
    if "path" in record and played.record.keys().isdisjoint(_NOT_ON_A_TILE):
        record.update(non_empty(chances=tile_chances(played.before, played.attempt.path)))
    elif played.plan.reading.outcomes and not played.plan.reading.is_table:
        record.update(non_empty(chances=cheap_chances(played.plan)))
    return record


def _follow_up_record(played: Played, offer: FollowUpOffer) -> RollRecord | None:
    try:
        prospect = prospect_of(offer)
        roll = Alternative(played.label, prospect.plan, prospect.chances(), _AS_THEY_LAY)
        view = _totals_view(roll, prospect.totals(), None)
    except (PyrulesError, Unresolved):
        return None
    return RollRecord(followed=view)


def report_on(
    evaluation: Evaluation, roll: RollRecord, target: int | None = None, against: str = ""
) -> OddsReport:
    if "followed" in roll:
        return OddsReport(odds=roll["followed"], tie_rule="", what_if=[], asks=[])
    opponent = parse_opposing(against)
    if "thrown" in roll:
        plan = _as_it_was(evaluation, roll, opponent)
        report = odds_report(plan.label, plan, target=target)
        if "chances" in roll and opponent is None:
            report["odds"]["chances"] = roll["chances"]
            if "wins" in report["odds"]:
                wins = (Fraction(each["exact"]) for each in roll["chances"] if each["success"])
                report["odds"]["wins"] = chance_view(sum(wins, Fraction(0)))
        return report
    with nullcontext() if roll.get("path") else under("dice"):
        attempt = attempt_of(
            evaluation, roll.get("path", ""), roll.get("dice", ""), roll.get("answers", {})
        )
    plan_on = partial(plan_roll, attempt=attempt, against=opponent)
    plan = plan_on(evaluation)
    label = attempt.label if attempt.path else dice_words(plan.dice[OWN])
    known = KnownChances()
    return odds_report(label, plan, alternatives(evaluation, plan_on, known), target, known)


def _as_it_was(evaluation: Evaluation, roll: RollRecord, against: Dice | None) -> RollPlan:
    groups = {}
    for name, (own, added) in roll["thrown"].items():
        groups[name] = parse(own).with_bonus(Bonus("added", "", parse(added)))
    require(OWN, groups, "group called")
    groups |= {} if against is None else {AGAINST: against}
    with suppress(PyrulesError):  # Where its row or its rule is gone, the dice are all there is.
        attempt = attempt_of(evaluation, roll.get("path", ""), "", roll.get("answers", {}))
        plan = plan_roll(evaluation, attempt)
        if plan.dice.keys() <= groups.keys():
            return plan._replace(dice=groups)
    label, ties = dice_words(groups[OWN]), roll.get("ties", "stand")
    return RollPlan(evaluation, label, PLAIN_ROLL, {}, groups, ties=ties)


def odds_report(
    label: str,
    plan: RollPlan,
    what_ifs: Iterable[Alternative] = (),
    target: int | None = None,
    known: KnownChances | None = None,
) -> OddsReport:
    found = known.of(plan) if known else chances(plan)
    roll = Alternative(label, plan, found, "" if plan.dice[OWN].verdict or found else _NO_VERDICT)
    asks = _questions(plan)
    target = target if "target" in asks else None
    first, *others = (_view(each, target) for each in [roll, *what_ifs][: 1 + _MOST_WHAT_IFS])
    tie_rule = "" if plan.reading.opposed else _TIE_RULES[plan.ties]
    return OddsReport(odds=first, tie_rule=tie_rule, what_if=others, asks=asks)


def _questions(plan: RollPlan) -> list[Literal["target", "against"]]:
    """The questions that suit a roll.

    One with outcomes may want a low total, unless it has a tie rule.
    """
    if not plan.reading.outcomes or (plan.reading.opposed and plan.ties != "stand"):
        return ["target", "against"]
    return ["against"] if plan.reading.opposed else []


def _totals_view(roll: Alternative, found: Odds, target: int | None) -> OddsView:
    plan = roll.plan
    bars = [
        Bar(
            value=low,
            label=span_text(low, high).replace("-", "−"),
            chance=float(found.at_least(low) - found.at_least(high + 1)),
            at_least=float(found.at_least(low)),
        )
        for low, high in bands(found, _MOST_BARS, target)
    ]
    dice, mean = dice_words(plan.dice[OWN]), found.mean_text.replace("-", "−")
    view = OddsView(label=roll.label, dice=dice, note=roll.note, mean=mean, outcomes=bars)
    if roll.chances:
        view["chances"] = chance_views(plan.reading.outcomes, roll.chances)
    if target is not None:
        view["meets"] = chance_view(found.at_least(target))
    return view


def _view(roll: Alternative, target: int | None) -> OddsView:
    plan, found = roll.plan, odds(roll.plan.dice[OWN])
    view = _totals_view(roll, found, target)
    if AGAINST not in plan.dice:
        return view
    if not plan.reading.outcomes:
        contest = found.against(odds(plan.dice[AGAINST]))
        view["wins"] = chance_view(contest.settled(plan.ties).win)
        view["ties"] = chance_view(contest.tie)
    elif (succeeds := success(plan, roll.chances)) is not None:
        view["wins"] = chance_view(succeeds)
    return view
