"""The odds of an exchange, against every fall of real dice and against sums done by hand."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

from pyrules import PyrulesError, Sheet, sample
from pyrules.sheet.changes import changes_between, replay_changes, without_last_roll
from pyrules.view.targets import target_list
from tests.game.making import game
from tests.sheet.rolls.duel import at, duelist

D4, D6 = range(1, 5), range(1, 7)
FALLS = {
    "lunge": {"roll": D6, "against": D6, "d1": D4},
    "shoot": {"roll": D6, "d1": D4},
}


def random_duelist(chance, name):
    numbers = {key: chance.randint(0, 3) for key in ("skill", "plate", "luck", "thorns", "ward")}
    sheet = duelist(name, life=chance.randint(1, 10), **numbers)
    modifier = {"label": "Edge", "to": chance.choice(["test", "any roll"]), "add": 1}
    modifier |= chance.choice([{}, {"until": "roll"}])
    if chance.random() < 0.5:
        sheet = sheet.act({"do": "modifier", "modifier": modifier}).sheet
    return sheet


@pytest.mark.parametrize(("path", "seed"), [("lunge", 1), ("lunge", 2), ("shoot", 3), ("shoot", 4)])
def test_the_odds_are_those_of_playing_every_fall_of_the_dice(path, seed):
    chance = random.Random(seed)
    ann, bo = random_duelist(chance, "Ann"), random_duelist(chance, "Bo")
    falls = [dict(zip(FALLS[path], faces, strict=True)) for faces in product(*FALLS[path].values())]
    outcomes, effects = Counter(), defaultdict(Counter)
    for fall in falls:
        result = at(ann, path, [bo], **fall)
        outcomes[result.outcome] += Fraction(1, len(falls))
        for key in ("life", "luck"):
            effects[key][result.target[key]] += Fraction(1, len(falls))
    assert +Counter(ann.outcomes(path, at=bo)) == outcomes
    changing = {key: found for key, found in effects.items() if set(found) != {bo[key]}}
    assert ann.effects(path, at=bo) == changing


def test_a_roll_that_the_target_makes_in_a_step_is_counted_with_what_its_steps_read():
    lives = Counter(10 if save >= 3 else 10 - damage - save for damage in D4 for save in D4)
    expected = {life: Fraction(times, 16) for life, times in lives.items()}
    assert duelist().effects("blast", at=duelist("Bo")) == {"life": expected}


def test_a_step_is_shared_only_by_ways_that_give_it_the_same_values_and_sheets():
    sheet = Sheet.new(
        game("""
        inputs = { life = { default = 12, min = 0 }, rage = { default = 0 } }
        moves.hurt = { prompts.n = {}, steps = [{ set = "life", by = "-n" }] }
        [moves.go]
        roll = "1d6"
        outcomes = [
          { id = "top", when = "roll > 3", steps = [{ when = "roll == 6", set = "rage", to = 2 }] },
          { id = "low", steps = [{ on = "target", move = "hurt", values.n = "rolled(1d2)" }] },
        ]
        steps = [
          { let = "odd", to = "roll % 2" },
          { on = "target", move = "hurt", values.n = "rolled(1d4) + odd + rage" },
          { on = "target", move = "hurt", values.n = "rolled(1d3) + target.life // 4" },
        ]
        """)
    )
    expected = Counter()
    for roll, d2, d4, d3 in product(D6, (1, 2), D4, (1, 2, 3)):
        life = 12 - d2 * (roll <= 3) - d4 - roll % 2 - 2 * (roll == 6)
        expected[max(life - d3 - life // 4, 0)] += Fraction(1, 144)
    assert sheet.effects("go", at=sheet) == {"life": expected}


def test_maras_sword_at_tamsin():
    mara, tamsin = sample("essence-energy", "mara"), sample("essence-energy", "tamsin")
    assert (str(mara["weapons.sword.attack"]), str(tamsin["defense"])) == ("1d10+6", "2d6+5")
    falls = product(range(1, 11), D6, D6)
    hits = Fraction(sum(a + 6 >= b + c + 5 and b + c < 11 for a, b, c in falls), 360)
    found = mara.outcomes("weapons.sword.strike", at=tamsin)
    assert found["hit"] + found["critical"] == hits == Fraction(89, 180)
    health = {14: 1 - hits} | dict.fromkeys(range(5, 13), Fraction(89, 1440))
    assert mara.effects("weapons.sword.strike", at=tamsin) == {"health": health}


def test_an_exchange_with_too_many_ways_to_fall_is_refused_but_can_be_played():
    sheet = Sheet.new(
        game("""
        inputs.life = { default = 0 }
        moves.hurt = { prompts.n = {}, steps = [{ set = "life", by = "n" }] }
        moves.go.steps = [
          { on = "target", move = "hurt", values.n = "rolled(d99) * rolled(d99) * rolled(d99)" },
        ]
        """)
    )
    with pytest.raises(PyrulesError, match="too many ways"):
        sheet.effects("go", at=sheet)
    assert sheet.move("go", at=sheet).target["life"] > 0


@pytest.mark.parametrize("seed", range(25))
def test_random_exchanges_keep_their_promises(seed):
    """Whatever is followed up, and after a reload: one price, one hit each, and a way back."""
    chance = random.Random(seed)
    ann = random_duelist(chance, "Ann")
    before = {name: random_duelist(chance, name) for name in "BCD"[: chance.randint(1, 3)]}
    action = {"do": "move", "path": "lunge", "at": [*before], "seed": str(seed)}
    result, paid = ann.act(action, before), Counter()
    while True:
        others = {id: Sheet(each.sheet.character) for id, each in result.others.items()}
        damage = {
            throw.rolled.total for throw in result.played.thrower.throws.values() if not throw.part
        }
        assert len(damage) == ("hit" in result.outcomes)
        assert result.sheet["arrows"] == ann["arrows"] - 1
        assert result.sheet["luck"] == ann["luck"] - paid[""]
        stung = 0
        for (id, old), outcome in zip(before.items(), result.outcomes, strict=True):
            lost = max(max(damage) - old["plate"], 0) if outcome == "hit" else 0
            assert others[id]["life"] == max(old["life"] - lost, 0)
            stung += old["thorns"] * (outcome == "hit")
            new = others[id].character
            changes = new.get("last_roll", {}).get("changes") or changes_between(old.character, new)
            assert without_last_roll(replay_changes(new, changes, "undo")) == old.character
        assert result.sheet["life"] == ann["life"] - stung
        if not result.played.offers:
            break
        id, offer = chance.choice(list(result.played.offers.items()))
        paid[offer.sheet] += 1
        result = Sheet(result.sheet.character).act({"do": "follow", "id": id}, others)


@pytest.mark.parametrize("amount", ["rolled(900d900)", "rolled(900d900) + 1"])
def test_damage_too_large_for_odds_leaves_its_target_on_the_list(amount):
    rules = game(f"""
    inputs.life = {{ default = 0 }}
    moves.hurt.steps = [{{ set = "life", by = "{amount}" }}]
    moves.go.steps = [{{ on = "target", move = "hurt" }}]
    """)
    sheet = Sheet.new(rules).evaluation
    [line] = target_list(sheet, {"do": "move", "path": "go"}, {"it": sheet})
    assert "problem" not in line
    assert line["warning"].startswith("Too many ways")
