"""What a result depends on, as the bits of one integer, so that an edit keeps most results.

The low bits are exact: the house rules and rulings that the sheet shows as touching a value. Above
them each input and each table has a bit, by a checksum of its name, so that every run does the same
work. Two may share one, which costs only a recompute. Inputs in rows have a range of their own,
since a sum over a long table sets nearly every bit of it.
"""

from functools import lru_cache
from zlib import crc32

from pyrules.paths import is_in_table, parse_path
from pyrules.sheet.values.checked import CheckedCharacter

_FIRST = 104  # Past house rules and the 100 rulings that a game may have.
_WIDTH = 251

MARKS = (1 << _FIRST) - 1
ANYTHING = 1 << _FIRST
"""For a result that no edit may keep."""


@lru_cache(maxsize=32_768)
def footprint(name: str) -> int:
    """The bit of an input's path, of a table's list of rows, or of another sheet."""
    start = 1 + _WIDTH if is_in_table(name) else 1
    return ANYTHING << (start + crc32(name.encode(errors="replace")) % _WIDTH)


@lru_cache(maxsize=256)
def removal_footprint(table: str) -> int:
    """The bit of a table's losing a row. A row's values rest on it, and outlast a new row."""
    return footprint(f"removal from {table}")


def is_comparable(before: CheckedCharacter, after: CheckedCharacter) -> bool:
    """Whether they agree in all the parts that no footprint covers."""
    return (
        before.game is after.game
        and before.picked == after.picked
        and before.rulings == after.rulings
        and before.overrides == after.overrides
        and before.bases == after.bases
        and before.modifiers == after.modifiers
        and before.chosen == after.chosen
    )


def changed_inputs(before: CheckedCharacter, after: CheckedCharacter) -> int | None:
    """The bits of what differs; None if it is something that no footprint covers."""
    if not is_comparable(before, after):
        return None
    bits = ANYTHING
    for path, _ in before.typed.items() ^ after.typed.items():
        _, row, column, _ = parse_path(path)
        if column == "name" and row in before.all_rows and row in after.all_rows:
            return None  # Names are in labels and messages all over the sheet.
        bits |= footprint(path)
    old, new = (side.character.get("sheets", {}) for side in (before, after))
    for kind in after.game.refers_to:
        if old.get(kind) != new.get(kind):
            bits |= footprint(kind)
    for table, rows in after.rows.items():
        if rows != before.rows[table]:
            bits |= footprint(table)
            if not after.all_rows.issuperset(before.rows[table]):
                bits |= removal_footprint(table)
    return bits
