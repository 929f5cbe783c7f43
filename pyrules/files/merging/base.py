"""The version that two copies are merged against."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.files.lineage import joint_lineage, last_shared
from pyrules.files.merging.documents import Planner

Data = dict[str, Any]
Counts = Mapping[str, int]


def merge_base(
    plan: Planner, known: Sequence[tuple[Counts, Data]], mine: Counts, theirs: Counts
) -> Data | None:
    """The latest common ancestor of two lineages that can be made from the `known` versions.

    Where merges have crossed, no one version has it all, so the latest shared ones are merged.
    """
    lineages = [lineage for lineage, _ in known]
    merged: dict[tuple[int, ...], Data] = {}

    def base_of(one: Counts, other: Counts) -> Data | None:
        latest = tuple(last_shared(lineages, one, other))
        if latest and latest not in merged:
            lineage, data = known[latest[0]]
            for next_lineage, next_data in (known[index] for index in latest[1:]):
                # An older base is safe. It only means more questions for the user.
                with suppress(PyrulesError):
                    if (base := base_of(lineage, next_lineage)) is not None:
                        data = plan(base, data, next_data).result()
                        lineage = joint_lineage(lineage, next_lineage)
            merged[latest] = data
        return merged.get(latest)

    return base_of(mine, theirs)
