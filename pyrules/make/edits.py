"""What a form can do to a draft."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyrules.campaign.slots import changed_slots, with_slots
from pyrules.errors import PyrulesError, quoted, refuse
from pyrules.game.definitions import OPERATIONS, in_words
from pyrules.game.kinds import key_within, locally, table_key
from pyrules.game.reading.scanning import Key
from pyrules.game.spreadsheet import catalog_change
from pyrules.letters import id_for
from pyrules.make import layouts, random_tables, removing, renaming, splicing
from pyrules.make.captions import title_at
from pyrules.make.keywords import Keyword, keyword_at
from pyrules.make.labels import with_ids_for_labels
from pyrules.make.names import new_id
from pyrules.make.source import Source, children, table_at, value_at
from pyrules.make.spreadsheets import entries_in_csv, relabelled, with_entries_in_csv
from pyrules.make.starters import NewPart, starters_for

_WHOLE = re.compile(r"[-+]?(0|[1-9]\d{0,14})", re.ASCII)
_DECIMAL = re.compile(r"[-+]?\d{1,9}\.\d{1,6}", re.ASCII)
# A record has only one of these keys, so filling in one clears the others.
_ONE_OF: dict[str, Sequence[str]] = {
    "ModifierSpec": OPERATIONS,
    "GivenModifierSpec": OPERATIONS,
    "GrantSpec": OPERATIONS,
    "StageSpec": ("reach", "exceed"),
}
_FLAGS = {"true": True, "false": False}


class EditResult(NamedTuple):
    source: Source
    label: str
    key: Key
    """What it made or changed."""


def set_text(source: Source, key: Key, text: str) -> EditResult:
    """Sets a key from typed text. Invalid text is written too, so it is marked and not lost."""
    outer = keyword_at(source.data, key[:-1])
    is_cleared = not text.strip() and outer.kind == "record" and key[-1] not in outer.required

    def change(source: Source) -> Source:
        return splicing.remove(source, key) if is_cleared else _with_text(source, key, outer, text)

    is_label = key[-1] == "label" or key_within(key)[0] == "tags" or key[-3::2] == ("rows", "name")
    changed = relabelled(source, change) if is_label else change(source)
    return EditResult(changed, f"{'Clear' if is_cleared else 'Change'} {_words(key)}", key)


def _with_text(source: Source, key: Key, outer: Keyword, text: str) -> Source:
    value = _typed_value(source, key, keyword_at(source.data, key), text)
    rivals = _ONE_OF.get(outer.model, ())
    for rival in rivals if key[-1] in rivals else ():
        source = splicing.remove(source, (*key[:-1], rival)) if rival != key[-1] else source
    return splicing.put(source, key, value)


def add(
    source: Source, key: Key, name: str, starter_label: str = "", lines: Sequence[str] = ()
) -> EditResult:
    """Adds an item to the list or map at `key`.

    `name` is the item's name or, for a plain value, the value. `lines` are the answers that its
    starter asks for or, in a list of plain values, further items.
    """
    source = layouts.write_out_default(source, key)
    outer, siblings = keyword_at(source.data, key), table_at(source.data, *key)
    keyword = outer.child("0")
    starters = starters_for(keyword)
    starter = next((each for each in starters if each.label == starter_label), starters[0])
    name, lines = name.strip(), [line.strip() for line in lines if line.strip()]
    if random_tables.is_results(key):
        source = random_tables.add_results(source, key, [*lines, name] if name else lines)
        return EditResult(source, f"Add to {_words(key)}", key)
    if outer.kind == "list" and not keyword.holds_more and starter.is_typed:
        for text in filter(None, (*lines, name)):
            source = splicing.append(source, key, _typed_value(source, (*key, "0"), keyword, text))
        return EditResult(source, f"Add to {_words(key)}", key)
    if outer.kind == "list":
        value = starter.value_for(
            NewPart(*locally(source.data, (*key, str(len(siblings)))), name, lines)
        )
        return _append(
            source, key, _with_id_and_label(keyword, value, name or starter.label, siblings)
        )
    id = new_id(source.data, key, name) if outer.takes_ids else name
    if not id or id in siblings:
        raise PyrulesError(f"{quoted(id)} is here already." if id else "Give it a name.")
    new = (*key, id)
    value = starter.value_for(NewPart(*locally(source.data, new), name, lines))
    if keyword.holds_more:
        value = _with_label(keyword, value, name, id)
    source = splicing.put(source, new, name if keyword.kind == "line" else value)
    if key == ("kinds",):
        source = splicing.append(source, ("refers_to",), id)
    return EditResult(layouts.add_to_layout(source, new, starter.layout), f"Add {name or id}", new)


def remove(source: Source, key: Key, instead: str = "", *, alone: bool = False) -> EditResult:
    removal = removing.remove(source, key, instead, alone=alone)
    return EditResult(removal.source, f"Remove {_words(key)}", key[:-1])


def paste(source: Source, table: str, text: str, add_columns: Sequence[str] = ()) -> EditResult:
    """Applies a spreadsheet. Existing entries change in place, and new ones go in a CSV file."""
    key = (*table_key(table), "catalog")
    change = catalog_change(source.data, table, text, add_columns)
    refuse(change.problems)
    in_csv = entries_in_csv(source, table)
    for id, spec in change.added_columns.items():
        new = (*key[:-1], "inputs", id)
        source = layouts.add_to_layout(splicing.put(source, new, spec), new, "build")
    for id, entry in change.entries.items():
        if id not in change.before:
            in_csv[id] = entry
            continue
        old = change.before[id]
        for column, value in changed_slots(old, entry).items():
            at = (*key, id, column)
            if id in in_csv and (column in in_csv[id] or column not in old):
                in_csv[id] = with_slots(in_csv[id], {column: value})
            elif value is None:
                source = splicing.remove(source, at)
            else:
                source = splicing.put(source, at, value)
    source = with_entries_in_csv(source, table, in_csv)
    return EditResult(source, f"Paste into {_words(key[-3:-1])}", key)


def remove_file(source: Source, file: str) -> EditResult:
    if file == source.main_file:
        raise PyrulesError("This is the game’s main file.")
    rest = {name: text for name, text in source.files.items() if name != file}
    return EditResult(Source.of(rest), f"Remove {file}", ())


def move(source: Source, key: Key, by: int) -> EditResult:
    return EditResult(splicing.move(source, key, by), f"Reorder {_words(key[:-1])}", key[:-1])


def rename(source: Source, key: Key, name: str) -> EditResult:
    old = title_at(key, value_at(source.data, key))
    source, key = renaming.rename(source, key, name.strip())
    return EditResult(source, f"Rename {old} to {name.strip()}", key)


def set_totals(source: Source, key: Key, totals: str) -> EditResult:
    changed = random_tables.set_totals(source, key, totals.strip())
    return EditResult(changed, f"Change the totals in {_words(key[:-2])}", key[:-1])


def _words(key: Key) -> str:
    return " ".join(part for part in key[-3:] if not part.isdecimal()).replace("_", " ")


def _typed_value(source: Source, key: Key, keyword: Keyword, text: str) -> Any:
    text = with_ids_for_labels(source.data, key, keyword.kind, text)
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


def _with_label(keyword: Keyword, value: Any, name: str, id: str) -> Any:
    key = keyword.label_key
    is_needed = key in keyword.required or name not in (in_words(id), id)
    return (
        {key: name} | {k: v for k, v in value.items() if k != key}
        if key and name and is_needed
        else value
    )


def _with_id_and_label(keyword: Keyword, value: Any, name: str, siblings: dict[str, Any]) -> Any:
    if "id" not in keyword.keys:
        return _with_label(keyword, value, name, "") if "title" in keyword.keys else value
    id = id_for(name, {str(children(each).get("id")) for each in siblings.values()})
    return {"id": id} | _with_label(keyword, value, name, id)


def _append(source: Source, key: Key, value: Any) -> EditResult:
    siblings = list(table_at(source.data, *key).values())
    # The last outcome or case is the one that holds when no other does.
    has_fallback = key[-1] in ("outcomes", "cases")
    if key[-1] == "outcomes" and not siblings:
        last = {"id": id_for("otherwise", [value["id"]])}
        return EditResult(
            splicing.put(source, key, [value, last]), f"Add to {_words(key)}", (*key, "0")
        )
    if has_fallback and not siblings:
        value = {name: each for name, each in value.items() if name != "when"}
    source, new = splicing.append(source, key, value), (*key, str(len(siblings)))
    if has_fallback and siblings and "when" not in children(siblings[-1]):
        source, new = splicing.move(source, new, -1), (*key, str(len(siblings) - 1))
    return EditResult(source, f"Add to {_words(key)}", new)
