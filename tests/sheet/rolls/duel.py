"""A small game of duels, in which every way of reaching a target is used."""

from pyrules import Sheet
from tests.game.making import game

RULES = """
tags = { test = "Tests" }
inputs.skill = { default = 0 }
inputs.plate = { default = 0 }
inputs.ward = { unknown = true }
inputs.luck = { default = 1 }
inputs.arrows = { default = 5 }
inputs.thorns = { default = 0 }
inputs.life = { of = "10", stays_full = true }
rules.down = { formula = "life <= 0" }
rules.cover = { formula = "3 + plate" }
rules.blade = { formula = "dice(1, 4)" }
encounter.out = "down"

[rules.parry]
formula = "dice(1, 6) + skill"
tags = ["test"]
outcomes = [
  { id = "perfect", when = "natural == 6", stops = true, steps = [{ set = "luck", by = 1 }] },
  { id = "held", when = "roll > against", success = true },
  { id = "open" },
]
follow_ups.brace = { when = "luck > 0", add.roll = "2", steps = [{ set = "luck", by = -1 }] }
follow_ups.vanish = { when = "luck > 0", outcome = "perfect", steps = [{ set = "luck", by = -2 }] }

[moves.hurt]
prompts.amount = { default = 0 }
steps = [
  { set = "life", to = "max(life - max(amount - plate, 0), 0)" },
  { say = "{amount} less {plate}" },
  { when = "thorns > 0", on = "target", move = "sting", values.amount = "thorns" },
]

[moves.sting]
prompts.amount = { default = 0 }
steps = [{ set = "life", by = "-amount" }]

[moves.lunge]
roll = "dice(1, 6) + skill"
against = "target.parry"
outcomes = [{ id = "hit", when = "roll >= against", success = true }, { id = "miss" }]
follow_ups.again = { when = "luck > 0", reroll.roll = true, steps = [{ set = "luck", by = -1 }] }
steps = [
  { set = "arrows", by = -1 },
  { when = "outcome == 'hit'", on = "target", move = "hurt", values.amount = "rolled(blade)" },
]

[moves.shoot]
roll = "dice(1, 6)"
against = "target.cover"
outcomes = [{ id = "hit", when = "roll >= against", steps = [{ move = "wound" }] }, { id = "miss" }]

[moves.wound]
steps = [
  { on = "target", move = "hurt", values.amount = "rolled(blade)" },
  { set = "arrows", by = -1 },
]

[moves.hex]
[[moves.hex.steps]]
on = "target"
modifier = { label = "Hexed", to = "test", add = "-1 - skill - target.ward", rounds = 2 }

[moves.save]
prompts.amount = { default = 0 }
roll = "dice(1, 4)"
outcomes = [{ id = "saved", when = "roll >= 3", success = true }, { id = "failed" }]
steps = [{ when = "outcome == 'failed'", move = "hurt", values.amount = "amount + roll" }]

[moves.blast]
steps = [{ on = "target", move = "save", values.amount = "rolled(blade)" }]
"""
GAME = game(RULES)


def duelist(name="Ann", **values):
    return Sheet.new(GAME, name=name, **values)


def at(sheet, path, targets, **entered):
    """With real dice: `against_2` is the second target's, and `d1` the first of a step."""
    others = {str(number): each for number, each in enumerate(targets, 1)}
    keys = {key: f"{key[1]} 1d4" if key[0] == "d" else key.replace("_", " ") for key in entered}
    typed = {keys[key]: str(face) for key, face in entered.items()}
    action = {"do": "move", "path": path, "at": [*others], "entered": typed, "seed": "1"}
    return sheet.act(action, others)
