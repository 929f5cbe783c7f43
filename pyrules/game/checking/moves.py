"""Checking moves."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from pyrules.errors import PyrulesError
from pyrules.formula.nodes import Column, Follow, Local, Node, Place, Read
from pyrules.formula.rolled import draws, groups_read, most_asked, names_target, reads_total
from pyrules.formula.scope import Binding, Formula, Scope
from pyrules.formula.values import DICE, FLAG, NUMBER, Type
from pyrules.game.checking.compiler import STAND_IN, BrokenError, GameCompiler
from pyrules.game.checking.inputs import check_input
from pyrules.game.checking.random_tables import check_results, row_starts
from pyrules.game.checking.rolls import ROLL_KEYS, after_roll, check_roll
from pyrules.game.checking.steps import check_price, check_steps, check_warning, check_warnings
from pyrules.game.definitions import (
    AGAINST,
    MOVES_ROW,
    OWN,
    PLAIN_ROLL,
    Caution,
    Cell,
    Let,
    Move,
    MoveStep,
    Perform,
    Roll,
)
from pyrules.game.spec.moves import MoveSpec
from pyrules.game.upgrading import row_is_candidate
from pyrules.paths import parse_path

_TAKEN = {OWN, AGAINST, "natural", "row"}
_NO_ROLL = 'Its steps read the roll, but this move has none. Add roll = "…".'
_NO_AGAINST = 'Its steps read “against”, but this move has no opposing roll. Add against = "…".'
_NO_OUTCOMES = "Its steps read “outcome”, but this move's roll has no outcomes."
_LACKING = {"roll": _NO_ROLL, "natural": _NO_ROLL, AGAINST: _NO_AGAINST, "outcome": _NO_OUTCOMES}


def check_move(compiler: GameCompiler, path: str, spec: MoveSpec, scope: Scope) -> Move:
    hint, shown = compiler.template(spec, "hint", scope), compiler.optional(spec, "shown", scope)
    about, scope = compiler.about(path, spec, scope.table), scope.with_target()
    prompts = _prompts(compiler, path, spec, scope)
    for name, prompt in prompts.items():
        label = prompt.about.label
        if "among" in spec["prompts"][name]:
            scope = scope.binding(name, Binding(Follow(Local(name, label)), NUMBER))
        else:
            scope = scope.with_local(name, label, prompt.type)
    where = _conditions(compiler, spec, prompts, scope.table)
    warnings = check_warnings(compiler, spec.get("warnings", ()), scope)
    price = check_price(compiler, spec.get("price", ()), scope)
    if "price" in spec and "roll" not in spec:
        compiler.object_to("price", "A price is paid before a “roll”. With none, use “steps”.")
    roll, against = _dice(compiler, spec, scope), compiler.optional(spec, AGAINST, scope, DICE)
    reading, borrows = _reading(compiler, spec, roll, scope)
    if roll:
        opposed = against or reading.against or reading.opposed
        groups = [*reading.groups, AGAINST] if opposed else [*reading.groups]
        scope = after_roll(scope, groups, reading.outcomes)
    lacking = {name: words for name, words in _LACKING.items() if name not in scope.local}
    setbacks = compiler.setbacks
    steps = check_steps(compiler, spec.get("steps", ()), scope._replace(lacking=lacking))
    if not roll and compiler.setbacks == setbacks:
        warnings += tuple(_borrowed_warnings(compiler, steps))
    for message in dict.fromkeys(_LACKING.values()):
        # If the roll has a problem, missing outcomes or an opposing roll may only follow from it.
        compiler.gather(message, is_echo=roll is STAND_IN)
    reading = reading._replace(
        reads=most_asked([reading.reads, groups_read(steps)]),
        ignores_total=reading.ignores_total and (borrows or not reads_total(steps, OWN)),
    )
    is_aimed = names_target((prompts, roll, against, warnings, price)) or any(
        step.names_target for step in (*steps, *reading.every_step())
    )
    parts = about, prompts, roll, against, steps, warnings, hint, shown, reading, borrows, where
    return Move(*parts, price, names_target=is_aimed, friendly=spec.get("friendly", False))


def refuse_endless(compiler: GameCompiler, moves: Mapping[str, Move]) -> None:
    """Reports moves that always make each other, and so would never end."""
    made = {key: [each.move for each in _certain(move.steps)] for key, move in moves.items()}
    try:
        TopologicalSorter(made).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        compiler.report(f"This makes itself for ever: {' → '.join(cycle)}.", f"moves.{cycle[0]}")


def _dice(compiler: GameCompiler, spec: MoveSpec, scope: Scope) -> Formula | None:
    if "roll" not in spec and isinstance(spec.get("results"), list):
        return compiler.formula(f"dice(1, {len(spec['results'])})", "results", scope)
    if "roll" not in spec:
        for key in sorted({*ROLL_KEYS, "results"} & spec.keys()):
            what = "An opposing roll" if key == AGAINST else "This"
            purpose = " to oppose" if key == AGAINST else ""
            compiler.object_to(key, f"{what} needs a “roll”{purpose}.")
    return compiler.optional(spec, "roll", scope, DICE)


def _reading(
    compiler: GameCompiler, spec: MoveSpec, roll: Formula | None, scope: Scope
) -> tuple[Roll, bool]:
    """How the move's roll is read, and whether that is borrowed from the rule that it rolls."""
    if not roll:
        return PLAIN_ROLL, False
    own = spec.copy()
    own.pop("against", None)
    if "results" in spec:
        if {"outcomes", "like"} & spec.keys():
            compiler.object_to("results", "A move has “results” or “outcomes”, not both.")
        reading = check_roll(compiler, own, scope)
        outcomes = check_results(compiler, spec, roll, after_roll(scope, reading.groups))
        reads = most_asked([reading.reads, groups_read(outcomes)])
        return reading._replace(
            outcomes=outcomes, reads=reads, row_starts=row_starts(outcomes)
        ), False
    rule = roll.tree.key if isinstance(roll.tree, Place) else ""
    if not ROLL_KEYS & own.keys():
        return compiler.rolls.get(rule, PLAIN_ROLL), rule in compiler.rolls
    if rule in compiler.rolls and not {"outcomes", "like"} & own.keys() and _is_near(roll.tree):
        own["like"] = parse_path(rule).name
    return check_roll(compiler, own, scope), False


def _is_near(tree: Node) -> bool:
    """Whether it is a rule outside tables or of the move's own row, as `like` can name."""
    match tree:
        case Read() | Column(Local("row")):
            return True
    return False


def _prompts(compiler: GameCompiler, path: str, spec: MoveSpec, scope: Scope) -> dict[str, Cell]:
    prompts = {}
    for name, prompt in spec.get("prompts", {}).items():
        about = compiler.about(f"{path}.prompts.{name}", prompt)
        with compiler.within(f"prompts.{name}"):
            if name in _TAKEN:
                raise PyrulesError(f"A prompt can't be called {', '.join(sorted(_TAKEN))}.")
            field = check_input(compiler, prompt)
            formula = compiler.optional(prompt, "default_formula", scope, field.type)
            prompts[name] = Cell(name, about, field.type, field._replace(default_formula=formula))
    if len(prompts) < len(spec.get("prompts", {})):
        # Stop here, since any later formula may read the prompt whose type is unknown.
        raise BrokenError
    return prompts


def _conditions(
    compiler: GameCompiler, spec: MoveSpec, prompts: Mapping[str, Cell], own_table: str
) -> dict[str, Formula]:
    """Prompt → what a row must meet to be its answer.

    Bare names are that row's columns, and the prompt's id is the row itself. In a table's move,
    `row` is the move's own row, as it is in the rest of the move.
    """
    conditions = {}
    for name, prompt in spec.get("prompts", {}).items():
        key, table = f"prompts.{name}.where", prompts[name].type.table
        if "where" in prompt and not table:
            compiler.object_to(key, "Only a prompt with a “table” has rows to choose among.")
        elif "where" in prompt:
            scope = Scope(compiler, table)
            columns, format = compiler.names(table), compiler.spec["format"]
            is_taken = name in {*columns, *compiler.names(""), *compiler.tables}
            if not (is_taken or compiler.is_choice(name)):
                candidate = Local("row", prompts[name].about.label)
                scope = scope.binding(name, Binding(candidate, Type("row", table=table)))
            text = str(prompt["where"])
            if own_table and not row_is_candidate(
                format, text, columns, scope.local.keys() & {name}
            ):
                own = Binding(Local(MOVES_ROW, "this"), Type("row", table=own_table))
                scope = scope.binding("row", own)
            conditions[name] = compiler.formula(prompt["where"], key, scope, FLAG)
    return conditions


def _certain(steps: tuple[MoveStep, ...]) -> Iterator[Perform]:
    for step in steps:
        if isinstance(step.effect, Perform) and not (step.when or step.each or step.on):
            yield step.effect


def _borrowed_warnings(compiler: GameCompiler, steps: tuple[MoveStep, ...]) -> Iterator[Caution]:
    """The warnings of the moves that it will make, where their answers are known beforehand."""
    for name, formulas in _certain(steps[: _foreseeable(steps)]):
        answers = {key: Binding(f.tree, f.type, f.size, f.depth) for key, f in formulas.items()}
        scope = Scope(compiler, local=answers, calls=(f"moves.{name}",)).with_target()
        for spec in compiler.spec.get("moves", {}).get(name, {}).get("warnings", ()):
            yield check_warning(compiler, spec, scope)._replace(about="")


def _foreseeable(steps: tuple[MoveStep, ...]) -> int:
    """Counts the steps before the first one that rolls dice or stores a result."""
    unknown = (isinstance(step.effect, Let) or draws(step) for step in steps)
    return next((index for index, found in enumerate(unknown) if found), len(steps))
