"""Making the sheets that are no characters, such as a crew."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.schema import closed
from pyrules.sheet.character import Character, Id
from pyrules.sheet.edits import blank
from pyrules.sheet.references import rules_of
from pyrules.sheet.sheet import start_sheet
from pyrules.sheet.upgrade.updating import game_of


@closed
class BlankRequest(TypedDict):
    character: Character
    """The new sheet plays by the same rules as this one."""
    kind: Id


@operation
def start(request: BlankRequest) -> Character:
    character: Character = {**rules_of(request["character"]), "sheet_kind": request["kind"]}
    game = game_of(character)
    return start_sheet(blank(game) | character, game).character
