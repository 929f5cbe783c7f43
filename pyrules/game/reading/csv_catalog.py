"""A spreadsheet's CSV → a catalog's entries as a game file has them, and back."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple
from zlib import crc32

from pyrules.errors import Problem, PyrulesError, did_you_mean, quoted
from pyrules.game.definitions import in_words
from pyrules.game.kinds import table_spec
from pyrules.game.reading.csv_text import (
    BYTE_ORDER_MARK,
    copied_cells_as_saved,
    csv_text,
    unguard_cell,
    with_plain_line_ends,
)
from pyrules.game.reading.labels import EntryLabels
from pyrules.game.typed import fold_name
from pyrules.limits import MAX_CATALOG_ENTRIES, MAX_DESCRIPTION, MAX_GAME_PROBLEMS
from pyrules.schema import as_dict, parse_json

_FIRST, _LAST = ("id", "name"), ("tags", "source", "requires", "grants", "moves", "description")
_MOST_ABOVE = 20  # A title or remarks may stand above the header.
_LEFT_OUT = "#"
_LISTS = {"tags": "[,;\n]", "grants": "[;\n]"}
_MOST_TITLES = 200
_RANGE = re.compile(r"(\d{1,6}) ?[-–] ?(\d{1,6})")


class CsvCatalog(NamedTuple):
    entries: dict[str, dict[str, Any]]
    lines: dict[str, int]
    """Where each entry begins."""
    problems: list[Problem]
    """Each with its line and, for a cell, the path ENTRY.COLUMN."""
    columns: list[str]
    """The keys that the file has a column for, apart from `id`."""
    given_ids: set[str]
    """The ids that stand in the file. The others are made from names."""


def read_catalog(text: str, data: Mapping[str, Any], table: str) -> CsvCatalog:
    """The entries for a table of the game file `data`, with ids where the cells have labels."""
    found, labels = parse_csv(text, table_spec(data, table)), EntryLabels(data, table)
    return found._replace(entries={id: labels.with_ids(each) for id, each in found.entries.items()})


def parse_csv(text: str, table: Mapping[str, Any]) -> CsvCatalog:
    """`table` is the table's part of the game file. The cells are checked with the game."""
    found = CsvCatalog({}, {}, [], [], set())
    try:
        records = _records(text)
        line, titles = next(records, (1, []))
        columns = _columns(titles, line, table, found.problems)
        found.columns.extend(key for key in columns if key not in ("", "id", _LEFT_OUT))
        for line, cells in records if columns else ():
            _read_entry(cells, line, columns, table, found)
            if len(found.entries) > MAX_CATALOG_ENTRIES:
                message = f"A catalog can have {MAX_CATALOG_ENTRIES:,} entries."
                found.problems.append(Problem(message, code="too_large", line=line))
                break
            if len(found.problems) >= MAX_GAME_PROBLEMS:
                break
    except PyrulesError as error:
        found.problems.extend(error.problems)
    found.problems.extend(islice(_unclear_points(text, found, table), MAX_GAME_PROBLEMS))
    found.problems.extend(islice(_ranges_for_dice(found, table), MAX_GAME_PROBLEMS))
    return found


def paste_to_csv(text: str) -> str:
    """Cells that were copied come with tabs. Text with commas or semicolons is CSV already."""
    return copied_cells_as_saved(text) if _from_header(text)[2] == "\t" else text


def column_titles(table: Mapping[str, Any]) -> dict[str, str]:
    """Each column's title: its label or, where that would mean another column, its id."""
    keys = _keys_by_title(table)
    labels = _column_labels(table).items()
    return {id: label if keys[fold_name(label)] == id else in_words(id) for id, label in labels}


def unknown_columns(text: str, table: Mapping[str, Any]) -> dict[str, list[str]]:
    """The filled cells under each title that the table has no column for."""
    with suppress(PyrulesError, ValueError):
        (_, titles), *records = _records(text)
        keys = _keys_by_title(table)
        return {
            title: [unguard_cell(cells[at]) for _, cells in records if any(cells[at : at + 1])]
            for at, title in enumerate(titles[:_MOST_TITLES])
            if title and not title.startswith(_LEFT_OUT) and fold_name(title) not in keys
        }
    return {}


def entry_lines(text: str) -> dict[str, int]:
    """Where each entry begins, in a file that `parse_csv` finds nothing wrong with."""
    with suppress(PyrulesError, ValueError):
        (_, titles), *_ = _records(text)
        return parse_csv(text, {"inputs": dict.fromkeys(fold_name(t) for t in titles)}).lines
    return {}


def is_csv(file: str) -> bool:
    return file.lower().endswith(".csv")


def table_of(file: str) -> str:
    return fold_name(PurePath(file).stem).replace(" ", "_")


def as_csv(entries: Mapping[str, Mapping[str, Any]]) -> str:
    """What `parse_csv` reads back. No cell is a formula to a spreadsheet."""
    used = dict.fromkeys(key for entry in entries.values() for key in entry)
    columns = [*_FIRST, *(key for key in used if key not in _FIRST + _LAST)]
    columns += [key for key in _LAST if key in used]
    rows = (
        [id, *(cell_text(key, entry.get(key, "")) for key in columns[1:])]
        for id, entry in entries.items()
    )
    return csv_text([columns, *rows])


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    """The lines that have something in them, each with its number."""
    text, skipped, delimiter = _from_header(text)
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=delimiter != "\t",
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line + skipped, cells
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"This can't be read as CSV: {error}. Check its quotes."
        if "field limit" in str(error):
            message = f"A cell can have {MAX_DESCRIPTION:,} characters. Is a quote left open?"
        raise PyrulesError.of([Problem(message, code="unreadable", line=line + skipped)]) from None


def _from_header(text: str) -> tuple[str, int, str]:
    """The text from the line that names the columns on, the lines above, and its delimiter."""
    text = text.removeprefix(BYTE_ORDER_MARK)
    lines = list(StringIO(re.sub(r"\n```\s*\Z", "\n", text), newline=""))
    for number, line in enumerate(lines[:_MOST_ABOVE]):
        # On a tie the tab wins, so that a single pasted column keeps the commas in its names.
        delimiter = max("\t,;", key=re.sub('"[^"]*"', "", line).count)
        if {fold_name(title.strip(' "\r\n')) for title in line.split(delimiter)} & set(_FIRST):
            return "".join(lines[number:]), number, delimiter
    return "", 0, ","


def _columns(
    titles: Sequence[str], line: int, table: Mapping[str, Any], problems: list[Problem]
) -> list[str]:
    """The key under each title, which is a column's id or label. Empty if any is wrong."""
    known = _keys_by_title(table)
    columns: list[str] = []
    for title in titles[:_MOST_TITLES]:
        column = known.get(fold_name(title), "")
        if title and not column and not title.startswith("#"):
            advice = did_you_mean(title, known) or f" The columns are: {_usual_titles(table)}."
            message = f"There is no column called {quoted(title)}.{advice}"
            message += " To leave a column out, start its title with #."
            problems.append(Problem(message, code="unknown_name", subject=title, line=line))
        elif column and column in columns:
            problems.append(Problem(f"The column {quoted(title)} appears twice.", line=line))
        columns.append(_LEFT_OUT if title.startswith("#") else column)
    if not {"id", "name"} & set(columns):
        message = "The first line names the columns, and one of them is “name”."
        problems[:] = [Problem(message, code="missing", line=line)]
    return [] if problems else columns


def _column_specs(table: Mapping[str, Any]) -> dict[str, Any]:
    return as_dict(table.get("inputs")) | as_dict(table.get("rules"))


def _column_labels(table: Mapping[str, Any]) -> dict[str, str]:
    specs = _column_specs(table)
    return {id: str(as_dict(spec).get("label", in_words(id))) for id, spec in specs.items()}


def _keys_by_title(table: Mapping[str, Any]) -> dict[str, str]:
    labels = _column_labels(table)
    by_label = {fold_name(label): id for id, label in labels.items()}
    return by_label | {fold_name(id): id for id in (*labels, *_FIRST, *_LAST)}


def _usual_titles(table: Mapping[str, Any]) -> str:
    inputs = as_dict(table.get("inputs"))
    labels = (title for id, title in column_titles(table).items() if id in inputs)
    return ", ".join(["Name", *labels, "Description", "Tags", "Requires", "Grants", "Source"])


def _read_entry(
    cells: Sequence[str],
    line: int,
    columns: Sequence[str],
    table: Mapping[str, Any],
    found: CsvCatalog,
) -> None:
    pairs = zip(columns, cells, strict=False)
    entry = {key: cell_value(key, cell, table) for key, cell in pairs if key and cell}
    entry.pop(_LEFT_OUT, None)
    is_sum = "id" not in entry and fold_name(entry.get("name", "")) in ("total", "totals")
    given_id = entry.pop("id", "")
    id = given_id or entry_id(entry.get("name", ""))
    stray = [cell for at, cell in enumerate(cells) if cell and not any(columns[at : at + 1])]
    if stray:
        message = f"{quoted(stray[0])} is under no column. Put a cell with commas in quotes."
    elif not id:
        message = "This line has no name."
    elif is_sum:
        message = "This looks like a line of sums. Remove it or, if it is an entry, give it an id."
    elif id in found.entries:
        message = f"Line {found.lines[id]} has this name or id too. Give each an id of its own."
    else:
        found.entries[id], found.lines[id] = entry, line
        if given_id:
            found.given_ids.add(id)
        return
    found.problems.append(Problem(message, id if stray or not id else f"{id}.name", line=line))


def _unclear_points(text: str, found: CsvCatalog, table: Mapping[str, Any]) -> Iterator[Problem]:
    """Finds ambiguous numbers. In a file with decimal commas, a point may mark thousands."""
    numbers = [
        name
        for name, spec in as_dict(table.get("inputs")).items()
        if isinstance(spec, dict) and spec.get("type", "number") == "number"
    ]
    cells = [
        (id, name, str(e[name])) for id, e in found.entries.items() for name in numbers if name in e
    ]
    unclear = [cell for cell in cells if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", cell[2])]
    if unclear and (_from_header(text)[2] == ";" or any("," in cell for *_, cell in cells)):
        for id, name, cell in unclear:
            readings = f"{cell.replace('.', '')} or {cell}0"
            message = f"{quoted(cell)} can be read in two ways. Write {readings}."
            yield Problem(message, f"{id}.{name}", line=found.lines[id])


def _ranges_for_dice(found: CsvCatalog, table: Mapping[str, Any]) -> Iterator[Problem]:
    """Finds ranges such as 1-6, which older games write for 1d6 and would read as subtraction."""
    types = {id: as_dict(spec).get("type") for id, spec in _column_specs(table).items()}
    rules = as_dict(table.get("rules"))
    columns = [
        id for id, type in types.items() if type == "dice" or (id in rules and type != "text")
    ]
    for id, entry in found.entries.items():
        for column in columns:
            match = _RANGE.fullmatch(str(entry.get(column, "")))
            if match and (low := int(match[1])) < (high := int(match[2])):
                roll = f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")
                message = f"{quoted(match[0])} would be a subtraction. Write dice, such as {roll}."
                yield Problem(message, f"{id}.{column}", line=found.lines[id])


def cell_value(key: str, cell: str, table: Mapping[str, Any]) -> Any:
    cell = with_plain_line_ends(unguard_cell(cell))
    if cell[0] in "[{" and key in (*_LISTS, "requires", "moves", *as_dict(table.get("rules"))):
        with suppress(PyrulesError):  # If it isn't JSON, it may be a formula.
            return parse_json(cell)
    if key in _LISTS:
        return [item.strip() for item in re.split(_LISTS[key], cell) if item.strip()]
    return cell


def cell_text(key: str, value: object) -> str:
    if key in _LISTS and isinstance(value, list) and _are_plain(value, _LISTS[key]):
        value = "; ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _are_plain(items: list[object], separators: str) -> bool:
    return all(isinstance(item, str) and not re.search(separators, item) for item in items)


def entry_id(name: str) -> str:
    """An id that depends on the name alone, so that sorting the lines changes no character.

    Characters store these ids, so this can never follow a change in `letters`.
    """
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall(r"[^\W_]+", plain.replace("+", " plus "))
    id = "_".join(word for word in words if word.isascii())
    if not name or (len(id) <= 50 and id == "_".join(words) and id[:1].isalpha()):
        return id
    return f"{id[:50] if id[:1].isalpha() else 'entry'}_{crc32(plain.encode()):08x}"
