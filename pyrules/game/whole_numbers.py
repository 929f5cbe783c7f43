"""Finding the numbers that have to be whole, since dice are made of them."""

from collections.abc import Iterator, Mapping

from pyrules.formula import nodes
from pyrules.formula.scope import Formula
from pyrules.game.definitions import Game, Input

_ROUNDING = ("floor", "ceil", "round")
_ARITHMETIC = ("+", "−", "×", "÷", "mod")


def whole_keys(game: Game) -> set[str]:
    """The keys that must be whole: inputs without fractions, and what dice read unrounded."""
    rolls = (f for f in formulas_in((game.cells, game.moves, game.tables)) if f.type.kind == "dice")
    waiting = [key for formula in rolls for key in _unrounded_keys(formula.tree, game)]
    waiting += [key for key, cell in game.cells.items() if cell.type.kind == "dice"]
    found: set[str] = set()
    while waiting:
        if (key := waiting.pop()) not in found:
            found.add(key)
            amounts = (f for f in game.cells[key].formulas() if f.type.kind == "number")
            waiting += [read for formula in amounts for read in _unrounded_keys(formula.tree, game)]
    inputs = ((key, c.origin) for key, c in game.cells.items() if isinstance(c.origin, Input))
    return found | {key for key, field in inputs if not field.fractions}


def formulas_in(part: object) -> Iterator[Formula]:
    """Every formula in a checked game, or in any part of one."""
    if isinstance(part, Formula):
        yield part
    elif isinstance(part, tuple | Mapping):
        for inner in part.values() if isinstance(part, Mapping) else part:
            yield from formulas_in(inner)


def _unrounded_keys(part: object, game: Game) -> Iterator[str]:
    """The keys whose fractions would carry over into the value of a formula's `part`."""
    match part:
        case nodes.Read(key) | nodes.Column(key=key) | nodes.EntryColumn(key=key):
            yield key
        case nodes.Follow(nodes.Read() | nodes.Column() as pointer):
            yield from game.cells[pointer.key].type.options
        case nodes.Call(function, arguments) if function.name not in _ROUNDING:
            yield from _unrounded_keys(arguments, game)
        case nodes.Binary(symbol, _, left, right) if symbol in _ARITHMETIC:
            yield from _unrounded_keys((left, right), game)
        case nodes.Lookup(_, entries, steps=True):
            yield from _unrounded_keys(entries, game)
        case nodes.Over(word, body) if word != "count":
            yield from _unrounded_keys(body, game)
        case nodes.Over() | nodes.Call() | nodes.Binary() | nodes.Constant():
            pass
        case tuple():
            for inner in part:
                yield from _unrounded_keys(inner, game)
