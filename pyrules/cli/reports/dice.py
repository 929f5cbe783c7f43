"""Dice that fell, as JSON for programs."""

from pyrules import dice


def describe_roll(rolled: dice.Rolled) -> dict[str, object]:
    return {
        "dice": str(rolled.dice),
        "total": rolled.total,
        "natural": dice.read(rolled, dice.Reading("natural")),
        "modifier": rolled.dice.modifier,
        "pools": [
            {
                "dice": str(part.pool),
                "sign": part.pool.sign,
                "faces": [face._asdict() for face in part.faces],
            }
            for part in rolled.pools
        ],
    }
