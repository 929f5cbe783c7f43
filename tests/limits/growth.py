"""Jobs whose work should grow no faster than their size. Each takes a size, and gives the job."""

import json
from functools import partial

import tomlkit

from pyrules import Sheet
from pyrules.review.report import review
from tests.limits.asking import SITE, act, ask, each, mara, own, rows, top

JOBS = {}
_WEIGHED = {"inputs": {"w": {"default": 1}}}


def job(largest):
    def add(prepare):
        JOBS[prepare.__name__.replace("_", " ")] = largest, prepare

    return add


def _equipped(count):
    return mara(values={"weapons": rows(count - 2), "gear": rows(count - 3)})


def _with_rules(count):
    return own(rules=each(count, lambda n: {"formula": f"x + {n}"}))


def _edit(count, **edit):
    files = {"game.toml": tomlkit.dumps(_with_rules(count)["game_file"])}
    documents = {"draft/a": {"name": "Large", "files": files}}
    return partial(ask, "make.edit", documents=documents, seed="1", edit=edit)


@job(500)
def a_move_for_each_row(count):
    moves = {"all": {"steps": [{"each": "a in t", "move": "go"}]}}
    character = own({"t": rows(count)}, tables={"t": _WEIGHED}, moves=moves)
    return partial(act, character, "move", path="all")


@job(500)
def a_modifier_from_each_row(count):
    modifiers = {"m": {"to": "top", "each": "a in t", "add": "a.w"}}
    character = own({"t": rows(count)}, tables={"t": _WEIGHED}, modifiers=modifiers)
    return partial(ask, "sheet.why", character=character, path="top")


@job(500)
def modifiers_that_end(count):
    modifiers = each(count, {"label": "Own", "to": "guts", "add": 1, "rounds": 1})
    return partial(act, mara(modifiers=modifiers), "round")


@job(500)
def a_text_export(count):
    asked = {"format": "wikitext", "brief": False, "base": ""}
    return partial(ask, "wiki.text", character=_equipped(count), **asked)


@job(500)
def a_link(count):
    character = _equipped(count)
    return lambda: ask("files.read", text=ask("files.link", character=character, base=SITE))


@job(500)
def comparing_copies(count):
    copy, mine = ({"kind": "character", "data": data} for data in (_equipped(count), mara()))
    return partial(ask, "arrivals.compare", copy=copy, mine=mine, source="file", shared=[])


@job(500)
def a_version_that_drops_a_column(count):
    character = own({"t": rows(count, w=2)}, tables={"t": _WEIGHED})
    newer = own(tables={"t": {}}, version="2")["game_file"]
    return partial(ask, "games.preview", character=character, game_file=newer)


@job(500)
def picks_with_grants(count):
    table = {"catalog": each(10 * count, {"requires": "x > 0", "grants": ["top +1"]})}
    character = own({"t": each(count, lambda n: {"entry": f"r{n}"})}, tables={"t": table})
    return partial(ask, "printout.read", character=character)


@job(5_000)
def the_rulebook(count):
    rules = each(count, lambda n: {"formula": f"r{n - 1} + r{n // 2} // 9999" if n else "x"})
    return partial(ask, "rules.read", character=own(rules=rules | top(f"r{count - 1}")))


@job(5_000)
def checking_a_game(count):
    character = _with_rules(count)
    return lambda: review(Sheet(character).game)


@job(2_000)
def renaming_an_input(count):
    return _edit(count, do="rename", key=["inputs", "x"], name="level")


@job(2_000)
def removing_an_input(count):
    return _edit(count, do="remove", key=["inputs", "x"])


@job(200)
def a_hit_for_everyone(count):
    members = each(count, {"source": "creature", "character": mara()})
    party = {"name": "All", "members": members, "order": list(members), "round": 0, "acted": []}
    hit = {"do": "move", "path": "take_hit", "answers": {"damage": 9}}
    action = {"do": "together", "ids": list(members), "action": hit}
    return partial(ask, "party.act", documents={"party/a": party}, id="a", seed="1", action=action)


@job(200)
def a_ruling_for_a_campaign(count):
    carried = {"id": "c", "name": "Salt Road"}
    campaign = carried | {"format": 2, "kind": "campaign", "game": "essence-energy"}
    documents = each(count, mara(campaign=carried), "character/c")
    action = {"do": "ruling", "id": "halves", "choice": "up"}
    return partial(
        ask, "campaign.act", campaign=campaign, documents=documents, seed="1", action=action
    )


@job(5_000)
def reading_a_backup(count):
    documents = [{"kind": "character", "id": "c", "data": mara()}] * count
    text = json.dumps({"format": 2, "kind": "library", "documents": documents})
    return partial(ask, "files.read", text=text)
