"""Whatever arrives from outside: comparing it with the library's own, and taking it in."""

from typing import Any, Literal, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.bridge import campaign, games, operation
from pyrules.bridge.changes import Changed, ChangeRequest, document_key
from pyrules.bridge.meeting import Filing, Meeting, Question
from pyrules.campaign.membership import CampaignFile
from pyrules.errors import PyrulesError
from pyrules.files.library import Copy, Source, copy_of, file_of
from pyrules.files.lineage import Descent, joint_lineage
from pyrules.files.merging.plan import Side
from pyrules.schema import closed
from pyrules.sheet.changes import put
from pyrules.sheet.character import Id
from pyrules.view.differences import Difference


@closed
class ArrivalRequest(TypedDict):
    copy: Copy
    source: Source
    mine: NotRequired[Copy]
    """The library's copy of the same document, or else the GM's screen that has `member`."""
    member: NotRequired[Id]
    shared: list[Copy]
    """The versions of it that have left the library or arrived, the latest last."""
    answers: NotRequired[dict[str, Side]]


@closed
class CompareRequest(ArrivalRequest):
    names: NotRequired[dict[Id, str]]
    """The names of a GM's screen's library members, since the screen holds only their ids."""


@closed
class TakeRequest(ArrivalRequest, ChangeRequest):
    """Its documents are those that should switch to the arriving campaign or game."""

    choice: Literal["merge", "theirs"]
    joining: NotRequired[list[Id]]
    """The characters who are to play by a campaign."""


class Comparison(TypedDict):
    relation: Literal["new"] | Descent
    choices: list[Literal["merge", "mine", "theirs", "both"]]
    """The user's options. The first loses nothing."""
    theirs: list[Difference]
    """The changes that a merge takes from their copy without asking; if none can be made, all."""
    mine: list[Difference]
    """The changes of mine that a merge keeps without asking."""
    questions: list[Question]
    data: dict[str, Any]
    """What would be stored. A question with no answer has its first option."""


class Taken(Changed):
    filing: NotRequired[Filing]
    unanswered: NotRequired[bool]
    """Nothing was taken, since something clashes that the user has not been asked about."""


@operation
def compare(request: CompareRequest) -> Comparison:
    copy = request["copy"]
    plain = Comparison(
        relation="new", choices=["theirs"], theirs=[], mine=[], questions=[], data=copy["data"]
    )
    if "mine" not in request:
        return plain
    meeting = _meeting(request)
    relation, mine, theirs = meeting.relation, meeting.mine["data"], meeting.theirs["data"]
    if relation == "same":
        return plain | {"relation": relation, "choices": []}

    def differences(before: dict[str, Any], after: dict[str, Any]) -> list[Difference]:
        names = request.get("names", {})
        return meeting.kind.differences(_with_names(before, names), _with_names(after, names))

    plain |= {"relation": relation, "data": theirs}
    if copy["kind"] == "game":
        plain["choices"] = ["theirs", "mine"] if relation == "newer" else ["mine", "theirs"]
        return plain | {"theirs": differences(mine, theirs)}
    try:
        questions = meeting.questions(differences)
    except PyrulesError:  # Mine doesn't open, or is of another game.
        return plain | {"relation": "diverged", "choices": ["both", "mine", "theirs"]}

    plain["choices"] = ["merge", "mine", "theirs", "both"]
    if relation == "newer":
        plain["choices"] = ["merge", "mine", "both"]
    elif relation == "older":
        plain["choices"] = ["mine", "merge", "theirs", "both"]
    elif "member" in request and meeting.descent == "diverged":
        # Two players may have begun from one link.
        plain["choices"] = ["both", "merge", "mine", "theirs"]
    answers = {each["id"]: each["options"][0] for each in questions} | request.get("answers", {})
    return plain | {
        "theirs": differences(mine, meeting.merged_for("mine")),
        "mine": [row for row in differences(theirs, meeting.merged_for("theirs")) if row["typed"]],
        "questions": questions,
        "data": meeting.merged(answers),
    }


@operation
def take(request: TakeRequest) -> Taken:
    copy = request["copy"]
    if "mine" not in request:
        return _data_to_store(request, copy["data"], "Added")
    meeting, answers = _meeting(request), request.get("answers", {})
    if request["choice"] == "theirs":
        data, filing, verb = meeting.theirs["data"], meeting.filing("theirs"), "Took"
    elif meeting.is_answered(answers):
        data, filing = meeting.merged(answers), meeting.filing(answers)
        verb = "Took" if meeting.relation == "newer" else "Merged"
    else:
        return Taken(documents={}, label="", unanswered=True)
    if "member" not in request:
        whose = "your other device’s" if request["source"] == "device" else "a copy of"
        return _data_to_store(request, data, f"{verb} {whose}") | {"filing": filing}

    # The member's lineage says which of the player's changes it has had.
    lineage = joint_lineage(meeting.mine.get("lineage", {}), copy.get("lineage", {}))
    character = file_of(copy | {"data": data}) | ({"lineage": lineage} if lineage else {})
    screen = request["mine"]
    party = put(screen["data"], ["members", request["member"], "character"], character)
    label = f"{verb} a copy of {data.get('name') or 'a character'}"
    return Taken(documents={document_key("party", screen["id"]): party}, label=label)


def _meeting(request: ArrivalRequest) -> Meeting:
    mine, copy = request["mine"], request["copy"]
    if "member" in request:
        member = mine["data"]["members"].get(request["member"], {})
        if "character" not in member:
            raise PyrulesError("That member is no longer on this screen.")
        mine = copy_of("character", member["character"])
    return Meeting(mine, copy, request["source"], request["shared"], on_screen="member" in request)


def _with_names(data: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    for id, member in data.get("members", {}).items():
        if "character" not in member and id in names:
            data = put(data, ["members", id, "character"], {"name": names[id]})
    return data


def _data_to_store(request: TakeRequest, data: dict[str, Any], verb: str) -> Taken:
    """The document's new data. A game or a campaign also changes those who play by it."""
    copy = request["copy"]
    change = ChangeRequest(documents=request["documents"], seed=request["seed"])
    if copy["kind"] == "game":
        return cast(Taken, games.update({**change, "game_file": data["game_file"]}))
    if "joining" in request:
        accepted = cast(CampaignFile, data)
        action: Any = {"do": "accept", "campaign": accepted}
        proposal: Any = {"campaign": accepted, "action": action, "joining": request["joining"]}
        return cast(Taken, campaign.act(proposal | change))
    label = f"{verb} {data.get('name') or 'a character'}"
    return Taken(documents={document_key(copy["kind"], copy["id"]): data}, label=label)
