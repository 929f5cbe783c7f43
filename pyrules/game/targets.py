"""Which rolls, moves and steps concern a target."""

from collections.abc import Iterator

from pyrules.game.definitions import Game, Move, MoveStep, Perform


def takes_target(game: Game, move: Move) -> bool:
    """Whether it reads or changes a target, by itself or through a move that it makes."""
    return any(each.names_target or each.reading.names_target for each in _made(game, move))


def passes_target_on(game: Game, step: MoveStep) -> bool:
    """Whether it makes a move of this sheet that takes the same target."""
    return any(takes_target(game, move) for move in _made_by(game, step))


def is_for_each_target(game: Game, step: MoveStep) -> bool:
    return step.names_target or passes_target_on(game, step)


def _made(game: Game, move: Move) -> Iterator[Move]:
    waiting, seen = [move], set[int]()
    while waiting:
        if id(move := waiting.pop()) not in seen:
            seen.add(id(move))
            yield move
            waiting += [made for step in move.every_step() for made in _made_by(game, step)]


def _made_by(game: Game, step: MoveStep) -> list[Move]:
    if not isinstance(step.effect, Perform) or step.on:
        return []
    name = step.effect.move
    return [game.moves.get(name) or Move.reading_only(game.reading(name))]
