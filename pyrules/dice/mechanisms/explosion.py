"""Faces that add another throw: `!`, compounding `!!`, penetrating `!p`, and `xo` once."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.dice.mechanisms.condition import Condition, count_in
from pyrules.errors import PyrulesError
from pyrules.limits import MAX_EXPLOSIONS, RAREST_EXPLOSION


class Explosion(NamedTuple):
    on: Condition | None = None
    """None for the top face."""
    compounds: bool = False
    """The throws add up to one die. Otherwise each is a die of its own."""
    penetrates: bool = False
    """Each added throw counts one less."""
    once: bool = False

    def holds(self, face: int, faces: Sequence[int]) -> bool:
        return self.on.holds(face) if self.on else face == faces[-1]

    def count_in(self, faces: Sequence[int]) -> int:
        return count_in(faces, [self.on]) if self.on else 1

    def depth(self, faces: Sequence[int]) -> int:
        """How many throws one die may add: until a longer run is too rare to matter."""
        if self.once:
            return 1
        exploding, depth = self.count_in(faces), 1
        while depth < MAX_EXPLOSIONS and (
            len(faces) ** (depth + 1) < RAREST_EXPLOSION * exploding ** (depth + 1)
        ):
            depth += 1
        return depth

    def check(self, faces: Sequence[int]) -> None:
        if self.on:
            self.on.check()
        if not self.count_in(faces):
            raise PyrulesError(f"The die has no face {self.on}, so it would never explode.")
        if not self.once and 10 * self.count_in(faces) > 9 * len(faces):
            raise PyrulesError(
                "That die could explode for ever. At least one face in ten must not explode."
            )

    def __str__(self) -> str:
        marks = ("!!" if self.compounds else "!") + ("p" if self.penetrates else "")
        name = "xo" if self.once else marks
        return f"{name}{self.on or ''}"
