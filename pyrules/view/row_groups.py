"""Which rows of a table a layout shows, and under which titles."""

from pyrules.formula.values import Unresolved
from pyrules.game.definitions import Rows
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import result_text
from pyrules.view.models.sheet import RowGroup


def row_groups(evaluation: Evaluation, item: Rows) -> list[RowGroup]:
    """The rows that a layout shows. Grouped, those in no row come first, and the unknown last."""
    groups: dict[str, list[str]] = {}
    ungrouped = []
    for row in evaluation.rows(item.table):
        if item.where and evaluation.attempt(item.where, {"row": row}) is False:
            continue
        path = f"{row}.{item.group_by}"
        value = evaluation.result(path)[0] if item.group_by else None
        if (
            value is None
            and item.group_by
            and (none := result_text(path, None, evaluation.checked))
        ):
            groups = groups if none in groups else {none: [], **groups}
            groups[none].append(row.id)
        elif value is None or isinstance(value, Unresolved):
            ungrouped.append(row.id)
        else:
            groups.setdefault(result_text(path, value, evaluation.checked), []).append(row.id)
    if ungrouped:
        groups.setdefault("Other" if groups else "", []).extend(ungrouped)
    return [RowGroup(title=title, rows=ids) for title, ids in groups.items()]
