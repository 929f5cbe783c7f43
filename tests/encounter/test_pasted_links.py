import pytest

from pyrules import Sheet, encounter
from pyrules.view.party import arrivals


@pytest.fixture
def version(mara):
    def made(lineage=None, saved="2027-03-05T12:00Z", **values):
        character = Sheet(mara).what_if(**values).character | {"id": "mara", "saved": saved}
        return character | ({"lineage": lineage} if lineage else {})

    return made


def hurt_copy_of(character):
    party = encounter.act(encounter.new_party(), {"do": "add", "copies": [character]}).party
    hit = {"do": "set", "path": "health", "value": 5}
    return encounter.act(party, {"do": "together", "ids": party["order"], "action": hit}).party


def advice(party, *characters):
    return [(each["relation"], each["advice"]) for each in arrivals(party, characters)]


def test_the_same_link_or_an_older_one_leaves_the_damage(version):
    party = hurt_copy_of(version({"phone": 2}))
    assert advice(party, version({"phone": 2})) == [("same", "skip")]
    assert advice(party, version({"phone": 1}, might=1)) == [("older", "skip")]


def test_a_newer_link_shows_the_damage_that_it_would_undo(version):
    [arrival] = arrivals(hurt_copy_of(version({"phone": 2})), [version({"phone": 3}, might=5)])
    assert (arrival["relation"], arrival["advice"]) == ("newer", "update")
    assert {"health", "might"} <= {difference["path"] for difference in arrival["differences"]}


def test_two_players_who_began_from_one_link_are_two_members(version):
    ann, bob = version({"gm": 1, "ann": 1}, might=5), version({"gm": 1, "bob": 1}, might=2)
    assert advice(encounter.new_party(), ann, bob) == [("new", "add")] * 2
    assert advice(hurt_copy_of(ann), bob) == [("diverged", "add")]
    assert advice(hurt_copy_of(version({"gm": 1})), ann, bob) == [
        ("newer", "update"),
        ("new", "add"),
    ]


def test_of_several_links_in_a_chat_only_the_latest_arrives(version):
    first, second = version({"phone": 1}), version({"phone": 2}, might=5)
    [arrival] = arrivals(encounter.new_party(), [second, first, second])
    assert arrival["character"] == second


def test_links_of_format_1_replace_nothing_unasked(version):
    party = hurt_copy_of(version())
    assert advice(party, version()) == [("same", "skip")]
    assert advice(party, version(saved="2027-03-06T12:00Z", might=5)) == [("diverged", "add")]
    assert advice(encounter.new_party(), version(), version(might=5)) == [("new", "add")] * 2


def test_a_link_to_a_member_from_the_library_adds_no_twin(version):
    party = encounter.act(encounter.new_party(), {"do": "add", "ids": ["mara"]}).party
    assert advice(party, version({"phone": 1})) == [("library", "skip")]
