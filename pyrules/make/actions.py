"""The edits that the page can ask of a draft, and which function makes each."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.limits import MAX_GAME_BYTES
from pyrules.make import edits, pinning
from pyrules.make.captions import text_of
from pyrules.make.source import Source, value_at
from pyrules.schema import Limit, closed
from pyrules.sheet.character import Character, Label, Path
from pyrules.sheet.sheet import Sheet

MAX_KEY_DEPTH = 24
FormKey = Annotated[list[Label], Limit(max_length=MAX_KEY_DEPTH)]
EditedKey = Annotated[list[Label], Limit(min_length=1, max_length=MAX_KEY_DEPTH)]


@closed
class SetKey(TypedDict):
    do: Literal["set"]
    key: EditedKey
    text: str
    over: NotRequired[str]
    """What the field showed. The edit is refused if the key holds something else by now."""


@closed
class AddKey(TypedDict):
    do: Literal["add"]
    key: EditedKey
    name: str
    starter: NotRequired[Label]
    lines: NotRequired[Annotated[list[str], Limit(max_length=200)]]


@closed
class RemoveKey(TypedDict):
    do: Literal["remove"]
    key: EditedKey
    instead: NotRequired[Label]
    """The id of the value that formulas are to use in its place."""
    alone: NotRequired[bool]
    """Removes only this. Whatever depends on it stays, and is marked as a mistake."""


@closed
class SetTotals(TypedDict):
    do: Literal["totals"]
    key: EditedKey
    """A result of a random table."""
    text: Label
    result: NotRequired[str]
    """Its text when the typing began. By now its place or its totals may be another result's."""


@closed
class MoveKey(TypedDict):
    do: Literal["move"]
    key: EditedKey
    by: Literal[-1, 1]


@closed
class RenameKey(TypedDict):
    do: Literal["rename"]
    key: EditedKey
    name: Label


@closed
class PinValue(TypedDict):
    do: Literal["pin"]
    character: Character
    path: Path


@closed
class KeepSample(TypedDict):
    do: Literal["keep"]
    character: Character


@closed
class PasteEntries(TypedDict):
    do: Literal["paste"]
    table: Label
    text: Annotated[str, Limit(max_length=MAX_GAME_BYTES)]
    add_columns: NotRequired[list[Label]]


@closed
class RemoveFile(TypedDict):
    do: Literal["remove_file"]
    file: Label


DraftEdit = (
    SetKey
    | AddKey
    | RemoveKey
    | SetTotals
    | MoveKey
    | RenameKey
    | PinValue
    | KeepSample
    | PasteEntries
    | RemoveFile
)


def apply_edit(source: Source, edit: DraftEdit) -> edits.EditResult:
    match edit["do"]:
        case "set":
            if "over" in edit:
                _require_text(source, tuple(edit["key"]), (edit["over"], edit["text"]))
            return edits.set_text(source, tuple(edit["key"]), edit["text"])
        case "add":
            starter, lines = edit.get("starter", ""), edit.get("lines", ())
            return edits.add(source, tuple(edit["key"]), edit["name"], starter, lines)
        case "remove":
            instead, alone = edit.get("instead", ""), edit.get("alone", False)
            return edits.remove(source, tuple(edit["key"]), instead, alone=alone)
        case "totals":
            if "result" in edit:
                _require_text(source, tuple(edit["key"]), (edit["result"],))
            return edits.set_totals(source, tuple(edit["key"]), edit["text"])
        case "move":
            return edits.move(source, tuple(edit["key"]), edit["by"])
        case "rename":
            return edits.rename(source, tuple(edit["key"]), edit["name"])
        case "pin":
            return pinning.pin(source, Sheet(edit["character"], source.game), edit["path"])
        case "keep":
            return pinning.keep_sample(source, Sheet(edit["character"], source.game))
        case "paste":
            return edits.paste(source, edit["table"], edit["text"], edit.get("add_columns", ()))
        case "remove_file":
            return edits.remove_file(source, edit["file"])


def _require_text(source: Source, key: tuple[str, ...], expected: tuple[str, ...]) -> None:
    if text_of(value_at(source.data, key)) not in expected:
        raise PyrulesError("This has just been changed elsewhere.")
