"""A catalog's entries, in words."""

from collections.abc import Iterator

from pyrules.game.definitions import CatalogEntry, Game, Rule
from pyrules.paths import Row
from pyrules.view.catalog_index import catalog_index
from pyrules.view.game import non_empty
from pyrules.view.markdown import markdown_nodes
from pyrules.view.models.why import Citation, Piece
from pyrules.view.reference.articles import article, case_clauses, mentions, move_article
from pyrules.view.reference.clauses import clause, formula_words, indent
from pyrules.view.reference.models import Article, Clause
from pyrules.view.reference.steps import operation_clause


def entry_articles(game: Game, most_markdown: float) -> Iterator[tuple[str, Article]]:
    """Each with its table. Descriptions past `most_markdown` characters in all stay as typed."""
    for name, table in game.tables.items():
        for entry in table.catalog.values():
            clauses = _clauses(game, entry)
            made = article(game, f"entry:{entry.key}", "entry", entry.about, clauses)
            if entry.about.source and "source" not in made:
                made["source"] = Citation(title=entry.about.source)
            made["note"] = entry.description
            if (most_markdown := most_markdown - len(entry.description)) >= 0:
                made.update(non_empty(description=markdown_nodes(entry.description)))
            yield name, made


def _clauses(game: Game, entry: CatalogEntry) -> Iterator[Clause]:
    fields = catalog_index(game, entry.key.table).fields(entry)
    yield from (clause(label, text) for label, text in fields)
    if entry.tags:
        yield clause("Tags", ", ".join(entry.tags))
    for cell in entry.cells.values():
        if isinstance(cell.origin, Rule):
            yield from (c | {"lead": cell.about.label} for c in case_clauses(game, cell.origin))
    yield from (clause("Requires", formula_words(game, each.when)) for each in entry.requires)
    targets: dict[str, list[str]] = {}
    for key, modifier in entry.modifiers:
        targets.setdefault(modifier.id, []).append(key)
    for id, modifier in {modifier.id: modifier for _, modifier in entry.modifiers}.items():
        effect = operation_clause(game, modifier.operation, modifier.amount, [])
        words = f": {effect['lead'].lower()} ", effect["pieces"]
        when = formula_words(game, modifier.when)
        yield clause("Grants", mentions(game, targets[id]), *words, when=when)
    for grant in entry.grants:
        yield clause("Grants", _mention(game, grant.entry), when=formula_words(game, grant.when))
    for asked in entry.choices:
        choice = Piece(text=game.choices[asked.choice].about.label, path=f"choice:{asked.choice}")
        yield clause("You choose", [choice], when=formula_words(game, asked.when))
    for move in entry.moves.values():
        yield clause("Move", move.about.label)
        yield from indent(move_article(game, "", move)["clauses"])


def _mention(game: Game, key: Row) -> list[Piece]:
    return [Piece(text=game.tables[key.table].catalog[key.id].name, path=f"entry:{key}")]
