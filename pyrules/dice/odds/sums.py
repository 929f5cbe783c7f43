"""The odds of the sum of two independent totals."""

from collections import defaultdict
from collections.abc import Sequence

Totals = Sequence[tuple[int, int]]
"""Each total, with its weight."""

_FEWEST_PACKED = 16
# Wider weights take longer to multiply packed than pair by pair.
_MOST_BYTES_PACKED = 32


def add_sums(into: defaultdict[int, int], some: Totals, others: Totals) -> None:
    """Adds the weight of each pair of totals to that of their sum."""
    if min(len(some), len(others)) >= _FEWEST_PACKED and _is_dense(some) and _is_dense(others):
        whole = sum(weight for _, weight in some) * sum(weight for _, weight in others)
        if (width := whole.bit_length() // 8 + 1) <= _MOST_BYTES_PACKED:
            return _add_packed(into, some, others, width)
    for total, weight in some:
        for other_total, other_weight in others:
            into[total + other_total] += weight * other_weight
    return None


def _is_dense(totals: Totals) -> bool:
    return max(totals)[0] - min(totals)[0] < 2 * len(totals)


def _add_packed(into: defaultdict[int, int], some: Totals, others: Totals, width: int) -> None:
    """With each side's weights as the digits of one number, a single product weighs every pair."""
    product = _packed(some, width) * _packed(others, width)
    digits = product.to_bytes(product.bit_length() // 8 + 1, "little")
    for total, at in enumerate(range(0, len(digits), width), min(some)[0] + min(others)[0]):
        if weight := int.from_bytes(digits[at : at + width], "little"):
            into[total] += weight


def _packed(totals: Totals, width: int) -> int:
    weights, span = dict(totals), range(min(totals)[0], max(totals)[0] + 1)
    digits = b"".join([weights.get(total, 0).to_bytes(width, "little") for total in span])
    return int.from_bytes(digits, "little")
