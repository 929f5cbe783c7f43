"""Which member of a GM's screen each pasted character is a copy of."""

from collections.abc import Iterator, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.encounter.party import Party
from pyrules.files.lineage import descent, relation
from pyrules.sheet.character import Character

# Of several members that a link is a version of, it is compared with the closest.
_CLOSEST_FIRST = ("same", "older", "newer", "diverged")


class Match(TypedDict):
    index: int
    member: NotRequired[str]
    """It is left out if the character is new to the screen."""


def matches(party: Party, characters: Sequence[Character]) -> list[Match]:
    """Matches each character to a different member, so two players from one link both stay."""
    found: list[Match] = []
    matched: set[str] = set()
    for index in _latest(characters):
        member = _closest_member(party, characters[index], matched)
        found.append(Match(index=index, member=member) if member else Match(index=index))
        matched.add(member)
    return found


def _latest(characters: Sequence[Character]) -> Iterator[int]:
    """A chat often has several links to one character, of which only the latest counts."""
    for index, character in enumerate(characters):
        relations = [
            relation(each, character) if "id" in each and each["id"] == character.get("id") else ""
            for each in characters
        ]
        if "older" not in relations and "same" not in relations[:index]:
            yield index


def _closest_member(party: Party, character: Character, matched: set[str]) -> str:
    """A member keeps its link's lineage, whatever the GM has done to it since."""
    members, own_id = party["members"], character.get("id", "")
    kin = {
        id: descent(member["character"].get("lineage"), character.get("lineage"))
        for id, member in members.items()
        if member["source"] == "link"
        and member.get("character", {}).get("id") == own_id
        and id not in matched
    }
    from_library = own_id if own_id in members and own_id not in matched else ""
    return min(kin, key=lambda id: _CLOSEST_FIRST.index(kin[id]), default=from_library)
