import pytest

from pyrules import PyrulesError, Sheet


def do(sheet, action, **keys):
    return sheet.act({"do": action, **keys}).sheet


def rows(sheet, table):
    return [row.id for row in sheet.evaluation.rows(table)]


def test_an_edit_leaves_the_old_sheet_as_it_was(mara):
    assert (mara.what_if(might=6)["carry_capacity"], mara["carry_capacity"]) == (250, 200)


def test_a_full_meter_follows_its_maximum_and_a_spent_one_stays(mara):
    whole, hurt = (mara.what_if(health=health, health_max=20) for health in (20, 12))
    assert do(whole, "set", path="health_max", value="24")["health"] == 24
    assert do(whole, "adjust", path="health_max", by=-1)["health"] == 19
    assert do(hurt, "set", path="health_max", value="24")["health"] == 12
    assert whole.what_if(health_max=24)["health"] == 24


def test_a_switch_brings_back_neither_a_round_nor_a_modifier_that_has_ended(mara):
    pack = {"label": "Pack", "to": "carry_capacity", "add": 5, "rounds": 2}
    sheet = do(do(mara, "modifier", id="pack", modifier=pack), "round")
    for on, capacity in ((False, 200), (True, 205)):
        sheet = do(sheet, "switch", id="pack", on=on)
        assert sheet["carry_capacity"] == capacity
        assert sheet.character["modifiers"]["pack"]["rounds"] == 1
    with pytest.raises(PyrulesError, match="has ended"):
        do(do(sheet, "round"), "switch", id="pack", on=False)


def test_a_new_row_takes_the_games_starting_values_and_a_free_id(mara):
    sheet = do(mara, "add_row", table="gear", name="Rope")
    assert (sheet["gear.rope_2.name"], sheet["gear.rope_2.quantity"]) == ("Rope", 1)


def test_a_row_keeps_its_id_and_its_pointers_when_renamed(mara):
    sheet = mara.what_if({"armors.mail.name": "Hauberk"})
    assert (sheet.explain("armor").text, sheet["damage_reduction"]) == ("Hauberk", 3)


def test_rows_stay_in_the_players_order(mara):
    sheet = do(
        do(mara, "move_row", table="gear", row="bedroll", to=0),
        "add_row",
        table="gear",
        name="Tent",
    )
    assert rows(sheet, "gear") == ["bedroll", "rations", "rope", "tent"]


def test_a_prefilled_row_can_be_removed_unless_the_rules_name_it(mara):
    assert "force" not in rows(do(mara, "remove_row", table="skills", row="force"), "skills")
    with pytest.raises(PyrulesError, match="rules rely on “Dodge”"):
        do(mara, "remove_row", table="skills", row="dodge")


def test_removing_a_row_takes_its_modifiers_and_overrides_with_it(mara):
    sheet = do(mara, "modifier", modifier={"label": "Keen", "to": "weapons.sword.attack", "add": 1})
    sheet = do(sheet, "override", path="weapons.sword.accuracy", override={"value": 9})
    character = do(sheet, "remove_row", table="weapons", row="sword").character
    assert (character["modifiers"], character["overrides"]) == ({}, {})


def test_a_players_modifier_reaches_its_group_while_it_is_on(mara):
    blessing = {"label": "Blessing", "to": "attack", "add": "1d4"}
    on = do(mara, "modifier", modifier=blessing)
    off = do(on, "modifier", id="blessing", modifier=blessing | {"on": False})
    assert [str(sheet["weapons.sword.attack"]) for sheet in (on, off)] == ["1d10+1d4+6", "1d10+6"]
    assert on["defense"] == mara["defense"]
    assert off.explain("weapons.sword.attack").skipped[-1].reason == "It is switched off."


@pytest.mark.parametrize(("to", "add"), [("might", "1d4"), ("defense", "0.5"), ("alcohol", 1)])
def test_a_modifier_that_does_not_suit_its_target_is_refused(mara, to, add):
    with pytest.raises(PyrulesError):
        do(mara, "modifier", modifier={"label": "Odd", "to": to, "add": add})


def test_a_move_does_not_write_a_modifier_into_what_was_typed(mara):
    hurt = mara.what_if(health=12)
    sheet = do(hurt, "modifier", modifier={"label": "Ward", "to": "health", "add": 5})
    sheet = sheet.move("take_hit", damage=4, piercing=True).sheet
    assert (sheet["health"], sheet.character["values"]["health"]) == (13, 8)


def test_a_step_that_lacks_an_input_is_skipped_and_the_rest_happens(sheet_of):
    game = """
        inputs = { cost.unknown = true, gold.default = 3, used.type = "flag" }
        moves.buy.steps = [{ set = "gold", by = "-cost" }, { set = "used", to = true }]
    """
    result = sheet_of(game).move("buy")
    assert (result.sheet["gold"], result.sheet["used"]) == (3, True)
    assert result.notes[0].path == "cost"


def test_steps_up_and_down_stop_at_an_inputs_range(mara):
    assert do(mara, "adjust", path="fatigue", by=-1)["fatigue"] == 0
    sheet = do(mara, "counter", counter={"label": "Arrows", "value": 20})
    assert (
        do(sheet, "adjust", path="counters.arrows", by=-3).character["counters"]["arrows"]["value"]
        == 17
    )


def test_a_seed_repeats_a_moves_roll_and_the_opposing_roll_is_its_own(mara):
    outcomes = [mara.move("grab", seed=seed) for seed in (*range(20), 0)]
    assert outcomes[0].rolls == outcomes[-1].rolls
    assert any(outcome.roll.natural != outcome.against.natural for outcome in outcomes)


@pytest.mark.parametrize(
    ("keys", "capacity"), [({}, 10), ({"base": True}, 15), ({"on": False}, 55)]
)
def test_an_override_can_stand_in_for_the_formula_alone_or_be_off(keys, capacity):
    pack = {"label": "Pack", "to": "carry_capacity", "add": 5}
    sheet = Sheet.new("essence-energy").act({"do": "modifier", "modifier": pack}).sheet
    assert sheet["carry_capacity"] == 55
    action = {"do": "override", "path": "carry_capacity", "override": {"value": 10, **keys}}
    assert sheet.act(action).sheet["carry_capacity"] == capacity


def test_a_number_of_thousands_of_digits_is_refused_in_our_own_words_wherever_it_is_set(mara):
    inputs = ["might", "halfoid", "armor", "defense_type", "weapons.sword.damage"]
    for path in "name", "notes", "portrait", "weapons.sword.name", "rulings.halves", *inputs:
        with pytest.raises(PyrulesError):
            do(mara, "set", path=path, value=10**5_000)
