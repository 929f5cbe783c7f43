"""The view of one value."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from pyrules.dice import Dice
from pyrules.formula.nodes import Binary, Column, Constant, Locals, Node, Place, Read
from pyrules.formula.values import (
    LETTERS_PER_STEP,
    Needs,
    Number,
    Unresolved,
    dice_text,
    number_text,
)
from pyrules.game.definitions import HOUSE_RULED, Cell, Input, Ladder, Rule, Severity
from pyrules.paths import parse_path
from pyrules.sheet.meters import shown_maximum
from pyrules.sheet.values.effects import Effect
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import effect_text, rulings_in
from pyrules.sheet.values.footprints import MARKS
from pyrules.sheet.values.recipes import shown_result
from pyrules.sheet.values.states import Climb, climb
from pyrules.sheet.values.wording import (
    reason_text,
    result_text,
    value_text,
)
from pyrules.view.chances import tile_chances
from pyrules.view.game import typed_text
from pyrules.view.models.sheet import CellView, TrackView

_SHORT = 100


class _Tally(NamedTuple):
    """What a player counts, where a ladder measures levels of it: `fatigue // 3`."""

    label: str
    per_level: int
    spare: Number
    """How much of it there is toward the next level."""


def cell_view(
    evaluation: Evaluation, cell: Cell, path: str, local: Locals, more: Sequence[Effect] = ()
) -> CellView:
    """`more` has the modifiers of a move that rolls it."""
    checked, origin = evaluation.checked, cell.origin
    value, bits, effects = shown_result(evaluation, path, more)
    view: CellView
    if type(value) is int or type(value) is Fraction:
        number = value if type(value) is int else float(value)
        view = {"text": number_text(value) + cell.type.unit, "number": number}
    elif value is None or isinstance(value, Unresolved):
        view = {"text": result_text(path, value, checked)}
        if isinstance(value, Needs):
            view["needs"] = value.path
        elif value is not None:
            view["fault"] = reason_text(value, checked)
    else:
        view = {"text": value_text(value, cell.type, checked)}
        if isinstance(value, Dice) and value.pools and not any(p.count for p in value.all_pools):
            view["empty"] = True
        if isinstance(value, Dice) and (notation := dice_text(value)) != view["text"]:
            view["notation"] = notation
        has_tile = cell.key in evaluation.game.rolls and cell.key in evaluation.game.shown
        if has_tile and not more and (found := tile_chances(evaluation, path)):
            view["chances"] = found
    if isinstance(origin, Input):
        view["typed"] = _typed_view(evaluation, path, origin)
        if origin.default_formula and not origin.stays_full and checked.typed.get(path) is None:
            view["worked_out"] = True
    if cell.shown and evaluation.attempt(cell.shown, local) is False:
        view["hidden"] = True
    elif isinstance(origin, Ladder) and (track := track_view(evaluation, origin, local, value)):
        view["track"] = track
    if cell.of and (full := shown_maximum(evaluation, cell, local)) is not None:
        view["of"] = float(full)
    if effects and (acting := [effect for effect in effects if not effect.reason]):
        view["modified"] = [effect_text(effect.label, effect, cell) for effect in acting]
    if path in checked.overrides:
        view["overridden"] = True
    if bits & MARKS > HOUSE_RULED:
        view["rulings"] = rulings_in(evaluation.game, bits)
    if bits & HOUSE_RULED:
        view["house_rule"] = True
    if "number" not in view or "rulings" in view:
        return _charge_for_text(evaluation, view)
    return view


def _typed_view(evaluation: Evaluation, path: str, field: Input) -> str | bool:
    try:
        return typed_text(evaluation.typed(path, field))
    except Unresolved:
        return ""


def _charge_for_text(evaluation: Evaluation, view: CellView) -> CellView:
    """Charges for long text, or a game could repeat it in every column of every row."""
    letters = len(view["text"]) + len(str(view.get("typed")))
    if "rulings" in view:
        letters += sum(map(len, view["rulings"]))
    try:
        if letters > _SHORT:
            evaluation.spend(letters // LETTERS_PER_STEP)
    except Unresolved as reason:
        return {"text": "error", "fault": str(reason)}
    return view


def track_view(
    evaluation: Evaluation, ladder: Ladder, local: Locals, shown: object
) -> TrackView | None:
    try:
        standing = climb(evaluation, ladder, local)
    except Unresolved:
        return None
    measure, thresholds, stage = standing
    # An override can show another stage than the measure has reached.
    severity: Severity = next((s.severity for s in ladder.stages if s.id == shown), "calm")
    ahead = standing.next_stage(ladder)
    span = 0 if ahead is None else thresholds[ahead] - thresholds[stage]
    tally = _tally(evaluation, ladder.measure.tree, local)
    part = Fraction(tally.spare, tally.per_level) if tally else 0
    view = TrackView(
        measure=evaluation.show(measure, ladder.measure.type),
        severity=severity,
        stage=stage,
        stages=len(thresholds),
        progress=min(max(float((measure + part - thresholds[stage]) / span), 0), 1)
        if span
        else float(ahead is None),
        next="" if ahead is None else _distance(ladder, standing, ahead, tally),
    )
    if isinstance(ladder.measure.tree, Read):
        counted = evaluation.game.cells[ladder.measure.tree.key]
        view["counts"] = counted.short or counted.about.label
    return view


def _tally(evaluation: Evaluation, measure: Node, local: Locals) -> _Tally | None:
    if isinstance(measure, Place):
        path = measure.path(evaluation, local)
        origin = evaluation.game.cells[measure.key].origin
        if not isinstance(origin, Rule) or path in evaluation.checked.overrides:
            return None
        local = parse_path(path).local
        measure = origin.cases[0].formula.tree if len(origin.cases) == 1 else measure
    match measure:
        case Binary("//", _, Read() | Column() as place, Constant(int(per_level))) if per_level > 0:
            counted = evaluation.result(place.path(evaluation, local))[0]
            if not isinstance(counted, Unresolved):
                label = evaluation.game.cells[place.key].about.label
                return _Tally(label, per_level, counted % per_level)
    return None


def _distance(ladder: Ladder, standing: Climb, ahead: int, tally: _Tally | None) -> str:
    stage, threshold = ladder.stages[ahead], standing.thresholds[ahead]
    gap = threshold - standing.measure
    if tally:
        levels = max(floor(gap) + 1 if stage.exceed else ceil(gap), 1)
        more = number_text(levels * tally.per_level - tally.spare)
        return f"{more} more {tally.label} to {stage.label}"
    if gap < 0 or (gap == 0 and (stage.exceed or standing.stage == 0)):
        return f"Any more: {stage.label}"
    amount = number_text(gap) + ladder.measure.type.unit
    return f"{amount} {'to spare before' if stage.exceed else 'more to'} {stage.label}"
