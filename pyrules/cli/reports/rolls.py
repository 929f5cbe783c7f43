"""What `pyrules roll` and `pyrules odds` print for a character's roll."""

from collections.abc import Mapping

from pyrules.cli.output import show, show_json
from pyrules.cli.reports import odds as totals
from pyrules.cli.reports.dice import described
from pyrules.dice.charting import percent
from pyrules.errors import PyrulesError
from pyrules.game.definitions import AGAINST, OWN
from pyrules.sheet.rolls.attempts import attempt_of, opposing, plan_roll
from pyrules.sheet.rolls.outcomes import group_label
from pyrules.sheet.rolls.prospects import if_taken
from pyrules.sheet.sheet import ActionResult, Sheet


def print_odds(
    sheet: Sheet,
    path: str,
    answers: Mapping[str, str],
    *,
    against: str,
    follow: str,
    target: int | None,
    as_json: bool,
) -> None:
    evaluation = sheet.evaluation
    attempt = attempt_of(evaluation, path, answers=answers)
    plan = plan_roll(evaluation, attempt, against=opposing(against))
    outcomes = plan.reading.outcomes
    if outcomes and against and not plan.reading.opposed:
        raise PyrulesError("No outcome of this roll depends on an opposing roll.", "--against")
    prospect = if_taken(plan, follow)
    plan, found = prospect.plan, prospect.chances()
    # Outcomes say what a roll is for. Without them, the higher total wins.
    dice, opponent = plan.dice[OWN], None if outcomes else plan.dice.get(AGAINST)
    if as_json:
        figures = totals.exact(prospect.totals(), target, opponent, plan.ties)
        figures = figures if "chances" in figures else {"chances": figures}
        exact = {id: str(chance) for id, chance in found.items()}
        show_json({"dice": str(dice), "outcomes": exact, **figures})
        return
    show(attempt.label)
    totals.draw(
        f"{dice}, then {follow}" if len(prospect.branches) > 1 else str(dice),
        prospect.totals(),
        target,
        opponent,
        plan.ties,
    )
    width = max((len(outcome.label) for outcome in outcomes), default=0)
    for outcome in outcomes:
        chance = found.get(outcome.id)
        words = "needs --against" if chance is None else f"{percent(chance):>8}  {chance}"
        gap = "\n" if outcome is outcomes[0] else ""
        show(f"{gap}{outcome.label:<{width}}  {words}")


def print_roll(result: ActionResult, *, as_json: bool) -> None:
    played, offers = result.played, list(result.sheet.follow_ups())
    assert played is not None
    notes = [note.text for note in result.notes]
    more = [throw for throw in played.thrower.throws.values() if not throw.part]
    if as_json:
        groups = {name: described(rolled) for name, rolled in result.rolls.items()}
        figures = groups.pop(OWN, {}) | {"outcome": result.outcome, "groups": groups}
        figures["more"] = [described(throw.rolled) for throw in more]
        show_json(figures | {"notes": notes, "follow_ups": offers})
        return
    named = [(group_label(name), rolled) for name, rolled in result.rolls.items()]
    named += [(throw.label, throw.rolled) for throw in more]
    is_named = played.outcome and played.plan and not played.plan.reading.is_table
    verdict = f": {played.outcome.label}" if played.outcome and is_named else ""
    lines = [f"{label}: {rolled}" if label else str(rolled) for label, rolled in named]
    lines += notes + [f"On offer: --follow {id}" for id in offers]
    show("\n  ".join([result.label + verdict, *lines]))
