"""Comparing an incoming copy with the library's own, and merging the two."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NotRequired
from zlib import crc32

from typing_extensions import TypedDict

from pyrules.bridge.kinds import Differences, kind_called
from pyrules.errors import PyrulesError
from pyrules.files.library import Copy, Source, file_of
from pyrules.files.lineage import UNLINKED, Descent, descent, doubtful_parts, relation
from pyrules.files.merging.base import merge_base
from pyrules.files.merging.plan import Clash, MergePlan, Side
from pyrules.game.definitions import in_words
from pyrules.paths import parent_of
from pyrules.sheet.changes import ABSENT, put
from pyrules.view.differences import Difference, difference

# The keys that each source never carries. Their absence is not a deletion.
_NOT_CARRIED = {"link": UNLINKED, "file": ("gm_only",)}


class Question(TypedDict):
    """Something that both sides changed."""

    id: str
    """It changes with either side's value, so an answer holds only for what the user saw."""
    rows: list[Difference]
    """Mine as `before`, and theirs as `after`."""
    options: list[Side]
    """The one that loses least comes first."""


class Filing(TypedDict):
    tags: list[str]
    binned: NotRequired[str]


class Meeting:
    """With `on_screen`, mine is on a GM's screen, and its lineage ignores the GM's edits."""

    def __init__(
        self,
        mine: Copy,
        theirs: Copy,
        source: Source,
        shared: Sequence[Copy] = (),
        *,
        on_screen: bool = False,
    ) -> None:
        self.kind = kind_called(theirs["kind"])
        self._source, self._shared, self._on_screen = source, shared, on_screen
        self.mine = mine.copy()
        with suppress(PyrulesError):  # One that no longer opens can still be replaced.
            self.mine["data"] = dict(self.kind.checked(mine["data"]))
        self.theirs = theirs.copy()
        self.theirs["data"] = self._complete(theirs["data"])

    @cached_property
    def relation(self) -> Descent:
        """How their copy relates to mine."""
        mine, theirs = self.mine, self.theirs
        if relation(mine["data"], theirs["data"]) == "same":
            return "diverged" if self._filing_questions else "same"
        if theirs["kind"] == "game":
            return _game_descent(mine["data"]["game_file"], theirs["data"]["game_file"])
        if not self._on_screen:
            return relation(file_of(mine), file_of(theirs))
        stamps = [(side.get("lineage"), side.get("changed")) for side in (mine, theirs)]
        if self.descent == "older" or (stamps[0] == stamps[1] and any(stamps[0])):
            return "older"
        is_untouched = self._base and relation(self._base, mine["data"]) == "same"
        return "newer" if self.descent == "newer" and is_untouched else "diverged"

    @property
    def descent(self) -> Descent:
        return descent(self.mine.get("lineage"), self.theirs.get("lineage"))

    def questions(self, differences: Differences) -> list[Question]:
        clashes = self._plan.clashes
        rows = self._rows_by_clash(differences) if clashes else []
        return [
            Question(id=_id_of(clash), rows=found, options=self._options(clash))
            for clash, found in zip(clashes, rows, strict=True)
        ] + self._filing_questions

    def is_answered(self, answers: Mapping[str, Side]) -> bool:
        ids = [*map(_id_of, self._plan.clashes), *(each["id"] for each in self._filing_questions)]
        return all(id in answers for id in ids)

    def merged(self, answers: Mapping[str, Side]) -> dict[str, Any]:
        if self._source == "device" and not self._plan.clashes and self._is_theirs_first:
            # A merge starts from mine. Two devices must start from one side, or each would go on
            # merging the other's slightly different result.
            return self.kind.plan(self._base, self.theirs["data"], self.mine["data"]).result()
        sides = (answers.get(_id_of(clash), "mine") for clash in self._plan.clashes)
        return self._plan.result(dict(enumerate(sides)))

    def merged_for(self, winner: Side) -> dict[str, Any]:
        """The merged document, with the same answer given to every question."""
        return self._plan.result(dict.fromkeys(range(len(self._plan.clashes)), winner))

    def filing(self, answers: Mapping[str, Side] | Literal["theirs"]) -> Filing:
        """The merged tags and place in the bin.

        Only a backup has a say in them. A link or a file brings a document out of the bin.
        """
        tags, binned = self.mine.get("tags", []), self.mine.get("binned")
        for question in self._filing_questions:
            side = "theirs" if answers == "theirs" else answers.get(question["id"], "mine")
            if side != "mine" and question["rows"][0]["path"] == "tags":
                kept = tags if side == "both" else []
                tags = list(dict.fromkeys([*kept, *self.theirs.get("tags", [])]))
            elif side != "mine":
                binned = self.theirs.get("binned")
        if binned and self._source in ("backup", "device"):
            return Filing(tags=tags, binned=binned)
        return Filing(tags=tags)

    @property
    def _is_theirs_first(self) -> bool:
        mine, theirs = (
            sorted(side.get("lineage", {}).items()) for side in (self.mine, self.theirs)
        )
        return self.descent == "diverged" and theirs < mine

    def _complete(self, data: Mapping[str, Any]) -> dict[str, Any]:
        for key in _NOT_CARRIED.get(self._source, ()):
            data = put(data, [key], self.mine["data"].get(key, ABSENT))
        return dict(data)

    @cached_property
    def _base(self) -> dict[str, Any] | None:
        known = self._shared if self._on_screen else [self.mine, *self._shared]
        versions = [(each.get("lineage", {}), self._complete(each["data"])) for each in known]
        lineages = (side.get("lineage", {}) for side in (self.mine, self.theirs))
        base = merge_base(self.kind.plan, versions, *lineages)
        # Without a part in the base, both sides have added it, so the user is asked.
        doubtful = doubtful_parts(file_of(self.mine), file_of(self.theirs))
        return base and {key: value for key, value in base.items() if key not in doubtful}

    @cached_property
    def _plan(self) -> MergePlan:
        # An older copy has nothing that mine lacks, but the user may want any of it back.
        base = None if self.relation == "older" else self._base
        return self.kind.plan(base, self.mine["data"], self.theirs["data"])

    def _options(self, clash: Clash) -> list[Side]:
        if self.relation == "older":
            return ["mine", "theirs", "both"] if clash.can_keep_both else ["mine", "theirs"]
        if clash.can_keep_both:
            return ["both", "mine", "theirs"]
        # A row that the rules supply is removed by a null.
        lacks_mine = any(delta.mine in (ABSENT, None) for delta in clash.deltas)
        lacks_theirs = any(delta.theirs in (ABSENT, None) for delta in clash.deltas)
        return ["theirs", "mine"] if lacks_mine and not lacks_theirs else ["mine", "theirs"]

    def _rows_by_clash(self, differences: Differences) -> list[list[Difference]]:
        """The sheet's own words for each clash, or else the file's."""
        rows = differences(self.merged_for("mine"), self.merged_for("theirs"))
        exactly = {row["path"]: row for row in rows if row["typed"]}
        under: dict[str, list[Difference]] = {}
        for path, row in exactly.items():
            for start in _starts(path):
                under.setdefault(start, []).append(row)

        def rows_at(path: str) -> list[Difference]:
            around = [exactly[start] for start in _starts(path) if start in exactly]
            return under.get(path) or around[:1]

        found = []
        for clash in self._plan.clashes:
            shown = {row["path"]: row for path in clash.paths for row in rows_at(path)}
            found.append(list(shown.values()) or list(_as_stored(clash)))
        return found

    @cached_property
    def _filing_questions(self) -> list[Question]:
        if self._source != "backup":
            return []
        sides = self.mine, self.theirs
        tags = [", ".join(sorted(side.get("tags", []))) for side in sides]
        places = ["In the bin" if "binned" in side else "In the library" for side in sides]
        rows = [difference("tags", "Tags", *tags), difference("binned", "Where it is", *places)]
        options: list[list[Side]] = [
            ["mine", "theirs", "both"] if all(tags) else ["mine", "theirs"],
            ["mine", "theirs"],
        ]
        return [
            Question(id=_checksum(row), rows=[row], options=offered)
            for row, offered, (my, their) in zip(rows, options, (tags, places), strict=True)
            if my != their
        ]


def _game_descent(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> Descent:
    """Compares two games by their version numbers, since a game has no lineage."""
    versions = [str(game.get("version", 1)) for game in (mine, theirs)]
    if versions[0] == versions[1]:
        return "newer" if mine.get("renames") == theirs.get("renames") else "diverged"
    my, their = ([int(number) for number in re.findall(r"\d{1,9}", each)] for each in versions)
    return "older" if their < my else "newer"


def _starts(path: str) -> Iterator[str]:
    """Yields the path, and then each of its parents."""
    while path:
        yield path
        path = parent_of(path)


def _as_stored(clash: Clash) -> Iterator[Difference]:
    def text(value: object) -> str:
        return "" if value is ABSENT else json.dumps(value, ensure_ascii=False)[:100].strip('"')

    for path, delta in zip(clash.paths, clash.deltas, strict=True):
        yield difference(path, in_words(delta.keys[-1]), text(delta.mine), text(delta.theirs))


def _id_of(clash: Clash) -> str:
    return _checksum([(delta.keys, delta.mine, delta.theirs) for delta in clash.deltas])


def _checksum(value: object) -> str:
    return f"{crc32(json.dumps(value, sort_keys=True, default=lambda _: ()).encode()):x}"
