"""Moves and rules that a game defines, but that never reach a player."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from pyrules.errors import Problem
from pyrules.formula.nodes import Elsewhere
from pyrules.formula.rolled import tables_drawn
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.choices import Choice
from pyrules.game.definitions import Assign, Game, Move, MoveStep, Perform, Roll, Rows, Rule
from pyrules.game.whole_numbers import formulas_in
from pyrules.paths import file_key, key_of, parse_path


class UseByOthers(NamedTuple):
    """The keys of one kind of sheet that the game's other sheets reach."""

    read: Collection[str] = ()
    changed: Collection[str] = ()
    """The inputs that they set, and the moves that they have it make."""


UNUSED = UseByOthers()


def unshown_moves(game: Game, made_by_others: Iterable[str] = ()) -> Iterator[Problem]:
    """Moves that nobody could ever make."""
    reached = _keys_on_show(game) | set(made_by_others)
    waiting: list[Move | Roll | Choice] = [*game.rolls.values(), *game.choices.values()]
    waiting += [game.moves[key] for key in reached & game.moves.keys()]
    while waiting:
        part = waiting.pop()
        made = (step.effect.move for step in part.every_step() if isinstance(step.effect, Perform))
        new = {*made, *tables_drawn(part)} - reached
        reached |= new
        waiting += [game.moves[key] for key in new & game.moves.keys()]
    for entry in (entry for table in game.tables.values() for entry in table.catalog.values()):
        reached.update(key_of(entry.key.table, move) for move in entry.moves)
    for key in game.moves:
        if key not in reached:
            table, _, name, _ = parse_path(key)
            place = f'{{ table = "{table}", show = ["{name}"] }} in a layout' if table else ""
            advice = f"Name it as {place}." if table else "Add it to a layout."
            yield Problem(
                f"Nothing shows this move, so no player can make it. {advice}",
                file_key("moves", key),
            )


def unused_rules(game: Game, in_examples: Iterable[str]) -> Iterator[Problem]:
    """Rules that no sheet or example has a use for. An embed or a script may still have one."""
    used = _keys_on_show(game) | {parse_path(path).key for path in in_examples}
    parts = game.cells, game.moves, game.rolls, game.tables, game.warnings, game.grids, game.layouts
    used.update(
        key
        for formula in formulas_in((parts, game.creation, game.choices))
        for key in formula.reads
    )
    used.update(warning.about for warning in game.warnings)
    used.update(key_of(choice.targets.table, choice.cost) for choice in game.choices.values())
    for name, table in game.tables.items():
        columns = table.main, *(warning.about for warning in table.warnings)
        used.update(key_of(name, column) for column in columns)
    for key, cell in game.cells.items():
        if isinstance(cell.origin, Rule) and key not in used:
            yield Problem("No layout shows this rule, and nothing reads it.", path_in_file(cell))


def use_by_others(game: Game, kind: str) -> UseByOthers:
    read, changed = set[str](), set[str]()
    waiting: list[object] = [
        (each.cells, each.moves, each.rolls, each.tables, each.warnings, each.choices)
        for each in (game, *game.kinds.values())
        if kind in each.refers_to
    ]
    while waiting:
        match waiting.pop():
            case Elsewhere(sheet, _, _, keys) if sheet == kind:
                read.update(keys)
            case MoveStep(Perform(move) as effect, when, on=on) if on == kind:
                read.add(move)
                changed.add(move)
                waiting += [effect, when]
            case MoveStep(Assign(place, value), when, on=on) if on == kind:
                changed.add(place.key)
                waiting += [value, when]
            case tuple() as parts:
                waiting += parts
            case Mapping() as parts:
                waiting += parts.values()
    return UseByOthers(read, changed)


def _keys_on_show(game: Game) -> set[str]:
    """The keys that a layout or the GM's screen has."""
    sections = tuple(section for layout in game.layouts.values() for section in layout)
    shown = set(game.shown)
    items = (item for section in sections for item in section.items)
    shown.update(key_of(item.table, item.group_by) for item in items if isinstance(item, Rows))
    for paths in game.spec.get("encounter", {}).values():
        shown.update(
            parse_path(p).key for p in (paths if isinstance(paths, list) else [str(paths)])
        )
    return shown
