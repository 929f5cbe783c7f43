"""Whatever a designer renames, undoes or reuses between hand-outs, players keep their values."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import Sheet
from pyrules.game.reading.files import game_from
from pyrules.make import edits
from pyrules.make.handing_out import hand_out
from tests.make.drafts import styles

# A note follows its input through every rename, and so tells which one it is.
TEXT = """format = 2
id = "g"
title = "G"
[inputs]
might = { note = "1" }
wits = { note = "2" }
grace = { note = "3" }
"""
NEVER = {"version": "", "digest": "", "log": [], "renamed": []}
NAMES = ["Might", "Wits", "Grace", "Luck"]


def released(source, last):
    result, record = hand_out(source, last, "https://example.org/")
    return dict(game_from({"game.toml": result["text"]}).spec), record


def player_of(game):
    values = {id: int(spec["note"]) for id, spec in game["inputs"].items() if "note" in spec}
    return Sheet({"format": 2, "game": "g", "game_file": game, "values": values}).character


STEPS = st.tuples(
    st.sampled_from(["rename", "rename", "add", "remove", "undo", "hand out", "hand out"]),
    st.integers(0, 5),
    st.sampled_from(NAMES),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(STEPS, min_size=6, max_size=14))
def test_a_player_of_any_version_keeps_each_value_that_the_game_still_has(steps):
    history, record, games = [styles(TEXT)], NEVER, []
    for step, index, name in [("hand out", 0, ""), *steps, ("hand out", 0, "")]:
        source = history[-1]
        ids = list(source.data["inputs"])
        key = ("inputs", ids[index % len(ids)])
        if step == "hand out":
            game, record = released(source, record)
            games.append(game)
        elif step == "undo":
            history = history[:-1] or history
        elif step == "add":
            history.append(edits.add(source, ("inputs",), name, "Number").source)
        elif step == "rename":
            history.append(edits.rename(source, key, name).source)
        elif len(ids) > 1:
            history.append(edits.remove(source, key).source)
    latest = games[-1]
    for game in games:
        assert (game.get("version") == latest.get("version")) <= (game == latest)
        had = {spec.get("note") for spec in game["inputs"].values()} - {None}
        sheet = Sheet(player_of(game) | {"game_file": latest})
        for id, spec in latest["inputs"].items():
            if spec.get("note") in had:
                assert sheet[id] == int(spec["note"])


def test_the_version_rises_with_any_change_and_only_then():
    source = styles(TEXT)
    _, first = released(source, NEVER)
    _, again = released(source, first)
    _, second = released(edits.remove(source, ("inputs", "wits")).source, again)
    _, chosen = released(edits.set_text(source, ("version",), "7.0").source, second)
    assert [each["version"] for each in (first, again, second, chosen)] == ["1", "1", "2", "7.0"]


def test_a_draft_with_no_record_may_be_in_play_already():
    assert released(styles(TEXT), None)[0]["version"] == "2"
