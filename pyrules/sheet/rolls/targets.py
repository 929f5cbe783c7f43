"""The other sheets that an action is aimed at."""

from collections.abc import Mapping, Sequence
from typing import cast

from pyrules.errors import PyrulesError
from pyrules.formula.scope import THE_TARGET
from pyrules.formula.values import Unresolved
from pyrules.game.definitions import Game, Move
from pyrules.game.targets import keys_needed_of_target
from pyrules.sheet.actions import Action
from pyrules.sheet.character import Character
from pyrules.sheet.foes import open_foe
from pyrules.sheet.rolls.attempts import Attempt
from pyrules.sheet.values.evaluation import Evaluation, Target

Others = Mapping[str, Evaluation]
"""The sheets that an action may reach, by id."""


def ids_aimed_at(character: Character, action: Action) -> list[str]:
    """A follow-up has the targets of its roll."""
    aimed = character.get("last_roll", {}) if action["do"] == "follow" else action
    return cast(list[str], aimed.get("at", []))


def find_targets(evaluation: Evaluation, ids: Sequence[str], others: Others) -> list[Target]:
    """Each id is among `others`, or is one of the character's own foes."""
    if len(set(ids)) < len(ids):
        raise PyrulesError("The same target is named twice.")
    targets = [Target(id, others.get(id) or open_foe(evaluation, id)) for id in ids]
    for _, other in targets:
        if other.game.id != evaluation.game.id:
            raise PyrulesError(
                f"{other.name} is of another game, {other.game.title}, so it can't be a target."
            )
    return targets


def may_lack_value(evaluation: Evaluation, attempt: Attempt) -> bool:
    """Whether some fall of the dice could have the attempt read what its target doesn't have."""
    target: Evaluation = attempt.local[THE_TARGET].evaluation
    name = f":needs {attempt.path} {id(target.game)}"
    keys, _ = evaluation.derived(name, _keys_needed, attempt.move, target.game)
    if keys is None:
        return True
    paths = (path for key in keys for path in target.checked.paths_of(target.game.cells[key]))
    return any(isinstance(target.result(path)[0], Unresolved) for path in paths)


def _keys_needed(evaluation: Evaluation, move: Move, theirs: Game) -> tuple[set[str] | None, Game]:
    """The game is kept with them, so that no other gets its id."""
    return keys_needed_of_target(evaluation.game, move, theirs), theirs
