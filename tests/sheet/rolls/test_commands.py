"""`pyrules odds` and `pyrules roll` on a character's file."""

import json

import pytest

from pyrules import sample, save_sheet
from tests.game.making import sheet


@pytest.fixture
def file(hero, tmp_path):
    save_sheet(hero, tmp_path / "hero.json")
    return tmp_path / "hero.json"


def test_odds_gives_each_outcome_as_an_exact_fraction(cli, file):
    figures = json.loads(cli("odds", file, "--roll", "danger", "--json").out)
    assert figures["outcomes"] == {"strong": "139/600", "weak": "131/300", "miss": "199/600"}
    assert figures["chances"]["8"] == "1/6"
    assert "90.52%" in cli("odds", file, "--roll", "pool", "--follow", "push").out
    pushed = json.loads(cli("odds", file, "--roll", "pool", "--follow", "push", "--json").out)
    assert pushed["chances"]["18"] == "125/5832"  # Three sixes, each 1/6 + 4/6 * 1/6.


def test_odds_says_which_outcomes_wait_for_an_opposing_roll(cli, file):
    assert cli("odds", file, "--roll", "strike").out.count("needs --against") == 2
    figures = json.loads(cli("odds", file, "--roll", "strike", "--against", "15", "--json").out)
    assert figures["outcomes"] == {"critical": "1/20", "hit": "7/20", "miss": "3/5"}


def test_odds_follows_the_tie_rule_of_a_roll_without_outcomes(cli, tmp_path):
    save_sheet(sheet("rules.hit = { formula = '1d10', ties = 'win' }"), tmp_path / "a.json")
    out = cli("odds", tmp_path / "a.json", "--roll", "hit", "--against", "1d10", "--json").out
    assert json.loads(out)["win"] == "11/20"


def test_roll_names_the_outcome_that_python_gives_for_the_seed(cli, file, hero):
    for seed in range(5):
        figures = json.loads(cli("roll", file, "--roll", "danger", "--seed", seed, "--json").out)
        result = hero.move("danger", seed=seed)
        assert (figures["total"], figures["outcome"]) == (result.roll.total, result.outcome)


def test_roll_takes_answers_and_follow_ups(cli, file):
    asked = "roll", file, "--roll", "cast", "--answer", "spell=Spark", "--answer", "stat=edge"
    plain = json.loads(cli(*asked, "--seed", 1, "--json").out)
    nudged = json.loads(cli(*asked, "--seed", 1, "--follow", "nudge", "--json").out)
    assert nudged["total"] == plain["total"] + 1


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ((), "Say which"),
        (("--roll", "dangr"), "Did you mean “danger”"),
        (("--roll", "rest"), "no dice"),
    ],
)
def test_a_slip_is_named(cli, file, words, expected):
    code, _, err = cli("odds", file, *words)
    assert (code, expected in err) == (1, True)


def test_odds_and_roll_at_a_target_give_its_effects(cli, tmp_path):
    mara, tamsin = files = [tmp_path / "mara.json", tmp_path / "tamsin.json"]
    for file in files:
        file.write_text(json.dumps(sample("essence-energy", file.stem).character))
    strike = (mara, "--roll", "weapons.sword.strike", "--at", tamsin)
    health = {"14": "91/180"} | {str(left): "89/1440" for left in range(5, 13)}
    assert json.loads(cli("odds", *strike, "--json").out)["effects"] == {"health": health}
    assert "Tamsin Reed: Health afterwards" in cli("odds", *strike).out
    heal = (mara, "--roll", "heal_another", "--answer", "amount=2", "--at", tamsin, "--json")
    assert json.loads(cli("odds", *heal).out) == {"effects": {}}
    for seed in "1234":
        made = json.loads(cli("roll", *strike, "--seed", seed, "--json").out)
        left = [str(14 - damage["total"]) for damage in made["more"]]
        assert made["effects"] == ({"health": {left[0]: "1"}} if left else {})
        assert made["targets"][0]["story"] in cli("roll", *strike, "--seed", seed).out
