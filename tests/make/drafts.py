"""Drafts to edit: one written in every style that TOML has, and the games that ship."""

from pathlib import Path

from pyrules.game.reading.files import read_texts
from pyrules.make.source import Source

GAMES = Path(__file__).parents[2] / "pyrules" / "games"

TEXT = '''\
# A game in every style.
format = 2
id = "styles"
title = "Styles"  # Its name.

[tags]
roll = "All rolls"

[inputs]
# What a player types.
level = { default = 2, min = 0, max = 4, note = "Your level." }  # Rises.
armor.choices = { none = "None", mail = "Mail" }
favorite = { table = "gear", none = "Nothing" }

[rules.guard]
formula = """
  level + (2 if armor == 'mail' else 0)"""

[rules.load]
formula = 'sum(item.weight * item.level for item in gear) + gear.rope.weight'

[rules.attack]
formula = "2d6 + twice(level)"
tags = ["roll"]
outcomes = [
  # The best comes first.
  { id = "hit", when = "roll >= 8 + level", text = "A level {level} blow" },
  { id = "miss" },
]

[functions.twice]
parameters = ["level"]
formula = "level * 2"

[tables.gear]
inputs.weight = { min = 0 }
inputs.level = { default = 1 }
rules.worth.formula = "level * weight"
rows.rope = { weight = 5 }

[modifiers.armored]
to = "roll"
when = "armor != 'none' and favorite and favorite.weight > level"
add = -1

[moves.train]
prompts.weeks = { default = 1 }
steps = [{ set = "level", by = "weeks" }, { add = "gear", values = { level = "level" } }]

[moves.winter]
steps = [{ move = "train", values = { weeks = 2 } }]

[samples.wren]
name = "Wren"
values = { level = 3, armor = "mail", favorite = "rope", gear.rope.level = 2 }

[examples.plain]
given = { level = 1, gear.rope.weight = 4 }
expect = { guard = 1, "gear.rope.worth" = 4 }

# The first section.
[[layout.build]]
title = "You"
show = ["level", "armor", "favorite", "guard", "load"]

[[layout.build]]
title = "Gear"
show = [{ table = "gear", show = ["weight", "level", "worth"] }]

[[layout.play]]
show = ["attack", "train", "winter"]
'''


def styles(text=TEXT):
    return Source({"game.toml": text})


def shipped():
    """By id, the templates included."""
    folders = sorted(file.parent for file in GAMES.rglob("game.toml"))
    return {
        folder.name: Source({Path(name).name: text for name, text in read_texts(folder).items()})
        for folder in folders
    }


def keys_in(value, key=()):
    inner = enumerate(value) if isinstance(value, list) else value.items()
    for name, each in inner:
        yield (*key, str(name))
        if isinstance(each, dict | list):
            yield from keys_in(each, (*key, str(name)))
