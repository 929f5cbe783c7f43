"""Why a value is what it is, from the same workings that gave the value."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pyrules.errors import printable
from pyrules.formula.nodes import Among, Binary, Constant, Local, Locals
from pyrules.formula.printing import Piece, as_text, print_formula
from pyrules.formula.reasons import reasons
from pyrules.formula.scope import Formula
from pyrules.formula.values import Needs, Row, Unresolved, Value, number_text
from pyrules.game.definitions import (
    AGAINST,
    Cell,
    Game,
    Input,
    Ladder,
    Operation,
    Outcome,
    Severity,
    in_words,
)
from pyrules.paths import parse_path
from pyrules.sheet.values.effects import Effect, apply_bound
from pyrules.sheet.values.evaluation import UNMODIFIED, Evaluation
from pyrules.sheet.values.recipes import any_roll_effects, shown_result
from pyrules.sheet.values.states import climb
from pyrules.sheet.values.wording import (
    Labels,
    exact_text,
    label_of,
    mention_of,
    named_effect,
    operation_text,
    reason_text,
    says,
)

_LONGEST_REPEATED = 30  # A longer value is a sentence, which its formula has said already.
_REASONS = {
    "zero": "It comes to 0.",
    "off": "It is switched off.",
    "carried": "It is in the roll already, and counts once.",
    "outdone": "A larger one of the same kind counts instead.",
    "cancelled": "Advantage and disadvantage cancel each other.",
    "replaced": "Another of its kind does the same, and only one counts.",
    "overruled": "Another modifier replaces the value outright.",
    "within": "The value is within it already.",
}


class Branch(NamedTuple):
    """One of a rule's cases, or of a roll's outcomes."""

    label: str
    when: list[Piece]
    chosen: bool


class Term(NamedTuple):
    """A modifier. One that doesn't apply has a `reason`, and `formula` may be its condition."""

    label: str
    amount: Any
    text: str
    formula: list[Piece]
    reason: str
    own_id: str
    house_rule: str
    operation: Operation


class Cause(NamedTuple):
    """A pick that changes a value on which the explained one rests."""

    label: str
    path: str
    text: str


class Rung(NamedTuple):
    """One of a ladder's stages."""

    label: str
    severity: Severity
    threshold: str
    formula: list[Piece]
    reached: bool


class Explanation(NamedTuple):
    """Print it, or read it: `base`, after the `applied` terms and the clamp, is `computed`.

    That is `value` too, unless `overridden`. Each is None where it can't be worked out.
    """

    path: str
    label: str
    value: Any
    text: str
    cases: list[Branch]
    formula: list[Piece]
    base: Any
    base_text: str
    applied: list[Term]
    skipped: list[Term]
    clamp: str
    computed: Any
    computed_text: str
    overridden: bool
    override_reason: str
    causes: list[Cause]
    stages: list[Rung]
    groups: list[Branch]
    """A roll's further dice, each with its formula as `when`."""
    outcomes: list[Branch]
    rulings: dict[str, str]
    """Id → the ruling and its choice, in words."""
    needs: str
    trouble: str
    """Why it can't be worked out."""
    note: str
    source: str
    house_rule: str

    def lines(self) -> Iterator[str]:
        yield from (
            f"Because: {c.label or as_text(c.when)}"
            for c in self.cases
            if c.chosen and (c.label or c.when)
        )
        working = as_text(self.formula)
        if self.base is not None and len(self.base_text) < _LONGEST_REPEATED:
            yield f"{working} = {self.base_text}" if working else f"Entered as {self.base_text}"
        elif working:
            yield working
        for stage in self.stages:
            yield f"{'▸' if stage.reached else ' '} {stage.label} {stage.threshold}".rstrip()
        for term in self.applied:
            yield term.label if says(term.label, term.text) else f"{term.text} {term.label}"
        yield from filter(None, [self.clamp, self.trouble])
        if self.overridden:
            reason = f" ({self.override_reason})" if self.override_reason else ""
            yield f"Overridden{reason}. Without that, it would be {self.computed_text}."
        yield from (f"Through {cause.label}: {cause.text}" for cause in self.causes)
        yield from (f"Not applied: {term.label}. {term.reason}" for term in self.skipped)
        yield from (f"{group.label}: {as_text(group.when)}" for group in self.groups)
        for outcome in self.outcomes:
            when = f"when {as_text(outcome.when)}" if outcome.when else "otherwise"
            yield f"{outcome.label}: {when}"
        yield from (f"Ruling: {words}" for words in self.rulings.values())
        for heading, text in {
            "House rule": self.house_rule,
            "Note": self.note,
            "Source": self.source,
        }.items():
            if text:
                yield f"{heading}: {text}"

    def __repr__(self) -> str:
        return printable("\n  ".join([f"{self.label}: {self.text}", *self.lines()]))


def explain(evaluation: Evaluation, path: str, aimed: Sequence[Effect] = ()) -> Explanation:
    """`aimed` are the modifiers of a move that rolls the value."""
    checked, game = evaluation.checked, evaluation.game
    cell = checked.cell(path)
    local = parse_path(path).local
    value, bits, _ = shown_result(evaluation, path, aimed)
    roll = game.reading(cell.key)
    more = [*aimed, *any_roll_effects(evaluation, roll)] if cell.type.kind == "dice" else []
    base: Any
    try:
        base, effects, modified, computed = evaluation.workings(cell, path, local, more)
    except Unresolved as reason:
        base = modified = computed = value if isinstance(value, Unresolved) else reason
        effects = ()
    cases, formula = ([], []) if path in checked.bases else _reasoning(evaluation, cell, path)
    terms = [_term(evaluation, cell, effect) for effect in effects if _can_reach(effect)]
    stages, measure = _stages(evaluation, cell, local)
    outcomes = () if evaluation.attempt(roll.when, local) is False else roll.outcomes
    computed_text = exact_text(path, computed, checked)
    override = checked.character["overrides"][path] if path in checked.overrides else None
    source = game.spec.get("sources", {}).get(cell.about.source)
    return Explanation(
        path=path,
        label=label_of(path, checked),
        value=public(value),
        text=exact_text(path, value, checked),
        cases=cases,
        formula=formula,
        base=public(base),
        base_text=measure or exact_text(path, base, checked),
        applied=[term for term in terms if not term.reason],
        skipped=[term for term in terms if term.reason],
        clamp=_clamp(evaluation, cell, local, modified)
        if computed != modified
        else _meter_cap_text(evaluation, cell, path, base),
        computed=public(computed),
        computed_text=computed_text,
        overridden=path in checked.overrides,
        override_reason=override["label"] if override and "label" in override else "",
        causes=list(_causes(evaluation, path)),
        stages=stages,
        groups=[
            Branch(in_words(name), _pieces(evaluation, dice, local), False)
            for name, dice in {**roll.groups, AGAINST: roll.against}.items()
            if dice
        ],
        outcomes=[_outcome(evaluation, outcome, local) for outcome in outcomes],
        rulings={
            name: game.rulings[name].in_words(checked.rulings[name])
            for name in rulings_in(game, bits)
        },
        needs=value.path if isinstance(value, Needs) else "",
        trouble=reason_text(value, checked) if isinstance(value, Unresolved) else "",
        note=cell.about.note,
        source=source["title"] if source else "",
        house_rule=cell.about.house_rule,
    )


def effect_text(name: str, effect: Effect, cell: Cell) -> str:
    """What a modifier does to `cell`, after the name of either. Ticking a box needs no words."""
    if effect.amount is True:
        return name
    return named_effect(name, operation_text(effect.operation, effect.amount, cell.type))


def grants_on(evaluation: Evaluation, path: str) -> list[Effect]:
    """The modifiers that act on a value, and come with something that was picked."""
    effects = evaluation.result(path)[2]
    return [effect for effect in effects if effect.is_granted and not effect.reason]


def rulings_in(game: Game, bits: int) -> list[str]:
    return [name for name, ruling in game.rulings.items() if bits & ruling.bit]


def inputs_behind(evaluation: Evaluation, path: str) -> list[str]:
    """The paths of the inputs that the value at `path` reads, as things stand."""
    fresh = Evaluation(evaluation.checked)
    fresh.result(path)
    return inputs_read(fresh)


def inputs_read(fresh: Evaluation) -> list[str]:
    """The paths of the inputs that an evaluation has read since it began."""
    read = [found for w in (fresh, *fresh.run.suppositions.values()) for found in w.results]
    read = [found.removeprefix(UNMODIFIED) for found in read]
    cells = {path: fresh.game.cells.get(parse_path(path).key) for path in read}
    return [path for path, cell in cells.items() if cell and isinstance(cell.origin, Input)]


def public(value: Value | Unresolved) -> Value:
    """A value as the Python API gives it."""
    if isinstance(value, Unresolved):
        return None
    return value.id if isinstance(value, Row) else value


def _causes(evaluation: Evaluation, path: str) -> Iterator[Cause]:
    checked = evaluation.checked
    if not checked.picks:
        return
    fresh = Evaluation(checked)
    fresh.result(path)
    read = [each for each in fresh.results if parse_path(each).key in fresh.game.cells]
    for other in read:
        for effect in grants_on(fresh, other) if other != path else ():
            text = effect_text(mention_of(other, checked), effect, checked.cell(other))
            yield Cause(effect.label, other, text)


def _can_reach(effect: Effect) -> bool:
    """A grant that names other rows has nothing to do with this one, whatever the values."""
    when = effect.modifier.when if effect.modifier else None
    if not (effect.is_granted and effect.reason == "condition" and when):
        return True
    match when.tree:
        case Binary("is", _, Local("row"), Constant()):
            return False
        case Among(Local("row"), options):
            return not all(isinstance(option, Constant) for option in options)
    return True


def _clamp(evaluation: Evaluation, cell: Cell, local: Locals, modified: Any) -> str:
    bounds: list[tuple[Literal["min", "max"], str, Any]] = [
        ("min", "below", evaluation.attempt(cell.low, local)),
        ("max", "above", evaluation.attempt(cell.high or _maximum(cell), local)),
    ]
    words = [
        f"{side} {number_text(bound)}{cell.type.unit}"
        for operation, side, bound in bounds
        if bound is not None and apply_bound(modified, operation, bound) != modified
    ]
    return f"Never {' or '.join(words)}"


def _maximum(cell: Cell) -> Formula | None:
    return cell.of if isinstance(cell.origin, Input) and cell.origin.stays_full else None


def _meter_cap_text(evaluation: Evaluation, cell: Cell, path: str, base: Any) -> str:
    """For a meter whose maximum has fallen below the number that it holds."""
    held = evaluation.checked.typed.get(path)
    if not _maximum(cell) or held in (None, base) or isinstance(base, Unresolved):
        return ""
    words = (exact_text(path, number, evaluation.checked) for number in (held, base))
    return "It is {} once its maximum allows. Never above {}".format(*words)


def _pieces(evaluation: Evaluation, formula: Formula | None, local: Locals) -> list[Piece]:
    return (
        print_formula(formula.tree, Labels(evaluation.game, evaluation.checked), evaluation, local)
        if formula
        else []
    )


def _outcome(evaluation: Evaluation, outcome: Outcome, local: Locals) -> Branch:
    when = [Piece(outcome.wording)] if outcome.wording else _pieces(evaluation, outcome.when, local)
    return Branch(outcome.label, when, False)


def _why(evaluation: Evaluation, condition: Formula | None, local: Locals) -> str:
    labels = Labels(evaluation.game, evaluation.checked)
    return as_text(reasons(condition.tree, labels, evaluation, local)) if condition else ""


def _reasoning(evaluation: Evaluation, cell: Cell, path: str) -> tuple[list[Branch], list[Piece]]:
    local = parse_path(path).local
    if isinstance(cell.origin, Ladder):
        when = cell.origin.when
        idle = when is not None and evaluation.attempt(when, local) is False
        cases = (
            [Branch("It counts only when", _pieces(evaluation, when, local), False)] if idle else []
        )
        return cases, _pieces(evaluation, cell.origin.measure, local)
    if isinstance(cell.origin, Input):
        is_typed = evaluation.checked.typed.get(path) is not None
        return [], [] if is_typed else _pieces(evaluation, cell.origin.default_formula, local)
    try:
        chosen = evaluation.case(cell.origin, local)
    except Unresolved:
        chosen = None
    cases = [
        Branch(c.label, _pieces(evaluation, c.when, local), c is chosen) for c in cell.origin.cases
    ]
    return cases if cases[1:] else [], _pieces(evaluation, chosen and chosen.formula, local)


def _stages(evaluation: Evaluation, cell: Cell, local: Locals) -> tuple[list[Rung], str]:
    """A ladder's stages, and its measure."""
    if not isinstance(cell.origin, Ladder):
        return [], ""
    try:
        measure, thresholds, reached = climb(evaluation, cell.origin, local)
    except Unresolved:
        return [], ""
    rungs = []
    for index, stage in enumerate(cell.origin.stages):
        words = f"{'above' if stage.exceed else 'from'} {number_text(thresholds[index])}"
        formula = _pieces(evaluation, stage.threshold, local)
        rungs.append(
            Rung(stage.label, stage.severity, words if index else "", formula, index == reached)
        )
    return rungs, evaluation.show(measure, cell.origin.measure.type)


def _term(evaluation: Evaluation, cell: Cell, effect: Effect) -> Term:
    modifier, local = effect.modifier, effect.local
    reason = _REASONS.get(effect.reason, "")
    is_flag = effect.operation in ("advantage", "disadvantage")
    formula = modifier.amount if modifier and not is_flag else None
    if modifier and effect.reason == "condition":
        formula = modifier.when
        reason = evaluation.attempt(modifier.otherwise, local) or _why(
            evaluation, modifier.when, local
        )
    text = "" if reason else operation_text(effect.operation, effect.amount, cell.type)
    house_rule = modifier.about.house_rule if modifier else ""
    pieces = _pieces(evaluation, formula, local)
    if pieces and effect.reason == "condition":
        # Bare, a condition that failed would read as a false statement.
        pieces.insert(0, Piece("Only when "))
    return Term(
        effect.label,
        effect.amount,
        text,
        pieces,
        reason,
        effect.own_id,
        house_rule,
        effect.operation,
    )
