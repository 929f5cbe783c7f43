"""Which values a roll can read, and so can use up a modifier that waits for one."""

from collections.abc import Iterator

from pyrules.game.definitions import Game, Move, Roll


def unrolled_aims(game: Game) -> list[str]:
    """The keys of the numbers that no roll reads, and the tags that only such numbers have."""
    waiting = [key for key, cell in game.cells.items() if cell.type.kind == "dice"]
    waiting += [key for move in game.moves.values() for key in _read_by_move(move)]
    waiting += [key for roll in game.rolls.values() for key in _read_by_roll(roll)]
    rolled: set[str] = set()
    while waiting:
        if (key := waiting.pop()) in game.cells and key not in rolled:
            rolled.add(key)
            cell = game.cells[key]
            waiting += [read for formula in cell.formulas() for read in formula.reads]
            waiting += cell.type.options  # An input may point to one of several others.
    cells = [*(game.cells[key] for key in rolled), *game.move_cells.values()]
    rolled |= {tag for cell in cells for tag in cell.tags}
    numbers = [key for key, cell in game.cells.items() if cell.type.kind == "number"]
    return [aim for aim in (*numbers, *game.spec.get("tags", ())) if aim not in rolled]


def _read_by_move(move: Move) -> Iterator[str]:
    if move.roll:
        yield from move.roll.reads
        yield from _read_by_roll(move.reading)
        yield from (option for prompt in move.prompts.values() for option in prompt.type.options)


def _read_by_roll(roll: Roll) -> Iterator[str]:
    for formula in (*roll.groups.values(), *(outcome.when for outcome in roll.outcomes)):
        yield from formula.reads if formula else ()
