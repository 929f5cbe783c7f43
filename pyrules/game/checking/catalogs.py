"""Checking a table's catalog: each entry's values, formulas, moves, requirements and grants."""

import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.values import FLAG, Row, Type, Value
from pyrules.game.checking.cells import entry_cell
from pyrules.game.checking.compiler import BrokenError, GameCompiler
from pyrules.game.checking.kinds import check_receiver
from pyrules.game.checking.modifiers import both, check_modifier, modifier_targets
from pyrules.game.checking.moves import check_move
from pyrules.game.definitions import (
    LEVEL,
    About,
    CatalogEntry,
    Cell,
    ChoiceGrant,
    Each,
    EntryGrant,
    Input,
    Modifier,
    Requirement,
    Rule,
    Table,
    in_words,
)
from pyrules.game.spec.catalogs import (
    ENTRY_KEYS,
    ESCAPE,
    CatalogEntrySpec,
    ChoiceGrantSpec,
    EntryGrantSpec,
    GrantLevel,
    Requirements,
)
from pyrules.game.spec.values import ModifierSpec
from pyrules.game.typed import read_typed
from pyrules.game.upgrading import LAST_EARLIER_FORMAT
from pyrules.limits import MAX_GRANT_DEPTH
from pyrules.schema import validate

_PICK = "pick"
_SHORT_GRANT = re.compile(r"\s*([\w.]+)\s*(?:([-+−–].*))?", re.DOTALL)


class CatalogChecker:
    """Checks entries against the game's finished cells."""

    def __init__(self, compiler: GameCompiler, cells: Mapping[str, Cell]) -> None:
        self.compiler = compiler
        self.targets = modifier_targets(compiler, cells)

    def catalog(self, table: str, columns: Mapping[str, Cell]) -> dict[str, CatalogEntry]:
        compiler = self.compiler
        specs = compiler.spec["tables"][table].get("catalog", {})
        entries = {}
        for id, spec in specs.items():
            with compiler.at(path := f"tables.{table}.catalog.{id}"):
                entries[id] = self._entry(Row.of(table, id), path, spec, columns)
        if specs and "entry" in columns and not self._could_be_presets(entries):
            message = "A table with a catalog can't have a column called “entry”."
            compiler.report(message, f"tables.{table}.catalog")
        return entries

    def _could_be_presets(self, entries: Mapping[str, CatalogEntry]) -> bool:
        """Whether the entries give only values, as the presets of formats 1 and 2 did."""
        return self.compiler.spec["format"] <= LAST_EARLIER_FORMAT and not any(
            each.cells or each.moves or each.modifiers or each.grants or each.choices
            for each in entries.values()
        )

    def _entry(
        self, key: Row, path: str, spec: CatalogEntrySpec, columns: Mapping[str, Cell]
    ) -> CatalogEntry:
        compiler, scope = self.compiler, Scope(self.compiler, key.table)
        name = compiler.catalogs[key.table][key.id]
        about = About(name, "", spec.get("source", ""), "", compiler.house_rules.get(path, ""))
        values: dict[str, Value] = {
            column: cell.origin.start
            for column, cell in columns.items()
            if isinstance(cell.origin, Input) and cell.origin.start is not None
        }
        cells = {}
        given = {k.removeprefix(ESCAPE): value for k, value in spec.items() if k not in ENTRY_KEYS}
        for column in given:
            with compiler.within(column):
                require(column, [*compiler.names(key.table), *ENTRY_KEYS], "column or key called")
                compiler.spend(1)
                match columns.get(column):
                    case None:
                        raise BrokenError
                    case Cell(origin=Input() as field):
                        values[column] = self._value(given[column], field)
                    case Cell(origin=Rule()) as cell:
                        cells[column] = entry_cell(compiler, cell, given[column], about)
                    case _:
                        raise PyrulesError("An entry can give an input or a rule, not a ladder.")
        moves = {}
        for id, move in spec.get("moves", {}).items():
            with compiler.at(place := f"{path}.moves.{id}"):
                # Many entries may have a move called "cast", so the key includes the entry.
                moves[f"{key.id}:{id}"] = check_move(compiler, place, move, scope)
        modifiers: list[tuple[str, Modifier]] = []
        choices: dict[tuple[str, int], ChoiceGrant] = {}
        granted, levels = [], {}
        for index, grant in enumerate(spec.get("grants", ())):
            with compiler.within(f"grants.{index}"):
                grant = dict(self._expand_grant(grant))
                level = self._level(key.table, grant.pop(LEVEL)) if LEVEL in grant else 0
                if "on" in grant:
                    # The rest is checked with the sheet that receives it.
                    with under("on"):
                        check_receiver(compiler, grant)
                    continue
                if "choose" in grant:
                    choice = self._choice_grant(validate(ChoiceGrantSpec, grant), key, level)
                    if choices.setdefault((choice.choice, level), choice) is not choice:
                        raise PyrulesError("This is asked twice. Give the choice a “count”.")
                elif "entry" in grant:
                    granted.append(self._entry_grant(validate(EntryGrantSpec, grant), key, level))
                    levels[str(granted[-1].entry)] = level
                else:
                    modifiers += self._modifiers(key, index, grant, about, level)
                    levels[f"{key}:{index}"] = level
        return CatalogEntry(
            key=key,
            about=about,
            description=spec.get("description", ""),
            tags=tuple(spec.get("tags", ())),
            values=values | {"name": name},
            fields=tuple(given),
            cells=cells,
            moves=moves,
            requires=tuple(self._requirements(spec["requires"])) if "requires" in spec else (),
            modifiers=tuple(modifiers),
            grants=tuple(granted),
            choices=tuple(choices.values()),
            levels=levels,
        )

    def _value(self, written: object, field: Input) -> Value:
        value = read_typed(written, field)
        if isinstance(value, Row):
            require(value.id, self.compiler.tables[value.table], f"row of {value.table} called")
        return value

    def _requirements(self, written: object) -> Iterator[Requirement]:
        compiler, scope = self.compiler, Scope(self.compiler)
        listed = written if isinstance(written, list) else [written]
        for index, item in enumerate(validate(Requirements, {"requires": listed})["requires"]):
            spec: Mapping[str, Any] = item if isinstance(item, dict) else {"when": item}
            place = f"requires.{index}" if listed is written else "requires"
            when = compiler.formula(spec["when"], place, scope, FLAG)
            with compiler.within(place):
                message = compiler.template(spec, "message", scope)
            yield Requirement(when, message)

    def _expand_grant(self, grant: object) -> dict[str, Any]:
        if isinstance(grant, dict):
            return grant
        match found.groups() if (found := _SHORT_GRANT.fullmatch(str(grant))) else ():
            case [name, str(amount)]:
                return {"to": name, "add": amount.removeprefix("+")}
            case [name, None] if "." in name and name not in self.targets:
                return {"entry": name}
            case [name, None]:
                require(name, self.targets, "flag called")
                if all(cell.type.kind == "flag" for cell in self.targets[name]):
                    return {"to": name, "set": True}
        raise PyrulesError(f"Write “VALUE +1”, a flag or TABLE.ENTRY; not {quoted(grant)}.")

    def _entry_grant(self, spec: EntryGrantSpec, owner: Row, level: int) -> EntryGrant:
        key, catalogs = Row(spec["entry"]), self.compiler.catalogs
        require(key.table, catalogs, "table")
        require(key.id, catalogs[key.table], f"entry of {key.table} called")
        return EntryGrant(key, self._condition(spec, owner, level))

    def _choice_grant(self, spec: ChoiceGrantSpec, owner: Row, level: int) -> ChoiceGrant:
        with under("choose"):
            require(spec["choose"], self.compiler.spec.get("choices", {}), "choice called")
        return ChoiceGrant(spec["choose"], self._condition(spec, owner, level), level)

    def _condition(self, spec: Mapping[str, object], owner: Row, level: int) -> Formula | None:
        """A grant's `when` and `level`, where `row` is the granting row."""
        scope = Scope(self.compiler, owner.table)
        scope = scope.with_local("row", "this", Type("row", table=owner.table))
        scope = scope.binding(_PICK, scope.local["row"])
        return self._from_level(self.compiler.optional(spec, "when", scope), level, scope)

    def _level(self, table: str, written: object) -> int:
        if LEVEL not in self.compiler.names(table):
            raise PyrulesError(f"This needs a column called “{LEVEL}” in {table}.", LEVEL)
        return validate(GrantLevel, {LEVEL: written})["level"]

    def _from_level(self, when: Formula | None, level: int, scope: Scope) -> Formula | None:
        if not level:
            return when
        reached = self.compiler.formula(f"{_PICK}.{LEVEL} >= {level}", LEVEL, scope, FLAG)
        return both(reached, when)

    def _modifiers(
        self, key: Row, index: int, grant: Mapping[str, Any], about: About, level: int
    ) -> Iterator[tuple[str, Modifier]]:
        if "each" in grant:
            raise PyrulesError(
                f"A grant counts once for each row of its entry, as “{_PICK}”.", "each"
            )
        spec = validate(ModifierSpec, {**grant, "each": f"{_PICK} in {key.table}"})
        each = Each(_PICK, key.table, key)
        scope = Scope(self.compiler).with_local(_PICK, about.label, Type("row", table=key.table))
        for cell, modifier in check_modifier(
            self.compiler, f"{key}:{index}", about, spec, self.targets
        ):
            when = self._from_level(modifier.when, level, scope)
            yield cell.key, modifier._replace(each=each, when=when)


def check_grants(compiler: GameCompiler, tables: Mapping[str, Table]) -> None:
    """Reports entries that grant themselves, even indirectly, and chains that are too long."""
    granted = {
        entry.key: [grant.entry for grant in entry.grants]
        for table in tables.values()
        for entry in table.catalog.values()
        if entry.grants
    }
    depths: dict[Row, int] = {}
    try:
        for key in TopologicalSorter(granted).static_order():
            depths[key] = max((depths[each] + 1 for each in granted.get(key, ())), default=0)
    except CycleError as error:
        first, *_ = cycle = error.args[1][::-1]
        steps = " → ".join(in_words(key.id) for key in cycle[:12])
        compiler.report(f"This grants itself: {steps}.", f"tables.{first.table}.catalog.{first.id}")
    if deep := next((key for key, depth in depths.items() if depth > MAX_GRANT_DEPTH), None):
        message = f"Grants can nest {MAX_GRANT_DEPTH} deep."
        compiler.report(message, f"tables.{deep.table}.catalog.{deep.id}")
