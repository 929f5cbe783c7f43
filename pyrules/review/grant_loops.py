"""Finding the grants that depend on themselves, which shows only once their entries are picked."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pyrules.errors import Problem, PyrulesError
from pyrules.formula.values import Cycle, Row
from pyrules.game.definitions import CatalogEntry, Game
from pyrules.sheet import edits
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import reason_text


def grant_loops(game: Game, characters: Iterable[Sheet]) -> list[Problem]:
    """Gives each character every entry that grants something, and names the loops that arise."""
    entries = [
        entry
        for table in game.tables.values()
        for entry in table.catalog.values()
        if entry.grants or entry.modifiers
    ]
    found: dict[str, Problem] = {}
    for sheet in characters if entries else ():
        for picks in _selections(game, entries):
            with suppress(PyrulesError):  # There are more such entries than one character can hold.
                for problem in _loops(_with_picks(sheet, picks)):
                    found.setdefault(problem.path, problem)
    return list(found.values())


def _selections(game: Game, entries: Sequence[CatalogEntry]) -> Iterator[list[CatalogEntry]]:
    """Sets of entries that together cover every entry, with one each from a `single` table.

    An entry is also tried with only its grantors, since picking it leaves its grant untried.
    """
    granted = {grant.entry for entry in entries for grant in entry.grants if grant.when}
    for group in (entries, [entry for entry in entries if entry.key not in granted]):
        rivals: dict[str, list[CatalogEntry]] = {}
        for entry in group:
            is_single = game.tables[entry.key.table].single
            rivals.setdefault(entry.key.table if is_single else entry.key, []).append(entry)
        for turn in range(max(map(len, rivals.values()), default=0)):
            yield [options[turn % len(options)] for options in rivals.values()]
        if not granted:
            return


def _with_picks(sheet: Sheet, picks: Iterable[CatalogEntry]) -> Sheet:
    checked, character = sheet.evaluation.checked, sheet.character
    for entry in picks:
        character = edits.with_row(checked, character, entry.key.table, {"entry": entry.key.id})
    return sheet.edited(character)


def _loops(sheet: Sheet) -> Iterator[Problem]:
    evaluation = sheet.evaluation
    checked = evaluation.checked
    for path in (*checked.grantors, *checked.own_cells.keys() & set(evaluation.paths())):
        loop = evaluation.result(path)[0]
        if isinstance(loop, Cycle) and (entry := _entry_behind(sheet, loop)):
            message = f"What this grants makes a loop. {reason_text(loop, checked)}"
            yield Problem(message, f"tables.{entry.table}.catalog.{entry.id}")


def _entry_behind(sheet: Sheet, loop: Cycle) -> Row | None:
    """The entry that grants a row in the loop or, failing that, a modifier from one to another."""
    checked = sheet.evaluation.checked
    for path in sorted(loop.paths):
        for grantor, when in checked.grantors.get(Row(path), ()):
            if when:
                return checked.picks[grantor].key
    for entry in checked.picks.values():
        for key, modifier in entry.modifiers:
            formulas = filter(None, [modifier.when, modifier.amount])
            reads = {read for formula in formulas for read in formula.reads}
            if key in loop.paths and not reads.isdisjoint(loop.paths):
                return entry.key
    return None
