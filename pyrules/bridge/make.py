"""The game editor: previewing a draft, editing it and handing it out."""

from contextlib import suppress
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.changes import Changed, ChangeRequest
from pyrules.bridge.games import GameFilesRequest, texts_of
from pyrules.bridge.sheet import Opened, opening_reply
from pyrules.creation.at_random import has_chance, random_character
from pyrules.errors import PyrulesError
from pyrules.game.definitions import Game
from pyrules.game.reading.files import MAIN_FILE
from pyrules.game.spec.words import Whole
from pyrules.limits import MAX_LABEL
from pyrules.make import balance, completion, handing_out, splicing
from pyrules.make.actions import DraftEdit, FormKey, apply_edit
from pyrules.make.checking import Findings, Mark, findings, marks_of
from pyrules.make.draft import Draft, Files, LastHandOut
from pyrules.make.handing_out import HandOut
from pyrules.make.locating import definition_of, line_of
from pyrules.make.source import Source
from pyrules.schema import Limit, TaggedBy, closed, validate
from pyrules.sheet.character import Character, Label, Path
from pyrules.sheet.examples import sample
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.renaming import apply_renames
from pyrules.view.models.game import Option

_EMPTY_GAME = {MAIN_FILE: 'format = 3\nid = "game"\ntitle = "My Game"\n'}


@closed
class DraftRequest(TypedDict):
    files: Files


@closed
class CopyRequest(TypedDict):
    files: NotRequired[Files]
    mark: Annotated[str, Limit(pattern="^[a-z0-9]{1,8}$")]


@closed
class DraftSheetRequest(DraftRequest, total=False):
    character: Character
    """As it was left on the preview, without its game. It is used for as long as it fits."""
    sample: Label
    """Otherwise this sample, by default the first; empty for a blank character."""
    seed: Label
    """In place of a sample, the character that the game's creation makes by chance."""


class DraftPreview(TypedDict):
    marks: list[Mark]
    """What keeps the game from loading."""
    sheet: NotRequired[Opened]
    samples: list[Option]
    remark: NotRequired[str]
    """Why the sheet is not of the character that was asked for."""


@closed
class CompletionRequest(DraftRequest):
    before: str
    """The line up to the cursor."""
    file: Label
    line: Annotated[int, Limit(ge=1)]


@closed
class LocateRequest(DraftRequest):
    path: NotRequired[Path]
    """Something on the sheet; or else give `key`."""
    sample: NotRequired[Label]
    """The sample that the preview shows."""
    key: NotRequired[FormKey]


class Located(TypedDict):
    key: list[str]
    file: str
    line: int


@closed
class BalanceRequest(DraftSheetRequest, total=False):
    subject: Label
    input: Label
    low: Whole
    high: Whole
    against: Label


@closed
class DraftEditRequest(ChangeRequest):
    edit: Annotated[DraftEdit, TaggedBy("do")]


class DraftEdited(Changed):
    key: list[str]
    """What it made or changed."""


@closed
class HandOutRequest(ChangeRequest):
    base: str
    """The site's address."""


class HandedOut(Changed):
    result: HandOut


@operation
def read(request: GameFilesRequest) -> Draft:
    """A draft of someone's own files, mistakes and all."""
    return _draft(Source.of(texts_of(request)), "A game")


@operation
def copy(request: CopyRequest) -> Draft:
    """Starts a draft from a template, from one of the site's games, or from nothing.

    The game's id includes part of the draft's, or a player's browser would take two designers'
    games for versions of one.
    """
    source = Source.of(request.get("files", _EMPTY_GAME))
    id = f"{str(source.data.get('id'))[:50]}-{request['mark']}"
    never = LastHandOut(version="", digest="", log=[], renamed=[])
    return _draft(splicing.put(source, ("id",), id), "A game") | {"handed_out": never}


@operation
def preview(request: DraftSheetRequest) -> DraftPreview:
    source = Source.of(request["files"])
    try:
        game = source.game
        shown, remark = _sheet(game, request)
        sheet = opening_reply(shown)
    except PyrulesError as error:
        return DraftPreview(marks=marks_of(source, error.problems), samples=[])
    samples = game.spec.get("samples", {}).items()
    options = [Option(id=id, label=spec["name"]) for id, spec in samples]
    options += [Option(id=id, label=f"A blank {k.noun}") for id, k in _kinds(game).items()]
    reply = DraftPreview(marks=[], sheet=sheet, samples=options)
    return reply | {"remark": remark} if remark else reply


@operation
def review(request: DraftRequest) -> Findings:
    """Checks the examples. It is separate from `preview`, so that the sheet needn't wait."""
    return findings(Source.of(request["files"]))


@operation
def complete(request: CompletionRequest) -> list[completion.Suggestion]:
    source = Source.of(request["files"])
    return completion.in_text(source, request["file"], request["line"], request["before"])


@operation
def locate(request: LocateRequest) -> Located:
    source = Source.of(request["files"])
    if "key" in request:
        key = request["key"]
    else:
        game = _kinds(source.game).get(request.get("sample", ""), source.game)
        key = definition_of(game, request.get("path", ""))
    file, line = line_of(source, tuple(key))
    return Located(key=key, file=file, line=line)


@operation
def chart(request: BalanceRequest) -> balance.BalanceChart:
    sheet, _ = _sheet(Source.of(request["files"]).game, request)
    subject, input, against = (str(request.get(key, "")) for key in ("subject", "input", "against"))
    return balance.chart(sheet, subject, input, request.get("low"), request.get("high"), against)


@operation
def edit(request: DraftEditRequest) -> DraftEdited:
    document, draft = _only_draft(request)
    source, label, key = apply_edit(Source.of(draft["files"]), request["edit"])
    changed = draft | _draft(source, draft["name"])
    return DraftEdited(documents={document: changed}, label=label, key=list(key))


@operation
def hand_out(request: HandOutRequest) -> HandedOut:
    document, draft = _only_draft(request)
    source, last = Source.of(draft["files"]), draft.get("handed_out")
    result, record = handing_out.hand_out(source, last, request["base"])
    documents = {document: draft | {"handed_out": record}}
    return HandedOut(documents=documents, label="Hand out", permanent=True, result=result)


def _only_draft(request: ChangeRequest) -> tuple[str, Draft]:
    if len(request["documents"]) != 1:
        raise PyrulesError("This draft is no longer in the library.")
    ((document, data),) = request["documents"].items()
    return document, validate(Draft, data)


def _draft(source: Source, name: str) -> Draft:
    with suppress(PyrulesError):
        name = str(source.data.get("title") or name)[:MAX_LABEL]
    return Draft(name=name, files=source.files)


def _kinds(game: Game) -> dict[str, Game]:
    """Lists the other kinds of sheet, each with an id that is used in place of a sample's."""
    return {f"kinds.{id}": kind for id, kind in game.kinds.items()}


def _sheet(game: Game, request: DraftSheetRequest) -> tuple[Sheet, str]:
    """The sheet that was asked for; or else a blank one, and why."""
    if "character" in request:
        carried = request["character"] | {"game": game.id, "game_file": dict(game.spec)}
        # A rename doesn't change a draft's version, so try the renamed character too.
        rules = game.kinds.get(carried.get("sheet_kind", ""), game)
        for character in (carried, apply_renames(carried, rules)):
            with suppress(PyrulesError):
                return Sheet(character, rules), ""
    chosen = request.get("sample", next(iter(game.spec.get("samples", {})), ""))
    if kind := _kinds(game).get(chosen):
        return Sheet.new(kind), ""
    try:
        if "seed" in request:
            if not has_chance(Sheet.new(game)):
                raise PyrulesError(
                    "Add a step of creation that rolls, picks or spends, for chance to take."
                )
            return random_character(game, request["seed"]), ""
        return sample(game, chosen) if chosen else Sheet.new(game), ""
    except PyrulesError as error:
        return Sheet.new(game), f"This is a blank character. {error.problems[0].message}"
