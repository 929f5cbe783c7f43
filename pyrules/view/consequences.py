"""What a change of rules would do to a character."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.paths import split_key
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.carrying_over import carry_over
from pyrules.view.differences import Difference, differences

# These are the change itself, or are told in the remarks.
_UNSAID = ("game_file", "campaign", "notes")


class Consequence(TypedDict):
    name: str
    character: NotRequired[Character]
    """Under the new rules. Left out where it can't be, and then the remarks say why."""
    differences: list[Difference]
    remarks: list[str]


def refusal(character: Character, error: PyrulesError) -> Consequence:
    """Why a character can't be put under the new rules."""
    remarks = list(map(str, error.problems))
    return Consequence(name=character.get("name", ""), differences=[], remarks=remarks)


def consequence(character: Character, changed: Character) -> Consequence:
    """`changed` is `character` with another campaign or game file."""
    try:
        before = Sheet(character)
        after, set_aside = carry_over(before, changed)
    except PyrulesError as error:
        return refusal(character, error)
    return Consequence(
        name=character.get("name", ""),
        character=after.character,
        differences=[
            difference | {"typed": False}
            for difference in differences(before, after, of_house_rules=False)
            if split_key(difference["path"])[0] not in _UNSAID
        ],
        remarks=[f"“{line}” has nothing to act on, and moves to the notes." for line in set_aside],
    )
