import pytest

from tests.game.making import sheet

GAME = """
inputs.level = { default = 2 }
inputs.oath = { type = "text" }
inputs.luck = { unknown = true }
inputs.brave = { type = "flag" }
inputs.cloaked = { type = "flag", no = "you wear no cloak" }
inputs.mood = { choices = { calm = "Calm", wild = "Wild" } }
inputs.held = { table = "gear", none = "Nothing" }
tables.gear = { inputs.weight = {}, rows.rope = { weight = 3 } }
inputs.score = {}
"""


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("level >= 3", "Level is 2, less than 3."),
        ("level > 2", "Level is 2."),
        ("level == 2 and cloaked", "You wear no cloak."),
        ("brave or mood == 'wild'", "“Brave” doesn’t apply, and Mood is Calm, not Wild."),
        ("not mood == 'calm'", "Mood is Calm."),
        ("held and held.weight > 1", "Held is Nothing."),
        ("oath != ''", "Oath is empty."),
        ("known(luck)", "Luck is not filled in."),
        ("any(item.weight > 5 for item in gear)", "Nothing in Gear qualifies."),
        ("all(item.weight > 5 for item in gear)", "Weight (Rope) is 3, not more than 5."),
    ],
)
def test_a_condition_that_fails_is_explained_by_the_facts_that_decide_it(condition, reason):
    game = f'{GAME}modifiers.edge = {{ to = "score", add = 1, when = "{condition}" }}'
    assert sheet(game).explain("score").skipped[0].reason == reason
