from fractions import Fraction
from pathlib import Path

import pytest

import pyrules
from pyrules import PyrulesError, Sheet
from pyrules.campaign.actions import revised

OUTCOMES = Path(__file__).parents[1] / "game/examples/outcomes.toml"
TEMPLATES = sorted(
    each.parent for each in Path(pyrules.__file__).parent.glob("games/templates/*/game.toml")
)


class Table:
    """A GM with one player, doing what the page does."""

    def __init__(self, ask, character):
        self.ask, self.character = ask, character
        self.campaign = ask("campaign.found", character=character, id="c", name="Ours")

    def rule(self, key, label, slots, **subject):
        rule = {"subject": {"key": key, **subject}, "label": label, "slots": slots}
        return self.do("house_rule", **rule)

    def repeal(self, id):
        return self.do("repeal", id=id)

    def play_by(self, campaign):
        return self.do("accept", campaign=campaign)

    def do(self, do, **action):
        request = {"campaign": self.campaign, "action": {"do": do, **action}, "asking": "m"}
        request |= {"documents": {"character/m": self.character}, "seed": "s"}
        previewed = self.ask("campaign.preview", **request)["consequences"]
        changed = self.ask("campaign.act", **request)["documents"]
        self.campaign = changed["campaign/c"]
        self.character = changed.get("character/m", self.character)
        return previewed and previewed[0]

    def open(self, key, **subject):
        """Begins a house rule in the forms."""
        self.about = {"campaign": self.campaign, "subject": {"key": key, **subject}}
        self.text = self.ask("forms.house_rule", **self.about)
        self.key = self.text["key"]
        return self.text

    def source(self):
        return {"files": self.text["files"], "house_rule": self.about}

    def edit(self, do, *key, **edit):
        edit |= {"do": do, "key": [*self.key, *key]}
        self.text = self.ask("forms.edit_house_rule", **self.source(), edit=edit)

    def fields(self, *key):
        parts = self.ask("forms.form", **self.source(), key=[*self.key, *key])["parts"]
        return {part["field"]["key"][-1]: part["field"] for part in parts if "field" in part}

    def save(self, label):
        return self.do(
            "house_rule", subject=self.about["subject"], label=label, slots=self.text["slots"]
        )

    def act(self, **action):
        self.character = Sheet(self.character).act(action).sheet.character

    def __getitem__(self, path):
        return Sheet(self.character)[path]


@pytest.fixture
def table(ask, mara):
    return Table(ask, mara)


def test_a_changed_formula_shows_the_numbers_that_it_moves(table):
    result = table.rule("rules.carry_capacity", "Mules", {"formula": "(might + vitality) × 30"})
    moved = {row["path"]: (row["before"], row["after"]) for row in result["differences"]}
    assert [text.split()[0] for text in moved.pop("carry_capacity")] == ["200", "240"]
    assert moved == {}
    assert Sheet(table.character).explain("carry_capacity").house_rule == "Mules"


def test_one_case_changes_and_the_others_stay(table):
    table.rule("rules.damage_reduction", "Thick", {"cases.1.formula": "armor.reduction + 2"})
    assert table["damage_reduction"] == 5
    assert Sheet(table.character).what_if(armor=None)["damage_reduction"] == 0


def test_a_ladder_takes_new_thresholds(table):
    table.act(do="set", path="drinks.ale.servings", value=2)
    assert table["alcohol"] == "sober"
    table.rule("ladders.alcohol", "Strong ale", {"stages.1.reach": "stamina - 1"})
    assert table["alcohol"] == "drunk"


def test_a_modifier_of_the_game_takes_a_new_amount_and_can_lose_its_condition(table):
    table.rule("modifiers.armor_too_heavy", "Clanking", {"add": "-5", "when": None})
    assert table["movement"] == 25


def test_a_new_roll_is_reached_by_penalties_to_all_rolls(table):
    table.open("rules.", roll=True)
    table.edit("set", "formula", text="2d6 + Guts")
    table.save("Morale")
    table.act(do="set", path="fatigue", value=3)
    assert str(table["morale"]) == "2d6+3"


def test_a_new_value_never_takes_the_name_of_one_that_exists(table):
    table.rule("rules.", "Might", {"formula": "might * 2"})
    table.rule("tables.weapons.rules.", "Guts", {"formula": "guts + weight"})
    assert (table["might"], table["might_2"], table["weapons.sword.guts_2"]) == (4, 8, 7)


def test_typing_the_book_back_in_ends_the_house_rule(table):
    table.rule("rules.grapple", "Wrestlers", {"formula": "might"})
    table.open("rules.grapple")
    table.edit("set", "formula", text=table.fields()["formula"]["was"])
    table.save("Wrestlers")
    assert table.campaign["house_rules"] == {}


@pytest.mark.parametrize(
    ("key", "slots", "slot", "words"),
    [
        ("rules.grapple", {"formula": "migth"}, "formula", "might"),
        ("rules.grapple", {"formula": ""}, "formula", "empty"),
        ("rules.grapple", {"formula": "grapple + 1"}, "", "itself"),
        ("rules.grapple", {"formula": "'strong'"}, "", "would break"),
        ("rules.defense", {"cases.1.when": "1 +"}, "cases.1.when", "not a formula"),
        ("rules.defense", {"cases.9.when": "true"}, "cases.9.when", "not a part"),
        ("ladders.alcohol", {"stages.2.reach": "x y"}, "stages.2.reach", "not a formula"),
        ("modifiers.", {"to": "", "add": "1"}, "to", "no tag"),
        ("modifiers.", {"to": "might", "times": "x"}, "times", "no value"),
        ("moves.", {"roll": "1d6", "results": {"1-4": "Rain", "4-6": "Sun"}}, "results.4-6", "1-4"),
        ("inputs.might", {"default": "3"}, "", "can't be made"),
    ],
)
def test_a_mistake_is_placed_at_its_slot(table, key, slots, slot, words):
    with pytest.raises(PyrulesError) as refused:
        table.rule(key, "Oops", slots)
    assert refused.value.problems[0].path == slot
    assert words in refused.value.problems[0].message


def test_removing_a_value_takes_its_readers_and_keeps_what_players_aimed_at_it(table):
    table.rule("rules.", "Nerve", {"formula": "guts + psyche"})
    table.rule("rules.", "Grit", {"formula": "nerve + 1"})
    table.rule("modifiers.", "Steady", {"to": "grit", "add": "1"})
    table.rule("rules.grapple", "Wrestlers", {"formula": "might + 1"})
    table.act(do="override", path="nerve", override={"value": 9, "label": "Oath"})
    table.act(do="modifier", modifier={"label": "Charm", "to": "grit", "add": 2})
    table.act(do="modifier", modifier={"label": "Belt", "to": "might", "add": 1})
    result = table.repeal("rules.nerve")
    assert list(table.campaign["house_rules"]) == ["rules.grapple"]
    assert table["grapple"] == 6
    assert len(result["remarks"]) == 2
    notes = table.character["notes"]
    assert notes.startswith("A sample.")
    assert notes.endswith("- Nerve overridden to 9 (Oath)\n- Charm: +2 to Grit")


def test_a_supplied_row_that_a_player_used_becomes_their_own(table):
    rows = {"gin": {"name": "Bog gin", "points": 3}, "rum": {"name": "Rum", "points": 2}}
    rule = {"label": "Tavern", "overlay": {"tables": {"drinks": {"rows": rows}}}}
    table.play_by(table.campaign | {"house_rules": {"tavern": rule}})
    table.act(do="move", path="drinks.gin.drink")
    table.repeal("tavern")
    assert (table["drink_points"], table["drinks.gin.name"]) == (3, "Bog gin")
    assert "drinks.rum.name" not in Sheet(table.character).values()


@pytest.mark.parametrize("game", ["essence-energy", "odd-talents", OUTCOMES, *TEMPLATES])
def test_every_form_sent_back_untouched_changes_nothing(ask, game):
    table = Table(ask, Sheet.new(game).character)
    rules = pyrules.load_game(game)
    around = (
        ask("campaign.subjects", campaign=table.campaign, around=key, sheet_kind=sheet.kind)
        for sheet in (rules, *rules.kinds.values())
        for key in sheet.cells
    )
    keys = {each["key"] for found in around for each in found if not each["key"].endswith(".")}
    assert keys
    assert {each["key"] for each in ask("campaign.subjects", campaign=table.campaign)} == keys
    for key in keys:
        label = table.open(key)["label"]
        table.edit("set", "no_such_key", text="")
        request = {"subject": {"key": key}, "label": label, "slots": table.text["slots"]}
        assert revised(table.campaign, {"do": "house_rule", **request})[0] == table.campaign


def test_a_formula_in_a_table_is_offered_its_own_columns(table):
    key = [*table.open("tables.skills.rules.total")["key"], "formula"]
    found = table.ask("forms.suggest", **table.source(), key=key, before="1 + Poi")
    assert "points" in [each["text"] for each in found]


@pytest.mark.parametrize(
    ("formula", "path", "start"),
    [
        ("migth", "rules.grapple.formula", "With the house rule “Wrestlers”: There is no value"),
        ([1], "rules.grapple.formula", "With the house rule “Wrestlers”: This should be a"),
        ("'strong'", "", "With the house rules “Mules”, “Wrestlers”: "),
    ],
)
def test_a_character_whose_house_rule_is_wrong_is_told_which(formula, path, start):
    rules = {
        label: {"label": label, "overlay": {"rules": {name: {"formula": text}}}}
        for label, name, text in [("Mules", "carry_capacity", 9), ("Wrestlers", "grapple", formula)]
    }
    campaign = {"id": "c", "name": "Ours", "house_rules": rules}
    with pytest.raises(PyrulesError) as raised:
        Sheet({"format": 1, "game": "essence-energy", "campaign": campaign})
    assert any(
        p.path.startswith(path) and p.message.startswith(start) for p in raised.value.problems
    )


def test_an_outcome_of_the_game_takes_a_new_condition(table):
    table.rule("rules.defense", "Defender wins ties", {"outcomes.1.when": "roll >= against"})
    table.act(do="override", path="defense", override={"value": "1d10", "base": True})
    assert Sheet(table.character).outcomes("defense", against="8")["defended"] == Fraction(3, 10)


def test_a_new_roll_has_the_outcomes_that_were_added_and_can_lose_them(table):
    table.open("rules.", roll=True)
    table.edit("set", "formula", text="2d6 + 1")
    for at, (name, least) in enumerate([("Holds", 10), ("Wavers", 7)]):
        table.edit("add", "outcomes", name=name)
        table.edit("set", "outcomes", str(at), "when", text=f"roll >= {least}")
    table.edit("rename", "outcomes", "2", name="Flees")
    table.save("Morale")
    chances = {id: chance * 36 for id, chance in Sheet(table.character).outcomes("morale").items()}
    assert chances == {"holds": 10, "wavers": 16, "flees": 10}
    table.open("rules.morale")
    for _ in range(3):
        table.edit("remove", "outcomes", "0")
    table.save("Morale")
    assert "outcomes" not in Sheet(table.character).game.spec["rules"]["morale"]


@pytest.mark.parametrize(
    ("operation", "amount", "movement"), [("times", "1/2", 15), ("max", "20", 20), ("set", "5", 5)]
)
def test_a_modifier_of_the_table_takes_any_operation(table, operation, amount, movement):
    table.rule("modifiers.", "Mud", {"to": "movement", "add": -1})
    table.open("modifiers.mud")
    table.edit("set", operation, text=amount)
    table.save("Mud")
    assert table["movement"] == movement


def test_a_modifier_of_the_table_gives_advantage(table):
    table.rule("modifiers.", "Ambush", {"to": "initiative_roll", "advantage": True})
    # The better of two d10 averages 7.15, and her initiative is 3.
    assert Sheet(table.character).odds("initiative_roll").mean == Fraction(1015, 100)


def test_a_random_table_is_typed_a_line_at_a_time_and_is_in_play(table):
    table.open("moves.")
    table.edit("add", "results", name="", lines=[" 2-6: Rain\r", "", "7-12 : Sun: at last"])
    table.save("Weather")
    sheet = Sheet(table.character)
    result = sheet.act({"do": "move", "path": "weather", "entered": "3 4"})
    assert [note.text for note in result.notes] == ["Sun: at last"]
    assert any("weather" in section.items for section in sheet.game.layouts["play"])
