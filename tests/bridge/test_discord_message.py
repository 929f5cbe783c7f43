from pyrules.bridge.discord import message

ROLL = {"dice": "1d6", "pools": [], "terms": [], "total": 4, "text": "4", "entered": False}


def rolled(name):
    return {"name": name, "step": {"label": "Jump", "notes": [], "roll": ROLL}}


def test_a_name_stays_text():
    content = message({"rolls": [rolled("@everyone\n# [a](b)")]})["content"]
    assert content == "**@\u200beveryone \\# \\[a\\](b)** · Jump · **4** (4)"


def test_a_burst_fills_one_message_and_leaves_the_rest():
    for name in ("🎲" * 100, "🎲" * 5_000):
        sent = message({"rolls": [rolled(name)] * 40})
        assert len(sent["content"].encode("utf-16-le")) <= 2 * 2_000
        assert 0 < sent["count"] == len(sent["content"].splitlines()) < 40


def test_a_move_at_others_gives_each_outcome_and_none_of_their_numbers():
    def target(name, outcome):
        outcome = {"id": outcome, "label": outcome, "success": True}
        return {"id": name, "name": name, "story": [], "states": [], "outcome": outcome}

    posted = rolled("Ann")
    posted["step"] |= {
        "targets": [target("Wolf", "Hit"), target("Troll", "Miss")],
        "notes": [{"text": "Wolf has 7341 left", "severity": "calm"}],
    }
    content = message({"rolls": [posted]})["content"]
    assert content == "**Ann** · Jump · **4** (4) · Wolf: Hit · Troll: Miss"
