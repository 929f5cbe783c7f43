"""Formulas in words, and the lines that articles are made of."""

from collections.abc import Iterable, Iterator

from pyrules.formula.nodes import Node
from pyrules.formula.printing import print_formula
from pyrules.formula.scope import Formula
from pyrules.game.definitions import (
    Game,
)
from pyrules.sheet.values.wording import Labels
from pyrules.view.game import non_empty
from pyrules.view.models.why import Piece
from pyrules.view.reference.models import Clause
from pyrules.view.why import pieces


def clause(lead: str, *parts: str | list[Piece], when: list[Piece] | None = None) -> Clause:
    runs = ([Piece(text=part)] if isinstance(part, str) else part for part in parts)
    made = Clause(lead=lead, pieces=[piece for run in runs for piece in run if piece["text"]])
    made.update(non_empty(when=when))
    return made


def last_resort(lead: str, words: list[Piece]) -> Clause:
    """What holds when none of the clauses before it does."""
    return clause(lead, words, " (otherwise)" if words else "otherwise")


def indent(clauses: Iterable[Clause]) -> Iterator[Clause]:
    return (each | {"nested": True} for each in clauses)


def formula_words(game: Game, formula: Formula | None) -> list[Piece]:
    return node_words(game, formula.tree) if formula else []


def node_words(game: Game, node: Node) -> list[Piece]:
    return [
        Piece(text=piece["text"], path=f"ruling:{piece['ruling']}") if "ruling" in piece else piece
        for piece in pieces(print_formula(node, Labels(game)))
    ]
