"""Games that a player imports: reading their files, and making and updating their characters."""

from binascii import a2b_base64
from collections.abc import Callable
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest, document_key, documents_of
from pyrules.bridge.sheet import Opened, opening_reply
from pyrules.campaign.membership import CampaignFile, founded, joined, pin_campaign, under_game
from pyrules.encounter import Party
from pyrules.errors import PyrulesError, refuse
from pyrules.game import registry
from pyrules.game.reading.files import decode_files, game_from
from pyrules.game.reading.lines import locate_problems
from pyrules.review.report import broken_samples
from pyrules.schema import closed
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, Id, Label
from pyrules.sheet.examples import sample
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.carrying_over import carry_over
from pyrules.view.consequences import Consequence, consequence


@closed
class GameFilesRequest(TypedDict):
    files: dict[Label, str]
    """Each file's bytes in base 64, by its name."""


@closed
class NewCharacterRequest(TypedDict):
    game: Id
    game_file: dict[str, Any]
    sample: NotRequired[Id]


@closed
class NewVersionRequest(TypedDict):
    character: Character
    game_file: dict[str, Any]


@closed
class UpdateRequest(ChangeRequest):
    game_file: dict[str, Any]


def texts_of(request: GameFilesRequest) -> dict[str, str]:
    return decode_files({name: a2b_base64(content) for name, content in request["files"].items()})


@operation
def read(request: GameFilesRequest) -> dict[str, Any]:
    """The game, checked, as characters carry it in `game_file`."""
    texts = texts_of(request)
    game = game_from(texts)
    problems = list(broken_samples(game, computed=False))
    problems += registry.id_clashes(game)
    refuse(locate_problems(problems, texts))
    return dict(game.spec)


@operation
def start(request: NewCharacterRequest) -> Opened:
    """A blank character, or one of the samples."""
    game = registry.variant(request["game"], request["game_file"], [])
    return opening_reply(
        sample(game, request["sample"]) if "sample" in request else Sheet.new(game)
    )


@operation
def preview(request: NewVersionRequest) -> Consequence:
    """What another version of its game would make of a character."""
    character = request["character"]
    return consequence(character, _under(character, request["game_file"]))


def update(request: UpdateRequest) -> Changed:
    """Moves documents to a new version of a game. Those that can't take it stay as they are."""
    game_file, documents = request["game_file"], request["documents"]
    game = registry.variant(str(game_file.get("id")), game_file, [])
    remarks: list[str] = []

    def update_one(data: Any, move: Callable[[Any], Any]) -> Any:
        if data.get("game") != game.id or data.get("game_file") in (None, game_file):
            return data
        try:
            return move(data)
        except PyrulesError as error:
            remarks.append(f"{data.get('name') or 'A character'} stays as before. {error}")
            return data

    def character(data: Character) -> Character:
        return carry_over(Sheet(data), _under(data, game_file)).sheet.character

    def campaign(data: CampaignFile) -> CampaignFile:
        updated, lost = under_game(data, game_file)
        remarks.extend(f"{data['name']}: {remark}" for remark in lost)
        return updated

    def party(data: Party) -> Party:
        for id, member in data["members"].items():
            if "character" in member:
                data = put(
                    data, ["members", id, "character"], update_one(member["character"], character)
                )
        return data

    changed: dict[str, Any] = {
        document_key("game", game.id): {"game": game.id, "game_file": game_file}
    }
    kinds: dict[str, Callable[[Any], object]] = {
        "character": lambda data: update_one(data, character),
        "campaign": lambda data: update_one(data, campaign),
        "party": party,
    }
    for kind, move in kinds.items():
        for id, data in documents_of(kind, documents).items():
            changed[document_key(kind, id)] = move(data)
    return Changed(
        documents=changed,
        label=f"Updated to {game_file['title']}, version {game.version}",
        notes=[{"text": remark, "severity": "warning"} for remark in remarks],
    )


def _under(character: Character, game_file: dict[str, Any]) -> Character:
    """With the new game, and those of its campaign's rules that suit it."""
    changed = put(character, ["game_file"], game_file)
    if "campaign" not in character:
        return changed
    carried = character["campaign"]
    campaign, _ = under_game(founded(Sheet(character), carried["id"], carried["name"]), game_file)
    member = joined(changed, campaign, lenient=True)
    return pin_campaign(member) if "pinned" in carried else member
