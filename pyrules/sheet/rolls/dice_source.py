"""Where the dice of one action come from: its seed, or what the player typed of real ones."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pyrules import dice
from pyrules.dice import Dice, Reading, Rolled
from pyrules.errors import Problem, PyrulesError
from pyrules.formula.values import Fault
from pyrules.game.definitions import OWN
from pyrules.limits import MAX_ROLLS_IN_MOVE


class Throw(NamedTuple):
    """Dice that fell. Real ones are typed under `key`."""

    key: str
    label: str
    rolled: Rolled
    typed: bool
    by_face: bool
    """Their sum alone doesn't tell enough."""
    part: bool
    """They are among the groups of the action's own roll, and not the dice of a step."""
    sheet: str = ""
    """The id of the other sheet that threw them."""

    @property
    def has_dice(self) -> bool:
        return any(pool.count for pool in self.rolled.dice.all_pools)


class Thrower:
    """Each key has its own stream of the seed, so doing an action again throws the same dice."""

    def __init__(self, seed: str, entered: Mapping[str, str]) -> None:
        self._seed = seed
        self._entered = entered
        self.throws: dict[str, Throw] = {}
        self.problems: list[Problem] = []
        """Problems with the typed dice. The seed is used instead, so that a preview can go on."""

    def throw(
        self,
        key: str,
        label: str,
        thrown: Dice,
        read: Reading | None = None,
        *,
        part: bool = False,
        sheet: str = "",
    ) -> Rolled:
        """`read` is the most that will be asked of the dice."""
        if len(self.throws) >= MAX_ROLLS_IN_MOVE:
            raise Fault(f"One move can make {MAX_ROLLS_IN_MOVE} rolls.")
        by_face = not dice.sum_will_do(thrown, [read] if read else [])
        rolled = self._read_typed_dice(key, thrown, by_face=by_face)
        typed = rolled is not None
        rolled = rolled or dice.roll(thrown, self._seed if key == OWN else f"{self._seed} {key}")
        self.throws[key] = Throw(key, label, rolled, typed, by_face, part, sheet)
        return rolled

    def amend(self, key: str, rolled: Rolled) -> None:
        """Updates a recorded throw, so that it shows the dice as a follow-up left them."""
        self.throws[key] = self.throws[key]._replace(rolled=rolled)

    def _read_typed_dice(self, key: str, thrown: Dice, *, by_face: bool) -> Rolled | None:
        if not self._entered.get(key, "").strip():
            return None
        try:
            rolled = dice.entered(thrown, self._entered[key])
            if by_face and rolled.typed_sum is not None:
                raise PyrulesError("This roll reads its dice one by one. Type each face.")
        except PyrulesError as error:
            self.problems += error.under(f"entered.{key}").problems
            return None
        return rolled


class Readings(dict[Reading, int]):
    """A group of dice as formulas read it. What it doesn't hold yet, `find` gives or raises."""

    def __init__(self, thrown: Dice, find: Callable[[Reading], int]) -> None:
        self.dice = thrown
        self._find = find

    def __missing__(self, reading: Reading) -> int:
        self[reading] = found = self._find(reading)
        return found

    @staticmethod
    def of(rolled: Rolled) -> "Readings":
        return Readings(rolled.dice, lambda reading: dice.read(rolled, reading))
