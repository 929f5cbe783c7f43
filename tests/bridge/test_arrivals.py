"""The one flow for a copy that arrives, as the page asks for it."""

import json

import pytest

from pyrules import Sheet, encounter
from pyrules.bridge import handle
from pyrules.files.library import file_of
from pyrules.sheet.changes import put

PICTURE = "data:image/png;base64,AAAA"
START = Sheet.new("essence-energy", "Mara", might=1, vitality=4, gold=10).character | {"id": "mara"}


def ask(op, **request):
    reply = json.loads(handle(json.dumps({"op": op, "request": request})))
    assert "problems" not in reply, reply
    return reply["ok"]


def mara(lineage, name="Mara", **values):
    data = START | {"name": name, "values": START["values"] | values}
    return {"kind": "character", "id": "mara", "data": data, "lineage": lineage}


SENT = mara({"pc": 1})


def compare(mine, copy, source="link", shared=(SENT,), **more):
    return ask("arrivals.compare", mine=mine, copy=copy, source=source, shared=shared, **more)


def take(mine, copy, choice="merge", source="link", shared=(SENT,), **more):
    request = {"mine": mine, "copy": copy, "source": source, "shared": shared, "choice": choice}
    return ask("arrivals.take", **request, **{"documents": {}, "seed": "1"} | more)


def typed(rows):
    return [(row["label"], row["before"], row["after"]) for row in rows if row["typed"]]


def values_of(taken, *names):
    return [taken["documents"]["character/mara"]["values"][name] for name in names]


def test_each_sides_changes_are_listed_as_theirs_and_both_survive():
    mine, theirs = mara({"pc": 2}, might=2), mara({"pc": 1, "phone": 1}, gold=25)
    found = compare(mine, theirs)
    assert (found["choices"][0], found["questions"]) == ("merge", [])
    assert (typed(found["theirs"]), typed(found["mine"])) == (
        [("Gold", "10", "25")],
        [("Might", "1", "2")],
    )
    assert values_of(take(mine, theirs), "might", "gold") == [2, 25]


def test_an_edit_made_after_a_newer_copy_was_shown_is_kept_or_asked_about():
    theirs = mara({"pc": 1, "phone": 1}, gold=25)
    assert compare(SENT, theirs)["relation"] == "newer"
    assert values_of(take(mara({"pc": 2}, might=2), theirs), "might", "gold") == [2, 25]
    assert take(mara({"pc": 2}, gold=3), theirs) == {
        "documents": {},
        "label": "",
        "unanswered": True,
    }


def test_an_answer_holds_only_for_the_values_that_were_shown():
    mine, theirs = mara({"pc": 2}, gold=3), mara({"pc": 1, "phone": 1}, gold=25)
    [question] = compare(mine, theirs)["questions"]
    assert (typed(question["rows"]), question["options"]) == (
        [("Gold", "3", "25")],
        ["mine", "theirs"],
    )
    answers = {question["id"]: "theirs"}
    assert values_of(take(mine, theirs, answers=answers), "gold") == [25]
    assert take(mara({"pc": 3}, gold=4), theirs, answers=answers)["unanswered"]


def test_notes_that_clash_are_first_offered_with_both_passages():
    sent, mine, theirs = (
        put(mara(lineage), ["data", "notes"], f"Owes {who} a horse.")
        for lineage, who in (({"pc": 1}, "Ann"), ({"pc": 2}, "Bo"), ({"pc": 1, "phone": 1}, "Cy"))
    )
    found = compare(mine, theirs, shared=[sent])
    assert found["questions"][0]["options"][0] == "both"
    assert found["data"]["notes"] == "Owes Cy / Bo a horse."


def test_a_copy_whose_taking_was_undone_lists_its_differences_and_can_be_taken_again():
    theirs, undone = mara({"pc": 1, "phone": 1}, gold=25), mara({"pc": 3, "phone": 1}, might=2)
    found = compare(undone, theirs, shared=[SENT, theirs])
    assert (found["relation"], found["choices"][0]) == ("older", "mine")
    sides = {"Gold": "theirs", "Might": "mine"}
    answers = {each["id"]: sides[each["rows"][0]["label"]] for each in found["questions"]}
    assert values_of(take(undone, theirs, answers=answers), "might", "gold") == [2, 25]


def test_a_file_takes_a_removed_portrait_away_and_a_link_takes_none():
    mine, theirs = put(SENT, ["data", "portrait"], PICTURE), mara({"pc": 1, "phone": 1})
    assert typed(compare(mine, theirs, "file", [mine])["theirs"]) == [("Portrait", "A picture", "")]
    assert (
        "portrait" not in take(mine, theirs, "merge", "file", [mine])["documents"]["character/mara"]
    )
    assert compare(mine, theirs, "link", [mine])["relation"] == "same"
    # One who only ever had a link can't have removed it.
    assert compare(mine, theirs, "file", [SENT])["data"]["portrait"] == PICTURE


def test_a_backups_tags_and_bin_are_asked_about():
    mine, theirs = SENT | {"binned": "2027-01-01"}, SENT | {"tags": ["Friday"]}
    questions = compare(mine, theirs, "backup")["questions"]
    assert [typed(each["rows"]) for each in questions] == [
        [("Tags", "", "Friday")],
        [("Where it is", "In the bin", "In the library")],
    ]
    assert take(mine, theirs, source="backup")["unanswered"]
    answers = {questions[0]["id"]: "theirs", questions[1]["id"]: "mine"}
    filing = take(mine, theirs, source="backup", answers=answers)["filing"]
    assert filing == {"tags": ["Friday"], "binned": "2027-01-01"}


def screen_with(copy, **values):
    party = encounter.act(encounter.new_party(), {"do": "add", "copies": [file_of(copy)]}).party
    [member] = party["order"]
    for name, value in values.items():
        party = put(party, ["members", member, "character", "values", name], value)
    return {"kind": "party", "id": "table", "data": party}, member


def test_a_players_link_keeps_the_gms_damage_even_from_a_renamed_member():
    screen, member = screen_with(SENT, health=6)
    theirs = mara({"pc": 2}, "Mara the Bold", gold=25)
    assert compare(screen, theirs, member=member)["choices"][0] == "merge"
    party = take(screen, theirs, member=member)["documents"]["party/table"]
    character = party["members"][member]["character"]
    assert [character["values"][name] for name in ("health", "gold")] == [6, 25]
    assert character["name"] == "Mara the Bold"
    again = compare(screen | {"data": party}, theirs, member=member)
    assert (again["relation"], again["choices"][0]) == ("older", "mine")


def test_a_link_that_may_be_another_players_is_first_offered_as_another_member():
    screen, member = screen_with(mara({"pc": 1, "ann": 1}, might=5))
    assert (
        compare(screen, mara({"pc": 1, "bob": 1}, might=2), member=member)["choices"][0] == "both"
    )


def test_a_backup_made_in_mid_fight_shows_an_initiative_that_differs():
    party = encounter.act(encounter.new_party(), {"do": "add", "ids": ["ivo"]}).party
    backup, mine = (
        {"kind": "party", "id": "table", "lineage": {"pc": count}}
        | {"data": put(party, ["members", "ivo", "initiative"], initiative)}
        for count, initiative in ((1, 12), (2, 18))
    )
    [question] = compare(mine, backup, "backup", [], names={"ivo": "Ivo"})["questions"]
    assert typed(question["rows"]) == [("Ivo: Initiative", "18", "12")]


@pytest.mark.parametrize(
    ("theirs", "relation", "first"),
    [
        ({"version": "10"}, "newer", "theirs"),
        ({"version": "1"}, "older", "mine"),
        ({"inputs": {"vim": {}}, "renames": {"grit": "vim"}}, "diverged", "mine"),
    ],
)
def test_a_game_is_first_offered_only_if_it_follows_mine(theirs, relation, first):
    game = {"format": 3, "id": "own", "title": "Own", "version": "2", "inputs": {"grit": {}}}
    mine, copy = (
        {"kind": "game", "id": "own", "data": {"game": "own", "game_file": each}}
        for each in (game, game | theirs)
    )
    found = compare(mine, copy, "file", [])
    assert (found["relation"], found["choices"][0]) == (relation, first)


def test_a_merged_campaign_reaches_those_who_are_ticked_and_keeps_the_gms_secrets():
    head = {"format": 3, "kind": "campaign", "game": "essence-energy", "id": "c", "name": "Road"}
    sent, mine, theirs = (
        {"kind": "campaign", "id": "c", "data": head | data, "lineage": lineage}
        for data, lineage in (
            ({}, {"gm": 1}),
            ({"name": "Salt Road", "gm_only": {"notes": "The ferryman lies."}}, {"gm": 2}),
            ({"rulings": {"halves": "up"}}, {"gm": 1, "ann": 1}),
        )
    )
    member = START | {"campaign": {"id": "c", "name": "Salt Road"}}
    documents = {"campaign/c": mine["data"], "character/mara": member, "character/bo": member}
    after = (
        documents
        | take(mine, theirs, shared=[sent], joining=["mara"], documents=documents)["documents"]
    )
    campaign = after["campaign/c"]
    assert (campaign["name"], campaign["gm_only"]) == ("Salt Road", mine["data"]["gm_only"])
    assert [after[f"character/{id}"]["rulings"]["halves"] for id in ("mara", "bo")] == [
        "up",
        "down",
    ]


@pytest.mark.parametrize("gold", [10, 40])
def test_merges_that_crossed_are_merged_against_all_that_they_share(gold):
    """Each device merged the other's change, and then changed its own value again, or back."""
    shared = [SENT, mara({"pc": 3}, might=2), mara({"pc": 1, "phone": 1}, gold=25)]
    mine = mara({"pc": 5, "phone": 1}, might=3, gold=25)
    theirs = mara({"pc": 3, "phone": 3}, might=2, gold=gold)
    assert values_of(take(mine, theirs, shared=shared), "might", "gold") == [3, gold]


def test_a_paired_device_leaves_tags_and_the_bin_as_they_are():
    filing = {"tags": ["Friday"], "binned": "2026-01-01T00:00:00Z"}
    mine, theirs = mara({"pc": 2}, might=2) | filing, mara({"pc": 1, "phone": 1}, gold=25)
    for choice in ("merge", "theirs"):
        assert take(mine, theirs, choice, source="device")["filing"] == filing
