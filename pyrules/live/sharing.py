"""All that leaves a device at a live table is made here."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.campaign.membership import CampaignFile
from pyrules.encounter.party import Party, character_of, turn_takers
from pyrules.limits import MAX_SEATS, MAX_SHARED_ROLLS
from pyrules.schema import Limit
from pyrules.sheet.character import Count, Id, Label
from pyrules.view.action_report import ActionReport
from pyrules.view.models.rolls import RollView
from pyrules.view.story import story_text

# The last roll may have been a secret one.
_PRIVATE = ("notes", "last_roll")
_RULES = ("game_file", "campaign")
_OPEN_ROLL = ("label", "notes", "roll", "against", "more", "outcome")


class SharedRoll(TypedDict):
    name: Label
    time: float
    step: ActionReport
    member: NotRequired[Id]
    """The member of the GM's screen who made the roll."""


Rolls = Annotated[dict[Id, SharedRoll], Limit(max_length=MAX_SHARED_ROLLS)]


class Combatant(TypedDict):
    id: Id
    name: Label
    is_creature: NotRequired[bool]
    holder: NotRequired[Id]
    """For a companion: the member that it belongs to."""
    kind: NotRequired[Id]
    """For a companion: which of that member's sheets it is."""
    character: NotRequired[dict[str, Any]]
    """Only if the GM has revealed it. It lacks its rules where they are the campaign's."""


class Scene(TypedDict):
    """What players see of the GM's screen."""

    order: Annotated[list[Combatant], Limit(max_length=MAX_SEATS)]
    round: Count
    turn: NotRequired[Id]


def shared_character(character: Mapping[str, Any]) -> dict[str, Any]:
    shared = _without(character, _PRIVATE)
    if "sheets" in shared:
        shared["sheets"] = {kind: shared_character(it) for kind, it in shared["sheets"].items()}
    return shared


def shared_rolls(rolls: Mapping[str, SharedRoll], party: Party | None = None) -> dict[str, Any]:
    """The rolls to share. A hidden member's shows only its outcome, as dice reveal its numbers."""
    shared = {}
    for id, roll in rolls.items():
        step = roll["step"]
        if party is None or is_open(party, roll.get("member", "")):
            told = shared_step(step, party)
        elif "outcome" in step:
            told = ActionReport(label="A roll", notes=[], outcome=step["outcome"])
        else:
            continue
        shared[id] = SharedRoll(name=roll["name"], time=roll["time"], step=told)
    return shared


def shared_step(step: ActionReport, party: Party | None = None) -> ActionReport:
    """A step without its odds, and with no number of a hidden target or of a jotted foe."""
    if "targets" not in step:
        return cast(ActionReport, {key: it for key, it in step.items() if key in _OPEN_ROLL})
    hidden = {each["id"] for each in step["targets"] if not (party and is_open(party, each["id"]))}

    def is_shown(roll: RollView) -> bool:
        return not (hidden and roll.get("tells_of_target"))

    # The step's own notes can tell of its targets too.
    told = ActionReport(label=step["label"], notes=[])
    if "outcome" in step:
        told["outcome"] = step["outcome"]
    if "roll" in step and is_shown(step["roll"]):
        told["roll"] = step["roll"]
    if more := [each for each in step.get("more", ()) if is_shown(each["roll"])]:
        told["more"] = more
    # A story repeats the roll's total.
    has_stories = ("roll" in told) == ("roll" in step)
    for target in step["targets"]:
        if has_stories and target["id"] not in hidden:
            text = story_text(target["story"])
        elif "outcome" in target and "outcome" not in step:
            text = f"{target['name']}: {target['outcome']['label']}"
        else:
            text = f"At {target['name']}"
        told["notes"].append({"text": text, "severity": "calm"})
    return told


def shared_scene(
    party: Party, library: Mapping[str, Mapping[str, Any]], campaign: CampaignFile
) -> Scene:
    """`library` has the characters, by id, of the members that the party does not hold itself."""
    order = []
    for id in turn_takers(party):
        member = party["members"][id]
        character = character_of(party, id, library)
        combatant = Combatant(id=id, name=str(character.get("name", "")))
        if "holder" in member:
            combatant |= {"holder": member["holder"], "kind": member.get("kind", "")}
        if party["members"].get(member.get("holder", id), member)["source"] == "creature":
            combatant["is_creature"] = True
        if member.get("revealed") and character:
            follows = character.get("campaign", {}).get("id") == campaign["id"]
            combatant["character"] = _without(
                shared_character(character), _RULES if follows else ()
            )
        order.append(combatant)
    scene = Scene(order=order, round=party["round"])
    return scene | {"turn": party["turn"]} if "turn" in party else scene


def is_open(party: Party, id: str) -> bool:
    """The GM's own characters are hidden too, as any of them may be a villain."""
    if not (member := party["members"].get(id)):
        return False
    owner = party["members"].get(member.get("holder", id), member)
    return owner["source"] == "link" or "revealed" in member


def _without(character: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in character.items() if key not in keys}
