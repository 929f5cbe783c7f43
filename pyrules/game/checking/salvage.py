"""Checking the meaning of a game whose shape is wrong, so that all problems come at once."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from pyrules.errors import Problem, PyrulesError, refuse
from pyrules.formula.functions import Function
from pyrules.game.checking.assembly import assemble
from pyrules.game.checking.key_slips import with_advice
from pyrules.game.spec import GameSpec
from pyrules.paths import split_key
from pyrules.schema import validate

_STAND_INS = {"format": 1, "id": "game", "title": ""}
_DEFINITION = re.compile(r"(tables\.[^.]+\.)?[^.]+(\.[^.]+)?")
_MAX_ROUNDS = 5


def refuse_misshapen(data: Mapping[str, Any], functions: Mapping[str, Function]) -> None:
    """A misshapen key is cut out, so that the problems of the rest are reported with its own."""
    try:
        validate(GameSpec, data)
    except PyrulesError as error:
        rest = _problems_of_the_rest(deepcopy(dict(data)), functions)
        refuse([*map(with_advice, error.problems), *rest])


def _problems_of_the_rest(data: dict[str, Any], functions: Mapping[str, Function]) -> list[Problem]:
    damaged: set[str] = set()
    lost: set[str] = set()
    for _ in range(_MAX_ROUNDS):
        data = _STAND_INS | data
        try:
            validate(GameSpec, data)
            break
        except PyrulesError as error:
            for path in (problem.path for problem in error.problems):
                damaged.update(found[0] for found in [_DEFINITION.match(path)] if found)
                lost.update(_names(_cut(data, list(split_key(path)))))
    else:
        return []
    lost.update(split_key(definition)[-1] for definition in damaged)
    try:
        assemble(data, functions=functions, damaged=damaged)
    except PyrulesError as error:
        # Problems that the cuts themselves caused are not reported.
        return [
            problem
            for problem in error.problems
            if not any(map(problem.is_within, damaged))
            and not (problem.code == "unknown_name" and problem.subject in lost)
        ]
    return []


def _cut(data: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    """Removes as deep a key as there is on the path. Lists go whole, to keep their numbering."""
    parent, last, part = data, keys[0], data
    for key in keys:
        if isinstance(part, list) and key.isdecimal() and int(key) < len(part):
            part = part[int(key)]
        elif isinstance(part, dict) and key in part:
            parent, last, part = part, key, part[key]
        else:
            break
    return {last: parent.pop(last, None)}


def _names(cut: object) -> Iterator[str]:
    for name, part in cut.items() if isinstance(cut, dict) else ():
        yield name
        yield from _names(part)
