"""Rolls as a Discord message."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.live.sharing import shared_step
from pyrules.schema import closed
from pyrules.view.action_report import ActionReport
from pyrules.view.models.rolls import RollView
from pyrules.view.text.formats import Discord

# Discord counts an emoji twice, so this many characters always fit.
_ROOM = Discord.LIMIT // 2


@closed
class PostedRoll(TypedDict):
    name: str
    step: ActionReport


@closed
class RollsRequest(TypedDict):
    rolls: list[PostedRoll]


class ChatMessage(TypedDict):
    content: str
    count: int
    """How many of the rolls the message covers, counted from the first."""


@operation
def message(request: RollsRequest) -> ChatMessage:
    """Puts as many rolls as fit in one message, so a burst stays within Discord's rate limit."""
    lines: list[str] = []
    for line in map(_line, request["rolls"]):
        if len("\n".join([*lines, line])) > _ROOM:
            break
        lines.append(line)
    return ChatMessage(content="\n".join(lines), count=len(lines))


def _line(posted: PostedRoll) -> str:
    """Describes a roll as a live table would see it, which leaves out a target's numbers."""
    step = shared_step(posted["step"])
    parts = [f"**{_text(posted['name']) or 'Unnamed'}**", _text(step["label"])]
    if "outcome" in step:
        parts.append(f"**{_text(step['outcome']['label'])}**")
    if "roll" in step:
        parts.append(_dice(step["roll"]))
    if "against" in step:
        parts.append(f"against {_dice(step['against'])}")
    parts += [f"{_text(each['label'])} {_dice(each['roll'])}" for each in step.get("more", [])]
    parts += [_text(note["text"]) for note in step["notes"]]
    line = " · ".join(parts)
    return line if len(line) <= _ROOM else line[: _ROOM - 1] + "…"


def _dice(roll: RollView) -> str:
    total = "" if roll["total"] is None else f"**{roll['total']}** "
    return f"{total}({_text(roll['text'])})"


def _text(text: str) -> str:
    return Discord().escape(" ".join(text.split()))
