"""Validation of files and messages against their models, with errors in plain words.

Models are TypedDicts. pydantic turns each into a core schema, which the site's build stores, so a
browser validates with pydantic-core alone and skips importing pydantic.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, cast, get_args

from pydantic_core import ErrorDetails, SchemaValidator, ValidationError, from_json
from typing_extensions import is_typeddict

from pyrules.errors import Problem, PyrulesError, did_you_mean, quoted
from pyrules.prebuilt import prebuilt

T = TypeVar("T")

Format = Literal[1, 2, 3]
"""The formats that are read. One number covers every kind of file."""
FORMAT: Literal[3] = 3
"""The one that is written."""

MAX_PROBLEMS = 50
_MOST_FETCHED = 20_000
_BOUNDS = ("greater", "less")
_MAPPING, _PLAIN = "[mapping]", "[plain]"
# By the first word of pydantic's error type, where the rest says that the kind of value is wrong.
_KINDS = {
    "dict": "a table",
    "list": "a list",
    "int": "a whole number",
    "float": "a number",
    "string": "text, in quotes",
    "bool": "true or false",
}


class Limit:
    """Constraints for `Annotated`, named as in pydantic-core: `Limit(max_length=80)`."""

    def __init__(self, **constraints: object) -> None:
        self.constraints = constraints

    def __get_pydantic_core_schema__(
        self, source: object, handler: Callable[[object], dict[str, object]]
    ) -> dict[str, object]:
        return handler(source) | self.constraints


class Expected:
    """For `Annotated`: words for what is allowed, in place of a pattern or a full list."""

    def __init__(self, words: str) -> None:
        self.words = words

    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> object:
        from pydantic_core.core_schema import custom_error_schema

        message = f"It should be {self.words}"
        return custom_error_schema(handler(source), "expected", custom_error_message=message)


class TaggedBy:
    """For `Annotated`: tells the members of a union apart by one key."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> object:
        from pydantic import Discriminator

        return handler.generate_schema(Annotated[source, Discriminator(self.key)])


class OneOf:
    """For `Annotated`: one plain error for a union, in place of one from each member.

    A mapping goes straight to the union's last member, so that its errors name their keys.
    """

    def __init__(self, expected: str) -> None:
        self.expected = expected

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> object:
        from pydantic_core.core_schema import tagged_union_schema, union_schema

        members = get_args(source)
        choices = [handler.generate_schema(member) for member in members]
        mapping = choices.pop() if is_typeddict(members[-1]) else None
        plain = union_schema(
            choices,
            auto_collapse=False,
            custom_error_type="one_of",
            custom_error_message=f"It should be {self.expected}",
        )
        return tagged_union_schema({_MAPPING: mapping, _PLAIN: plain}, _shape) if mapping else plain


class Sequenced:
    """For `Annotated`: a union of a list and a mapping, whose errors are those of the one given."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> object:
        from pydantic_core.core_schema import tagged_union_schema

        listed, mapping = map(handler.generate_schema, get_args(source))
        return tagged_union_schema({_MAPPING: mapping, _PLAIN: listed}, _shape)


def _shape(value: object) -> str:
    return _MAPPING if isinstance(value, dict) else _PLAIN


def closed(model: type[T]) -> type[T]:
    """Make a model refuse keys that it lacks, so that a misspelling is never dropped."""
    cast(Any, model).__pydantic_config__ = {
        "extra": "forbid",
        "allow_inf_nan": False,
        "coerce_numbers_to_str": True,
        "use_attribute_docstrings": True,
    }
    return model


def open_ended(model: type[T]) -> type[T]:
    """Make a model keep keys that it lacks, for its reader to judge."""
    cast(Any, closed(model)).__pydantic_config__["extra"] = "allow"
    return model


def parse_json(text: str | bytes) -> Any:
    """JSON as Python data. Unlike `json.loads`, this refuses nesting that would kill Pyodide."""
    try:
        return from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise PyrulesError(f"This is not valid JSON: {error}.", code="unreadable") from None


def validate(model: type[T], data: object, *, listing: bool = True) -> T:
    """`data` as `model`, or an error that lists what is wrong with it, or only counts that."""
    try:
        return cast(T, validator(cast(Any, model)).validate_python(data))
    except ValidationError as error:
        # Even fetching the details takes a kilobyte each.
        if not listing or error.error_count() > _MOST_FETCHED:
            raise PyrulesError(f"This has {error.error_count():,} wrong keys or values.") from None
        details = error.errors(include_url=False)[:MAX_PROBLEMS]
    schema = _core_schema(model)
    raise PyrulesError.of(dict.fromkeys(_problem(detail, schema) for detail in details))


@cache
def validator(model: type) -> SchemaValidator:
    return SchemaValidator(_core_schema(model))


def _core_schema(model: type) -> Any:
    def build() -> object:
        from pydantic import TypeAdapter

        schema = TypeAdapter(model).core_schema
        # A reference ends in its class's address, which would make each build differ from the last.
        for part in _parts(schema):
            for key in ("ref", "schema_ref"):
                if isinstance(part.get(key), str):
                    part[key] = part[key].rstrip("0123456789")
        return schema

    return prebuilt(f"{model.__module__}.{model.__name__}", build)


def _parts(schema: object) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        schema = list(schema.values())
    if isinstance(schema, list | tuple):
        for part in schema:
            yield from _parts(part)


def _keys_at(schema: object, place: list[str]) -> set[str]:
    """The keys that the model at `place` has. Suggesting another model's would mislead."""
    by_ref = {part["ref"]: part for part in _parts(schema) if isinstance(part.get("ref"), str)}

    def containers(part: object) -> Iterator[dict[str, Any]]:
        if isinstance(part, list | tuple):
            yield from (found for each in part for found in containers(each))
        elif isinstance(part, dict) and part.get("type") in ("typed-dict", "dict", "list"):
            yield part
        elif isinstance(part, dict):
            inner = [each for key, each in part.items() if key != "definitions"]
            yield from containers(by_ref.get(part.get("schema_ref", ""), inner))

    level = list(containers(schema))
    for key in place:
        inner = [
            each.get("fields", {}).get(key) or each.get("values_schema") or each.get("items_schema")
            for each in level
        ]
        level = list(containers(inner)) or level  # The tag of a union leads no deeper.
    return {key for each in level for key in each.get("fields", ())}


def _problem(detail: ErrorDetails, schema: object) -> Problem:
    place = [str(key) for key in detail["loc"] if key not in ("[key]", _MAPPING, _PLAIN)]
    path = ".".join(place)
    if detail["type"] == "extra_forbidden":
        key, keys = place[-1], _keys_at(schema, place[:-1])
        message = f"There is no key {quoted(key)} here.{did_you_mean(key, keys - {key})}"
        return Problem(message, path, "unknown_key", key)
    if detail["type"] == "missing":
        return Problem("This key is missing.", path, "missing")
    if detail["type"] == "string_pattern_mismatch" and "[a-z]" in detail["msg"]:
        marks = ", - and _" if "_-]" in detail["msg"] else " and _"
        advice = f"An id starts with a small letter and has only small letters, digits{marks}"
        return Problem(f"{advice}, unlike {quoted(detail['input'])}.", path)
    kind, _, fault = detail["type"].partition("_")
    given = detail["input"]
    shown = f", not {quoted(given)}" if isinstance(given, str | float) else ""
    if kind in _KINDS and fault in ("type", "parsing", "from_float"):
        return Problem(f"This should be {_KINDS[kind]}{shown}.", path, "wrong_type", kind)
    if detail["type"].endswith("too_long"):
        most = f"{detail['ctx']['max_length']:,} {'characters' if kind == 'string' else 'entries'}"
        return Problem(f"This can have up to {most}.", path, "too_large")
    expected = re.sub(r"^\w+ should", "This should", detail["msg"]).replace(" after validation", "")
    return Problem(f"{expected}{shown}.", path, "out_of_range" if kind in _BOUNDS else "invalid")


def as_dict(value: object) -> dict[str, Any]:
    """For data that is not validated yet: whatever is no dictionary holds nothing."""
    return value if isinstance(value, dict) else {}
