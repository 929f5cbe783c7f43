"""Random play in every game and template, with what must hold of values whatever the route."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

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
    note(action)
    return sheet.act(action).sheet


class Values(RuleBasedStateMachine):
    def __init__(self, game, own_moves):
        super().__init__()
        self.game, self.own_moves = game, own_moves

    @initialize(data=st.data())
    def start(self, data):
        id = self.pick(data, [*self.game.spec["samples"], None])
        self.sheet = sample(self.game, id) if id else Sheet.new(self.game)

    def pick(self, data, options):
        return data.draw(st.sampled_from(list(options) or ["nothing"]))

    def path(self, data, wanted):
        """Meters and their maximums come up as often as all else together."""
        keys = [key for key, cell in self.game.cells.items() if wanted(cell)]
        near = {key for cell in self.game.cell_index.meters for key in (cell.key, *cell.of.reads)}
        key = self.pick(data, self.pick(data, [keys, [key for key in keys if key in near] or keys]))
        return self.pick(data, [path for path in self.sheet if parse_path(path).key == key])

    def modifier(self, data):
        to = self.path(data, lambda cell: cell.type.kind in ("number", "dice"))
        return {"label": "Own", "to": to, **self.pick(data, EFFECTS)}

    def entry(self, data):
        """One that grants something, where the game has any."""
        entries = [entry for table in self.game.tables.values() for entry in table.catalog.values()]
        granting = [entry for entry in entries if entry.grants or entry.modifiers]
        return self.pick(data, [entry.key for entry in granting or entries] or [None])

    def check_meters_after(self, before):
        """For a change that wrote to no meter."""
        for path, field in meters(self.sheet.evaluation.checked):
            if path in before and not self.sheet.explain(path).applied:
                was_full = before.evaluation.checked.typed.get(path) is None
                most = self.sheet.evaluation.maximum(field, parse_path(path).local)
                assert not was_full or most in (None, self.sheet[path])

    @invariant()
    def no_meter_is_above_its_maximum(self):
        evaluation = self.sheet.evaluation
        for path, field in meters(evaluation.checked):
            most = evaluation.maximum(field, parse_path(path).local)
            assert None in (most, self.sheet[path]) or self.sheet[path] <= most

    @rule(data=st.data(), long=st.sampled_from([{}, {"rounds": 1}, {"until": "roll"}]))
    def modify(self, data, long):
        before = self.sheet
        with suppress(PyrulesError):
            self.sheet = act(before, do="modifier", modifier=self.modifier(data) | long)
        self.check_meters_after(before)

    @rule()
    def pass_a_round(self):
        before, self.sheet = self.sheet, act(self.sheet, do="round")
        self.check_meters_after(before)

    @rule(data=st.data())
    def pick_an_entry(self, data):
        if key := self.entry(data):
            with suppress(PyrulesError):
                self.sheet = act(self.sheet, do="add_row", table=key.table, entry=key.id)

    @rule(data=st.data(), seed=st.integers(0, 99).map(str))
    def play_and_follow_up(self, data, seed):
        moves = sheet_view(self.sheet)["moves"]
        rolls = [path for path in self.sheet if parse_path(path).key in self.game.rolls]
        own = [path for path in moves if parse_path(path).key in self.own_moves]
        path = self.pick(data, self.pick(data, [own or rolls, rolls or own]))
        with suppress(PyrulesError):
            self.sheet = act(self.sheet, do="move", path=path, seed=seed)
            self.sheet = act(self.sheet, do="follow", id=self.pick(data, self.sheet.follow_ups()))

    @rule(data=st.data(), number=st.sampled_from([0, 1, 2, 3, 7, 17]))
    def set_by_every_route(self, data, number):
        path, before = self.path(data, is_number_input), self.sheet
        try:
            self.sheet = act(before, do="set", path=path, value=number)
        except PyrulesError:
            return
        self.check_same(before.move(f"{path}_set", figure=number).sheet)
        self.check_same(before.what_if({path: number}))

    @rule(data=st.data(), by=st.sampled_from([1, -1, -3]))
    def step_by_every_route(self, data, by):
        path, before = self.path(data, is_number_input), self.sheet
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

    @rule(seed=st.integers(0, 99))
    def read_in_any_order(self, seed):
        paths, fresh = self.sheet.keys(), reloaded(self.sheet)
        Random(seed).shuffle(paths)
        assert {path: fresh[path] for path in paths} == self.sheet.values()

    @rule(data=st.data())
    def modify_and_switch_off(self, data):
        with suppress(PyrulesError):
            there = reloaded(act(self.sheet, do="modifier", id="t", modifier=self.modifier(data)))
            self.check_same(act(there, do="switch", id="t", on=False))

    @rule(data=st.data(), number=st.sampled_from([0, 1, 5, 17]))
    def type_and_type_back(self, data, number):
        path = self.path(data, lambda cell: is_number_input(cell) and not cell.origin.stays_full)
        with suppress(PyrulesError):
            checked = self.sheet.evaluation.checked
            typed = checked.typed.get(path, checked.cell(path).origin.default)
            there = reloaded(act(self.sheet, do="set", path=path, value=number))
            self.check_same(act(there, do="set", path=path, value=typed))

    @rule(data=st.data())
    def pick_and_remove(self, data):
        key = self.entry(data)
        if key and not self.game.tables[key.table].single:
            with suppress(PyrulesError):
                there = reloaded(act(self.sheet, do="add_row", table=key.table, entry=key.id))
                row = list(there.character["values"][key.table])[-1]
                self.check_same(act(there, do="remove_row", table=key.table, row=row))


@pytest.mark.parametrize("runs", [4, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("id", GAMES)
def test_values_are_the_same_by_every_route(id, runs):
    game = load_game(GAMES[id])
    twinned = with_twin_moves(game)
    limits = settings(
        max_examples=runs,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # Shrinking takes minutes, and a failure lists its actions.
    )
    run_state_machine_as_test(lambda: Values(twinned, game.moves), settings=limits)
