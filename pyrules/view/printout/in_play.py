"""Finds the values, moves and random tables that can come up in play."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pyrules.formula.rolled import tables_drawn
from pyrules.formula.scope import TARGET
from pyrules.game.definitions import (
    Assign,
    Move,
    Perform,
    Rows,
)
from pyrules.paths import is_in_table, key_of, parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import inputs_behind


def keys_in_play(sheet: Sheet) -> list[str]:
    """What Play shows, and the moves and random tables that those or the picks lead to."""
    game, evaluation = sheet.game, sheet.evaluation
    items = (item for section in game.layouts["play"] for item in section.items)
    shown = (
        [key_of(item.table, name) for name in item.show] if isinstance(item, Rows) else [item]
        for item in items
    )
    picked = (entry for row, entry in evaluation.checked.picks.items() if evaluation.has(row))
    led_to = (_leads_to(move) for entry in picked for move in entry.moves.values())
    keys = list(dict.fromkeys(chain(*shown, *led_to)))
    seen = set(keys)
    for key in keys:
        move = game.moves.get(key) or Move.reading_only(game.reading(key))
        more = [name for name in dict.fromkeys(_leads_to(move)) if name not in seen]
        seen.update(more)
        keys += more
    return keys


def _leads_to(move: Move) -> Iterator[str]:
    made = (step.effect for step in move.every_step() if step.on in ("", TARGET))
    yield from (effect.move for effect in made if isinstance(effect, Perform))
    yield from tables_drawn((move.reading, move.steps))


def may_be_offered(evaluation: Evaluation, key: str, keys: Sequence[str]) -> bool:
    """A button that is hidden now counts if something in play can bring it out."""
    game, shown = evaluation.game, evaluation.game.moves[key].shown
    if not shown or is_in_table(key) or evaluation.attempt(shown) is not False:
        return True
    others = (game.moves[each] for each in keys if each != key and each in game.moves)
    effects = (step.effect for move in others for step in move.every_step() if not step.on)
    changing = {*keys, *(effect.place.key for effect in effects if isinstance(effect, Assign))}
    read = [name for name in shown.reads if name in game.cells]
    return any(
        is_in_table(name)
        or any(parse_path(path).key in changing for path in inputs_behind(evaluation, name))
        for name in read
    )
