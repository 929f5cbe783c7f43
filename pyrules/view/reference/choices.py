"""A choice, in words."""

from collections.abc import Iterator

from pyrules.game.choices import Choice
from pyrules.game.definitions import Game
from pyrules.paths import key_of, parse_path
from pyrules.view.models.why import Piece
from pyrules.view.reference.articles import article, mentions
from pyrules.view.reference.clauses import clause, formula_words, indent
from pyrules.view.reference.models import Article, Clause
from pyrules.view.reference.steps import step_clause

_LEADS = {"tick": "Each ticks", "spend": "Each adds 1 to", "ask": "It sets"}


def choice_article(game: Game, id: str) -> Article:
    choice = game.choices[id]
    return article(game, f"choice:{id}", "choice", choice.about, _clauses(game, choice))


def _clauses(game: Game, choice: Choice) -> Iterator[Clause]:
    paths, table, column, where = choice.targets
    amount = formula_words(game, choice.budget) or [Piece(text="one")]
    yield clause("Spend", amount, " in points") if choice.in_points else clause("Choose", amount)
    if choice.kind == "pick":
        tags = f", tagged {' and '.join(sorted(choice.tags))}" if choice.tags else ""
        yield clause("From", game.tables[table].about.label + tags)
    elif choice.kind in _LEADS:
        keys = [key_of(table, column)] if table else [parse_path(path).key for path in paths]
        yield clause(_LEADS[choice.kind], mentions(game, keys), when=formula_words(game, where))
    if choice.cost:
        yield clause("Each costs", mentions(game, [key_of(table, choice.cost)]))
    for lead, bound in (("Enough", choice.least), ("No higher than", choice.most)):
        if bound:
            yield clause(lead, formula_words(game, bound))
    for option in choice.options.values():
        yield clause(option.label, option.note, when=formula_words(game, option.when))
        yield from indent(step_clause(game, step) for step in option.steps)
    yield from (step_clause(game, step) for step in choice.steps)
