"""What one step writes to a character."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pyrules.formula.nodes import Constant, Elsewhere, Locals, parts
from pyrules.formula.values import Value, whole
from pyrules.game.definitions import Append, Assign, Give, Remove, Rename
from pyrules.game.typed import fit_number, to_stored
from pyrules.letters import free_id
from pyrules.limits import MAX_LABEL
from pyrules.schema import validate
from pyrules.sheet import edits
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, OwnModifier
from pyrules.sheet.values.evaluation import Evaluation

Writing = Assign | Rename | Append | Remove | Give


def after_step(
    evaluation: Evaluation, effect: Writing, rows: Sequence[Locals]
) -> tuple[Character, dict[str, Value]]:
    """The character, and the inputs that were written. Every row reads the sheet as it was."""
    character = evaluation.checked.character
    assigned: dict[str, Any] = {}
    evaluation.spend(_cost_of_change(evaluation, effect))
    for names in rows:
        evaluation.spend(20 + len(evaluation.checked.all_rows) // 10)
        character = _apply_effect(evaluation, character, effect, names, assigned)
    values = _new_values(evaluation, effect, assigned)
    for path, value in values.items():
        character = edits.with_input(character, path, value)
    return character, values


def values_written(
    evaluation: Evaluation, effect: Assign, path: str, value: Any
) -> dict[str, Value]:
    """What the step writes if its formula gives `value`, where `path` has no override."""
    if not effect.relative and _counts_from_itself(evaluation, effect):
        value -= evaluation.read(path)
    return _new_values(evaluation, effect, {path: value})


def with_given(character: Character, giver: Evaluation, effect: Give, local: Locals) -> Character:
    """The character with a modifier, whose amounts the `giver` works out."""
    modifier = _given_modifier(giver, effect, local)
    id = effect.id or free_id(modifier["label"], character.get("modifiers", {}))
    return validate(Character, put(character, ["modifiers", id], modifier))


def with_value_known(giver: Evaluation, kind: str, effect: Assign, local: Locals) -> Assign:
    """A change to the giver's sheet of that `kind`, which that sheet can make by itself."""
    value = Constant(giver.evaluate(effect.value, local), "")
    theirs = (node for node in parts(effect.value.tree) if isinstance(node, Elsewhere))
    reads = tuple(key for node in theirs if node.sheet == kind for key in node.keys)
    return effect._replace(value=effect.value._replace(tree=value, reads=reads))


def _cost_of_change(evaluation: Evaluation, effect: object) -> int:
    """What was typed is copied and compared; and where rows come or go, all are listed anew."""
    checked = evaluation.checked
    return len(checked.typed) // 8 + len(checked.all_rows) * isinstance(effect, Append | Remove)


def _apply_effect(
    evaluation: Evaluation,
    character: Character,
    effect: Writing,
    local: Locals,
    assigned: dict[str, Any],
) -> Character:
    """What an `Assign` gives is noted in `assigned`, where changes to one input add up."""
    checked = evaluation.checked
    match effect:
        case Assign(place, formula, relative):
            path = place.path(evaluation, local)
            if _counts_from_itself(evaluation, effect):
                # An override is left out, or the step would write it into the input.
                if path in checked.overrides:
                    typed = evaluation.typed(path, edits.input_at(checked, path))
                    evaluation = evaluation.given({path: typed})
                value = evaluation.evaluate(formula, local)
                assigned[path] = (
                    assigned.get(path, 0) + value if relative else value - evaluation.read(path)
                )
            else:
                assigned[path] = evaluation.evaluate(formula, local)
            return character
        case Rename(formula):
            return put(character, ["name"], evaluation.evaluate(formula, local)[:MAX_LABEL])
        case Append(table, formulas):
            values = {
                name: evaluation.evaluate(formula, local) for name, formula in formulas.items()
            }
            return edits.with_row(checked, character, table, values)
        case Remove(formula):
            row = evaluation.evaluate(formula, local)
            return edits.without_row(checked, character, row) if row else character
        case Give():
            return with_given(character, evaluation, effect, local)


def _counts_from_itself(evaluation: Evaluation, step: Assign) -> bool:
    """Whether it changes a number by so much: with `by`, or with a `to` that names that number."""
    is_number = evaluation.game.cells[step.place.key].type.kind == "number"
    return step.relative or (is_number and step.place.key in step.value.reads)


def _new_values(
    evaluation: Evaluation, effect: object, assigned: Mapping[str, Any]
) -> dict[str, Value]:
    """By path, what the inputs are to hold. Those that need no change are left out."""
    values: dict[str, Value] = {}
    for path, value in assigned.items():
        assert isinstance(effect, Assign)
        field = edits.input_at(evaluation.checked, path)
        if not _counts_from_itself(evaluation, effect):
            new = fit_number(field, value) if field.type.kind == "number" else value
            is_same = new == evaluation.checked.typed.get(path, field.default)
            if not is_same or field.stays_full or _is_blank_maximum(evaluation, path):
                values[path] = new
        elif (new := edits.input_after_change(evaluation, path, value)) is not None:
            values[path] = new
    return values


def _is_blank_maximum(evaluation: Evaluation, path: str) -> bool:
    """Whether it is a maximum that nobody has filled in. Its default of 0 caps no meter."""
    key, meters = evaluation.checked.cell(path).key, evaluation.game.cell_index.meters
    return any(cell.of and key in cell.of.reads for cell in meters) and evaluation.is_blank(path)


def _given_modifier(evaluation: Evaluation, effect: Give, local: Locals) -> OwnModifier:
    is_flag = effect.operation in ("advantage", "disadvantage")
    modifier: dict[str, object] = {
        "label": evaluation.evaluate(effect.label, local),
        "to": effect.to,
        effect.operation: is_flag or to_stored(evaluation.evaluate(effect.amount, local)),
    }
    if effect.until:
        modifier["until"] = effect.until
    if effect.rounds:
        modifier["rounds"] = whole(evaluation.evaluate(effect.rounds, local))
    return cast(OwnModifier, modifier)
