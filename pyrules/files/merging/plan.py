"""Putting deltas together into a document that opens."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, Literal, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.files.merging.deltas import Delta, Keys
from pyrules.sheet.changes import put

Data = Mapping[str, Any]
Side = Literal["mine", "theirs", "both"]
Check = Callable[[Any], Data]
"""Gives a document in tidy form, or raises."""

_SIDES: tuple[Side, Side] = ("mine", "theirs")
# Each try opens the document, so after this many, all that is left becomes one clash.
_MAX_TRIES = 40


class Clash(NamedTuple):
    """One question for the user. It has several deltas where they stand or fall together."""

    deltas: tuple[Delta, ...]

    @property
    def paths(self) -> list[str]:
        return [path_of(delta.keys) for delta in self.deltas]

    @property
    def can_keep_both(self) -> bool:
        first, *others = self.deltas
        return not others and first.clashed and first.merged not in (first.mine, first.theirs)


def path_of(keys: Keys) -> str:
    """A value is named as the sheet names it, without `values`."""
    inside_member = keys[2:4] == ("character", "values")
    if inside_member:
        return ".".join(keys[:3] + keys[4:])
    return ".".join(keys[1:] if keys[0] == "values" else keys)


class MergePlan:
    """Knows what clashes, and gives the merged document for any answers to that."""

    def __init__(self, mine: Data, deltas: Sequence[Delta], check: Check) -> None:
        self._mine, self._deltas, self._check = mine, deltas, check
        self._opened: list[tuple[Mapping[Keys, Any], Data]] = []
        """The last values that opened, and the document that they made."""
        # Changes to different places clash too if they don't open together, as when one side
        # removes a row and the other puts a modifier on it.
        tied: set[Keys] = set()
        for winner in _SIDES:
            wanted = self._values({delta.keys: winner for delta in deltas if delta.clashed})
            if not self._opens(wanted):
                tied.update(*(self._unfit(wanted, start) for start in _SIDES))
        groups: dict[object, list[Delta]] = {}
        for delta in deltas:
            if delta.clashed or delta.keys in tied:
                group = delta.group or (None if delta.keys in tied else delta.keys)
                groups.setdefault(group, []).append(delta)
        self.clashes = [Clash(tuple(group)) for group in groups.values()]

    def result(self, answers: Mapping[int, Side] | None = None) -> dict[str, Any]:
        """`answers` are by the clash's index. One with no answer holds mine."""
        answers = answers or {}
        sides = {
            delta.keys: answers.get(index, "mine")
            for index, clash in enumerate(self.clashes)
            for delta in clash.deltas
        }
        wanted = self._values(sides)
        # What the user took from their side outranks a change of mine that doesn't go with it.
        start: Side = "theirs" if "theirs" in answers.values() else "mine"
        unfit = self._unfit(wanted, start)
        kept = {delta.keys: _on(start, delta) for delta in self._deltas if delta.keys in unfit}
        return dict(self._checked(wanted | kept))

    def _values(self, sides: Mapping[Keys, Side]) -> dict[Keys, Any]:
        return {
            delta.keys: _on(sides.get(delta.keys, "mine" if delta.clashed else "both"), delta)
            for delta in self._deltas
        }

    def _with(self, values: Mapping[Keys, Any]) -> Data:
        data = self._mine
        for keys, value in values.items():
            data = put(data, keys, value)
        return data

    def _checked(self, values: Mapping[Keys, Any]) -> Data:
        """Each side's version is asked for several times, and checking it is most of a merge."""
        data = next((data for known, data in self._opened if known == values), None)
        if data is None:
            data = self._check(self._with(values))
            self._opened = [*self._opened[-1:], (values, data)]
        return data

    def _opens(self, values: Mapping[Keys, Any]) -> bool:
        try:
            self._checked(values)
        except PyrulesError:
            return False
        return True

    def _unfit(self, wanted: Mapping[Keys, Any], start: Side) -> set[Keys]:
        """The places whose wanted value can't be put into one side's version."""
        values = {delta.keys: _on(start, delta) for delta in self._deltas}
        tries = count()

        def left_out(places: list[Keys]) -> list[Keys]:
            """Finds the faulty places by halving."""
            if next(tries) >= _MAX_TRIES:
                return places
            tried = {keys: wanted[keys] for keys in places}
            if not tried or self._opens(values | tried):
                values.update(tried)
                return []
            half = len(places) // 2
            return left_out(places[:half]) + left_out(places[half:]) if half else places

        # A change may rest on one that comes after it, so those left out get another try.
        places = [keys for keys in wanted if wanted[keys] != values[keys]]
        while len(rest := left_out(places)) not in (0, len(places)):
            places = rest
        return set(rest)


def _on(side: Side, delta: Delta) -> Any:
    return {"mine": delta.mine, "theirs": delta.theirs, "both": delta.merged}[side]
