"""Dice as values: build or parse a roll; roll it, or enter real dice; read it.

Its exact odds are in `pyrules.dice.odds`.
"""

from pyrules.dice.builders import (
    advantage,
    compound,
    d66,
    dice,
    dice_of,
    disadvantage,
    divided,
    doubled,
    explode,
    faces,
    fate,
    highest,
    lowest,
    maximum,
    minimum,
    reroll,
    reroll_faces,
    successes,
    tens,
)
from pyrules.dice.expression import Bonus, Dice
from pyrules.dice.follow_ups import (
    DieAt,
    Held,
    extended,
    holding,
    showing,
    thrown_again,
    to_throw,
    with_face,
)
from pyrules.dice.notation import parse
from pyrules.dice.pool import Pool
from pyrules.dice.readings import Reading, read, sum_will_do
from pyrules.dice.real_dice import entered
from pyrules.dice.rolled import Face, Rolled, RolledPool
from pyrules.dice.rolling import roll
from pyrules.dice.wording import added_words, dice_words, is_plain

__all__ = [
    "Bonus",
    "Dice",
    "DieAt",
    "Face",
    "Held",
    "Pool",
    "Reading",
    "Rolled",
    "RolledPool",
    "added_words",
    "advantage",
    "compound",
    "d66",
    "dice",
    "dice_of",
    "dice_words",
    "disadvantage",
    "divided",
    "doubled",
    "entered",
    "explode",
    "extended",
    "faces",
    "fate",
    "highest",
    "holding",
    "is_plain",
    "lowest",
    "maximum",
    "minimum",
    "parse",
    "read",
    "reroll",
    "reroll_faces",
    "roll",
    "showing",
    "successes",
    "sum_will_do",
    "tens",
    "thrown_again",
    "to_throw",
    "with_face",
]
