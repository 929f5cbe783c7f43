"""A catalog, as a player picks from it."""

from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.view.markdown import MarkdownNode
from pyrules.view.models.why import Citation


class PickerItem(TypedDict):
    id: str
    name: str
    summary: str
    unmet: list[str]
    """Why the character doesn't meet its requirements. It can be taken all the same."""
    taken: bool
    house_rule: NotRequired[str]


class FacetOption(TypedDict):
    id: str
    label: str
    count: int
    """How many entries have it, of those that the search and the other facets leave."""


class Facet(TypedDict):
    id: str
    """A column, `tags` or `source`."""
    label: str
    options: list[FacetOption]


class PickerPage(TypedDict):
    total: int
    entries: list[PickerItem]
    facets: list[Facet]


class PickerField(TypedDict):
    label: str
    text: str


class OptionView(TypedDict):
    """One of the things to choose from, in creation or in a choice."""

    id: str
    name: str
    summary: str
    taken: bool


class PickerChange(TypedDict):
    label: str
    before: str
    after: str


class PickerEntry(PickerItem):
    description: list[MarkdownNode]
    fields: list[PickerField]
    tags: list[str]
    source: Citation | None
    grants: list[str]
    """The entries and moves that come with it."""
    changes: list[PickerChange]
    """What picking it would do to this sheet."""
