"""Rolling dice, with a random source of the roll's own."""

from collections.abc import Callable
from os import urandom

from pyrules.dice.expression import Dice
from pyrules.dice.pool import Pool
from pyrules.dice.rolled import Face, Rolled, Run, judge


def roll(dice: Dice, seed: int | str | None = None) -> Rolled:
    """Roll `dice`. A seed gives the same faces everywhere, and 7 is the same seed as "7"."""
    chance = random_source(seed)
    return judge(dice, [_throw_pool(pool, chance) for pool in dice.all_pools])


def new_seed() -> str:
    """The one source of chance, for a roll that is given no seed."""
    return urandom(8).hex()


def random_source(seed: int | str | None) -> Callable[[], float]:
    """A source of numbers from 0 up to 1."""
    from random import Random  # A sheet opens without rolling, so start-up doesn't pay for this.

    # Of Random's methods, Python promises only random() the same sequence in every version.
    return Random(str(new_seed() if seed is None else seed).encode(errors="replace")).random


def _throw_pool(pool: Pool, chance: Callable[[], float]) -> list[Run]:
    depth = pool.most_explosions
    return [_throw_run(pool, depth, chance) for _ in range(pool.count)]


def _throw_run(pool: Pool, depth: int, chance: Callable[[], float]) -> Run:
    run: list[Face] = []
    added = 0
    while True:
        thrown = _throw_die(pool, chance)
        if not pool.explodes_on(thrown[-1].value, added > 0):
            return run + thrown
        # At the greatest depth, a face that would explode is thrown again, as the odds assume.
        if added < depth:
            run += thrown
            added += 1


def _throw_die(pool: Pool, chance: Callable[[], float]) -> list[Face]:
    """The face that stands, after those that it replaces."""
    faces, reroll = pool.values, pool.reroll
    replaced: list[Face] = []
    while True:
        face = faces[int(chance() * len(faces))]
        if not (reroll and reroll.holds(face) and (reroll.repeats or not replaced)):
            return [*replaced, Face(face)]
        replaced.append(Face(face, rerolled=True))
