"""What a formula can ask of dice that have fallen, and the dice that a step can throw itself.

Each group of dice is a local name that holds a `Group`, with a number per `Reading`. So one
condition serves for a roll that was made and for each case of its odds.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from pyrules.dice import Dice, Reading, dice_of
from pyrules.formula.functions import WHOLE, Function
from pyrules.formula.nodes import Call, Constant, Elsewhere, Local, Node
from pyrules.formula.scope import TARGET, Binding, Scope
from pyrules.formula.values import DICE, NUMBER, TEXT, Type

TOTAL, NATURAL = Reading("total"), Reading("natural")
FACES = Reading("highest")
"""It stands for any reading that takes each die's face."""

# No id has a space, so no prompt can hide these.
SOURCE, OUTCOME = "the dice", "the outcome"


class Group(Protocol):
    @property
    def dice(self) -> Dice: ...
    def __getitem__(self, reading: Reading, /) -> int: ...


class DiceSource(Protocol):
    """What the local name `SOURCE` holds while steps are taken."""

    def throw(self, dice: Dice) -> int: ...
    def draw(self, table: str) -> str: ...


def _total(group: Group) -> int:
    return group[TOTAL]


def _natural(group: Group) -> int:
    return group[NATURAL]


def _face(group: Group, rank: int = 1) -> int:
    return group[Reading("highest", rank)]


def _lowest(group: Group) -> int:
    return group[Reading("lowest")]


def _matches(group: Group) -> int:
    return group[Reading("matches")]


def _count_faces(group: Group, low: int, high: int | None = None) -> int:
    return group[Reading("count", 1, low, low if high is None else high, True)]


def _dice_of(group: Group) -> Dice:
    return dice_of(group.dice)


def _throw(source: DiceSource, dice: Dice) -> int:
    return source.throw(dice)


def _draw(source: DiceSource, table: str) -> str:
    return source.draw(table)


def _outcome(known: Mapping[str, str]) -> str:
    return known["id"]


_noun = partial(Function, is_noun=True)

_TOTAL = _noun("total", _total, (TEXT,), NUMBER, "{0}")
_NATURAL = _noun("natural", _natural, (TEXT,), NUMBER, "the dice alone of {0}")
_OWN_NATURAL = _NATURAL._replace(reads="the dice alone")
_SHOWING = _noun("showing", _count_faces, (TEXT, WHOLE), NUMBER, "the dice of {0} showing {1}")
_DRAW = _noun("draw", _draw, (TEXT, TEXT), TEXT, "a roll on {1}")
_OUTCOME = _noun("outcome", _outcome, (TEXT,), TEXT, "{0}")
THROW = _noun("rolled", _throw, (TEXT, DICE), NUMBER, "a roll of {1}")
READERS = {
    (function.name, len(function.parameters)): function
    for function in [
        _NATURAL,
        _SHOWING,
        _noun("showing", _count_faces, (TEXT, WHOLE, WHOLE), NUMBER, _SHOWING.reads + " to {2}"),
        _noun("highest", _face, (TEXT,), NUMBER, "the highest die of {0}"),
        _noun("lowest", _lowest, (TEXT,), NUMBER, "the lowest die of {0}"),
        _noun("face", _face, (TEXT, WHOLE), NUMBER, "die {1} from the top of {0}"),
        _noun("dice_of", _dice_of, (TEXT,), DICE, "the dice of {0}"),
        _noun("matches", _matches, (TEXT,), NUMBER, "the most dice alike in {0}"),
    ]
}
"""By name and number of arguments. The first argument of each is a group."""


def with_group(scope: Scope, name: str, label: str) -> Scope:
    """The scope in which `name` is a group of dice, which alone reads as its total."""
    group = (Local(name, label),)
    if name == "roll":
        scope = scope.binding("natural", Binding(Call(_OWN_NATURAL, group), NUMBER, 1, 1))
    return scope.binding(name, Binding(Call(_TOTAL, group), NUMBER, 1, 1))


def with_outcome(scope: Scope, type: Type) -> Scope:
    node = Call(_OUTCOME, (Local(OUTCOME, "the outcome"),))
    return scope.binding("outcome", Binding(node, type, 1, 1))


def with_draws(scope: Scope, tables: Mapping[str, str]) -> Scope:
    """`tables` maps each random table to its label. A column of the same name hides one."""
    source, columns = Local(SOURCE, SOURCE), scope.vocabulary.names(scope.table)
    scope.vocabulary.spend(len(tables) // 8)
    drawn = {
        name: Binding(Call(_DRAW, (source, Constant(name, label))), TEXT, 2, 1)
        for name, label in tables.items()
        if name not in columns
    }
    return scope._replace(local={**drawn, **scope.local, SOURCE: Binding(source, TEXT)})


def group_named(scope: Scope, name: str) -> Node | None:
    """The group that a local name stands for, if it is one."""
    node = scope.local[name].node if name in scope.local else None
    return node.arguments[0] if isinstance(node, Call) and node.function is _TOTAL else None


def groups_read(part: object) -> dict[str, Reading]:
    """The groups that the formulas in `part` read, each with the most that is asked of it."""
    readers = {function.apply: FACES for function in READERS.values() if function.result == NUMBER}
    readers |= {_total: TOTAL, _natural: NATURAL}
    return most_asked(
        {group.name: readers[call.function.apply]}
        for call in _calls(part)
        if call.function.apply in readers and isinstance(group := call.arguments[0], Local)
    )


def reads_total(part: object, group: str) -> bool:
    """Whether any formula in `part` reads the total of `group`."""
    totals = (call.arguments[0] for call in _calls(part) if call.function.apply is _total)
    return any(isinstance(each, Local) and each.name == group for each in totals)


def reads_outcome(part: object) -> bool:
    return any(call.function is _OUTCOME for call in _calls(part))


def most_asked(reads: Iterable[Mapping[str, Reading]]) -> dict[str, Reading]:
    pairs = (pair for each in reads for pair in each.items())
    return dict(sorted(pairs, key=lambda pair: (TOTAL, NATURAL, FACES).index(pair[1])))


def draws(part: object) -> bool:
    """Whether any formula in `part` throws dice of its own."""
    return any(call.function.apply in (_throw, _draw) for call in _calls(part))


def tables_drawn(part: object) -> Iterator[str]:
    for call in _calls(part):
        if call.function.apply is _draw and isinstance(table := call.arguments[1], Constant):
            yield str(table.value)


def names_target(part: object, kept: Collection[str] = ()) -> bool:
    """Whether any formula in `part` reads the target, or one of the results `kept` from it."""
    return any(
        (isinstance(node, Elsewhere) and node.sheet == TARGET)
        or (isinstance(node, Local) and node.name in kept)
        for node in _nodes(part)
    )


def locals_named(part: object) -> set[str]:
    """The local names that the formulas in `part` read."""
    return {node.name for node in _nodes(part) if isinstance(node, Local)}


def _calls(part: object) -> Iterator[Call]:
    return (node for node in _nodes(part) if isinstance(node, Call))


def _nodes(part: object) -> Iterator[object]:
    waiting: list[Any] = [part]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple | dict) and not isinstance(part, Type):
            yield part
            inner = part.values() if isinstance(part, dict) else part
            waiting += part.arguments if isinstance(part, Call) else inner
