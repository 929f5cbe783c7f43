"""The view of a catalog for one character: what there is, and what a pick would do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from pyrules.errors import PyrulesError, require
from pyrules.formula.values import Needs
from pyrules.game.definitions import CatalogEntry
from pyrules.paths import parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.picks import granted_names, unmet_requirements
from pyrules.sheet.values.states import cautions
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.catalog_index import catalog_index
from pyrules.view.game import non_empty
from pyrules.view.markdown import markdown_nodes
from pyrules.view.models.picker import (
    PickerChange,
    PickerEntry,
    PickerField,
    PickerItem,
    PickerPage,
)
from pyrules.view.models.why import Citation
from pyrules.view.why import citation

PAGE = 12  # About what a dialog shows, and few enough to draw within a frame.
_MOST_CHANGES = 30
_LONGEST_SUMMARY = 120


def picker_page(
    sheet: Sheet,
    table: str,
    query: str = "",
    filters: Mapping[str, Sequence[str]] = {},
    offset: int = 0,
) -> PickerPage:
    require(table, sheet.game.tables, "table called")
    found, facets = catalog_index(sheet.game, table).search(query, filters)
    evaluation = sheet.evaluation
    items = [picker_item(evaluation, entry) for entry in found[offset : offset + PAGE]]
    return PickerPage(total=len(found), entries=items, facets=facets)


def picker_entry(sheet: Sheet, table: str, id: str) -> PickerEntry:
    game = sheet.game
    require(table, game.tables, "table called")
    require(id, game.tables[table].catalog, "entry called")
    entry = game.tables[table].catalog[id]
    fields = catalog_index(game, table).fields(entry)
    source = citation(game, entry.about) or Citation(title=entry.about.source)
    view = PickerEntry(
        **picker_item(sheet.evaluation, entry),
        source=source if entry.about.source else None,
        description=markdown_nodes(entry.description),
        fields=[PickerField(label=label, text=text) for label, text in fields],
        tags=list(entry.tags),
        grants=[*granted_names(game, entry), *(move.about.label for move in entry.moves.values())],
        changes=[],
    )
    try:
        after = sheet.apply({"do": "add_row", "table": table, "entry": id}).sheet.evaluation
    except PyrulesError as error:
        view["unmet"].append(error.problems[0].message)
        return view
    # A row that copied its entry is not among the picks.
    rows = after.checked.picked.get(entry.key, after.checked.rows[table])
    row = next(r for r in rows[::-1] if r not in after.checked.grantors)
    for name, cell in entry.cells.items():
        path = f"{row}.{name}"
        text = result_text(path, after.result(path)[0], after.checked)
        view["fields"].append(PickerField(label=cell.about.label, text=text))
    warnings = cautions(after, game.tables[table].warnings, {"row": row})
    view["unmet"] += [warning.text for warning in warnings if warning.severity != "calm"]
    view["changes"] = list(islice(_changes(sheet.evaluation, after, table), _MOST_CHANGES))
    return view


def picker_item(evaluation: Evaluation, entry: CatalogEntry) -> PickerItem:
    item = PickerItem(
        id=entry.key.id,
        name=entry.name,
        summary=_summary(evaluation, entry),
        unmet=list(evaluation.derived(f":unmet {entry.key}", unmet_requirements, entry)),
        taken=bool(evaluation.rows_of(entry.key)),
    )
    item.update(non_empty(house_rule=entry.about.house_rule))
    return item


def _summary(evaluation: Evaluation, entry: CatalogEntry) -> str:
    """Its first fields, then the start of its description, without waiting for the parser."""
    fields = islice(catalog_index(evaluation.game, entry.key.table).fields(entry), 3)
    parts = [_field_text(label, text) for label, text in fields if text != "no"]
    start = entry.description[: 2 * _LONGEST_SUMMARY].strip().partition("\n\n")[0]
    parts.append(" ".join(re.sub(r"\]\([^)]*\)?|[*_`#>|\[]", "", start).split()))
    summary = " · ".join(filter(None, parts))
    if len(summary) <= _LONGEST_SUMMARY:
        return summary
    return f"{summary[:_LONGEST_SUMMARY].rsplit(' ', 1)[0]}…"


def _field_text(label: str, text: str) -> str:
    """As in "Cost 2", "School: Fire" and "Heavy"."""
    return label if text == "yes" else f"{label}{':' * text[:1].isalpha()} {text}"


def _changes(before: Evaluation, after: Evaluation, table: str) -> Iterator[PickerChange]:
    definition = before.game.tables[table]
    if definition.single and (replaced := before.rows(table)):
        old, new = (", ".join(map(w.checked.name_of, w.rows(table))) for w in (before, after))
        if replaced and old != new:
            yield PickerChange(label=definition.about.label, before=old, after=new)
    yield from value_changes(before, after)


def value_changes(before: Evaluation, after: Evaluation) -> Iterator[PickerChange]:
    """The values that both sheets show, and that differ."""
    earlier = before.every_value()
    for path, value in after.every_value().items():
        if path in earlier and value != earlier[path] and not isinstance(value, Needs):
            old = result_text(path, earlier[path], before.checked)
            new = result_text(path, value, after.checked)
            hidden = after.attempt(after.checked.cell(path).shown, parse_path(path).local) is False
            if old != new and not hidden:
                yield PickerChange(label=label_of(path, after.checked), before=old, after=new)
