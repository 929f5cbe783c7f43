"""What a form can do to a draft."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError, quoted
from pyrules.game.checking.naming import RESERVED
from pyrules.game.definitions import in_words
from pyrules.game.reading.scanning import Key
from pyrules.make import placing, renaming, splicing
from pyrules.make.ids import id_for
from pyrules.make.keywords import Keyword, keyword_at
from pyrules.make.names import Names
from pyrules.make.removing import removed
from pyrules.make.source import Source, children, table_at, value_at
from pyrules.make.spreadsheets import with_pasted
from pyrules.make.starters import NewPart, starters_for

_WHOLE = re.compile(r"[-+]?(0|[1-9]\d{0,14})", re.ASCII)
_DECIMAL = re.compile(r"[-+]?\d{1,9}\.\d{1,6}", re.ASCII)
_FLAGS = {"true": True, "false": False}
_SHOWN_KINDS = ("inputs", "rules", "ladders", "moves", "tables")


class Edited(NamedTuple):
    source: Source
    label: str
    key: Key
    """What it made or changed."""


def set_text(source: Source, key: Key, text: str) -> Edited:
    """Text that doesn't fit is written all the same, so that it is marked rather than lost."""
    keyword = keyword_at(source.data, key)
    outer = keyword_at(source.data, key[:-1])
    if not text.strip() and outer.kind == "record" and key[-1] not in outer.required:
        return Edited(splicing.remove(source, key), f"Clear {_words(key)}", key)
    return Edited(splicing.put(source, key, _value(keyword, text)), f"Change {_words(key)}", key)


def add(
    source: Source, key: Key, name: str, starter_label: str = "", lines: Sequence[str] = ()
) -> Edited:
    """Adds to the list or map at `key`. `name` is what it is called or, if plain, what it is.

    `lines` are what its starter asks for or, in a plain list, further entries.
    """
    source = placing.written_out(source, key)
    outer, siblings = keyword_at(source.data, key), table_at(source.data, *key)
    keyword = outer.child("0")
    starters = starters_for(keyword)
    starter = next((each for each in starters if each.label == starter_label), starters[0])
    name, lines = name.strip(), [line.strip() for line in lines if line.strip()]
    if outer.kind == "list" and not keyword.holds_more:
        for text in filter(None, (*lines, name)):
            source = splicing.append(source, key, _value(keyword, text))
        return Edited(source, f"Add to {_words(key)}", key)
    if outer.kind == "list":
        value = starter.made(NewPart(source.data, (*key, str(len(siblings))), name, lines))
        return _appended(source, key, _named(keyword, value, name or starter.label, siblings))
    id = id_for(name, {*siblings, *_taken(source, key)}) if outer.takes_ids else name
    if not id or id in siblings:
        raise PyrulesError(f"{quoted(id)} is here already." if id else "Give it a name.")
    new = (*key, id)
    value = starter.made(NewPart(source.data, new, name, lines))
    if keyword.holds_more:
        value = _labelled(keyword, value, name, id)
    source = splicing.put(source, new, name if keyword.kind == "line" else value)
    return Edited(placing.shown(source, new, starter.layout), f"Add {name or id}", new)


def remove(source: Source, key: Key) -> Edited:
    return Edited(removed(source, key), f"Remove {_words(key)}", key[:-1])


def paste(source: Source, table: str, text: str) -> Edited:
    key = ("tables", table, "catalog")
    return Edited(with_pasted(source, table, text), f"Paste into {_words(key[:2])}", key)


def remove_file(source: Source, file: str) -> Edited:
    if file == source.main_file:
        raise PyrulesError("This is the game’s main file.")
    rest = {name: text for name, text in source.files.items() if name != file}
    return Edited(Source.of(rest), f"Remove {file}", ())


def move(source: Source, key: Key, by: int) -> Edited:
    return Edited(splicing.move(source, key, by), f"Reorder {_words(key[:-1])}", key[:-1])


def rename(source: Source, key: Key, name: str) -> Edited:
    id = name if re.fullmatch("[a-z][a-z0-9_-]*", name) else id_for(name, ())
    old = renaming.id_of(key, value_at(source.data, key))
    renamed = key if key[-1].isdecimal() else (*key[:-1], id)
    return Edited(renaming.rename(source, key, id), f"Rename {old} to {id}", renamed)


def _words(key: Key) -> str:
    return " ".join(part for part in key[-3:] if not part.isdecimal()).replace("_", " ")


def _value(keyword: Keyword, text: str) -> Any:
    if keyword.kind in ("line", "prose"):
        return text
    text = text.strip()
    if keyword.kind == "name" and keyword.may_be_list and re.search(r",\s*\w", text):
        return re.findall(r"[^,\s]+", text)
    if keyword.kind == "name" or (keyword.kind == "choice" and not text.isdecimal()):
        return text
    number = text.replace("−", "-")
    if _WHOLE.fullmatch(number):
        return int(number)
    if keyword.kind != "formula" and _DECIMAL.fullmatch(number):
        return float(number)
    return _FLAGS.get(text, text)


def _taken(source: Source, key: Key) -> set[str]:
    """Values, moves and tables share their ids, and a column would hide any of them."""
    if key[-1] not in _SHOWN_KINDS:
        return set()
    return {*RESERVED, *Names(source.data, (*key, "")).first}


def _labelled(keyword: Keyword, value: Any, name: str, id: str) -> Any:
    key = next((key for key in ("label", "title", "name") if key in keyword.keys), "")
    is_needed = key in keyword.required or name not in (in_words(id), id)
    return (
        {key: name} | {k: v for k, v in value.items() if k != key}
        if key and name and is_needed
        else value
    )


def _named(keyword: Keyword, value: Any, name: str, siblings: dict[str, Any]) -> Any:
    if "id" not in keyword.keys:
        return _labelled(keyword, value, name, "") if "title" in keyword.keys else value
    id = id_for(name, {str(children(each).get("id")) for each in siblings.values()})
    return {"id": id} | _labelled(keyword, value, name, id)


def _appended(source: Source, key: Key, value: Any) -> Edited:
    siblings = list(table_at(source.data, *key).values())
    # The last outcome or case is the one that holds when no other does.
    has_fallback = key[-1] in ("outcomes", "cases")
    if has_fallback and not siblings:
        value = {name: each for name, each in value.items() if name != "when"}
    source, new = splicing.append(source, key, value), (*key, str(len(siblings)))
    if has_fallback and siblings and "when" not in children(siblings[-1]):
        source, new = splicing.move(source, new, -1), (*key, str(len(siblings) - 1))
    return Edited(source, f"Add to {_words(key)}", new)
