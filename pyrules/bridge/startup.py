"""What the site's build and the worker call, so that a browser starts quickly."""

from typing import Any

from pydantic_core import from_json, to_json

from pyrules import prebuilt
from pyrules.bridge import Envelope, handle, operations
from pyrules.game import registry
from pyrules.schema import FORMAT, validator


def prepare() -> None:
    """At build time: make every validator and game, and store them in the package."""
    from pyrules.bridge.kinds import ImportedGame
    from pyrules.campaign.membership import CampaignFile
    from pyrules.encounter import Party
    from pyrules.files.library import Copy, LibraryRecord, UncheckedBackup, UncheckedFormat1Backup
    from pyrules.game.json_schema import game_schema
    from pyrules.game.spec import GameSpec
    from pyrules.sheet.character import Character

    backups = (UncheckedBackup, UncheckedFormat1Backup, Copy, LibraryRecord)
    files = (Character, CampaignFile, Party, ImportedGame, GameSpec, *backups)
    for model in (Envelope, *files, *(found.request for found in operations().values())):
        validator(model)
    for game_id in registry.game_ids():
        registry.installed_game(game_id)
    prebuilt.prebuilt("game-schema", game_schema)
    prebuilt.save()


def rehearse() -> None:
    """At build time: do what must never wait for a download, so that its imports are traced."""
    from pyrules.sheet.examples import sample

    for game in map(registry.installed_game, registry.shipped_ids()):
        for id in game.spec.get("samples", {}):
            character = sample(game, id).character
            view = _ask("sheet.load", character=character)["ok"]["view"]
            actions: list[dict[str, object]] = [{"do": "roll", "dice": "2d6", "seed": "1"}]
            actions += [{"do": "move", "path": path, "seed": "1"} for path in view["moves"]]
            for path in list(view["cells"])[:30]:
                _ask("sheet.why", character=character, path=path)
                actions += [{"do": "set", "path": path, "value": typed} for typed in ("½", "x")]
            for action in actions:
                _ask("sheet.act", character=character, action=action)
            _ask("fields.preview", character=character, action=actions[-1])
            _ask("rolls.preview", character=character, action=actions[0])


def rehearse_reading() -> None:
    """At build time: read a link as the page does one that it can't draw by itself."""
    from pyrules.files import make_link

    character: Any = {"format": FORMAT, "game": registry.shipped_ids()[0]}
    _ask("files.read", text=make_link(character, "https://example.org/"))


def warm() -> None:
    """When the page is idle: get ready, so that the first keystroke, tap and odds don't stall."""
    from pyrules.bridge.fields import TypingRequest
    from pyrules.bridge.sheet import ActRequest

    validator(TypingRequest)
    validator(ActRequest)
    character = {"format": FORMAT, "game": registry.shipped_ids()[0]}
    _ask("rolls.odds", character=character, roll={"dice": "3d6kh2+1"})


def _ask(op: str, **request: object) -> Any:
    return from_json(handle(to_json({"op": op, "request": request}).decode()))
