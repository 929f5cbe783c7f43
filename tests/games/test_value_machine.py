"""Random play in every game and template, with what must hold of values whatever the route."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from pyrules import PyrulesError, Sheet, load_game, sample
from pyrules.cli.init import TEMPLATES
from pyrules.game.checking.assembly import assemble
from pyrules.game.definitions import Input
from pyrules.paths import parse_path
from pyrules.sheet.meters import meters
from pyrules.view.sheet import sheet_view

GAMES = {
    "essence-energy": "essence-energy",
    "odd-talents": "odd-talents",
    "ferry": Path(__file__).with_name("ferry.toml"),
    **{path.parent.name: path.parent for path in sorted(Path(TEMPLATES).glob("*/game.toml"))},
}
EFFECTS = [
    *({"add": amount} for amount in (1, -2, 5, -5)),
    *({"times": 2}, {"times": 0.5}, {"set": 3}, {"min": 4}, {"max": 2}, {"replace": 6}),
]


def is_number_input(cell):
    return isinstance(cell.origin, Input) and cell.type.kind == "number"


def with_twin_moves(game):
    """The game, with a move that sets each number and two that step it."""
    spec = deepcopy(dict(game.spec))
    for cell in filter(is_number_input, game.cells.values()):
        part, name = spec["tables"][cell.table] if cell.table else spec, cell.name
        steps = {"set": {"to": "figure"}, "by": {"by": "figure"}, "to": {"to": f"{name} + figure"}}
        for how, step in steps.items():
            move = {"prompts": {"figure": {}}, "steps": [{"set": name, **step}]}
            part.setdefault("moves", {})[f"{name}_{how}"] = move
    return assemble(spec)


def reloaded(sheet):
    return Sheet(json.loads(json.dumps(sheet.character)), sheet.game)


def act(sheet, **action):
    print(action)  # A failure lists its actions.
    return sheet.act(action).sheet


class Values:
    """Each method among `ACTIONS` plays at random, and checks what it did."""

    def __init__(self, game, own_moves, seed):
        self.game, self.own_moves, self.random = game, own_moves, Random(seed)
        id = [*game.spec["samples"], None][seed % (len(game.spec["samples"]) + 1)]
        self.sheet = sample(game, id) if id else Sheet.new(game)

    def pick(self, options):
        return self.random.choice(list(options) or ["nothing"])

    def path(self, wanted):
        """Meters and their maximums come up as often as all else together."""
        keys = [key for key, cell in self.game.cells.items() if wanted(cell)]
        near = {key for cell in self.game.cell_index.meters for key in (cell.key, *cell.of.reads)}
        key = self.pick(self.pick([keys, [key for key in keys if key in near] or keys]))
        return self.pick([path for path in self.sheet if parse_path(path).key == key])

    def modifier(self):
        to = self.path(lambda cell: cell.type.kind in ("number", "dice"))
        return {"label": "Own", "to": to, **self.pick(EFFECTS)}

    def entry(self):
        """One that grants something, where the game has any."""
        entries = [entry for table in self.game.tables.values() for entry in table.catalog.values()]
        granting = [entry for entry in entries if entry.grants or entry.modifiers or entry.choices]
        return self.pick([entry.key for entry in granting or entries] or [None])

    def check_meters_after(self, before):
        """For a change that wrote to no meter."""
        for path, field in meters(self.sheet.evaluation.checked):
            if path in before and not self.sheet.explain(path).applied:
                was_full = before.evaluation.checked.typed.get(path) is None
                most = self.sheet.evaluation.maximum(field, parse_path(path).local)
                assert not was_full or most in (None, self.sheet[path])

    def no_meter_is_above_its_maximum(self):
        evaluation = self.sheet.evaluation
        for path, field in meters(evaluation.checked):
            most = evaluation.maximum(field, parse_path(path).local)
            assert None in (most, self.sheet[path]) or self.sheet[path] <= most

    def modify(self):
        long = self.pick([{}, {"rounds": 1}, {"until": "roll"}])
        before = self.sheet
        with suppress(PyrulesError):
            self.sheet = act(before, do="modifier", modifier=self.modifier() | long)
        self.check_meters_after(before)

    def pass_a_round(self):
        before, self.sheet = self.sheet, act(self.sheet, do="round")
        self.check_meters_after(before)

    def pick_an_entry(self):
        if key := self.entry():
            with suppress(PyrulesError):
                self.sheet = act(self.sheet, do="add_row", table=key.table, entry=key.id)

    def play_and_follow_up(self):
        seed = str(self.random.randrange(100))
        moves = sheet_view(self.sheet)["moves"]
        rolls = [path for path in self.sheet if parse_path(path).key in self.game.rolls]
        own = [path for path in moves if parse_path(path).key in self.own_moves]
        path = self.pick(self.pick([own or rolls, rolls or own]))
        with suppress(PyrulesError):
            self.sheet = act(self.sheet, do="move", path=path, seed=seed)
            self.sheet = act(self.sheet, do="follow", id=self.pick(self.sheet.follow_ups()))

    def set_by_every_route(self):
        number = self.pick([0, 1, 2, 3, 7, 17])
        path, before = self.path(is_number_input), self.sheet
        try:
            self.sheet = act(before, do="set", path=path, value=number)
        except PyrulesError:
            return
        self.check_same(before.move(f"{path}_set", figure=number).sheet)
        self.check_same(before.what_if({path: number}))

    def step_by_every_route(self):
        by = self.pick([1, -1, -3])
        path, before = self.path(is_number_input), self.sheet
        if path not in before or before[path] is None:
            return
        try:
            self.sheet = act(before, do="adjust", path=path, by=by)
        except PyrulesError:
            return
        self.check_same(before.move(f"{path}_by", figure=by).sheet)
        self.check_same(before.move(f"{path}_to", figure=by).sheet)

    def check_same(self, other):
        """The same values now, and the same meters once their maximums change."""
        assert other.values() == self.sheet.values()
        mine, theirs = (sheet.evaluation.checked for sheet in (self.sheet, other))
        assert all(mine.typed.get(path) == theirs.typed.get(path) for path, _ in meters(mine))

    def read_in_any_order(self):
        paths, fresh = self.sheet.keys(), reloaded(self.sheet)
        self.random.shuffle(paths)
        assert {path: fresh[path] for path in paths} == self.sheet.values()

    def modify_and_switch_off(self):
        with suppress(PyrulesError):
            there = reloaded(act(self.sheet, do="modifier", id="t", modifier=self.modifier()))
            self.check_same(act(there, do="switch", id="t", on=False))

    def type_and_type_back(self):
        number = self.pick([0, 1, 5, 17])
        path = self.path(lambda cell: is_number_input(cell) and not cell.origin.stays_full)
        with suppress(PyrulesError):
            typed = self.sheet.evaluation.checked.typed.get(path)  # None clears it again.
            there = reloaded(act(self.sheet, do="set", path=path, value=number))
            self.check_same(act(there, do="set", path=path, value=typed))

    def pick_and_remove(self):
        key = self.entry()
        if key and not self.game.tables[key.table].single:
            with suppress(PyrulesError):
                there = reloaded(act(self.sheet, do="add_row", table=key.table, entry=key.id))
                row = list(there.character["values"][key.table])[-1]
                self.check_same(act(there, do="remove_row", table=key.table, row=row))

    def settle_choices(self):
        self.sheet = self.settled(self.sheet)

    def settled(self, sheet):
        while waiting := sheet_view(sheet)["choices"]:
            seed = str(self.random.randrange(100))
            sheet = reloaded(act(sheet, do="choose", id=waiting[0]["id"], seed=seed))
        return sheet

    def level_up_and_down(self):
        """What was chosen goes with its level, and comes back with it."""
        self.settle_choices()
        path = self.pick([path for path in self.sheet if path.endswith(".level")])
        if path not in self.sheet:
            return
        with suppress(PyrulesError):
            level = self.sheet.evaluation.checked.typed.get(path, 1)
            up = self.settled(act(self.sheet, do="set", path=path, value=level + 1))
            down = reloaded(act(up, do="set", path=path, value=level))
            self.check_same(down)
            assert act(down, do="set", path=path, value=level + 1).values() == up.values()


ACTIONS = [
    *(Values.modify, Values.pass_a_round, Values.pick_an_entry, Values.play_and_follow_up),
    *(Values.set_by_every_route, Values.step_by_every_route, Values.read_in_any_order),
    *(Values.modify_and_switch_off, Values.type_and_type_back, Values.pick_and_remove),
    *(Values.settle_choices, Values.level_up_and_down),
]


@pytest.mark.parametrize("runs", [3, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("id", GAMES)
def test_values_are_the_same_by_every_route(id, runs):
    game = load_game(GAMES[id])
    twinned = with_twin_moves(game)
    for seed in range(runs):
        play = Values(twinned, game.moves, seed)
        for action in play.random.choices(ACTIONS, k=50):
            action(play)
            play.no_meter_is_above_its_maximum()
