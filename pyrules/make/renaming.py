"""Giving a definition another id: wherever it is named, and for the characters that exist."""

import re
from itertools import groupby

from pyrules.errors import PyrulesError, quoted
from pyrules.game.reading.scanning import Key
from pyrules.make import splicing
from pyrules.make.names import ROW_KINDS, VALUE_KINDS
from pyrules.make.references import Reference, references, with_repeats
from pyrules.make.source import Source, children, table_at
from pyrules.make.spreadsheets import all_as_toml, back_to_csv
from pyrules.paths import key_of


def rename(source: Source, definition: Key, new: str) -> Source:
    """Refused unless the game works both before and after, and every name means what it did."""
    siblings = table_at(source.data, *definition[:-1])
    ids = {key: id_of((*definition[:-1], key), each) for key, each in siblings.items()}
    old = ids.get(definition[-1], definition[-1])
    definition, renamed = (*definition[:-1], old), (*definition[:-1], new)
    if new == old:
        return source
    if new in ids.values():
        raise PyrulesError(f"Something else here is called {quoted(new)}.")
    if problem := _problem(source):
        raise PyrulesError(f"Mend the game’s mistakes before you rename anything. {problem}")
    searched = all_as_toml(source)
    found, files = _mentions(searched, definition), dict(searched.files)
    if not found:
        raise PyrulesError(f"{quoted(old)} is no longer in the game.")
    for file, within in groupby(sorted(found), key=lambda each: each.file):
        starts = [each.start for each in within]
        kept = zip([0, *(start + len(old) for start in starts)], [*starts, None], strict=True)
        files[file] = new.join(files[file][start:end] for start, end in kept)
    replaced = Source.of(files)
    changed = back_to_csv(replaced, source)
    for each in with_repeats(source.data, definition):
        changed = _recorded(changed, each, (*each[:-1], new))
    if problem := _problem(changed):
        raise PyrulesError(f"It can’t be called {quoted(new)}. {problem}")
    if len(_mentions(replaced, renamed)) != len(found):
        raise PyrulesError(f"Some formula would take {quoted(new)} for another thing of that name.")
    return changed


def _mentions(source: Source, definition: Key) -> set[Reference]:
    return {
        found
        for each in with_repeats(source.data, definition)
        for found in references(source, each)
    }


def id_of(key: Key, value: object) -> str:
    """An outcome or a stage is in a list, and has its id inside it."""
    return str(children(value).get("id", "")) if key[-1].isdecimal() else key[-1]


def forget(source: Source, definition: Key) -> Source:
    """Drops the earlier names of a definition that is gone."""
    for name in _earlier_names(source, _name_in_characters(definition)):
        source = splicing.remove(source, ("renames", name))
    return source


def _earlier_names(source: Source, name: str) -> list[str]:
    names = [name]
    for old, new in reversed(table_at(source.data, "renames").items()):
        names += [old] if new in names else []
    return names[1:]


def _problem(source: Source) -> str:
    try:
        source.game  # noqa: B018
    except PyrulesError as error:
        return str(error.problems[0])
    return ""


def _recorded(source: Source, before: Key, after: Key) -> Source:
    """A character is renamed when its version is not the game's, so the version moves on too."""
    old, new = _name_in_characters(before), _name_in_characters(after)
    if not old:
        return source
    if new in _earlier_names(source, old):
        source = splicing.remove(source, ("renames", new))
    source = splicing.put(source, ("renames", old), new)
    version = str(source.data.get("version", "1"))
    raised = re.sub(r"\d{1,9}$", lambda number: str(int(number[0]) + 1), version)
    return splicing.put(source, ("version",), raised if raised != version else f"{version}.1")


def _name_in_characters(definition: Key) -> str:
    """As `renames` writes it. Empty for what no character refers to, such as a function."""
    match definition:
        case (kind, name) if kind in (*VALUE_KINDS, "tables", "moves", "tags"):
            return name
        case ("rulings", name):
            return f"rulings.{name}"
        case ("tables", table, kind, name) if kind in ROW_KINDS:
            return f"{table}.{name}"
        case ("tables", table, kind, name) if kind in VALUE_KINDS:
            return key_of(table, name)
        case (*owner, "choices", name) if owned := _name_in_characters(tuple(owner)):
            return f"{owned}:{name}"
    return ""
