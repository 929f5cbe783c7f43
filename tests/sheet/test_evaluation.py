import pytest

BOSSES = """
[tables.staff]
inputs.boss = { table = "staff", none = "Nobody" }
rules.rank = { formula = "boss.rank + 1 if boss else 1" }
[rules]
heads = { formula = "count(staff)" }
"""


def test_the_order_is_formula_modifiers_clamp_override(sheet_of):
    sheet = sheet_of("""
        inputs.x = { default = 4 }
        rules.y = { formula = "x * 2", max = 10 }
        modifiers.boost = { to = "y", add = 5 }
    """)
    why = sheet.explain("y")
    assert (why.base, why.clamp, why.value) == (8, "Never above 10", 10)
    why = sheet.act({"do": "override", "path": "y", "override": {"value": 99}}).sheet.explain("y")
    assert (why.value, why.computed, why.overridden) == (99, 10, True)


def test_an_unknown_input_is_asked_for_and_never_counts_as_0(sheet_of):
    sheet = sheet_of('inputs.age.unknown = true\nrules.older.formula = "age + 1"')
    assert (sheet["older"], sheet.explain("older").text) == (None, "needs Age")
    assert sheet.what_if(age=0)["older"] == 1


def test_an_override_stands_where_the_formula_lacks_an_input(sheet_of):
    sheet = sheet_of('inputs.age.unknown = true\nrules.older.formula = "age + 1"')
    sheet = sheet.act({"do": "override", "path": "older", "override": {"value": 3}}).sheet
    assert (sheet["older"], sheet.explain("older").computed_text) == (3, "needs Age")


def test_removing_the_worn_armor_leaves_her_unarmored(mara):
    sheet = mara.act({"do": "remove_row", "table": "armors", "row": "mail"}).sheet
    assert [sheet[path] for path in ("defense_type", "might", "movement")] == ["unarmored", 4, 30]
    sheet = sheet.act({"do": "add_row", "table": "armors", "name": "Mail"}).sheet
    assert sheet["armor"] is None


def test_a_cycle_that_a_player_made_shows_its_path_on_those_values_only(sheet_of):
    staff = {"ann": {"boss": "bo"}, "bo": {"boss": "ann"}, "cy": {}, "di": {"boss": "cy"}}
    sheet = sheet_of(BOSSES, staff=staff)
    assert sheet.explain("staff.ann.rank").trouble.endswith("Rank (Ann) → Rank (Bo) → Rank (Ann).")
    assert (sheet["staff.bo.rank"], sheet["staff.di.rank"], sheet["heads"]) == (None, 2, 4)
    assert sheet.what_if({"staff.bo.boss": None})["staff.ann.rank"] == 2


@pytest.mark.parametrize(("last", "rank"), [(None, 500), ("p0", None)])
def test_a_chain_or_cycle_of_500_rows_needs_no_deep_stack(sheet_of, last, rank):
    staff = {f"p{n}": {"boss": f"p{n + 1}"} for n in range(499)} | {"p499": {"boss": last}}
    sheet = sheet_of(BOSSES, staff=staff)
    assert sheet["staff.p0.rank"] == rank
    assert ("depend on each other" in sheet.explain("staff.p0.rank").trouble) == (rank is None)


def test_a_fault_stays_with_the_values_that_read_it(sheet_of):
    sheet = sheet_of('inputs.n = {}\nrules.share.formula = "6 / n"\nrules.more.formula = "n + 1"')
    assert (sheet.explain("share").trouble, sheet["more"]) == ("It divides by zero.", 1)


def test_a_modifier_reaches_a_roll_once_however_it_was_built(sheet_of):
    sheet = sheet_of("""
        tags.roll = "Rolls"
        modifiers.tired = { to = "roll", add = -1 }
        [rules]
        a = { formula = "dice(1, 6)", tags = ["roll"] }
        b = { formula = "a + 3", tags = ["roll"] }
        both = { formula = "a + b" }
    """)
    sheet = sheet.act(
        {"do": "modifier", "modifier": {"label": "Luck", "to": "roll", "add": 10}}
    ).sheet
    assert [sheet[path].modifier for path in ("a", "b", "both")] == [9, 12, 12]
    assert ["counts once" in term.reason for term in sheet.explain("b").skipped] == [True, True]


def test_of_one_kind_only_the_best_bonus_and_the_worst_penalty_count(sheet_of):
    amounts = [("luck", 1), ("luck", 3), ("luck", -2), ("luck", -1), ("gear", 3), ("gear", 3)]
    sheet = sheet_of(
        """
        tables.charms.inputs = { amount = {}, kind = { type = "text" } }
        rules.guard.formula = "10"
        modifiers.charm = { to = "guard", each = "c in charms", add = "c.amount", kind = "c.kind" }
        """,
        charms={
            f"c{n}": {"kind": kind, "amount": amount} for n, (kind, amount) in enumerate(amounts)
        },
    )
    assert sheet["guard"] == 10 + 3 - 2 + 3
    assert [term.label for term in sheet.explain("guard").skipped] == ["C0", "C3", "C5"]


def test_only_the_rulings_that_touch_a_value_are_named(mara):
    assert list(mara.explain("pain_tolerance").rulings) == ["halves", "pain"]
    assert mara.explain("carry_capacity").rulings == {}
    unskilled = mara.what_if({"skills.heavy_armor.points": 0})
    assert list(unskilled.explain("carry_capacity").rulings) == ["unskilled_armor"]


SUPPOSING = """
inputs.level = { default = 2 }
modifiers.blessing = { to = "level", add = 10 }
rules.next_level.formula = "given(level = level + 1, level)"
rules.at_five.formula = "given(level = 5, level)"
moves.advance.steps = [{ set = "level", to = "min(level + 1, 20)" }]
"""


def test_an_input_named_in_its_own_new_value_counts_its_modifiers_once(sheet_of):
    sheet = sheet_of(SUPPOSING)
    assert (sheet["level"], sheet["next_level"]) == (12, 13)
    assert sheet.move("advance").sheet["level"] == 13


def test_a_supposed_input_stands_in_for_its_override(sheet_of):
    fixed = {"do": "override", "path": "level", "override": {"value": 7}}
    assert sheet_of(SUPPOSING).act(fixed).sheet["at_five"] == 15


def test_a_step_over_rows_adds_each_rows_share(sheet_of):
    game = """
        inputs.gold = {}
        tables.loot.inputs.worth = {}
        moves.sell.steps = [{ each = "item in loot", set = "gold", by = "item.worth" }]
    """
    sheet = sheet_of(game, gold=1, loot={"gem": {"worth": 20}, "cup": {"worth": 300}, "rag": {}})
    assert sheet.move("sell").sheet["gold"] == 321


def test_a_bonus_goes_to_the_total_of_a_roll_that_is_made_from_no_pool(sheet_of):
    game = """
        bonus_to = "pool"
        tags.pool = "Pools"
        rules.size = { formula = "2", tags = ["pool"] }
        rules.action.formula = "dice(size, 6)"
        rules.luck.formula = "dice(1, 20)"
    """
    rolls = [sheet_of(game).roll(path, bonus=1).dice for path in ("action", "luck")]
    assert list(map(str, rolls)) == ["3d6", "1d20+1"]
