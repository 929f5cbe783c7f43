"""The questions that the page asks about a roll, on a shipped game."""

from fractions import Fraction
from itertools import product

from pyrules import Sheet, sample
from pyrules.campaign.house_rules import with_house_rule
from pyrules.campaign.membership import founded, game_under
from pyrules.game.reading.files import game_from
from tests.game.making import blocks
from tests.sheet.rolls.rolling import ask

MARA = sample("essence-energy", "mara")


def preview(sheet, path, **keys):
    return ask("rolls.preview", sheet, action={"do": "move", "path": path, **keys})


def odds(path, **keys):
    return ask("rolls.odds", MARA, roll={"path": path}, **keys)


def test_a_move_warns_once_its_answers_would_kill():
    previews = [preview(MARA, "take_dose", answers={"strength": n}) for n in (8, 9)]
    assert [len(each["warnings"]) for each in previews] == [0, 1]


def test_a_roll_that_lacks_an_input_names_it():
    unarmed = MARA.what_if({"weapons.sword.damage": ""})
    assert preview(unarmed, "weapons.sword.damage_roll")["needs"] == "weapons.sword.damage"


def test_the_attacker_wins_ties_in_the_odds():
    def share(sides, wins):
        pairs = list(product(range(1, sides + 1), range(1, 11)))
        return Fraction(sum(wins(own, theirs + 5) for own, theirs in pairs), len(pairs))

    attack = odds("weapons.sword.attack", against="1d10+5")["odds"]
    defense = odds("defense", against="1d10+5")["odds"]
    assert Fraction(attack["wins"]["exact"]) == share(10, lambda own, theirs: own + 6 >= theirs)
    assert Fraction(defense["wins"]["exact"]) == share(12, lambda own, theirs: own + 4 > theirs)


def test_what_if_sets_dodge_beside_each_armor_and_one_more_point():
    what_if = {each["label"]: each["dice"] for each in odds("defense")["what_if"]}
    assert what_if["Dodge, with expertise"] == "2d6+3"
    assert what_if["Jerkin (Light)"] == "1d10"
    raised = {dice for label, dice in what_if.items() if "Heavy Armor Points +1" in label}
    assert raised == {"1d12+5"}


def test_a_critical_defense_is_in_the_odds_whatever_the_attack():
    tamsin = sample("essence-energy", "tamsin")
    assert tamsin.outcomes("defense") == {"critical": Fraction(1, 12)}
    assert tamsin.outcomes("defense", against="1d10+16") == {
        "critical": Fraction(1, 12),
        "defended": 0,
        "hit": Fraction(11, 12),
    }


def test_a_pool_has_outcomes_only_where_the_table_counts_successes():
    brannoch = sample("odd-talents", "brannoch")
    assert brannoch.outcomes("talents.athletics.roll") == {}
    counted = brannoch.what_if({"rulings.reading": "successes", "success_target": 5})
    assert counted.outcomes("talents.athletics.roll")["failure"] == Fraction(4, 6) ** 5


def test_damage_is_never_below_nothing():
    feeble = MARA.what_if({"weapons.sword.damage": "1d4-2"})
    assert min(feeble.odds("weapons.sword.damage_roll").chances) == 0


def test_the_game_in_the_manual_plays():
    text, _attack = blocks("rolls.md")  # The second is a fragment, and no game.
    wayfarer = Sheet.new(game_from({"game.toml": text}))
    assert wayfarer.outcomes("face_danger")["strong"] == Fraction(139, 600)


def test_typed_dice_have_odds_with_the_waiting_bonus():
    waiting = MARA.act({"do": "bonus", "to": 1}).sheet
    report = ask("rolls.odds", waiting, roll={"dice": "2d6"}, target="11")["odds"]
    assert (report["label"], report["meets"]["exact"]) == ("2d6+1", "1/6")


def test_a_game_words_an_outcome_until_a_house_rule_changes_its_condition():
    assert "when the dice show 10 or more, and it hits" in str(MARA.explain("weapons.sword.attack"))
    subject, campaign = {"key": "tables.weapons.rules.attack"}, founded(MARA, "c", "Ours")
    for slots, is_worded in (
        ({"formula": "1d12"}, True),
        ({"outcomes.0.when": "natural >= 9"}, False),
    ):
        game = game_under(with_house_rule(campaign, subject, "Keen", slots))
        assert (
            "yes" in game.spec["tables"]["weapons"]["rules"]["attack"]["outcomes"][0]
        ) == is_worded


def test_real_dice_say_what_to_throw_where_the_notation_hides_it():
    def hint(dice):
        return ask("rolls.preview", MARA, action={"do": "roll", "dice": dice})["dice"][0]["hint"]

    assert hint("2d6-1d4") == "Each die, with spaces between."
    assert hint("2d20kh1") == "Throw 2d20. Each die, or what you keep."
    assert hint("{1d10!!,1d6!!}kh1").startswith("Throw 1d10 and 1d6. Each die")
    assert "explodes" in hint("1d6!!")
