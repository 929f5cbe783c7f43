"""Computing a sheet's values: each on first demand, once, and always in the same order."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress, repeat
from operator import is_not
from typing import Any, NamedTuple, TypeVar

from pyrules.errors import PyrulesError, quoted
from pyrules.formula.nodes import NO_LOCALS, Locals, Place
from pyrules.formula.printing import on_kind
from pyrules.formula.scope import THE_TARGET, Formula
from pyrules.formula.values import (
    LETTERS_PER_STEP,
    Cycle,
    Fault,
    MissingSheet,
    Needs,
    NeedsElsewhere,
    NoTarget,
    Number,
    Row,
    Type,
    Unresolved,
    Value,
    exact,
)
from pyrules.game.definitions import (
    HOUSE_RULED,
    Case,
    Cell,
    Each,
    Game,
    Input,
    Ladder,
    Rule,
)
from pyrules.game.typed import fit_number, within
from pyrules.limits import MAX_COMPUTED, MAX_SUPPOSITIONS
from pyrules.paths import parse_path
from pyrules.sheet.character import Character
from pyrules.sheet.references import open_held
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.effects import (
    EVERY_MODIFIER,
    Effect,
    apply_bound,
    apply_effects,
    effects_on,
    one_roll_effects,
)
from pyrules.sheet.values.footprints import ANYTHING, changed_inputs, footprint, removal_footprint
from pyrules.sheet.values.wording import mention_of, reason_text, value_text
from pyrules.sheet.values.work import Allowance

T = TypeVar("T")

_MAX_FRAMES = 400
_GRANT_FRAMES = 6
UNMODIFIED = "before modifiers: "
"""Leads the path in the key of a value that is computed without its modifiers."""

# A value or the reason for having none; its footprint; its modifiers.
Result = tuple[Any, int, Sequence[Effect]]


class Workings(NamedTuple):
    base: Any
    effects: Sequence[Effect]
    modified: Any
    clamped: Any


class Target(NamedTuple):
    """What the local name `THE_TARGET` holds. The sheet that began the action has the id ""."""

    id: str
    evaluation: "Evaluation"


class _TooDeep(Exception):  # noqa: N818
    """Unwinds the stack, so that the value in its arguments is computed first."""


_UNDER_WAY: Result = (Unresolved(), 0, ())


class Run(Allowance):
    """The state that an evaluation shares with its what-if copies."""

    def __init__(self) -> None:
        super().__init__()
        self.frames = 0
        self.bits = 0
        self.suppositions: dict[object, Evaluation] = {}


class _Change:
    """How an evaluation differs from that of an `earlier` character."""

    def __init__(self, earlier: CheckedCharacter, later: CheckedCharacter) -> None:
        self.earlier = earlier
        self.inputs = changed_inputs(earlier, later)
        self.paths: Sequence[str] | None = None
        """Those that rest on the inputs, once they have been asked for."""


class Evaluation:
    """The values of one character, as it is or with some inputs or modifiers changed."""

    def __init__(self, checked: CheckedCharacter) -> None:
        self.checked = checked
        self.game = checked.game
        self.run = Run()
        self.results: dict[str, Result] = {}
        self.supposed: Mapping[str, Value] = {}
        self.left_out: frozenset[str] = frozenset()
        self.level = 0
        self._held: dict[str, Evaluation] = {}
        self._change: _Change | None = None

    @property
    def name(self) -> str:
        return self.checked.character.get("name") or "Unnamed"

    def after(self, earlier: "Evaluation") -> "Evaluation":
        """This evaluation, with those results of an earlier one that still hold."""
        changed = self._change_since(earlier).inputs
        if changed is not None:
            self.results = {k: kept for k, kept in earlier.results.items() if not kept[1] & changed}
            self._held = {k: it for k, it in earlier._held.items() if not footprint(k) & changed}
            for held in self._held.values():
                held.run.renew()
        return self

    def of(self, character: Character) -> "Evaluation":
        """The evaluation of this character after a change."""
        if character is self.checked.character:
            return self
        return Evaluation(CheckedCharacter(character, self.game, self.checked)).after(self)

    def for_one_roll(self) -> "Evaluation":
        """A fresh copy if any modifier lasts for one roll, so its results show which were used."""
        modifiers = self.checked.character.get("modifiers", {}).values()
        if any(modifier.get("until") == "roll" for modifier in modifiers):
            return self._child(self.supposed, self.left_out)
        return self

    def read(self, path: str) -> Any:
        value, bits, _ = result = self.results.get(path) or self._compute_missing(path)
        self.run.bits |= bits
        if type(value) is int or not isinstance(value, Unresolved):
            return value
        if result is _UNDER_WAY:
            raise Cycle(path.removeprefix(UNMODIFIED))
        # Raise a copy, since the original may outlive this sheet and its traceback would keep it
        # alive.
        raise Needs(value.path) if type(value) is Needs else value.with_traceback(None)

    def result(self, path: str) -> Result:
        """Like `read`, but a reason for having no value is returned, not raised."""
        result = self.results.get(path) or self._compute_missing(path)
        self.run.bits |= result[1]
        return result

    def every_value(self) -> dict[str, Any]:
        """Each path's value, or the reason for having none."""
        known, missing = self.results.get, self._compute_missing
        return {path: (known(path) or missing(path))[0] for path in self.paths()}

    def changed_paths(self, earlier: "Evaluation") -> Sequence[str]:
        """The paths whose results rest on something that has changed since `earlier`."""
        change = self._change_since(earlier)
        if change.paths is None:
            paths, bits = self.paths(), change.inputs
            old, new = map(earlier.results.get, paths), map(self.results.get, paths, repeat(()))
            not_taken_over = compress(paths, map(is_not, old, new))
            added = self.checked.all_rows - earlier.checked.all_rows
            change.paths = [
                path
                for path in not_taken_over
                if bits is None or self.result(path)[1] & bits or parse_path(path).row in added
            ]
        return change.paths

    def derived(self, key: str, make: Callable[..., T], *arguments: object) -> T:
        """`make(self, *arguments)`, kept as values are. `key` must not look like a path."""
        if key not in self.results:
            outer_bits, self.run.bits = self.run.bits, 0
            try:
                self.results[key] = make(self, *arguments), self.run.bits, ()
            finally:
                self.run.bits |= outer_bits
        kept: T
        kept, bits, _ = self.results[key]
        self.run.bits |= bits
        return kept

    def evaluate(self, formula: Formula, local: Locals = NO_LOCALS) -> Any:
        self.spend(formula.size)
        return formula.tree.evaluate(self, local)

    def attempt(self, formula: Formula | None, local: Locals = NO_LOCALS) -> Any:
        """The value of a formula that only adorns the sheet; None if it has none."""
        try:
            return self.evaluate(formula, local) if formula else None
        except Unresolved:
            return None

    def holds(self, condition: Formula | None, local: Locals = NO_LOCALS) -> bool:
        return condition is None or bool(self.evaluate(condition, local))

    def each(self, each: Each | None, local: Locals) -> Iterator[Locals]:
        """The local names for each row of `each`; without one, those given."""
        if each is None:
            yield local
        elif each.only:
            yield from ({**local, each.name: row} for row in _present(self, [each.only]))
        else:
            rows = self.rows_of(each.entry) if each.entry else self.rows(each.table)
            yield from ({**local, each.name: row} for row in rows)

    def other(self, sheet: str, local: Locals, keys: Collection[str] = ()) -> "Evaluation":
        """The other sheet of that name, of which `keys` are about to be read."""
        if sheet in self.game.refers_to:
            return self.held(sheet)
        if THE_TARGET not in local:
            raise NoTarget
        other: Evaluation = local[THE_TARGET].evaluation
        for key in keys if other.game is not self.game else ():
            if _kind_at(other.game, key) != _kind_at(self.game, key):
                if other.game.kind != self.game.kind:
                    raise NeedsElsewhere(
                        f"{other.name} is another kind of sheet, which has no {quoted(key)}."
                    )
                raise NeedsElsewhere(
                    f"{other.name} plays by other rules, which lack {quoted(key)}."
                )
        return other

    def held(self, kind: str) -> "Evaluation":
        """The sheet of that kind which this one refers to, with whatever is supposed of it."""
        self.run.bits |= footprint(kind)
        if kind not in self._held:
            noun = self.game.refers_to[kind].noun
            if kind not in self.checked.character.get("sheets", {}):
                raise MissingSheet(noun)
            try:
                self._held[kind] = Evaluation(open_held(self.checked, kind))
            except PyrulesError as error:
                raise MissingSheet(noun, str(error.problems[0])) from None
        mark = on_kind(kind, "")
        supposed = {p.removeprefix(mark): v for p, v in self.supposed.items() if p.startswith(mark)}
        return self._held[kind].given(supposed) if supposed else self._held[kind]

    def as_seen_elsewhere(self, reason: Unresolved) -> Unresolved:
        """Why this sheet has no value, for the other sheet that wanted one."""
        if isinstance(reason, NeedsElsewhere):
            return reason
        if isinstance(reason, Needs):
            return NeedsElsewhere(f"{self.name} needs {mention_of(reason.path, self.checked)}.")
        return NeedsElsewhere(f"{self.name}: {reason_text(reason, self.checked)}")

    def ruling(self, name: str) -> str:
        self.run.bits |= self.game.rulings[name].bit
        return self.checked.rulings[name]

    def rows(self, table: str) -> Sequence[Row]:
        self.run.bits |= footprint(table)
        if self.checked.grantors and self.game.tables[table].catalog:
            # A loop of grants is a fault in a value but not in a listing, so they are cached apart.
            return self.derived(f":rows {table} {bool(self.run.frames)}", _present_in, table)
        return self.checked.rows[table]

    def rows_of(self, entry: str) -> Sequence[Row]:
        """The rows that refer to a catalog's entry, which is given as TABLE.ENTRY."""
        return _present(self, self.checked.picked.get(entry, ()))

    def tags(self, row: Row) -> Collection[str]:
        return entry.tags if (entry := self.checked.entry_of(row)) else ()

    def has(self, row: Row) -> bool:
        """Whether the row is on the sheet. A granted one is while its grant's condition holds."""
        if row not in self.checked.grantors or not self.checked.has(row):
            return self.checked.has(row)
        return self.grantor(row) is not None

    def grantor(self, row: Row) -> Row | None:
        """The row that grants this one, as things stand.

        Where that depends on itself, so does any value that asks. A listing leaves the row out.
        """
        try:
            grantor: Row | None = self.read(row)
        except Fault:
            if self.run.frames:
                raise
            return None
        return grantor

    def stand_in(self, row: Row) -> Row:
        """The row that counts for this one: an entry that was picked is not granted as well."""
        checked = self.checked
        if row not in checked.grantors or row not in checked.picks:
            return row
        same_entry = checked.picked[checked.picks[row].key]
        return next((other for other in same_entry if other not in checked.grantors), row)

    def paths(self) -> Sequence[str]:
        """The path of every value on the sheet."""
        return self.derived(":paths", _paths)

    def given(self, inputs: Mapping[str, Value]) -> "Evaluation":
        return self._suppose({**self.supposed, **inputs}, self.left_out)

    def without(self, modifiers: frozenset[str]) -> "Evaluation":
        return self._suppose(self.supposed, self.left_out | modifiers)

    def as_entered(self) -> "Evaluation":
        """The sheet of only what was typed and picked: no modifiers, overrides or granted rows."""
        return self.without(frozenset([EVERY_MODIFIER]))

    def spend(self, steps: int) -> None:
        self.run.steps -= steps
        if self.run.steps < 0 and not self.run.top_up():
            self.run.bits |= ANYTHING
            raise Fault("This sheet takes too much work to compute.")

    def show(self, value: Value, type: Type) -> str:
        text = value_text(value, type, self.checked)
        # This may overdraw the allowance. The next formula then notices.
        self.run.steps -= len(text) // LETTERS_PER_STEP
        return text

    def typed(self, path: str, field: Input) -> Any:
        """An input as it was entered, before modifiers. A meter is within its maximum."""
        if path in self.supposed:
            return self.supposed[path]
        self.run.bits |= footprint(path)
        value = self.checked.typed.get(path, field.default)
        if value is None and field.default_formula:
            try:
                value = self.evaluate(field.default_formula, parse_path(path).local)
            except Needs as gap:
                # The player emptied this input on purpose, so ask for it and don't use its default.
                source = self.checked.cell(gap.path).origin
                if isinstance(source, Input) and source.clearable:
                    raise Needs(path) from None
                raise
            if field.type.kind == "number":
                return fit_number(field, value) if field.stays_full else within(field, value)
        elif field.stays_full:
            return self._within_maximum(value, field, parse_path(path).local)
        return value

    def maximum(self, field: Input, local: Locals) -> Number | None:
        """What a meter that stays full holds when it is full; None while unknown or blank."""
        assert field.default_formula is not None
        try:
            most: Number = fit_number(field, self.evaluate(field.default_formula, local))
        except Needs:
            return None
        source = field.default_formula.tree
        if most == 0 and isinstance(source, Place) and self.is_blank(source.path(self, local)):
            return None
        return most

    def is_blank(self, path: str) -> bool:
        """Whether it is an input that stands at 0 only because nobody has filled it in."""
        if not isinstance(self.checked.cell(path).origin, Input):
            return False
        is_given = path in self.supposed or self._is_overridden(path)
        if is_given or self.checked.typed.get(path) is not None:
            return False
        # Its default may be a formula, and a penalty on what that reads makes a true 0.
        return all(each.result(UNMODIFIED + path)[0] == 0 for each in (self, self.as_entered()))

    def unmodified(self, path: str, *, as_typed: bool) -> Any:
        if not as_typed and self._is_overridden(path):
            return self.checked.overrides[path]
        return self.read(UNMODIFIED + path)

    def workings(
        self, cell: Cell, path: str, local: Locals, more: Sequence[Effect] = ()
    ) -> Workings:
        """Formula, modifiers, clamp. Values and explanations both come from here."""
        base = self._base(cell, path, local)
        effects = effects_on(self, cell, path, local, base, more)
        value = apply_effects(base, effects)
        return Workings(base, effects, value, self._clamp(cell, value, local))

    def case(self, rule: Rule, local: Locals) -> Case:
        for case in rule.cases:
            if case.when is None or case.when.tree.evaluate(self, local):
                return case
        raise AssertionError("the last case has no condition")

    def stage(self, ladder: Ladder, local: Locals) -> int:
        """The position of the highest stage reached."""
        if ladder.when and not ladder.when.tree.evaluate(self, local):
            return 0
        measure = ladder.measure.tree.evaluate(self, local)
        for index in range(len(ladder.stages) - 1, 0, -1):
            stage = ladder.stages[index]
            assert stage.threshold is not None
            threshold = stage.threshold.tree.evaluate(self, local)
            if measure > threshold or (measure == threshold and not stage.exceed):
                return index
        return 0

    def _change_since(self, earlier: "Evaluation") -> _Change:
        """An edit asks several times about the same earlier sheet, so the last answer is kept."""
        if not self._change or self._change.earlier is not earlier.checked:
            self._change = _Change(earlier.checked, self.checked)
        return self._change

    def _compute_missing(self, path: str) -> Result:
        try:
            return self._compute(path)
        except _TooDeep:
            if self.run.frames:
                raise
        # A chain of rules can be longer than the stack is deep, so it is climbed in stages.
        waiting = [(self, path)]
        while waiting:
            evaluation, next_path = waiting[-1]
            try:
                evaluation._compute(next_path)
                waiting.pop()
            except _TooDeep as deep:
                evaluation.results[next_path] = _UNDER_WAY
                waiting.append(deep.args)
        return self.results[path]

    def _compute(self, wanted: str) -> Result:
        """The result of a value's path or, for a granted row, of the row that grants it."""
        run, path = self.run, wanted.removeprefix(UNMODIFIED)
        outer_bits, outer_frames = run.bits, run.frames
        if outer_frames > _MAX_FRAMES:
            raise _TooDeep(self, wanted)
        run.bits = 0
        self.results[wanted] = _UNDER_WAY
        effects: Sequence[Effect] = ()
        value: Any
        try:
            if path in self.checked.grantors:
                value = self._find_grantor(Row(path))
            else:
                value, effects = self._work_out(path, wanted)
        except Unresolved as reason:
            if isinstance(reason, Cycle):
                reason.passes(path)
            run.bits |= 0 if isinstance(reason, Needs) else ANYTHING
            value = reason.with_traceback(None)
        except BaseException:
            del self.results[wanted]
            raise
        finally:
            bits, run.bits, run.frames = run.bits, outer_bits, outer_frames
        result = self.results[wanted] = value, bits, effects
        return result

    def _work_out(self, path: str, wanted: str) -> tuple[Any, Sequence[Effect]]:
        run, checked = self.run, self.checked
        table, row, _, key = parse_path(path)
        cell = self.game.cells[key]
        if own := checked.own_cells:
            cell = own.get(path) or own.get(key) or cell
        run.bits, local = (removal_footprint(table), {"row": row}) if table else (0, NO_LOCALS)
        if cell.about.house_rule and path not in checked.bases:
            run.bits |= HOUSE_RULED
        run.frames += cell.depth
        run.steps -= cell.size
        if run.steps < 0:
            self.spend(0)
        if local and local["row"] not in checked.all_rows:
            raise Fault(f"It reads {checked.name_of(local['row'])}, which was removed.")
        if path != wanted:
            return self._clamp(cell, self._base(cell, path, local), local), ()
        if checked.overrides and self._is_overridden(path):
            return self._overridden(cell, path, local)
        if cell.modifiers or checked.modifiers or cell.low or cell.high or cell.of:
            workings = self.workings(cell, path, local)
            return workings.clamped, workings.effects
        return self._base(cell, path, local), ()

    def _find_grantor(self, row: Row) -> Row | None:
        if EVERY_MODIFIER in self.left_out or self.stand_in(row) != row:
            return None
        grantors = self.checked.grantors[row]
        depth = max((when.depth for _, when in grantors if when), default=0)
        self.run.frames += _GRANT_FRAMES + 2 * depth
        for grantor, when in grantors:
            self.spend(1)
            with suppress(Needs):
                if self.has(grantor) and self.holds(when, {"row": grantor}):
                    return grantor
        return None

    def _is_overridden(self, path: str) -> bool:
        return (
            path in self.checked.overrides
            and path not in self.supposed
            and EVERY_MODIFIER not in self.left_out
        )

    def _overridden(self, cell: Cell, path: str, local: Locals) -> tuple[Any, Sequence[Effect]]:
        """An override replaces every modifier, except those that last for one roll."""
        value, effects = self.checked.overrides[path], one_roll_effects(self, cell, path)
        if not effects:
            return value, ()
        fixed = Cell.fixed(cell.key, value, cell.type)._replace(low=cell.low, high=cell.high)
        workings = self.workings(fixed, "", local, effects)
        return workings.clamped, workings.effects

    def _base(self, cell: Cell, path: str, local: Locals) -> Any:
        origin = cell.origin
        if path in self.checked.bases:
            return self.checked.bases[path]
        if isinstance(origin, Rule):
            first = origin.cases[0]
            case = self.case(origin, local) if first.when else first
            value = case.formula.tree.evaluate(self, local)
            if type(value) is int and -MAX_COMPUTED <= value <= MAX_COMPUTED:
                return value
            return exact(value) if cell.type.kind == "number" else value
        if isinstance(origin, Ladder):
            return origin.stages[self.stage(origin, local)].id
        value = self.typed(path, origin)
        if local and cell.name == "name":
            return self.checked.name_of(local["row"])
        if value is None and not origin.none:
            raise Needs(path)
        if isinstance(value, Row):
            self.run.bits |= footprint(value.table)
            value = self.stand_in(value)
            if not self.has(value):
                if origin.none and value in self.checked.grantors:
                    return None  # Its grant's condition has lapsed.
                raise Needs(path)
        return value

    def _clamp(self, cell: Cell, value: Any, local: Locals) -> Any:
        if cell.high:
            value = apply_bound(value, "max", cell.high.tree.evaluate(self, local))
        if cell.low:
            value = apply_bound(value, "min", cell.low.tree.evaluate(self, local))
        if cell.of and isinstance(cell.origin, Input) and cell.origin.stays_full:
            value = self._within_maximum(value, cell.origin, local)
        return value

    def _within_maximum(self, value: Any, field: Input, local: Locals) -> Any:
        most = self.maximum(field, local)
        return value if most is None else min(value, most)

    def _suppose(self, inputs: Mapping[str, Value], left_out: frozenset[str]) -> "Evaluation":
        key = frozenset(inputs.items()), left_out
        if key not in self.run.suppositions:
            if self.level >= MAX_SUPPOSITIONS:
                raise Fault(f"“given” and “without” nest more than {MAX_SUPPOSITIONS} deep.")
            self.spend(30 + len(inputs))
            self.run.suppositions[key] = self._child(inputs, left_out)
        return self.run.suppositions[key]

    def _child(self, inputs: Mapping[str, Value], left_out: frozenset[str]) -> "Evaluation":
        child = Evaluation(self.checked)
        child.run, child.level = self.run, self.level + 1
        child._held = self._held
        child.supposed, child.left_out = inputs, left_out
        return child


def _kind_at(game: Game, key: str) -> str | None:
    found = game.cells.get(key) or game.rulings.get(key.removeprefix("rulings."))
    return found.type.kind if found else None


def _paths(evaluation: Evaluation) -> Sequence[str]:
    paths = list(evaluation.game.cell_index.outside_tables)
    for name, table in evaluation.game.tables.items():
        paths += [f"{row}.{column}" for row in evaluation.rows(name) for column in table.columns]
    return paths


def _present(evaluation: Evaluation, rows: Sequence[Row]) -> Sequence[Row]:
    return [row for row in rows if evaluation.has(row)]


def _present_in(evaluation: Evaluation, table: str) -> Sequence[Row]:
    evaluation.run.bits |= footprint(table)
    return _present(evaluation, evaluation.checked.rows[table])
