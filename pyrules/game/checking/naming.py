"""Checking a game's ids, and how many of them there are."""

import keyword
from collections.abc import Collection, Mapping

from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula import syntax
from pyrules.game.checking.compiler import GameCompiler, TooMuchError
from pyrules.game.renames import Name, parse_name
from pyrules.limits import MAX_COLUMNS, MAX_PREFILLED_VALUES
from pyrules.schema import as_dict

# Paths and formulas give these a meaning. Every JavaScript object has a `constructor`.
RESERVED = frozenset(
    {"name", "notes", "row", "rulings", "counters", "true", "false", "constructor", *keyword.kwlist}
)

# A game's functions can't take these names. They may hide any built-in function that was added
# later, so that old games stay valid.
_BUILT_IN = frozenset(
    "sum count any all given without known step showing min max abs floor ceil round "  # noqa: SIM905
    "dice fate highest lowest successes explode reroll faces".split()
)


def check_names(compiler: GameCompiler) -> None:
    """Reports an id that names two things, since formulas, layouts and paths use ids bare."""
    for table, prefix, part in compiler.parts():
        kinds: dict[str, Mapping[str, object]] = {
            "inputs": part.get("inputs", {}),
            "rules": part.get("rules", {}),
            "ladders": part.get("ladders", {}),
            "moves": part.get("moves", {}),
        }
        if not table:
            kinds |= {"tables": compiler.tables, "grids": compiler.spec.get("grids", {})}
        elif sum(map(len, kinds.values())) + len(part.get("warnings", ())) > MAX_COLUMNS:
            compiler.report(f"A table can have {MAX_COLUMNS} definitions.", prefix.rstrip("."))
            raise TooMuchError
        taken: dict[str, str] = {}
        for kind, names in kinds.items():
            for name in names:
                path = f"{prefix}{kind}.{name}"
                if name in RESERVED and not (table and name == "notes"):
                    compiler.report(f"{quoted(name)} is a reserved word. Choose another id.", path)
                elif taken.setdefault(name, kind) != kind:
                    compiler.report(f"{quoted(name)} is among the {taken[name]} already.", path)
    _check_functions(compiler)
    _check_renames(compiler)
    values = sum(
        len(rows) * (len(compiler.names(table)) + len(compiler.part(table).get("moves", ())))
        for table, rows in compiler.tables.items()
    )
    if values > MAX_PREFILLED_VALUES:
        compiler.report(f"The prefilled rows can have {MAX_PREFILLED_VALUES:,} values.", "tables")


def _check_functions(compiler: GameCompiler) -> None:
    """Their formulas are checked at each call, where the arguments' types are known."""
    for name, (parameters, formula) in compiler.shorthands.items():
        path = f"functions.{name}"
        if name in RESERVED or name in _BUILT_IN:
            compiler.report(f"{quoted(name)} is taken. Choose another id.", path)
        if len(set(parameters) - RESERVED) < len(parameters):
            compiler.report("Each parameter needs its own name, and none is a reserved word.", path)
        with compiler.at(f"{path}.formula"):
            syntax.parse(formula)


def _check_renames(compiler: GameCompiler) -> None:
    renames, log = compiler.spec.get("renames", {}), compiler.spec.get("renamed", ())
    # Only what has not been renamed again can be looked for in the game.
    renamed_again = {*renames, *(each["old"] for each in log)}
    for old_text, new_text in renames.items():
        with compiler.at(f"renames.{old_text}"):
            old, new = _parse_rename(old_text, new_text)
            ids = None if new.owner in renamed_again else _ids_beside(compiler, new)
            if old.id in (ids or ()):
                raise PyrulesError(f"The game still has {quoted(old_text)}.")
            if ids is not None and new_text not in renamed_again:
                require(new.id, ids, "such name as")
    for index, each in enumerate(log):
        with compiler.at(f"renamed.{index}"):
            _parse_rename(each["old"], each["new"])


def _parse_rename(old_text: str, new_text: str) -> tuple[Name, Name]:
    old, new = parse_name(old_text), parse_name(new_text)
    if old[:2] != new[:2]:
        raise PyrulesError("Only the last part of a name can change in one rename.")
    return old, new


def _ids_beside(compiler: GameCompiler, name: Name) -> Collection[str] | None:
    """The game's ids of that kind and owner, or None for a choice, whose owner may be renamed."""
    spec, tables = compiler.spec, compiler.spec.get("tables", {})
    if name.kind == "top":
        return {*compiler.names(""), *tables, *spec.get("tags", ()), *spec.get("moves", ())}
    if name.kind == "ruling":
        return compiler.rulings
    if name.kind == "choice":
        return None
    if name.owner in ("choices", "kinds") and name.owner not in tables:
        return as_dict(spec.get(name.owner))
    require(name.owner, tables, "table")
    if name.kind == "column":
        return compiler.names(name.owner)
    former = tables[name.owner].get("former_rows", ())
    return {*compiler.tables[name.owner], *compiler.catalogs[name.owner], *former}
