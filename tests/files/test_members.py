"""Which member of a GM's screen a pasted character is compared with."""

from pyrules import encounter
from pyrules.files.members import matches


def version(name, **lineage):
    return {"format": 3, "game": "odd-talents", "id": "tam", "name": name, "lineage": lineage}


def party_of(*copies):
    return encounter.act(encounter.new_party(), {"do": "add", "copies": list(copies)}).party


def test_a_link_goes_to_the_member_that_it_descends_from_whatever_its_name():
    party = party_of(version("Ann", gm=1, ann=1), version("Bob", gm=1, bob=1))
    assert matches(party, [version("Rob", gm=1, bob=2)]) == [
        {"index": 0, "member": party["order"][1]}
    ]


def test_two_players_who_began_from_one_link_are_two_members():
    pasted = [version("Ann", gm=1, ann=1), version("Bob", gm=1, bob=1)]
    assert matches(party_of(), pasted) == [{"index": 0}, {"index": 1}]
    party = party_of(version("Tam", gm=1))
    assert matches(party, pasted) == [{"index": 0, "member": party["order"][0]}, {"index": 1}]


def test_of_several_links_in_a_chat_only_the_latest_arrives():
    first, second = version("Tam", phone=1), version("Tamsin", phone=2)
    assert matches(party_of(), [first, second, first, second]) == [{"index": 1}]


def test_a_link_to_a_member_from_the_library_adds_no_twin():
    party = encounter.act(encounter.new_party(), {"do": "add", "ids": ["tam"]}).party
    assert matches(party, [version("Tam", phone=1)]) == [{"index": 0, "member": "tam"}]
