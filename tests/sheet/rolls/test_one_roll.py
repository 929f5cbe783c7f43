"""A roll's tile, explanation, odds and throw agree, whatever acts on it."""

from fractions import Fraction
from itertools import product

import pytest

from pyrules import PyrulesError, Sheet, sample
from pyrules.dice import dice_of, doubled, parse
from pyrules.review.trials import never_working
from pyrules.sheet.bonus import waiting_bonus
from pyrules.view.game import game_view
from pyrules.view.odds import record_of
from pyrules.view.sheet import sheet_view
from tests.game.making import problems, sheet
from tests.games.templates.playing import sample_of
from tests.sheet.rolls.rolling import ask, exact, modified, rolled
from tests.sheet.rolls.test_follow_ups import follow

DANGER = """inputs = { edge = { default = 2 }, momentum = { default = 6 }, luck = { default = 3 } }
    tags.daring = 'Daring'
    [rules.danger]
    formula = 'min(10, 1d6 + edge)'
    rolls.challenge = '2d10'
    outcomes = [
      { id = 'strong', when = 'roll > highest(challenge)' },
      { id = 'weak', when = 'roll > lowest(challenge)' },
      { id = 'miss' },
    ]
    follow_ups.burn = { when = 'momentum > roll', add.roll = 'momentum - roll' }
    follow_ups.again = { reroll.roll = 'face < 3' }
    [moves.save]
    roll = '1d6'
    tags = ['daring']
    outcomes = [
      { id = 'safe', when = 'roll >= 4' },
      { id = 'hurt', steps = [{ set = 'edge', by = -1 }] },
    ]
    follow_ups.push = { add.roll = 2, steps = [{ set = 'luck', by = -1 }] }
    """


@pytest.fixture
def brannoch():
    return sample("odd-talents", "brannoch")


def waiting(on, bonus):
    return on.act({"do": "bonus", "to": bonus}).sheet


def test_a_tile_shows_the_pool_that_its_odds_are_of(brannoch):
    counting = brannoch.what_if({"rulings.reading": "successes", "success_target": 5})
    size = counting["talents.acrobatics.pool"] - 1
    hindered = waiting(counting, -1)
    cells = sheet_view(hindered)["cells"]
    assert cells["talents.acrobatics.pool"]["text"] == f"{size}D"
    assert exact(cells["talents.acrobatics.roll"]["chances"])["failure"] == str(
        Fraction(4, 6) ** size
    )
    assert "−1D Penalty" in repr(hindered.explain("talents.acrobatics.pool"))


def test_an_empty_pool_is_the_gms_call(brannoch):
    counting = brannoch.what_if({"rulings.reading": "successes", "success_target": 5})
    result = waiting(counting, -20).move("talents.acrobatics.roll")
    assert (result.outcome, result.notes[0].text) == (None, "No dice to roll. Ask the GM.")


def test_a_bonus_for_any_roll_is_on_the_tile_and_counts_once():
    hero = waiting(sheet("rules.a.formula = '1d6'\nrules.b.formula = 'a * 2'"), 2)
    assert sheet_view(hero)["cells"]["b"]["text"] == "1d6, times 2, +2"
    assert hero.explain("b").text == str(hero["b"]) == "1d6*2+2"
    assert rolled(hero, "b", "3").roll.total == 8


def test_the_bonus_of_format_2_becomes_a_modifier():
    hero = sheet(DANGER)
    opened = Sheet(hero.character | {"bonus": 2})
    assert "bonus" not in opened.character
    assert opened.character == waiting(hero, 2).character


def test_a_bonus_waits_for_a_roll_that_it_can_help():
    hero = sample_of("challenge")
    track = next(path for path in hero if path.endswith(".ticks")).replace("ticks", "finish")
    oracles = [key for key, move in hero.game.moves.items() if move.roll and "." not in key]
    for path in (track, *oracles):
        assert waiting_bonus(waiting(hero, 2).move(path).sheet.character) == 2
    assert waiting_bonus(waiting(hero, 2).move("grit_roll").sheet.character) == 0


def test_a_bonus_is_not_spent_on_a_total_that_nothing_reads():
    rules = """moves.finish.roll = '2d10'
    moves.finish.outcomes = [{ id = 'won', when = 'highest(roll) < 5' }, { id = 'lost' }]"""
    assert waiting_bonus(waiting(sheet(rules), 2).move("finish").sheet.character) == 2


def test_dice_that_a_step_throws_use_up_the_modifiers_that_they_carry():
    hero = sheet(
        "inputs.x = {}\nrules.a.formula = '1d1'\nmoves.m.steps = [{ set = 'x', to = 'rolled(a)' }]"
    )
    after = modified(hero, "a", add=2, until="roll").move("m").sheet
    assert (after["x"], after.character["modifiers"]) == (3, {})


@pytest.fixture
def fighter():
    hero = sample_of("classes").what_if(might=2)
    return hero.act({"do": "add_row", "table": "weapons", "name": "Pike"}).sheet.what_if(
        {"weapons.pike.die": "1d8"}
    )


def test_a_criticals_die_is_inside_the_halving(fighter):
    hit = rolled(modified(fighter, "damage", times="1/2"), "weapons.pike.damage", "4").sheet
    assert follow(hit, "critical", "8").roll.total == (4 + 8 + 2) // 2


@pytest.mark.parametrize("lasts", [{}, {"until": "roll"}])
def test_a_critical_doubles_the_dice_of_modifiers(fighter, lasts):
    hit = rolled(modified(fighter, "damage", add="2d6", **lasts), "weapons.pike.damage", "4 1 2")
    critical = follow(hit.sheet, "critical", "8 3 5").roll
    assert sorted(pool.sides for pool in critical.dice.all_pools for _ in range(pool.count)) == [
        *[6] * 4,
        *[8] * 2,
    ]
    assert critical.total == 4 + 1 + 2 + 8 + 3 + 5 + 2


def test_a_total_that_stands_in_for_the_roll_is_not_halved():
    hero = modified(sample_of("challenge").what_if(wind=8), "action", times="1/2")
    burned = rolled(hero, "grit_roll", "1", challenge="6 7").sheet.follow("burn")
    assert (burned.roll.total, burned.outcome) == (8, "triumph")
    assert hero.outcomes("grit_roll", follow_up="burn")["triumph"] == Fraction(7, 10) ** 2


def test_a_follow_up_stays_inside_the_bounds():
    rules = "rules.a = { formula = '1d6 + 6', max = 10, follow_ups.slip.add.roll = -1 }"
    assert rolled(sheet(rules), "a", "6").sheet.follow("slip").roll.total == 10


@pytest.mark.parametrize(
    ("roll", "twice", "alone"),
    [
        ("1d8+2d6+2", "2d8+4d6+2", "1d8+2d6"),
        ("floor((1d8+2)/2)", "floor((2d8+2)/2)", "1d8"),
        ("2d6kh1-1d4", "2d6kh1+2d6kh1-2d4", "2d6kh1-1d4"),
        ("3", "3", "0"),
    ],
)
def test_dice_are_doubled_and_numbers_are_not(roll, twice, alone):
    assert (str(doubled(parse(roll))), str(dice_of(parse(roll)))) == (twice, alone)


def test_a_formula_doubles_a_roll_with_its_modifiers():
    hero = sheet("rules.hit.formula = '1d8 + 2'\nrules.crit.formula = 'doubled(hit)'")
    assert str(modified(hero, "hit", add="2d6")["crit"]) == "2d8+4d6+2"


def test_the_history_has_the_odds_of_the_follow_up(hero):
    failed = rolled(hero, "pool", "1 2 3", trained="1 4", tools="1 5").sheet
    acted = ask("sheet.act", failed, action={"do": "follow", "id": "push"})
    report = ask("rolls.odds", hero, roll=acted["step"]["odds"])
    assert exact(report["odds"]["chances"])["failure"] == str(Fraction(5, 6) ** 5)


def test_the_odds_of_a_follow_up_that_reads_the_roll_are_known_beforehand():
    found = sheet(DANGER).outcomes("danger", follow_up="burn")
    falls = list(product(range(1, 7), range(1, 11), range(1, 11)))
    beaten = [sum(max(die + 2, 6) > each for each in challenge) for die, *challenge in falls]
    ids = "miss", "weak", "strong"
    assert found == {id: Fraction(beaten.count(n), len(falls)) for n, id in enumerate(ids)}


def test_the_odds_of_rerolling_a_capped_roll_match_brute_force():
    totals = [(second if first < 3 else first) + 2 for first, second in product(*[range(1, 7)] * 2)]
    found = sheet(DANGER).odds("danger", follow_up="again").chances
    assert found == {total: Fraction(totals.count(total), 36) for total in totals}


def test_the_follow_up_of_a_steps_roll_is_offered_and_takes_its_outcome_back():
    hero = sheet(DANGER + "[moves.fall]\nsteps = [{ move = 'save' }]")
    hurt = hero.act({"do": "move", "path": "fall", "entered": "2"}).sheet
    assert (hurt["edge"], hurt.follow_ups()) == (1, {"push": {"safe": 1}})
    after = Sheet(hurt.character).follow("push")
    assert (after.label, after.sheet["edge"], after.sheet["luck"]) == ("Fall: Save: Push", 2, 2)


def test_each_of_two_rolls_in_one_move_has_its_own_follow_up():
    hero = sheet(DANGER + "[moves.fall]\nsteps = [{ move = 'save' }, { move = 'save' }]")
    typed = {"1 1d6": "2", "2 1d6": "3"}
    hurt = hero.act({"do": "move", "path": "fall", "entered": typed}).sheet
    assert (hurt["edge"], list(hurt.follow_ups())) == (0, ["push", "push_2"])
    after = hurt.follow("push_2").sheet.follow("push").sheet
    assert (after["edge"], after["luck"], after.follow_ups()) == (2, 1, {})


def test_a_step_makes_the_roll_of_a_rule():
    hero = sheet(DANGER + "[moves.dare]\nsteps = [{ move = 'danger' }]")
    result = hero.act({"do": "move", "path": "dare", "entered": {"1 min(10,1d6+2)": "1"}})
    assert "burn" in result.sheet.follow_ups()
    assert (
        "Name a move"
        in problems(DANGER + "[rules.n]\nformula = '1'\n[moves.m]\nsteps = [{ move = 'n' }]")[0]
    )


@pytest.mark.parametrize(
    "more",
    [
        "[rules.x]\nformula = '1d6'\nlike = 'save'",
        "[moves.x]\nroll = '1d6'\nlike = 'save'",
        "[rules.y]\nformula = '1d6'\nlike = 'save'\n[moves.x]\nroll = 'y'",
    ],
)
def test_a_follow_up_of_its_own_joins_the_borrowed_ones(more):
    result = rolled(sheet(f"{DANGER}{more}\nfollow_ups.pray.outcome = 'safe'"), "x", "1")
    assert (result.outcome, list(result.sheet.follow_ups())) == ("hurt", ["push", "pray"])


def test_a_loop_of_likes_is_refused():
    rules = "rules.a = { formula = '1d6', like = 'b' }\nrules.b = { formula = '1d6', like = 'a' }"
    assert "round and round" in problems(rules)[0]


@pytest.mark.parametrize("to", ["save", "daring"])
def test_a_modifier_is_aimed_at_a_move_by_a_game_a_grant_a_step_or_a_player(to):
    give = f"[moves.pray]\nsteps = [{{ modifier = {{ label = 'A', to = '{to}', add = 1 }} }}]"
    gear = f"[tables.gear.catalog.charm]\ngrants = ['{to} +1']"
    for hero in (
        sheet(f"{DANGER}[modifiers.blessed]\nto = '{to}'\nadd = 1"),
        sheet(DANGER + gear, gear={"charm": {"entry": "charm"}}),
        sheet(DANGER + give).move("pray").sheet,
        modified(sheet(DANGER), to, add=1),
    ):
        assert rolled(hero, "save", "3").outcome == "safe"
        assert exact(sheet_view(hero)["moves"]["save"]["chances"])["safe"] == "2/3"


def test_a_modifier_on_a_move_and_on_its_rule_counts_once_and_shows_on_the_button():
    rules = """tags.t = 'T'
    rules.a = { formula = '1d6', tags = ['t'] }
    moves.m = { roll = 'a', tags = ['t'] }"""
    hero = modified(modified(sheet(rules), "t", times=2), "m", add=1)
    assert sheet_view(hero)["moves"]["m"]["dice"]["text"] == "1d6+1, times 2"
    assert (rolled(hero, "m", "3").roll.total, rolled(hero, "a", "3").roll.total) == (8, 6)


def test_check_finds_a_face_that_the_die_lacks():
    game = sheet(
        "rules.a = { formula = '1d10', follow_ups.f = { reroll.roll = true, to = 99 } }"
    ).game
    [problem] = never_working(game, [])
    assert problem.path == "rules.a.follow_ups.f.to"
    assert "A d10 has no face 99" in problem.message


def test_a_follow_up_whose_condition_fails_says_so():
    with pytest.raises(PyrulesError, match="where its condition holds"):
        rolled(sheet(DANGER), "danger", "6").sheet.follow("burn")


def test_whatever_is_offered_can_be_taken():
    now = sheet(
        "rules.a = { formula = '1d6', follow_ups.f = { add.roll = '1d6', repeats = true } }"
    )
    now, taken = now.move("a").sheet, 0
    while now.follow_ups():
        now, taken = now.follow("f").sheet, taken + 1
    assert taken == 49  # A roll has at most 50 groups of dice.


def test_python_takes_the_same_arguments_for_a_move_as_for_its_odds():
    hero = sheet("""[moves.shove]
    prompts.push = {}
    roll = '1d1 + push'
    outcomes = [{ id = 'won', when = 'roll >= against' }, { id = 'lost' }]""")
    given = {"push": 13, "bonus": 1}
    assert hero.move("shove", against=15, **given).outcome == "won"
    assert hero.outcomes("shove", against=15, **given)["won"] == 1
    assert hero.odds("shove", **given).mean == hero.roll("shove", **given).total == 15


def test_a_fixed_target_can_be_replaced_with_real_dice_in_hand():
    action = {"do": "roll", "path": "traits.fight.check"}
    assert ask("rolls.preview", sample_of("step-dice"), action=action)["opposable"]


def test_why_from_a_move_has_the_modifiers_that_are_aimed_at_the_move():
    hero = modified(sheet(DANGER + "[moves.dare]\nroll = 'danger'"), "dare", "Bold", add=1)
    assert [each["label"] for each in ask("sheet.why", hero, path="danger")["applied"]] == []
    [bold] = ask("sheet.why", hero, path="danger", move="dare")["applied"]
    assert (bold["label"], bold["amount"]) == ("Bold", "+1")


def test_the_history_keeps_the_odds_of_a_roll_that_had_prompts():
    hero = sheet("""inputs.skill = { default = 3 }
        [moves.try_it]
        roll = '1d6'
        prompts.ease = {}
        outcomes = [{ id = 'yes', when = 'roll <= skill + ease' }, { id = 'no' }]""")
    record = record_of(hero.move("try_it", ease=1).played)
    later = ask("rolls.odds", hero.what_if(skill=0), roll=record)
    assert exact(later["odds"]["chances"]) == {"yes": "2/3", "no": "1/3"}


@pytest.mark.parametrize(
    ("when", "does", "chance"),
    [
        ("luck > 0", "add.roll = 2", Fraction(3, 6)),
        ("luck == 0", "add.roll = 2", Fraction(5, 6)),
        ("roll == 3", "add.roll = 2", Fraction(4, 6)),
        ("roll == 1", "outcome = 'yes'", Fraction(4, 6)),
        ('outcome == "no"', "reroll.roll = 'face > 0'", Fraction(3, 4)),
        ('outcome == "no"', "reroll.roll = true", Fraction(3, 4)),
        ("natural == 1", "reroll.roll = true", Fraction(7, 12)),
    ],
)
def test_the_odds_of_a_follow_up_count_it_only_where_it_is_offered(when, does, chance):
    hero = sheet(f"""inputs.luck = {{}}
        [rules.test]
        formula = '1d6'
        outcomes = [{{ id = 'yes', when = 'roll >= 4' }}, {{ id = 'no' }}]
        follow_ups.more = {{ when = '{when}', {does} }}""")
    assert hero.outcomes("test", follow_up="more") == {"yes": chance, "no": 1 - chance}


def test_the_odds_of_rerolling_exploding_dice_are_known_beforehand():
    """A d8 and a d6 both miss 4 in 3/8 × 3/6 of throws. Two ones can't be rerolled."""
    juno, blunder, miss = sample_of("step-dice"), Fraction(1, 48), Fraction(9, 48)
    found = juno.outcomes("traits.fight.check", follow_up="spend_token")
    assert float(found["blunder"]) == pytest.approx(blunder + (1 - blunder) * blunder)
    assert float(found["failure"]) == pytest.approx((1 - blunder) * (miss - blunder))
    assert sum(found.values()) == 1


def test_the_page_is_told_which_values_no_roll_reads():
    game = sheet(DANGER + "[rules.purse]\nformula = 'luck * 2'").game
    assert game_view(game)["unrolled"] == ["momentum", "luck", "purse"]


def test_a_prompt_called_bonus_is_answered_for_the_odds_as_for_the_throw():
    hero = sheet("[moves.lunge]\nroll = '1d6 + 2 * bonus'\nprompts.bonus = {}")
    assert str(hero.move("lunge", bonus=2).roll.dice) == "1d6+4"
    assert hero.odds("lunge", bonus=2).mean == Fraction(15, 2)
