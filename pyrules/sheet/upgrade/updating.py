"""A character of another version of its game: what has no place any more goes to its notes."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

from pyrules.errors import PyrulesError, under
from pyrules.game import registry
from pyrules.game.definitions import Game, in_words
from pyrules.game.renames import present_kind
from pyrules.limits import MAX_NOTES
from pyrules.paths import split_key
from pyrules.sheet.changes import ABSENT, flatten, put
from pyrules.sheet.character import Character, HouseRule, house_rules_of
from pyrules.sheet.upgrade.renaming import apply_renames, catalogs_overlay
from pyrules.sheet.values.checked import CheckedCharacter

Keys = tuple[str, ...]
Describe = Callable[[Keys, Any], list[str]]
"""Puts what a character has under some keys into lines for its notes."""

FORMER_ENTRIES = "No longer listed"
"""Stands in for a house rule's label on an entry that only this character still has."""

_HEADING = "Set aside when the rules changed:"
_NO_ROOM = "…\nMore was set aside than notes can hold. An earlier file or backup has it all."


def game_of(character: Character) -> Game:
    """The game that a character is played by, with its house rules and former entries."""
    overlays = [(rule["label"], rule["overlay"]) for rule in house_rules_of(character).values()]
    if former := character.get("former_entries"):
        overlay, kind = catalogs_overlay(former), character.get("sheet_kind")
        overlays.append((FORMER_ENTRIES, {"kinds": {kind: overlay}} if kind else overlay))
    return _of_its_kind(
        character, registry.variant(character["game"], character.get("game_file"), overlays)
    )


def book_of(character: Character) -> Game:
    """The character's game, without house rules."""
    return _of_its_kind(
        character, registry.variant(character["game"], character.get("game_file"), [])
    )


def _of_its_kind(character: Character, game: Game) -> Game:
    kind = character.get("sheet_kind", game.kind)
    if kind not in (game.kind, *game.kinds) and not is_current(character, game):
        kind = present_kind(game.file, kind, character["game_version"])
    with under("sheet_kind"):
        return game.of_kind(kind)


def up_to_date(character: Character, game: Game | None) -> tuple[Character, Game]:
    """The character under today's version of its game. One of that version is left as it is."""
    game = game and _of_its_kind(character, game)
    with suppress(PyrulesError):  # Its house rules may work again once they are renamed.
        if is_current(character, played := game or game_of(character)):
            return character, played
    book = game or book_of(character)
    if is_current(character, book):
        return character, game_of(character)  # This raises what is wrong with the house rules.
    character = put(apply_renames(character, book), ["last_roll"], ABSENT)
    lines: list[str] = []
    if not game:
        character, lines = _with_sound_house_rules(character)
        character = with_sound_former_entries(character)
        game = game_of(character)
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
    rules, character = house_rules_of(character), put(character, ["former_entries"], ABSENT)

    def among(ids: set[str]) -> dict[str, HouseRule]:
        return {id: rule for id, rule in rules.items() if id in ids}

    def extend(kept: set[str], ids: list[str]) -> set[str]:
        """Each try compiles the game, so the faulty rules are found by halving."""
        if _compiles(put(character, ["campaign", "house_rules"], among(kept | set(ids)))):
            return kept | set(ids)
        half = len(ids) // 2
        return extend(extend(kept, ids[:half]), ids[half:]) if half else kept

    # A rule may read one that comes after it, so those left out get another try.
    kept: set[str] = set()
    while (more := extend(kept, [id for id in rules if id not in kept])) != kept:
        kept = more
    return among(kept)


def with_sound_former_entries(character: Character) -> Character:
    """Drops the parts of former entries that no longer work, such as a removed column."""
    former = character.get("former_entries", {})
    if not former or _compiles(character):
        return character
    character = put(character, ["former_entries"], ABSENT)
    for table, entries in former.items():
        for id, entry in entries.items():
            character = _with_sound_parts(character, ("former_entries", table, id), entry)
    return character


def _with_sound_parts(character: Character, keys: Keys, entry: Mapping[str, Any]) -> Character:
    """With as much of a former entry as works: each of its columns, grants and moves."""
    if _compiles(whole := put(character, keys, entry)):
        return whole
    for key, value in entry.items():
        at = (*keys, key)
        if key == "grants":
            for grant in value:
                kept = _at(character, at)
                character = _put_if_sound(character, at, [*(() if kept is ABSENT else kept), grant])
        elif key == "moves":
            for id, move in value.items():
                character = _put_if_sound(character, (*at, id), move)
        else:
            character = _put_if_sound(character, at, value)
    return character


def _put_if_sound(character: Character, keys: Keys, value: object) -> Character:
    return tried if _compiles(tried := put(character, keys, value)) else character


def overlay_text(overlay: Mapping[str, Any]) -> str:
    """All that a house rule says, by the names in the file, so that it can be typed in again."""
    said = ((".".join(split_key(path)[1:]), value) for path, value in flatten(overlay))
    return "; ".join(f"{_name(path)}: {_text(value)}" for path, value in said)


def _compiles(character: Character) -> bool:
    try:
        game_of(character)
    except PyrulesError:
        return False
    return True


def _with_sound_house_rules(character: Character) -> tuple[Character, list[str]]:
    if not house_rules_of(character):
        return character, []
    sound = sound_house_rules(character)
    lines = [
        f"House rule “{rule['label']}”: {overlay_text(rule['overlay'])}"
        for id, rule in house_rules_of(character).items()
        if id not in sound
    ]
    return put(character, ["campaign", "house_rules"], sound), lines


def _keys_at(path: str, character: Character) -> Keys:
    """The entry that a problem is about. The key of an override is itself a path."""
    part, *inner = split_key(path)
    rest = ".".join(inner)
    if part not in ("overrides", "modifiers"):
        return split_key(path)
    ids = (id for id in _at(character, (part,)) if f"{rest}.".startswith(f"{id}."))
    return part, max(ids, key=len, default="")


def _at(character: Character, keys: Keys) -> Any:
    def inside(data: Any, key: str) -> Any:
        return data.get(key, ABSENT) if isinstance(data, dict) else ABSENT

    return reduce(inside, keys, character)


def _leaves(place: str, value: object) -> Iterator[tuple[str, object]]:
    leaves = flatten(value, f"{place}.") if isinstance(value, Mapping) else [(place, value)]
    return ((path, entry) for path, entry in leaves if entry is not None)


def _name(path: str) -> str:
    return ", ".join(map(in_words, split_key(path)))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
