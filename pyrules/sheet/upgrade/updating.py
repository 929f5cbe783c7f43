"""A character of another version of its game: what has no place any more goes to its notes."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.game import registry
from pyrules.game.definitions import Game, in_words
from pyrules.limits import MAX_NOTES
from pyrules.sheet.changes import ABSENT, flattened, put
from pyrules.sheet.character import Character, HouseRule, house_rules_of
from pyrules.sheet.upgrade.renaming import renamed
from pyrules.sheet.values.checked import CheckedCharacter

Keys = tuple[str, ...]
Describe = Callable[[Keys, Any], list[str]]
"""Puts what a character has under some keys into lines for its notes."""

_HEADING = "Set aside when the rules changed:"
_NO_ROOM = "…\nMore was set aside than notes can hold. An earlier file or backup has it all."


def game_of(character: Character) -> Game:
    """The game that a character is played by, with its campaign's house rules."""
    overlays = [(rule["label"], rule["overlay"]) for rule in house_rules_of(character).values()]
    return registry.variant(character["game"], character.get("game_file"), overlays)


def up_to_date(character: Character, game: Game | None) -> tuple[Character, Game]:
    """The character under today's version of its game. One of that version is left as it is."""
    lines: list[str] = []
    try:
        game = game or game_of(character)
    except PyrulesError:
        if is_current(character, game_of(put(character, ["campaign"], ABSENT))):
            raise
        character, lines = _with_sound_house_rules(character)
        game = game_of(character)
    if is_current(character, game):
        return character, game
    character = put(renamed(character, game), ["last_roll"], ABSENT)
    character, more = with_what_fits(character, game, as_stored)
    return with_note(character, lines + more), game


def is_current(character: Character, game: Game) -> bool:
    return character.get("game_version", game.version) == game.version


def with_what_fits(
    character: Character, game: Game, describe: Describe
) -> tuple[Character, list[str]]:
    """Without the entries that `game` has no place for, and those in words."""
    lines: list[str] = []
    while True:
        try:
            CheckedCharacter(character, game)
        except PyrulesError as error:
            places = dict.fromkeys(_keys_at(problem.path, character) for problem in error.problems)
            found = {keys: _at(character, keys) for keys in places if len(keys) > 1}
            found = {keys: value for keys, value in found.items() if value is not ABSENT}
            if not found:
                raise
            for keys, value in found.items():
                character = put(character, keys, ABSENT)
                lines += describe(keys, value)
        else:
            return character, list(dict.fromkeys(lines))


def with_note(character: Character, lines: list[str]) -> Character:
    if not lines:
        return character
    note = "\n".join([_HEADING, *(f"- {line}" for line in lines)])
    notes = f"{character.get('notes', '')}\n\n{note}".lstrip("\n")
    if len(notes) > MAX_NOTES:
        kept = max(MAX_NOTES - len(_NO_ROOM), len(character.get("notes", "")))
        notes = (notes[:kept] + _NO_ROOM)[:MAX_NOTES]
    return character | {"notes": notes}


def as_stored(keys: Keys, value: Any) -> list[str]:
    """By the names in the file, which are all that is left of the earlier game."""
    match keys:
        case ("order", *_):
            return []
        case ("overrides", path):
            why = f" ({value['label']})" if value.get("label") else ""
            return [f"{_name(path)} overridden to {value['value']}{why}"]
        case ("modifiers", _):
            effect = (f"{key} {_text(v)}" for key, v in value.items() if key not in ("label", "to"))
            return [f"{value['label'] or 'Modifier'}, on {_name(value['to'])}: {', '.join(effect)}"]
    place = ".".join(keys[-1:] if keys[0] == "campaign" else keys[1:])
    return [f"{_name(path)}: {_text(entry)}" for path, entry in _leaves(place, value)]


def sound_house_rules(character: Character) -> dict[str, HouseRule]:
    """Without those that don't work in its game, nor those that read what they define."""
    rules = house_rules_of(character)

    def among(ids: set[str]) -> dict[str, HouseRule]:
        return {id: rule for id, rule in rules.items() if id in ids}

    def extended(kept: set[str], ids: list[str]) -> set[str]:
        """Each try compiles the game, so the faulty rules are found by halving."""
        try:
            game_of(put(character, ["campaign", "house_rules"], among(kept | set(ids))))
        except PyrulesError:
            half = len(ids) // 2
            return extended(extended(kept, ids[:half]), ids[half:]) if half else kept
        return kept | set(ids)

    # A rule may read one that comes after it, so those left out get another try.
    kept: set[str] = set()
    while (more := extended(kept, [id for id in rules if id not in kept])) != kept:
        kept = more
    return among(kept)


def _with_sound_house_rules(character: Character) -> tuple[Character, list[str]]:
    sound = sound_house_rules(character)
    lines = [
        f"House rule “{rule['label']}”: {_text(rule['overlay'])}"
        for id, rule in house_rules_of(character).items()
        if id not in sound
    ]
    return put(character, ["campaign", "house_rules"], sound), lines


def _keys_at(path: str, character: Character) -> Keys:
    """The entry that a problem is about. The key of an override is itself a path."""
    part, _, rest = path.partition(".")
    if part not in ("overrides", "modifiers"):
        return tuple(path.split("."))
    ids = (id for id in _at(character, (part,)) if f"{rest}.".startswith(f"{id}."))
    return part, max(ids, key=len, default="")


def _at(character: Character, keys: Keys) -> Any:
    def inside(data: Any, key: str) -> Any:
        return data.get(key, ABSENT) if isinstance(data, dict) else ABSENT

    return reduce(inside, keys, character)


def _leaves(place: str, value: object) -> Iterator[tuple[str, object]]:
    leaves = flattened(value, f"{place}.") if isinstance(value, Mapping) else [(place, value)]
    return ((path, entry) for path, entry in leaves if entry is not None)


def _name(path: str) -> str:
    return ", ".join(map(in_words, path.split(".")))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
