"""The reference of a game file's keys, written from the schema that the editor's forms read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from pyrules.errors import PyrulesError, did_you_mean, quoted
from pyrules.game.spec import GameSpec
from pyrules.make.keywords import Keyword, schema
from pyrules.make.outlines import outline_of
from pyrules.site.pages import page

_PLAIN_KINDS = {
    "formula": "formula",
    "name": "name",
    "line": "text",
    "prose": "text",
    "number": "whole number",
    "flag": "true or false",
    "any": "any value",
}


class Part(NamedTuple):
    """Something that has keys of its own, such as an input or a step."""

    record: Keyword
    holders: dict[str, list[Keyword]]
    """The keys under which it is written, each with the parts that have that key."""


def keys_text(word: str = "") -> str:
    """All of the reference as Markdown, or what it says of the parts and keys called `word`."""
    parts, wanted = _parts(), word.strip().lower()
    sections = []
    for part in parts:
        keys = _keys_in_order(part.record)
        if not wanted or wanted in (_title(part.record).lower(), *part.holders):
            sections.append(_section(part, keys))
        elif wanted in keys:
            sections.append(_section(part, [wanted]))
    if not sections:
        known = {key for part in parts for key in part.record.keys}
        raise PyrulesError(f"A game file has no key {quoted(word)}.{did_you_mean(wanted, known)}")
    return re.sub(r"\[([^]]+)\]\(#\w+\)", r"\1", "\n\n".join(sections))  # A terminal has no links.


def keys_page() -> bytes:
    """The same as a page. Each section's id is its model's name, which the editor links to."""
    parts, markdown = _parts(), MarkdownIt("commonmark", {"html": False})
    sections = "".join(
        f'<section id="{part.record.model}">'
        f"{markdown.render(_section(part, _keys_in_order(part.record)))}</section>"
        for part in parts
    )
    contents = "\n".join(sorted(f"- {_link(part.record)}" for part in parts))
    return page("pages/keys.html", contents=markdown.render(contents), sections=sections)


def _parts() -> list[Part]:
    """Each part comes after the first that holds it, so a rule is followed by its outcomes."""
    found: dict[str, Part] = {}

    def visit(record: Keyword) -> None:
        found[record.model] = Part(record, {})
        for key in _keys_in_order(record):
            for inner in _records_under(record, key):
                if inner.model not in found:
                    visit(Keyword(schema()["$defs"][inner.model]))
                found[inner.model].holders.setdefault(key, []).append(record)

    visit(Keyword(schema() | {"required": sorted(GameSpec.__required_keys__)}))
    return list(found.values())


def _keys_in_order(record: Keyword) -> list[str]:
    """Those that are required come first, and then those that a new one's form begins with."""
    leading = [*record.required, *outline_of(record, {}).first.split()]
    return [key for key in dict.fromkeys([*leading, *record.keys]) if key in record.keys]


def _forms(outer: Keyword, key: str) -> list[Keyword]:
    """Each form that the value at `key` may have: plain, a list or a table."""
    plain = outer.child(key)
    if plain.kind == "any":
        return [plain, outer.child(key, {})] if plain.model else [plain]
    forms = [plain, outer.child(key, []), outer.child(key, {})]
    return list({form.kind: form for form in forms}.values())


def _records_under(outer: Keyword, key: str) -> Iterator[Keyword]:
    for form in _forms(outer, key):
        if form.kind == "record":
            yield form
        elif form.holds_more:
            yield from _records_under(form, "0")


def _section(part: Part, keys: list[str]) -> str:
    record = part.record
    places = [
        f"`{key}` ({', '.join(dict.fromkeys(map(_link, holders)))})"
        for key, holders in part.holders.items()
    ]
    where = f"Written under {' and '.join(places)}." if places else "Written at the top of a file."
    lines = "\n".join(_key_line(record, key) for key in keys)
    return f"## {_title(record)}\n\n{_description(record)} {where}\n\n{lines}"


def _key_line(record: Keyword, key: str) -> str:
    takes = _takes(record, key) + ("; required" if key in record.required else "")
    return f"- `{key}` ({takes}): {_description(record.child(key))}"


def _takes(outer: Keyword, key: str) -> str:
    return " or ".join(map(_form_in_words, _forms(outer, key)))


def _form_in_words(form: Keyword) -> str:
    if form.kind == "record":
        return _link(form)
    if form.kind == "choice":
        return " or ".join(f"`{option}`" for option in form.options)
    if form.schema.get("const") is True:
        return "`true`"
    if not form.holds_more:
        return _PLAIN_KINDS[form.kind]
    most = form.schema.get("maxItems") or form.schema.get("maxProperties")
    shape = "list of" if form.kind == "list" else "id →" if form.takes_ids else "key →"
    return f"{shape} {_takes(form, '0')}" + (f", up to {most:,}" if most else "")


def _description(keyword: Keyword) -> str:
    return " ".join(keyword.schema.get("description", "").split())


def _title(record: Keyword) -> str:
    return " ".join(re.findall("[A-Z][a-z]*", record.model.removesuffix("Spec"))).capitalize()


def _link(record: Keyword) -> str:
    return f"[{_title(record)}](#{record.model})"
