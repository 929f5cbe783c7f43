"""Work is counted in the engine's own steps, so these don't depend on the machine."""

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.limits import MAX_ENTRIES, MAX_STEPS
from pyrules.view.sheet import sheet_view

BAGS = """
rules.load.formula = "sum(item.weight for item in gear if item.carried)"
layout.play = [{ show = [{ table = "gear", group_by = "inside" }] }]
[tables.gear]
inputs.weight = { default = 1 }
inputs.left = { type = "flag" }
inputs.inside = { table = "gear", none = "On you" }
rules.carried = { type = "flag", formula = "not left and (inside.carried if inside else true)" }
rules.holds = { formula = "sum(item.weight for item in gear if item.inside == row)" }
rules.share = { formula = "weight / sum(item.weight for item in gear)" }
"""


def bags(sheet_of, count):
    return sheet_of(
        BAGS, gear={f"g{n}": {"inside": f"g{n // 2}" if n else ""} for n in range(count)}
    )


def work(sheet):
    view = sheet_view(sheet)
    assert [cell for cell in view["cells"].values() if "fault" in cell] == []
    return MAX_STEPS - sheet._evaluation.run.reserve


def test_rows_that_read_their_own_table_cost_in_proportion(sheet_of):
    assert work(bags(sheet_of, MAX_ENTRIES)) < 11 * work(bags(sheet_of, MAX_ENTRIES // 10))


@pytest.mark.parametrize("table", ["weapons", "armors", "gear", "drinks", "wounds"])
def test_a_table_works_right_up_to_its_limit(mara, table):
    def filled(count):
        rows = dict(mara.character["values"].get(table, {}))
        rows |= {f"r{n}": {"name": "Row"} for n in range(count - len(rows))}
        return Sheet(mara.character | {"values": mara.character["values"] | {table: rows}})

    assert work(filled(MAX_ENTRIES)) < 11 * work(filled(MAX_ENTRIES // 10))
    with pytest.raises(PyrulesError, match="can have up to 500 rows"):
        filled(MAX_ENTRIES).act({"do": "add_row", "table": table})


def test_a_move_reaches_every_row_of_a_full_table(mara):
    used = {f"r{n}": {"name": "Row", "used": True} for n in range(MAX_ENTRIES)}
    result = Sheet(mara.character | {"values": {"weapons": used}}).move("new_round")
    assert (result.played.skipped, result.sheet["weapons.r499.used"]) == ((), False)


def test_gear_in_containers_is_grouped_and_left_behind_with_them(sheet_of):
    sheet = bags(sheet_of, 6)  # g0 holds g1, which holds g2 and g3; g2 holds g4 and g5.
    assert [sheet[f"gear.g{n}.holds"] for n in range(4)] == [1, 2, 2, 0]
    moved = sheet.what_if({"gear.g2.left": True, "gear.g5.inside": "g3", "gear.g0.inside": ""})
    assert (moved["load"], moved["gear.g2.holds"]) == (4, 1)
    groups = sheet_view(sheet.act({"do": "move_row", "table": "gear", "row": "g0", "to": 5}).sheet)
    assert groups["lists"]["layout.play.0.show.0"][0] == {"title": "On you", "rows": ["g0"]}


@pytest.mark.parametrize(("inside", "circle"), [("g1", "G0 → G1 → G0"), ("g0", "G0 → G0")])
def test_a_container_cannot_go_inside_itself(sheet_of, inside, circle):
    with pytest.raises(PyrulesError, match=f"That would go in a circle: {circle}\\."):
        bags(sheet_of, 3).act({"do": "set", "path": "gear.g0.inside", "value": inside})
