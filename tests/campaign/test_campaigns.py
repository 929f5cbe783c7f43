import json
from pathlib import Path

import jsonschema
import pytest

import pyrules
from pyrules import PyrulesError, Sheet
from pyrules.campaign.membership import checked, under_game
from pyrules.encounter import act, new_party
from pyrules.encounter.creature import blank_like, with_block
from pyrules.files import make_link, schemas
from pyrules.files.contents import read_text
from pyrules.files.library import file_of
from pyrules.files.reading import decode

FORMAT_1 = Path(__file__).with_name("campaign-format-1.json").read_text("utf-8")
SITE = "https://example.org/sheet/"


def read_campaign(text):
    [copy] = read_text(text).copies
    return checked(file_of(copy))


@pytest.fixture
def campaign():
    return read_campaign(FORMAT_1)


@pytest.fixture
def member(adopt, campaign, mara):
    return adopt(campaign, [mara])[0]["character"]


def test_a_campaign_of_format_1_keeps_its_meaning(member):
    sheet = Sheet(member).what_if({"drinks.ale.servings": 1, "vitality": 5})
    assert (sheet["carry_capacity"], sheet["nerve"], sheet["pain_tolerance"]) == (270, 6, 4)
    assert str(sheet["weapons.sword.attack"]) == "1d10+4"
    sheet = sheet.act({"do": "add_row", "table": "gear", "entry": "pole"}).sheet
    assert sheet["gear.pole.weight"] == 7.5


def test_the_published_schema_takes_a_campaign_and_refuses_a_character(mara):
    jsonschema.validate(json.loads(FORMAT_1), schemas()["campaign"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(mara, schemas()["campaign"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_campaign(campaign, encoding):
    saved = FORMAT_1.replace("\n", "\r\n").encode(encoding)
    assert read_campaign(decode(saved)) == campaign


def test_a_link_in_a_message_is_the_same_campaign(ask, campaign):
    link = ask("campaign.link", campaign=campaign, base=SITE)
    assert read_campaign(f"New rules! <{link}> See you Friday.") == campaign


def test_a_character_link_opens_with_the_campaign_numbers(member):
    assert pyrules.open_sheet(make_link(member, SITE))["carry_capacity"] == 240


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"halves"', '"halfs"', "halves"),
        ('"format": 2', '"format": 99', "newer release"),
        ("guts + psyche", "guts + psyke", "psyche"),
        ('"essence-energy"', '"chess"', "no game called"),
    ],
)
def test_a_bad_campaign_is_refused_with_its_cause(old, new, words):
    with pytest.raises(PyrulesError, match=words):
        read_campaign(FORMAT_1.replace('"format": 1', '"format": 2').replace(old, new))


def test_a_campaign_for_an_earlier_version_of_its_game_opens_with_the_rest_in_sight(ask):
    earlier = json.loads(FORMAT_1.replace("guts + psyche", "guts + luck").replace("halves", "gone"))
    view = ask("campaign.describe", campaign=earlier)
    assert [rule["label"] for rule in view["house_rules"]] == ["Strong backs", "Tipsy", "Pole"]
    rule, ruling = view["set_aside"]
    assert ("“Nerve”" in rule, "guts + luck" in rule, ruling[-2:]) == (True, True, "up")
    assert Sheet(ask("campaign.recruit", campaign=earlier)["character"])["carry_capacity"] == 60


def test_a_house_rule_that_only_another_makes_sound_is_refused_in_words(ask, campaign):
    rules = {"junk": {"label": "", "overlay": {"rules": {"nerve": 5}}}, **campaign["house_rules"]}
    with pytest.raises(PyrulesError, match="nerve"):
        ask("campaign.describe", campaign=campaign | {"house_rules": rules})


def test_a_new_version_is_told_in_words(ask, campaign):
    rules = dict(campaign["house_rules"])
    del rules["modifiers.tipsy"]
    newer = campaign | {"house_rules": rules, "rulings": {"halves": "down"}}
    accept = {"action": {"do": "accept", "campaign": newer}, "documents": {}, "seed": "s"}
    removed, ruled = ask("campaign.preview", campaign=campaign, **accept)["changes"]
    assert removed == "Removes the house rule “Tipsy”"
    assert "down" in ruled.lower()


def enact(ask, campaign, documents, **terms):
    return ask("campaign.act", campaign=campaign, documents=documents, seed="s", **terms)


def test_an_edit_leaves_a_member_their_own_ruling_but_joining_sets_them_all(ask, campaign, member):
    own = {"character/m": Sheet(member).what_if({"rulings.halves": "down"}).character}
    edit = {"action": {"do": "repeal", "id": "rules.nerve"}}
    for terms, halves in ((edit, "down"), ({"joining": ["m"]}, "up")):
        changed = enact(ask, campaign, own, **terms)["documents"]
        assert changed["character/m"]["rulings"]["halves"] == halves


def test_a_house_rule_is_one_change_to_its_campaign_members_and_creatures(
    ask, campaign, member, mara
):
    block = {"name": "Mule", "totals": {}, "rows": []}
    party = act(
        new_party(), {"do": "add_creatures", "like": member, "block": block}, seed="a"
    ).party
    party = act(party, {"do": "add", "copies": [member]}, seed="b").party
    documents = {f"character/{n}": member for n in range(5)}
    documents |= {"character/stranger": mara, "party/p": party, "campaign/saltmarsh": campaign}
    rule = {"subject": {"key": "rules.carry_capacity"}, "slots": {"formula": "7"}, "label": "Weak"}
    terms = {"action": {"do": "house_rule", **rule}, "documents": documents, "seed": "s"}
    results = ask("campaign.preview", campaign=campaign, **terms)["consequences"]
    assert [each["name"] for each in results] == ["Mara Thorne"] * 5 + ["Mule"]
    assert {Sheet(each["character"])["carry_capacity"] for each in results} == {7}


def test_a_new_name_brings_no_other_version_along(ask, campaign, member):
    newer = campaign | {"house_rules": {}}
    documents = {"character/m": member, "campaign/saltmarsh": newer}
    changed = enact(ask, campaign, documents, action={"do": "rename", "name": " Bogs "})[
        "documents"
    ]
    assert changed == {"campaign/saltmarsh": newer | {"name": "Bogs"}}
    assert ask("campaign.departures", campaign=newer, members=[member]) == [
        "Plays by another version"
    ]


def test_leaving_brings_back_the_book(adopt, campaign, member):
    [result] = adopt(campaign, [member], "leaving")
    assert Sheet(result["character"])["carry_capacity"] == 200


def test_a_character_that_cannot_join_says_why_and_stops_no_other(adopt, campaign, mara):
    stranger = Sheet.new("odd-talents").character
    refused, taken = adopt(campaign, [stranger, mara])
    assert "character" not in refused
    assert refused["remarks"]
    assert "character" in taken


def test_a_new_campaign_leaves_open_what_the_first_roll_asks(ask):
    character = Sheet.new("odd-talents").what_if({"rulings.die": "d8"}).character
    campaign = ask("campaign.found", character=character, id="c", name="Ours")
    assert campaign["rulings"] == {"minimum_pool": "zero", "die": "d8"}
    assert ask("campaign.recruit", campaign=campaign)["view"]["ask"] == ["reading"]


def test_a_house_rule_is_described_beside_the_book(ask, campaign):
    backs, _, tipsy, pole = ask("campaign.describe", campaign=campaign)["house_rules"]
    [line] = backs["lines"]
    assert (line["text"], line["book"]) == ("(might + vitality) * 30", "(might + vitality) * 25")
    assert [line["text"] for line in tipsy["lines"]] == [
        "Attack rolls",
        "-2",
        "drink_points > 0",
    ]
    assert (tipsy["kind"], pole["label"]) == ("New modifier", "Pole")


def tougher(campaign, by):
    overlay = {"modifiers": {"tough": {"to": "health_max", "add": str(by)}}}
    return campaign | {"house_rules": {"tough": {"label": "Tough", "overlay": overlay}}}


@pytest.mark.parametrize("by", [5, -4])
def test_health_that_was_full_is_full_under_a_new_maximum(adopt, campaign, mara, by):
    hurt = Sheet(mara).what_if(health=12).character
    results = adopt(tougher(campaign, by), [mara, hurt])
    assert [Sheet(each["character"])["health"] for each in results] == [20 + by, 12]
    assert "health" in [difference["path"] for difference in results[0]["differences"]]


def test_newcomers_start_with_the_health_that_a_house_rule_adds(ask, campaign):
    recruit = ask("campaign.recruit", campaign=tougher(campaign, 5))["character"]
    built = Sheet(recruit).act({"do": "set", "path": "health_max", "value": 20}).sheet
    block = {"name": "Ogre", "totals": {"health_max": "30"}, "rows": []}
    ogre = with_block(blank_like(recruit), block)
    assert (built["health"], ogre["health"]) == (25, 35)


def test_a_campaign_follows_a_newer_game_and_names_what_no_longer_fits():
    game = Sheet.new(Path(__file__).parents[1] / "encounter/duel.toml").character["game_file"]
    formulas = {"twice": "fury * 2", "fury": "rage + 1", "thrice": "dash * 3", "dash": "speed + 1"}
    rules = {
        name: {"label": name.title(), "overlay": {"rules": {name: {"formula": formula}}}}
        for name, formula in formulas.items()
    }
    campaign = json.loads(FORMAT_1) | {"game": "duel", "game_file": game, "house_rules": rules}
    newer = {key: game[key] for key in ("format", "id", "title")} | {"inputs": {"speed": {}}}
    moved, remarks = under_game(campaign, newer)
    assert (list(moved["house_rules"]), moved["rulings"]) == (["thrice", "dash"], {})
    assert [remark.split("“")[1].split("”")[0] for remark in remarks] == ["Twice", "Fury", "Halves"]


def test_an_entry_that_a_house_rule_defines_is_described_by_its_name(ask, campaign):
    pole = ask("campaign.describe", campaign=campaign)["house_rules"][-1]
    assert pole["lines"] == [{"label": "Gear", "text": "Pole"}]
