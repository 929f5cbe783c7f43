import json

from pyrules import Sheet
from pyrules.bridge import handle


def enter(op, value):
    action = {"do": "set", "path": "might", "value": value}
    request = {"character": Sheet.new("essence-energy", vitality=4).character, "action": action}
    return json.loads(handle(json.dumps({"op": op, "request": request})))


def preview(value):
    return enter("fields.preview", value)


def test_a_keystroke_brings_only_what_it_changes():
    reply = preview("3")["ok"]
    assert reply["partial"]
    assert reply["view"]["cells"]["carry_capacity"]["text"] == "175"  # (3 + 4) × 25
    assert "agility" not in reply["view"]["cells"]


def test_a_keystroke_is_refused_as_the_entry_would_be():
    assert "whole number" in preview("2.5")["problems"][0]["message"]


def test_saving_an_entry_gives_what_was_typed_last_and_not_what_was_previewed():
    preview("3")
    reply = enter("sheet.act", "5")["ok"]
    assert reply["view"]["cells"]["carry_capacity"]["text"] == "225"  # (5 + 4) × 25


def test_an_entry_that_was_previewed_is_not_worked_out_again_when_saved(monkeypatch):
    preview("3")
    monkeypatch.delattr(Sheet, "apply")
    reply = enter("sheet.act", "3")["ok"]
    assert reply["character"]["values"]["might"] == 3
