"""Checking the steps of making a character, and supplying them for a game that has none."""

from collections.abc import Collection, Iterable, Iterator

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.scope import Scope
from pyrules.formula.values import DICE, NUMBER
from pyrules.game.checking.compiler import BrokenError, GameCompiler
from pyrules.game.checking.layout import check_section, showable_keys
from pyrules.game.checking.steps import check_warning
from pyrules.game.creation_steps import (
    TEXTS,
    Asking,
    Assignment,
    CreationStep,
    Picking,
    Spending,
    Targets,
    Task,
)
from pyrules.game.definitions import About, Game, Input, Rows, Section
from pyrules.game.spec.creation import CreationStepSpec, TaskSpec
from pyrules.game.typed import read_typed
from pyrules.paths import key_of, parse_path, split_key

# Each kind of task, with the keys that go with it.
_KINDS = {
    "assign": {"values", "roll", "in_order", "where", "rests_on"},
    "spend": {"points", "least", "spent", "most", "where", "rests_on"},
    "pick": {"count", "points", "cost", "least", "tags", "where"},
    "ask": {"move", "once", "where", "show", "style", "rests_on"},
    "show": {"style"},
}


def with_creation(compiler: GameCompiler, game: Game) -> Game:
    """Adds the steps of creation. What they show becomes one more layout of the sheet's view."""
    written = compiler.spec.get("creation", {})
    if not written:
        return game._replace(creation=_from_sections(game.layouts["build"]))
    steps = []
    for id, spec in written.items():
        with compiler.at(f"creation.{id}"):
            steps.append(_step(compiler, game, id, spec))
    sections = tuple(task.section for step in steps for task in step.tasks)
    return game._replace(creation=tuple(steps), layouts={**game.layouts, "creation": sections})


def keys_in(steps: Iterable[CreationStep]) -> Iterator[str]:
    """The values and moves that the steps put before a player, beyond their sections."""
    for step in steps:
        yield from (parse_path(path).key for path in step.watch)
        for work in filter(None, (task.work for task in step.tasks)):
            paths, table, column, _ = work.targets
            yield from (parse_path(path).key for path in paths)
            if column:
                yield key_of(table, column)
            if isinstance(work, Asking) and work.move:
                yield work.move


def _from_sections(sections: tuple[Section, ...]) -> tuple[CreationStep, ...]:
    """Default steps: one for the name, and one for each titled section of Build.

    An untitled section joins the step before it.
    """
    name = Task("name 1", "", "", None, Asking(Targets(("name",))), Section("", ()))
    steps = [CreationStep("name", About("Name"), (name,))]
    for number, section in enumerate(sections, 1):
        id = f"section_{number}"
        task = Task(f"{id} 1", "", "", None, None, section._replace(title=""))
        if section.title:
            steps.append(CreationStep(id, About(section.title), (task,)))
        else:
            steps[-1] = steps[-1]._replace(tasks=(*steps[-1].tasks, task))
    return tuple(steps)


def _step(compiler: GameCompiler, game: Game, id: str, spec: CreationStepSpec) -> CreationStep:
    path, scope = f"creation.{id}", Scope(compiler)
    tasks, warnings = [], []
    for index, task in enumerate(spec["tasks"]):
        with compiler.within(f"tasks.{index}"):
            tasks.append(_task(compiler, game, f"{path}.tasks.{index}", f"{id} {index + 1}", task))
    for index, warning in enumerate(spec.get("warnings", ())):
        with compiler.within(f"warnings.{index}"):
            warnings.append(check_warning(compiler, warning, scope))
    watch = tuple(spec.get("watch", ()))
    for watched in watch:
        with compiler.within("watch"):
            compiler.key_at(watched, {*compiler.symbols, *compiler.broken})
    about, when = compiler.about(path, spec), compiler.optional(spec, "when", scope)
    return CreationStep(id, about, tuple(tasks), when, watch, tuple(warnings))


def _task(compiler: GameCompiler, game: Game, path: str, key: str, spec: TaskSpec) -> Task:
    kinds = [kind for kind in _KINDS if kind in spec and not (kind == "show" and "ask" in spec)]
    if len(kinds) != 1:
        raise PyrulesError(f"A task is one of: {', '.join(_KINDS)}.")
    [kind] = kinds
    for stray in sorted(spec.keys() - {kind, "label", "note", "when", "group_by"} - _KINDS[kind]):
        compiler.object_to(stray, f"This doesn't go with {quoted(kind)}.")
    work: Assignment | Spending | Picking | Asking | None = None
    section = Section("", ())
    if kind == "assign":
        work = _assignment(compiler, game, spec)
    elif kind == "spend":
        work = _check_spending(compiler, game, spec)
    elif kind == "pick":
        work = _check_picking(compiler, game, spec)
        if not work.targets.column:
            rows = _rows(game, path, work.targets.table)
            shown = (work.cost,) if work.cost else ()
            more = tuple(column for column in rows.show if column != work.cost)
            section = Section("", (rows._replace(show=shown, more=more),))
    elif kind == "ask":
        work = _check_asking(compiler, game, spec)
        tables = (_rows(game, path, name) for name in work.targets.paths if name in game.tables)
        section = Section("", tuple(tables))
    if "show" in spec:
        section = check_section(compiler, path, {"show": spec["show"]}, showable_keys(compiler))
    section = section._replace(style=spec.get("style", "list"))
    if group_by := spec.get("group_by", ""):
        if not (work and work.targets.column):
            raise PyrulesError("This groups the rows of a TABLE.COLUMN.", "group_by")
        with under("group_by"):
            require(group_by, compiler.names(work.targets.table), "column called")
    when = compiler.optional(spec, "when", Scope(compiler))
    label, note = spec.get("label", ""), spec.get("note", "")
    with under("rests_on"):
        rests_on = _rests_on(compiler, game, spec, work.targets if work else Targets())
    return Task(key, label, note, when, work, section, group_by, rests_on)


def _rests_on(
    compiler: GameCompiler, game: Game, spec: TaskSpec, targets: Targets
) -> tuple[str, ...]:
    names = tuple(spec.get("rests_on", ()))
    if names and not targets.paths:
        raise PyrulesError("Only a task with a list of inputs or tables can be asked again.")
    for name in names:
        if name in targets.paths:
            raise PyrulesError(f"This task asks for {quoted(name)}, so it can't rest on it.")
        if name not in game.tables:
            _field(compiler, game, name, "")
    return names


def _assignment(compiler: GameCompiler, game: Game, spec: TaskSpec) -> Assignment:
    if ("values" in spec) == ("roll" in spec):
        raise PyrulesError("Give either the “values” to assign, or a “roll” to make for each.")
    kind = "number" if "roll" in spec else ""
    targets, fields = check_targets(compiler, game, spec, "assign", spec["assign"], kind)
    with under("values"):
        readings = {tuple(read_typed(v, field) for v in spec.get("values", ())) for field in fields}
        if len(readings) > 1:
            raise PyrulesError("These are assigned to inputs of different types.")
        [values] = readings
        if len(values) > len(targets.paths) > 0:
            raise PyrulesError("There are more values than inputs to assign them to.")
    if "in_order" in spec and values:
        compiler.object_to("in_order", "Only rolls can stay in order.")
    roll = compiler.optional(spec, "roll", Scope(compiler), DICE)
    return Assignment(targets, values, roll, spec.get("in_order", False))


def _check_spending(compiler: GameCompiler, game: Game, spec: TaskSpec) -> Spending:
    if "points" not in spec:
        raise PyrulesError("Say how many “points” there are to spend.")
    targets, _ = check_targets(compiler, game, spec, "spend", spec["spend"], "number")
    scope = Scope(compiler)
    return Spending(
        targets,
        compiler.formula(spec["points"], "points", scope, NUMBER),
        compiler.amount(spec, "least", scope),
        compiler.amount(spec, "spent", scope),
        compiler.amount(spec, "most", Scope(compiler, targets.table)),
    )


def check_pick(compiler: GameCompiler, game: Game, spec: TaskSpec) -> Targets:
    """The table whose catalog is picked from, or the column that is ticked."""
    tags = frozenset(spec.get("tags", ()))
    if "." in spec["pick"]:
        targets, _ = check_targets(compiler, game, spec, "pick", spec["pick"], "flag")
        if tags or not targets.table:
            raise PyrulesError("Pick from a TABLE, by “tags”; or a TABLE.COLUMN, by “where”.")
    else:
        with under("pick"):
            require(spec["pick"], game.tables, "table")
        if "where" in spec:
            raise PyrulesError("A catalog is narrowed by “tags”.", "where")
        targets = Targets(table=spec["pick"])
        known = {tag for entry in game.tables[targets.table].catalog.values() for tag in entry.tags}
        with under("tags"):
            for tag in sorted(tags):
                require(tag, known, "entry with the tag")
    return targets


def _check_picking(compiler: GameCompiler, game: Game, spec: TaskSpec) -> Picking:
    targets, tags = check_pick(compiler, game, spec), frozenset(spec.get("tags", ()))
    if ("points" in spec) != ("cost" in spec) or {"count", "points"} <= spec.keys():
        raise PyrulesError("Give a “count”; or “points”, with the column of each pick's “cost”.")
    if "cost" in spec:
        with under("cost"):
            _field(compiler, game, key_of(targets.table, spec["cost"]), "number")
    scope = Scope(compiler)
    budget = compiler.amount(spec, "points" if "points" in spec else "count", scope)
    return Picking(
        targets, budget, compiler.amount(spec, "least", scope), spec.get("cost", ""), tags
    )


def _check_asking(compiler: GameCompiler, game: Game, spec: TaskSpec) -> Asking:
    targets, _ = check_targets(
        compiler, game, spec, "ask", spec["ask"], others={*TEXTS, *game.tables}
    )
    if "move" in spec:
        with under("move"):
            require(spec["move"], compiler.spec.get("moves", {}), "move outside tables called")
            prompts = compiler.spec["moves"][spec["move"]].get("prompts", {}).values()
            if any(prompt.get("unknown") and "table" not in prompt for prompt in prompts):
                raise PyrulesError("Chance makes this move too, so its prompts need defaults.")
    elif "once" in spec:
        compiler.object_to("once", "This is for a task with a “move”.")
    return Asking(targets, spec.get("move", ""), "show" not in spec, spec.get("once", False))


def check_targets(
    compiler: GameCompiler,
    game: Game,
    spec: TaskSpec,
    key: str,
    written: str | list[str],
    kind: str = "",
    others: Collection[str] = (),
) -> tuple[Targets, list[Input]]:
    """Returns a task's targets and their inputs. Each must be of `kind`, or among `others`."""
    with under(key):
        if isinstance(written, str) and len(split_key(written)) == 2:
            table, column = split_key(written)
            require(table, game.tables, "table")
            field = _field(compiler, game, key_of(table, column), kind)
            where = compiler.optional(spec, "where", Scope(compiler, table))
            return Targets((), table, column, where), [field]
        paths = tuple(dict.fromkeys([written] if isinstance(written, str) else written))
        if not paths:
            raise PyrulesError("Name at least one input.")
        known = {*compiler.symbols, *compiler.broken}
        keys = [compiler.key_at(path, known) for path in paths if path not in others]
        fields = [_field(compiler, game, found, kind) for found in keys]
    if "where" in spec:
        raise PyrulesError("This narrows the rows of a TABLE.COLUMN.", "where")
    return Targets(paths), fields


def _field(compiler: GameCompiler, game: Game, key: str, kind: str) -> Input:
    table, _, name, _ = parse_path(key)
    require(name, compiler.names(table), "input called")
    if key not in game.cells:
        raise BrokenError
    field = game.cells[key].origin
    if not isinstance(field, Input):
        raise PyrulesError(f"{quoted(name)} is computed, and this takes an input.")
    if kind and field.type.kind != kind:
        raise PyrulesError(f"{quoted(name)} is {field.type}, and this takes a {kind}.")
    return field


def _rows(game: Game, path: str, table: str) -> Rows:
    """A table with the columns that a player types."""
    columns = game.tables[table].columns.items()
    typed = (name for name, cell in columns if isinstance(cell.origin, Input) and name != "name")
    return Rows(f"{path}.{table}", table, tuple(typed))
