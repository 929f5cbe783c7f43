"""Checking choices, and that those which are granted can be taken away again."""

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.scope import Scope
from pyrules.formula.values import NUMBER
from pyrules.game.checking.compiler import GameCompiler
from pyrules.game.checking.creation import check_pick, check_targets
from pyrules.game.checking.steps import check_steps
from pyrules.game.choices import SPENT, Choice, ChoiceKind, WrittenOption
from pyrules.game.creation_steps import Targets
from pyrules.game.definitions import Ask, CatalogEntry, Game, Move, Roll, in_words
from pyrules.game.spec.choices import ChoiceSpec, OptionSpec
from pyrules.game.spec.creation import TaskSpec
from pyrules.paths import key_of

_BUDGET = {"count", "points", "least"}
# Each kind of choice, with the keys that go with it.
_KINDS = {
    "options": {"count", "least"},
    "pick": {*_BUDGET, "cost", "tags", "where"},
    "spend": {*_BUDGET, "cost", "most", "where"},
    "ask": {"where"},
}


def with_choices(compiler: GameCompiler, game: Game) -> Game:
    choices = {}
    for id, spec in compiler.spec.get("choices", {}).items():
        with compiler.at(path := f"choices.{id}"):
            choices[id] = _choice(compiler, game, path, spec)
    for entry in (entry for table in game.tables.values() for entry in table.catalog.values()):
        for grant in entry.choices:
            with compiler.at(f"tables.{entry.key.table}.catalog.{entry.key.id}.grants"):
                if grant.choice in choices:
                    _check_granted(entry, choices[grant.choice])
    parts: list[Move | Roll | Choice] = [*game.moves.values(), *game.rolls.values()]
    parts += choices.values()
    effects = (step.effect for part in parts for step in part.every_step())
    for id in {effect.choice for effect in effects if isinstance(effect, Ask)} & choices.keys():
        if choices[id].needs_grantor:
            message = "A step asks for this, so it has no granting row. Name one input."
            compiler.report(message, f"choices.{id}.ask")
    return game._replace(choices=choices)


def _choice(compiler: GameCompiler, game: Game, path: str, spec: ChoiceSpec) -> Choice:
    keys = [key for key in _KINDS if key in spec]
    if len(keys) != 1:
        raise PyrulesError(f"A choice is one of: {', '.join(_KINDS)}.")
    [key] = keys
    for stray in sorted(spec.keys() & (set[str]().union(*_KINDS.values()) - _KINDS[key])):
        compiler.object_to(stray, f"This doesn't go with {quoted(key)}.")
    if {"count", "points"} <= spec.keys():
        raise PyrulesError("Give a “count” or “points”, not both.")
    kind, targets = _targets(compiler, game, spec)
    if "cost" in spec:
        with under("cost"):
            _check_cost(compiler, targets.table, spec["cost"])
    scope = Scope(compiler)
    options = {}
    for id, option in spec.get("options", {}).items():
        with compiler.within(f"options.{id}"):
            options[id] = _option(compiler, id, option)
    return Choice(
        about=compiler.about(path, spec),
        kind=kind,
        targets=targets,
        options=options,
        budget=compiler.amount(spec, "points" if "points" in spec else "count", scope),
        in_points="points" in spec,
        cost=spec.get("cost", ""),
        least=compiler.amount(spec, "least", scope),
        most=compiler.amount(spec, "most", Scope(compiler, targets.table)),
        tags=frozenset(spec.get("tags", ())),
        steps=check_steps(
            compiler, spec.get("steps", ()), scope.with_local(SPENT, "Spent", NUMBER)
        ),
    )


def _targets(compiler: GameCompiler, game: Game, spec: ChoiceSpec) -> tuple[ChoiceKind, Targets]:
    narrowing = TaskSpec(tags=spec.get("tags", []))
    if "where" in spec:
        narrowing["where"] = spec["where"]
    if "pick" in spec:
        targets = check_pick(compiler, game, narrowing | {"pick": spec["pick"]})
        return "tick" if targets.column else "pick", targets
    if "spend" in spec:
        targets, _ = check_targets(compiler, game, narrowing, "spend", spec["spend"], "number")
        return "spend", targets
    if "ask" in spec:
        targets, [field] = check_targets(compiler, game, {}, "ask", spec["ask"])
        if not (field.type.table or field.type.options):
            raise PyrulesError("This takes an input that has “choices” or a “table”.", "ask")
        if "where" in spec and not field.type.table:
            raise PyrulesError("Only an input with a “table” has rows to choose among.", "where")
        where = compiler.optional(spec, "where", Scope(compiler, field.type.table))
        return "ask", targets._replace(where=where)
    return "options", Targets()


def _check_cost(compiler: GameCompiler, table: str, column: str) -> None:
    if not table:
        raise PyrulesError("A cost is a column, so this needs a table or a TABLE.COLUMN.")
    require(column, compiler.names(table), "column called")
    if (type := compiler.symbol(key_of(table, column)).type).kind != "number":
        raise PyrulesError(f"{quoted(column)} is {type}, and a cost is a number.")


def _option(compiler: GameCompiler, id: str, spec: OptionSpec) -> WrittenOption:
    scope = Scope(compiler)
    return WrittenOption(
        spec.get("label", in_words(id)),
        spec.get("note", ""),
        compiler.optional(spec, "when", scope),
        check_steps(compiler, spec.get("steps", ()), scope),
    )


def _check_granted(entry: CatalogEntry, choice: Choice) -> None:
    name = quoted(choice.about.label)
    if choice.every_step():
        raise PyrulesError(
            f"{name} has steps, which can't be taken back when the grant goes. "
            "Have it pick from a catalog, whose entries grant what is needed."
        )
    if choice.kind == "ask" and choice.targets.table != entry.key.table:
        raise PyrulesError(f"In a grant, {name} must ask for a column of {entry.key.table}.")
