"""Checking steps and warnings."""

from collections.abc import Sequence
from typing import cast

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.rolled import names_target, with_draws
from pyrules.formula.scope import TARGET, Scope
from pyrules.formula.values import DICE, FLAG, NUMBER, TEXT
from pyrules.game.checking.compiler import STAND_IN, BrokenError, GameCompiler
from pyrules.game.checking.inputs import input_type
from pyrules.game.checking.modifiers import check_operation, kinds_at
from pyrules.game.definitions import (
    Append,
    Ask,
    Assign,
    Caution,
    Give,
    Let,
    MoveStep,
    Perform,
    Remove,
    Rename,
    Say,
    StepEffect,
    in_words,
)
from pyrules.game.spec.steps import GivenModifierSpec, StepSpec, WarningSpec
from pyrules.paths import key_of

_OTHERS_ROW = "A row of another sheet can't be chosen from this one."


def check_steps(
    compiler: GameCompiler, specs: Sequence[StepSpec], scope: Scope
) -> tuple[MoveStep, ...]:
    steps = []
    scope = dice_scope(compiler, scope)
    from_target: set[str] = set()
    for index, spec in enumerate(specs):
        with compiler.within(f"steps.{index}"):
            each, inner = compiler.each(spec, scope)
            when = compiler.optional(spec, "when", inner)
            on, effect = _other_sheet(spec, scope), _effect(compiler, spec, inner)
            is_aimed = on == TARGET or names_target((effect, when), from_target)
            steps.append(MoveStep(effect, when, each, on, is_aimed))
            if is_aimed and isinstance(effect, Let):
                from_target.add(effect.name)
        if "let" in spec:
            kept = steps[-1].effect if steps else None
            if not isinstance(kept, Let) or kept.name != spec["let"] or kept.value is STAND_IN:
                break  # Any later step may read the name that has no type.
            scope = scope.with_local(kept.name, in_words(kept.name), kept.value.type)
    return tuple(steps)


def check_price(
    compiler: GameCompiler, specs: Sequence[StepSpec], scope: Scope
) -> tuple[MoveStep, ...]:
    """Checks a move's price. It can't roll dice, or the move's odds couldn't be worked out."""
    steps = []
    for index, spec in enumerate(specs):
        with compiler.within(f"price.{index}"):
            if spec.keys() - {"each", "when", "on"} != {"set", "by"}:
                raise PyrulesError("A price has “set” and “by”. Put anything else in “steps”.")
            each, inner = compiler.each(spec, scope)
            when = compiler.optional(spec, "when", inner)
            on = _other_sheet(spec, scope)
            steps.append(MoveStep(_assign(compiler, spec, inner), when, each, on))
    return tuple(steps)


def dice_scope(compiler: GameCompiler, scope: Scope) -> Scope:
    """The scope in which dice can be rolled, and a random table's name draws on that table."""
    return with_draws(scope, compiler.random_tables)


def check_warnings(
    compiler: GameCompiler, specs: Sequence[WarningSpec], scope: Scope
) -> tuple[Caution, ...]:
    warnings = []
    for index, spec in enumerate(specs):
        with compiler.within(f"warnings.{index}"):
            warnings.append(check_warning(compiler, spec, scope))
    return tuple(warnings)


def check_warning(compiler: GameCompiler, spec: WarningSpec, scope: Scope) -> Caution:
    if "about" in spec:
        with compiler.within("about"):
            require(spec["about"], compiler.names(scope.table), "value called")
    when = compiler.formula(spec["when"], "when", scope, FLAG)
    message = compiler.words(spec["message"], "message", scope)
    return Caution(when, message, spec.get("severity", "warning"), spec.get("about", ""))


def _other_sheet(spec: StepSpec, scope: Scope) -> str:
    if "on" not in spec:
        return ""
    with under("on"):
        require(spec["on"], scope.sheets, "other sheet called")
        if spec["on"] == TARGET and not spec.keys() & {"move", "modifier"}:
            raise PyrulesError(
                "A target's own rules say what happens to it. Have it make a “move”, "
                "or give it a “modifier”."
            )
        if not spec.keys() & {"set", "move", "modifier"}:
            raise PyrulesError("This goes with “set”, “move” or “modifier”.")
    return spec["on"]


def _actor(compiler: GameCompiler, spec: StepSpec) -> GameCompiler:
    """The compiler of the kind of sheet that the step acts on."""
    other = compiler.sheets.get(spec.get("on", ""))
    return cast(GameCompiler, other.vocabulary) if other else compiler


def _effect(compiler: GameCompiler, spec: StepSpec, scope: Scope) -> StepEffect:
    match sorted(set(spec) - {"each", "when", "on"}):
        case ["set", "to" | "text"] | ["by", "set"]:
            return _assign(compiler, spec, scope)
        case ["let", "to"]:
            if "each" in spec or "when" in spec:
                raise PyrulesError("Later steps read it, so it has no “when” or “each”.", "let")
            if spec["let"] in scope.local or spec["let"] == "row":
                raise PyrulesError(f"{quoted(spec['let'])} is taken. Choose another name.", "let")
            return Let(spec["let"], compiler.formula(spec["to"], "to", scope))
        case ["add"] | ["add", "values"]:
            return _append(compiler, spec, scope)
        case ["move"] | ["move", "values"]:
            return _perform(compiler, spec, scope)
        case ["remove"]:
            row = compiler.formula(spec["remove"], "remove", scope)
            if row is not STAND_IN and not row.type.table:
                raise PyrulesError(f"This is {row.type}, but a row is needed here.", "remove")
            return Remove(row)
        case ["modifier"]:
            with compiler.within("modifier"):
                return _give(compiler, _actor(compiler, spec), spec["modifier"], scope)
            raise BrokenError
        case ["choose"] | ["choose", "count"]:
            with under("choose"):
                require(spec["choose"], compiler.spec.get("choices", {}), "choice called")
            return Ask(spec["choose"], compiler.amount(spec, "count", scope))
        case ["say"] | ["say", "severity"]:
            return Say(compiler.words(spec["say"], "say", scope), spec.get("severity", "calm"))
    if "set" in spec and spec.keys() <= {"each", "when", "set", "to", "by", "text"}:
        raise PyrulesError(
            "Give just one of “by” (how much to add), “to” (the new value) and “text”."
        )
    raise PyrulesError(
        "A step is one of: set with to, by or text; let with to; add or move, with values; "
        "remove; modifier; choose, with count; say."
    )


def _assign(compiler: GameCompiler, spec: StepSpec, scope: Scope) -> Assign | Rename:
    is_own = "on" not in spec
    renames = spec["set"] == "name" and not scope.table and is_own
    owner = scope if is_own else Scope(_actor(compiler, spec))
    place, type = (None, TEXT) if renames else compiler.place(spec["set"], "set", owner)
    if type.table and not is_own:
        raise PyrulesError(_OTHERS_ROW, "set")
    key = next(key for key in ("to", "by", "text") if key in spec)
    if key != "to" and type.kind != ("number" if key == "by" else "text"):
        raise PyrulesError(f"{quoted(spec['set'])} is {type}. Set it with “to”.", key)
    if key == "text":
        value = compiler.words(spec["text"], key, scope)
    elif key == "by":
        value = compiler.formula(spec["by"], key, scope, NUMBER)
    else:
        # Dice are read as typed here, or their modifiers would be stored into the input.
        inner = scope._replace(setting=place) if is_own and type.kind != "number" else scope
        value = compiler.formula(spec["to"], key, inner, type)
    return Assign(place, value, relative=key == "by") if place else Rename(value)


def _append(compiler: GameCompiler, spec: StepSpec, scope: Scope) -> Append:
    table = spec["add"]
    with under("add"):
        require(table, compiler.tables, "table")
    values = {}
    for name, value in spec.get("values", {}).items():
        with compiler.within("values"):
            require(name, ["name", *compiler.part(table).get("inputs", ())], "input column called")
            values[name] = compiler.formula(
                value, name, scope, compiler.symbol(key_of(table, name)).type
            )
    return Append(table, values)


def _perform(compiler: GameCompiler, spec: StepSpec, scope: Scope) -> Perform:
    actor = _actor(compiler, spec)
    name, moves = spec["move"], actor.spec.get("moves", {})
    with under("move"):
        if name not in actor.spec.get("rules", {}):
            require(name, moves, "move outside tables called")
        elif (type := actor.symbol(name).type).kind != "dice":
            raise PyrulesError(f"{quoted(name)} is {type}. Name a move, or a rule that gives dice.")
    prompts, given = moves.get(name, {}).get("prompts", {}), spec.get("values", {})
    answers = {}
    for prompt, value in given.items():
        with compiler.within("values"):
            require(prompt, prompts, f"prompt of {name} called")
            type = input_type(actor, prompts[prompt])
            if type.table and actor is not compiler:
                raise PyrulesError(_OTHERS_ROW, prompt)
            answers[prompt] = compiler.formula(value, prompt, scope, type)
    if len(answers) < len(given):
        raise BrokenError  # An answer that seems to be missing may be the misspelled one.
    if unanswered := prompts.keys() - answers.keys():
        raise PyrulesError(f"{quoted(name)} needs a value for {quoted(min(unanswered))}.", "values")
    return Perform(name, answers)


def _give(
    compiler: GameCompiler, receiver: GameCompiler, spec: GivenModifierSpec, scope: Scope
) -> Give:
    with under("to"):
        kinds = kinds_at(receiver, spec["to"])
    operation, amount = check_operation(
        compiler, spec, scope, DICE if kinds == {"dice"} else NUMBER
    )
    if "until" in spec:
        with compiler.within("until"):
            require(spec["until"], ["roll", *receiver.spec.get("moves", ())], "move called")
    return Give(
        compiler.words(spec["label"], "label", scope),
        spec["to"],
        operation,
        amount,
        spec.get("id", ""),
        spec.get("until", ""),
        compiler.amount(spec, "rounds", scope),
    )
