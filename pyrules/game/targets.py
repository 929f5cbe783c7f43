"""Which rolls, moves and steps concern a target."""

from collections.abc import Iterator, Sequence

from pyrules.formula import nodes
from pyrules.formula.rolled import names_target
from pyrules.formula.scope import TARGET
from pyrules.game.definitions import AGAINST, Assign, Game, Move, MoveStep, Perform
from pyrules.game.whole_numbers import formulas_in


def takes_target(game: Game, move: Move) -> bool:
    """Whether it reads or changes a target, by itself or through a move that it makes."""
    return any(each.names_target or each.reading.names_target for each in _moves_made(game, move))


def roll_reads_target(move: Move) -> bool:
    """Whether the dice of its own roll, or what is added to them, can depend on the target."""
    changes = [(each.to, each.add, each.most) for each in move.reading.follow_ups.values()]
    return names_target((move.prompts, move.roll, move.reading.groups, *changes), [AGAINST])


def any_dice_read_target(game: Game, move: Move) -> bool:
    """Whether its roll, or which dice its steps throw on its own sheet, depends on the target."""
    return any(
        roll_reads_target(each) or names_target(tuple(each.every_step()), [AGAINST])
        for each in _moves_made(game, move)
    )


def needs_target(move: Move) -> bool:
    """Whether it does nothing without one."""
    return bool(move.steps) and not move.roll and all(step.on == TARGET for step in move.steps)


def prompts_for_target(move: Move) -> list[str]:
    """Lists the prompts that a move still asks when it has a target.

    A prompt that is read only when there is no target stands in for the target, and is left out.
    """
    formulas = formulas_in(move._replace(prompts={}, warnings=()))
    read = {name for formula in formulas for name in _locals_read(formula.tree)}
    return [name for name in move.prompts if name in read]


def _locals_read(node: object) -> Iterator[str]:
    match node:
        case nodes.Choose(nodes.Known(nodes.Elsewhere(sheet, _, nodes.Constant())), then) if (
            sheet == TARGET
        ):
            yield from _locals_read(then)
        case nodes.Local(name):
            yield name
        case nodes.Call(_, arguments):
            yield from _locals_read(arguments)
        case tuple():
            for part in node:
                yield from _locals_read(part)


def keys_read_of_targets(game: Game) -> set[str]:
    """The values of a target that can bear on what a move does to it, or on whether it is out."""
    moves = [*game.moves.values(), *(Move.reading_only(game.reading(key)) for key in game.cells)]
    theirs = _moves_named(game, _names_asked_of_target(moves))
    waiting = [key for f in formulas_in(tuple(moves)) for key in _keys_elsewhere(f.tree)]
    waiting += [key for formula in formulas_in(theirs) for key in formula.reads]
    waiting.append(game.spec.get("encounter", {}).get("out", ""))
    found = set[str]()
    while waiting:
        if (key := waiting.pop()) in game.cells and key not in found:
            found.add(key)
            parts = game.cells[key]._replace(what_if=()), game.reading(key)
            waiting += [read for formula in formulas_in(parts) for read in formula.reads]
    return found


def keys_needed_of_target(game: Game, move: Move, theirs: Game) -> set[str] | None:
    """The values that a move may need of a target whose rules are `theirs`.

    It is None if having those might not be enough: the target's rules lack something that the
    move names, or its moves reach yet another sheet.
    """
    moves = list(_moves_made(game, move))
    asked = _names_asked_of_target(moves)
    read = {key for formula in formulas_in(tuple(moves)) for key in _keys_elsewhere(formula.tree)}
    if any(_outline(game, name) != _outline(theirs, name) for name in (*asked, *read)):
        return None
    made = _moves_named(theirs, asked)
    steps, formulas = [s for each in made for s in each.every_step()], list(formulas_in(made))
    parts = (part for formula in formulas for part in nodes.parts(formula.tree))
    if any(step.on for step in steps) or any(isinstance(part, nodes.Elsewhere) for part in parts):
        return None
    read |= {key for formula in formulas for key in formula.reads}
    read |= {step.effect.place.key for step in steps if isinstance(step.effect, Assign)}
    return read & theirs.cells.keys()


def _outline(game: Game, name: str) -> object:
    """What a sheet with other rules must agree with, to use the move or value of this name."""
    if name in game.moves:
        return {id: prompt.type.kind for id, prompt in game.moves[name].prompts.items()}
    found = game.cells.get(name) or game.rulings.get(name.removeprefix("rulings."))
    return found and found.type.kind


def _names_asked_of_target(moves: Sequence[Move]) -> list[str]:
    steps = (step for move in moves for step in move.every_step() if step.on == TARGET)
    return [step.effect.move for step in steps if isinstance(step.effect, Perform)]


def _moves_named(game: Game, names: Sequence[str]) -> tuple[Move, ...]:
    """With those that they make in turn."""
    return tuple(made for name in names for made in _moves_made(game, _move_named(game, name)))


def _keys_elsewhere(node: object) -> Iterator[str]:
    match node:
        case nodes.Elsewhere(sheet, keys=keys) if sheet == TARGET:
            yield from keys
        case nodes.Call(_, arguments):
            yield from _keys_elsewhere(arguments)
        case tuple():
            for part in node:
                yield from _keys_elsewhere(part)


def passes_target_on(game: Game, step: MoveStep) -> bool:
    """Whether it makes a move of this sheet that takes the same target."""
    return any(takes_target(game, move) for move in _moves_made_by(game, step))


def is_for_each_target(game: Game, step: MoveStep) -> bool:
    return step.names_target or passes_target_on(game, step)


def _moves_made(game: Game, move: Move) -> Iterator[Move]:
    waiting, seen = [move], set[int]()
    while waiting:
        if id(move := waiting.pop()) not in seen:
            seen.add(id(move))
            yield move
            waiting += [made for step in move.every_step() for made in _moves_made_by(game, step)]


def _moves_made_by(game: Game, step: MoveStep) -> list[Move]:
    if not isinstance(step.effect, Perform) or step.on:
        return []
    return [_move_named(game, step.effect.move)]


def _move_named(game: Game, name: str) -> Move:
    return game.moves.get(name) or Move.reading_only(game.reading(name))
