"""Giving a definition another name: on the sheet, in formulas, and for characters that exist."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from pyrules.errors import PyrulesError, quoted
from pyrules.game.definitions import in_words
from pyrules.game.kinds import home_of, key_within
from pyrules.game.reading.scanning import Key
from pyrules.make import splicing
from pyrules.make.captions import title_at
from pyrules.make.keywords import keyword_at
from pyrules.make.names import ROW_KINDS, VALUE_KINDS, new_id
from pyrules.make.references import Reference, definition_key, references, with_repeats
from pyrules.make.source import Source, table_at, value_at
from pyrules.make.spreadsheets import all_as_toml, back_to_csv
from pyrules.paths import key_of


def rename(source: Source, key: Key, name: str) -> tuple[Source, Key]:
    """Changes what players see, and the id to match. Also gives the definition's new key.

    Where the id can't safely change, as in a game with mistakes, only the name does.
    """
    if not name:
        raise PyrulesError("Give it a name.")
    if value_at(source.data, key) is None:
        raise PyrulesError("This is no longer in the game.")
    keyword, definition = keyword_at(source.data, key), definition_key(source.data, key)
    if not definition:
        raise PyrulesError("This has no name of its own.")
    id = new_id(source.data, definition[:-1], name, own=definition[-1])
    new_key = key if key[-1].isdecimal() else (*key[:-1], id)
    if not keyword.label_key and keyword.kind != "line":
        return change_id(source, definition, id), new_key
    if key_within(key)[:-1] == ("tables",):
        source = _retitle_sections(source, key, name)
    with suppress(PyrulesError):
        source, key = change_id(source, definition, id), new_key
    if keyword.kind == "line":
        return splicing.put(source, key, name), key
    id, label = definition_key(source.data, key)[-1], (*key, keyword.label_key)
    if name in (id, in_words(id)) and keyword.label_key not in keyword.required:
        return splicing.remove(source, label), key
    return splicing.put(source, label, name), key


def change_id(source: Source, definition: Key, new: str) -> Source:
    """Refused unless the game works both before and after, and every name means what it did."""
    if new == definition[-1]:
        return source
    before, definitions = all_as_toml(source), with_repeats(source.data, definition)
    if problems := before.mentions.problems:
        raise PyrulesError(f"Mend the game’s mistakes before you rename this. {problems[0]}")
    found = {
        each for each in references(before, {definition[-1]}) if each.definition in definitions
    }
    changed = replace_references(before, found, new)
    changed = _log_renames(changed, definitions, new)
    if problems := changed.mentions.problems:
        raise PyrulesError(f"It can’t be called {quoted(new)}. {problems[0]}")
    renamed = [(*each[:-1], new) for each in definitions]
    if _count_mentions(changed, renamed) != _count_mentions(before, definitions):
        raise PyrulesError(f"Some formula would take {quoted(new)} for another thing of that name.")
    return back_to_csv(changed, source)


def replace_references(source: Source, found: Iterable[Reference], new: str) -> Source:
    files = dict(source.files)
    for file, within in groupby(sorted(found), key=lambda each: each.file):
        kept, reached = [], 0
        for reference in within:
            kept.append(files[file][reached : reference.start])
            reached = reference.end
        files[file] = new.join([*kept, files[file][reached:]])
    return source.with_files(files)


def _count_mentions(source: Source, definitions: list[Key]) -> int:
    mentions = (each for found in source.mentions.by_key.values() for each in found)
    return sum(mention.definition in definitions for mention in mentions)


def _retitle_sections(source: Source, table: Key, name: str) -> Source:
    """A table's name is seen as the title of the section that holds it."""
    title = title_at(table, value_at(source.data, table))
    layout = (*home_of(table), "layout")
    for view in table_at(source.data, *layout):
        for at, section in table_at(source.data, *layout, view).items():
            if table_at(section).get("title") == title:
                source = splicing.put(source, (*layout, view, at, "title"), name)
    return source


def _log_renames(source: Source, definitions: list[Key], new: str) -> Source:
    """Logs the renames, so that handing out can tell older characters how to follow them."""
    for definition in definitions:
        if old := _name_in_characters(key_within(definition)):
            rename = {"old": old, "new": re.sub(r"\w+$", new, old)}
            if home := home_of(definition):
                rename["kind"] = home[1]
            source = splicing.append(source, ("renamed",), rename)
    return source


def _name_in_characters(definition: Key) -> str:
    """The name as a game's `renamed` list has it. Empty if characters never refer to it."""
    match definition:
        case (kind, name) if kind in (*VALUE_KINDS, "tables", "moves", "tags"):
            return name
        case ("rulings" | "choices" | "kinds" as kind, name):
            return f"{kind}.{name}"
        case ("tables", table, kind, name) if kind in ROW_KINDS:
            return f"{table}.{name}"
        case ("tables", table, kind, name) if kind in VALUE_KINDS:
            return key_of(table, name)
        case (*owner, "choices", name) if owned := _name_in_characters(tuple(owner)):
            return f"{owned}:{name}"
    return ""
