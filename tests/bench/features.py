"""Merges, attacks, choices, levels, kinds of sheet and spreadsheets, in Python and as commands.

Each is timed at its usual size, ten times that and its limit. A feature takes a size and a folder
for files. It returns a call of the public API, and the words of the command that does the same.
"""

import shutil
import time
from random import Random

import pyrules
from pyrules import Sheet, files
from pyrules.campaign.actions import revised
from pyrules.campaign.membership import founded, joined
from pyrules.encounter import new_party
from tests.bench.commands import command, saved
from tests.bench.rig import Row
from tests.bench.workloads import TEMPLATES, stranger
from tests.limits.asking import each, merged, own

FEATURES = []


def feature(title, *sizes):
    return lambda prepare: FEATURES.append((title, prepare, sizes))


def _changed(character, seed):
    """Of its weapons, a third are changed, and a few removed or added."""
    chance, weapons = Random(seed), {}
    for id, weapon in character["values"]["weapons"].items():
        if chance.random() > 0.05:
            new = {"damage": f"1d{chance.randint(4, 12)}"} if chance.random() < 0.33 else {}
            weapons[id if chance.random() > 0.02 else f"{id}_{seed}"] = weapon | new
    values = character["values"] | {"weapons": weapons}
    return character | {"values": values, "lineage": {"a": 1, f"b{seed}": 1}}


def _armed(size, number=0):
    weapons = each(size, lambda n: {"name": f"Arm {n}", "type": "one_handed", "damage": "1d6"})
    return merged(stranger(number), {"values": {"weapons": weapons}, "lineage": {"a": 1}})


@feature("Merging characters, by weapons", 5, 50, 480)
def merge_characters(size, _):
    base = _armed(size)
    mine, theirs = _changed(base, 1), _changed(base, 2)
    return lambda: files.merge(base, mine, theirs), None


@feature("Merging GM's screens, by seats", 6, 60, 200)
def merge_screens(size, _):
    def screen(change):
        members = each(size, lambda n: {"source": "link", "character": change(_armed(3, n), n)})
        return new_party("Siege") | {"members": members, "order": list(members)}

    base = screen(lambda character, _: character)
    mine = screen(_changed)
    theirs = screen(lambda character, n: _changed(character, n + 1))
    return lambda: files.merge(base, mine, theirs), None


@feature("An attack in `classes`, by targets", 1, 10, 50)
def attack(size, folder):
    game = pyrules.load_game(TEMPLATES / "classes")
    hero = pyrules.sample(game, next(iter(game.spec["samples"])))
    path = f"weapons.{next(iter(hero.character['values']['weapons']))}.strike"
    foes = [hero.what_if(grace=n % 4, health=1 + n % 9).character for n in range(size)]
    at = [word for n, foe in enumerate(foes) for word in ("--at", saved(folder / f"{n}.json", foe))]
    words = "roll", saved(folder / "hero.json", hero.character), "--roll", path, "--seed", "3", *at
    return lambda: hero.move(path, at=[Sheet(foe) for foe in foes], seed=3), words


@feature("Odds at a target, by totals that each leave it different", 8, 80, 800)
def odds(size, folder):
    sword = {"weapons": {"sword": {"damage": f"1d{size}"}}}
    hero = merged(stranger(0), {"values": sword})
    foe = stranger(1) | {"overrides": {"health_max": {"value": 1000}}}
    path, hero_file = "weapons.sword.strike", saved(folder / "hero.json", hero)
    words = "odds", hero_file, "--roll", path, "--at", saved(folder / "foe.json", foe)
    return lambda: Sheet(hero).effects(path, at=Sheet(foe)), words


def _with_gifts(size, folder):
    def gift(n):
        return {"requires": f"x + {n % 5} > 2", "grants": [f"top +{1 + n % 3}"]}

    tables, moves = {"t": {"catalog": each(size, gift)}}, {"go": {"steps": [{"choose": "gift"}]}}
    character = own(tables=tables, choices={"gift": {"pick": "t", "count": 3}}, moves=moves)
    waiting = Sheet(character).move("go").sheet.character
    return waiting, saved(folder / "waiting.json", waiting)


@feature("Listing a choice, by entries", 50, 500, 5000)
def list_choice(size, folder):
    character, file = _with_gifts(size, folder)
    return lambda: Sheet(character).choices(), ("choose", file)


@feature("Picking three by chance", 50, 500, 5000)
def settle_choice(size, folder):
    character, file = _with_gifts(size, folder)
    return lambda: Sheet(character).choose("gift", seed=1), ("choose", file, "gift")


def _at_level(size, folder):
    grants = [{"level": n + 1, "choose": ("growth", "feat")[n % 2]} for n in range(size)]
    classes = {"inputs": {"level": {"default": 1}}, "catalog": {"mage": {"grants": grants}}}
    feats = {"catalog": each(40, {"requires": "x > 0", "grants": ["top +1"]})}
    character = own(
        {"classes": {"a": {"entry": "mage", "level": size}}},
        tables={"classes": classes, "feats": feats},
        choices={"growth": {"spend": ["x"]}, "feat": {"pick": "feats"}},
    )
    return character, saved(folder / "levels.json", character)


@feature("Listing the choices of levels", 5, 50, 100)
def list_levels(size, folder):
    character, file = _at_level(size, folder)
    return lambda: Sheet(character).choices(), ("choose", file)


@feature("Settling the last of them", 5, 50, 100)
def settle_level(size, folder):
    character, file = _at_level(size, folder)
    id = Sheet(character).choices()[-1].id
    return lambda: Sheet(character).choose(id, seed=1), ("choose", file, id)


@feature("A move of a crew's member, by the crew's clocks", 5, 50, 500)
def crew(size, folder):
    nessa = pyrules.sample(pyrules.load_game(TEMPLATES / "crew"), "nessa")
    clocks = each(size, lambda n: {"name": f"Scheme {n}"})
    member = nessa.referring_to(Sheet.new(nessa.game.kinds["crew"], clocks=clocks)).character
    words = "roll", saved(folder / "member.json", member), "--roll", "unwind"
    return lambda: Sheet(member).move("unwind", seed=1), words


def _game_with_spells(size, folder):
    game = shutil.copytree(TEMPLATES / "classes", folder / "game", dirs_exist_ok=True)
    header, *lines = (game / "spells.csv").read_text("utf-8").splitlines()
    rest = lines[0].partition(",")[2]
    lines += [f"Rite {n},{rest}" for n in range(size - len(lines))]
    (game / "spells.csv").write_text("\n".join([header, *lines]), "utf-8")
    return game


@feature("A game with a spreadsheet, by lines: opening it", 50, 500, 4900)
def open_game(size, folder):
    game = _game_with_spells(size, folder)
    return lambda: pyrules.load_game(game), ("new", game, "--random", "--seed", "1")


@feature("Checking that game", 50, 500, 4900)
def check_game(size, folder):
    return None, ("check", _game_with_spells(size, folder))


@feature("A campaign's spreadsheet, and a member's sheet", 50, 500, 4900)
def campaign(size, folder):
    def member():
        text = f"name,weight\nLamp {time.perf_counter_ns()},1\n"  # No earlier run has these rules.
        text += "".join(f"Thing {n},{n % 7}\n" for n in range(size - 1))
        action = {"do": "spreadsheet", "table": "gear", "text": text}
        ours, _ = revised(founded(Sheet(stranger(0)), "ours", "Ours"), action)
        return joined(stranger(1), ours)

    return lambda: dict(Sheet(member())), ("sheet", saved(folder / "member.json", member()))


def _milliseconds(call):
    """The least of three runs or, where one takes over half a second, that one."""
    times = []
    while len(times) < 3 and min(times, default=0) < 500:
        start = time.perf_counter()
        call()
        times.append((time.perf_counter() - start) * 1e3)
    return min(times)


def measure(rig):
    for title, prepare, sizes in FEATURES:
        calls, commands = [], []
        for size in sizes:
            call, words = prepare(size, rig.folder)
            calls += [f"{_milliseconds(call):,.0f}"] if call else []
            commands += [f"{command(*words):.2f}"] if words else []
        results = [
            calls and f"{' / '.join(calls)} ms",
            commands and f"command {' / '.join(commands)} s",
        ]
        measure = f"{title}: {' / '.join(f'{size:,}' for size in sizes)}"
        yield Row(measure, "", "; ".join(filter(None, results)))
