"""Checking a game's other kinds of sheet. Each is checked as a game of its own."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, cast

from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula import nodes
from pyrules.formula.scope import TARGET, Formula, OtherSheet
from pyrules.formula.values import FLAG, Row
from pyrules.game.checking.compiler import GameCompiler, TooMuchError
from pyrules.game.checking.naming import RESERVED
from pyrules.game.definitions import CHARACTER, About, in_words
from pyrules.game.spec import KindSpec
from pyrules.game.spec.values import ModifierSpec
from pyrules.schema import validate


def kinds_in_order(whole: GameCompiler) -> list[str]:
    """Each kind after those that it refers to."""
    kinds = whole.spec.get("kinds", {})
    for name in kinds.keys() & {*RESERVED, TARGET, CHARACTER}:
        whole.report(f"{quoted(name)} is a reserved word. Choose another id.", f"kinds.{name}")
    refers_to = {name: kind.get("refers_to", ()) for name, kind in kinds.items()}
    try:
        order = list(TopologicalSorter(refers_to).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        message = f"These sheets refer to each other in a circle: {' → '.join(circle)}."
        whole.report(message, f"kinds.{circle[0]}.refers_to")
        raise TooMuchError from None
    return [name for name in order if name in kinds]


def declare_references(
    compiler: GameCompiler, kinds: Mapping[str, KindSpec], checked: Mapping[str, GameCompiler]
) -> None:
    """Lets the compiler's formulas and steps name the sheets that it refers to."""
    for name in compiler.spec.get("refers_to", ()):
        with compiler.at("refers_to"):
            if name == CHARACTER:
                raise PyrulesError(
                    "Characters refer to other sheets. None can refer back, as that is a circle."
                )
            require(name, kinds, "kind of sheet called")
            if name in compiler.names("") or name in compiler.tables:
                raise PyrulesError(f"{quoted(name)} is the id of a value or table too.")
            label = kinds[name].get("label", in_words(name))
            compiler.sheets[name] = OtherSheet(f"the {label.lower()}", checked[name])


def check_receiver(compiler: GameCompiler, receiver: object) -> None:
    """A grant's `on` must name a kind of sheet that refers to the one which grants it."""
    whole = compiler.whole.spec
    every: Mapping[str, Mapping[str, Any]] = {CHARACTER: whole, **whole.get("kinds", {})}
    holders = [name for name, spec in every.items() if compiler.kind in spec.get("refers_to", ())]
    require(str(receiver), holders, "sheet that refers to this one called")


def received_grants(compiler: GameCompiler) -> Iterator[tuple[str, About, ModifierSpec, Formula]]:
    """What other sheets' entries grant this one: the place, words, modifier and its condition."""
    for sheet, (label, other) in compiler.sheets.items():
        for table, spec in cast(GameCompiler, other).spec.get("tables", {}).items():
            for id, entry in spec.get("catalog", {}).items():
                name = other.catalogs[table][id]
                for index, grant in enumerate(entry.get("grants", ())):
                    if not isinstance(grant, dict) or grant.get("on") != compiler.kind:
                        continue
                    path, modifier = f"kinds.{sheet}.tables.{table}.catalog.{id}", None
                    with compiler.at(path := f"{path}.grants.{index}"):
                        rest = {key: part for key, part in grant.items() if key != "on"}
                        modifier = validate(ModifierSpec, rest)
                    if modifier:
                        noun = label.removeprefix("the ")
                        about = About(modifier.get("label", f"{name} ({noun})"))
                        yield path, about, modifier, _has(sheet, label, Row.of(table, id), name)


def _has(sheet: str, label: str, entry: Row, name: str) -> Formula:
    """Whether there is such a sheet, and it has the entry."""
    is_there = nodes.Known(nodes.Elsewhere(sheet, label, nodes.Constant(True, ""), ()))
    has = nodes.Elsewhere(sheet, label, nodes.Has(entry, name), ())
    return Formula(nodes.Logic("and", (is_there, has)), FLAG, "", 6, 4, (), (), ())
