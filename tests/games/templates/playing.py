"""Playing a template with real dice, and counting outcomes by brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from pyrules import load_game, sample
from pyrules.cli.init import TEMPLATES
from tests.sheet.rolls.rolling import ask


@cache
def template(id):
    return load_game(TEMPLATES / id)


def sample_of(id):
    game = template(id)
    return sample(game, next(iter(game.spec["samples"])))


def throw(sheet, path, *typed, **answers):
    """Makes a roll or move. `typed` fills the boxes for real dice, in the order they are asked."""
    return _with_dice(sheet, {"do": "move", "path": path, "answers": answers}, typed)


def follow(sheet, id, *typed):
    return _with_dice(sheet, {"do": "follow", "id": id}, typed)


def _with_dice(sheet, action, typed):
    entered = {}
    for faces in typed:
        boxes = ask("rolls.preview", sheet, action=action | {"entered": entered})["dice"]
        entered[boxes[len(entered)]["key"]] = faces
    return sheet.act(action | {"entered": entered})


def said(result):
    return " ".join(note.text for note in result.notes)


def counted(outcome, *sides):
    """The chance of each `outcome(*faces)`, over every fall of dice with these sides."""
    ways = Counter(outcome(*faces) for faces in product(*(range(1, each + 1) for each in sides)))
    return {id: Fraction(count, ways.total()) for id, count in ways.items()}


def possible(chances):
    return {id: chance for id, chance in chances.items() if chance}
