"""Writes the passages of a printout: one for each pick, roll, move, ladder and random table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from typing_extensions import TypedDict

from pyrules.dice import Dice, dice_words, is_plain
from pyrules.formula import nodes
from pyrules.formula.values import Type, Unresolved
from pyrules.game.definitions import (
    Ask,
    Assign,
    Cell,
    Game,
    Ladder,
    Modifier,
    Move,
    MoveStep,
    Rule,
    Stage,
)
from pyrules.sheet.choices.levels import levels_of
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import value_text
from pyrules.view.markdown import MarkdownNode, markdown_nodes
from pyrules.view.models.why import Piece
from pyrules.view.printout.by_hand import BRANCHES, for_paper, steps_by_hand
from pyrules.view.printout.in_play import keys_in_play, may_be_offered
from pyrules.view.printout.rulings import is_ruled_out, without_ruling_tests
from pyrules.view.reference.choices import choice_article
from pyrules.view.reference.clauses import clause, formula_words, indent, last_resort, node_words
from pyrules.view.reference.models import Clause
from pyrules.view.reference.rolls import roll_clauses, table_clauses
from pyrules.view.reference.steps import amount_lost, operation_clause, step_clause

_FEW = 3
_LONG = 80


class Passage(TypedDict):
    title: str
    description: list[MarkdownNode]
    clauses: list[Clause]


def printout(sheet: Sheet) -> list[Passage]:
    """How to play, what was picked, and every rule that Play's rolls and buttons lead to."""
    game, keys = sheet.game, keys_in_play(sheet)
    rolls = list(_rolls(sheet, keys))
    moves = list(_moves(sheet, keys, rolls))
    return [
        *_chapters(game),
        *_picks(sheet),
        *(roll for roll in rolls if not any(_covers(move, roll) for move in moves)),
        *moves,
        *_choices(game, keys),
        *_modifiers(sheet.evaluation),
        *_ladders(sheet, keys),
        *_tables(game, keys),
    ]


def _covers(whole: Passage, part: Passage) -> bool:
    is_alike = whole["title"] == part["title"]
    return is_alike and all(each in whole["clauses"] for each in part["clauses"])


def _chapters(game: Game) -> Iterator[Passage]:
    """The chapters' opening texts, except those that are only one of many captions."""
    chapters = game.spec.get("chapters", {})
    for chapter in chapters.values():
        note = chapter.get("note", "")
        if note and (len(chapters) <= _FEW or len(note) > _LONG):
            yield Passage(title=chapter["title"], description=markdown_nodes(note), clauses=[])


def _picks(sheet: Sheet) -> Iterator[Passage]:
    evaluation = sheet.evaluation
    entries = {
        entry.key: entry for row, entry in evaluation.checked.picks.items() if evaluation.has(row)
    }
    for entry in entries.values():
        clauses = [each for move in entry.moves.values() for each in _own_move(evaluation, move)]
        levels = (
            level for row in evaluation.rows_of(entry.key) for level in levels_of(evaluation, row)
        )
        clauses += [clause(level.title or "Chosen", level.text) for level in levels]
        if entry.description or clauses:
            description = markdown_nodes(entry.description)
            yield Passage(title=entry.name, description=description, clauses=clauses)


def _own_move(evaluation: Evaluation, move: Move) -> Iterator[Clause]:
    """What an entry's move does, under its name."""
    game = evaluation.game
    read = () if move.borrows else roll_clauses(game, for_paper(game, move.reading))
    if clauses := _move_clauses(evaluation, move, read):
        yield clause(move.about.label, move.about.note)
        yield from indent(clauses)


def _rolls(sheet: Sheet, keys: Sequence[str]) -> Iterator[Passage]:
    """Rolls that are read alike share a passage, with their note if that is alike too."""
    game = sheet.game
    alike: dict[str, tuple[dict[str, str], list[Clause]]] = {}
    for key in keys:
        move = game.moves.get(key)
        reading = move.reading if move else game.rolls.get(key)
        if not reading or reading.is_table:
            continue
        if clauses := list(roll_clauses(game, for_paper(game, reading))):
            cell = _rolled_cell(game, move) if move else game.cells[key]
            clauses[:0] = _dice_clauses(sheet, cell) if cell else _roll_clause(game, move)
            about = (move or game.cells[key]).about
            note = (cell and cell.about.note) or about.note
            alike.setdefault(repr(clauses), ({}, clauses))[0][about.label] = note
    for notes, clauses in alike.values():
        first, *others = notes.values()
        description = markdown_nodes(first if set(others) <= {first} else "")
        yield Passage(title=", ".join(notes), description=description, clauses=clauses)


def _rolled_cell(game: Game, move: Move) -> Cell | None:
    tree = move.roll.tree if move.roll else None
    return game.cells[tree.key] if isinstance(tree, nodes.Read | nodes.Column) else None


def _roll_clause(game: Game, move: Move | None) -> list[Clause]:
    """Dice that depend on a condition get a line for each case."""
    if not (move and move.roll):
        return []
    tree, cases = move.roll.tree, []
    while isinstance(tree, nodes.Choose):
        condition, then, tree = tree
        cases.append(clause("Rolls", node_words(game, then), when=node_words(game, condition)))
    return [*cases, (last_resort if cases else clause)("Rolls", node_words(game, tree))]


def _dice_clauses(sheet: Sheet, cell: Cell) -> list[Clause]:
    """A row's tile may show a rating in place of the dice that it rolls."""
    if not (cell.table and isinstance(cell.origin, Rule)):
        return []
    evaluation, (case, *others) = sheet.evaluation, cell.origin.cases
    rows: dict[Dice, list[str]] = {}
    for row in evaluation.rows(cell.table):
        if dice := evaluation.attempt(case.formula, {"row": row}):
            rows.setdefault(dice, []).append(evaluation.checked.name_of(row))
    if others or isinstance(case.formula.tree, BRANCHES):
        return []
    if all(map(is_plain, rows)):
        return [clause("Rolls", formula_words(sheet.game, case.formula))]
    # The formula of such dice is harder to read than the dice themselves.
    return [clause(", ".join(names), dice_words(dice)) for dice, names in rows.items()]


def _moves(sheet: Sheet, keys: Sequence[str], rolls: Sequence[Passage]) -> Iterator[Passage]:
    """What each button does, beyond what `rolls` say. It takes in the roll of its own title."""
    game, evaluation = sheet.game, sheet.evaluation
    told = [passage["description"] for passage in rolls]
    for key in keys:
        move = game.moves.get(key)
        if not move or move.reading.is_table or not may_be_offered(evaluation, key, keys):
            continue
        description = markdown_nodes(move.about.note)
        description = [] if description in told else description
        is_read = move.reading.outcomes or move.reading.follow_ups
        has_steps = steps_by_hand(game, (*move.price, *move.steps))
        if has_steps or description or (move.roll and not is_read):
            read = list(roll_clauses(game, for_paper(game, move.reading)))
            alone = (each for each in rolls if each["title"] == move.about.label)
            own = next((each for each in alone if each["clauses"][-len(read) :] == read), None)
            description = own["description"] + description if own else description
            dice = _roll_clause(game, move)
            read = [each for each in own["clauses"] if each not in dice] if own else []
            clauses = _move_clauses(evaluation, move, read)
            yield Passage(title=move.about.label, description=description, clauses=clauses)


def _move_clauses(evaluation: Evaluation, move: Move, read: Iterable[Clause] = ()) -> list[Clause]:
    game = evaluation.game

    def said(steps: Iterable[MoveStep]) -> Iterator[Clause]:
        for step in steps_by_hand(game, steps):
            if not is_ruled_out(evaluation, step.when):
                line = step_clause(game, step._replace(when=without_ruling_tests(step.when)))
                # The game's own note says it better than a long formula does.
                is_long = isinstance(step.effect, Assign) and len(_text(line["pieces"])) > _LONG
                if not (is_long and move.about.note):
                    yield line

    shown = formula_words(game, without_ruling_tests(move.shown))
    return [
        *([clause("Only when", shown)] if shown else []),
        *said(move.price),
        *(each for each in _roll_clause(game, move) if _text(each["pieces"]) != move.about.label),
        *read,
        *said(move.steps),
    ]


def _modifiers(evaluation: Evaluation) -> Iterator[Passage]:
    """The game's penalties and conditions, which the app would bring in by itself."""
    game = evaluation.game
    found: dict[str, tuple[Modifier, list[str]]] = {}
    for cell in (*game.cells.values(), *game.move_cells.values()):
        for modifier in cell.modifiers:
            found.setdefault(modifier.id, (modifier, []))[1].append(cell.about.label)
    clauses = []
    for modifier, aims in found.values():
        # One that is always the same is in the printed numbers already.
        if modifier.granted_when and not evaluation.attempt(modifier.granted_when):
            continue
        is_steady = not (modifier.when or modifier.amount.reads)
        if not (is_steady or is_ruled_out(evaluation, modifier.when)):
            when = formula_words(game, without_ruling_tests(modifier.when))
            words = _effect_words(game, modifier, ", ".join(aims))
            clauses.append(clause(modifier.about.label, *words, when=when))
    for warning in game.warnings:
        if warning.severity != "calm" and not warning.message.reads:
            lead = _text(formula_words(game, warning.message))
            clauses.append(clause(lead, when=formula_words(game, warning.when)))
    if clauses:
        yield Passage(title="Modifiers and conditions", description=[], clauses=clauses)


def _effect_words(game: Game, modifier: Modifier, aims: str) -> tuple[str, list[Piece], str]:
    is_added = modifier.operation == "add"
    if is_added and (loss := amount_lost(modifier.amount.tree)):
        return "takes ", node_words(game, loss), f" off {aims}"
    does = operation_clause(game, modifier.operation, modifier.amount, [])
    return f"{does['lead'].lower()} ", does["pieces"], f" {'to' if is_added else 'on'} {aims}"


def _text(pieces: Iterable[Piece]) -> str:
    return "".join(piece["text"] for piece in pieces)


def _choices(game: Game, keys: Sequence[str]) -> Iterator[Passage]:
    """The written options that Play's moves and rolls can ask for."""
    parts = (game.moves.get(key) or game.rolls.get(key) for key in keys)
    effects = (step.effect for part in parts if part for step in part.every_step())
    for id in dict.fromkeys(effect.choice for effect in effects if isinstance(effect, Ask)):
        if game.choices[id].options:
            told = choice_article(game, id)
            description = markdown_nodes(told["note"])
            yield Passage(title=told["label"], description=description, clauses=told["clauses"])


def _ladders(sheet: Sheet, keys: Sequence[str]) -> Iterator[Passage]:
    """Where each stage begins for this character."""
    for key in keys:
        cell = sheet.game.cells.get(key)
        if cell and isinstance(cell.origin, Ladder) and not cell.table:
            measure = cell.origin.measure
            counted = _text(formula_words(sheet.game, measure))
            clauses = [] if counted == cell.about.label else [clause("Goes by", counted)]
            clauses += [
                clause(stage.label, words)
                for stage in cell.origin.stages
                if (words := _start(sheet.evaluation, stage, measure.type))
            ]
            description = markdown_nodes(cell.about.note)
            yield Passage(title=cell.about.label, description=description, clauses=clauses)


def _start(evaluation: Evaluation, stage: Stage, unit: Type) -> str:
    """A threshold that one of a rule's cases has put at 0 says less than that case's name."""
    start = evaluation.attempt(stage.threshold)
    if start is None or stage.threshold is None:
        return ""
    if start == 0 and isinstance(tree := stage.threshold.tree, nodes.Read):
        origin = evaluation.game.cells[tree.key].origin
        with suppress(Unresolved):
            case = evaluation.case(origin, {}) if isinstance(origin, Rule) else None
            if case and case.label and isinstance(case.formula.tree, nodes.Constant):
                return case.label
    return f"{'above' if stage.exceed else 'from'} {value_text(start, unit)}"


def _tables(game: Game, keys: Sequence[str]) -> Iterator[Passage]:
    for key in keys:
        move = game.moves.get(key)
        if move and move.reading.is_table:
            dice = _text(formula_words(game, move.roll))
            rows = move._replace(reading=for_paper(game, move.reading))
            clauses = list(table_clauses(game, key, rows))
            yield Passage(title=f"{move.about.label}: {dice}", description=[], clauses=clauses)
