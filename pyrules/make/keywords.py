"""What may stand at each place in a game file, read from the file's own schema.

Forms, completion and renaming all ask here, so a new keyword needs no change to the editor.
"""

import re
from typing import Any, Literal, NamedTuple

from pyrules.game.json_schema import SHORT_FOR, game_schema
from pyrules.game.kinds import key_within
from pyrules.game.reading.scanning import Key
from pyrules.make.source import children, table_at, value_at
from pyrules.prebuilt import prebuilt

Kind = Literal[
    "record", "map", "list", "formula", "name", "line", "prose", "number", "flag", "choice", "any"
]

_LONGEST_LINE = 500
_OR_LIST = "orList"
_ROWS = ("rows", "former_rows", "catalog")
# The schema has one type for short words and for paths, so the keys that hold words are listed.
_WORDS = {
    *("label", "title", "short", "singular", "none", "empty", "tab", "tagline", "name", "unit"),
    *("note", "version", "accent", "url", "id", "message", "otherwise", "renames", "choices"),
    *("old", "new", "kind", "yes", "no", "synonyms"),
}


def schema() -> dict[str, Any]:
    return prebuilt("game-schema", game_schema)


class Keyword(NamedTuple):
    schema: dict[str, Any]
    """Where the schema allows several forms, this is one of them, with any `$ref` followed."""
    holds_words: bool = False

    @property
    def kind(self) -> Kind:
        rule, types = self.schema, _types(self.schema)
        if "properties" in rule:
            return "record"
        if "enum" in rule or isinstance(rule.get("const"), str):
            return "choice"
        if types >= {"string", "boolean"}:
            return "formula"
        if "string" in types:
            if rule.get("maxLength", 0) > _LONGEST_LINE:
                return "prose"
            return "line" if self.holds_words else "name"
        kinds: dict[str, Kind] = {"object": "map", "array": "list", "boolean": "flag"}
        return next((kinds.get(each, "number") for each in types), "any")

    @property
    def holds_more(self) -> bool:
        return self.kind in ("record", "map", "list")

    @property
    def model(self) -> str:
        """The name of the class in `pyrules.game.spec` of a record, or of its short form."""
        if "$defs" in self.schema:
            return "GameSpec"
        return str(self.schema.get("title" if self.kind == "record" else SHORT_FOR, ""))

    @property
    def help(self) -> str:
        """The first paragraph of its docstring. The rest is left to the reference of keys."""
        first = self.schema.get("description", "").partition("\n\n")[0]
        return " ".join(re.sub("`([^`]*)`", r"“\1”", first).split())

    @property
    def options(self) -> list[str]:
        const = [self.schema["const"]] if "const" in self.schema else []
        return list(map(str, self.schema.get("enum", const)))

    @property
    def keys(self) -> list[str]:
        return list(self.schema.get("properties", ()))

    @property
    def label_key(self) -> str:
        """The key under which a record has the name that players see. Empty if it has none."""
        return next((key for key in ("label", "title", "name") if key in self.keys), "")

    @property
    def required(self) -> list[str]:
        return list(self.schema.get("required", ()))

    @property
    def takes_ids(self) -> bool:
        """Whether the keys of a map are ids, and not words or ranges."""
        return "patternProperties" in self.schema

    @property
    def is_closed(self) -> bool:
        """Whether it has only the keys of its model, and no columns."""
        return self.schema.get("additionalProperties") is False

    @property
    def may_be_empty(self) -> bool:
        return not (self.schema.get("minItems") or self.schema.get("minProperties"))

    @property
    def may_be_list(self) -> bool:
        return _OR_LIST in self.schema

    def child(self, key: str, value: object = None) -> "Keyword":
        """The keyword under `key`. If the schema allows several forms, `value` picks one."""
        rule = self.schema
        if key in rule.get("properties", ()):
            is_tag = key == "tags" and not _takes_names(rule["properties"][key])
            return Keyword(_choose_form(rule["properties"][key], value), key in _WORDS or is_tag)
        inner = [*rule.get("patternProperties", {}).values(), rule.get("additionalProperties")]
        found = next((each for each in (rule.get("items"), *inner) if isinstance(each, dict)), {})
        return Keyword(
            _choose_form(found, value), self.holds_words or (not found and key in _WORDS)
        )


def keyword_at(data: object, key: Key) -> Keyword:
    keyword, value = Keyword(schema()), data
    for depth, part in enumerate(key):
        value = value_at(value, (part,))
        if value is None and keyword.kind == "list" and not part.isdecimal():
            keyword = keyword.child("0", {})  # A header that adds to a list has no position.
        keyword = keyword.child(part, {} if value is None and depth + 1 < len(key) else value)
        if is_row(key[: depth + 1]):
            table = value_at(data, key[: depth - 1])
            keyword = _with_columns(keyword, table, formulas=key[depth - 1] == "catalog")
    return keyword


def is_row(key: Key) -> bool:
    """Whether `key` is that of a prefilled row or an entry of a catalog."""
    key = key_within(key)
    return len(key) == 4 and key[0] == "tables" and key[2] in _ROWS


def _with_columns(row: Keyword, table: object, formulas: bool) -> Keyword:
    columns: dict[str, Any] = {"name": {"type": "string"}}
    for name, column in table_at(table, "inputs").items():
        spec = children(column)
        columns[name] = {"description": str(spec.get("note", ""))} | value_of_input(spec)
    for name in table_at(table, "rules") if formulas else ():
        columns[name] = {"type": ["string", "boolean"], "description": "This entry’s own formula."}
    return Keyword(row.schema | {"properties": columns | row.schema.get("properties", {})})


def value_of_input(spec: dict[str, Any]) -> dict[str, Any]:
    """The schema of what an input can hold, if that is anything but a number."""
    if "choices" in spec:
        return {"enum": list(children(spec["choices"]))}
    if spec.get("type") == "text":
        return {"type": "string", "maxLength": _LONGEST_LINE + 1}
    return {"type": "boolean"} if spec.get("type") == "flag" else {}


def _takes_names(rule: dict[str, Any]) -> bool:
    return "pattern" in rule.get("items", {})


def _types(rule: dict[str, Any]) -> set[str]:
    types = rule.get("type", [])
    return {types} if isinstance(types, str) else set(types)


def _alternatives(rule: dict[str, Any]) -> list[dict[str, Any]]:
    if "$ref" in rule:
        return _alternatives(schema()["$defs"][rule["$ref"].rpartition("/")[2]])
    members = rule.get("anyOf", rule.get("oneOf"))
    return [each for member in members for each in _alternatives(member)] if members else [rule]


def _choose_form(rule: dict[str, Any], value: object) -> dict[str, Any]:
    alternatives = _alternatives(rule)
    shape = "object" if isinstance(value, dict) else "array" if isinstance(value, list) else ""
    plain = [each for each in alternatives if not _types(each) & {"object", "array"}]
    fitting = [each for each in alternatives if shape in _types(each)] or plain or alternatives
    chosen = fitting[0]
    if fitting is plain and len(plain) > 1:
        chosen = chosen | {"type": sorted(set().union(*map(_types, plain)))}
    elif shape and not _types(chosen):
        chosen = chosen | {"type": shape}
    if any("array" in _types(each) for each in alternatives):
        chosen = chosen | {_OR_LIST: True}
    return chosen | {key: rule[key] for key in ("description",) if key in rule}
