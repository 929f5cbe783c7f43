"""Moves at other sheets: their odds, and the foes that a player jots down."""

from contextlib import suppress
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.view_cache import WithOthers, other_sheet, sheet_of
from pyrules.encounter.creature import StatBlock, blank_like, with_block
from pyrules.errors import PyrulesError
from pyrules.schema import TaggedBy, closed
from pyrules.sheet.actions import MakeMove, PutFoe, Roll
from pyrules.sheet.character import Character, Id
from pyrules.sheet.foes import open_foe
from pyrules.sheet.rolls.play import on_offer
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.view.chances import follow_up_view
from pyrules.view.models.odds import FollowUpView
from pyrules.view.models.targets import TargetOdds
from pyrules.view.party import BlockForm, foe_form
from pyrules.view.story import standing_text
from pyrules.view.targets import compared_moves, target_list


@closed
class TargetsRequest(WithOthers):
    action: Annotated[Roll | MakeMove, TaggedBy("do")]
    """Its `at` lists the targets to work out odds for."""


@closed
class FoeRequest(TypedDict):
    character: Character
    id: NotRequired[Id]
    """Left out for a new one."""


@closed
class JotRequest(FoeRequest):
    block: StatBlock


@operation
def odds(request: TargetsRequest) -> list[TargetOdds]:
    evaluation, action = sheet_of(request["character"]).evaluation, request["action"]
    opened, failed = {}, []
    for id in action.get("at", ()):
        try:
            opened[id] = _target(evaluation, request, id)
        except PyrulesError as error:
            failed.append(TargetOdds(id=id, name="", problem=error.problems[0].message))
    return target_list(evaluation, action, opened) + failed


@operation
def compare(request: TargetsRequest) -> list[TargetOdds]:
    evaluation, action = sheet_of(request["character"]).evaluation, request["action"]
    targets = [_target(evaluation, request, id) for id in action.get("at", ())[:1]]
    return [line for target in targets for line in compared_moves(evaluation, action, target)]


@operation
def follow_ups(request: WithOthers) -> list[FollowUpView]:
    others = {id: other_sheet(each).evaluation for id, each in request.get("others", {}).items()}
    offers = on_offer(sheet_of(request["character"]).evaluation, others)
    return [follow_up_view(id, offer) for id, offer in offers.items()]


@operation
def standings(request: FoeRequest) -> dict[str, str]:
    """Each foe's first meter in words, by id. A foe that can't be opened is left out."""
    evaluation, found = sheet_of(request["character"]).evaluation, {}
    for id in request["character"].get("foes", {}):
        with suppress(PyrulesError):
            found[id] = standing_text(open_foe(evaluation, id))
    return found


@operation
def foe(request: FoeRequest) -> BlockForm:
    return foe_form(_foe(request), is_new="id" not in request)


@operation
def jot(request: JotRequest) -> PutFoe:
    """The action that stores the foe."""
    action = PutFoe(do="foe", foe=dict(with_block(_foe(request), request["block"]).character))
    return action | {"id": request["id"]} if "id" in request else action


def _target(evaluation: Evaluation, request: WithOthers, id: str) -> Evaluation:
    others = request.get("others", {})
    return other_sheet(others[id]).evaluation if id in others else open_foe(evaluation, id)


def _foe(request: FoeRequest) -> Sheet:
    if "id" not in request:
        return blank_like(request["character"])
    evaluation = sheet_of(request["character"]).evaluation
    return Sheet(open_foe(evaluation, request["id"]).checked.character, evaluation.game)
