"""Going through the ways in which dice can fall, where ways that act alike count as one.

A throw stays undecided until something depends on it. Then that is worked out for each result
that is still possible, and the results are split by their answers. So a hundred totals of damage
that all leave a target with the same wounds are one way, whatever the rule that says so.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pyrules.formula.values import Unresolved

T = TypeVar("T")
Picks = tuple[int, ...]
"""For each choice in turn, the position of the option that was taken."""
Pay = Callable[[int, int], None]
"""It is told of so many steps of arithmetic, and so many new ways. It may refuse by raising."""


@dataclass(eq=False, slots=True)
class OpenThrow:
    weights: Mapping[Any, int]
    """The results that it can still have."""


@dataclass(eq=False, slots=True)
class Undecided(Generic[T]):
    """A value that depends on the result of a throw."""

    throw: OpenThrow
    value_at: Callable[[Any], T]

    @property
    def example(self) -> T:
        """Its value at one of the results that are still possible."""
        return self.value_at(next(iter(self.throw.weights)))


class _Options(NamedTuple):
    weights: list[tuple[Any, int]]
    whole: int


@dataclass(eq=False, slots=True)
class _Part:
    """Results of a throw that something can't tell apart."""

    weights: dict[Any, int]
    values: dict[Any, Any]


class Way:
    """One way to fall. It takes the options that it was given, and then each first one.

    Whoever follows it must ask for the same choices whenever the earlier ones came out the same.
    """

    def __init__(self, options: dict[Picks, _Options], picks: Picks, pay: Pay) -> None:
        self.weight = self.whole = 1
        """Its chance is the first out of the second."""
        self.picked: Picks = ()
        self.not_taken: list[Picks] = []
        self.throws = 0
        self._picks = picks
        self._pay = pay
        self._options = options
        """Those of the choice that follows these picks. All the ways share this."""

    def pick(self, count: Callable[[], Mapping[T, int]]) -> T:
        """One of the options that `count` weighs. Only the first way to get here calls it."""
        before = self.picked
        is_given = len(before) < len(self._picks)
        position = self._picks[len(before)] if is_given else 0
        # A count that fails keeps its place, so that the next choice is not taken for it.
        self.picked += (position,)
        if (known := self._options.get(before)) is None:
            weights = [(option, weight) for option, weight in count().items() if weight]
            known = self._options[before] = _Options(weights, sum(each for _, each in weights))
        if not is_given:
            self.not_taken += [(*before, other) for other in range(1, len(known.weights))]
        option: T
        option, weight = known.weights[position]
        if weight != known.whole:
            self.weight *= weight
            self.whole *= known.whole
        return option

    def throw(self, count: Callable[[], Mapping[T, int]]) -> Undecided[T]:
        """A new throw, whose results `count` weighs."""
        self.throws += 1
        part = self.pick(lambda: {_Part({r: w for r, w in count().items() if w}, {}): 1})
        return Undecided(OpenThrow(part.weights), lambda result: result)

    def work_out(self, throw: OpenThrow, work: Callable[[Any], T], steps: int) -> Undecided[T] | T:
        """`work` of the throw's result, which takes so many `steps` for each."""
        if len(throw.weights) == 1:
            return Undecided(throw, work).example
        return self._split(Undecided(throw, work), lambda _: None, steps)

    def decide(self, value: Undecided[T], key: Callable[[T], Hashable], steps: int = 1) -> T:
        """A value that stands for all those with its `key`. Only their results stay possible."""
        return (self._split(value, key, steps) if len(value.throw.weights) > 1 else value).example

    def together(self, values: Sequence[Any]) -> Undecided[tuple[Any, ...]]:
        """Some values as one. Those that depend on any throw but the last open one are decided."""
        every = (each.throw for each in values if isinstance(each, Undecided))
        throws = [throw for throw in every if len(throw.weights) > 1]
        throw = throws[-1] if throws else OpenThrow({None: 1})
        known, varying = list(values), []
        for at, each in enumerate(values):
            if isinstance(each, Undecided) and each.throw is throw:
                varying.append((at, each.value_at))
            elif isinstance(each, Undecided):
                known[at] = self.decide(each, as_key)

        def at_result(result: object) -> tuple[Any, ...]:
            for at, value_at in varying:
                known[at] = value_at(result)
            return tuple(known)

        return Undecided(throw, at_result)

    def _split(self, value: Undecided[T], key: Callable[[T], Hashable], steps: int) -> Undecided[T]:
        """Results at which there is no value go their own way, and the reason is raised in it."""

        def count() -> dict[_Part, int]:
            self._pay(steps * len(value.throw.weights), 0)
            return _parts(value, key)

        part = self.pick(count)
        value.throw.weights = part.weights
        found = Undecided(value.throw, part.values.__getitem__)
        if isinstance(reason := found.example, Unresolved):
            raise reason.with_traceback(None)
        return found


def every_way(pay: Pay) -> Iterator[Way]:
    """Each must be followed to its end before the next is asked for."""
    waiting, options = list[Picks]([()]), dict[Picks, _Options]()
    while waiting:
        yield (way := Way(options, waiting.pop(), pay))
        pay(0, len(way.not_taken))
        waiting += way.not_taken


def as_key(value: object) -> Hashable:
    """A group of dice is known by its readings."""
    return tuple(value.items()) if isinstance(value, dict) else value


def _parts(undecided: Undecided[T], key: Callable[[T], Hashable]) -> dict[_Part, int]:
    parts = defaultdict[Hashable, _Part](lambda: _Part({}, {}))
    value: T | Unresolved
    for result, weight in undecided.throw.weights.items():
        try:
            value = undecided.value_at(result)
            part = parts[key(value)]
        except Unresolved as reason:
            value, part = reason, parts["no value", repr(reason)]
        part.weights[result], part.values[result] = weight, value
    return {part: sum(part.weights.values()) for part in parts.values()}
