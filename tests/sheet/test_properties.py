"""What must hold after any run of play."""

import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import PyrulesError, Sheet, sample
from pyrules.dice import Dice
from pyrules.game.definitions import Input
from pyrules.paths import parse_path
from pyrules.sheet.changes import changes_between, replay_changes
from pyrules.view.differences import differences
from pyrules.view.sheet import sheet_view

SAMPLES = [
    sample("essence-energy", "mara").what_if({"rulings.unskilled_armor": "summary"}),
    sample("essence-energy", "tamsin"),
    sample("odd-talents", "brannoch"),
]


def any_action(sheet, chance):
    """Something that a player might do next, valid or not."""
    game, view = sheet.game, sheet_view(sheet)
    table = chance.choice(list(game.tables))
    row = chance.choice([row["id"] for row in view["rows"][table]] or ["none"])
    # Keys, not paths, or the many skills would crowd out everything else.
    key = chance.choice([key for key, cell in game.cells.items() if isinstance(cell.origin, Input)])
    path = chance.choice([path for path in sheet if parse_path(path).key == key] or ["name"])
    type = game.cells[key].type
    options = [*type.options, *(row["id"] for row in view["rows"].get(type.table, ()))]
    value = chance.choice(
        {"dice": ["2d4", ""], "flag": [True, False]}.get(type.kind, options or range(8))
    )
    ruling = chance.choice(list(game.rulings))
    number = chance.choice([path for path, cell in view["cells"].items() if "number" in cell])
    aim = chance.choice([number, *game.spec["tags"]])
    move = chance.choice(list(view["moves"]) or ["none"])
    prompts = game.moves[parse_path(move).key].prompts if view["moves"] else {}
    return chance.choice(
        [
            *[{"do": "set", "path": path, "value": value}] * 6,
            *[{"do": "move", "path": move, "seed": "1", "answers": dict.fromkeys(prompts, 1)}] * 3,
            {
                "do": "set",
                "path": f"rulings.{ruling}",
                "value": chance.choice(list(game.rulings[ruling].notes)),
            },
            {"do": "add_row", "table": table},
            {"do": "remove_row", "table": table, "row": row},
            {"do": "move_row", "table": table, "row": row, "to": 0},
            {
                "do": "modifier",
                "modifier": {"label": "Own", "to": aim, "add": chance.randint(-3, 3)},
            },
            {"do": "override", "path": number, "override": {"value": 5}},
        ]
    )


def play(seed, length=25):
    """Each (before, after) in a run of play. Every sheet's view is drawn, as the page would."""
    chance = Random(seed)
    sheet = chance.choice(SAMPLES)
    for _ in range(length):
        try:
            after = sheet.act(any_action(sheet, chance)).sheet
        except PyrulesError:
            continue
        yield sheet, after
        sheet = after


@settings(max_examples=30)
@given(st.integers())
def test_results_kept_across_edits_equal_those_computed_afresh(seed):
    for _, after in play(seed):
        reloaded = Sheet(json.loads(json.dumps(after.character)))
        assert sheet_view(after) == sheet_view(reloaded)
        assert reloaded.character == after.character


@settings(max_examples=20)
@given(st.integers())
def test_undo_and_redo_restore_everything_rows_in_their_order_included(seed):
    for before, after in play(seed):
        changes = json.loads(json.dumps(list(changes_between(before.character, after.character))))
        undone = Sheet(replay_changes(after.character, changes, "undo"))
        redone = Sheet(replay_changes(undone.character, changes, "redo"))
        assert (undone.character, list(undone)) == (before.character, list(before))
        assert (redone.character, list(redone)) == (after.character, list(after))


@settings(max_examples=12)
@given(st.integers())
def test_an_explanations_parts_add_up_to_its_value(seed):
    *_, (_, sheet) = play(seed)
    for path, value in sheet.values().items():
        why = sheet.explain(path)
        if why.overridden or value is None or isinstance(value, str | bool):
            continue
        total = why.base + sum(term.amount for term in why.applied)
        if why.clamp:
            assert total != value
            floor = f"max(0,{total})".replace("-", "−")
            assert why.text == floor if isinstance(value, Dice) else why.clamp.endswith(why.text)
        else:
            assert str(total) == str(value) if isinstance(value, Dice) else total == value


@settings(max_examples=8)
@given(st.integers())
def test_a_sheet_that_starts_from_another_characters_results_shows_its_own(seed):
    sheets = [after for _, after in play(seed, 12)]
    for first, second in zip(sheets, Random(seed).sample(sheets, len(sheets)), strict=True):
        renamed = second.character | {"name": "Another"}
        assert sheet_view(Sheet(renamed).reuse_results(first)) == sheet_view(Sheet(renamed))


@settings(max_examples=8)
@given(st.integers())
def test_a_comparison_lists_every_value_that_reads_differently(seed):
    for before, after in play(seed, 12):
        old, new = (sheet_view(Sheet(each.character))["cells"] for each in (before, after))
        moved = {p for p in old.keys() & new.keys() if old[p].get("number") != new[p].get("number")}
        assert moved <= {each["path"] for each in differences(before, after)}
