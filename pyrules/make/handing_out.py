"""A draft as players get it: one file, and a link, under a version that no other hand-out had."""

import re
from hashlib import blake2s
from itertools import takewhile
from typing import NotRequired

import tomlkit
from pydantic_core import to_json
from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.files.links import game_link
from pyrules.game.reading.files import MAIN_FILE, game_from
from pyrules.game.renames import version_order
from pyrules.game.spec import GameSpec, RenameSpec
from pyrules.letters import id_for
from pyrules.make import splicing
from pyrules.make.draft import LastHandOut
from pyrules.make.source import Source


class HandOut(TypedDict):
    name: str
    """The name of its files, without an ending."""
    text: str
    """The game as one file. Only a draft that is one file already keeps its comments."""
    link: NotRequired[str]
    refusal: NotRequired[str]
    """Why there is no link."""
    version: str


def hand_out(source: Source, last: LastHandOut | None, base: str) -> tuple[HandOut, LastHandOut]:
    """Returns the hand-out, and the record of it that the draft must keep.

    `last` is None for a draft that came with no record, which players may have already.
    """
    spec = source.game.spec
    record = _next_record(spec, last)
    if record["version"] != source.game.version:
        source = splicing.put(source, ("version",), record["version"])
    if renamed := record["renamed"]:
        source = splicing.put(source, ("renamed",), renamed)
    game = source.game
    # Avoid the main file's name, or `pyrules check` would read the whole folder with it.
    name = id_for(game.title, [MAIN_FILE.removesuffix(".toml")]).replace("_", "-")
    text = source.files[source.main_file]
    if len(source.files) > 1 or game_from({f"{name}.toml": text}).spec != game.spec:
        text = tomlkit.dumps(game.spec)
    result = HandOut(name=name, text=text, version=record["version"])
    try:
        result["link"] = game_link(game.spec, base)
    except PyrulesError as error:
        result["refusal"] = str(error)
    return result, record


def _next_record(spec: GameSpec, last: LastHandOut | None) -> LastHandOut:
    digest = blake2s(to_json(spec), digest_size=8).hexdigest()
    written, renames = spec.get("version", "1"), spec.get("renamed", [])
    log = [each for each in renames if "version" not in each]
    if last is None:
        last = LastHandOut(version=written, digest="", log=[], renamed=[])
    if last["digest"] == digest:
        return last
    is_raised = not last["version"] or version_order(written) > version_order(last["version"])
    version = written if is_raised else _version_after(last["version"])
    earlier = last["renamed"] or [each for each in renames if "version" in each]
    new = [each | {"version": version} for each in _renames_between(last["log"], log)]
    return LastHandOut(version=version, digest=digest, log=log, renamed=[*earlier, *new])


def _renames_between(before: list[RenameSpec], after: list[RenameSpec]) -> list[RenameSpec]:
    """Undo may have taken back renames that players have had, so those are first reversed."""
    pairs = zip(before, after, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    undone = [each | {"old": each["new"], "new": each["old"]} for each in reversed(before[shared:])]
    return undone + after[shared:]


def _version_after(version: str) -> str:
    raised = re.sub(r"\d{1,9}$", lambda number: str(int(number[0]) + 1), version)
    return raised if raised != version else f"{version}.1"
