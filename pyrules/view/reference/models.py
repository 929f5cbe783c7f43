"""The reference, as the Rules page draws it and `pyrules rulebook` writes it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.view.markdown import MarkdownNode
from pyrules.view.models.game import GameCard
from pyrules.view.models.why import Citation, Piece

ArticleKind = Literal[
    "input",
    "rule",
    "ladder",
    "modifier",
    "grid",
    "move",
    "choice",
    "table",
    "entry",
    "warning",
    "ruling",
    "example",
]


class Clause(TypedDict):
    """One line of an article. A piece's `path` is the id of the article that it names."""

    lead: str
    pieces: list[Piece]
    when: NotRequired[list[Piece]]
    nested: NotRequired[bool]
    """It belongs to the last line that is not."""


class Figures(TypedDict):
    head: list[str]
    rows: list[list[str]]
    strong: NotRequired[list[list[int]]]
    """For each row, the columns to emphasize."""


class Article(TypedDict):
    id: str
    """A value's key; for the rest, `KIND:NAME`."""
    kind: ArticleKind
    label: str
    note: str
    description: NotRequired[list[MarkdownNode]]
    """The note, read as Markdown."""
    clauses: list[Clause]
    figures: NotRequired[Figures]
    fold: NotRequired[str]
    """Where the figures are only there to be checked: what to show in their place."""
    disagrees: NotRequired[str]
    source: NotRequired[Citation]
    """Where it is not the chapter's."""
    house_rule: NotRequired[str]
    used_by: NotRequired[list[Piece]]


class Topic(TypedDict):
    """A table's articles in one chapter, or those of one kind outside tables."""

    title: str
    note: str
    articles: list[Article]
    figures: NotRequired[Figures]
    """The rows that the game supplies."""
    fold: NotRequired[str]


class Chapter(TypedDict):
    id: str
    title: str
    note: str
    source: NotRequired[Citation]
    topics: list[Topic]


class Reference(GameCard):
    key: str
    version: str
    chapters: list[Chapter]
    sources: list[Citation]
    synonyms: list[list[str]]
