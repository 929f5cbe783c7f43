"""Adding to a game's catalog from a spreadsheet, and exporting to one."""

from collections.abc import Iterable
from typing import Any

from pyrules.errors import Problem, PyrulesError, require
from pyrules.game.checking.assembly import assemble
from pyrules.game.definitions import Game
from pyrules.game.overlay import apply_overlays
from pyrules.game.reading.csv_catalog import as_csv, parse_csv
from pyrules.limits import MAX_GAME_BYTES


def read_catalog(text: str, game: Game, table: str) -> tuple[dict[str, Any], list[Problem]]:
    """The entries by id, and each problem with its line and, for a cell, ENTRY.COLUMN."""
    require(table, game.tables, "table called")
    if len(text) > MAX_GAME_BYTES:
        raise PyrulesError(f"A catalog can have {MAX_GAME_BYTES:,} characters.", code="too_large")
    entries, lines, problems = parse_csv(text, game.spec["tables"][table])
    data, _ = apply_overlays(game.spec, [("", {"tables": {table: {"catalog": entries}}})])
    try:
        assemble(data, functions=game.functions)
    except PyrulesError as error:
        for problem in error.problems:
            path = problem.path.removeprefix(f"tables.{table}.catalog.")
            id, column, *_ = *path.split("."), ""
            cell = f"{id}.{'id' if not column and id in lines else column}".rstrip(".")
            problems.append(problem._replace(path=cell, line=lines.get(id, 0)))
    return entries, sorted(problems, key=lambda problem: problem.line)


def write_catalog(game: Game, table: str, ids: Iterable[str] | None = None) -> str:
    require(table, game.tables, "table called")
    entries = game.spec["tables"][table].get("catalog", {})
    return as_csv(entries if ids is None else {id: entries[id] for id in ids})
