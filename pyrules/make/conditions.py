"""Common conditions as sentences with blanks, for a designer who knows no function's name."""

import re
from collections.abc import Iterator
from typing import Any

from typing_extensions import TypedDict

from pyrules.game.checking.inputs import is_number
from pyrules.game.checking.mentions import roll_around
from pyrules.game.reading.scanning import Key
from pyrules.make.captions import title_at
from pyrules.make.names import Names
from pyrules.make.source import children, table_at
from pyrules.view.models.game import Option

_MAX_OPTIONS = 200
_BLANK = re.compile(r"\{(\w+)\}")

# Sentence → formula. A blank is filled with the same text in both.
_ABOUT_A_ROLL = {
    "The total is {number} or more": "roll >= {number}",
    "The total is {number} or less": "roll <= {number}",
    "At least {count} dice show {face} or more": "face(roll, {count}) >= {face}",
    "At least {count} dice show {face} or less": "showing(1, {face}) >= {count}",
    "At least {count} dice show exactly {face}": "showing({face}) >= {count}",
    "At least {count} dice show the same face": "matches(roll) >= {count}",
    "The highest die shows {face} or more": "highest(roll) >= {face}",
    "The dice alone add up to {number}": "natural == {number}",
    "The total is {value} or less": "roll <= {value}",
    "The total beats the opposing roll": "roll > against",
    "The outcome is {outcome}": "outcome == '{outcome}'",
}
_ABOUT_A_DIE = {
    "The die shows {face} or less": "face <= {face}",
    "The die shows {face} or more": "face >= {face}",
}
_ABOUT_THE_SHEET = {
    "{value} is {number} or more": "{value} >= {number}",
    "{value} is {number} or less": "{value} <= {number}",
    "{checkbox} is ticked": "{checkbox}",
    "{checkbox} is not ticked": "not {checkbox}",
    "The player has chosen {choice}": "{choice}",
    "The character has {entry}": "has({entry})",
}
_USUAL = {"number": "10", "count": "2", "face": "5"}


class Blank(TypedDict):
    id: str
    label: str
    text: str
    """The text that the blank starts with."""
    options: list[Option]
    """Empty where a number is typed."""


class Condition(TypedDict):
    sentence: str
    formula: str
    """Like the sentence, it has each blank's id in braces."""
    blanks: list[Blank]


def has_roll(data: dict[str, Any], key: Key) -> bool:
    """Whether a formula at `key` is read after dice have been rolled."""
    if {"outcomes", "follow_ups", "results"} & set(key):
        return True
    return "steps" in key and "roll" in table_at(data, *key[: key.index("steps")])


def conditions_at(data: dict[str, Any], key: Key) -> list[Condition]:
    """Lists the conditions that make sense at `key`, and whose blanks the game can fill."""
    options = _options(data, key)
    sentences = _ABOUT_THE_SHEET
    if has_roll(data, key):
        sentences = (_ABOUT_A_DIE if "reroll" in key else _ABOUT_A_ROLL) | sentences
    return [
        Condition(sentence=sentence, formula=formula, blanks=list(_blanks(sentence, options)))
        for sentence, formula in sentences.items()
        if all(options.get(id, True) for id in _BLANK.findall(sentence))
    ]


def _blanks(sentence: str, options: dict[str, dict[str, str]]) -> Iterator[Blank]:
    for id in _BLANK.findall(sentence):
        fitting = list(options.get(id, {}).items())[:_MAX_OPTIONS]
        yield Blank(
            id=id,
            label="How many" if id == "count" else id.capitalize(),
            text=fitting[0][0] if fitting else _USUAL[id],
            options=[Option(id=option, label=label) for option, label in fitting],
        )


def _options(data: dict[str, Any], key: Key) -> dict[str, dict[str, str]]:
    """For each blank in a sentence, the texts that can fill it, each with its label."""
    found: dict[str, dict[str, str]] = {
        id: {} for id in ("value", "checkbox", "choice", "entry", "outcome")
    }
    for id, definition in Names(data, key).first.items():
        spec = table_at(data, *definition)
        label, kind = title_at(definition, spec), definition[-2:-1]
        if definition == key[: len(definition)]:
            continue
        if kind == ("tables",):
            for entry, values in table_at(spec, "catalog").items():
                found["entry"][f"{id}.{entry}"] = f"{label}: {title_at((entry,), values)}"
        elif kind not in (("inputs",), ("rules",), ("prompts",)):
            continue
        elif spec.get("type") == "flag":
            found["checkbox"][id] = label
        elif is_number(spec) and not {"outcomes", "like", "text"} & spec.keys():
            found["value"][id] = label
        for choice, words in table_at(spec, "choices").items():
            found["choice"][f"{id} == '{choice}'"] = f"{label}: {words}"
    if "outcomes" not in key and (roll := roll_around(data, key)):
        for outcome in table_at(data, *roll, "outcomes").values():
            found["outcome"][str(children(outcome).get("id"))] = title_at(("outcome",), outcome)
    return found
