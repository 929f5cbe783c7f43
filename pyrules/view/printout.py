"""The rules that a printed sheet needs beside its numbers, since nothing on paper can be tapped."""

from collections.abc import Iterable, Iterator
from itertools import chain

from typing_extensions import TypedDict

from pyrules.formula import nodes
from pyrules.formula.rolled import tables_drawn
from pyrules.formula.scope import Formula
from pyrules.game.definitions import (
    Ask,
    Assign,
    Cell,
    Game,
    Give,
    Ladder,
    MoveStep,
    Roll,
    Rows,
    Rule,
    Say,
)
from pyrules.paths import is_in_table, key_of
from pyrules.sheet.choices.levels import levels_of
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import value_text
from pyrules.view.markdown import MarkdownNode, markdown_nodes
from pyrules.view.reference.choices import choice_article
from pyrules.view.reference.clauses import clause, formula_words
from pyrules.view.reference.models import Clause
from pyrules.view.reference.rolls import roll_clauses, table_clauses
from pyrules.view.reference.steps import step_clause

_CHOICES = (nodes.Choose, nodes.Lookup)


class Passage(TypedDict):
    title: str
    description: list[MarkdownNode]
    clauses: list[Clause]


def printout(sheet: Sheet) -> list[Passage]:
    """What was picked from catalogs, and Play's rolls, moves, ladders and random tables."""
    game = sheet.game
    return [
        *_picks(sheet),
        *_rolls(game),
        *_moves(sheet),
        *_choices(game),
        *_ladders(sheet),
        *_tables(game),
    ]


def _picks(sheet: Sheet) -> Iterator[Passage]:
    evaluation = sheet.evaluation
    entries = {
        entry.key: entry for row, entry in evaluation.checked.picks.items() if evaluation.has(row)
    }
    for entry in entries.values():
        readings = (_for_paper(move.reading) for move in entry.moves.values() if not move.borrows)
        clauses = [each for reading in readings for each in roll_clauses(sheet.game, reading)]
        levels = (
            level for row in evaluation.rows_of(entry.key) for level in levels_of(evaluation, row)
        )
        clauses += [clause(level.title or "Chosen", level.text) for level in levels]
        if entry.description or clauses:
            description = markdown_nodes(entry.description)
            yield Passage(title=entry.name, description=description, clauses=clauses)


def _rolls(game: Game) -> Iterator[Passage]:
    """Rolls that are read alike share a passage, with their note if that is alike too."""
    alike: dict[str, tuple[dict[str, str], list[Clause]]] = {}
    for label, note, dice, reading in _readings(game):
        if not reading.is_table and (clauses := list(roll_clauses(game, _for_paper(reading)))):
            clauses[:0] = [clause("Rolls", formula_words(game, dice))] if dice else []
            alike.setdefault(repr(clauses), ({}, clauses))[0][label] = note
    for notes, clauses in alike.values():
        first, *others = notes.values()
        description = markdown_nodes(first if set(others) <= {first} else "")
        yield Passage(title=", ".join(notes), description=description, clauses=clauses)


def _readings(game: Game) -> Iterator[tuple[str, str, Formula | None, Roll]]:
    """Each roll's label, note, dice where the sheet may not show them, and reading."""
    for key in _keys_in_play(game):
        if (move := game.moves.get(key)) and move.roll:
            tree = move.roll.tree
            rolled = game.cells[tree.key] if isinstance(tree, nodes.Read | nodes.Column) else None
            note = (rolled and rolled.about.note) or move.about.note
            yield move.about.label, note, _dice_of(rolled) if rolled else move.roll, move.reading
        elif key in game.rolls:
            cell = game.cells[key]
            yield cell.about.label, cell.about.note, _dice_of(cell), game.rolls[key]


def _dice_of(cell: Cell) -> Formula | None:
    """A row's tile may show a rating in place of the dice that it rolls."""
    cases = cell.origin.cases if isinstance(cell.origin, Rule) and cell.table else ()
    is_plain = len(cases) == 1 and not isinstance(cases[0].formula.tree, _CHOICES)
    return cases[0].formula if is_plain else None


def _moves(sheet: Sheet) -> Iterator[Passage]:
    """The buttons that change a number without dice: in the game's words, or else step by step."""
    game = sheet.game
    for key in _keys_in_play(game):
        move = game.moves.get(key)
        if (
            not move
            or move.roll
            or not any(isinstance(s.effect, Assign | Give) for s in move.steps)
        ):
            continue
        if is_in_table(key) or sheet.evaluation.attempt(move.shown) is not False:
            steps = () if move.about.note else _by_hand(move.steps)
            yield Passage(
                title=move.about.label,
                description=markdown_nodes(move.about.note),
                clauses=[step_clause(game, step) for step in steps],
            )


def _choices(game: Game) -> Iterator[Passage]:
    """The written options that Play's moves and rolls can ask for."""
    parts = (game.moves.get(key) or game.rolls.get(key) for key in _keys_in_play(game))
    effects = (step.effect for part in parts if part for step in part.every_step())
    for id in dict.fromkeys(effect.choice for effect in effects if isinstance(effect, Ask)):
        if game.choices[id].options:
            told = choice_article(game, id)
            description = markdown_nodes(told["note"])
            yield Passage(title=told["label"], description=description, clauses=told["clauses"])


def _ladders(sheet: Sheet) -> Iterator[Passage]:
    """Where each stage begins for this character."""
    for key in _keys_in_play(sheet.game):
        cell = sheet.game.cells.get(key)
        if cell and isinstance(cell.origin, Ladder) and not cell.table:
            unit = cell.origin.measure.type
            clauses = [
                clause(stage.label, "above " if stage.exceed else "from ", value_text(start, unit))
                for stage in cell.origin.stages
                if (start := sheet.evaluation.attempt(stage.threshold)) is not None
            ]
            description = markdown_nodes(cell.about.note)
            yield Passage(title=cell.about.label, description=description, clauses=clauses)


def _for_paper(reading: Roll) -> Roll:
    """Without what only the app's messages need."""
    outcomes = tuple(
        each._replace(text=_outline(each.text), steps=_by_hand(each.steps))
        for each in reading.outcomes
    )
    return reading._replace(outcomes=outcomes)


def _by_hand(steps: Iterable[MoveStep]) -> tuple[MoveStep, ...]:
    return tuple(step for step in steps if not isinstance(step.effect, Say))


def _outline(text: Formula | None) -> Formula | None:
    """A choice of words in a text would take longer to read than the text itself."""
    if not text or not isinstance(text.tree, nodes.Text):
        return text
    gap = nodes.Constant("…", "…")
    parts = tuple(
        (gap if isinstance(part, _CHOICES) else part, type) for part, type in text.tree.parts
    )
    return text._replace(tree=nodes.Text(parts))


def _tables(game: Game) -> Iterator[Passage]:
    """Those that Play rolls on, directly or not. The others served only to make the character."""
    keys = _keys_in_play(game)
    seen = set(keys)
    for key in keys:
        move = game.moves.get(key)
        for name in tables_drawn((move.reading, move.steps) if move else game.rolls.get(key)):
            if name not in seen:
                seen.add(name)
                keys.append(name)
        if move and move.reading.is_table:
            dice = "".join(piece["text"] for piece in formula_words(game, move.roll))
            rows = move._replace(reading=_for_paper(move.reading))
            clauses = list(table_clauses(game, key, rows))
            yield Passage(title=f"{move.about.label}: {dice}", description=[], clauses=clauses)


def _keys_in_play(game: Game) -> list[str]:
    items = (item for section in game.layouts["play"] for item in section.items)
    keys = (
        [key_of(item.table, name) for name in item.show] if isinstance(item, Rows) else [item]
        for item in items
    )
    return list(dict.fromkeys(chain.from_iterable(keys)))
