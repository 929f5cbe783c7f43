"""The forms of a game file's keys, which the editor and house rules share."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.campaign.house_rules import Subject
from pyrules.campaign.membership import CampaignFile, checked
from pyrules.make import completion, forms, removing
from pyrules.make.actions import DraftEdit, EditedKey, FormKey, apply_edit
from pyrules.make.conditions import Condition, conditions_at
from pyrules.make.draft import Files
from pyrules.make.functions import FunctionExample, function_examples
from pyrules.make.house_rules import (
    HouseRuleSource,
    HouseRuleText,
    OpenHouseRule,
    house_rule_form,
    open_house_rule,
)
from pyrules.make.source import Source
from pyrules.schema import TaggedBy, closed
from pyrules.sheet.character import Label
from pyrules.view.models.game import Option


@closed
class HouseRuleRequest(TypedDict):
    campaign: CampaignFile
    subject: Subject


@closed
class FormSource(TypedDict):
    files: Files
    house_rule: NotRequired[HouseRuleRequest]
    """If set, `files` hold only that house rule's definition. Otherwise they are a draft."""


@closed
class KeyFormRequest(FormSource):
    key: FormKey
    query: NotRequired[Label]


@closed
class FieldRequest(FormSource):
    key: EditedKey
    before: NotRequired[str]
    """The field's text up to the cursor."""


class FormulaHelp(TypedDict):
    conditions: list[Condition]
    functions: list[FunctionExample]


@closed
class RemovalRequest(FormSource):
    key: EditedKey
    instead: Label
    """The id of what is to take its place, if anything."""


class RemovalView(TypedDict):
    removed: list[str]
    repointed: list[str]
    replacements: list[Option]


@closed
class HouseRuleEditRequest(TypedDict):
    files: Files
    house_rule: HouseRuleRequest
    edit: Annotated[DraftEdit, TaggedBy("do")]


class HouseRuleEdited(HouseRuleText):
    key: list[str]
    """What it made or changed."""


@operation
def form(request: KeyFormRequest) -> forms.FormView:
    source, key, query = _source(request), tuple(request["key"]), request.get("query", "")
    if isinstance(source, HouseRuleSource):
        return house_rule_form(source, key, query)
    return forms.form(source, key, query)


@operation
def suggest(request: FieldRequest) -> list[completion.FieldSuggestion]:
    data, key = _source(request).data, tuple(request["key"])
    return completion.in_field(data, key, request.get("before", ""))


@operation
def formula_help(request: FieldRequest) -> FormulaHelp:
    data, key = _source(request).data, tuple(request["key"])
    return FormulaHelp(conditions=conditions_at(data, key), functions=function_examples(data))


@operation
def removal(request: RemovalRequest) -> RemovalView:
    """What removing something would do."""
    source, key = _source(request), tuple(request["key"])
    _, removed, repointed = removing.remove(source, key, request["instead"])
    others = removing.replacements(source, key) if removed and not request["instead"] else {}
    options = [Option(id=id, label=label) for id, label in others.items()]
    return RemovalView(removed=removed, repointed=repointed, replacements=options)


@operation
def house_rule(request: HouseRuleRequest) -> OpenHouseRule:
    return open_house_rule(checked(request["campaign"]), request["subject"])


@operation
def edit_house_rule(request: HouseRuleEditRequest) -> HouseRuleEdited:
    source = _house_rule_source(request["files"], request["house_rule"])
    edited, _, key = apply_edit(source, request["edit"])
    return HouseRuleEdited(key=list(key), **source.text_after(edited))


def _source(request: FormSource) -> Source:
    if "house_rule" in request:
        return _house_rule_source(request["files"], request["house_rule"])
    return Source.of(request["files"])


def _house_rule_source(files: dict[str, str], about: HouseRuleRequest) -> HouseRuleSource:
    return HouseRuleSource(files, checked(about["campaign"]), about["subject"])
