"""Foes that a player has jotted down on their own sheet, to aim moves at.

A foe is a character that is stored without its rules, and plays by those of the sheet it is on.
"""

from collections.abc import Mapping
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.letters import free_id
from pyrules.schema import validate
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.edits import Edit
from pyrules.sheet.references import RULES
from pyrules.sheet.upgrade.updating import up_to_date
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.evaluation import Evaluation

_GONE = "That target is no longer there."


def open_foe(evaluation: Evaluation, id: str) -> Evaluation:
    character = evaluation.checked.character
    if id not in character.get("foes", {}):
        raise PyrulesError(_GONE)
    rules = {key: value for key, value in character.items() if key in RULES}
    foe = validate(Character, {**_without_rules(character["foes"][id]), **rules})
    return Evaluation(CheckedCharacter(*up_to_date(foe, evaluation.game)))


def put_foe(evaluation: Evaluation, id: str, foe: Mapping[str, Any] | None) -> Edit:
    character = evaluation.checked.character
    foes = character.get("foes", {})
    if id and id not in foes:
        raise PyrulesError(_GONE)
    if foe is None:
        return with_foe(character, id, None), f"Removed {foes.get(id, {}).get('name') or 'a foe'}"
    new_id = id or free_id(str(foe.get("name", "")), foes)
    character = validate(Character, with_foe(character, new_id, foe))
    name = open_foe(evaluation.of(character), new_id).name
    return character, f"{'Edited' if id else 'Jotted down'} {name}"


def with_foe(character: Character, id: str, foe: Mapping[str, Any] | None) -> Character:
    """The character with this foe stored under its id. A foe of None removes it."""
    character = put(character, ["foes", id], ABSENT if foe is None else _without_rules(foe))
    return character if character["foes"] else put(character, ["foes"], ABSENT)


def _without_rules(foe: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in foe.items() if key not in (*RULES, "foes")}
