"""What an action does to the rest of the sheet, on a game unlike the shipped ones."""

import pytest

from pyrules import PyrulesError, Sheet, sample
from pyrules.sheet.side_effects import changed_values
from pyrules.sheet.upgrade.renaming import apply_renames
from pyrules.view.sheet import sheet_view

SHIP = """
tags = { speedy = "Speeds" }
inputs.pilot = { table = "crew", none = "Nobody" }
inputs.cook = { table = "crew", default = "ada" }
inputs.size = { default = 2 }
inputs.hull_max = { default_formula = "5 * size" }
inputs.hull = { of = "hull_max", stays_full = true }
inputs.strain = {}
inputs.cargo = { fractions = true }
rules.speed = { formula = "30 - cargo", unit = " knots", tags = ["speedy"] }
rules.gunnery = { formula = "size + 1" }
rules.fire = { formula = "2d6 + d4 + gunnery + floor(speed / 10)" }
rules.volley = { formula = "dice(size, 6)" }
rules.bare = { formula = "unmodified(gunnery)" }
rules.wear = { formula = "strain // 3" }
ladders.state = { measure = "wear", stages = [{ id = "sound" }, { id = "worn", reach = 2 }] }
moves.ram = { steps = [{ set = "hull", by = -4 }] }
moves.mutiny = { steps = [{ each = "hand in crew", remove = "hand" }] }
samples.tub = { name = "Tub", values = { size = 3 } }
[tables.crew]
singular = "sailor"
inputs.friend = { table = "crew", none = "No friend" }
inputs.skill = {}
inputs.grit = { of = "3", stays_full = true }
rows = { ada = { name = "Ada" }, bo = { name = "Bo", friend = "ada" } }
former_rows.parrot = { name = "Parrot", skill = 7 }
catalog.old_salt = { skill = 4 }
"""


@pytest.fixture
def ship(sheet_of):
    return sheet_of(SHIP)


def do(sheet, action, **keys):
    return sheet.act({"do": action, **keys}).sheet


def said(result):
    return [note.text for note in result.notes]


def modified(sheet, to, add, **keys):
    return do(sheet, "modifier", modifier={"label": "Luck", "to": to, "add": add}, **keys)


def test_whatever_refers_to_a_removed_row_falls_back_and_the_step_says_so(ship):
    ship = modified(ship.what_if(pilot="bo", cook="bo"), "crew.bo.skill", 1)
    ship = do(ship, "override", path="crew.bo.grit", override={"value": 1})
    result = ship.act({"do": "remove_row", "table": "crew", "row": "bo"})
    assert (result.sheet["pilot"], result.sheet["cook"]) == (None, "ada")
    assert said(result) == [
        "Pilot is now Nobody.",
        "Cook is now Ada.",
        "Your modifier “Luck” on Skill (Bo) went too.",
        "Your override of Grit (Bo) went too.",
    ]


def test_defaults_that_point_to_a_removed_row_fall_back_too(ship):
    result = ship.act({"do": "remove_row", "table": "crew", "row": "ada"})
    assert said(result) == ["Cook is yet to be chosen.", "Friend (Bo) is now No friend."]
    assert result.sheet.what_if(cook="Bo")["cook"] == "bo"


def test_a_move_that_removes_rows_which_point_to_each_other_leaves_none(ship):
    after = ship.what_if({"crew.ada.friend": "bo", "pilot": "ada"}).move("mutiny")
    assert after.sheet.character["values"]["crew"] == {"ada": None, "bo": None}
    assert "Pilot is now Nobody." in said(after)


def test_a_pointer_cannot_be_set_to_a_row_that_is_gone(ship):
    with pytest.raises(PyrulesError, match="no sailor called “cy”"):
        ship.what_if(pilot="cy")


def test_a_row_whose_name_is_cleared_is_called_by_its_kind_or_as_the_game_calls_it(ship):
    ship = do(ship, "add_row", table="crew", name="Меч")
    ship = ship.what_if({"crew.mech.name": " ", "crew.bo.name": ""})
    assert (ship["crew.mech.name"], ship["crew.bo.name"]) == ("Sailor", "Bo")


def test_an_entrys_name_gives_that_entry_with_its_meters_full(ship):
    ship = do(ship, "add_row", table="crew", name="old SALT ")
    assert [ship[f"crew.old_salt.{c}"] for c in ("name", "skill", "grit")] == ["Old salt", 4, 3]


@pytest.mark.parametrize("to", ["speed", "speedy"])
def test_a_modifier_takes_its_targets_unit_and_a_fraction_that_can_work(ship, to):
    assert modified(ship, to, "+2.5 knots")["speed"] == 32.5


@pytest.mark.parametrize("to", ["gunnery", "size", "fire"])
def test_a_fraction_is_refused_where_dice_or_the_field_need_a_whole_number(ship, to):
    with pytest.raises(PyrulesError, match="whole number"):
        modified(ship, to, 0.5)
    with pytest.raises(PyrulesError):
        do(ship, "override", path=to, override={"value": "0.5"})


def test_an_entry_that_no_roll_could_take_is_refused(ship):
    with pytest.raises(PyrulesError, match="Volley couldn't be worked out"):
        do(ship, "set", path="size", value=5_000)


def test_editing_what_is_switched_off_leaves_it_off(ship):
    ship = do(ship, "override", path="speed", override={"value": 1, "on": False})
    assert do(ship, "override", path="speed", override={"value": 1, "label": "Fog"})["speed"] == 30


def test_a_move_says_when_an_override_hides_what_it_did(ship):
    ship = do(ship, "override", path="hull", override={"value": 15})
    assert said(ship.move("ram")) == [
        "Hull is overridden to 15, which hides this. Without the override it is now 6."
    ]


@pytest.mark.parametrize(
    ("value", "warnings"),
    [(12, []), (0, []), (13, ["Shot is past its maximum of 12"]), (-1, ["Shot is below 0"])],
)
def test_a_counter_warns_outside_its_bounds(ship, value, warnings):
    ship = do(ship, "counter", counter={"label": "Shot", "value": value, "max": 12})
    assert [state.text for state in ship.states()] == warnings


def test_a_default_formula_counts_until_a_value_is_typed_and_again_once_it_is_cleared(ship):
    typed = do(ship, "adjust", path="hull_max", by=1)
    cleared = do(typed, "set", path="hull_max", value="")
    assert [do(s, "set", path="size", value=4)["hull"] for s in (ship, typed, cleared)] == [
        20,
        11,
        20,
    ]
    assert "5 × Size 2 = 10" in repr(ship.explain("hull_max"))


def test_a_prompt_left_empty_takes_its_default_formula(sheet_of):
    ship = sheet_of(
        SHIP
        + """[moves.patch]
    prompts.planks = { default_formula = "size * 2" }
    steps = [{ set = "strain", by = "planks" }]"""
    )
    assert [ship.move("patch", planks=n).sheet["strain"] for n in ("", 1)] == [4, 1]


def test_a_spent_meter_stays_but_within_a_lowered_maximum(ship):
    hurt = ship.move("ram").sheet
    assert [do(hurt, "set", path="hull_max", value=n)["hull"] for n in (20, 8, 5)] == [6, 6, 5]


def test_an_edit_says_what_else_it_moved(ship):
    line = changed_values(ship.evaluation, ship.what_if(cargo=5).evaluation, "cargo")
    assert line == "Speed 30 knots → 25 knots, Fire 2d6+1d4+6 → 2d6+1d4+5"


def test_a_sample_starts_full(ship):
    assert sample(ship.game, "tub")["hull"] == 15


def test_a_value_can_be_read_without_its_modifiers(ship):
    ship = modified(ship, "gunnery", 2)
    assert (ship["gunnery"], ship["bare"], str(ship["fire"])) == (5, 3, "2d6+1d4+8")


@pytest.mark.parametrize("first", ["size", "half"])
def test_a_modifier_can_read_its_own_target_without_modifiers(sheet_of, first):
    sheet = sheet_of("""
    inputs.size = { default = 6 }
    rules.half = { formula = "unmodified(size) // 2" }
    modifiers.swell = { to = "size", add = "half" }
    """)
    assert (sheet[first] is not None, sheet["size"], sheet["half"]) == (True, 9, 3)


def test_an_explanation_gives_a_row_as_the_sheet_does(ship):
    assert ship.explain("cook").value == ship["cook"] == "ada"


@pytest.mark.parametrize(("strain", "more"), [(0, 6), (2, 4), (5, 1)])
def test_a_ladder_of_levels_gives_the_distance_in_what_the_player_counts(ship, strain, more):
    track = sheet_view(ship.what_if(strain=strain))["cells"]["state"]["track"]
    assert track["next"] == f"{more} more Strain to Worn"


def test_a_former_row_is_kept_only_by_a_character_that_uses_it(ship):
    old = Sheet({"format": 1, "game": "test", "values": {"pilot": "parrot"}}, ship.game)
    assert (old["crew.parrot.skill"], "crew.parrot.skill" in list(ship)) == (7, False)


def test_renames_follow_through_values_pointers_modifiers_and_overrides(sheet_of):
    renames = """
    renames.bulk = "mass"
    renames.mass = "size"
    renames."hands.eve" = "hands.ada"
    renames.hands = "crew"
    renames."crew.*.art" = "crew.*.skill"
    renames.helm = "pilot"
    """
    game = sheet_of(renames + SHIP).game
    old = {
        "format": 1,
        "game": "test",
        "values": {"bulk": 4, "helm": "eve", "hands": {"eve": {"art": 2}}},
        "order": {"hands": ["bo", "eve"]},
        "modifiers": {"m": {"label": "", "to": "hands.eve.art", "add": 1}},
        "overrides": {"hands.bo.art": {"value": 9}},
    }
    new = Sheet(apply_renames(old, game), game)
    assert [new[p] for p in ("size", "pilot", "crew.ada.skill", "crew.bo.skill")] == [
        4,
        "ada",
        3,
        9,
    ]
    assert new.character["order"] == {"crew": ["bo", "ada"]}


@pytest.mark.parametrize(
    ("rename", "cause"),
    [('size = "hull"', "still has"), ('old = "sise"', "“size”"), ('old = "crew.ada"', "last part")],
)
def test_a_rename_that_cannot_work_is_refused(sheet_of, rename, cause):
    with pytest.raises(PyrulesError, match=cause):
        sheet_of(f"renames = {{ {rename} }}" + SHIP)
