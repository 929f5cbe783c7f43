"""Seeded fuzzers. Any input must give a result or a PyrulesError.

They use the standard library alone, so that the same code runs in CPython and in Pyodide. Each
returns how many of its inputs were accepted, which shows that it gets past the first refusal.
"""

import copy
import json
import random
import tomllib
from pathlib import Path

from pyrules import PyrulesError, Sheet, dice, load_game, sample
from pyrules.bridge import handle
from pyrules.files.contents import read_text
from pyrules.files.links import make_link
from pyrules.game.reading.files import decode_files, game_from
from pyrules.game.spec import GameSpec, TableSpec, book, catalogs, layout, moves, values
from pyrules.game.spreadsheet import catalog_change, export_catalog
from pyrules.review.report import review

EXAMPLES = Path(__file__).parents[1] / "game" / "examples"
TEXTS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.toml"))]
GAMES = [tomllib.loads(text) for text in TEXTS]
MODELS = [GameSpec, TableSpec] + [
    model
    for module in (book, catalogs, layout, moves, values)
    for name, model in vars(module).items()
    if name.endswith("Spec")
]

ODD_TEXT = [*"()[]{}'\"\\.,=#\n\t\0 -+*/:%!<>é½٣²\u202e", '"""', "[[", "1e999", "9" * 30, "0x", "d"]
ODD_VALUES = [
    *[None, True, False, 0, -1, 1, 7, 0.5, 10**9, -(10**9), 10**30, 1e300],
    *[
        "",
        " ",
        "x",
        "a.b",
        "a.b.c",
        "a.*.b",
        "row",
        "name",
        "1d6",
        "1/0",
        "None",
        "{",
        "{level}",
        "\0",
    ],
    *[[], [[]], [1], ["x"], {}, {"": {}}, {"x": None}, {"name": []}, "x" * 3000],
]
# By type: whole formulas, then forms whose `N`, `F`, `D`, `T` and `R` stand for parts of that type.
FORMS = {
    "N": (
        "0|1|-3|0.5|999999999999999|level|damage|armor_class|abilities.strength.score|count(wards)",
        "N + N|N - N|N * N|N / N|N // N|N % N|-N|min(N, N)|max(N, N, 3)|abs(N)|round(N)|floor(N)"
        "|round(N, 'up')|N if F else N|step(N, {0: N, 2.5: N})|{1: N, 0: N}[N]|R.score|R.modifier"
        "|sum(w.bonus * N for w in wards if F)|max(N for row in skills)|given(level = N, N)"
        "|given(R.score = N, N)|without(wards, N)",
    ),
    "F": (
        "true|false|blessed|calling == 'mage'",
        "N < N|N <= N < N|not F|F and F|F or F|known(N)|D == D|T != T|R == R|N in (N, N)|R"
        "|any(F for s in skills)|given(blessed = F, F)",
    ),
    "D": (
        "skills.stealth.check|dice(2, 6)|fate(4)",
        "dice(N, N)|D + D|D - N|N - D|-D|highest(D)|lowest(D, N)|explode(D)|reroll(D, N)"
        "|successes(D, N)|faces(D)|d20(N)|D if F else N|given(edge = 'advantage', D)",
    ),
    "T": (
        "'a'|''|abilities.strength.name|edge",
        "T if F else T|{'fighter': T, 'mage': T}[calling]",
    ),
    "R": ("abilities.strength|skills.stealth.ability", "R if F else None|R if F else R"),
}


def formula(rng, type, depth):
    form = rng.choice(FORMS[type][depth > 0 and rng.random() < 0.8].split("|"))
    form = form.replace("None", "\0")
    parts = [f"({formula(rng, c, depth - 1)})" if c in FORMS else c for c in form]
    return "".join(parts).replace("\0", "None")


def garbled(rng, text):
    for _ in range(rng.choice([0, 1, 1, 2, 5])):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        new = rng.choice([rng.choice(ODD_TEXT), text[other : other + rng.randrange(30)], ""])
        text = text[:at] + new + text[at + rng.choice([0, 0, 1, 8]) :]
    return text


def places(data):
    """Each (container, key) in some data."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutated(rng, data, keys=()):
    """Mostly with parts of itself or with `keys`, which stand a chance of being accepted."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 3])):
        found = list(places(data))
        (parent, key), (source, other) = rng.choice(found), rng.choice(found)
        value = copy.deepcopy(rng.choice([source[other], other, rng.choice(ODD_VALUES)]))
        way = rng.randrange(4)
        if way == 0:
            del parent[key]
        elif way == 1 and isinstance(parent, dict):
            parent[rng.choice([str(other), *keys[: rng.randrange(2) * 99]])] = value
        else:
            parent[key] = value
    return data


def ask(op, **request):
    return json.loads(handle(json.dumps({"op": op, "request": request}))).get("ok")


def use(rng, character, *paths):
    """Does what the page can do with a character, and says whether it opened."""
    opened = ask("sheet.load", character=character)
    if not opened:
        return False
    view = opened["view"]
    ask("rules.read", character=character)
    ask("wiki.text", character=character, format="markdown", brief=False, base="")
    for path in [*paths, *rng.sample(list(view["cells"]), min(len(view["cells"]), 6))]:
        ask("sheet.why", character=character, path=path)
        ask("wiki.calculator", character=character, path=path)
        follow_up(character, {"do": "roll", "path": path, "seed": "1"})
        action = {"do": "set", "path": path, "value": rng.choice(ODD_VALUES)}
        ask("sheet.act", character=character, action=action)
    for path in paths or rng.sample(list(view["cells"]), min(len(view["cells"]), 2)):
        ask("rolls.odds", character=character | {"bonus": rng.randrange(2)}, roll={"path": path})
    for path in rng.sample(list(view["moves"]), min(len(view["moves"]), 6)):
        ask("rolls.preview", character=character, action={"do": "move", "path": path})
        follow_up(character, {"do": "move", "path": path, "seed": "1"})
    for table in view["rows"]:
        ask("sheet.act", character=character, action={"do": "add_row", "table": table})
        page = ask("picker.search", character=character, table=table, query=rng.choice(" ae"))
        for entry in page["entries"][:2] if page else ():
            ask("picker.entry", character=character, table=table, entry=entry["id"])
        for row in view["rows"][table][:1]:
            ask(
                "sheet.act",
                character=character,
                action={"do": "remove_row", "table": table, "row": row["id"]},
            )
    return True


def follow_up(character, action):
    acted = ask("sheet.act", character=character, action=action)
    for offer in acted["view"]["follow_ups"] if acted else ():
        ask("sheet.act", character=acted["character"], action={"do": "follow", "id": offer["id"]})


def carrying(game, original):
    [first, *_] = original["samples"].values()
    return {"format": 1, "game": original["id"], "game_file": game, "values": first["values"]}


def formulas(rng):
    text = formula(rng, rng.choice("NNNFDDTR"), 3)
    rule = {
        rng.choice(["formula"] * 5 + ["text"]): garbled(rng, text) if rng.random() < 0.3 else text
    }
    rule = {key: f"{{{body}}}" if key == "text" else body for key, body in rule.items()}
    game = GAMES[0] | {"rules": GAMES[0]["rules"] | {"trial": rule}}
    return use(rng, carrying(game, GAMES[0]), "trial")


def games(rng):
    keys = sorted(rng.choice(MODELS).__annotations__)
    original = rng.choice(GAMES)
    game = mutated(rng, original, keys)
    character = carrying(game, original)
    ask("games.preview", character=carrying(original, original), game_file=game)
    ask("games.start", game=original["id"], game_file=game)
    return use(rng, character) or use(rng, character | {"values": {}})


def game_files(rng):
    text = garbled(rng, rng.choice(TEXTS))
    return review(game_from(decode_files({"game.toml": text.encode()})))


def rolls(rng):
    text = garbled(rng, rng.choice(["4d6kh3+2", "2d20kl1-1d4", "4dF", "6d10!>=8", "2d6ro<2", "d%"]))
    thrown = dice.parse(text)
    assert dice.parse(str(thrown)) == thrown
    ask("rolls.odds", character={"format": 1, "game": "odd-talents"}, roll={"dice": text})
    ask("sheet.act", character=_sample(), action={"do": "roll", "dice": text, "entered": text})
    return dice.roll(thrown, 1)


def _sample():
    return sample(load_game("essence-energy"), "mara").character


def characters(rng):
    own = {
        "modifiers": {"a": {"label": "Luck", "to": "roll", "add": 1}},
        "overrides": {"might": {"value": 3}},
        "order": {"gear": ["rope"]},
        "campaign": {
            "id": "c",
            "name": "Ours",
            "house_rules": {
                "r": {"label": "R", "overlay": {"rules": {"grapple": {"formula": "2"}}}}
            },
        },
    }
    kept = dict(rng.sample(sorted(own.items()), 2))
    parts = mutated(rng, kept) if rng.random() < 0.5 else kept | mutated(rng, _sample())
    text = json.dumps(_sample() | parts)
    contents = read_text(garbled(rng, text) if rng.random() < 0.2 else text)
    return any(use(rng, Sheet(character).character) for character in _characters(contents))


def links(rng):
    link = make_link(mutated(rng, _sample()) | {"game": "x"}, "https://example.org/")
    return read_text(garbled(rng, link)).copies


def _characters(found):
    return [each["data"] for each in found.copies if each["kind"] == "character"]


def spreadsheets(rng):
    game = load_game(EXAMPLES / "witches.toml")
    table = rng.choice(list(game.tables))
    change = catalog_change(game.spec, table, garbled(rng, export_catalog(game.spec, table)))
    entries, problems = change.entries, change.problems
    return entries and not problems


FUZZERS = {
    f.__name__: f for f in (formulas, games, game_files, rolls, characters, links, spreadsheets)
}


def run(name, seeds):
    accepted = 0
    for seed in seeds:
        try:
            accepted += bool(FUZZERS[name](random.Random(seed)))
        except PyrulesError:
            continue
        except Exception as error:
            error.add_note(f"The fuzzer {name} found this with the seed {seed}.")
            raise
    return accepted
