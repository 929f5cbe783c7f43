"""Markdown as a tree for the page to draw. It never becomes HTML, so users' text stays text."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NotRequired, cast, get_args

from typing_extensions import TypedDict

from pyrules.limits import MAX_MARKDOWN_PARTS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

NodeType = Literal[
    "paragraph",
    "heading",
    "bullet_list",
    "ordered_list",
    "list_item",
    "blockquote",
    "code_block",
    "hr",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
    "text",
    "strong",
    "em",
    "s",
    "code_inline",
    "link",
    "break",
]

_DEEPEST = 20
# A block's opening, its content and its close.
_TOKENS_A_PART = 3
# Escaping makes one character of an address as many as twelve.
_ADDRESS_GROWTH = 12
_TYPES = {name: name for name in get_args(NodeType)} | {
    "fence": "code_block",
    "softbreak": "break",
    "hardbreak": "break",
}


class MarkdownNode(TypedDict):
    type: NodeType
    text: NotRequired[str]
    href: NotRequired[str]
    """Always http or https."""
    level: NotRequired[int]
    start: NotRequired[int]
    children: NotRequired[list["MarkdownNode"]]


class _TooLargeError(Exception):
    """The tree would be out of proportion to its text."""


class _BoundedTokens(list["Token"]):
    """Stops the parser early, since it pads every row of a table to the width of the first."""

    def __init__(self, most: int) -> None:
        self._most = most

    def append(self, token: "Token") -> None:
        if len(self) >= self._most:
            raise _TooLargeError
        super().append(token)


def markdown_nodes(text: str) -> list[MarkdownNode]:
    """The tree or, where that would be out of proportion to the text, the text as it was typed."""
    try:
        return _tree(_tokens(text)) if text.strip() else []
    except _TooLargeError:
        return [{"type": "code_block", "text": text}]


def _tokens(text: str) -> list["Token"]:
    tokens = list(_flat(_parser().parse(text)))
    parts = sum(token.nesting >= 0 for token in tokens)
    # A reference repeats its address at each use.
    addresses = sum(len(str(token.attrs.get("href", ""))) for token in tokens)
    if parts > _most_parts(text) or addresses > _ADDRESS_GROWTH * len(text):
        raise _TooLargeError
    return tokens


def _most_parts(text: str) -> int:
    """An item of a list is up to three parts, and takes two characters."""
    return min(2 * len(text) + 10, MAX_MARKDOWN_PARTS)


def _bound_tokens(state: "StateCore") -> None:
    state.tokens = _BoundedTokens(_TOKENS_A_PART * _most_parts(state.src))


def _tree(tokens: Sequence["Token"]) -> list[MarkdownNode]:
    top: list[MarkdownNode] = []
    parents = [top]
    for token in tokens:
        if token.nesting < 0:
            parents.pop()
        elif token.nesting == 0:
            kind = cast(NodeType, _TYPES.get(token.type, "text"))  # A picture shows its words.
            if token.content or kind != "text":
                parents[-1].append({"type": kind, "text": token.content})
        elif (node := _open_node(token)) and len(parents) < _DEEPEST:
            parents[-1].append(node)
            parents.append(node["children"])
        else:
            parents.append(parents[-1])
    return top


def _flat(tokens: Sequence["Token"]) -> Iterator["Token"]:
    for token in tokens:
        yield from token.children or () if token.type == "inline" else (token,)


def _open_node(token: "Token") -> MarkdownNode | None:
    """None where only its content is shown: a tight list's paragraph, a link that isn't safe."""
    node = MarkdownNode(type=cast(NodeType, token.type.removesuffix("_open")), children=[])
    if node["type"] == "heading":
        node["level"] = int(token.tag[1])
    elif node["type"] == "ordered_list":
        node["start"] = int(token.attrs.get("start", 1))
    elif node["type"] == "link":
        node["href"] = str(token.attrs["href"])
        return node if node["href"].lower().startswith(("http://", "https://")) else None
    return None if token.hidden else node


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.core.ruler.before("block", "bound_tokens", _bound_tokens)
    return parser
