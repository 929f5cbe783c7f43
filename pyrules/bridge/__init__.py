"""The one entry for the page: `handle(json) -> json`.

A request is `{"op": "TOPIC.NAME", "request": {...}}`, and a reply is `{"ok": ...}` or
`{"problems": [{"message": ..., "path": ..., "code": ...}]}`. A topic is a module of this package,
imported when it is first asked for. Operations keep no state that matters, so the page may end the
worker at any time and ask again.
"""

import json
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, NotRequired, TypeVar, get_type_hints

from typing_extensions import TypedDict

from pyrules.errors import Problem, PyrulesError, quoted
from pyrules.game.references import recall_games, with_games, with_references
from pyrules.schema import closed, parse_json, validate
from pyrules.sheet.values.work import one_job

Function = TypeVar("Function", bound=Callable[[Any], object])

LATEST = "$latest"
"""The key under which the store supplies the documents that a character refers to."""


@closed
class Envelope(TypedDict):
    op: str
    request: Any
    games: NotRequired[dict[str, Any]]
    """The imported games that the request refers to. The reply refers to them too."""


class Operation(NamedTuple):
    answer: Callable[[Any], object]
    request: type
    reply: type


_operations: dict[str, Operation] = {}


def operation(function: Function) -> Function:
    """Offer `function(request) -> reply` to the page. Its annotations are the protocol."""
    topic = function.__module__.rpartition(".")[2]
    hints = get_type_hints(function)
    _operations[f"{topic}.{function.__name__}"] = Operation(
        function, hints["request"], hints["return"]
    )
    return function


def operations() -> dict[str, Operation]:
    """Every operation by name, for the build."""
    from pkgutil import iter_modules

    for topic in iter_modules(__path__):
        import_module(f"{__name__}.{topic.name}")
    return _operations


def handle(message: str) -> str:
    try:
        envelope = validate(Envelope, parse_json(message))
        found = _find(envelope["op"])
        games = recall_games(envelope.get("games", {}))
        with one_job():
            request = with_games(envelope["request"], games)
            if LATEST in message:
                # Ordinary play doesn't need this module, so start-up leaves it out.
                from pyrules.bridge.references import follow_references

                request = follow_references(request)
            answer = found.answer(validate(found.request, request))
        reply = {"ok": with_references(answer, games) if games else answer}
    except PyrulesError as error:
        reply = {"problems": [_as_sent(problem) for problem in error.problems]}
    # pydantic-core's writer imports several modules at first use, and a player would wait.
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"), check_circular=False)


def _as_sent(problem: Problem) -> dict[str, str]:
    return {"message": problem.message, "path": problem.place, "code": problem.code}


def _find(name: str) -> Operation:
    topic = name.partition(".")[0]
    if name not in _operations and topic.isalpha() and find_spec(f"{__name__}.{topic}"):
        import_module(f"{__name__}.{topic}")
    if name not in _operations:
        raise PyrulesError(f"There is no operation {quoted(name)}.", "op")
    return _operations[name]
