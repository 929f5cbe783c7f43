"""On random play, the odds that are shown are those of the dice that are thrown.

Where a throw is small, every way in which it can fall is typed in as real dice and counted.
"""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest

import pyrules
from pyrules import PyrulesError, sample
from pyrules.dice import Dice, dice_words
from pyrules.formula.values import dice_text
from pyrules.paths import parse_path
from pyrules.view.odds import record_of, report_on
from pyrules.view.sheet import sheet_view
from tests.games.templates.playing import sample_of
from tests.sheet.rolls.rolling import exact

TEMPLATES = Path(pyrules.__file__).parent.glob("games/templates/*/game.toml")
GAMES = ["essence-energy", "odd-talents", *sorted(each.parent.name for each in TEMPLATES)]
EFFECTS = [
    {"add": 1},
    {"add": -2},
    {"add": "1d2"},
    {"times": "1/2"},
    {"times": 2},
    {"min": 3},
    {"max": 6},
    {"advantage": True},
    {"disadvantage": True},
]
MOST_FALLS = 220
ROLLS_PER_GAME = 10


def start(game):
    if game == "essence-energy":
        return sample(game, "mara")
    if game == "odd-talents":
        rulings = {"rulings.reading": "successes", "rulings.die": "d4", "success_target": 3}
        return sample(game, "brannoch").what_if(rulings)
    return sample_of(game)


def rollable(sheet):
    """Mostly those with outcomes or follow-ups, where there is more to disagree on."""
    view, game = sheet_view(sheet), sheet.game
    paths = [path for path, value in sheet.values().items() if isinstance(value, Dice)]
    for path, state in view["moves"].items():
        move = game.moves[parse_path(path).key]
        if move.roll and not (move.prompts or state.get("hidden")):
            paths.append(path)
    readings = [game.reading(parse_path(path).key) for path in paths]
    return paths, [1 + 5 * bool(each.outcomes) + 20 * bool(each.follow_ups) for each in readings]


def with_effects(sheet, path, rng):
    """With a pick from a catalog, modifiers and a waiting bonus, as far as the game allows each."""
    tables = [(name, [*table.catalog]) for name, table in sheet.game.tables.items()]
    actions = [{"do": "add_row", "table": n, "entry": rng.choice(ids)} for n, ids in tables if ids]
    for _ in range(rng.randrange(3)):
        to = rng.choice([path, path, "any roll", *sheet.game.spec.get("tags", ())])
        lasts = rng.choice([{}, {"until": "roll"}])
        modifier = {"label": "Spell", "to": to, **rng.choice(EFFECTS), **lasts}
        actions.append({"do": "modifier", "modifier": modifier})
    for action in [*actions, {"do": "bonus", "to": rng.choice([0, -1, 2])}]:
        with suppress(PyrulesError):
            after = sheet.act(action).sheet
            after.odds(path)
            sheet = after
    return sheet


def every_fall(sheet, action):
    """The result of each equally likely fall; none where there are too many."""
    played = sheet.act(action).played
    throws = {each.key: each.rolled.dice.all_pools for each in played.throws if each.part}
    pools = [pool for each in throws.values() for pool in each]
    if any(pool.explosion or pool.reroll for pool in pools):
        return []
    if prod(len(pool.values) ** pool.count for pool in pools) > MOST_FALLS:
        return []
    typed = [
        [
            " ".join(map(str, faces))
            for faces in product(*(p.values for p in each for _ in range(p.count)))
        ]
        for each in throws.values()
    ]
    falls = (dict(zip(throws, texts, strict=True)) for texts in product(*typed))
    return [sheet.act(action | {"entered": entered}) for entered in falls]


def shares(values):
    return {value: Fraction(times, len(values)) for value, times in Counter(values).items()}


def assert_outcomes(shown, results):
    counted = shares([result.outcome for result in results])
    if None not in counted:  # Otherwise they wait for an opposing roll.
        assert shown == {id: str(chance) for id, chance in counted.items()}


def check_roll(sheet, action):
    path, view = action["path"], sheet_view(sheet)
    result = sheet.act(action)
    thrown, move = dice_words(result.roll.dice), view["moves"].get(path)
    if move is None:
        assert view["cells"][path]["text"] == thrown
        assert sheet.explain(path).text == dice_text(result.roll.dice)
    elif "roll" in move:
        assert move.get("dice", view["cells"][move["roll"]])["text"] == thrown
    odds = report_on(sheet.evaluation, {"path": path})["odds"]
    recalled = report_on(result.sheet.evaluation, record_of(result.played))["odds"]
    assert odds["dice"] == thrown
    assert recalled["outcomes"] == odds["outcomes"]
    if tile := (move or view["cells"].get(path, {})).get("chances"):
        assert tile == odds["chances"] == recalled["chances"]
    if results := every_fall(sheet, action):
        assert sheet.odds(path).chances == shares([each.roll.total for each in results])
        assert_outcomes(exact(odds.get("chances", ())), results)
    return result.sheet, len(results)


def check_follow_up(sheet, offer):
    action = {"do": "follow", "id": offer["id"]}
    result = sheet.act(action)
    recalled = report_on(result.sheet.evaluation, record_of(result.played))["odds"]
    assert recalled.get("chances", []) == offer["chances"]
    assert recalled["dice"] == dice_words(result.roll.dice)
    if results := every_fall(sheet, action):
        assert_outcomes(exact(offer["chances"]), results)
        mean = Fraction(sum(each.roll.total for each in results), len(results))
        assert float(recalled["mean"].replace("−", "-")) == pytest.approx(mean, abs=0.006)
    return result.sheet


@pytest.mark.parametrize("game", GAMES)
def test_the_odds_that_are_shown_are_those_of_the_dice_that_are_thrown(game):
    rng, hero, counted = random.Random(game), start(game), 0
    for seed in range(ROLLS_PER_GAME):
        [path] = rng.choices(*rollable(hero))
        sheet = with_effects(hero, path, rng)
        sheet, falls = check_roll(sheet, {"do": "move", "path": path, "seed": str(seed)})
        counted += falls
        for _ in range(2):
            if offers := sheet_view(sheet)["follow_ups"]:
                sheet = check_follow_up(sheet, rng.choice(offers))
    assert counted or game == "step-dice"  # Its dice explode, so their falls have no end.
