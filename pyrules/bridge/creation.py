"""Guided creation: how its steps stand, and what is done in them beyond the sheet's own actions."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, Part
from pyrules.bridge.view_cache import remember, sheet_of
from pyrules.creation import actions
from pyrules.errors import PyrulesError
from pyrules.schema import TaggedBy, closed, validate
from pyrules.sheet.character import Character, Count, Id, Label, Path
from pyrules.sheet.sheet import ActionResult, Sheet
from pyrules.sheet.tasks.chance import RandomSource
from pyrules.view.action_report import report_action
from pyrules.view.creation import CreationView, creation_view


@closed
class CreationRequest(TypedDict):
    character: Character
    step: NotRequired[str]
    """The step to give in full."""


@closed
class RollValues(TypedDict):
    do: Literal["roll"]
    task: Id
    entered: NotRequired[str]
    """What real dice came to, in turn."""


@closed
class PlaceValue(TypedDict):
    do: Literal["place"]
    task: Id
    path: Path
    position: Count


@closed
class PickEntry(TypedDict):
    do: Literal["pick"]
    task: Id
    entry: Id
    taken: bool


@closed
class FinishByChance(TypedDict):
    do: Literal["chance"]
    step: NotRequired[Label]
    """Left out for all of them."""


CreationAction = Annotated[RollValues | PlaceValue | PickEntry | FinishByChance, TaggedBy("do")]


@closed
class CreationChange(ChangeRequest):
    action: CreationAction


@operation
def view(request: CreationRequest) -> CreationView:
    return creation_view(sheet_of(request["character"]), request.get("step"))


@operation
def act(request: CreationChange) -> Changed:
    if len(request["documents"]) != 1:
        raise PyrulesError("This character is no longer in the library.")
    [(key, data)] = request["documents"].items()
    before = sheet_of(validate(Character, data))
    result = _result(before, request["action"], RandomSource(request["seed"]))
    after, step = remember(result.sheet), report_action(before, result)
    parts = (
        [Part(key=key, name=after.name, step=step)] if after.character != before.character else []
    )
    return Changed(documents={key: after.character}, label=result.label, parts=parts)


def _result(sheet: Sheet, action: CreationAction, chance: RandomSource) -> ActionResult:
    match action["do"]:
        case "roll":
            return actions.roll(sheet, action["task"], chance, action.get("entered", ""))
        case "place":
            return actions.place(sheet, action["task"], action["path"], action["position"])
        case "pick":
            return actions.pick(sheet, action["task"], action["entry"], taken=action["taken"])
        case "chance":
            return actions.finish(sheet, action.get("step", ""), chance)
