"""The entries of a draft that stand in a CSV file. It has no comments, so a change rewrites it."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.game.kinds import all_tables, key_within, table_key
from pyrules.game.reading.csv_catalog import CsvCatalog, as_csv, is_csv, read_catalog, table_of
from pyrules.game.reading.scanning import Key
from pyrules.make.source import Source
from pyrules.make.toml_text import key_text, pair_text

_AS_TOML = ".as.toml"


def line_in_csv(source: Source, key: Key) -> tuple[str, int] | None:
    """The file and line of the entry that `key` lies in, if that is in a CSV file."""
    for file in filter(is_csv, source.files):
        catalog = _catalog_key(file)
        if key[: len(catalog)] == catalog and len(key) > len(catalog):
            id, lines = key[len(catalog)], _read(source, file).lines
            return (file, lines[id]) if id in lines else None
    return None


def put_in_csv(source: Source, file: str, key: Key, value: Any) -> Source:
    """Sets `key` in the CSV file. A `value` of None removes it."""
    holder: Any = (entries := _entries(source, file))
    for part in key_within(key)[3:-1]:
        holder = holder[int(part)] if isinstance(holder, list) else holder.setdefault(part, {})
    if isinstance(holder, list):
        holder[int(key[-1]) : int(key[-1]) + 1] = [] if value is None else [value]
    elif value is None:
        holder.pop(key[-1], None)
    else:
        holder[key[-1]] = value
    return source.with_file(file, _text(entries))


def entries_in_csv(source: Source, table: str) -> dict[str, Any]:
    return _entries(source, file) if (file := _file_of(source, table)) in source.files else {}


def with_entries_in_csv(source: Source, table: str, entries: dict[str, Any]) -> Source:
    if entries == entries_in_csv(source, table):
        return source
    return source.with_file(_file_of(source, table), _text(entries))


def relabelled(source: Source, change: Callable[[Source], Source]) -> Source:
    """Changes a label. If a CSV file goes by the old one, it is first rewritten with ids."""
    entries = {file: _entries(source, file) for file in filter(is_csv, source.files)}
    with suppress(PyrulesError):
        changed = change(source)
        if all(_entries(changed, file) == each for file, each in entries.items()):
            return changed
    return change(source.with_files(source.files | {f: _text(e) for f, e in entries.items()}))


def all_as_toml(source: Source) -> Source:
    """The same game with each CSV file as TOML, in which names can be found and replaced."""
    files = {name: text for name, text in source.files.items() if not is_csv(name)}
    for file in filter(is_csv, source.files):
        lines = [f"[{key_text(_catalog_key(file))}]"]
        lines += (pair_text((id,), entry) for id, entry in _entries(source, file).items())
        files[file + _AS_TOML] = "\n".join(lines)
    return source.with_files(files)


def back_to_csv(changed: Source, original: Source) -> Source:
    """Reverses `all_as_toml`. A file whose entries are unchanged stays as it was typed."""
    files = {}
    for name, text in changed.files.items():
        if not name.endswith(_AS_TOML):
            files[name] = text
            continue
        file = name.removesuffix(_AS_TOML)
        if not (tables := all_tables(tomllib.loads(text))):
            continue  # Its table or catalog was removed.
        ((table, part),) = tables.items()
        is_same = part["catalog"] == _entries(original, file)
        text = original.files[file] if is_same else _text(part["catalog"])
        files[file if table == table_of(file) else f"{table}.csv"] = text
    return changed.with_files(files)


def _file_of(source: Source, table: str) -> str:
    files = (file for file in source.files if is_csv(file) and table_of(file) == table)
    return next(files, f"{table}.csv")


def _entries(source: Source, file: str) -> dict[str, Any]:
    return _read(source, file).entries


def _read(source: Source, file: str) -> CsvCatalog:
    return read_catalog(source.files[file], source.data, table_of(file))


def _catalog_key(file: str) -> Key:
    return (*table_key(table_of(file)), "catalog")


def _text(entries: dict[str, Any]) -> str:
    return as_csv(entries).replace("\r\n", "\n")
