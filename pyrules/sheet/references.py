"""The other sheets that a character refers to, such as its crew.

It holds a copy of each, which plays by the character's own rules. So a file or a link has all that
the character reads. In the page, the store keeps that copy up to date.
"""

from collections.abc import Mapping
from typing import Any, cast

from pyrules.errors import PyrulesError, require
from pyrules.game.definitions import Game
from pyrules.game.renames import present_kind
from pyrules.schema import as_dict, validate
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character
from pyrules.sheet.upgrade.updating import up_to_date
from pyrules.sheet.values.checked import CheckedCharacter

RULES = ("format", "game", "game_file", "campaign", "rulings", "confirmed")
"""The keys that a held sheet takes from its holder, and does not store itself."""
# `web/store/otherSheets.ts` has the same list.
_NOT_HELD = (*RULES, "portrait", "last_roll", "saved")


def rules_of(character: Character) -> Character:
    return cast(Character, {key: value for key, value in character.items() if key in RULES})


def held_character(holder: Mapping[str, Any], kind: str) -> dict[str, Any]:
    """The sheet of that kind with its holder's rules, unchecked. Empty if there is none."""
    held = as_dict(holder.get("sheets")).get(kind)
    if not isinstance(held, dict):
        return {}
    own = {key: value for key, value in held.items() if key not in RULES}
    return {"sheet_kind": kind, **own, **rules_of(cast(Character, holder))}


def open_held(holder: CheckedCharacter, kind: str) -> CheckedCharacter:
    character, game = holder.character, holder.game.refers_to[kind]
    other = validate(Character, put(held_character(character, kind), ["last_roll"], ABSENT))
    if present_kind(game.file, other["sheet_kind"], other.get("game_version", "")) != kind:
        _require_kind(other, game)
    # Entries that the game no longer lists make its rules differ from what its holder knows.
    return CheckedCharacter(*up_to_date(other, None if "former_entries" in other else game))


def with_held(character: Character, kind: str, other: Mapping[str, Any] | None) -> Character:
    """The character holding this sheet of that kind. A sheet of None removes it."""
    character = put(character, ["sheets", kind], ABSENT if other is None else _as_held(other))
    return character if character.get("sheets") else put(character, ["sheets"], ABSENT)


def refer(holder: CheckedCharacter, kind: str, other: Character | None) -> tuple[Character, str]:
    """The character with another sheet of that kind, or with none; and a line for the history."""
    if other is None and kind in holder.character.get("sheets", {}).keys() - holder.game.refers_to:
        return with_held(holder.character, kind, None), "Removed another sheet"
    require(kind, holder.game.refers_to, "other sheet called")
    game = holder.game.refers_to[kind]
    if other is None:
        return with_held(holder.character, kind, None), f"{game.about.label}: none"
    if other["game"] != game.id:
        raise PyrulesError(f"{_name(other)} is of another game.")
    _require_kind(other, game)
    return with_held(holder.character, kind, other), f"{game.about.label}: {_name(other)}"


def _require_kind(other: Character, game: Game) -> None:
    if other.get("sheet_kind") != game.kind:
        raise PyrulesError(f"{_name(other)} is no {game.noun}.")


def _name(other: Character) -> str:
    return other.get("name") or "Unnamed"


def _as_held(other: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in other.items() if key not in _NOT_HELD}
