"""Reading files and links, checking what they hold, and making links."""

from binascii import a2b_base64
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.kinds import kind_called
from pyrules.bridge.meeting import Meeting
from pyrules.errors import PyrulesError
from pyrules.files.contents import read_text
from pyrules.files.library import Copy, Source
from pyrules.files.lineage import Descent
from pyrules.files.reading import decode
from pyrules.game.references import Games, with_references
from pyrules.schema import closed
from pyrules.sheet.character import Character
from pyrules.sheet.sheet import Sheet
from pyrules.view.glance import link_to


@closed
class ReadRequest(TypedDict):
    text: NotRequired[str]
    """What was pasted; or else give `base64`, a file's bytes."""
    base64: NotRequired[str]


class Read(TypedDict):
    copies: list[Copy]
    games: dict[str, Any]
    """The imported games that the copies refer to."""
    problems: list[str]
    source: Source


@closed
class Pair(TypedDict):
    copy: Copy
    mine: NotRequired[Copy]
    """The library's copy of the same document."""


@closed
class MeetRequest(TypedDict):
    pairs: list[Pair]
    source: NotRequired[Source]


class Met(TypedDict):
    data: dict[str, Any]
    """The copy's, in tidy form or, where it has problems, as it came."""
    relation: Literal["new"] | Descent
    problems: list[str]


@closed
class LinkRequest(TypedDict):
    character: Character
    base: str
    template: NotRequired[bool]


@operation
def read(request: ReadRequest) -> Read:
    text = request["text"] if "text" in request else decode(a2b_base64(request.get("base64", "")))
    copies, problems, source = read_text(text)
    games: Games = {}
    referring = with_references(copies, games, adding=True)
    return Read(copies=referring, games=games, problems=list(map(str, problems)), source=source)


@operation
def meet(request: MeetRequest) -> list[Met]:
    """Checks copies. It is separate from `read`, so that a large backup can come in batches."""
    return [_meet_pair(pair, request.get("source", "file")) for pair in request["pairs"]]


@operation
def link(request: LinkRequest) -> str:
    return link_to(
        Sheet(request["character"]), request["base"], template=request.get("template", False)
    )


def _meet_pair(pair: Pair, source: Source) -> Met:
    copy = pair["copy"]
    try:
        data = dict(kind_called(copy["kind"]).checked(copy["data"]))
    except PyrulesError as error:
        return Met(data=copy["data"], relation="new", problems=list(map(str, error.problems)))
    if "mine" not in pair:
        return Met(data=data, relation="new", problems=[])
    meeting = Meeting(pair["mine"], copy | {"data": data}, source)
    return Met(data=data, relation=meeting.relation, problems=[])
