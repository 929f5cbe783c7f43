"""A party's characters while one action is worked out."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, cast

from pyrules.encounter.journal import JournalLine
from pyrules.encounter.party import Party, character_of, member_of
from pyrules.errors import PyrulesError
from pyrules.sheet.actions import Action
from pyrules.sheet.changes import changes_between, put
from pyrules.sheet.character import Character
from pyrules.sheet.references import with_held
from pyrules.sheet.rolls.targets import ids_aimed_at
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.values.work import allow_for_member

Opener = Callable[[Mapping[str, Any]], Sheet]

_MAX_NAMED = 6


class MemberResult(NamedTuple):
    """One member's share in what was done."""

    id: str
    before: Sheet
    action: Action
    result: ActionResult


class Roster:
    """Opens only the sheets that are asked for, so a turn costs the same in any size of party."""

    def __init__(
        self,
        party: Party,
        library: Mapping[str, Mapping[str, Any]],
        seed: str,
        open_sheet: Opener = Sheet,
    ) -> None:
        self.party = party
        self.changed: dict[str, Character] = {}
        """The library's characters that were changed."""
        self.steps: list[MemberResult] = []
        self.remarks: list[str] = []
        self.journals: dict[str, list[JournalLine]] = {}
        """What was done to each player's copy, which a live table asks of their own sheet."""
        self._library = ChainMap(cast(dict[str, Any], self.changed), dict(library))
        self._sheets: dict[str, Sheet] = {}
        self._open_sheet = open_sheet
        self._seed = seed
        self._id_count = 0

    def next_id(self) -> str:
        """A new id, or a seed for dice. The same seed gives the same ones."""
        self._id_count += 1
        return f"{self._seed[:70]}-{self._id_count}"

    def sheet(self, id: str) -> Sheet:
        if id not in self._sheets:
            if not (character := self.character(id)):
                is_held = member_of(self.party, id)["source"] == "companion"
                where = "with its character" if is_held else "in the library"
                raise PyrulesError(f"This character is no longer {where}.")
            allow_for_member()
            self._sheets[id] = self._open_sheet(character)
        return self._sheets[id]

    def sheet_or_none(self, id: str) -> Sheet | None:
        """A member whose sheet can't be opened keeps a place in the order, and makes no move."""
        try:
            return self.sheet(id)
        except PyrulesError:
            return None

    def replace(self, id: str, sheet: Sheet) -> None:
        """Changes a member directly and not through an action, as the turn tracker needs to."""
        self._note_changes(id, sheet, JournalLine(routine=True))
        self._store(id, sheet)

    def _note_changes(self, id: str, sheet: Sheet, line: JournalLine) -> None:
        if self._is_copy(id):
            changes = changes_between(self.character(id), sheet.character)
            kept = [change for change in changes if change["at"][0] != "last_roll"]
            self._note(id, line | {"changes": kept})

    def _is_copy(self, id: str) -> bool:
        return member_of(self.party, id)["source"] == "link"

    def _note(self, id: str, line: JournalLine) -> None:
        if self._is_copy(id):
            self.journals.setdefault(id, []).append(line)

    def _store(self, id: str, sheet: Sheet) -> None:
        member, before = member_of(self.party, id), self.character(id)
        if member["source"] == "companion":
            self._store_in_holder(member["holder"], member["kind"], sheet)
        elif member["source"] == "library":
            self.changed[id] = sheet.character
        else:
            self.party = put(self.party, ["members", id, "character"], sheet.character)
        self._sheets[id] = sheet
        if before.get("sheets") != sheet.character.get("sheets"):
            self._forget_companions(id)
        if member["source"] == "library":
            self._share(id, before, sheet.character)

    def _store_in_holder(self, id: str, kind: str, companion: Sheet) -> None:
        holder = self.sheet(id)
        character = with_held(holder.character, kind, companion.character)
        if last_roll := companion.character.get("last_roll"):
            character = put(character, ["sheets", kind, "last_roll"], last_roll)
        self._note_changes(id, changed := holder.edited(character), JournalLine(relative=True))
        self._store(id, changed)

    def _forget_companions(self, holder: str) -> None:
        for id, member in self.party["members"].items():
            if member.get("holder") == holder:
                self._sheets.pop(id, None)

    def _share(self, id: str, before: Mapping[str, Any], after: Character) -> None:
        """Copies a change to a crew to the other members who hold it, so that no change is lost."""
        changes = [
            (old, new)
            for kind, old in before.get("sheets", {}).items()
            if "id" in old and (new := after.get("sheets", {}).get(kind, old)) != old
            if new.get("id") == old["id"]
        ]
        for old, new in changes:
            for other, member in self.party["members"].items():
                if other != id and member["source"] == "library":
                    self._take_shared(other, old, new)

    def _take_shared(self, id: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        character = self.character(id)
        for kind, held in character.get("sheets", {}).items():
            if held.get("id") == old["id"] and held.get("lineage") == old.get("lineage"):
                self.changed[id] = with_held(cast(Character, character), kind, new)
                self._sheets.pop(id, None)
                self._forget_companions(id)

    def perform(self, id: str, action: Action, *, routine: bool = False) -> ActionResult | None:
        """Acts on a member's sheet. A refusal becomes a remark, so that it stops no other.

        A `routine` action is left out of `steps` if it changed, said and rolled nothing.
        """
        if action["do"] in ("roll", "move"):
            action = cast(Action, {**action, "seed": self.next_id()})
        try:
            before = self.sheet(id)
            result = before.apply(action)
        except PyrulesError as error:
            self.remarks.append(f"{self.name(id)}: {error.problems[0].message}")
            return None
        self._note(id, JournalLine(action=action, routine=routine))
        if changed := result.sheet.character != before.character:
            self._store(id, result.sheet)
        if changed or result.notes or result.roll or not routine:
            self.steps.append(MemberResult(id, before, action, result))
        return result

    def perform_at_others(self, id: str, action: Action) -> ActionResult:
        """Acts on a member's sheet and on those of its targets: on all of them, or on none."""
        before = self.sheet(id)
        ids = ids_aimed_at(before.character, action)
        if id in ids:
            raise PyrulesError("A member can't be their own target.")
        others = {other: self.sheet(other) for other in ids}
        if action["do"] != "follow":
            action = cast(Action, {"seed": self.next_id(), **action})
        result = before.apply(action, others)
        # No player's device has both sheets, so it is told the result and not the action.
        self._note_changes(id, result.sheet, JournalLine(relative=True))
        self._store(id, result.sheet)
        self.steps.append(MemberResult(id, before, action, result))
        for other, theirs in result.others.items():
            if theirs.sheet.character != others[other].character:
                self._note_changes(other, theirs.sheet, JournalLine(relative=True))
                self._store(other, theirs.sheet)
                theirs = theirs._replace(label=f"{self.name(id)}: {theirs.label}")
                self.steps.append(MemberResult(other, others[other], action, theirs))
        return result

    def name(self, id: str) -> str:
        return str(self.character(id).get("name") or "Unnamed")

    def names(self, ids: Iterable[str]) -> str:
        ids = list(ids)
        more = f" and {len(ids) - _MAX_NAMED} more" if len(ids) > _MAX_NAMED else ""
        return ", ".join(map(self.name, ids[:_MAX_NAMED])) + more

    def character(self, id: str) -> Mapping[str, Any]:
        """The member's character as it now stands. It has not been checked."""
        return character_of(self.party, id, self._library)
