"""Random play, in both games and a made-up one, with what must hold after every action."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from pyrules import PyrulesError, Sheet, load_game, open_sheet, sample
from pyrules.bridge import handle
from pyrules.cli.init import TEMPLATES
from pyrules.creation import random_character, summary
from pyrules.dice import Dice, dice_words, is_plain
from pyrules.files import make_link
from pyrules.game.definitions import Input
from pyrules.paths import parse_path
from pyrules.sheet.changes import changes_between, replay_changes
from pyrules.view.sheet import sheet_view

GAMES = {
    "essence-energy": "essence-energy",
    "odd-talents": "odd-talents",
    "ferry": Path(__file__).with_name("ferry.toml"),
    "classes": TEMPLATES / "classes",
}
# What people type, the half-typed and the absurd included.
ENTRIES = {
    "number": [0, 1, 2, 3, 5, 8, -1, "", "4", "2.5", "1/3", "1,000", 150, 10**9, "x"],
    "flag": [True, False],
    "dice": ["1d4", "2d6+1", "1d4-2", "3d6kh2", "1d6!", "5", "", "2d"],
    "text": ["Rope", "Меч", "", " ", "{x}", "n" * 300],
}
OPERATIONS = [
    *({"add": amount} for amount in (1, -2, 5, "0.5", "1d4", "+10 ft")),
    *({"times": 2}, {"set": 3}, {"min": 4}, {"max": 2}),
    *({"advantage": True}, {"disadvantage": True}),
]
DURATIONS = [{}, {}, {"on": False}, {"until": "roll"}, {"rounds": 1}]


def ask(op, **request):
    """As the page asks, through JSON."""
    reply = json.loads(handle(json.dumps({"op": op, "request": request})))
    if "problems" in reply:
        raise PyrulesError(reply["problems"][0]["message"])
    return reply["ok"]


def added_up(why):
    """An explanation's base under its terms, worked out here; None where that takes dice rules."""
    total = why.base
    for term in why.applied:
        if term.operation == "add":
            total += term.amount
        elif isinstance(total, Dice):
            return None
        else:
            total = {
                "times": lambda a, b: a * b,
                "set": lambda _, b: b,
                "min": max,
                "max": min,
            }[term.operation](total, term.amount)
    return total


def faces_of(roll):
    faces = (face for pool in roll["pools"] for face in pool["faces"])
    return " ".join(face["text"] for face in faces if not face["rerolled"])


def exact(chances):
    return {chance["id"]: chance["exact"] for chance in chances if chance["chance"]}


class Play(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game = game

    @initialize(data=st.data())
    def start(self, data):
        id = data.draw(st.sampled_from([*self.game.spec["samples"], None, 1, 2]))
        if isinstance(id, int):
            self.sheet = random_character(self.game, seed=id)
        else:
            self.sheet = sample(self.game, id) if id else Sheet.new(self.game)
        self.view = sheet_view(self.sheet)

    def pick(self, data, options):
        return data.draw(st.sampled_from(list(options) or ["nothing"]))

    def path(self, data, wanted):
        """A definition first and then a row, or the many skills would crowd out all else."""
        cells = self.sheet.game.cells
        key = self.pick(data, [key for key, cell in cells.items() if wanted(cell)])
        return self.pick(data, [p for p in self.view["cells"] if parse_path(p).key == key])

    def entry(self, data, type):
        rows = [row["id"] for row in self.view["rows"].get(type.table, ())]
        return self.pick(data, ENTRIES.get(type.kind) or [*type.options, *rows, None, "gone"])

    def type_at(self, path):
        cell = self.sheet.game.cells.get(parse_path(path).key)
        return cell and cell.type

    def act(self, **action):
        """Takes an action as the page does. Its step, or None if it was refused."""
        before = self.sheet
        note(action)
        try:
            reply = ask("sheet.act", character=before.character, action=action)
        except PyrulesError:
            return None
        after, view = Sheet(reply["character"]), reply["view"]
        self.check_saving(after, view)
        self.check_undoing(before, after)
        faults = {path: cell["fault"] for path, cell in view["cells"].items() if "fault" in cell}
        assert not faults, faults
        for path, cell in view["cells"].items():
            if cell != self.view["cells"].get(path):
                self.check_explanation(after, path, cell)
        assert not any("error" in finding.text for finding in summary(after))
        self.sheet, self.view = after, view
        return reply["step"]

    def check_saving(self, loaded, view):
        assert json.loads(json.dumps(sheet_view(loaded))) == view
        assert Sheet(json.loads(json.dumps(loaded.character))).character == loaded.character

    def check_undoing(self, before, after):
        changes = json.loads(json.dumps(list(changes_between(before.character, after.character))))
        undone = Sheet(replay_changes(after.character, changes, "undo"))
        redone = Sheet(replay_changes(undone.character, changes, "redo"))
        assert (undone.character, list(undone)) == (before.character, list(before))
        assert (redone.character, list(redone)) == (after.character, list(after))

    def check_explanation(self, sheet, path, cell):
        why, value = sheet.explain(path), sheet[path]
        # An explanation has the notation of dice, where the sheet has them in words.
        text = dice_words(value) if isinstance(value, Dice) and not is_plain(value) else why.text
        assert (text, why.value) == (cell["text"], value)
        if why.overridden or value is None or isinstance(value, str | bool):
            return
        total = added_up(why)
        if why.clamp and not isinstance(value, Dice):
            assert total != value
            assert why.clamp.endswith(why.text)
        elif total is not None and not why.clamp:
            assert str(total) == str(value)

    def teardown(self):
        if hasattr(self, "sheet"):
            linked = open_sheet(make_link(self.sheet.character, "https://example.org/"))
            assert linked.values() == self.sheet.values()

    @rule(data=st.data())
    def type(self, data):
        path = self.path(data, lambda cell: isinstance(cell.origin, Input))
        if type := self.type_at(path):
            self.act(do="set", path=path, value=self.entry(data, type))

    @rule(data=st.data(), by=st.sampled_from([1, -1, 3]))
    def step(self, data, by):
        path = self.path(data, lambda c: isinstance(c.origin, Input) and c.type.kind == "number")
        self.act(do="adjust", path=path, by=by)

    @rule(data=st.data())
    def rule_on(self, data):
        name = self.pick(data, self.game.rulings)
        choice = self.pick(data, self.game.rulings[name].type.options)
        self.act(do="set", path=f"rulings.{name}", value=choice)

    @rule(data=st.data())
    def add_row(self, data):
        name = self.pick(data, self.game.tables)
        table = self.game.tables[name]
        ready = [{"entry": id} for id in table.catalog]
        self.act(do="add_row", table=name, **self.pick(data, [{}, {"name": "Меч"}, *ready]))

    @rule(data=st.data(), how=st.sampled_from([{"do": "remove_row"}, {"do": "move_row", "to": 0}]))
    def remove_or_move_row(self, data, how):
        table = self.pick(data, self.game.tables)
        row = self.pick(data, [row["id"] for row in self.view["rows"][table]])
        self.act(**how, table=table, row=row)

    @rule(data=st.data(), what=st.sampled_from(OPERATIONS), long=st.sampled_from(DURATIONS))
    def modify(self, data, what, long):
        value = self.path(data, lambda cell: cell.type.kind in ("number", "dice"))
        to = self.pick(data, [value, *self.game.spec["tags"]])
        self.act(do="modifier", modifier={"label": "Own", "to": to, **what, **long})

    @rule(data=st.data())
    def override(self, data):
        path = self.path(data, lambda cell: True)
        if type := self.type_at(path):
            self.act(do="override", path=path, override={"value": self.entry(data, type)})

    @rule(data=st.data())
    def take_back(self, data):
        character = self.sheet.character
        actions = [
            *(
                {"do": "modifier", "id": id, "modifier": None}
                for id in character.get("modifiers", ())
            ),
            *(
                {"do": "override", "path": p, "override": None}
                for p in character.get("overrides", ())
            ),
        ]
        self.act(**self.pick(data, [*actions, {"do": "round"}]))

    @rule(by=st.sampled_from([2, -1]))
    def bonus(self, by):
        self.act(do="bonus", by=by)

    @rule(data=st.data(), seed=st.integers(0, 99).map(str))
    def move(self, data, seed):
        path = self.pick(data, self.view["moves"])
        if move := self.sheet.game.moves.get(parse_path(path).key):
            answers = {name: self.entry(data, each.type) for name, each in move.prompts.items()}
            self.act(do="move", path=path, answers=answers, seed=seed)

    @precondition(lambda self: self.view.get("choices"))
    @rule(data=st.data(), seed=st.integers(0, 99).map(str))
    def choose(self, data, seed):
        id = self.pick(data, self.view["choices"])["id"]
        assert self.act(do="choose", id=id, seed=seed) is not None
        assert id not in [each["id"] for each in self.view["choices"]]

    @precondition(lambda self: self.view.get("follow_ups"))
    @rule(data=st.data())
    def follow_up(self, data):
        offer = self.pick(data, self.view["follow_ups"])
        step = self.act(do="follow", id=offer["id"])
        assert step is not None
        if offer["chances"]:
            assert step["outcome"]["id"] in exact(offer["chances"])

    @rule(data=st.data(), seed=st.integers(0, 99).map(str), against=st.sampled_from(["", "1d10+3"]))
    def roll_by_every_route(self, data, seed, against):
        path = self.path(data, lambda cell: cell.type.kind == "dice")
        before, view, character = self.sheet, self.view, self.sheet.character
        action = {"do": "roll", "path": path, "seed": seed}
        step = self.act(**action)
        if step is None:
            cell = view["cells"].get(path)
            assert cell is None or "needs" in cell or "empty" in cell
        if step is None or "roll" not in step:
            return
        roll, outcome = step["roll"], step.get("outcome", {}).get("id")

        def result(**changes):
            other = ask("sheet.act", character=character, action=action | changes)["step"]
            return other["roll"]["total"], other.get("outcome", {}).get("id")

        # Python, and the tile of a move that makes this roll.
        assert before.move(path, seed=seed).outcome == outcome
        assert roll["total"] in (before.roll(path, seed=seed).total, None)
        for move, state in view["moves"].items():
            if state.get("roll") == path and not before.game.moves[parse_path(move).key].prompts:
                assert result(do="move", path=move) == (roll["total"], outcome)

        # Real dice that fall the same way.
        boxes = ask("rolls.preview", character=character, action=action)["dice"]
        thrown = [roll, *(each["roll"] for each in step.get("more", ()))]
        if boxes and all(map(faces_of, thrown)):
            entered = {box["key"]: faces_of(each) for box, each in zip(boxes, thrown, strict=False)}
            assert result(entered=entered) == (roll["total"], outcome)

        # The odds beforehand, on the tile, and from History. Some dice are too many for odds.
        with suppress(PyrulesError):
            odds = ask("rolls.odds", character=character, roll={"path": path}, against=against)
            later = ask("rolls.odds", character=character, roll=step["odds"], against=against)
            for key in ("mean", "outcomes", "chances", "wins"):
                assert later["odds"].get(key) == odds["odds"].get(key)
            chances = exact(odds["odds"].get("chances", ()))
            in_python = before.outcomes(path, against=against)
            assert chances == {id: str(chance) for id, chance in in_python.items() if chance}
            if not against:
                assert outcome in (*chances, None)
                assert exact(view["cells"][path].get("chances", ())).items() <= chances.items()


@pytest.mark.parametrize("runs", [3, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("id", GAMES)
def test_random_play_keeps_every_promise(id, runs):
    game = load_game(GAMES[id])
    limits = settings(
        max_examples=runs,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # Shrinking takes minutes, and a failure lists its actions.
    )
    run_state_machine_as_test(lambda: Play(game), settings=limits)
