"""Members follow their campaign, and the campaign follows its game."""

import tomllib

import pytest

from pyrules import PyrulesError, Sheet
from pyrules.campaign.membership import checked, founded, joined, plays_by, under_game
from pyrules.files.contents import read_text
from pyrules.view.catalog_index import CatalogIndex

FIRST = """
format = 2
id = "barge"
title = "Barge"
version = "9"
rulings.tide.choices = { ebb.label = "Ebb", flow.label = "Flow" }
inputs.strength = { default = 2 }
inputs.hull = { choices = { oak = "Oak", tin = "Tin" }, default = "oak" }
rules.haul.formula = "strength * 10"
rules.load.formula = "sum(c.wt for c in cargo)"
[tables.cargo]
inputs.wt = { default = 1 }
rules.toll.formula = "wt"
rows.sail = { name = "Sail", wt = 3 }
"""
RENAMES = {
    "strength": "brawn",
    "cargo.*.wt": "cargo.*.weight",
    "cargo.sail": "cargo.sheet",
    "cargo": "hold",
    "haul": "pull",
    "hull:oak": "hull:elm",
    "rulings.tide": "rulings.water",
    "brawn": "might",
}
ANVIL = {
    "name": "Anvil",
    "description": "It takes strength.",
    "wt": 40,
    "toll": "wt + strength",
    "grants": ["strength +1"],
}


def game_file(version):
    text = FIRST
    if version == 2:
        text = text.replace('"9"', '"10"')
        for old, new in RENAMES.items():
            old, new = (name.replace(":", ".").rpartition(".")[2] for name in (old, new))
            text = text.replace(old, new)
    return tomllib.loads(text) | ({"renames": RENAMES} if version == 2 else {})


def rule(key, definition):
    for part in reversed(key.split(".")):
        definition = {part: definition}
    return {key: {"label": key, "overlay": definition}}


@pytest.fixture
def plain():
    return Sheet({"format": 2, "game": "barge", "name": "Ida", "game_file": game_file(1)}).character


@pytest.fixture
def campaign(plain):
    rules = rule("rules.haul", {"formula": "strength * 20"})
    rules |= rule("tables.cargo.catalog", {"anvil": ANVIL})
    return checked(founded(Sheet(plain), "c", "Canal") | {"house_rules": rules})


@pytest.fixture
def member(plain, campaign):
    picked = plain | {"values": {"cargo": {"anvil": {"entry": "anvil"}}}}
    return Sheet(joined(picked, campaign)).character


@pytest.fixture
def follow(ask):
    """The member as the page gets it, when the store has supplied the library's campaign."""

    def load(member, latest):
        supplied = member | {"$latest": {"campaign": latest}}
        return Sheet(ask("sheet.load", character=supplied)["character"])

    return load


def act(ask, campaign, documents, **terms):
    return ask("campaign.act", campaign=campaign, documents=documents, seed="s", **terms)


def test_a_member_follows_a_campaign_that_changed_without_it(follow, member, campaign):
    undone = campaign | {"house_rules": rule("tables.cargo.catalog", {"anvil": ANVIL})}
    assert (Sheet(member)["haul"], follow(member, undone)["haul"]) == (60, 30)


def test_a_member_that_cannot_follow_still_opens(follow, member, campaign):
    broken = campaign | {"house_rules": rule("rules.haul", {"formula": "luck"})}
    assert follow(member, broken)["haul"] == 60


def test_a_change_writes_the_campaign_alone_and_is_in_its_members_histories(ask, member, campaign):
    documents = {"campaign/c": campaign, "character/ida": member}
    changed = act(ask, campaign, documents, action={"do": "repeal", "id": "rules.haul"})
    assert list(changed["documents"]) == ["campaign/c"]
    assert [part["key"] for part in changed["parts"]] == ["character/ida"]


def test_a_member_with_another_version_is_left_alone(ask, member, campaign):
    mine = campaign | {"house_rules": rule("rules.haul", {"formula": "1"})}
    documents = {"campaign/c": mine, "character/ida": member}
    changed = act(ask, mine, documents, action={"do": "repeal", "id": "rules.haul"})
    assert (list(changed["documents"]), changed["parts"]) == (["campaign/c"], [])


def test_a_member_who_is_not_ticked_keeps_their_version(ask, member, campaign):
    accept = {"do": "accept", "campaign": campaign | {"house_rules": {}}}
    documents = {"campaign/c": campaign, "character/ida": member}
    changed = act(ask, campaign, documents, action=accept, joining=[])["documents"]
    assert changed["character/ida"] == member | {"campaign": member["campaign"] | {"pinned": True}}


def test_house_rules_and_entries_follow_the_games_renames(follow, member, campaign):
    moved, lost = under_game(campaign, game_file(2))
    assert (lost, list(moved["house_rules"])) == ([], ["rules.pull", "tables.hold.catalog"])
    for sheet in (follow(member, moved), Sheet(member | {"game_file": game_file(2)})):
        paths = ("pull", "hold.anvil.weight", "hold.anvil.toll", "load")
        assert [sheet[path] for path in paths] == [60, 40, 43, 43]
        assert "notes" not in sheet.character
        assert sheet.character["campaign"]["house_rules"] == moved["house_rules"]
        assert sheet.game.tables["hold"].catalog["anvil"].description == "It takes strength."


@pytest.mark.parametrize(
    ("key", "before", "after"),
    [
        ("rules.x", "sum(wt.wt for wt in cargo)", "sum(wt.weight for wt in hold)"),
        ("rules.x", "cargo.sail.wt+strength", "hold.sheet.weight+might"),
        ("rules.x", "hull == 'oak'", "hull == 'elm'"),
        ("rules.x", "rulings.tide == 'ebb'", "rulings.water == 'ebb'"),
        ("rules.x", "given(strength=5, haul)", "given(might=5, pull)"),
        ("tables.cargo.rules.x", "wt * row.wt * strength", "weight * row.weight * might"),
    ],
)
def test_a_formula_follows_each_kind_of_rename(campaign, key, before, after):
    written = rule(key, {"label": "strength", "formula": before})
    moved, _ = under_game(checked(campaign | {"house_rules": written}), game_file(2))
    new_key = key.replace("cargo", "hold")
    expected = rule(new_key, {"label": "strength", "formula": after})[new_key]["overlay"]
    assert moved["house_rules"][new_key]["overlay"] == expected


def test_modifiers_and_moves_follow_renames(campaign, plain):
    rules = rule("modifiers.tax", {"to": "cargo.toll", "add": "wt", "when": "strength > 1"})
    steps = [{"set": "strength", "by": "haul"}, {"add": "cargo", "values": {"wt": "strength"}}]
    rules |= rule("moves.train", {"steps": steps})
    moved, lost = under_game(checked(campaign | {"house_rules": rules}), game_file(2))
    sheet = Sheet(joined(plain, moved)).move("train").sheet
    assert (lost, sheet["hold.sheet.toll"], sheet["might"], sheet["load"]) == ([], 6, 22, 25)


def test_a_campaign_brings_its_games_new_version(ask, member, campaign):
    accept = {"do": "accept", "campaign": under_game(campaign, game_file(2))[0]}
    game = {"game": "barge", "game_file": game_file(1)}
    documents = {"campaign/c": campaign, "game/barge": game, "character/ida": member}
    terms = {"campaign": campaign, "documents": documents, "action": accept, "joining": ["ida"]}
    told = ask("campaign.preview", seed="s", **terms)["changes"]
    assert told == ["Updates the game Barge to version 10"]
    changed = act(ask, **terms)["documents"]
    assert changed["game/barge"]["game_file"]["version"] == "10"
    assert Sheet(changed["character/ida"])["pull"] == 60


def test_a_name_that_is_used_again_is_renamed_once(follow, member, campaign):
    later = game_file(1) | {"version": "10"}
    later["renamed"] = [{"old": "strength", "new": "might", "version": "10"}]
    later["inputs"] |= {"might": {"default": 2}, "strength": {"default": 100}}
    moved, lost = under_game(campaign, later)
    sheets = follow(member, moved), Sheet(joined(member, moved))
    assert (lost, [sheet["haul"] for sheet in sheets]) == ([], [60, 60])
    assert all(plays_by(sheet.character, moved) for sheet in sheets)
    assert all("game_version" not in sheet.character["campaign"] for sheet in sheets)


@pytest.mark.parametrize("own", ["ebb", "flow"])
def test_a_renamed_ruling_keeps_a_members_choice_until_they_join(follow, plain, campaign, own):
    campaign = campaign | {"rulings": {"tide": "flow"}}
    member = Sheet(joined(plain, campaign)).what_if({"rulings.tide": own}).character
    moved, _ = under_game(campaign, game_file(2))
    after = follow(member, moved).character, Sheet(joined(member, moved)).character
    assert [each["rulings"] for each in after] == [{"water": own}, {"water": "flow"}]
    assert not any("notes" in each for each in after)


def test_joining_never_takes_a_character_back_to_an_earlier_game(plain, campaign):
    ahead = Sheet(plain | {"game_file": game_file(2)}).character
    assert Sheet(joined(ahead, campaign))["pull"] == 40


def test_a_row_keeps_all_that_its_removed_entry_gave(follow, member, campaign):
    without = campaign | {"house_rules": {}}
    sheet = follow(member, without)
    assert [sheet[path] for path in ("cargo.anvil.wt", "cargo.anvil.toll", "haul")] == [40, 43, 30]
    assert sheet.game.tables["cargo"].catalog["anvil"].description == "It takes strength."
    assert CatalogIndex(sheet.game, "cargo").search("", {})[0] == []

    renamed = follow(sheet.character, under_game(without, game_file(2))[0])
    assert renamed["hold.anvil.toll"] == 43

    lighter = campaign | {"house_rules": rule("tables.cargo.catalog", {"anvil": ANVIL | {"wt": 5}})}
    listed_again = follow(sheet.character, lighter)
    assert (listed_again["cargo.anvil.wt"], "former_entries" in listed_again.character) == (
        5,
        False,
    )


def test_a_row_whose_entry_reads_a_removed_value_keeps_all_else(follow, plain, campaign):
    rules = rule("rules.duty", {"formula": "7"})
    anvil = ANVIL | {"toll": "duty", "grants": ["duty +1", "strength +1"]}
    rules |= rule("tables.cargo.catalog", {"anvil": anvil})
    picked = plain | {"values": {"cargo": {"anvil": {"entry": "anvil"}}}}
    member = joined(picked, campaign | {"house_rules": rules})
    sheet = follow(member, campaign | {"house_rules": {}})
    assert [sheet[path] for path in ("cargo.anvil.wt", "cargo.anvil.toll")] == [40, 40]
    assert sheet["strength"] == Sheet(member)["strength"] == Sheet(plain)["strength"] + 1
    assert sheet.game.tables["cargo"].catalog["anvil"].description == "It takes strength."


def test_another_games_campaign_is_refused(mara, campaign):
    with pytest.raises(PyrulesError, match="“Canal” is a campaign of “barge”"):
        joined(mara, campaign)


def test_what_is_for_the_gm_only_reaches_no_player(ask, plain, campaign):
    secret = campaign | {"gm_only": {"notes": "The lock keeper did it"}}
    link = ask("campaign.link", campaign=secret, base="https://example.org/")
    assert "lock keeper" not in str([read_text(link), joined(plain, secret)])
    accept = {"do": "accept", "campaign": campaign | {"name": "Returned"}}
    changed = act(ask, secret, {"campaign/c": secret}, action=accept)["documents"]
    assert changed["campaign/c"]["gm_only"] == secret["gm_only"]
