"""The result of a roll, with every die still to be seen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from pyrules.dice.expression import Dice
from pyrules.dice.mechanisms.keep import kept_among
from pyrules.dice.pool import Pool
from pyrules.errors import PyrulesError

FATE_SYMBOLS = {-1: "-", 0: "0", 1: "+"}


class Face(NamedTuple):
    """One throw as it fell. A `rerolled` face is not kept: a later face replaces it."""

    value: int
    kept: bool = True
    success: bool = False
    exploded: bool = False
    rerolled: bool = False
    failure: bool = False
    counts_as: int | None = None
    """Where a rule makes it count for something other than its value."""


Run: TypeAlias = Sequence[Face]
"""All the throws of one die that was picked up: those replaced, and those that it added."""


class RolledPool(NamedTuple):
    """A pool's faces in the order they fell; none if only a sum was typed."""

    pool: Pool
    faces: tuple[Face, ...]

    @property
    def runs(self) -> list[Run]:
        runs: list[Run] = []
        start = 0
        for at, face in enumerate(self.faces, 1):
            if not face.rerolled and not face.exploded:
                runs.append(self.faces[start:at])
                start = at
        return runs

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """The value of each die, and whether it is kept. A compounded die is one die."""
        return [
            (value, face.kept)
            for run in self.runs
            for value, face in zip(dice_in(self.pool, run), _final_faces(run), strict=False)
        ]

    @property
    def total(self) -> int:
        """What the kept dice come to, with the pool's sign."""
        return self.pool.sign * sum(self.pool.score(value) for value, kept in self.dice if kept)

    def face_text(self, face: Face) -> str:
        text = FATE_SYMBOLS[face.value] if self.pool.fate else str(face.value)
        return text if face.counts_as is None else f"{text}→{face.counts_as}"

    def __str__(self) -> str:
        shown = ", ".join(map(self._text_with_marks, self.faces))
        return f"{self.pool} ({shown})" if shown else str(self.pool)

    def _text_with_marks(self, face: Face) -> str:
        marks = {"!": face.exploded, "*": face.success, "_": face.failure}
        text = self.face_text(face) + "".join(mark for mark, applies in marks.items() if applies)
        return text if face.kept else f"~{text}~"


class Rolled(NamedTuple):
    """`pools` matches `dice.all_pools`, and `natural` is the total less `dice.modifier`."""

    dice: Dice
    pools: tuple[RolledPool, ...]
    natural: int
    typed_sum: int | None = None
    """What the dice without faces came to, where only that was typed."""

    @property
    def total(self) -> int:
        return self.natural + self.dice.modifier

    @property
    def faces(self) -> tuple[int, ...]:
        """The values of the dice that count."""
        return tuple(value for pool in self.pools for value, kept in pool.dice if kept)

    def __str__(self) -> str:
        if not self.pools:
            return str(self.total)
        shown = list(map(str, self.pools))
        unseen = [at for at, part in enumerate(self.pools) if part.pool.count and not part.faces]
        if unseen:
            shown[unseen[-1]] += f" (sum {self.typed_sum})"
        in_turn = iter(shown)
        text = self.dice.text(lambda _: next(in_turn), " ")
        return f"{text} = {self.total}" if self.dice.verdict else text

    def __repr__(self) -> str:
        return f"<Rolled {self}>"


def needs_faces(dice: Dice) -> PyrulesError:
    return PyrulesError(f"One number doesn’t say how {dice} fell. Type each face.")


def dice_in(pool: Pool, run: Run) -> list[int]:
    return pool.dice_in([face.value for face in _final_faces(run)])


def judge(dice: Dice, fallen: Sequence[Sequence[Run]], typed_sum: int | None = None) -> Rolled:
    """Apply a roll's rules to the runs that fell for each of its pools.

    Where only a sum was typed for the first pools, they have no runs.
    """
    pools = list(map(_judge_pool, dice.all_pools, fallen))
    totals = [pool.total for pool in pools]
    if typed_sum:
        totals[0] += typed_sum
    total, dropped = total_of(dice, iter(totals))
    for at in (at for at, is_dropped in enumerate(dropped) if is_dropped):
        faces = (f._replace(kept=False, success=False, failure=False) for f in pools[at].faces)
        pools[at] = pools[at]._replace(faces=tuple(faces))
    return Rolled(dice, tuple(pools), total - dice.modifier, typed_sum)


def total_of(dice: Dice, pool_totals: Iterator[int]) -> tuple[int, list[bool]]:
    """The total, given those of `dice.all_pools`; and for each pool, whether its roll lost."""
    total = dice.modifier
    dropped: list[bool] = []
    for term in dice.all_terms:
        if isinstance(term, Pool):
            total += next(pool_totals)
            dropped.append(False)
            continue
        parts = [total_of(part, pool_totals) for part in term.parts]
        totals = [part_total for part_total, _ in parts]
        total += term.sign * term.total(totals)
        kept = term.kept(totals)
        dropped += (lost or at not in kept for at, (_, inner) in enumerate(parts) for lost in inner)
    return total, dropped


def _final_faces(run: Run) -> list[Face]:
    return [face for face in run if not face.rerolled]


def _judge_pool(pool: Pool, runs: Sequence[Run]) -> RolledPool:
    values = [value for run in runs for value in dice_in(pool, run)]
    kept = kept_among(pool.keep, values)
    faces: list[Face] = []
    die = -1
    for run in runs:
        added = False
        for at, face in enumerate(run, 1):
            if face.rerolled:
                faces.append(Face(face.value, kept=False, rerolled=True))
                continue
            starts_a_die = pool.adds_dice or not added
            die += starts_a_die
            counted = pool.successes and starts_a_die and die in kept
            score = pool.score(values[die]) if counted else 0
            worth = pool.worth(face.value, added)
            faces.append(
                Face(
                    face.value,
                    kept=die in kept,
                    success=score > 0,
                    failure=score < 0,
                    exploded=at < len(run),
                    counts_as=None if worth == face.value else worth,
                )
            )
            added = True
    return RolledPool(pool, tuple(faces))
