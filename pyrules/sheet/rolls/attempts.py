"""What a player sets out to do, and the dice that it calls for.

A roll on the sheet and typed dice are both moves with no steps, so every route to a roll is one.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules import dice
from pyrules.dice import Dice
from pyrules.errors import PyrulesError, quoted, require, under, unknown
from pyrules.formula.nodes import Column, Constant, Local, Locals, Node, Place, Read
from pyrules.formula.scope import Formula
from pyrules.formula.values import DICE, Needs, Unresolved
from pyrules.game.definitions import (
    AGAINST,
    MOVES_ROW,
    OWN,
    PLAIN_ROLL,
    About,
    Input,
    Move,
    Roll,
    Ties,
)
from pyrules.game.typed import read_typed
from pyrules.paths import Row, ValuePath, parse_path
from pyrules.sheet.values.effects import OneRollBonus, applied
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of, reason_text


class UnrollableError(PyrulesError):
    """The dice can't be worked out. Its path is that of the input that they need, if any."""

    def __init__(self, reason: Unresolved, evaluation: Evaluation) -> None:
        words = f"This can't be rolled yet. {reason_text(reason, evaluation.checked)}"
        super().__init__(words, reason.path if isinstance(reason, Needs) else "")


class Attempt(NamedTuple):
    """A move with the local names that it starts from: its row, and its prompts' answers."""

    path: str
    label: str
    move: Move
    local: Locals


class RollPlan(NamedTuple):
    """A roll as it stands before any die falls."""

    evaluation: Evaluation
    """The sheet for this one roll, with any waiting bonus."""
    reading: Roll
    local: Locals
    """The names that the formulas of `reading` start with."""
    dice: Mapping[str, Dice]
    """By group."""
    path: str = ""
    """The value on the sheet that is rolled, where it is one."""
    ties: Ties = "stand"


def attempt_at(evaluation: Evaluation, path: str) -> Attempt:
    """The move or the roll at `path`, with its prompts still unanswered."""
    checked, game, place = evaluation.checked, evaluation.game, parse_path(path)
    if place.key not in game.cells:
        move = _move_at(evaluation, place)
        row = f": {checked.name_of(place.row)}" if place.row else ""
        return Attempt(path, move.about.label + row, move, place.local)
    cell = checked.cell(path)
    if cell.type.kind != "dice":
        raise PyrulesError(f"{quoted(label_of(path, checked))} is not a roll.")
    tree = Column(Local("row", "this"), place.name, place.key) if place.row else Read(path)
    move = _rolling(cell.about, tree, game.rolls.get(place.key, PLAIN_ROLL))
    return Attempt(path, label_of(path, checked), move, place.local)


def _move_at(evaluation: Evaluation, place: ValuePath) -> Move:
    """A move of a row's entry is found with or without the entry's id."""
    game, (table, row, name, _) = evaluation.game, place
    if table not in game.tables:
        if place.key not in game.moves:
            raise unknown(place.key, [*game.moves, *game.cells], "move or roll called")
        return game.moves[place.key]
    if not evaluation.has(row):
        raise PyrulesError(evaluation.checked.no_such_row(row), code="unknown_name", subject=row.id)
    moves = game.tables[table].moves
    if entry := evaluation.checked.entry_of(row):
        moves = {key.partition(":")[2]: move for key, move in entry.moves.items()} | {
            **moves,
            **entry.moves,
        }
    if name not in moves:
        raise unknown(name, [*moves, *game.tables[table].columns], "move or roll called")
    return moves[name]


def attempt_of(
    evaluation: Evaluation, path: str, notation: str = "", answers: Mapping[str, object] = {}
) -> Attempt:
    """The move or roll at `path`, answered; with no path, the dice that `notation` gives."""
    if path:
        return _answered(evaluation, attempt_at(evaluation, path), answers)
    move = _rolling(About("Roll"), Constant(dice.parse(notation), notation), PLAIN_ROLL)
    return Attempt("", move.about.label, move, {})


def opposing(text: str) -> Dice | None:
    """The other side's total or dice, as the player typed them."""
    with under("against"):
        return dice.parse(text) if text.strip() else None


def _answered(evaluation: Evaluation, attempt: Attempt, answers: Mapping[str, object]) -> Attempt:
    move, local = attempt.move, dict(attempt.local)
    for name in answers:
        require(name, move.prompts, "prompt called")
    for name, prompt in move.prompts.items():
        field = prompt.origin
        assert isinstance(field, Input)
        with under(name):
            value = read_typed(answers[name], field) if name in answers else field.default
            if value is None:
                value = evaluation.attempt(field.default_formula, attempt.local)
            if isinstance(value, Row):
                value = evaluation.checked.row_meant(value, field)
            if value is None and not field.none:
                raise PyrulesError(f"{prompt.about.label} is needed.")
            if isinstance(value, Row) and value not in rows_for(evaluation, attempt, name):
                raise PyrulesError(f"{evaluation.checked.name_of(value)} can't be chosen for this.")
            local[name] = value
    return attempt._replace(local=local)


def rows_for(evaluation: Evaluation, attempt: Attempt, prompt: str) -> list[Row]:
    """The rows that can answer a prompt."""
    move, own = attempt.move, {MOVES_ROW: attempt.local.get("row")}
    rows, where = evaluation.rows(move.prompts[prompt].type.table), move.where.get(prompt)
    return [row for row in rows if not where or evaluation.attempt(where, own | {"row": row})]


def plan_roll(
    evaluation: Evaluation, attempt: Attempt, bonus: int = 0, against: Dice | None = None
) -> RollPlan:
    """`bonus` joins any that is waiting, and `against` stands in for the game's opposing roll."""
    move, local = attempt.move, attempt.local
    if not move.roll:
        raise PyrulesError(f"{quoted(attempt.label)} rolls no dice.")
    reading = move.reading
    try:
        path = move.roll.tree.path(evaluation, local) if isinstance(move.roll.tree, Place) else ""
        # A table's rows are for its own dice.
        raised = evaluation.for_one_roll(
            0 if reading.is_table else evaluation.waiting_bonus() + bonus, path
        )
        groups = {OWN: raised.evaluate(move.roll, local)}
        if against is None and move.against:
            against = evaluation.evaluate(move.against, local)
        local = parse_path(path).local if move.borrows else local
        if not evaluation.holds(reading.when, local):
            reading = reading._replace(outcomes=())
        groups |= {name: raised.evaluate(group, local) for name, group in reading.groups.items()}
        if against is None and reading.against:
            against = evaluation.evaluate(reading.against, local)
        if raised.bonus and not (path or raised.bonus.tag):
            groups[OWN] = applied(groups[OWN], raised.bonus.take(OWN))
        elif bonus and raised.bonus and not (raised.bonus.taken_by or reading.outcomes):
            # A waiting bonus keeps for a roll that it suits, but this one was given for this roll.
            groups[OWN] = applied(groups[OWN], OneRollBonus(bonus, "", "").take(OWN))
    except Unresolved as reason:
        raise UnrollableError(reason, evaluation) from None
    if against is not None:
        groups[AGAINST] = against
    ties = evaluation.checked.cell(path).ties if path else "stand"
    return RollPlan(raised, reading, local, groups, path, ties)


def rolled_path(evaluation: Evaluation, move: Move, local: Locals) -> str:
    """The path of the value that a move rolls, if it is one that no answer can change."""
    match move.roll and move.roll.tree:
        case Read() | Column(Local("row") | Constant()) as place:
            return place.path(evaluation, local)
    return ""


def _rolling(about: About, tree: Node, reading: Roll) -> Move:
    roll = Formula(tree, DICE, "", 1, 1, (), (), ())
    return Move(about, {}, roll, None, (), (), None, None, reading, borrows=True)
