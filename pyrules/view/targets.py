"""The odds of a move at each of its possible targets, and of several moves at one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import cast

from pyrules.errors import PyrulesError
from pyrules.formula.values import Number, Value
from pyrules.game.definitions import Rows
from pyrules.paths import parse_path
from pyrules.sheet.actions import MakeMove, Roll
from pyrules.sheet.changes import put
from pyrules.sheet.rolls.attempts import attempt_at, attempt_of, parse_opposing, plan_roll
from pyrules.sheet.rolls.chances import Chances, Effort, chances
from pyrules.sheet.rolls.exchange_odds import Exchange, exchange_odds
from pyrules.sheet.rolls.targets import find_targets
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import public
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.chances import chance_view, chance_views
from pyrules.view.game import non_empty
from pyrules.view.models.odds import OutcomeChance
from pyrules.view.models.targets import Afterwards, Expected, TargetOdds
from pyrules.view.row_groups import row_groups
from pyrules.view.story import standing_text

# A list has many targets, so each gets less work than a roll whose odds were asked for.
_EFFORT_ON_A_LINE = 1 / 4
_MOST_EXPECTED = 3
_MOST_COMPARED = 12
_NAMING = ("name", "id", "saved", "lineage", "notes", "portrait", "last_roll", "game_file")


def target_list(
    evaluation: Evaluation, action: Roll | MakeMove, targets: Mapping[str, Evaluation]
) -> list[TargetOdds]:
    """Targets that differ only in name, as a pack of wolves does, are worked out once."""
    found: dict[tuple[str, str], TargetOdds] = {}
    lines = []
    for id, target in targets.items():
        character = target.checked.character
        key = target.game.key, repr({k: v for k, v in character.items() if k not in _NAMING})
        if key not in found or "problem" in found[key]:
            evaluation.run.renew()
            found[key] = _odds_at(evaluation, action, target) | _target_status(target)
        lines.append(found[key] | {"id": id, "name": target.name})
    return lines


def compared_moves(
    evaluation: Evaluation, action: Roll | MakeMove, target: Evaluation
) -> list[TargetOdds]:
    """The move at one target, and the same move of each other row that the sheet lists."""
    lines = []
    for path, name in list(_alike(evaluation, action.get("path", "")))[:_MOST_COMPARED]:
        line = _odds_at(evaluation, put(action, ["path"], path), target, in_full=True)
        lines.append(line | {"id": path, "name": name})
    return lines


def _alike(evaluation: Evaluation, path: str) -> Iterator[tuple[str, str]]:
    table, own_row, name, _ = parse_path(path)
    # Other rows don't have an entry's own move, so there is nothing to compare.
    if not own_row or ":" in name:
        yield path, attempt_at(evaluation, path).label
        return
    items = (item for section in evaluation.game.layouts["play"] for item in section.items)
    lists = [
        i for i in items if isinstance(i, Rows) and i.table == table and name in (*i.show, *i.more)
    ]
    listed = {
        id for item in lists for group in row_groups(evaluation, item) for id in group["rows"]
    }
    for row in evaluation.rows(table):
        if row == own_row or row.id in listed or not lists:
            yield f"{row}.{name}", evaluation.checked.name_of(row)


def _target_status(target: Evaluation) -> TargetOdds:
    line: TargetOdds = non_empty(standing=standing_text(target), is_out=_is_out(target))
    return line


def _is_out(evaluation: Evaluation) -> bool:
    flag = evaluation.game.spec.get("encounter", {}).get("out")
    return bool(flag) and evaluation.result(str(flag))[0] is True


def _odds_at(
    evaluation: Evaluation, action: Roll | MakeMove, other: Evaluation, *, in_full: bool = False
) -> TargetOdds:
    line = TargetOdds(id="", name="")
    try:
        [target] = find_targets(evaluation, ["target"], {"target": other})
        try:
            attempt = attempt_of(
                evaluation, action.get("path", ""), "", action.get("answers", {}), target
            )
        except PyrulesError as error:
            if error.problems[0].path in action.get("answers", {}):
                return line  # The player has yet to answer a prompt.
            raise
        against = parse_opposing(action.get("against", ""))
        plan = plan_roll(evaluation, attempt, against=against) if attempt.move.roll else None
        outcomes: Chances = {}
        try:
            exchange = exchange_odds(evaluation, attempt, plan, Effort(_EFFORT_ON_A_LINE))
            line.update(_effects(exchange))
            if in_full:
                line["afterwards"] = list(_afterwards(exchange))
            outcomes = exchange.outcomes
        except PyrulesError as error:
            if error.problems[0].code != "too_large":
                raise
            line["warning"] = "Too many ways to fall for exact odds of its effects."
            with suppress(PyrulesError):
                outcomes = chances(plan, effort=Effort(_EFFORT_ON_A_LINE)) if plan else {}
    except PyrulesError as error:
        return line | {"problem": error.problems[0].message}
    if in_full:
        line["outcomes"] = chance_views(attempt.move.reading.outcomes, outcomes)
    successes = [each for each in attempt.move.reading.outcomes if each.success]
    if successes and sum(outcomes.values()) == 1:
        line["success"] = chance_view(Fraction(sum(outcomes.get(each.id, 0) for each in successes)))
        label = successes[-1].label
        line["success_label"] = "Success" if " " in label else label
    return line


def _effects(exchange: Exchange) -> TargetOdds:
    before = exchange.before
    expected = [_expectation(before, *effect) for effect in _shown_effects(exchange)]
    given = {label for after, _ in exchange.after for label in _modifiers(after)}
    for label in sorted(given - _modifiers(before)):
        chance = sum(share for after, share in exchange.after if label in _modifiers(after))
        expected.append(Expected(label=label, chance=chance_view(Fraction(chance))))
    # Wherever a target can come to harm its line has this figure, so that the columns line up.
    is_at_risk = expected and not _is_out(before) and "out" in before.game.spec.get("encounter", {})
    out = exchange.chance_that(_is_out)
    is_told = is_at_risk and (out or any(each.get("mean", "").startswith("−") for each in expected))
    warning = next((state.text for state in exchange.warnings), "")
    line: TargetOdds = non_empty(
        expected=expected[:_MOST_EXPECTED], out=is_told and chance_view(out), warning=warning
    )
    return line


def _modifiers(evaluation: Evaluation) -> set[str]:
    return {each["label"] for each in evaluation.checked.character.get("modifiers", {}).values()}


def _shown_effects(exchange: Exchange) -> Iterator[tuple[str, Mapping[Value, Fraction]]]:
    """Those on inputs that the target's sheet shows, and has whichever way the dice fall."""
    sheets = [exchange.before, *(each for each, _ in exchange.after)]
    for path, afterwards in exchange.effects().items():
        _, row, _, key = parse_path(path)
        if key in exchange.before.game.shown and (not row or all(s.has(row) for s in sheets)):
            yield path, afterwards


def _expectation(before: Evaluation, path: str, afterwards: Mapping[Value, Fraction]) -> Expected:
    old, label = public(before.result(path)[0]), label_of(path, before.checked)
    if before.checked.cell(path).type.kind != "number" or None in (old, *afterwards):
        return Expected(label=label, chance=chance_view(1 - afterwards.get(old, Fraction(0))))
    numbers = cast(Mapping[Number, Fraction], afterwards)
    mean = float(sum(new * chance for new, chance in numbers.items()) - cast(Number, old))
    text = f"{mean:+.{1 if abs(mean) >= 0.1 else 2}f}".removesuffix(".0")
    return Expected(label=label, mean=text.replace("-", "−"))


def _afterwards(exchange: Exchange) -> Iterator[Afterwards]:
    for path, _ in _shown_effects(exchange):
        chances = defaultdict[str, Fraction](Fraction)
        for after, chance in sorted(exchange.after, key=partial(_size, path), reverse=True):
            chances[result_text(path, after.result(path)[0], after.checked)] += chance
        values = [
            OutcomeChance(id=text, label=text, success=False, chance=float(p), **chance_view(p))
            for text, p in chances.items()
        ]
        yield Afterwards(label=label_of(path, exchange.before.checked), values=values)


def _size(path: str, way: tuple[Evaluation, Fraction]) -> Number:
    value = way[0].result(path)[0]
    return value if isinstance(value, int | Fraction) else 0
