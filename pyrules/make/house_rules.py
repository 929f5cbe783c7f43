"""A house rule in the editor's forms.

Its one definition is a small text that forms edit as they do a draft. The rest of the game stands
around it, to be named but not changed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NotRequired

from typing_extensions import TypedDict

from pyrules.campaign.catalogs import entry_at, own_entries
from pyrules.campaign.house_rules import (
    Subject,
    book_of,
    definition_at,
    definition_without_rule,
    rules_at,
)
from pyrules.campaign.membership import CampaignFile, game_under
from pyrules.campaign.slots import changed_slots
from pyrules.game.checking.mentions import Mentions, mentions_in
from pyrules.game.definitions import Game
from pyrules.game.reading.files import merged_data
from pyrules.game.reading.scanning import Key
from pyrules.make.captions import text_of, title_at
from pyrules.make.forms import FormField, FormView, form
from pyrules.make.random_tables import first_total
from pyrules.make.source import Source, table_at, value_at
from pyrules.make.toml_text import block_lines, key_text
from pyrules.paths import split_key
from pyrules.sheet.changes import put
from pyrules.sheet.character import house_rule_id

# Something new gets its id from its name when it is saved. Until then it has this one.
_NEW = "new_house_rule"
_FILE = "house-rule.toml"
# The dialog asks for the name itself, and a house rule has no place in the book.
_NOT_ASKED = ("label", "name", "chapter", "type")


class HouseRuleText(TypedDict):
    files: dict[str, str]
    slots: dict[str, Any]
    """What the action `house_rule` needs, to save it."""


class OpenHouseRule(HouseRuleText):
    key: list[str]
    """Where its definition is."""
    label: str
    id: NotRequired[str]
    """What `repeal` takes, if the campaign has this house rule already."""


class HouseRuleSource(Source):
    def __init__(self, files: Mapping[str, str], campaign: CampaignFile, subject: Subject) -> None:
        super().__init__(files)
        self.campaign, self.subject = campaign, subject
        self.key = _key_of(subject)
        self._around = game_under(campaign)

    @cached_property
    def data(self) -> dict[str, Any]:
        definition = table_at(merged_data(self._within_limits), *self.key)
        return put(dict(self._around.spec), self.key, definition)

    @cached_property
    def mentions(self) -> Mentions:
        return mentions_in(self.data, self._around.functions)

    def with_files(self, files: Mapping[str, str]) -> Source:
        return self if files == self.files else HouseRuleSource(files, self.campaign, self.subject)

    def text_after(self, edited: Source) -> HouseRuleText:
        before, after = (table_at(data, *self.key) for data in (self._around.spec, edited.data))
        return HouseRuleText(files=edited.files, slots=changed_slots(before, after))


def open_house_rule(campaign: CampaignFile, subject: Subject) -> OpenHouseRule:
    game, key, entry = game_under(campaign), _key_of(subject), entry_at(subject["key"])
    now = table_at(game.spec, *key) if entry else definition_at(game.spec, subject["key"])
    definition = _starter(game, subject) if key[-1] == _NEW else now
    if isinstance(results := definition.get("results"), dict):
        # JavaScript moves integer keys to the front of an object, so restore the order of totals.
        in_order = sorted(results.items(), key=lambda each: first_total(each[0]))
        definition = definition | {"results": dict(in_order)}
    text = "\n".join([f"[{key_text(key)}]", *block_lines(definition), ""])
    opened = OpenHouseRule(
        files={_FILE: text},
        slots=changed_slots(now, definition),
        key=list(key),
        label="" if key[-1] == _NEW else title_at(key, now),
    )
    id = house_rule_id(subject["key"])
    if entry and entry[1] in own_entries(campaign, entry[0]):
        opened["id"] = subject["key"]
    elif not entry and (rule := campaign.get("house_rules", {}).get(id)):
        opened["id"], opened["label"] = id, rule["label"]
    return opened


def house_rule_form(source: HouseRuleSource, key: Key, query: str = "") -> FormView:
    """The editor's form, kept within the definition, and with what the book has beside it."""
    root, subject_key = source.key, source.subject["key"]
    view = form(source, key if key[: len(root)] == root else root, query)
    view["trail"] = [link for link in view["trail"] if len(link["key"]) >= len(root)]
    if view["trail"] and root[-1] == _NEW:
        view["trail"][0]["label"] = "The rule"
    if tuple(view["key"]) == root:
        parts = view["parts"]
        view["parts"] = [
            p for p in parts if "field" not in p or p["field"]["key"][-1] not in _NOT_ASKED
        ]
        view["title"], view["help"], view["id"], view["removable"] = "", "", "", False
    if entry_at(subject_key):
        book = table_at(book_of(source.campaign), *root)
    else:
        book = definition_without_rule(source.campaign, subject_key)
    for field in _fields(view) if book else ():
        was = text_of(value_at(book, tuple(field["key"][len(root) :])))
        if was != field["text"]:
            field["was"] = was
    return view


def _fields(view: FormView) -> Iterator[FormField]:
    return (part["field"] for part in view["parts"] if "field" in part)


def _key_of(subject: Subject) -> Key:
    *place, id = split_key(subject["key"])
    return (*place, id or _NEW)


def _starter(game: Game, subject: Subject) -> dict[str, Any]:
    kind = _key_of(subject)[-2]
    if kind == "modifiers":
        return {"to": subject.get("aim", ""), "add": ""}
    if kind == "moves":
        return {"results": []}
    if kind != "rules":
        return {}
    starter: dict[str, Any] = {"formula": "", **({"type": "dice"} if subject.get("roll") else {})}
    # It starts with the tags that most values of its type have, so modifiers of those reach it.
    cells = rules_at(game, _key_of(subject)).cells.values()
    alike = [c for c in cells if c.type.kind == starter.get("type", "number")]
    counts = Counter(tag for cell in alike for tag in cell.tags)
    tags = [tag for tag, count in counts.items() if 2 * count > len(alike)]
    return starter | {"tags": tags} if tags else starter
