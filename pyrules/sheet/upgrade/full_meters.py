"""Formats 1 and 2 stored a full meter as its number, and one that was left out had its default."""

from typing import Any

from pyrules.game.definitions import Game, Input
from pyrules.game.typed import within
from pyrules.paths import parse_path
from pyrules.sheet.edits import with_input
from pyrules.sheet.meters import fill_meters, meters
from pyrules.sheet.values.evaluation import Evaluation

FIRST_FORMAT_WITH_FULL_METERS = 3


def convert_meters(evaluation: Evaluation) -> Evaluation:
    """The sheet of an older character, with its meters showing what they did then."""
    checked = evaluation.checked
    character = checked.character
    for path, field in meters(checked):
        default = None if path in checked.typed else _default(checked.game, path, field)
        if default is not None and default != evaluation.result(path)[0]:
            character = with_input(character, path, default)
    return fill_meters(evaluation.of(character))


def _default(game: Game, path: str, field: Input) -> Any:
    table, _, name, _ = parse_path(path)
    spec = (game.spec["tables"][table] if table else game.spec)["inputs"][name]
    if spec.get("unknown") or "default_formula" in spec:
        return None
    return spec.get("default", within(field, 0))
