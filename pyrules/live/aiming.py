"""A player's move at others. It is made on the GM's device, since only that has their sheets."""

from collections.abc import Iterable
from contextlib import suppress

from pyrules.encounter.actions import ActAtOthers
from pyrules.encounter.roster import Roster
from pyrules.errors import PyrulesError
from pyrules.formula.rolled import OUTCOME, names_target
from pyrules.game.definitions import AGAINST, Game, Move
from pyrules.game.targets import any_dice_read_target, roll_reads_target
from pyrules.live.real_dice import are_right_dice, follow_up_dice, with_dice_placed
from pyrules.live.sharing import is_open
from pyrules.schema import validate
from pyrules.sheet.rolls.attempts import attempt_at
from pyrules.sheet.rolls.follow_ups import FollowUpOffer
from pyrules.sheet.rolls.play import on_offer
from pyrules.sheet.rolls.targets import Others
from pyrules.view.chances import follow_up_view
from pyrules.view.game import non_empty
from pyrules.view.models.odds import FollowUpView


def checked_aim(roster: Roster, member: str, asked: object) -> ActAtOthers:
    """A player decides their own dice and follow-ups, and never their target's."""
    aim = validate(ActAtOthers, {"do": "aim", "id": member, "action": asked})
    action = aim["action"]
    if action.keys() & {"against", "entered_against"}:
        raise PyrulesError("The target’s dice are not yours to give.")
    if action["do"] == "follow":
        offers = {offer["id"]: offer for offer in own_follow_ups(roster, member)}
        if action["id"] not in offers:
            raise PyrulesError("It is no longer on offer, as a sheet has changed since the roll.")
        if isinstance(typed := action.get("entered"), dict):
            own = {box["key"] for box in offers[action["id"]].get("dice", ())}
            action["entered"] = {key: text for key, text in typed.items() if key in own}
        return aim
    if not action.get("at"):
        raise PyrulesError("This move has no target.")
    action.setdefault("seed", roster.next_id())
    evaluation, targets = roster.sheet(member).evaluation, _evaluations(roster, action["at"])
    seen = {id: target for id, target in targets.items() if is_open(roster.party, id)}
    if seen.keys() != targets.keys() and not are_right_dice(evaluation, action, seen, targets):
        # The usual refusal names the dice and what is added to them, which tells of the target.
        raise PyrulesError(
            "A hidden target changes which dice you throw. "
            "Let the sheet roll them, or ask the GM to reveal it."
        )
    aim["action"] = with_dice_placed(evaluation, action, targets)
    return aim


def own_follow_ups(roster: Roster, member: str) -> list[FollowUpView]:
    """On a member's last move at others. Nothing in them depends on a hidden target's numbers."""
    evaluation, views = roster.sheet(member).evaluation, list[FollowUpView]()
    if not (roll := evaluation.checked.character.get("last_roll")):
        return views
    with suppress(PyrulesError):  # A target has left.
        others = _evaluations(roster, roll.get("at", ()))
        is_hidden = not all(is_open(roster.party, id) for id in others)
        for id, offer in on_offer(evaluation, others).items():
            if offer.sheet:
                continue
            if is_hidden:
                move = attempt_at(evaluation, roll.get("path", "")).move
                view = _discreet_view(id, offer, evaluation.game, move)
            else:
                view = follow_up_view(id, offer)
            if view:
                views.append(view | non_empty(dice=follow_up_dice(evaluation, id, others)))
    return views


def _discreet_view(id: str, offer: FollowUpOffer, game: Game, move: Move) -> FollowUpView | None:
    """It has no odds or warning. None where offering it at all would tell of the target."""
    follow_up = offer.follow_up
    if AGAINST in follow_up.reroll or (offer.roll.name and any_dice_read_target(game, move)):
        return None
    withheld = offer.roll.local.keys() - {OUTCOME} if roll_reads_target(move) else {AGAINST}
    if names_target(follow_up._replace(hint=None, warnings=(), steps=()), withheld):
        return None
    if follow_up.reroll and roll_reads_target(move):  # Its faces or its number of dice would tell.
        return None
    view = FollowUpView(id=id, label=offer.label, rolls=offer.rolls, chances=[])
    if not names_target(follow_up.hint, withheld):
        view.update(non_empty(hint=offer.hint))
    return view


def _evaluations(roster: Roster, ids: Iterable[str]) -> Others:
    return {id: roster.sheet(id).evaluation for id in ids}
