"""What the page asks of Python, at its usual size, ten times that and its limit.

A workload takes a size, and yields lists of messages. Each list is timed as one, and they differ,
so that none finds the last one's answer.
"""

import json
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

import pyrules
from pyrules.bridge import handle
from pyrules.sheet.sheet import new_character
from tests.limits.asking import ask, each, mara, merged, own, rows

WORKLOADS = {}
TEMPLATES = Path(__file__).parents[2] / "pyrules" / "games" / "templates"
_CAMPAIGN = {"id": "c", "name": "Salt Road", "format": 3, "kind": "campaign"}
_CAMPAIGN |= {"game": "essence-energy"}
_WEAPONS = ("one_handed", "two_handed", "unarmed", "throwing", "bow", "short_arm")


class Workload(NamedTuple):
    title: str
    prepare: Callable
    sizes: tuple[int, ...]
    goal: float | None
    """In milliseconds, at the last size."""


def workload(title, *sizes, goal=None):
    return lambda use: WORKLOADS.update({use.__name__: Workload(title, use, sizes, goal)})


def milliseconds(name, size, clock=perf_counter):
    """The median of three runs or, where one takes over half a second, that one."""
    times = []
    for messages in WORKLOADS[name].prepare(size):
        start = clock()
        replies = list(map(handle, messages))
        times.append((clock() - start) * 1e3)
        assert all(reply.startswith('{"ok"') for reply in replies), replies[0][:500]
        if len(times) == 4 or times[-1] > 500:
            break
    return sorted(times[-3:])[len(times[-3:]) // 2]


def message(op, **request):
    return json.dumps({"op": op, "request": request})


def _taps(character, make_action):
    """Actions on a sheet that the page shows."""
    opened = ask("sheet.load", character=character, new_view="0")
    known = {"known_game": opened["game"]["key"]}
    for n in count():
        known |= {"known_view": str(n), "new_view": str(n + 1)}
        yield [message("sheet.act", character=opened["character"], action=make_action(n), **known)]


def _typing(path):
    return lambda n: {"do": "set", "path": path, "value": str(2 + n)}


def _armed(size):
    def weapon(n):
        return {"name": f"Arm {n}", "type": _WEAPONS[n % 6], "damage": f"1d{4 + n % 9}+{n % 5}"}

    return mara(values={"weapons": each(size - 2, weapon)})


def stranger(n):
    """Characters whose statistics, skills and wounds all differ."""
    chance = Random(n)
    values = {name: chance.randint(1, 5) for name in ("might", "agility", "vitality", "fighting")}
    skills = {name: {"misc": chance.randint(0, 3)} for name in ("dodge", "archery", "shield")}
    base = pyrules.sample("essence-energy", ("mara", "tamsin")[n % 2]).character
    return merged(base, {"name": f"Hero {n}", "values": values | {"skills": skills, "gold": n}})


def _sample_of(template, sample):
    return pyrules.sample(pyrules.load_game(TEMPLATES / template), sample)


def _screen(size):
    members = each(size, lambda n: {"source": "link", "character": stranger(n)})
    return {"name": "All", "members": members, "order": list(members), "round": 0, "acted": []}


@workload("An edit among weapons", 5, 50, 500, goal=50)
def edit(size):
    return _taps(_armed(size), _typing("might"))


@workload("An edit that changes every weapon", 5, 50, 500)
def edit_of_all(size):
    return _taps(_armed(size), _typing("fighting"))


@workload("Adding a weapon", 5, 50, 499)
def add_row(size):
    return _taps(_armed(size), lambda n: {"do": "add_row", "table": "weapons"})


def _seats(characters, op="sheet.load"):
    known = ask("sheet.load", character=mara())["game"]["key"]
    for run in count():
        yield [
            message(op, character=one, known_game=known, new_view=f"{run} {n}")
            for n, one in enumerate(characters(run))
        ]


@workload("Opening seats, in packs of ten", 6, 60, 200, goal=2000)
def packs(size):
    return _seats(lambda run: (stranger(run + n // 10) | {"name": f"{n}"} for n in range(size)))


@workload("Opening seats that all differ", 6, 60, 200, goal=2000)
def seats(size):
    return _seats(lambda run: (stranger(run * size + n) for n in range(size)))


@workload("Opening seats that all differ, as summaries", 6, 60, 200, goal=2000)
def summaries(size):
    return _seats(lambda run: (stranger(run * size + n) for n in range(size)), "sheet.summarize")


@workload("Renaming an input, by references", 100, 1000, 10_000, goal=2000)
def rename(size):
    for run in count():
        rules = "".join(
            f'r{n}.formula = "x + {n} * x + x // 2 - max(x, {run})"\n' for n in range(size // 4)
        )
        text = f'format = 3\nid = "large"\ntitle = "Large"\ninputs.x = {{}}\n[rules]\n{rules}'
        files = {"game.toml": text}
        ask("make.preview", files=files)
        documents = {"draft/a": {"name": "Large", "files": files}}
        edit = {"do": "rename", "key": ["inputs", "x"], "name": "level"}
        yield [message("make.edit", documents=documents, seed="1", edit=edit)]


def _odds(attacker, path, targets):
    action = {"do": "move", "path": path, "at": list(targets)}
    return [message("targets.odds", character=attacker, others=targets, action=action)]


def _strike():
    return f"weapons.{next(iter(mara()['values']['weapons']))}.strike"


@workload("An attack's odds, by targets that all differ", 1, 10, 50)
def odds(size):
    for run in count():
        yield _odds(mara(), _strike(), each(size, lambda n, run=run: stranger(run * size + n)))


@workload("An attack's odds at creatures of five kinds", 30, goal=100)
def odds_at_packs(size):
    def wolf(n, run):
        totals = {"defense": "2d6+5", "health_max": 9 + run + n * 5 // size}
        overrides = {path: {"value": value, "base": True} for path, value in totals.items()}
        return {"format": 3, "game": "essence-energy", "name": f"Wolf {n}", "overrides": overrides}

    for run in count():
        wolves = [(f"r{n}", wolf(n, run)) for n in range(size)]
        batches = (dict(wolves[at : at + 10]) for at in range(0, size, 10))
        yield [asked for batch in batches for asked in _odds(mara(), _strike(), batch)]


@workload("Odds at one target, in the step-dice template", 1, goal=20)
def step_dice(_):
    juno = _sample_of("step-dice", "juno")
    for die in cycle(("d4", "d6", "d8", "d10")):
        foe = juno.what_if({"traits.grit.die": die, "traits.fight.die": die})
        yield _odds(juno.character, "weapons.cutlass.strike", {"foe": foe.character})


@workload("Odds at one target, in the percentile template", 1, goal=20)
def percentile(_):
    agnes = _sample_of("percentile", "agnes")
    for body in cycle(range(30, 90, 5)):
        foe = agnes.what_if(body=body)
        yield _odds(agnes.character, "kit.umbrella.strike", {"foe": foe.character})


@workload("An attack, by targets", 1, 10, 50)
def attack(size):
    screen = _screen(size + 1)
    for id, member in screen["members"].items():
        member["character"] = ask("sheet.load", character=member["character"], new_view=id)[
            "character"
        ]
    documents = {"party/a": screen}
    for seed in count():
        move = {"do": "move", "path": _strike(), "at": [f"r{n + 1}" for n in range(size)]}
        action = {"do": "aim", "id": "r0", "action": move}
        yield [message("party.act", documents=documents, id="a", seed=str(seed), action=action)]


@workload("Next turn, by seats", 6, 60, 200)
def next_turn(size):
    documents = {"party/a": _screen(size) | {"round": 1, "turn": "r0"}}
    action = {"do": "next_turn"}
    for seed in count():
        yield [message("party.act", documents=documents, id="a", seed=str(seed), action=action)]


@workload("Comparing the rules of seats", 6, 60, 200)
def disagreements(size):
    for run in count():
        yield [
            message("party.compare", characters=each(size, lambda n, run=run: stranger(run + n)))
        ]


@workload("Merging copies, by rows that both changed", 5, 50, 490)
def merge(size):
    def copy(lineage, **columns):
        data = mara(id="m", values={"gear": rows(size, **columns)})
        return {"kind": "character", "id": "m", "data": data, "lineage": lineage}

    for run in count():
        mine, theirs = copy({"a": 2}, weight=1), copy({"a": 1, "b": 1}, weight=2 + run)
        shared = [copy({"a": 1})]
        yield [message("arrivals.compare", mine=mine, copy=theirs, shared=shared, source="link")]


@workload("Merging notes, by letters", 1000, 10_000, 99_000)
def merge_notes(size):
    for run in count():
        chance = Random(run)
        words = chance.choices(["the", "a", "gate", "we", "owes", "north.", "Ann", "ran\n"], k=size)
        base = " ".join(words)[:size].split(" ")
        mine, theirs = (" ".join(w if chance.random() > 0.01 else s for w in base) for s in "XY")
        yield [message("merging.text", base=" ".join(base), mine=mine, theirs=theirs)]


@workload("Gaining a level, by levels with a choice", 5, 50)
def level_up(size):
    grants = [{"level": n + 1, "choose": "growth"} for n in range(size)]
    table = {"inputs": {"level": {"default": 1}}, "catalog": {"mage": {"grants": grants}}}
    option = {"steps": [{"set": "x", "by": "1"}]}
    choices = {"growth": {"spend": ["x"]}, "gift": {"options": each(30, option)}}
    character = own({"t": {"a": {"entry": "mage"}}}, tables={"t": table}, choices=choices)
    return _taps(
        character, lambda n: {"do": "set", "path": "t.a.level", "value": str(size - n % 2)}
    )


@workload("A choice's options, by entries", 50, 500, 5000)
def choice(size):
    table = {"catalog": each(size, {"requires": "x > 0", "grants": ["top +1"]})}
    moves = {"go": {"steps": [{"choose": "gift"}]}}
    character = own(tables={"t": table}, choices={"gift": {"pick": "t"}}, moves=moves)
    acted = ask("sheet.act", character=character, action={"do": "move", "path": "go"})
    [waiting] = acted["view"]["choices"]
    for n in count():
        yield [
            message("choices.view", character=acted["character"], id=waiting["id"], query=f"r{n}")
        ]


@workload("A move of a crew's member, by its clocks", 5, 50, 500)
def crew(size):
    nessa = _sample_of("crew", "nessa")
    band = pyrules.Sheet(
        new_character(nessa.game.kinds["crew"]) | {"values": {"clocks": rows(size)}}
    )
    character = nessa.referring_to(band).character
    return _taps(character, lambda n: {"do": "move", "path": "unwind", "seed": str(n)})


def _spreadsheet(size, run):
    lines = (f"Thing {n},{(n + run) % 7},A thing of the kind {n % 11}.\n" for n in range(size))
    return "name,weight,description\n" + "".join(lines)


@workload("A spreadsheet's preview, by lines", 50, 500, 4900)
def spreadsheet(size):
    for run in count():
        pasted = _spreadsheet(size, run)
        yield [message("spreadsheets.preview", campaign=_CAMPAIGN, table="gear", pasted=pasted)]


@workload("Importing it for six characters", 50, 500, 4900)
def spreadsheet_import(size):
    held = {"campaign": {"id": "c", "name": "Salt Road"}}
    documents = each(6, lambda n: stranger(n) | held, "character/c")
    for run in count():
        action = {"do": "spreadsheet", "table": "gear", "text": _spreadsheet(size, run + 3)}
        yield [
            message(
                "campaign.act", campaign=_CAMPAIGN, documents=documents, seed="1", action=action
            )
        ]


@workload("A live copy, by requests on their way", 1, 10, 100)
def requests(size):
    hit = {"do": "adjust", "path": "gold", "by": 1}
    pending = [{"label": "Paid", "journal": [{"action": hit}]}] * size
    for run in count():
        yield [message("live.mirror", character=stranger(run), pending=pending)]


@workload("Sharing the GM's screen, by seats", 6, 60, 200)
def share_screen(size):
    asked = {"party": _screen(size), "library": {}, "campaign": _CAMPAIGN, "rolls": {}}
    while True:
        yield [message("live.share_screen", **asked)]
