"""A meter has one rule on every route, and a step acts on the value that is shown."""

import json

import pytest

from pyrules import Sheet, sample
from pyrules.view.sheet import sheet_view

WRAITH = """
inputs.drain = {}
inputs.life = { of = "30 - 3 * drain", stays_full = true, min = 0 }
inputs.coins = { default = 10 }
moves.sap = { steps = [{ set = "drain", by = 1 }] }
moves.restore = { steps = [{ set = "drain", by = -1 }] }
moves.rest = { steps = [{ set = "life", to = "30 - 3 * drain" }] }
moves.hurt = { prompts.harm = {}, steps = [{ set = "life", to = "max(life - harm, 0)" }] }
moves.pay = { steps = [{ set = "coins", by = -1 }] }
moves.tithe = { steps = [{ set = "coins", to = "coins - 1" }] }
[tables.curses]
inputs.hold = { of = "2 + drain", stays_full = true }
catalog.wither = { grants = ["drain +1"], hold = 1 }
"""
ROUTES = {
    "an edit": lambda sheet: do(sheet, "set", path="drain", value=1),
    "a step": lambda sheet: do(sheet, "adjust", path="drain", by=1),
    "a move": lambda sheet: sheet.move("sap").sheet,
    "what_if": lambda sheet: sheet.what_if(drain=1),
    "a grant": lambda sheet: do(sheet, "add_row", table="curses", entry="wither"),
    "a modifier": lambda sheet: modified(sheet, "drain", add=1),
    "an override": lambda sheet: do(sheet, "override", path="drain", override={"value": 1}),
}


@pytest.fixture
def wraith(sheet_of):
    return sheet_of(WRAITH)


def do(sheet, action, **keys):
    """Each action is followed by a reload."""
    after = sheet.act({"do": action, **keys}).sheet
    return Sheet(json.loads(json.dumps(after.character)), after.game)


def modified(sheet, to, **effect):
    return do(sheet, "modifier", id="m", modifier={"label": "Hex", "to": to, **effect})


@pytest.mark.parametrize(("life", "then"), [(30, 27), (29, 27), (27, 27), (5, 5)])
@pytest.mark.parametrize("route", ROUTES)
def test_a_meter_is_never_above_its_maximum(wraith, route, life, then):
    assert ROUTES[route](wraith.what_if(life=life))["life"] == then


@pytest.mark.parametrize("life", [30, 29, 27, 5])
@pytest.mark.parametrize("route", ["an edit", "a step", "a move", "what_if"])
def test_changing_a_maximum_and_changing_it_back_leaves_the_meter(wraith, route, life):
    assert ROUTES[route](wraith.what_if(life=life)).move("restore").sheet["life"] == life


def test_a_penalty_on_maximum_health_heals_no_wounds():
    mara = sample("essence-energy", "mara").what_if(health=17)
    weakened = modified(mara, "health_max", add=-5)
    assert (weakened["health"], do(weakened, "switch", id="m", on=False)["health"]) == (15, 17)
    assert "It is 17 once its maximum allows" in weakened.explain("health").clamp


def test_a_bonus_to_maximum_health_ends_with_its_round():
    mara = modified(
        sample("essence-energy", "mara").what_if(health=20), "health_max", add=5, rounds=1
    )
    assert (mara["health"], do(mara, "round")["health"]) == (25, 20)


def test_only_filling_a_capped_meter_makes_it_full(wraith):
    capped = wraith.what_if(life=27).move("sap").sheet
    afterwards = [
        capped.move("rest").sheet,
        do(capped, "set", path="life", value=27),
        capped.move("hurt", harm=0).sheet,
        do(capped, "adjust", path="life", by=1),
        capped.move("hurt", harm=2).sheet,
    ]
    assert [sheet.what_if(drain=0)["life"] for sheet in afterwards] == [30, 30, 27, 27, 25]


def test_a_meter_that_is_healed_to_a_lowered_maximum_is_full_and_stays_so():
    weakened = modified(sample("essence-energy", "mara").what_if(health=17), "health_max", add=-5)
    hurt = do(weakened, "adjust", path="health", by=-1)
    healed = do(hurt, "adjust", path="health", by=1)
    assert [do(each, "switch", id="m", on=False)["health"] for each in (hurt, healed)] == [14, 20]


def test_a_maximum_of_0_caps_its_meter_on_every_route_but_a_blank_one_does_not(sheet_of):
    blank = sheet_of("""inputs.most = {}
        inputs.life = { of = "most", stays_full = true }
        moves.doom = { steps = [{ set = "most", to = 0 }] }""").what_if(life=7)
    assert blank["life"] == 7
    assert "of" not in sheet_view(blank)["cells"]["life"]
    for zeroed in (
        do(blank, "set", path="most", value=0),
        do(blank, "override", path="most", override={"value": 0}),
        blank.move("doom").sheet,
        blank.what_if(most=0),
    ):
        assert (zeroed["life"], sheet_view(zeroed)["cells"]["life"]["of"]) == (0, 0)


def test_a_penalty_that_takes_an_untyped_maximum_to_0_caps_its_meter():
    hero = Sheet.new("essence-energy", health_multiplier=5, vitality=2, health=7)
    assert [modified(hero, "vitality", add=-n)["health"] for n in (0, 1, 2)] == [7, 5, 0]


def test_a_meter_that_its_entry_starts_low_can_be_filled(wraith):
    cursed = do(wraith, "add_row", table="curses", entry="wither")
    filled = do(cursed, "set", path="curses.wither.hold", value=9)
    holds = [sheet["curses.wither.hold"] for sheet in (cursed, filled, filled.what_if(drain=7))]
    assert holds == [1, 3, 10]


@pytest.mark.parametrize(
    ("effect", "then"),
    [({"max": 9}, 8), ({"add": 2}, 11), ({"times": 0.5}, 4), ({"times": 2}, 18), ({"min": 12}, 12)],
)
def test_a_step_acts_on_the_value_that_is_shown(wraith, effect, then):
    sheet = modified(wraith, "coins", **effect)
    routes = [
        do(sheet, "adjust", path="coins", by=-1),
        sheet.move("pay")[0],
        sheet.move("tithe")[0],
    ]
    assert [after["coins"] for after in routes] == [then] * 3


@pytest.mark.parametrize(
    ("values", "now", "then"), [({"life": 30}, 30, 33), ({"life": 9}, 9, 9), ({}, 0, 0)]
)
@pytest.mark.parametrize("format", [1, 2])
def test_an_older_characters_meter_shows_what_it_did(wraith, format, values, now, then):
    sheet = Sheet({"format": format, "game": wraith.game.id, "values": values}, wraith.game)
    assert (sheet["life"], sheet.what_if(drain=-1)["life"]) == (now, then)


def test_a_meter_at_its_maximum_is_full_in_a_hand_written_file_only():
    values = {"health": 17, "health_max": 17}
    by_hand = Sheet({"format": 3, "game": "essence-energy", "values": values})
    assert by_hand.what_if(health_max=20)["health"] == 20
    wounded = Sheet.new("essence-energy", health=17, health_max=20).what_if(health_max=17)
    assert Sheet(wounded.character).what_if(health_max=20)["health"] == 17


@pytest.mark.parametrize("path", ["might", "health_max", "fatigue"])
def test_no_penalty_takes_a_number_of_essence_and_energy_below_0(path):
    hero = Sheet.new("essence-energy", might=4, health_max=8)
    assert hero.explain(path).applied == []
    cursed = {"do": "modifier", "modifier": {"label": "Curse", "to": path, "add": -9}}
    assert hero.act(cursed).sheet[path] == 0
