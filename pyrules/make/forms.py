"""The form for any part of a draft, laid out from the schema."""

from itertools import islice
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.game.definitions import in_words
from pyrules.game.kinds import key_within, table_name
from pyrules.game.reading.scanning import Key
from pyrules.letters import plain_letters
from pyrules.make.candidates import candidates
from pyrules.make.captions import label_at, summary_of, text_of, title_at
from pyrules.make.keywords import Keyword, is_row, keyword_at, value_of_input
from pyrules.make.outlines import outline_of
from pyrules.make.random_tables import is_results, totals_at
from pyrules.make.references import definition_key
from pyrules.make.source import Source, table_at, value_at
from pyrules.make.starters import Starter, starters_for
from pyrules.view.models.game import Option

MAX_LISTED = 12
"""How many items of a list are shown inside the form around it."""
MAX_LISTED_ALONE = 100

# They stay under More even when they are written.
_SELDOM_CHANGED = ("format", "chapter", "renames", "renamed", "type")
_CONDITIONS = ("when", "where", "shown", "emphasize", "requires")
_FLAGS = [Option(id="true", label="Yes"), Option(id="false", label="No")]


class FormField(TypedDict):
    key: list[str]
    label: str
    help: str
    kind: Literal["formula", "name", "line", "prose", "number", "flag", "choice", "any"]
    text: str
    placeholder: str
    is_condition: bool
    was: NotRequired[str]
    """What the game has, where a house rule has changed that."""
    options: list[Option]
    """For a flag or a choice, the only valid values. For anything else, suggestions."""


class FormLink(TypedDict):
    key: list[str]
    label: str
    summary: str


class FormStarter(TypedDict):
    label: str
    lines: str
    """What it asks for besides a name, one to a line."""
    view: str
    """The view of the sheet in which it appears, if any."""
    asks: Literal["name", "value", "lines", "nothing"]
    """What is needed to add it."""


class FormList(TypedDict):
    key: list[str]
    label: str
    help: str
    items: list[FormField | FormLink]
    totals: NotRequired[list[str]]
    """For a random table, the totals that give each item."""
    catalog_of: NotRequired[str]
    """For a catalog, its table as a spreadsheet's requests name it."""
    total: int
    ordered: bool
    options: list[Option]
    """For a list of names, those that fit and are not in it yet."""
    starters: list[FormStarter]
    opens: bool
    """Whether a new item opens a form of its own."""
    has_ids: bool
    """Whether its items have ids, and so can be renamed."""


class FormPart(TypedDict):
    """A field, a list or a link to another form."""

    common: bool
    field: NotRequired[FormField]
    list: NotRequired[FormList]
    link: NotRequired[FormLink]


class FormView(TypedDict):
    key: list[str]
    title: str
    help: str
    model: str
    """Its section in the reference of keys. A list has that of its items."""
    trail: list[FormLink]
    """The forms that lead to this one."""
    parts: list[FormPart]
    id: str
    """It is empty for something that has no id, and so can't be renamed."""
    removable: bool


def form(source: Source, key: Key, query: str = "") -> FormView:
    """The form at `key` or, if that is gone, the nearest around it. `query` narrows a list."""
    data = source.data
    while key and not _has_form(data, key):
        key = key[:-1]
    keyword, value = keyword_at(data, key), value_at(data, key)
    id = _id_at(data, key)
    if keyword.kind == "record":
        parts = _parts(data, keyword, key, has_id=bool(id))
    else:
        parts = [FormPart(common=True, list=_list(data, keyword, key, MAX_LISTED_ALONE, query))]
    # A list is drawn inside the form that holds it, so the trail skips it.
    records = (key[:at] for at in range(len(key)) if keyword_at(data, key[:at]).kind == "record")
    is_explained = key and keyword.kind == "record"
    return FormView(
        key=list(key),
        title=title_at(key, value),
        help=outline_of(keyword, value).help or keyword.help if is_explained else "",
        model=keyword.model or keyword.child("0", {}).model,
        trail=[_link(keyword_at(data, at), at, value_at(data, at)) for at in records],
        parts=parts,
        id=id,
        removable=bool(key) and value is not None,
    )


def _id_at(data: dict[str, Any], key: Key) -> str:
    definition = definition_key(data, key) if key else ()
    return definition[-1] if definition else ""


def _has_form(data: dict[str, Any], key: Key) -> bool:
    """An item of a list or a map must exist. A keyword has a form even before it is written."""
    outer = keyword_at(data, key[:-1])
    is_keyword = key[-1] in outer.keys and (len(key) == 1 or _has_form(data, key[:-1]))
    return keyword_at(data, key).holds_more and (is_keyword or value_at(data, key) is not None)


def _parts(data: dict[str, Any], record: Keyword, key: Key, has_id: bool) -> list[FormPart]:
    """The outline's keys come first, then those that are required or written, then the rest."""
    # A record with more keys than this has mistakes, which are marked elsewhere.
    spec = dict(islice(table_at(data, *key).items(), MAX_LISTED_ALONE))
    outline = outline_of(record, spec)
    columns = table_at(data, *key[:-2], "inputs") if is_row(key) else ()
    leading = [name for name in outline.first.split() if name in record.keys]
    leading[1:1] = columns
    if body := next((name for name in ("cases", "text") if name in spec), None):
        leading = [body if name == "formula" else name for name in leading]
    written = [name for name in (*record.required, *spec) if name not in _SELDOM_CHANGED]
    common = dict.fromkeys((*leading, *written))
    others = record.keys if outline.others is None else outline.others.split()
    return [
        _part(data, record.child(name, spec.get(name)), (*key, name), name in common)
        for name in common | dict.fromkeys((*others, *spec))
        if not (name == "id" and has_id)
    ]


def _part(data: dict[str, Any], keyword: Keyword, key: Key, common: bool) -> FormPart:
    if keyword.kind == "record":
        return FormPart(common=common, link=_link(keyword, key, value_at(data, key)))
    if keyword.holds_more:
        return FormPart(common=common, list=_list(data, keyword, key, MAX_LISTED))
    owner = table_at(data, *key[:-1])
    if key[-1] in ("default", "start") and keyword.kind == "any":
        keyword = Keyword(keyword.schema | value_of_input(owner))
    field = _field(keyword, key, owner.get(key[-1]))
    if key[-1] in ("label", "name") and (id := _id_at(data, key[:-1])):
        field["placeholder"] = in_words(id)
    for kind in ("inputs", "rules") if is_row(key[:-1]) else ():
        if column := table_at(data, *key[:-3], kind, key[-1]):
            field["label"] = title_at(key, column)
    field["options"] = field["options"] or candidates(data, key)
    return FormPart(common=common, field=field)


def _field(keyword: Keyword, key: Key, value: object) -> FormField:
    kind: Any = keyword.kind
    if kind == "any" and {"requires", "grants"} & set(key[-2:]):
        kind = "formula"  # The schema leaves these open, since they take several forms.
    options = [Option(id=id, label=in_words(id)) for id in keyword.options]
    return FormField(
        key=list(key),
        label=label_at(key),
        help=keyword.help,
        kind=kind,
        text=text_of(value),
        placeholder="",
        is_condition=kind == "formula" and _is_condition(key),
        options=_FLAGS if kind == "flag" else options,
    )


def _is_condition(key: Key) -> bool:
    return key[-1].endswith(_CONDITIONS) or key[-2:-1] in (("reroll",), ("requires",))


def _list(data: dict[str, Any], keyword: Keyword, key: Key, most: int, query: str = "") -> FormList:
    wanted, held = plain_letters(query.strip()), table_at(data, *key)
    found = [
        (name, each)
        for name, each in held.items()
        if not wanted or wanted in plain_letters(f"{name} {title_at((*key, name), each)}")
    ]
    items: list[FormField | FormLink] = []
    for name, each in found[:most]:
        inner = keyword.child(name, each)
        item = (_link if inner.holds_more else _field)(inner, (*key, name), each)
        # A choice or a tag is labelled by its id, since its field holds its label.
        if keyword.kind == "map" and not inner.holds_more:
            item["label"] = f"Result for {name}" if is_results(key) else name
        items.append(item)
    new = keyword.child("0")
    is_named = keyword.kind == "map" or bool({"id", "title"} & set(new.keys))

    def asks(starter: Starter) -> Literal["name", "value", "lines", "nothing"]:
        if is_results(key):
            return "lines"
        if is_named:
            return "name"
        return "value" if starter.is_typed and not new.holds_more else "nothing"

    view = FormList(
        key=list(key),
        label=label_at(key),
        help=keyword.help or new.help,
        items=items,
        total=len(found),
        ordered=(keyword.kind == "list" and key[-1] != "grants")
        or key_within(key) == ("creation",),
        options=[option for option in candidates(data, key) if option["id"] not in held.values()],
        starters=[
            FormStarter(label=each.label, lines=each.lines, view=each.layout, asks=asks(each))
            for each in starters_for(new)
        ],
        opens=new.holds_more,
        has_ids=key[-1] in ("choices", "tags") and keyword.takes_ids,
    )
    if key[-1] == "catalog" and is_row((*key, "")):
        view["catalog_of"] = table_name(key)
    if is_results(key):
        view["opens"] = False
        view["totals"] = [totals_at(data, tuple(item["key"])) for item in items]
    return view


def _link(keyword: Keyword, key: Key, value: object) -> FormLink:
    return FormLink(
        key=list(key), label=title_at(key, value), summary=summary_of(keyword, value or {})[:120]
    )
