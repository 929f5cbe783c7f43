"""Every id that a game's formulas mention, as the checker resolved it.

Renaming and removing go by this, so they always agree with the checker about what a word means.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple, Self, cast

from pyrules.errors import Problem, PyrulesError
from pyrules.formula import syntax
from pyrules.formula.checker import check, check_place
from pyrules.formula.functions import Function
from pyrules.formula.nodes import Place
from pyrules.formula.scope import Formula, Referent, Scope
from pyrules.formula.values import Type
from pyrules.game.checking.assembly import compile_game
from pyrules.game.checking.compiler import BrokenError, GameCompiler, UntypedError
from pyrules.game.definitions import Each, Game
from pyrules.game.kinds import home_of, key_in_file, locally
from pyrules.game.reading.scanning import Key
from pyrules.game.spec import GameSpec
from pyrules.paths import Row, file_key, key_of, parse_path, split_key
from pyrules.schema import validate


class Mention(NamedTuple):
    start: int
    """Where the id stands in its text."""
    definition: Key
    """The definition's key in the file. An outcome or a stage is keyed by id, not by position."""


class Mentions:
    """A game's check. Most are never asked for their mentions, so those are placed on demand."""

    def __init__(
        self,
        problems: list[Problem],
        game: Game | None = None,
        recorder: "MentionRecorder | None" = None,
    ) -> None:
        self.problems = problems
        """If there are any, `by_key` lacks the formulas that the checker gave up on."""
        self.game = game
        """The checked game, where there are no problems."""
        self._recorder = recorder

    @cached_property
    def by_key(self) -> Mapping[Key, set[Mention]]:
        """The mentions in each formula or template, by its key in the file."""
        return self._recorder.place_mentions() if self._recorder else {}


def mentions_in(data: Mapping[str, Any], functions: Mapping[str, Function] = {}) -> Mentions:
    try:
        recorder = MentionRecorder(validate(GameSpec, data), functions, {})
    except PyrulesError as error:
        return Mentions(list(error.problems))
    try:
        return Mentions([], compile_game(recorder, "", functions), recorder)
    except PyrulesError as error:
        return Mentions(list(error.problems), None, recorder)


_Heard = tuple[ast.expr, Scope, Referent, "MentionRecorder"]


class MentionRecorder(GameCompiler):
    """Checks a game as usual, and keeps what it takes to tell what each text mentions."""

    def __init__(
        self, spec: GameSpec, functions: Mapping[str, Function], house_rules: Mapping[str, str]
    ) -> None:
        super().__init__(spec, functions, house_rules)
        self._found: dict[Key, set[Mention]] = {}
        self._home: Key = ()
        self._heard: list[_Heard] = []
        self._unplaced: list[Callable[[], None]] = []
        self._is_placing = False

    def of_kind(self, kind: str) -> Self:
        """A formula may name another sheet's values, so all kinds share one record."""
        other = super().of_kind(kind)
        other._found, other._heard, other._unplaced = self._found, self._heard, self._unplaced
        other._home = ("kinds", kind)
        return other

    def mention(self, source: ast.expr, scope: Scope, referent: Referent) -> None:
        self._heard.append((source, scope, referent, self))

    def spend(self, work: int) -> None:
        """What is read again to place its mentions has been paid for."""
        if not cast(MentionRecorder, self.whole)._is_placing:
            super().spend(work)

    def formula(self, text: object, key: str, scope: Scope, wanted: Type | None = None) -> Formula:
        self._heard.clear()
        formula = super().formula(text, key, scope, wanted)
        path, heard = self.path_to(key), [*self._heard]
        self._unplaced.append(partial(self._record, path, str(text), scope, heard))
        return formula

    def place(self, text: object, key: str, scope: Scope) -> tuple[Place, Type]:
        self._unplaced.append(partial(self._record_place, self.path_to(key), str(text), scope))
        return super().place(text, key, scope)

    def words(self, text: str, key: str, scope: Scope) -> Formula:
        self._unplaced.append(partial(self._record_words, self.path_to(key), text, scope))
        return super().words(text, key, scope)

    def each(self, spec: Mapping[str, object], scope: Scope) -> tuple[Each | None, Scope]:
        each, inner = super().each(spec, scope)
        if each:
            path, text = self.path_to("each"), str(spec["each"])
            self._unplaced.append(partial(self._record_each, path, text, each.table))
        return each, inner

    def place_mentions(self) -> dict[Key, set[Mention]]:
        """Finds where each mention stands in the file, once the check is over."""
        self._is_placing = True
        for record in self._unplaced:
            record()
        self._unplaced.clear()
        self._record_uncalled_functions()
        return self._found

    @cached_property
    def _values(self) -> dict[Key, Any]:
        return dict(_values_in(self.spec, ()))

    @cached_property
    def _keys(self) -> dict[str, Key]:
        return {".".join(key): key for key in self._values}

    @cached_property
    def _places_of_values(self) -> dict[str, Key]:
        return {
            key_of(table, name): split_key(f"{prefix}{kind}.{name}")
            for table, prefix, _ in self.parts()
            for kind in ("inputs", "rules", "ladders")
            for name in self._values.get(split_key(prefix + kind), ())
        }

    def _listen_to(self, checking: Callable[[], object]) -> list[_Heard]:
        self._heard.clear()
        with suppress(PyrulesError, BrokenError, UntypedError):
            checking()
        return [*self._heard]

    def _record_place(self, path: str, text: str, scope: Scope) -> None:
        self._record(path, text, scope, self._listen_to(partial(check_place, text, scope)))

    def _record_words(self, path: str, text: str, scope: Scope) -> None:
        with suppress(PyrulesError):
            for start, formula in syntax.placeholders(text):
                heard = self._listen_to(partial(check, formula, scope))
                self._record(path, text, scope, heard, start, formula)

    def _record_each(self, path: str, text: str, table: str) -> None:
        if place := self._place_of(path, text):
            mention = Mention(text.rindex(table), self._in_file(("tables", table)))
            self._found[self._in_file(place)] = {mention}

    def _record_uncalled_functions(self) -> None:
        """Records the bare names in functions that nothing calls, which the checker never reads."""
        for name, (parameters, formula) in self.shorthands.items():
            key = ("functions", name, "formula")
            if key in self._found:
                continue
            with suppress(PyrulesError):
                starts = syntax.word_starts(formula)
                for node in ast.walk(syntax.parse(formula)):
                    if isinstance(node, ast.Name) and node.id not in parameters:
                        for kind in ("value", "table", "function"):
                            self._add(key, 0, starts, node, Referent(kind, node.id))

    def _record(
        self,
        path: str,
        text: str,
        scope: Scope,
        heard: list[_Heard],
        start: int = 0,
        formula: str = "",
    ) -> None:
        """Records the mentions of one formula. It stands in `text` from `start`."""
        place, starts = self._place_of(path, text), {}
        if place:
            self._found.setdefault(self._in_file(place), set())
            start += len(self._values[place]) - len(text)
            starts = syntax.word_starts(formula or text) if heard else {}
        for source, inner, referent, owner in heard:
            if inner.calls != scope.calls:
                name = inner.calls[-1]
                in_function = syntax.word_starts(self.shorthands[name].formula)
                owner._add(("functions", name, "formula"), 0, in_function, source, referent)
            elif place:
                owner._add(self._in_file(place), start, starts, source, referent)

    def _add(
        self, key: Key, start: int, starts: Mapping[int, int], source: ast.expr, referent: Referent
    ) -> None:
        """`key` is the text's place in the whole file."""
        place = key[len(self._home) :] if home_of(key) == self._home else key
        definition = self._in_file(self._definition(referent, place))
        if definition and (offset := starts.get(source.end_col_offset or 0)) is not None:
            self._found.setdefault(key, set()).add(Mention(start + offset, definition))

    def _in_file(self, key: Key) -> Key:
        return key_in_file(self._home, key)

    def _place_of(self, path: str, text: str) -> Key:
        """Where the file has a text that was checked. Empty if it was borrowed or made up.

        A key may have a short form, so the text can stand one level above or below its path.
        """
        for candidate in (path, ".".join(split_key(path)[:-1]), f"{path}.text", f"{path}.when"):
            value = self._values.get(place := self._keys.get(candidate, ()))
            if isinstance(value, str) and value.endswith(text):
                return place
        return ()

    def _definition(self, referent: Referent, place: Key) -> Key:
        """Empty for what the file doesn't define, such as a built-in function or a loop's row."""
        kind, id, options = referent
        if kind == "value":
            return self._places_of_values.get(id, ())
        candidates: list[Key]
        if kind in ("row", "entry"):
            row = Row(id)
            candidates = [("tables", row.table, "rows" if kind == "row" else "catalog", row.id)]
        elif kind == "local":
            outer = (place[:depth] for depth in range(len(place), 0, -1))
            candidates = [(*key, each, id) for key in outer for each in ("prompts", "rolls")]
            candidates += [("moves", id)] if id in self.random_tables else []
        elif kind == "choice":
            return self._choice(id, options, place)
        else:
            candidates = [(f"{kind}s", id)]
        return next((key for key in candidates if key in self._values), ())

    def _choice(self, name: str, options: Mapping[str, str], place: Key) -> Key:
        """Finds a choice's owner by the identity of `options`, since two lists may be equal."""
        if owner := self._owners_of_choices.get(id(options)):
            return (*owner, name)
        roll = roll_around(self.spec, place)
        return (*roll, "outcomes", name) if roll else ()

    @cached_property
    def _owners_of_choices(self) -> dict[int, Key]:
        owners: dict[int, Key] = {
            id(value): key
            for key, value in self._values.items()
            if key[-1] == "choices"
            if not home_of(key)
        }
        owners |= {id(type.options): ("rulings", k, "choices") for k, type in self.rulings.items()}
        for key, symbol in self.symbols.items():
            ladder = split_key(file_key("ladders", key))
            if symbol.is_pointer or ladder in self._values:
                owners[id(symbol.type.options)] = (
                    ("inputs",) if symbol.is_pointer else (*ladder, "stages")
                )
        return owners


def roll_around(data: Mapping[str, Any], place: Key) -> Key:
    """The rule or move whose outcomes count at `place`: its own, or those of a rule it names."""
    if home := home_of(place):
        return key_in_file(home, roll_around(*locally(data, place)))
    table = place[1] if place[0] == "tables" else ""
    start = next((at for at, part in enumerate(place) if part in ("rules", "moves")), len(place))
    roll, seen = place[: start + 2], set()
    while roll not in seen and isinstance(spec := _value_at(data, roll), dict):
        if "outcomes" in spec:
            return roll
        seen.add(roll)
        lender = parse_path(str(spec.get("like", spec.get("roll", ""))))
        roll = ("tables", lender.table or table, "rules", lender.name)
        roll = roll if _value_at(data, roll) else ("rules", lender.name)
    return ()


def _value_at(data: Any, key: Key) -> Any:
    for part in key:
        data = data.get(part) if isinstance(data, dict) else None
    return data


def _values_in(value: object, key: Key) -> Iterator[tuple[Key, Any]]:
    parts = value.items() if isinstance(value, dict) else ()
    for name, part in enumerate(value) if isinstance(value, list) else parts:
        yield (*key, str(name)), part
        yield from _values_in(part, (*key, str(name)))
