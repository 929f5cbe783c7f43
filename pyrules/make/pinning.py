"""Keeping what is on the preview: a value as an example, or the character as a sample."""

from typing import Any

from pyrules.errors import PyrulesError
from pyrules.game.definitions import CHARACTER
from pyrules.game.typed import to_stored
from pyrules.letters import id_for
from pyrules.limits import MAX_LABEL
from pyrules.make import splicing
from pyrules.make.edits import EditResult
from pyrules.make.source import Source, table_at
from pyrules.paths import split_key
from pyrules.sheet.changes import put
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import label_of, result_text

# Each try works out a sheet, so a larger table is kept or left out whole.
_MOST_ROWS_TRIED = 40


def pin(source: Source, sheet: Sheet, path: str) -> EditResult:
    """The example is given only those values that the value depends on."""
    _require_character(sheet, "An example")
    checked, value = sheet.evaluation.checked, to_stored(sheet[path])
    label = label_of(path, checked)
    if value is None:
        raise PyrulesError(f"{label} has no value yet, so there is nothing to expect.")
    rulings = dict(sheet.character.get("rulings", {}))

    def holds(given: dict[str, Any]) -> bool:
        character = {"format": 1, "game": sheet.game.id, "values": given, "rulings": rulings}
        try:
            return to_stored(Sheet(character, sheet.game)[path]) == value
        except PyrulesError:
            return False

    given = _for_toml(sheet.character.get("values", {}))
    if not holds(given):
        raise PyrulesError(
            f"{label} rests on a modifier, an override or another sheet, which examples can’t have."
        )
    for name in list(given):
        if holds(rest := _without(given, name)):
            given = rest
        elif isinstance(given[name], dict) and len(given[name]) <= _MOST_ROWS_TRIED:
            for row in list(given[name]):
                rest = given | {name: _without(given[name], row)}
                given = rest if holds(rest) else given
    words = f"{label} is {result_text(path, sheet.evaluation.result(path)[0], checked)}"[:MAX_LABEL]
    parts = {
        "label": words,
        "given": given,
        "rulings": rulings,
        "expect": put({}, split_key(path), value),
    }
    key = ("examples", id_for(label, table_at(source.data, "examples")))
    example = {name: part for name, part in parts.items() if part}
    return EditResult(splicing.put(source, key, example), f"Pin “{words}”", key)


def keep_sample(source: Source, sheet: Sheet) -> EditResult:
    """Writes the character as a sample, in place of any that has the same name."""
    _require_character(sheet, "A sample")
    if not sheet.name.strip():
        raise PyrulesError("Give the character on the sheet a name first.")
    samples = table_at(source.data, "samples")
    namesakes = (id for id in samples if table_at(samples, id).get("name") == sheet.name)
    key = ("samples", next(namesakes, id_for(sheet.name, samples)))
    values = _for_toml(sheet.character.get("values", {}))
    sample = table_at(source.data, *key) | {"name": sheet.name, "values": values}
    sample = _without(_without(sample, "chosen"), "sheets") | _held_by(sheet)
    if chosen := sheet.character.get("chosen"):
        sample["chosen"] = chosen
    return EditResult(splicing.put(source, key, sample), f"Keep {sheet.name} as a sample", key)


def _held_by(sheet: Sheet) -> dict[str, Any]:
    """The sheets that the character holds, in the form that a sample has them in."""
    sheets = {
        kind: {"name": other.name, "values": _for_toml(other.character.get("values", {}))}
        | _held_by(other)
        for kind in sheet.game.refers_to
        if (other := sheet.other(kind))
    }
    return {"sheets": sheets} if sheets else {}


def _require_character(sheet: Sheet, what: str) -> None:
    if sheet.game.kind != CHARACTER:
        raise PyrulesError(f"{what} is of a character. Put one on the sheet first.")


def _without(table: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key != name}


def _for_toml(values: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, so a game file writes empty text for it."""
    return {
        key: _for_toml(value) if isinstance(value, dict) else "" if value is None else value
        for key, value in values.items()
    }
