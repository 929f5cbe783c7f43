"""The order in which modifiers act."""

from itertools import permutations

import pytest

from pyrules import Sheet

WEREWOLF = """
inputs.wolf = { type = "flag" }
inputs.might = { default = 1 }
rules.defense = { formula = "15" }
rules.bite = { formula = "1d4 + might" }
rules.voice = { text = "Speech" }
modifiers.belt = { to = ["might", "bite"], add = 2 }
modifiers.wolf_might = { to = "might", replace = 4, when = "wolf" }
modifiers.wolf_bite = { to = "bite", replace = "2d6", when = "wolf" }
modifiers.wolf_voice = { to = "voice", replace = "'Howls'", when = "wolf" }
"""


def modified(sheet, to, effects):
    modifiers = {f"m{n}": {"label": "Own", "to": to, **each} for n, each in enumerate(effects)}
    return Sheet(sheet.character | {"modifiers": modifiers}, sheet.game)


@pytest.mark.parametrize("factors", [(0.5, 2), (2, 0.5)])
def test_factors_round_once(sheet_of, factors):
    sheet, effects = sheet_of(WEREWOLF), [{"times": factor} for factor in factors]
    assert modified(sheet, "defense", effects)["defense"] == 15
    assert modified(sheet, "bite", effects)["bite"].bounds == (6, 9)


def test_another_form_replaces_values_with_their_bonuses(sheet_of):
    human = sheet_of(WEREWOLF)
    wolf = human.what_if(wolf=True)
    shown = [(sheet["might"], str(sheet["bite"]), sheet["voice"]) for sheet in (human, wolf)]
    assert shown == [(3, "1d4+5", "Speech"), (4, "2d6", "Howls")]
    assert list(wolf.explain("might").lines())[1:] == [
        "replaced by 4 Wolf might",
        "Not applied: Belt. Another modifier replaces the value outright.",
    ]


def test_a_players_own_replacement_overrules_all_else_in_any_order(sheet_of):
    sheet = sheet_of(WEREWOLF)
    for effects in permutations([{"replace": 12}, {"add": 3}, {"times": 2}, {"max": 5}]):
        assert modified(sheet, "defense", effects)["defense"] == 12
    assert str(modified(sheet, "bite", [{"replace": "3d8"}, {"advantage": True}])["bite"]) == "3d8"
