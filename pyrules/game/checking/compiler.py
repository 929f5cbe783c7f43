"""The state of checking one game: its names, the types found so far, and the problems."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Self, cast

from pyrules.errors import Problem, PyrulesError, quoted, refuse, require, under
from pyrules.formula.checker import check, check_place, check_template
from pyrules.formula.functions import FUNCTIONS, Function
from pyrules.formula.nodes import Constant, Place
from pyrules.formula.scope import Formula, OtherSheet, Referent, Scope, Shorthand, Symbol
from pyrules.formula.values import FLAG, NUMBER, Type
from pyrules.game.definitions import CHARACTER, About, Each, Roll, in_words
from pyrules.game.kinds import INHERITED, kind_spec
from pyrules.game.spec import Definitions, GameSpec
from pyrules.game.spec.words import Described
from pyrules.limits import MAX_CHECK_STEPS, MAX_GAME_PROBLEMS
from pyrules.paths import is_in_table, key_of, parse_path, split_key

# Checking stops after this many problems, repeats included, since wording each is slow.
_MAX_FINDINGS = 5 * MAX_GAME_PROBLEMS

STAND_IN = Formula(Constant(0, "0"), NUMBER, "", 1, 1, (), (), ())


class UntypedError(Exception):
    """A formula names a rule whose own type has yet to be worked out."""

    def __init__(self, key: str) -> None:
        self.key = key


class BrokenError(Exception):
    """This can't be checked because of a problem that has been reported already."""


class TooMuchError(Exception):
    """Checking stops here."""


class GameCompiler:
    """The `Vocabulary` of a game that is being checked.

    A problem is noted and checking carries on, with a stand-in for a formula that is wrong. No
    sheet ever meets one, since `finish` refuses the game.
    """

    def __init__(
        self,
        spec: GameSpec,
        functions: Mapping[str, Function],
        house_rules: Mapping[str, str],
        damaged: Collection[str] = (),
    ) -> None:
        self.spec = spec
        self.kind = CHARACTER
        self.whole = self
        """The whole file's compiler, which collects every kind's problems and counts its work."""
        self.sheets: dict[str, OtherSheet] = {}
        self.unreadable_sheets: dict[str, str] = {}
        self.house_rules = house_rules
        self.problems: list[Problem] = []
        self.flaws: list[Problem] = []
        self.setbacks = 0
        """How many blocks were abandoned, because of their own problem or another definition's."""
        self.symbols: dict[str, Symbol] = {}
        self.broken: set[str] = set()
        self.fixed_rows: set[str] = set()
        self.functions: Mapping[str, Function] = {**FUNCTIONS, **functions}
        self.shorthands: Mapping[str, Shorthand] = {
            name: Shorthand(function["parameters"], str(function["formula"]))
            for name, function in spec.get("functions", {}).items()
        }
        self.tables: Mapping[str, Mapping[str, str]] = {
            name: {
                row: str(values.get("name", in_words(row)))
                for row, values in table.get("rows", {}).items()
            }
            for name, table in spec.get("tables", {}).items()
        }
        self.catalogs: Mapping[str, Mapping[str, str]] = {
            name: {
                id: entry.get("name") or in_words(id)
                for id, entry in table.get("catalog", {}).items()
            }
            for name, table in spec.get("tables", {}).items()
        }
        self.rulings: Mapping[str, Type] = {
            name: Type("choice", options={id: c["label"] for id, c in ruling["choices"].items()})
            for name, ruling in spec.get("rulings", {}).items()
        }
        self.ruling_bits = {name: 2 << index for index, name in enumerate(self.rulings)}
        self.modifiers: Mapping[str, str] = {
            name: modifier.get("label", in_words(name))
            for name, modifier in spec.get("modifiers", {}).items()
        }
        self.rolls: Mapping[str, Roll] = {}
        self.random_tables = {
            name: move.get("label", in_words(name))
            for name, move in spec.get("moves", {}).items()
            if "results" in move and not move.get("prompts")
        }
        self._names = {
            table: dict.fromkeys(
                (["name"] if table else [])
                + [*part.get("inputs", ()), *part.get("rules", ()), *part.get("ladders", ())]
            )
            for table, _, part in self.parts()
        }
        self._damaged = {
            key_of(table, name)
            for table, prefix, _ in (self.parts() if damaged else ())
            for name in self._names[table]
            if any(f"{prefix}{kind}.{name}" in damaged for kind in ("inputs", "rules", "ladders"))
        }
        self._path = ""
        self._work = self._findings = 0

    def of_kind(self, kind: str) -> Self:
        """A compiler for another kind of sheet, which is checked as a game of its own."""
        prefix = f"kinds.{kind}."
        house_rules = {
            key.removeprefix(prefix): label
            for key, label in self.house_rules.items()
            if key.startswith(prefix)
        }
        other = type(self)(cast(GameSpec, kind_spec(self.spec, kind)), self.functions, house_rules)
        other.whole, other.kind = self, kind
        return other

    def parts(self) -> Iterator[tuple[str, str, Definitions]]:
        """Yields each table, and "" for the top level, with the prefix of its keys in the file."""
        yield "", "", self.spec
        for name, table in self.spec.get("tables", {}).items():
            yield name, f"tables.{name}.", table

    def part(self, table: str) -> Definitions:
        return self.spec["tables"][table] if table else self.spec

    def names(self, table: str) -> Collection[str]:
        return self._names[table].keys()

    def symbol(self, key: str) -> Symbol:
        if key in self._damaged:
            raise BrokenError
        if key in self.symbols:
            return self.symbols[key]
        raise BrokenError if key in self.broken else UntypedError(key)

    def is_choice(self, name: str) -> bool:
        return name in self._choices

    def mention(self, source: ast.expr, scope: Scope, referent: Referent) -> None:
        """Does nothing, so that loading a game stays quick. `MentionRecorder` overrides it."""

    @cached_property
    def _choices(self) -> set[str]:
        """Every declared choice. They are all known before the first formula is checked."""
        types = (symbol.type for symbol in self.symbols.values() if not symbol.is_pointer)
        return {option for type in (*types, *self.rulings.values()) for option in type.options}

    @contextmanager
    def at(self, path: str) -> Iterator[None]:
        """Notes a problem in the block as standing at `path`, and carries on after the block."""
        outer, self._path = self._path, path
        try:
            yield
        except PyrulesError as error:
            self.setbacks += 1
            for problem in error.problems:
                self._note(problem.under(path))
        except BrokenError:
            self.setbacks += 1
        finally:
            self._path = outer

    def within(self, key: str = "") -> AbstractContextManager[None]:
        """Like `at`, for a key of what is being checked, or for one of several checks on that."""
        return self.at(self.path_to(key))

    def object_to(self, key: str, message: str) -> None:
        """Notes a problem with a key of what is being checked."""
        self.report(message, self.path_to(key))

    def path_to(self, key: str) -> str:
        """The place in the file of a key of what is being checked."""
        return f"{self._path}.{key}" if key else self._path

    def object_to_writer(self, key: str, message: str) -> None:
        """Notes one of the game's `flaws`, at a key of what is being checked."""
        if self.whole is self:
            self.flaws.append(Problem(message, f"{self._path}.{key}"))
        else:  # No earlier release had kinds, so no stored game needs to be spared.
            self.object_to(key, message)

    def report(self, message: str, path: str) -> None:
        self._note(Problem(message, path))

    def _note(self, problem: Problem) -> None:
        if self.whole is not self:
            first_key = problem.path.partition(".")[0]
            if first_key == "kinds":
                self.whole._note(problem)
            elif first_key not in (*INHERITED, "renamed"):  # The game reports those itself.
                self.whole._note(problem.under(f"kinds.{self.kind}"))
            return
        self._findings += 1
        if problem not in self.problems:
            self.problems.append(problem)
        if len(self.problems) >= MAX_GAME_PROBLEMS or self._findings >= _MAX_FINDINGS:
            raise TooMuchError

    def gather(self, message: str, *, is_echo: bool) -> None:
        """Replaces the inner keys' problems that have `message` with one for the whole definition.

        If `is_echo`, they only follow from another problem, and are dropped.
        """
        inner = f"{self._path}."
        rest = [p for p in self.problems if p.message != message or not p.path.startswith(inner)]
        if len(rest) < len(self.problems):
            self.problems = rest if is_echo else [*rest, Problem(message, self._path)]

    def finish(self) -> None:
        refuse(self.problems)

    def spend(self, work: int) -> None:
        self.whole._work += work
        if self.whole._work > MAX_CHECK_STEPS:
            self.report("The game is too large to check.", "")
            raise TooMuchError

    def about(self, path: str, spec: Described, table: str = "") -> About:
        """The label, note and source of the definition at `path`. Columns inherit the chapter."""
        parent = cast(Described, self.part(table)) if table else {}
        chapter = spec.get("chapter", parent.get("chapter", ""))
        chapters = self.spec.get("chapters", {})
        with self.at(f"{path}.chapter"):
            if "chapter" in spec:
                require(chapter, chapters, "chapter")
        with self.at(f"{path}.source"):
            if "source" in spec:
                require(spec["source"], self.spec.get("sources", {}), "source")
        house_rule = self.house_rules.get(path, "")
        usual = chapters[chapter].get("source", "") if chapter in chapters else ""
        source = "" if house_rule else spec.get("source", parent.get("source", usual))
        label = spec.get("label", in_words(split_key(path)[-1]))
        return About(label, spec.get("note", ""), source, chapter, house_rule)

    def formula(self, text: object, key: str, scope: Scope, wanted: Type | None = None) -> Formula:
        """The formula that stands under `key` in the definition being checked."""
        return self._run_check(str(text), key, lambda: check(str(text), scope, wanted))

    def optional(
        self, spec: Mapping[str, object], key: str, scope: Scope, wanted: Type | None = FLAG
    ) -> Formula | None:
        return self.formula(spec[key], key, scope, wanted) if key in spec else None

    def template(self, spec: Mapping[str, object], key: str, scope: Scope) -> Formula | None:
        if key not in spec:
            return None
        return self.words(str(spec[key]), key, scope)

    def words(self, text: str, key: str, scope: Scope) -> Formula:
        return self._run_check(text, key, lambda: check_template(text, scope))

    def place(self, text: object, key: str, scope: Scope) -> tuple[Place, Type]:
        """An input that is to be set."""
        with under(key):
            formula = self._with_rows_fixed(check_place(str(text), scope))
        return cast(Place, formula.tree), formula.type

    def each(self, spec: Mapping[str, object], scope: Scope) -> tuple[Each | None, Scope]:
        """A definition's `each`, and the scope that knows its row."""
        if "each" not in spec:
            return None, scope
        match str(spec["each"]).split():
            case [name, "in", table] if name.isidentifier() and name != "row":
                with under("each"):
                    require(table, self.tables, "table")
                return Each(name, table), scope.with_local(name, name, Type("row", table=table))
        raise PyrulesError(f"Write NAME in TABLE, not {quoted(spec['each'])}.", "each")

    def key_at(self, path: str, known: Collection[str]) -> str:
        """The key behind a path that a layout names, which must be among `known`."""
        table, row, _, key = parse_path(path)
        if table in self.tables:
            require(row.id, self.tables[table], f"prefilled row of {table} called")
            self.fixed_rows.add(row)
        elif (kind := split_key(path)[0]) in self.sheets:
            raise PyrulesError(
                f"This sheet shows what is in kinds.{kind}.layout.card, with a button that opens "
                "the rest. Name it there."
            )
        elif is_in_table(path):
            raise PyrulesError(f"Write TABLE.ROW.COLUMN, or a bare name; not {quoted(path)}.")
        require(key, known, "value, move or grid called")
        return key

    def amount(self, spec: Mapping[str, object], key: str, scope: Scope) -> Formula | None:
        return self.optional(spec, key, scope, NUMBER)

    def _run_check(self, text: str, key: str, checking: Callable[[], Formula]) -> Formula:
        self.spend(2 + len(text) // 8)
        with self.within(key):
            return self._with_rows_fixed(checking())
        return STAND_IN

    def _with_rows_fixed(self, formula: Formula) -> Formula:
        self.fixed_rows.update(formula.rows)
        return formula
