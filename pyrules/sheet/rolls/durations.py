"""Modifiers that end by themselves: with a roll, with a move, or as rounds pass."""

from collections.abc import Collection

from pyrules.paths import parse_path
from pyrules.sheet.bonus import TRAY
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, OwnModifier
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State

Ending = tuple[Character, list[State]]
"""The character afterwards, and word of each modifier that ended."""


def _round_move(evaluation: Evaluation) -> str:
    """The move with which a round passes for this character; empty where the game has none."""
    encounter = evaluation.game.spec.get("encounter", {})
    for path in (encounter.get("new_round", ""), encounter.get("end_turn", "")):
        if (
            path in evaluation.game.moves
            and evaluation.attempt(evaluation.game.moves[path].shown) is not False
        ):
            return path
    return ""


def after_round(character: Character, ids: Collection[str] | None = None) -> Ending:
    """A round passes for these modifiers, or else for all."""
    counted = {
        id: modifier
        for id, modifier in character.get("modifiers", {}).items()
        if "rounds" in modifier and (ids is None or id in ids)
    }
    for id, modifier in counted.items():
        character = put(character, ["modifiers", id, "rounds"], modifier["rounds"] - 1)
    return _end_modifiers(
        character, [id for id, modifier in counted.items() if modifier["rounds"] == 1]
    )


def after_move(evaluation: Evaluation, path: str) -> Ending:
    character, modifiers = evaluation.checked.character, _modifiers(evaluation)
    key = parse_path(path).key
    ids = [id for id, modifier in modifiers.items() if modifier.get("until") == key]
    character, notes = _end_modifiers(character, ids)
    is_timed = any("rounds" in modifier for modifier in modifiers.values())
    if is_timed and path == _round_move(evaluation):
        character, more = after_round(character)
        notes += more
    return character, notes


def after_roll(evaluation: Evaluation, used: Collection[str]) -> Ending:
    """Ends those of the modifiers that a roll `used` which were waiting for one."""
    modifiers = _modifiers(evaluation).items()
    ids = [id for id, modifier in modifiers if modifier.get("until") == "roll" and id in used]
    character, notes = _end_modifiers(
        evaluation.checked.character, [id for id in ids if id != TRAY]
    )
    # The roll lists the tray's bonus, and the tray shows that it is gone.
    return _end_modifiers(character, ids)[0], notes


def _modifiers(evaluation: Evaluation) -> dict[str, OwnModifier]:
    return evaluation.checked.character.get("modifiers", {})


def _end_modifiers(character: Character, ids: Collection[str]) -> Ending:
    notes = []
    for id, modifier in character.get("modifiers", {}).items():
        if id in ids:
            notes.append(State(f"{modifier['label'] or 'A modifier'} has ended"))
            character = put(character, ["modifiers", id], ABSENT)
    return character, notes
