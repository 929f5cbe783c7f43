"""A game's examples, worked by its rules. Many of one shape become one table."""

from collections.abc import Iterator

from pyrules.errors import PyrulesError
from pyrules.game.definitions import About, Game, in_words
from pyrules.paths import parse_path
from pyrules.sheet.changes import flatten
from pyrules.sheet.examples import Example, Figure, example, rulings_that_satisfy
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.game import non_empty
from pyrules.view.models.why import Piece
from pyrules.view.reference.articles import article
from pyrules.view.reference.clauses import clause
from pyrules.view.reference.models import Article, Clause, Figures

_FEWEST_FOR_A_TABLE = 4
_MOST_IN_A_SENTENCE = 6


def example_articles(game: Game) -> Iterator[tuple[str, Article]]:
    """Each article with its chapter."""
    shapes: dict[object, list[Example]] = {}
    for id, spec in game.spec.get("examples", {}).items():
        try:
            worked = example(game, id)
        except PyrulesError as error:
            trouble = clause("Can’t be worked", str(error))
            yield spec.get("chapter", ""), _article(game, id, [trouble])
            continue
        plain = worked.holds and not {"note", "disagrees", "rulings"} & spec.keys()
        shape = spec.get("chapter"), *_given_values(worked), "→", *(f.path for f in worked.figures)
        shapes.setdefault(shape if plain else id, []).append(worked)
    for alike in shapes.values():
        chapter = game.spec["examples"][alike[0].id].get("chapter", "")
        if len(alike) >= _FEWEST_FOR_A_TABLE:
            yield chapter, _table(game, alike)
        else:
            yield from ((chapter, _single(game, worked)) for worked in alike)


def _article(game: Game, id: str, clauses: list[Clause]) -> Article:
    spec = game.spec["examples"][id]
    label = spec.get("label", in_words(id))
    about = About(label, spec.get("note", ""), spec.get("source", ""), spec.get("chapter", ""))
    return article(game, f"example:{id}", "example", about, clauses)


def _single(game: Game, worked: Example) -> Article:
    given, results = _given_values(worked), [figure.path for figure in worked.figures]
    if worked.holds and max(len(given), len(results)) > 2 * _MOST_IN_A_SENTENCE:
        made = _article(game, worked.id, [])
        rows = [
            [_label(worked, path), _text(worked, path), role]
            for role, paths in (("given", given), ("computed", results))
            for path in paths
        ]
        made["figures"] = Figures(head=["Value", "Is", "How"], rows=rows)
        made["fold"] = f"{len(results)} results, each as in the book"
        return made
    rulings = game.spec["examples"][worked.id].get("rulings", {})
    differing = [figure for figure in worked.figures if not figure.holds]
    clauses = [
        clause("Given", _state_values(worked, given)),
        *(clause("Under", _choice(game, name, choice)) for name, choice in rulings.items()),
        clause("The rules give", _state_values(worked, results)),
        clause("The book has", "; ".join(_in_book(worked, figure) for figure in differing)),
    ]
    if differing:
        ways = rulings_that_satisfy(game, worked.id)
        clauses += [clause("It holds under", _choice(game, *way)) for way in ways]
    made = _article(game, worked.id, [c for c in clauses if c["pieces"]])
    made.update(non_empty(disagrees=worked.disagrees))
    return made


def _table(game: Game, alike: list[Example]) -> Article:
    first = alike[0]
    given, results = _given_values(first), [figure.path for figure in first.figures]
    made = _article(game, first.id, [])
    made["label"] = _label(first, results[-1])
    made["label"] += f", by {' and '.join(_label(first, path) for path in given)}" if given else ""
    made["figures"] = Figures(
        head=[_label(first, path) for path in given + results],
        rows=[[_text(worked, path) for path in given + results] for worked in alike],
    )
    made["fold"] = f"{len(alike)} cases, each as in the book"
    return made


def _given_values(worked: Example) -> list[str]:
    known = set(worked.sheet)
    paths = (path for path, _ in flatten(worked.sheet.character["values"]))
    return [path for path in paths if path in known and not path.endswith(".name")]


def _state_values(worked: Example, paths: list[str]) -> list[Piece]:
    stated = (
        Piece(text=_label(worked, path), value=_text(worked, path), path=parse_path(path).key)
        for path in paths
    )
    return [piece for one in stated for piece in (Piece(text="; "), one)][1:]


def _in_book(worked: Example, figure: Figure) -> str:
    book = result_text(figure.path, figure.book, worked.sheet.evaluation.checked)
    return f"{_label(worked, figure.path)} {book}"


def _choice(game: Game, name: str, choice: str) -> list[Piece]:
    ruling = game.rulings[name]
    chosen = ruling.type.options.get(choice, choice)
    return [Piece(text=ruling.about.label, path=f"ruling:{name}"), Piece(text=f": {chosen}")]


def _label(worked: Example, path: str) -> str:
    return label_of(path, worked.sheet.evaluation.checked)


def _text(worked: Example, path: str) -> str:
    evaluation = worked.sheet.evaluation
    return result_text(path, evaluation.result(path)[0], evaluation.checked)
