"""Merging two copies of a document against the version that they last shared."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pyrules import encounter
from pyrules.files.lineage import joint_lineage, relation
from pyrules.files.merging.documents import plan_campaign, plan_character, plan_party


class Merged(NamedTuple):
    data: dict[str, Any]
    """It opens, and holds mine wherever there is a conflict."""
    conflicts: list[str]
    """The paths of what both sides changed, or one changed and the other removed."""


def merge(
    base: Mapping[str, Any] | None, mine: Mapping[str, Any], theirs: Mapping[str, Any]
) -> Merged:
    """Merges two characters, campaigns or GM's screens. With no `base`, all differences clash."""
    if "members" in mine:
        plan = plan_party(base, encounter.checked(mine), encounter.checked(theirs))
    elif mine.get("kind") == "campaign":
        plan = plan_campaign(base, mine, theirs)
    else:
        plan = plan_character(base, mine, theirs)
    data = dict(mine) if relation(mine, theirs) == "same" else plan.result()
    if "lineage" in theirs:
        data["lineage"] = joint_lineage(mine.get("lineage", {}), theirs["lineage"])
    if "saved" in theirs:
        data["saved"] = max(mine.get("saved", ""), theirs["saved"])
    return Merged(data, [path for clash in plan.clashes for path in clash.paths])
