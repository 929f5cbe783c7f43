"""What `pyrules roll` and `pyrules odds` print for a character's roll."""

import json
from collections.abc import Mapping
from fractions import Fraction
from math import inf

from pyrules.cli.output import show, show_json
from pyrules.cli.reports import odds as totals
from pyrules.cli.reports.dice import describe_roll
from pyrules.dice.charting import percent
from pyrules.errors import PyrulesError
from pyrules.formula.values import Value
from pyrules.game.definitions import AGAINST, OWN
from pyrules.paths import parse_path
from pyrules.sheet.rolls.attempts import attempt_of, parse_opposing, plan_roll
from pyrules.sheet.rolls.exchange_odds import Exchange, exchange_odds
from pyrules.sheet.rolls.outcomes import group_label
from pyrules.sheet.rolls.prospects import if_taken
from pyrules.sheet.rolls.targets import find_targets
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.values.wording import value_text
from pyrules.view.action_report import target_results
from pyrules.view.story import story_text

Effects = Mapping[str, Mapping[Value, Fraction]]


def print_odds(
    sheet: Sheet,
    path: str,
    answers: Mapping[str, str],
    *,
    at: Sheet | None,
    against: str,
    follow: str,
    target: int | None,
    as_json: bool,
) -> None:
    evaluation = sheet.evaluation
    targets = find_targets(evaluation, ["1"], {"1": at.evaluation}) if at else []
    attempt = attempt_of(evaluation, path, "", answers, *targets)
    if at and not attempt.move.roll:
        effects = exchange_odds(evaluation, attempt, None).effects()
        if as_json:
            return show_json({"effects": _exact_effects(effects)})
        show(attempt.label)
        return _print_effects(at, effects)
    plan = plan_roll(evaluation, attempt, against=parse_opposing(against))
    # What a follow-up costs and changes depends on how the dice first fell.
    has_effects = at and not follow
    effects = exchange_odds(evaluation, attempt, plan).effects() if has_effects else {}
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
        figures |= {"effects": _exact_effects(effects)} if has_effects else {}
        return show_json({"dice": str(dice), "outcomes": exact, **figures})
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
    return _print_effects(at, effects) if at else None


def _exact_effects(effects: Effects) -> dict[str, dict[str, str]]:
    return {
        path: {_json_key(value): str(chance) for value, chance in _in_order(afterwards)}
        for path, afterwards in effects.items()
    }


def _json_key(value: Value) -> str:
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def _in_order(afterwards: Mapping[Value, Fraction]) -> list[tuple[Value, Fraction]]:
    """Numbers from the highest down, and then anything else."""
    return sorted(
        afterwards.items(),
        key=lambda pair: -pair[0] if isinstance(pair[0], int | Fraction) else inf,
    )


def _print_effects(target: Sheet, effects: Effects) -> None:
    game = target.game
    for path, afterwards in effects.items():
        cell = game.cells[parse_path(path).key]
        show(f"\n{target.evaluation.name}: {cell.about.label} afterwards")
        texts = {value_text(value, cell.type): chance for value, chance in _in_order(afterwards)}
        width = max(map(len, texts))
        for text, chance in texts.items():
            show(f"{text:>{width}}  {percent(chance):>8}  {chance}")


def print_roll(result: ActionResult, *, as_json: bool) -> None:
    played, offers = result.played, list(result.sheet.follow_ups())
    assert played is not None
    targets = target_results(result)
    notes = [note.text for note in result.notes]
    more = [throw for throw in played.thrower.throws.values() if not throw.part]
    if as_json:
        groups = {name: describe_roll(rolled) for name, rolled in result.rolls.items()}
        figures = groups.pop(OWN, {}) | {"outcome": result.outcome, "groups": groups}
        figures["more"] = [describe_roll(throw.rolled) for throw in more]
        figures |= _target_report(result) if targets else {}
        show_json(figures | {"notes": notes, "follow_ups": offers})
        return
    named = [(group_label(name), rolled) for name, rolled in result.rolls.items()]
    named += [(throw.label, throw.rolled) for throw in more]
    is_named = played.outcome and played.plan and not played.plan.reading.is_table
    verdict = f": {played.outcome.label}" if played.outcome and is_named else ""
    lines = [f"{label}: {rolled}" if label else str(rolled) for label, rolled in named]
    for each in targets:
        lines += [story_text(each["story"]), *(state["text"] for state in each["states"])]
    lines += notes + [f"On offer: --follow {id}" for id in offers]
    show("\n  ".join([result.label + ("" if targets[1:] else verdict), *lines]))


def _target_report(result: ActionResult) -> dict[str, object]:
    """`effects` has the shape that `odds` gives it, for the first target: each value is certain."""
    assert result.played is not None
    parts, targets = result.played.others, []
    for view, outcome in zip(target_results(result), result.outcomes, strict=True):
        part = parts[view["id"]]
        effects = Exchange(part.before, [(part.evaluation, Fraction(1))], {}, []).effects()
        told = {"name": view["name"], "outcome": outcome, "story": story_text(view["story"])}
        targets.append({**told, "effects": _exact_effects(effects)})
    return {"effects": targets[0]["effects"], "targets": targets}
