"""The JSON Schema of a game file, for completion in editors."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_type_hints

from typing_extensions import is_typeddict

from pyrules.game.spec import GameSpec
from pyrules.game.spec.catalogs import GrantSpec

SHORT_FOR = "shortFor"
"""Marks a plain value that is the short form of a model."""


def game_schema() -> dict[str, Any]:
    """The schema requires no top-level key, so that it fits each file of a game with several."""
    from pydantic import TypeAdapter

    schema = TypeAdapter(GameSpec).json_schema()
    del schema["required"]
    # The model leaves grants open, since the checker words their mistakes better.
    grants = TypeAdapter(list[GrantSpec]).json_schema()
    schema["$defs"] |= grants["$defs"]
    entry = schema["$defs"]["CatalogEntrySpec"]["properties"]
    entry["grants"]["items"] = {"anyOf": [{SHORT_FOR: "GrantSpec"}, grants["items"]]}
    for model in _models_in(GameSpec | GrantSpec, set()):
        keys = schema["$defs"].get(model.__name__, schema)["properties"]
        for key, help in _inherited_help(model).items():
            keys[key].setdefault("description", help)
    draft = "http://json-schema.org/draft-07/schema#"  # The latest that TOML editors read.
    return {"$schema": draft, **_as_typed(schema), "title": "A pyrules game"}


def _models_in(hint: Any, seen: set[type]) -> Iterator[type]:
    if is_typeddict(hint) and hint not in seen:
        seen.add(hint)
        yield hint
        parts = tuple(get_type_hints(hint).values())
    else:
        parts = get_args(hint)
    for part in parts:
        yield from _models_in(part, seen)


def _inherited_help(model: type) -> dict[str, str]:
    """Collects the help of inherited keys, since pydantic reads only a model's own docstrings."""
    found: dict[str, str] = {}
    for base in filter(is_typeddict, getattr(model, "__orig_bases__", ())):
        found |= _inherited_help(base) | _own_help(base)
    return found


@cache
def _own_help(model: Any) -> dict[str, str]:
    from pydantic import TypeAdapter

    # Wrap the model in a list, since pydantic takes no `config` for a model itself.
    schema = TypeAdapter(list[model], config={"use_attribute_docstrings": True}).json_schema()
    keys = schema["$defs"][model.__name__]["properties"]
    return {key: rule["description"] for key, rule in keys.items() if "description" in rule}


def _as_typed(schema: Any) -> Any:
    """The schema for what people type, where a number needs no quotes to be text or a formula."""
    if isinstance(schema, list):
        return [_as_typed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    typed = {key: _as_typed(part) for key, part in schema.items()}
    if typed.get("type") == "string" and not {"pattern", "enum"} & typed.keys():
        typed["type"] = ["string", "number"]
    if "patternProperties" in typed:
        typed["additionalProperties"] = False
    return typed
