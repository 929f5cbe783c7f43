"""How copies are related, and how their differences are told."""

import json
from itertools import product
from pathlib import Path

import pytest

import pyrules
from pyrules.bridge import handle
from pyrules.files import make_link, read_character, read_contents, relation
from pyrules.files.lineage import descent

EVENING = Path(__file__).parent / "fixtures" / "format-1" / "evening"
BASE = "https://example.org/"
MARA = {"format": 2, "game": "essence-energy", "id": "mara", "lineage": {"laptop": 2}}


def ask(op, **request):
    return json.loads(handle(json.dumps({"op": op, "request": request})))["ok"]


def compared(mine, theirs, kind="character"):
    sides = {"mine": {"kind": kind, "data": mine}, "copy": {"kind": kind, "data": theirs}}
    questions = ask("arrivals.compare", source="file", shared=[], **sides)["questions"]
    return [row for question in questions for row in question["rows"]]


def test_a_copy_is_newer_when_it_includes_every_change_of_the_other_and_more():
    lineages = [{"a": a, "b": b} for a, b in product(range(3), repeat=2) if a or b]
    words = {(1, 1): "same", (1, 0): "newer", (0, 1): "older", (0, 0): "diverged"}
    for pair in product(lineages, repeat=2):
        mine, theirs = ({(who, n) for who in each for n in range(each[who])} for each in pair)
        stored = ({who: count for who, count in each.items() if count} for each in pair)
        assert descent(*stored) == words[mine <= theirs, theirs <= mine]


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ({"saved": "2099-01-01T00:00Z", "lineage": {"phone": 9}, "notes": ""}, "same"),
        ({"name": "New", "saved": "1999-01-01", "lineage": {"laptop": 2, "phone": 1}}, "newer"),
        ({"name": "Old", "saved": "2099-01-01", "lineage": {"laptop": 1}}, "older"),
        ({"name": "Both", "lineage": {"laptop": 1, "phone": 5}}, "diverged"),
        ({"name": "Edited by hand"}, "diverged"),
        ({"name": "Of format 1", "lineage": {}}, "diverged"),
    ],
)
def test_content_and_lineage_decide_and_the_clock_does_not(theirs, expected):
    assert relation(MARA, MARA | theirs) == expected


def test_a_template_is_akin_to_nobody():
    assert read_character(make_link(MARA, BASE))["lineage"] == {"laptop": 2}
    assert {"id", "lineage"}.isdisjoint(read_character(make_link(MARA, BASE, template=True)))


def test_a_link_carries_no_portrait_and_takes_none_away():
    mine = MARA | {"portrait": "data:image/png;base64,AAAA"}
    [copy] = ask("files.read", text=make_link(mine, BASE))["copies"]
    assert "portrait" not in copy["data"]
    pair = {"copy": copy, "mine": {"kind": "character", "data": mine}}
    assert ask("files.meet", pairs=[pair], source="link")[0]["relation"] == "same"


def test_a_house_rule_that_differs_is_listed_even_where_no_number_does():
    def under(formula):
        rule = {"label": "Mules", "overlay": {"rules": {"carry_capacity": {"formula": formula}}}}
        return {"id": "c", "name": "Ours", "house_rules": {"mules": rule}}

    old, new = under("might * 30"), under("30 * might")
    head = {"format": 2, "kind": "campaign", "game": "essence-energy"}
    for [row] in (
        compared(MARA | {"campaign": old}, MARA | {"campaign": new}),
        compared(head | old, head | new, "campaign"),
    ):
        assert row["label"] == "House rule: Mules"
        assert (row["before"], row["after"]) == ("Might × 30", "30 × Might")


def test_long_notes_show_the_one_word_that_differs():
    notes = "We walked on. " * 3000 + "The ferryman wants {} crowns. " + "We rested. " * 3000
    [row] = compared(*(MARA | {"notes": notes.format(word)} for word in ("twelve", "twenty")))
    changed = [(each["only"], each["text"].strip()) for each in row["marked"] if each["only"]]
    assert changed == [("before", "twelve"), ("after", "twenty")]
    assert len(json.dumps(row)) < 700


@pytest.mark.parametrize("name", ["ivo.json", "ivo-link.txt"])
def test_a_released_character_keeps_its_notes_and_house_rules(name):
    ivo = pyrules.Sheet(read_character(EVENING / name))
    assert (ivo["carry_capacity"], ivo.character["notes"]) == (
        500,
        "Owes the ferryman twelve crowns.",
    )


def test_a_released_link_brings_its_imported_game():
    assert pyrules.Sheet(read_character(EVENING / "juno-link.txt"))["fate_points"] == 4


@pytest.mark.parametrize("name", ["campaign.json", "campaign-link.txt", "backup.json"])
def test_a_released_campaign_opens(name):
    contents = read_contents(EVENING / name)
    [campaign] = [each["data"] for each in contents.records if each["kind"] == "campaign"]
    [met] = ask("files.meet", pairs=[{"copy": {"kind": "campaign", "data": campaign}}])
    assert (met["problems"], met["data"]["name"]) == ([], "The Sält Road")
    assert "might * 100" in json.dumps(met["data"]["house_rules"])


def test_a_released_backup_opens_whole_and_its_game_crosses_once():
    read = ask("files.read", text=(EVENING / "backup.json").read_text("utf-8"))
    assert (len(read["copies"]), len(read["games"]), read["problems"]) == (7, 1, [])
    [party] = [copy["data"] for copy in read["copies"] if copy["kind"] == "party"]
    assert (len(party["members"]), party["round"], party["turn"]) == (4, 1, "mara")


def test_a_backup_holds_each_game_once_for_all_its_documents(tmp_path):
    juno = read_character(EVENING / "juno-link.txt")
    entry = {"kind": "character", "data": juno | {"game_file": {"sha256": "abc"}}}
    backup = {"format": 2, "kind": "library", "games": {"abc": juno["game_file"]}}
    documents = [entry, entry | {"binned": "2027-01-01"}, {"kind": "character", "data": {}}]
    (tmp_path / "backup.json").write_text(json.dumps(backup | {"documents": documents}))
    characters, deleted, _, problems = read_contents(tmp_path / "backup.json")
    assert characters == deleted == [juno]
    assert {problem.path for problem in problems} == {"Entry 3"}
