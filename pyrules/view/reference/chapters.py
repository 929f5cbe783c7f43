"""Puts a game's articles in reading order."""

from collections.abc import Iterator
from math import inf
from typing import Any

from pyrules.formula.printing import on_kind
from pyrules.formula.values import Row
from pyrules.game.definitions import About, Game, Modifier
from pyrules.paths import parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import value_text
from pyrules.sheet.values.work import one_job
from pyrules.view.game import game_card, non_empty
from pyrules.view.reference import articles
from pyrules.view.reference.choices import choice_article
from pyrules.view.reference.entries import entry_articles
from pyrules.view.reference.examples import example_articles
from pyrules.view.reference.models import Article, Chapter, Figures, Reference, Topic
from pyrules.view.reference.rolls import formulas_of
from pyrules.view.why import citation

# In order. The tables come after the first.
_TOPICS = {
    "input": "What you fill in",
    "rule": "Rules",
    "ladder": "Rules",
    "modifier": "Rules",
    "grid": "Rules",
    "warning": "Rules",
    "move": "Moves",
    "choice": "Choices",
    "table": "Random tables",
    "ruling": "Rulings",
    "example": "Examples",
}
_CATALOG = "catalog of "
_MOST_USERS = 12


@one_job()
def reference(game: Game, most_markdown: float = inf) -> Reference:
    listed = game.spec.get("chapters", {})
    places: dict[str, dict[str, list[Article]]] = {id: {} for id in [*listed, ""]}
    for chapter, table, article in _place_articles(game):
        topics = places[chapter if chapter in listed else ""]
        topics.setdefault(table or _TOPICS[article["kind"]], []).append(article)
    for table, article in entry_articles(game, most_markdown):
        chapter = game.tables[table].about.chapter
        topics = places[chapter if chapter in listed else ""]
        topics.setdefault(_CATALOG + table, []).append(article)
    return Reference(
        **game_card(game),
        key=game.key,
        version=game.version,
        chapters=[
            *(_chapter(game, id, topics) for id, topics in places.items() if topics),
            *(
                _kind_chapter(game, kind, most_markdown)
                for kind in (game.kinds or game.refers_to).values()
            ),
        ],
        sources=list(game.spec.get("sources", {}).values()),
        synonyms=game.spec.get("synonyms", []),
    )


def _kind_chapter(game: Game, kind: Game, most_markdown: float) -> Chapter:
    """All the rules of another kind of sheet, under ids that are none of this one's."""
    shared = {f"ruling:{name}" for name in game.rulings}
    kinds = tuple(on_kind(name, "") for name in kind.refers_to)

    def rename(part: Any) -> Any:
        if isinstance(part, list):
            return [rename(each) for each in part]
        if not isinstance(part, dict):
            return part
        names = {key: part[key] for key in ("id", "path") if part.get(key)}
        own = {k: on_kind(kind.kind, id) for k, id in names.items() if not id.startswith(kinds)}
        return {key: rename(value) for key, value in part.items()} | own

    chapters = reference(kind, most_markdown)["chapters"]
    topics = [
        rename(topic)
        for chapter in chapters[: len(chapters) - len(kind.refers_to)]
        for topic in chapter["topics"]
        if not shared.issuperset(article["id"] for article in topic["articles"])
    ]
    about = kind.about
    return Chapter(id=f"kind:{kind.kind}", title=about.label, note=about.note, topics=topics)


def _place_articles(game: Game) -> Iterator[tuple[str, str, Article]]:
    """Each article with its chapter and its table."""
    users: dict[str, dict[str, None]] = {}
    modifiers: dict[str, tuple[Modifier, list[str]]] = {}
    for key, cell in game.cells.items():
        formulas = cell.formulas() + (formulas_of(game.rolls[key]) if key in game.rolls else [])
        for name in (name for formula in formulas for name in formula.reads):
            users.setdefault(name, {})[key] = None
        for modifier in cell.modifiers:
            modifiers.setdefault(modifier.id, (modifier, []))[1].append(key)

    def used(article: Article, name: str) -> Article:
        keys = [key for key in users.get(name, ()) if key != name]
        named = articles.mentions(game, keys[:_MOST_USERS])
        if more := keys[_MOST_USERS:]:
            named.append({"text": f" and {len(more)} more"})
        article.update(non_empty(used_by=named))
        return article

    for key, cell in game.cells.items():
        if not (cell.table and cell.name == "name"):
            yield cell.about.chapter, cell.table, used(articles.value_article(game, cell), key)
    for modifier, targets in modifiers.values():
        yield modifier.about.chapter, "", articles.modifier_article(game, modifier, targets)
    for name, grid in game.grids.items():
        yield grid.about.chapter, "", articles.grid_article(Sheet.new(game), name)
    for key, move in game.moves.items():
        table, _, name, _ = parse_path(key)
        if not table or name in game.tables[table].moves:  # An entry tells of its own.
            yield move.about.chapter, table, articles.move_article(game, key, move)
    for id, choice in game.choices.items():
        yield choice.about.chapter, "", choice_article(game, id)
    yield from _warnings(game)
    for name, ruling in game.rulings.items():
        yield ruling.about.chapter, "", used(articles.ruling_article(game, name), f"rulings.{name}")
    yield from ((chapter, "", article) for chapter, article in example_articles(game))


def _warnings(game: Game) -> Iterator[tuple[str, str, Article]]:
    """A warning has no chapter of its own, so it joins the value that it is about."""
    chapters = [
        next((game.cells[k].about.chapter for k in (w.about, *w.when.reads) if k in game.cells), "")
        for w in game.warnings
    ]
    for chapter in dict.fromkeys(chapters):
        found = (w for w, home in zip(game.warnings, chapters, strict=True) if home == chapter)
        yield chapter, "", articles.warning_article(game, chapter, found)
    for name, table in game.tables.items():
        if table.warnings:
            article = articles.warning_article(game, f"{name}.*", table.warnings)
            yield table.about.chapter, name, article


def _chapter(game: Game, id: str, found: dict[str, list[Article]]) -> Chapter:
    listed = game.spec.get("chapters", {})
    spec = listed.get(id) or {"title": "Other rules" if listed else "The rules"}
    topics = [
        _table(game, name, id, found[name])
        if name in game.tables
        else Topic(title=name, note="", articles=found[name])
        for name in dict.fromkeys([_TOPICS["input"], *game.tables, *_TOPICS.values()])
        if name in found
    ]
    topics += [
        Topic(title=table.about.label, note="", articles=found[_CATALOG + name])
        for name, table in game.tables.items()
        if _CATALOG + name in found
    ]
    chapter = Chapter(
        id=f"chapter:{id}", title=spec["title"], note=spec.get("note", ""), topics=topics
    )
    chapter.update(non_empty(source=citation(game, About("", source=spec.get("source", "")))))
    return chapter


def _table(game: Game, name: str, chapter: str, found: list[Article]) -> Topic:
    table = game.tables[name]
    found.sort(key=lambda article: article["kind"] != "input")
    topic = Topic(title=f"For each {table.singular}", note="", articles=found)
    if table.about.chapter != chapter:
        return topic
    topic["note"] = table.about.note
    if table.rows:
        topic["figures"] = _supplied_rows(game, name)
        topic["fold"] = f"{table.about.label} that every character starts with"
    return topic


def _supplied_rows(game: Game, name: str) -> Figures:
    table = game.tables[name]
    checked = Sheet.new(game).evaluation.checked
    columns = [
        column
        for column in table.columns
        if column != "name" and any(f"{row}.{column}" in game.prefilled for row in table.rows)
    ]

    def text(row: Row, column: str) -> str:
        value = game.prefilled.get(path := f"{row}.{column}")
        return (
            ""
            if value is None
            else value_text(value, game.cells[parse_path(path).key].type, checked)
        )

    return Figures(
        head=["Name", *(table.columns[column].about.label for column in columns)],
        rows=[[checked.name_of(row), *(text(row, c) for c in columns)] for row in table.rows],
    )
