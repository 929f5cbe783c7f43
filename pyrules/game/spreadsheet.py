"""What a spreadsheet does to a catalog, in a draft or a campaign, and exporting to one.

A line with an entry's id or name changes that entry. A column that is absent changes nothing, and
a cell that is empty clears its value.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pyrules.errors import Problem, PyrulesError
from pyrules.formula.functions import Function
from pyrules.game.checking.assembly import assemble
from pyrules.game.definitions import in_words
from pyrules.game.kinds import Key, as_game, home_of, table_key, table_spec
from pyrules.game.reading.csv_catalog import as_csv, cell_text, read_catalog, unknown_columns
from pyrules.game.typed import fold_name
from pyrules.letters import id_for
from pyrules.limits import MAX_GAME_BYTES
from pyrules.paths import split_key
from pyrules.schema import as_dict

Entry = dict[str, Any]
ColumnKind = Literal["inputs", "rules"]

_KINDS_OF_COLUMN = ("inputs", "rules", "ladders", "moves")
_CELL_PATTERNS = {
    "number": r"[-+−]?\d+([.,]\d+)?",
    "dice": r"(\d*d\d+|\d+)( ?[-+] ?(\d*d\d+|\d+))*",
}


class CatalogChange(NamedTuple):
    before: Mapping[str, Entry]
    """The whole catalog as it was."""
    entries: dict[str, Entry]
    """Each entry that has a line, whole, as it will be."""
    added_columns: dict[str, dict[str, Any]]
    """Their definitions, by id."""
    unknown_titles: list[str]
    """The columns that the table lacks, whether or not they are being added."""
    table: dict[str, Any]
    """The table's part of the game file, with the added columns."""
    problems: list[Problem]
    """Each with its line and, for a cell, the path ENTRY.COLUMN."""


def catalog_change(
    data: Mapping[str, Any],
    table: str,
    text: str,
    add_columns: Collection[str] = (),
    column_kind: ColumnKind = "inputs",
    functions: Mapping[str, Function] = {},
    *,
    checks_game: bool = True,
) -> CatalogChange:
    """`data` is a game file's, and `add_columns` are the titles to make columns of.

    Without `checks_game`, the problems are only those of reading the cells.
    """
    key, spec = table_key(table), table_spec(data, table)
    if len(text) > MAX_GAME_BYTES:
        raise PyrulesError(f"A catalog can have {MAX_GAME_BYTES:,} characters.", code="too_large")
    unknown = unknown_columns(text, spec)
    sheet = as_game(data, home_of(key))
    taken = {*as_dict(sheet.get("inputs")), *as_dict(sheet.get("rules"))}
    taken |= {id for kind in _KINDS_OF_COLUMN for id in as_dict(spec.get(kind))}
    added: dict[str, dict[str, Any]] = {}
    for title, cells in unknown.items():
        if title in add_columns:
            added[id_for(title, {*taken, *added})] = _new_column(title, cells, column_kind)
    spec = spec | {column_kind: as_dict(spec.get(column_kind)) | added}

    read = read_catalog(text, _with_value(data, key, spec), table)
    before = {id: as_dict(entry) for id, entry in as_dict(spec.get("catalog")).items()}
    named = {fold_name(entry_name(id, entry)): id for id, entry in before.items()}
    entries: dict[str, Entry] = {}
    lines: dict[str, int] = {}
    for line_id, line in read.entries.items():
        id = line_id if line_id in read.given_ids else named.get(fold_name(line["name"]), line_id)
        if id in entries:
            message = f"Line {lines[id]} is about this entry too."
            read.problems.append(Problem(message, f"{id}.name", line=read.lines[line_id]))
        else:
            entries[id] = _changed_entry(id, before.get(id), line, read.columns, spec)
            lines[id] = read.lines[line_id]

    after, problems = _with_value(data, key, spec | {"catalog": before | entries}), read.problems
    if checks_game:
        problems += _new_problems(data, after, table, lines, functions)
    problems.sort(key=lambda problem: problem.line)
    return CatalogChange(before, entries, added, list(unknown), spec, problems)


def entry_name(id: str, entry: Mapping[str, Any]) -> str:
    return str(entry.get("name", in_words(id)))


def export_catalog(data: Mapping[str, Any], table: str) -> str:
    catalog = as_dict(table_spec(data, table).get("catalog"))
    entries = {id: as_dict(entry) for id, entry in catalog.items()}
    return as_csv({id: entry | {"name": entry_name(id, entry)} for id, entry in entries.items()})


def _with_value(data: Mapping[str, Any], key: Key, value: Any) -> dict[str, Any]:
    return {**data, key[0]: _with_value(data[key[0]], key[1:], value) if key[1:] else value}


def _new_column(title: str, cells: Sequence[str], kind: ColumnKind) -> dict[str, Any]:
    fitting = (
        type
        for type, pattern in _CELL_PATTERNS.items()
        if cells and all(re.fullmatch(pattern, cell[:100]) for cell in cells)
    )
    column: dict[str, Any] = {"label": title, "type": next(fitting, "text")}
    if kind == "inputs" and column["type"] == "number" and re.search("[.,]", "".join(cells)):
        column["fractions"] = True
    return column


def _changed_entry(
    id: str, old: Entry | None, line: Entry, columns: Sequence[str], table: Mapping[str, Any]
) -> Entry:
    """The entry with a line's cells applied. Unchanged cells keep their form: 3 stays a number."""
    entry = dict(old or {})
    shown = entry if old is None else entry | {"name": entry_name(id, entry)}
    for column in columns:
        if _is_same(column, line.get(column, ""), shown.get(column, "")):
            continue
        if column in line:
            entry[column] = _as_formula(line[column], as_dict(table.get("rules")).get(column))
        else:
            del entry[column]
    return entry


def _is_same(column: str, cell: object, value: object) -> bool:
    typed, held = (cell_text(column, each).strip() for each in (cell, value))
    # Spreadsheets save true as TRUE.
    return typed == held or (held in ("true", "false") and typed.lower() == held)


def _as_formula(cell: Any, rule: object) -> Any:
    """Turns a decimal comma into a point for a rule's formula. "1,200" is ambiguous, and stays."""
    is_number = as_dict(rule).get("type") == "number" and re.fullmatch(r"-?\d+,\d\d?", str(cell))
    return cell.replace(",", ".") if is_number else cell


def _new_problems(
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    table: str,
    lines: Mapping[str, int],
    functions: Mapping[str, Function],
) -> list[Problem]:
    """A draft may have mistakes already, and those don't stop a spreadsheet."""
    problems = _problems_of(after, functions) if lines else ()
    earlier = set(_problems_of(before, functions)) if problems else set()
    found, catalog = [], ".".join((*table_key(table), "catalog."))
    for problem in problems:
        id, column, *_ = *split_key(problem.path.removeprefix(catalog)), ""
        if problem not in earlier:
            cell = f"{id}.{column or 'id'}" if id in lines else problem.path
            found.append(problem._replace(path=cell, line=lines.get(id, 0)))
    return found


def _problems_of(data: Mapping[str, Any], functions: Mapping[str, Function]) -> Sequence[Problem]:
    try:
        assemble(dict(data), functions=functions)
    except PyrulesError as error:
        return error.problems
    return ()
