"""Random fights of Essence & Energy on the GM's screen, against sums done by hand."""

import random
from fractions import Fraction
from itertools import product

import pytest

from pyrules import PyrulesError, Sheet, encounter, sample

WEAPONS = {"Claw": "False", "Dart": "True"}


def creature(chance, name):
    numbers = {"health_max": chance.randint(4, 20), "damage_reduction": chance.randint(0, 3)}
    totals = {path: str(number) for path, number in numbers.items()}
    totals["defense"] = f"1d10+{chance.randint(1, 5)}"
    attack = {"attack": f"1d10+{chance.randint(1, 6)}", "damage_roll": "1d6+1"}
    rows = [
        {"table": "weapons", "name": weapon, "totals": attack | {"piercing": piercing}}
        for weapon, piercing in WEAPONS.items()
    ]
    return {"name": name, "totals": totals, "rows": rows}


def screen(*blocks):
    party, like = encounter.new_party(), sample("essence-energy", "mara").character
    for block in blocks:
        party = encounter.act(party, {"do": "add_creatures", "like": like, "block": block}).party
    return party


def sheets(party):
    return {id: Sheet(member["character"]) for id, member in party["members"].items()}


def health_after(attacker, weapon, target, attack, defense, damage):
    """Each of the last three is the face of a die."""
    is_hit = (
        attack + attacker[f"weapons.{weapon}.attack"].modifier
        >= defense + target["defense"].modifier
    )
    stopped = 0 if weapon == "dart" else target["damage_reduction"]
    return max(target["health"] - is_hit * max(damage + 1 - stopped, 0), 0)


@pytest.mark.parametrize("seed", range(4))
def test_each_attack_has_the_odds_and_the_result_of_the_rules(seed):
    chance = random.Random(seed)
    party = screen(*(creature(chance, name) for name in "ABCD"))
    for _ in range(8):
        before = sheets(party)
        id, *targets = chance.sample(sorted(before), chance.randint(2, 4))
        weapon, move = chance.choice(["claw", "dart"]), chance.choice(["strike", "counter"])
        path, attacker, first = f"weapons.{weapon}.{move}", before[id], before[targets[0]]

        falls = list(product(range(1, 11), range(1, 11), range(1, 7)))
        left = [health_after(attacker, weapon, first, *fall) for fall in falls]
        odds = attacker.effects(path, at=first).get("health", {first["health"]: 1})
        assert odds == {health: Fraction(left.count(health), len(falls)) for health in set(left)}

        attack, _, damage = chance.choice(falls)
        defenses = [chance.randint(1, 10) for _ in targets]
        faces = dict(zip(("against", "against 2", "against 3"), defenses, strict=False))
        faces |= {"roll": attack, "1 1d6+1": damage}
        entered = {key: str(face) for key, face in faces.items()}
        action = {"do": "move", "path": path, "at": targets, "entered": entered}
        party = encounter.act(party, {"do": "aim", "id": id, "action": action}).party

        healths = {each: sheet["health"] for each, sheet in before.items()}
        for target, defense in zip(targets, defenses, strict=True):
            healths[target] = health_after(
                attacker, weapon, before[target], attack, defense, damage
            )
        after = sheets(party)
        assert {each: sheet["health"] for each, sheet in after.items()} == healths
        cost = attacker[f"weapons.{weapon}.actions"] if move == "strike" else 1
        assert after[id]["actions_left"] == attacker["actions_left"] - cost


@pytest.mark.parametrize(("attack", "defense"), [("10", "1"), ("1", "9")], ids=["hit", "miss"])
def test_one_target_that_lacks_a_value_refuses_the_attack_on_all(attack, defense):
    chance = random.Random(1)
    shade = {"name": "Shade", "totals": {}, "rows": []}
    party = screen(creature(chance, "A"), creature(chance, "B"), shade)
    id, *targets = party["order"]
    entered = {"roll": attack, "against": defense, "against 2": defense}
    action = {"do": "move", "path": "weapons.claw.strike", "at": targets, "entered": entered}
    with pytest.raises(PyrulesError, match="Shade needs Maximum health"):
        encounter.act(party, {"do": "aim", "id": id, "action": action})
