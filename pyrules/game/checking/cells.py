"""Checking the definitions that have values: inputs, rules and ladders."""

from typing import cast

from pyrules.errors import PyrulesError, require
from pyrules.formula.conversion import widest
from pyrules.formula.scope import Formula, Scope, Symbol
from pyrules.formula.values import NUMBER, TEXT, Type
from pyrules.game.checking.compiler import STAND_IN, BrokenError, GameCompiler, UntypedError
from pyrules.game.checking.inputs import check_input
from pyrules.game.definitions import (
    About,
    Case,
    Cell,
    Input,
    Ladder,
    Rule,
    Stage,
    WhatIf,
    in_words,
)
from pyrules.game.spec.values import CaseSpec, InputSpec, LadderSpec, RuleBody, RuleSpec, WhatIfSpec
from pyrules.paths import key_of
from pyrules.schema import validate

_SUITS = {
    "number": {"tags", "min", "max", "of"},
    "dice": {"tags", "min", "max", "ties", "what_if"},
    "flag": {"yes", "no"},
}
_NEEDS_KIND = set().union(*_SUITS.values())
_NOTHING = {"number": "0", "dice": "0", "flag": "false", "text": "''"}


def check_cells(compiler: GameCompiler) -> dict[str, Cell]:
    """Every definition by key. Types come first, as any formula may name any value."""
    inputs = _declare(compiler)
    rules = _infer_rules(compiler)
    cells = {}
    for table, prefix, part in compiler.parts():
        scope = Scope(compiler, table)
        if table:
            key = key_of(table, "name")
            cells[key] = Cell(key, About("Name"), TEXT, Input(TEXT, ""))
        for name, input_spec in part.get("inputs", {}).items():
            key, path = key_of(table, name), f"{prefix}inputs.{name}"
            with compiler.at(path):
                if field := inputs.get(key):
                    formula = compiler.optional(input_spec, "default_formula", scope, field.type)
                    field = field._replace(default_formula=formula)
                cells[key] = _add_measures(compiler, key, path, input_spec, field, scope)
        for name, rule_spec in part.get("rules", {}).items():
            key, path = key_of(table, name), f"{prefix}rules.{name}"
            with compiler.at(path):
                cells[key] = _rule_cell(compiler, key, path, rule_spec, rules.get(key), scope)
        for name, ladder_spec in part.get("ladders", {}).items():
            key, path = key_of(table, name), f"{prefix}ladders.{name}"
            with compiler.at(path):
                ladder = _ladder(compiler, ladder_spec, scope)
                cells[key] = _cell(compiler, key, path, ladder_spec, ladder, scope)
    return cells


def entry_cell(compiler: GameCompiler, cell: Cell, written: object, entry: About) -> Cell:
    """A table's rule, with the formula that one entry of its catalog has for it."""
    plain = {"text" if cell.type == TEXT else "formula": written}
    body = cast(RuleSpec, validate(RuleBody, written if isinstance(written, dict) else plain))
    scope = Scope(compiler, cell.table)
    rule, _ = _rule(compiler, body, scope, cell.type)
    shown = compiler.optional(compiler.part(cell.table)["rules"][cell.name], "shown", scope)
    about = cell.about._replace(house_rule=entry.house_rule)
    return cell._replace(origin=rule, about=about, shown=shown)


def _is_left_to_entries(table: str, spec: RuleSpec) -> bool:
    """Whether a rule has only a type, and gets its formulas from a catalog."""
    return bool(table and "type" in spec and not RuleBody.__optional_keys__ & spec.keys())


def _declare(compiler: GameCompiler) -> dict[str, Input]:
    """Notes every type that is known without checking a formula, and returns the inputs."""
    inputs = {}
    for table, prefix, part in compiler.parts():
        if table:
            compiler.symbols[key_of(table, "name")] = Symbol(TEXT, is_input=True)
        for name, spec in part.get("inputs", {}).items():
            key = key_of(table, name)
            compiler.broken.add(key)
            with compiler.at(f"{prefix}inputs.{name}"):
                inputs[key] = field = check_input(compiler, spec)
                compiler.symbols[key] = Symbol(field.type, True, field.is_pointer)
        for name, rule in part.get("rules", {}).items():
            if declared := _declared_type(rule):
                compiler.symbols[key_of(table, name)] = Symbol(declared)
        for name, ladder in part.get("ladders", {}).items():
            stages = {s["id"]: s.get("label", in_words(s["id"])) for s in ladder["stages"]}
            compiler.symbols[key_of(table, name)] = Symbol(Type("choice", options=stages))
    return inputs


def _declared_type(spec: RuleSpec) -> Type | None:
    if "choices" in spec:
        return Type("choice", options=spec["choices"])
    return Type(spec["type"], spec.get("unit", "")) if "type" in spec else None


def _infer_rules(compiler: GameCompiler) -> dict[str, Rule]:
    """Checks each rule after the rules that it names.

    It uses a stack, since a chain of rules may be too long for recursion.
    """
    specs = {
        key_of(table, name): (f"{prefix}rules.{name}", spec, Scope(compiler, table))
        for table, prefix, part in compiler.parts()
        for name, spec in part.get("rules", {}).items()
    }
    rules: dict[str, Rule] = {}
    waiting = dict.fromkeys(reversed(specs), False)
    while waiting:
        key = next(reversed(waiting))
        path, spec, scope = specs[key]
        waiting[key] = True
        try:
            with compiler.at(path):
                assumed = compiler.symbols.get(key)
                rules[key], type = _rule(compiler, spec, scope, assumed.type if assumed else None)
                compiler.symbols[key] = Symbol(type._replace(unit=spec.get("unit", "")))
        except UntypedError as untyped:
            if waiting[untyped.key]:
                # The rule is in a cycle, which is reported later. Assume a number, as most are.
                compiler.symbols[untyped.key] = Symbol(NUMBER)
            else:
                waiting[untyped.key] = waiting.pop(untyped.key)
            continue
        compiler.broken.add(key)
        del waiting[key]
    return rules


def _rule(
    compiler: GameCompiler, spec: RuleSpec, scope: Scope, wanted: Type | None
) -> tuple[Rule, Type]:
    if _is_left_to_entries(scope.table, spec):
        spec = RuleSpec(formula=_NOTHING[spec["type"]])
    if len({"formula", "text", "cases"} & set(spec)) != 1 or spec.get("cases") == []:
        raise PyrulesError("A rule has one of “formula”, “text” and “cases”.")
    if "cases" not in spec:
        cases = [Case("", None, _outcome(compiler, spec, scope, wanted))]
    else:
        last = len(spec["cases"]) - 1
        cases = []
        for index, case in enumerate(spec["cases"]):
            with compiler.within(f"cases.{index}"):
                if ("when" in case) == (index == last):
                    compiler.object_to("", "Every case has a “when” but the last, which has none.")
                when = compiler.optional(case, "when", scope)
                cases.append(
                    Case(case.get("label", ""), when, _outcome(compiler, case, scope, wanted))
                )
    if any(case.formula is STAND_IN for case in cases):
        raise BrokenError  # Its type is unknown.
    if "cases" not in spec:
        return Rule(tuple(cases)), cases[0].formula.type
    if wanted is None:
        return _rule(compiler, spec, scope, widest([case.formula.type for case in cases]))
    return Rule(tuple(cases)), wanted


def _outcome(
    compiler: GameCompiler, spec: RuleSpec | CaseSpec, scope: Scope, wanted: Type | None
) -> Formula:
    if "text" in spec and wanted not in (None, TEXT):
        compiler.object_to("text", f"This is text, but {wanted} is needed here.")
        return STAND_IN
    formula = compiler.template(spec, "text", scope) or compiler.optional(
        spec, "formula", scope, wanted
    )
    if formula is None:
        compiler.object_to("", "A case has a “formula” or a “text”.")
    return formula or STAND_IN


def _ladder(compiler: GameCompiler, spec: LadderSpec, scope: Scope) -> Ladder:
    stages: list[Stage] = []
    for index, stage in enumerate(spec["stages"]):
        with compiler.within(f"stages.{index}"):
            if any(stage["id"] == earlier.id for earlier in stages):
                compiler.object_to("id", "An earlier stage has this id.")
            if ("reach" in stage) + ("exceed" in stage) != bool(index):
                compiler.object_to("", "Each stage but the first has either “reach” or “exceed”.")
            threshold = compiler.amount(stage, "reach", scope) or compiler.amount(
                stage, "exceed", scope
            )
            message = compiler.template(stage, "message", scope)
        label, severity = stage.get("label", in_words(stage["id"])), stage.get("severity", "calm")
        stages.append(Stage(stage["id"], label, threshold, "exceed" in stage, severity, message))
    measure = compiler.formula(spec["measure"], "measure", scope, NUMBER)
    return Ladder(measure, tuple(stages), compiler.optional(spec, "when", scope))


def _cell(
    compiler: GameCompiler,
    key: str,
    path: str,
    spec: InputSpec | RuleSpec | LadderSpec,
    origin: Input | Rule | Ladder | None,
    scope: Scope,
) -> Cell:
    """`origin` is None if it had a problem. The other keys are checked all the same."""
    about = compiler.about(path, spec, scope.table)
    shown = compiler.optional(spec, "shown", scope)
    if origin is None:
        raise BrokenError
    return Cell(key, about, compiler.symbols[key].type, origin, spec.get("short", ""), shown=shown)


def _add_measures(
    compiler: GameCompiler,
    key: str,
    path: str,
    spec: InputSpec | RuleSpec,
    origin: Input | Rule | None,
    scope: Scope,
) -> Cell:
    """A cell with the keys that only some kinds of value can have."""
    misplaced = set()
    if origin is not None:
        type = compiler.symbols[key].type
        misplaced = set(spec) & (_NEEDS_KIND - _SUITS.get(type.kind, set()))
        for name in sorted(misplaced):
            compiler.object_to(name, f"This doesn't apply to {type}.")
    for tag in spec.get("tags", ()):
        with compiler.within("tags"):
            require(tag, compiler.spec.get("tags", {}), "entry in [tags] called")
    of, low, high = compiler.amount(spec, "of", scope), None, None
    if not isinstance(origin, Input):  # An input's bounds are for what is typed, not for its value.
        low, high = (compiler.amount(spec, name, scope) for name in ("min", "max"))
    elif origin.stays_full:
        origin = origin._replace(default=None, default_formula=of)
    cell = _cell(compiler, key, path, spec, origin, scope)
    tags = () if misplaced else tuple(spec.get("tags", ()))
    cell = cell._replace(wording=(spec.get("no", ""), spec.get("yes", "")))
    return cell._replace(tags=tags, low=low, high=high, of=of, meter=spec.get("meter", "bar"))


def _rule_cell(
    compiler: GameCompiler, key: str, path: str, spec: RuleSpec, rule: Rule | None, scope: Scope
) -> Cell:
    questions = []
    for index, question in enumerate(spec.get("what_if", ())):
        with compiler.within(f"what_if.{index}"):
            questions.append(_what_if(compiler, question, scope))
    cell = _add_measures(compiler, key, path, spec, rule, scope)
    if _is_left_to_entries(scope.table, spec):
        cell = cell._replace(shown=compiler.formula("false", "shown", scope))
    return cell._replace(ties=spec.get("ties", "stand"), what_if=tuple(questions))


def _what_if(compiler: GameCompiler, spec: WhatIfSpec, scope: Scope) -> WhatIf:
    each, scope = compiler.each(spec, scope)
    given = []
    for text, value in spec["given"].items():
        with compiler.within():
            place, type = compiler.place(text, "given", scope)
            inner = scope._replace(setting=place)
            given.append((place, compiler.formula(value, f"given.{text}", inner, type)))
    label = compiler.words(spec["label"], "label", scope)
    return WhatIf(label, tuple(given), each, compiler.template(spec, "note", scope))
