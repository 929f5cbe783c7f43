"""The sheets that a character refers to, each in a few words."""

from pyrules.formula.values import MissingSheet
from pyrules.game.definitions import Ladder, Rows
from pyrules.paths import Row, parse_path
from pyrules.sheet.choices.asked import waiting_choices
from pyrules.sheet.meters import text_with_maximum
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import states
from pyrules.sheet.values.wording import label_of
from pyrules.view.models.sheet import OtherSheetView, StateView

_MOST_FACTS = 12


def other_sheet_views(evaluation: Evaluation) -> list[OtherSheetView]:
    """One for each kind that it can refer to."""
    return [evaluation.derived(f":sheet {kind}", _view, kind) for kind in evaluation.game.refers_to]


def other_sheet_lines(evaluation: Evaluation) -> list[tuple[str, str]]:
    """For text and paper: a title and a line for each one that it has."""
    return [
        (
            f"{view['label']}: {view['name']}",
            " · ".join([*view["facts"], *(state["text"] for state in view["states"])]),
        )
        for view in other_sheet_views(evaluation)
        if "name" in view
    ]


def _view(evaluation: Evaluation, kind: str) -> OtherSheetView:
    rules = evaluation.game.refers_to[kind]
    view = OtherSheetView(
        kind=kind,
        label=rules.about.label,
        noun=rules.noun,
        note=rules.about.note,
        facts=[],
        states=[],
    )
    try:
        other = evaluation.held(kind)
    except MissingSheet as missing:
        if kind in evaluation.checked.character.get("sheets", {}):
            view["name"] = "Damaged"
            view["states"] = [StateView(text=missing.words, severity="warning")]
        return view
    view["name"], view["facts"] = other.name, _facts(other)[:_MOST_FACTS]
    if "encounter" in other.game.spec:
        view["takes_turns"] = True
    view["states"] = [
        StateView(text=state.text, severity=state.severity)
        for state in states(other)
        if state.severity != "calm"
    ]
    view["states"] += [
        StateView(text=f"To choose: {asked.label}", severity="notice")
        for asked in waiting_choices(other)
    ]
    return view


def _facts(other: Evaluation) -> list[str]:
    """The values on its card, and then the rows."""
    game = other.game
    items = [item for section in game.layouts["card"] for item in section.items]
    paths = [item for item in items if isinstance(item, str) and parse_path(item).key in game.cells]
    tables = [item.table for item in items if isinstance(item, Rows)]
    values = filter(None, (_value_fact(other, path) for path in paths))
    return [*values, *(_row_text(other, row) for table in tables for row in other.rows(table))]


def _value_fact(other: Evaluation, path: str) -> str:
    """Empty for a flag that is off, and for a ladder, whose stage is among the states."""
    cell, value = other.checked.cell(path), other.result(path)[0]
    is_hidden = other.attempt(cell.shown, parse_path(path).local) is False
    if is_hidden or value is False or isinstance(cell.origin, Ladder):
        return ""
    label = label_of(path, other.checked)
    return label if value is True else f"{label} {text_with_maximum(other, path)}"


def _row_text(other: Evaluation, row: Row) -> str:
    name = other.checked.name_of(row)
    if not (main := other.game.tables[row.table].main):
        return name
    return f"{name} {text_with_maximum(other, f'{row}.{main}')}"
