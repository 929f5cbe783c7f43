"""The reference of a game that the site's build has not seen: imported, or under house rules."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.schema import closed
from pyrules.sheet.character import Character
from pyrules.sheet.upgrade.updating import game_of
from pyrules.view.reference.chapters import reference
from pyrules.view.reference.models import Reference

# Reading more than this would keep a player waiting for seconds.
MAX_MARKDOWN_IN_RULES = 200_000


@closed
class ReferenceRequest(TypedDict):
    character: Character


@operation
def read(request: ReferenceRequest) -> Reference:
    return reference(game_of(request["character"]), MAX_MARKDOWN_IN_RULES)
