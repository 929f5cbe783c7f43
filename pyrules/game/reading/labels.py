"""Turning the labels that a designer types into the ids that a game file uses."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from keyword import kwlist
from typing import Any

from pyrules.game.definitions import in_words
from pyrules.game.kinds import as_game, home_of, table_key
from pyrules.schema import as_dict

_QUOTED = r"""'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”"""
_AMOUNT_FIRST = re.compile(r"([-+−–] *\d\S*) +(?:to +)?(.+)")
_LOOP = re.compile(r"\bfor (\w+) in ")
_WORDS_OF_FORMULAS = {
    *kwlist,
    *("roll", "natural", "against", "outcome", "face", "row", "pick", "name", "true", "false"),
}


class LabelReader:
    """Replaces labels in formulas. A word that is one of `ids` is left as it is."""

    def __init__(self, labels: Iterable[tuple[str, str]], ids: Container[str]) -> None:
        self._ids = ids
        self._by_label: defaultdict[str, list[str]] = defaultdict(list)
        for id, label in labels:
            if any(letter.isalpha() for letter in label):
                self._by_label[label.lower()].append(id)

    def formula(self, text: str) -> str:
        folded = text.lower()
        present = sorted((each for each in self._by_label if each in folded), key=len, reverse=True)
        if not present:
            return text
        kept = {*_WORDS_OF_FORMULAS, *_LOOP.findall(text)}

        def id_of(found: re.Match[str]) -> str:
            label = found["label"]
            if not label or label in self._ids or label in kept:
                return found[0]
            fitting = self._by_label.get(label.lower(), [])
            if len(fitting) > 1:  # If two things have this label, prefer the one whose id matches.
                fitting = [id for id in fitting if id == label.lower().replace(" ", "_")]
            return fitting[0] if fitting else label

        # Labels are tried before quoted words, since a label may contain an apostrophe.
        pattern = rf"(?<![\w.])(?P<label>{'|'.join(map(re.escape, present))})(?![\w(])|{_QUOTED}"
        return re.sub(pattern, id_of, text, flags=re.IGNORECASE)

    def grant(self, text: str) -> str:
        found = _AMOUNT_FIRST.fullmatch(text.strip())
        return self.formula(f"{found[2]} {found[1]}" if found else text)


class EntryLabels:
    """Reads the labels in the cells of one catalog. `data` need not have been checked."""

    def __init__(self, data: Mapping[str, Any], table: str) -> None:
        key = table_key(table)
        self._sheet = as_game(data, home_of(key))
        self._table = as_dict(as_dict(self._sheet.get("tables")).get(key[-1]))

    def with_ids(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        return {column: self._cell(column, cell) for column, cell in entry.items()}

    def _cell(self, column: str, cell: Any) -> Any:
        if column == "grants" and isinstance(cell, list):
            return [self._outside.grant(each) if isinstance(each, str) else each for each in cell]
        if not isinstance(cell, str):
            return cell
        if column == "requires":
            return self._outside.formula(cell)
        rule = as_dict(self._table.get("rules")).get(column)
        is_formula = isinstance(rule, dict) and rule.get("type") != "text" and "text" not in rule
        return self._in_row.formula(cell) if is_formula else cell

    @cached_property
    def _outside(self) -> LabelReader:
        return self._reader({})

    @cached_property
    def _in_row(self) -> LabelReader:
        return self._reader(dict(_value_labels(self._table)))

    def _reader(self, columns: Mapping[str, str]) -> LabelReader:
        sheet = self._sheet
        tags = {id: str(label) for id, label in as_dict(sheet.get("tags")).items()}
        labels = tags | dict(_value_labels(sheet)) | dict(row_labels(sheet)) | dict(columns)
        others = ("tables", "moves", "grids", "kinds")
        ids = {*labels, *(id for kind in others for id in as_dict(sheet.get(kind)))}
        return LabelReader(labels.items(), ids)


def row_labels(sheet: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The main value of each row that everyone has, with the row's name."""
    for table, spec in as_dict(sheet.get("tables")).items():
        if main := as_dict(spec).get("main"):
            for row, values in as_dict(spec.get("rows")).items():
                yield f"{table}.{row}.{main}", str(as_dict(values).get("name", in_words(row)))


def _value_labels(holder: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for kind in ("inputs", "rules", "ladders"):
        for id, spec in as_dict(holder.get(kind)).items():
            yield id, str(as_dict(spec).get("label", in_words(id)))
