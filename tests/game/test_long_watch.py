"""A game unlike any template: officers with careers, who share a ship and may have a drone."""

import tomllib
from fractions import Fraction

import pytest

import pyrules
from pyrules import PyrulesError, Sheet
from pyrules.creation import random_character
from pyrules.game.checking.assembly import assemble
from pyrules.game.reading.files import game_from
from pyrules.review.report import review
from pyrules.view.preview import preview_of
from pyrules.view.printout import printout
from pyrules.view.reference.chapters import reference
from pyrules.view.sheet import sheet_view
from tests.game.making import EXAMPLES

FILE = EXAMPLES / "long-watch.toml"
TEXT = FILE.read_text("utf-8")
GAME = pyrules.load_game(FILE)
PILOT = pyrules.sample(GAME, "oyelaran")


def aboard(**ship):
    return PILOT.referring_to(Sheet.new(GAME.kinds["ship"], name="Petrel", **ship))


def changed(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def scan(sheet, faces, effort=0):
    return sheet.act(
        {"do": "move", "path": "scan", "answers": {"effort": effort}, "entered": faces}
    )


def test_the_game_passes_every_check():
    assert review(GAME) == ([], [], [])


def test_an_officer_can_be_made_before_there_is_a_ship():
    officer = random_character(GAME, seed=1)
    assert (officer["rank"], officer["helm"]) == (1, None)


def test_a_scan_is_paid_for_by_the_officer_and_the_ship():
    # 2d6 + 1 wits + 2 effort + 1 sensors needs a 6 on the dice to be clear, and a 3 to be faint.
    chances = {"clear": Fraction(26, 36), "faint": Fraction(9, 36), "static": Fraction(1, 36)}
    assert PILOT.outcomes("scan", effort=2) == chances
    after = scan(PILOT, "1 1", effort=2).sheet
    assert (after["focus"], after["ship.power"], after["strain"]) == (1, 3, 1)


@pytest.mark.parametrize(
    ("effort", "price"), [(2, "Focus −2, Power −1 (Petrel)"), (0, "Power −1 (Petrel)")]
)
def test_the_price_is_shown_before_the_roll(effort, price):
    action = {"do": "move", "path": "scan", "answers": {"effort": effort}}
    assert preview_of(PILOT, action)["price"] == price


def test_the_roll_reads_the_ship_as_paid():
    game = assemble(tomllib.loads(changed("ship.systems.sensors.level", "ship.power")))
    officer = pyrules.sample(game, "oyelaran")
    assert officer.odds("scan").mean == 7 + 1 + 3
    assert officer["ship.power"] == 4


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (PILOT.what_if(focus=1), "This takes 2 Focus, and you have 1"),
        (aboard(power=0), "This takes 1 Power, and Petrel has 0"),
        (PILOT.what_if(focus=2), None),
    ],
)
def test_a_price_that_cannot_be_met_warns(sheet, warning):
    warnings = [note.text for note in scan(sheet, "6 6", 2).notes if note.severity == "warning"]
    assert warnings == ([warning] if warning else [])


def test_a_button_warns_of_a_price_beforehand():
    ship = aboard(power=0).other("ship")
    assert sheet_view(ship)["moves"]["broadside"]["warning"] == "This takes 1 Power, and you have 0"


def test_two_findings_are_chosen_and_one_stocks_the_ship():
    waiting = scan(PILOT, "6 6").sheet
    with pytest.raises(PyrulesError, match="no option on offer"):
        waiting.choose("findings", "insight", "insight")
    after = waiting.choose("findings", "insight", "salvage", seed=1).sheet
    assert after["merit"] == 1
    assert 3 <= after["ship.supplies"] <= 6


def test_a_step_that_names_the_ships_input_moves_the_value_that_is_shown():
    step = '{ on = "ship", set = "supplies", to = "ship.supplies - 1" }'
    game = assemble(tomllib.loads(f"{TEXT}\n[moves.eat]\nsteps = [{step}]"))
    gift = {"do": "modifier", "modifier": {"label": "Gift", "to": "supplies", "add": 3}}
    ship = Sheet.new(game.kinds["ship"]).act(gift).sheet
    assert Sheet.new(game).referring_to(ship).move("eat").sheet["ship.supplies"] == 2 + 3 - 1


def test_the_drone_is_tuned_to_its_officers_rank():
    assert PILOT.move("tune").sheet["drone.casing"] == 2 + 3


def test_a_refit_helps_from_the_level_that_it_names():
    refits = ({"library": {"entry": "library", "level": level}} for level in (1, 2))
    assert [aboard(refits=each)["wits"] for each in refits] == [1, 2]


def test_explanations_and_paper_leave_out_the_refits_that_the_ship_lacks():
    assert "War room" not in str(PILOT.explain("helm"))
    assert "War room" not in str(printout(PILOT))
    assert "6 + Engines 1" in str(PILOT.explain("ship.evasion"))


def test_what_a_chosen_talent_asked_for_goes_and_comes_back_with_the_rank():
    sheet = PILOT.choose("careers.pilot.talent.2", "shifter").sheet
    sheet = sheet.choose("talents.shifter-granted.training", "wits").sheet
    demoted = sheet.what_if({"careers.pilot.level": 1})
    assert (sheet["wits"], demoted["wits"]) == (2, 1)
    assert demoted.what_if({"careers.pilot.level": 2})["wits"] == 2


def test_a_crash_has_the_ship_make_its_move_and_choose():
    crash = {"do": "roll", "path": "helm", "entered": "1 1"}
    result = aboard(hull=6).act(crash)
    assert result.notes[-1].text == "Petrel: Open its sheet to choose Breakdown"
    ship = result.sheet.other("ship")
    assert (ship["hull"], ship.choose("breakdown", "drive").sheet["engines"]) == (4, 0)


def test_another_form_replaces_a_value_and_its_bonuses():
    jumpy = PILOT.act({"do": "add_row", "table": "scars", "entry": "jumpy"}).sheet
    assert (jumpy["guard"], jumpy.move("shift", shape="mist").sheet["guard"]) == (8, 11)


def test_the_drone_spots_for_a_shot():
    # 2d6 + 2 nerve + 1 spotting against a guard of 9 needs a 6 on the dice.
    assert PILOT.outcomes("shoot", at=PILOT)["hit"] == Fraction(26, 36)
    with pytest.raises(PyrulesError, match="Petrel is another kind of sheet"):
        PILOT.move("shoot", at=PILOT.other("ship"))


def test_an_officer_sees_the_ships_meters_and_no_flag_that_is_off():
    ship, drone = sheet_view(aboard(hull=5))["sheets"]
    assert ship["facts"][:2] == ["Hull 5/8", "Power 4/4"]
    assert not any("Jammed" in fact for fact in drone["facts"])


def test_the_reference_says_whose_input_a_step_changes():
    topics = (topic for chapter in reference(GAME)["chapters"] for topic in chapter["topics"])
    [article] = (a for topic in topics for a in topic["articles"] if a["id"] == "move:scan")
    lines = ["".join(piece["text"] for piece in each["pieces"]) for each in article["clauses"]]
    assert "the ship’s Power by 1" in lines


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"2 + tuning"', '"2 + character.rank"', 'in a step with on = "drone"'),
        ('"2 + tuning"', '"2 + ship.hull"', 'refers_to = ["ship"]'),
        ('on = "ship", set = "power"', 'set = "ship.power"', 'give the step on = "ship"'),
        ('on = "ship", set = "power"', 'on = "ship", set = "focus"', "no value called “focus”"),
        ('"guard", "helm"]', '"guard", "helm", "ship.hull"]', "kinds.ship.layout.card"),
        ('to = "max_vigor", add = 1', 'entry = "talents.shifter"', "has(ship.TABLE.ENTRY)"),
        ('"talents.steady_hands"', '{ on = "ship", to = "evasion", add = 1 }', "in a step"),
        ('label = "Nobody notices you"', 'grants = ["wits +1"]', "entries of a catalog"),
    ],
)
def test_a_likely_slip_is_answered_with_what_to_write(old, new, advice):
    with pytest.raises(PyrulesError) as caught:
        game_from({"game.toml": changed(old, new)})
    [problem] = caught.value.problems
    assert advice in problem.message


def test_an_input_that_only_a_choice_or_another_sheet_sets_can_be_reached():
    cramped = """
        [kinds.drone.layout]
        build = [{ show = ["casing", "jammed"] }]
        play = [{ show = ["upgrade"] }]
        [kinds.drone.moves.upgrade]
        steps = [{ choose = "lens" }]
        [kinds.drone.choices.lens]
        spend = ["optics"]
    """
    assert review(assemble(tomllib.loads(TEXT + cramped))).problems == []
