"""A game's reference as a document."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pyrules.view.models.why import Citation, Piece
from pyrules.view.reference.models import Article, Chapter, Clause, Figures, Reference
from pyrules.view.text.document import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Span,
    Table,
    Widget,
    plain,
)
from pyrules.view.text.markdown import markdown_blocks


def rulebook_document(book: Reference, calculators: Mapping[str, str] = {}) -> list[Block]:
    """`calculators` has an embed's token for some of the articles' ids."""
    blocks: list[Block] = [Heading(1, book["title"]), *plain(book["tagline"], "soft")]
    blocks += plain(book["credit"])
    chapters = book["chapters"]
    blocks.append(Bullets([[Span(c["title"], link=f"#{_anchor(c['id'])}")] for c in chapters]))
    for chapter in chapters:
        blocks += _chapter(chapter, calculators)
    if book["sources"]:
        blocks += [Heading(2, "Sources"), Bullets([[_cite(s)] for s in book["sources"]])]
    made = f"Written by pyrules from version {book['version']} of the game’s definitions."
    return blocks + plain(made, "soft")


def words(pieces: Iterable[Piece], *, linked: bool = True) -> Iterator[Span]:
    for piece in pieces:
        path = piece.get("path") if linked else None
        yield Span(piece["text"], link=f"#{_anchor(path)}" if path else "")
        if "value" in piece:
            yield Span(f" {piece['value']}", "strong")


def _anchor(id: str) -> str:
    return re.sub("[^a-z0-9_]+", "-", id).strip("-")


def _chapter(chapter: Chapter, calculators: Mapping[str, str]) -> Iterator[Block]:
    yield Heading(2, chapter["title"], _anchor(chapter["id"]))
    yield from plain(chapter["note"])
    if "source" in chapter:
        yield Paragraph([Span("Source: "), _cite(chapter["source"])])
    for topic in chapter["topics"]:
        yield Heading(3, topic["title"])
        yield from plain(topic["note"])
        if "figures" in topic:
            yield from [*plain(f"{topic['fold']}:"), _table(topic["figures"])]
        for article in topic["articles"]:
            yield from _article(article)
            if token := calculators.get(article["id"]):
                yield Widget(f"Try it: {article['label']}", token)


def _article(article: Article) -> Iterator[Block]:
    yield Heading(4, article["label"], _anchor(article["id"]))
    for lead, text in (
        ("House rule: ", article.get("house_rule")),
        ("The book disagrees with itself. ", article.get("disagrees")),
    ):
        if text:
            yield Paragraph([Span(lead, "strong"), Span(text)])
    yield from (
        markdown_blocks(article["description"])
        if "description" in article
        else plain(article["note"])
    )
    lines = [list(_clause(clause)) for clause in article["clauses"]]
    if "source" in article:
        lines.append([Span("Source: ", "soft"), _cite(article["source"])])
    if lines:
        yield Bullets(lines)
    if "figures" in article:
        yield _table(article["figures"])


def _clause(clause: Clause) -> Iterator[Span]:
    if clause.get("nested"):
        yield Span("↳ ", "soft")
    if lead := clause["lead"]:
        yield Span(f"{lead}: " if clause["pieces"] else lead, "strong")
    yield from words(clause["pieces"])
    if "when" in clause:
        yield from [Span(" — "), Span("when ", "soft"), *words(clause["when"])]


def _table(figures: Figures) -> Table:
    strong = figures.get("strong") or [[] for _ in figures["rows"]]
    rows = [
        [Span(text, "strong" if at in marked else "") for at, text in enumerate(row)]
        for row, marked in zip(figures["rows"], strong, strict=True)
    ]
    return Table(figures["head"], rows)


def _cite(source: Citation) -> Span:
    return Span(source["title"], link=source.get("url", ""))
