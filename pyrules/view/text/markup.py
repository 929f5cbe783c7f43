"""What the formats share: every text passes through `escape`, on one line."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar
from urllib.parse import quote

from pyrules.view.text.document import (
    Block,
    Bullets,
    Facts,
    Heading,
    Line,
    Paragraph,
    Span,
    Table,
    Widget,
)

# Line breaks, which would end a cell; other controls; and the marks that reorder what follows.
_BREAKS = re.compile(" *[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+ *")


def entity(found: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in found[0])


class Markup(ABC):
    """A format. Its class constants are templates around text that is escaped already."""

    STYLES: ClassVar[dict[str, str]]
    PARAGRAPH = "{}"
    BULLET = "- {}"
    BULLETS = "{}"
    BETWEEN = "\n\n"

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def heading(self, level: int, text: str, anchor: str) -> str: ...

    @abstractmethod
    def link(self, text: str, address: str) -> str: ...

    @abstractmethod
    def table(self, head: list[str], rows: list[list[str]]) -> str: ...

    def facts(self, pairs: list[tuple[str, str]]) -> str:
        strong = self.STYLES["strong"].format
        return self.PARAGRAPH.format(" · ".join(f"{label} {strong(v)}" for label, v in pairs))

    def widget(self, label: str, token: str) -> str:
        return ""

    def write(self, blocks: Iterable[Block]) -> str:
        return self.BETWEEN.join(filter(None, map(self.block, blocks)))

    def block(self, block: Block) -> str:
        match block:
            case Heading(level, text, anchor):
                return self.heading(level, self.text(text), anchor)
            case Paragraph(line):
                return self.PARAGRAPH.format(self.line(line).strip())
            case Bullets(lines):
                items = (self.BULLET.format(self.line(line).strip()) for line in lines)
                return self.BULLETS.format("\n".join(items))
            case Facts(pairs):
                return self.facts([(self.text(k), self.text(v) or "–") for k, v in pairs])
            case Table(head, rows):
                cells = [[self.span(cell).strip() for cell in row] for row in rows]
                return self.table([self.text(title) for title in head], cells)
            case Widget(label, token):
                return self.widget(self.text(label), token)

    def text(self, text: str) -> str:
        return self.escape(_BREAKS.sub(" ", text).strip())

    def line(self, line: Line) -> str:
        return "".join(map(self.span, line))

    def span(self, span: Span) -> str:
        # Emphasis can't begin or end with a space, so the spaces stay outside.
        if not (text := self.text(span.text)):
            return " " if span.text else ""
        if span.link:
            text = self.link(text, quote(span.link, safe="%/:?#=&@+,;"))
        if span.style:
            text = self.STYLES[span.style].format(text)
        before = " " if span.text[0].isspace() else ""
        after = " " if span.text[-1].isspace() else ""
        return before + text + after
