"""A player's move at others. It is made on the GM's device, since only that has their sheets."""

from contextlib import suppress

from pyrules.encounter.actions import ActAtOthers
from pyrules.encounter.roster import Roster
from pyrules.errors import PyrulesError
from pyrules.formula.rolled import names_target
from pyrules.schema import validate
from pyrules.sheet.rolls.play import on_offer
from pyrules.view.game import non_empty
from pyrules.view.models.odds import FollowUpView


def checked_aim(roster: Roster, member: str, asked: object) -> ActAtOthers:
    """A player decides their own dice and follow-ups, and never their target's."""
    aim = validate(ActAtOthers, {"do": "aim", "id": member, "action": asked})
    action = aim["action"]
    if action["do"] == "follow":
        if action["id"] not in {offer["id"] for offer in own_follow_ups(roster, member)}:
            raise PyrulesError("It is no longer on offer, as a sheet has changed since the roll.")
    elif not action.get("at"):
        raise PyrulesError("This move has no target.")
    if action.keys() & {"against", "entered_against"} or isinstance(action.get("entered"), dict):
        raise PyrulesError("The target’s dice are not yours to give.")
    return aim


def own_follow_ups(roster: Roster, member: str) -> list[FollowUpView]:
    """On a member's last move at others. Odds and warnings would tell of the targets' numbers."""
    views = []
    sheet = roster.sheet(member)
    with suppress(PyrulesError):  # A target has left.
        at = sheet.character["last_roll"].get("at", ()) if "last_roll" in sheet.character else ()
        others = {id: roster.sheet(id).evaluation for id in at}
        for id, offer in on_offer(sheet.evaluation, others).items():
            if not offer.sheet:
                view = FollowUpView(id=id, label=offer.label, rolls=offer.rolls, chances=[])
                if not names_target(offer.follow_up.hint):
                    view.update(non_empty(hint=offer.hint))
                views.append(view)
    return views
