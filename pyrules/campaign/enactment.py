"""A change to a campaign, and what it means for each character."""

from collections.abc import Collection
from typing import NamedTuple

from pyrules.campaign.membership import (
    CampaignFile,
    following,
    joined,
    left,
    pin_campaign,
    plays_by,
)
from pyrules.sheet.character import Character


class Enactment(NamedTuple):
    stored: CampaignFile | None
    """The library's campaign, which may have been made for an earlier version of its game."""
    before: CampaignFile
    after: CampaignFile
    joining: Collection[str] = ()
    """The ids of characters who take all of its rulings, whatever they played by."""
    leaving: Collection[str] = ()
    staying: Collection[str] = ()
    """The ids of members who keep the version that they have."""

    def apply(self, character: Character, id: str = "") -> Character | None:
        """The character with the campaign that it is to carry; None where nothing concerns it."""
        if id in self.leaving:
            return left(character)
        if id in self.joining:
            return joined(character, self.after)
        if self.before == self.after:
            return None
        if not (self._plays_by_stored(character) or plays_by(character, self.before)):
            return None
        if id in self.staying:
            return None if plays_by(character, self.after) else pin_campaign(character)
        return following(character, self.before, self.after)

    def must_rewrite(self, character: Character, id: str = "") -> bool:
        """A member who refers to the stored campaign follows it without being written."""
        is_named = any(id in ids for ids in (self.joining, self.leaving, self.staying))
        return is_named or not self._plays_by_stored(character)

    def _plays_by_stored(self, character: Character) -> bool:
        return self.stored is not None and plays_by(character, self.stored)
