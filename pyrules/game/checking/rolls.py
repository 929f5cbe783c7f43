"""Checking how a roll is read: its groups of dice, its outcomes and its follow-ups."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import Any, Literal, cast

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.rolled import (
    FACES,
    groups_read,
    names_target,
    reads_total,
    with_group,
    with_outcome,
)
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.values import DICE, FLAG, NUMBER, Type
from pyrules.game.checking.compiler import GameCompiler
from pyrules.game.checking.naming import RESERVED
from pyrules.game.checking.steps import check_steps, check_warnings, dice_scope
from pyrules.game.definitions import AGAINST, OWN, FollowUp, Outcome, Roll, in_words
from pyrules.game.spec.rolls import FollowUpSpec, OutcomeSpec, RollSpec
from pyrules.game.upgrading import replaces_borrowed
from pyrules.limits import MAX_NESTED_MOVES
from pyrules.paths import key_of

ROLL_KEYS = frozenset(RollSpec.__annotations__)
_KINDS: tuple[Literal["rules", "moves"], ...] = ("rules", "moves")
_TAKEN = RESERVED | {OWN, AGAINST, "natural", "outcome", "face"}


def check_rule_rolls(compiler: GameCompiler) -> dict[str, Roll]:
    """By key, for each rule that says how its dice are read."""
    rolls = {}
    for table, prefix, part in compiler.parts():
        for name, spec in part.get("rules", {}).items():
            if ROLL_KEYS & spec.keys():
                with compiler.at(f"{prefix}rules.{name}"):
                    key = key_of(table, name)
                    if compiler.symbol(key).type.kind != "dice":
                        first = min(ROLL_KEYS & spec.keys())
                        raise PyrulesError("This is for a rule that gives dice.", first)
                    rolls[key] = check_roll(compiler, spec, Scope(compiler, table))
    return rolls


def check_roll(compiler: GameCompiler, written: RollSpec, scope: Scope) -> Roll:
    spec = _with_likeness(compiler, written, scope.table)
    scope = scope.with_target()
    groups = {}
    for name, formula in spec.get("rolls", {}).items():
        if name in _TAKEN or name in scope.local:
            compiler.object_to(f"rolls.{name}", f"{quoted(name)} is taken. Choose another name.")
        groups[name] = compiler.formula(formula, f"rolls.{name}", scope, DICE)
    against = compiler.optional(spec, AGAINST, scope, DICE)
    when = compiler.optional(spec, "outcomes_when", scope)
    scope = after_roll(scope, [*groups, AGAINST])
    outcomes = _outcomes(compiler, spec.get("outcomes", []), scope)
    follow_ups = {}
    for name, follow_up in spec.get("follow_ups", {}).items():
        with compiler.within(f"follow_ups.{name}"):
            follow_ups[name] = _follow_up(
                compiler, name, follow_up, after_roll(scope, (), outcomes), [OWN, *groups]
            )
    rerolled = {name: FACES for each in follow_ups.values() for name in each.reroll}
    reads = groups_read((outcomes, follow_ups)) | rerolled
    if "better" in spec and not outcomes:
        compiler.object_to("better", "This is for a roll with “outcomes”, which say what is good.")
    steps = [step for outcome in outcomes for step in outcome.steps]
    steps += [step for each in follow_ups.values() for step in each.steps]
    return Roll(
        groups,
        against,
        outcomes,
        follow_ups,
        reads,
        spec.get("better") == "lower",
        when,
        ignores_total=bool(outcomes) and not (when or reads_total(outcomes, OWN)),
        names_target=names_target((groups, against, when, outcomes, follow_ups))
        or any(step.names_target for step in steps),
    )


def after_roll(scope: Scope, groups: Iterable[str], outcomes: Iterable[Outcome] = ()) -> Scope:
    """The scope that reads the roll's own dice, these other groups, and which outcome it had."""
    labels = {OWN: "the roll", AGAINST: "the opposing roll"}
    for name in (OWN, *groups):
        scope = with_group(scope, name, labels.get(name) or in_words(name))
    options = {outcome.id: outcome.label for outcome in outcomes if outcome.id.isidentifier()}
    return with_outcome(scope, Type("choice", options=options)) if options else scope


def _with_likeness(
    compiler: GameCompiler, spec: RollSpec, table: str, seen: tuple[str, ...] = ()
) -> RollSpec:
    """Merges in what the roll borrows by `like`.

    Its own groups and follow-ups are added to the borrowed ones, and any other key replaces the
    borrowed one.
    """
    if "like" not in spec:
        return spec
    name = spec["like"]
    models = ChainMap[str, Any](
        *(compiler.part(where).get(kind, {}) for kind in _KINDS for where in (table, ""))
    )
    with under("like"):
        require(name, models, "rule or move called")
        if name in seen or len(seen) >= MAX_NESTED_MOVES:
            raise PyrulesError(f"“like” goes round and round: {' → '.join([*seen, name])}.")
        if not ROLL_KEYS & models[name].keys():
            raise PyrulesError("Name a rule or move that has outcomes or follow-ups.")
    model = cast(Mapping[str, Any], _with_likeness(compiler, models[name], table, (*seen, name)))
    merged = {key: model[key] for key in ROLL_KEYS & model.keys()} | spec
    for key in ("rolls", "follow_ups"):
        if key in model and not replaces_borrowed(compiler.spec["format"], spec):
            merged[key] = model[key] | merged[key]
    return cast(RollSpec, merged)


def _outcomes(
    compiler: GameCompiler, specs: list[OutcomeSpec], scope: Scope
) -> tuple[Outcome, ...]:
    outcomes: list[Outcome] = []
    for index, spec in enumerate(specs):
        with compiler.within(f"outcomes.{index}"):
            if any(spec["id"] == earlier.id for earlier in outcomes):
                compiler.object_to("id", "An earlier outcome has this id.")
            if ("when" in spec) == (index == len(specs) - 1):
                compiler.object_to("", "Every outcome has a “when” but the last, which has none.")
            outcome = Outcome(
                spec["id"],
                spec.get("label", in_words(spec["id"])),
                compiler.optional(spec, "when", scope),
                compiler.template(spec, "text", dice_scope(compiler, scope)),
                check_steps(compiler, spec.get("steps", ()), scope),
                spec.get("success", False),
                wording=spec.get("yes", ""),
                stops=spec.get("stops", False),
            )
            outcomes.append(outcome)
    return tuple(outcomes)


def _follow_up(
    compiler: GameCompiler, name: str, spec: FollowUpSpec, scope: Scope, groups: list[str]
) -> FollowUp:
    def by_group(key: str, scope: Scope, wanted: Type) -> dict[str, Formula]:
        formulas = {}
        for group, formula in cast(Mapping[str, Any], spec).get(key, {}).items():
            with compiler.within(key):
                require(group, groups, "group of dice called")
                formulas[group] = compiler.formula(formula, group, scope, wanted)
        return formulas

    if "most" in spec and "reroll" not in spec:
        compiler.object_to("most", "This needs a “reroll” that says which dice it means.")
    if "outcome" in spec:
        with compiler.within("outcome"):
            known = scope.local["outcome"].type.options if "outcome" in scope.local else {}
            require(spec["outcome"], known, "outcome called")
    return FollowUp(
        label=spec.get("label", in_words(name)),
        when=compiler.optional(spec, "when", scope),
        hint=compiler.template(spec, "hint", scope),
        warnings=check_warnings(compiler, spec.get("warnings", ()), scope),
        reroll=by_group("reroll", scope.with_local("face", "its face", NUMBER), FLAG),
        most=compiler.amount(spec, "most", scope),
        to=compiler.amount(spec, "to", scope),
        add=by_group("add", scope, DICE),
        outcome=spec.get("outcome", ""),
        repeats=spec.get("repeats", False),
        steps=check_steps(compiler, spec.get("steps", ()), scope),
    )
