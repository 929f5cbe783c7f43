"""Checking a game's other kinds of sheet. Each is checked as a game of its own."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, cast

from pyrules.errors import PyrulesError, quoted, require
from pyrules.formula import nodes
from pyrules.formula.scope import TARGET, Formula, OtherSheet, Scope
from pyrules.formula.values import FLAG, Row
from pyrules.game.checking.compiler import GameCompiler, TooMuchError
from pyrules.game.checking.naming import RESERVED
from pyrules.game.definitions import CHARACTER, LEVEL, About
from pyrules.game.kinds import noun_of
from pyrules.game.spec import KindSpec
from pyrules.game.spec.values import ModifierSpec
from pyrules.schema import validate

_NO_MODIFIER = {"entry", "choose"}


class ReceivedGrant(NamedTuple):
    path: str
    about: About
    modifier: ModifierSpec
    conditions: list[Formula]
    """What the other sheet must have, as players are told."""
    is_there: Formula
    """Whether there is such a sheet, and it has the entry."""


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
            compiler.sheets[name] = OtherSheet(f"the {noun_of(name, kinds[name])}", checked[name])
    for name in {CHARACTER, *kinds} - {compiler.kind, *compiler.sheets} if kinds else ():
        compiler.unreadable_sheets[name] = (
            f"This sheet can't read those that refer to it. Give it an input, and have the {name} "
            f'set that in a step with on = "{compiler.kind}".'
            if name == CHARACTER or name in _holders(compiler)
            else f'To read the {name}, give this sheet refers_to = ["{name}"].'
        )


def check_receiver(compiler: GameCompiler, grant: Mapping[str, object]) -> None:
    """A grant's `on` must name a kind of sheet that refers to the one which grants it."""
    receiver = str(grant["on"])
    if receiver in compiler.sheets:
        raise PyrulesError(
            f"Many may share one {receiver}, so it takes no grants from them. "
            f'Give it a modifier in a step with on = "{receiver}".'
        )
    require(receiver, _holders(compiler), "sheet that refers to this one called")
    if grant.keys() & _NO_MODIFIER:
        raise PyrulesError(
            "Another sheet can only be granted a modifier. To unlock a move there, "
            f'give that move shown = "{compiler.kind} and has({compiler.kind}.TABLE.ENTRY)".'
        )


def _holders(compiler: GameCompiler) -> list[str]:
    whole = compiler.whole.spec
    every: Mapping[str, Mapping[str, Any]] = {CHARACTER: whole, **whole.get("kinds", {})}
    return [name for name, spec in every.items() if compiler.kind in spec.get("refers_to", ())]


def received_grants(compiler: GameCompiler) -> list[ReceivedGrant]:
    """The modifiers that other sheets' entries grant this one. Their formulas are this sheet's."""
    received = []
    for sheet, (label, other) in compiler.sheets.items():
        for entry, index, grant in _grants_to(compiler.kind, cast(GameCompiler, other)):
            path = f"kinds.{sheet}.tables.{entry.table}.catalog.{entry.id}.grants.{index}"
            name, level = other.catalogs[entry.table][entry.id], grant.get(LEVEL)
            with compiler.at(path):
                rest = {key: part for key, part in grant.items() if key not in ("on", LEVEL)}
                modifier = validate(ModifierSpec, rest)
                about = About(modifier.get("label", f"{name} ({label.removeprefix('the ')})"))
                has = nodes.Elsewhere(sheet, label, nodes.Has(entry, name), ())
                exists = nodes.Known(nodes.Elsewhere(sheet, label, nodes.Constant(True, ""), ()))
                is_there, conditions = _flag(nodes.Logic("and", (exists, has))), [_flag(has)]
                # The granting sheet reports a level that makes no sense.
                if type(level) is int and LEVEL in other.names(entry.table):
                    reached = f"{sheet}.{entry}.{LEVEL} >= {level}"
                    conditions.append(compiler.formula(reached, LEVEL, Scope(compiler), FLAG))
                received.append(ReceivedGrant(path, about, modifier, conditions, is_there))
    return received


def _grants_to(kind: str, giver: GameCompiler) -> Iterator[tuple[Row, int, dict[str, Any]]]:
    for table, spec in giver.spec.get("tables", {}).items():
        for id, entry in spec.get("catalog", {}).items():
            for index, grant in enumerate(entry.get("grants", ())):
                is_for_it = isinstance(grant, dict) and grant.get("on") == kind
                if is_for_it and not grant.keys() & _NO_MODIFIER:
                    yield Row.of(table, id), index, grant


def _flag(tree: nodes.Node) -> Formula:
    return Formula(tree, FLAG, "", 6, 4, (), (), ())
