"""A character as it is stored: in a file, a link or the library."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NotRequired
from zlib import crc32

from typing_extensions import TypedDict

from pyrules.limits import (
    MAX_AUTHORS,
    MAX_ENTERED_TEXT,
    MAX_ENTRIES,
    MAX_FOLLOW_UPS,
    MAX_ID,
    MAX_KINDS,
    MAX_LABEL,
    MAX_NOTES,
    MAX_PORTRAIT,
    MAX_ROLLS_IN_MOVE,
    MAX_ROWS,
    MAX_TARGETS,
)
from pyrules.schema import Expected, Format, Limit, closed, open_ended

Id = Annotated[str, Limit(min_length=1, max_length=MAX_ID)]
Label = Annotated[str, Limit(max_length=MAX_LABEL)]
Path = Annotated[str, Limit(max_length=250)]
Few = Limit(max_length=MAX_ENTRIES)
Lineage = Annotated[dict[Id, Annotated[int, Limit(ge=1, le=10**9)]], Limit(max_length=MAX_AUTHORS)]
Portrait = Annotated[
    str,
    Limit(max_length=MAX_PORTRAIT, pattern="^data:image/(jpeg|png|webp);base64,[A-Za-z0-9+/=]+$"),
    Expected(f"a JPEG, PNG or WebP picture, as a data: address of {MAX_PORTRAIT:,} characters"),
]
Count = Annotated[int, Limit(ge=-1_000_000, le=1_000_000)]


Rounds = Annotated[
    int, Limit(ge=1, le=1_000_000), Expected("a number of rounds, from 1 to 1,000,000")
]


@closed
class Moment(TypedDict):
    """A point in a fight."""

    round: Count
    turn: NotRequired[Id]
    """The member whose turn it is. Without one, it is the start of the round."""


@closed
class OwnModifier(TypedDict):
    """A player's bonus or penalty."""

    label: Label
    to: Path
    """The path of a number, a roll or a move that rolls; one of the game's tags; or "any roll"."""
    add: NotRequired[Any]
    """A number or, for rolls, dice such as "1d4". It has this, or one of the next seven."""
    times: NotRequired[Any]
    set: NotRequired[Any]
    min: NotRequired[Any]
    max: NotRequired[Any]
    replace: NotRequired[Any]
    advantage: NotRequired[Literal[True]]
    disadvantage: NotRequired[Literal[True]]
    on: NotRequired[bool]
    until: NotRequired[Path]
    """The move that ends it, or "roll" for the next roll that it acts on."""
    rounds: NotRequired[Rounds]
    """How many it has left."""
    since: NotRequired[Moment]
    """In a fight on a GM's screen: the turn that those rounds run from."""


@closed
class Override(TypedDict):
    """A value that stands in for the computed one while it is on."""

    value: Any
    label: NotRequired[Label]
    on: NotRequired[bool]
    base: NotRequired[bool]
    """It stands in for the formula only, so modifiers still apply: a creature's printed total."""


@closed
class Counter(TypedDict):
    """Something that a player tallies, outside the game's rules."""

    label: Label
    value: Count
    max: NotRequired[Count]


@closed
class HouseRule(TypedDict):
    label: Label
    overlay: dict[str, Any]
    """Keys of a game file, laid over the game's own."""


@closed
class Campaign(TypedDict):
    """One table's way of playing a game."""

    id: Id
    name: Label
    rulings: NotRequired[Annotated[dict[Id, Id], Few]]
    house_rules: NotRequired[Annotated[dict[Id, HouseRule], Few]]


@closed
class CarriedCampaign(Campaign):
    """The version of a campaign that a character plays by."""

    pinned: NotRequired[Literal[True]]
    """The player chose to keep this version, so it doesn't follow the library's."""
    game_version: NotRequired[Id]
    """Only while the campaign is of a later version of the game than the rest of the character."""


@closed
class Change(TypedDict):
    """One key of a character, before and after. A side that is left out had no such key."""

    at: Annotated[list[str], Limit(min_length=1, max_length=8)]
    before: NotRequired[Any]
    after: NotRequired[Any]


Targets = Annotated[list[Id], Limit(max_length=MAX_TARGETS)]
Entered = Annotated[
    dict[str, Annotated[str, Limit(max_length=MAX_ENTERED_TEXT)]],
    Limit(max_length=MAX_ROLLS_IN_MOVE),
]


@closed
class LastRoll(TypedDict):
    """A roll that can still be followed up: all that it takes to make it again."""

    seed: str
    path: NotRequired[Path]
    dice: NotRequired[str]
    answers: NotRequired[dict[str, Any]]
    against: NotRequired[str]
    at: NotRequired[Targets]
    as_target: NotRequired[Literal[True]]
    """It was another sheet's roll, and that sheet has the rest of this record."""
    bonus: NotRequired[Count]
    entered: NotRequired[Entered]
    taken: NotRequired[Annotated[list[Path], Limit(max_length=MAX_FOLLOW_UPS)]]
    """The follow-ups so far. One on the roll of a step begins with that roll's name."""
    changes: NotRequired[list[Change]]
    """What it did to the character."""


@closed
class WaitingChoice(TypedDict):
    """What a move has asked the player to choose."""

    choice: Id
    origin: NotRequired[Label]
    """The move that asked."""
    count: NotRequired[Count]


@open_ended
class HeldSheet(TypedDict, total=False):
    """A copy of another sheet, without its rules. The rest of it is checked when it is read."""

    id: Id
    lineage: Lineage


@closed
class Character(TypedDict):
    """Whatever is left out takes its default."""

    format: Format
    game: Id
    game_version: NotRequired[Id]
    id: NotRequired[Id]
    """Tells a library that two copies are the same character."""
    sheet_kind: NotRequired[Id]
    """Which of the game's `kinds` it is, where it is no character but a crew or the like."""
    name: NotRequired[Label]
    saved: NotRequired[Id]
    """When it was last changed, in ISO 8601."""
    lineage: NotRequired[Lineage]
    """For each copy that changed it, how many of that copy's changes this one includes."""
    portrait: NotRequired[Portrait]
    notes: NotRequired[Annotated[str, Limit(max_length=MAX_NOTES)]]
    rulings: NotRequired[Annotated[dict[Id, Id], Few]]
    confirmed: NotRequired[Annotated[list[Id], Few]]
    """The rulings that somebody chose, so that the sheet doesn't ask again."""
    values: NotRequired[dict[str, Any]]
    """Input → value, and table → row → column → value. A null row is a prefilled one, removed."""
    order: NotRequired[Annotated[dict[Id, list[Id]], Few]]
    """Table → its rows, where the player reordered them."""
    modifiers: NotRequired[Annotated[dict[Id, OwnModifier], Few]]
    overrides: NotRequired[Annotated[dict[Path, Override], Few]]
    counters: NotRequired[Annotated[dict[Id, Counter], Few]]
    foes: NotRequired[Annotated[dict[Id, dict[str, Any]], Limit(max_length=MAX_TARGETS)]]
    """Jotted down to aim moves at. Each is a character without its rules, checked when used."""
    sheets: NotRequired[Annotated[dict[Id, HeldSheet], Limit(max_length=MAX_KINDS)]]
    """By kind, a copy of each sheet that it refers to."""
    rolled: NotRequired[Annotated[dict[Id, Annotated[list[int], Few]], Few]]
    """What was rolled in creation, to be placed; by the task that asked for it."""
    earlier_answers: NotRequired[Annotated[dict[Id, dict[Path, dict[str, Any]]], Few]]
    """Answers put aside when a choice changed: by creation's task, and then by the old choice."""
    choices: NotRequired[Annotated[dict[Id, WaitingChoice], Few]]
    chosen: NotRequired[
        Annotated[dict[Path, Annotated[list[Path], Few]], Limit(max_length=MAX_ROWS)]
    ]
    """The choice of a grant → the options taken. They count while that grant holds."""
    bonus: NotRequired[Count]
    """The dice tray's bonus, as format 2 stored it. It is turned into a modifier when read."""
    last_roll: NotRequired[LastRoll]
    campaign: NotRequired[CarriedCampaign]
    former_entries: NotRequired[Annotated[dict[Id, Annotated[dict[Id, dict[str, Any]], Few]], Few]]
    """Table → the entries that its rows were picked from, and that the catalog no longer has."""
    game_file: NotRequired[dict[str, Any]]
    """The whole game, where it is not one that ships with the sheet."""


def house_rule_id(key: str) -> str:
    """The id of the house rule that shapes the definition under `key` in the game file."""
    return key if len(key) <= MAX_ID else f"{key[: MAX_ID - 8]}{crc32(key.encode()):08x}"


def state_key(parts: Iterable[str]) -> str:
    """Names rows, and inputs as PATH:VALUE, so that `renames` can be followed in it.

    No id has a star. What is too long for a key is known by its checksum.
    """
    key = "*".join(sorted(parts))
    return key if len(key) <= MAX_LABEL else f"{crc32(key.encode(errors='replace')):08x}"


def house_rules_of(character: Character) -> dict[str, HouseRule]:
    return character["campaign"].get("house_rules", {}) if "campaign" in character else {}
