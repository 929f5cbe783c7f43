"""What a player sets out to do, and the dice that it calls for.

A roll on the sheet and typed dice are both moves with no steps, so every route to a roll is one.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pyrules import dice
from pyrules.dice import Bonus, Dice
from pyrules.errors import PyrulesError, quoted, require, under, unknown
from pyrules.formula.functions import AS_DICE
from pyrules.formula.nodes import (
    Call,
    Choose,
    Column,
    Constant,
    Elsewhere,
    Local,
    Locals,
    Node,
    Place,
    Read,
)
from pyrules.formula.printing import as_text
from pyrules.formula.reasons import reasons
from pyrules.formula.scope import TARGET, THE_TARGET, Formula
from pyrules.formula.values import DICE, Needs, NoTarget, Unresolved
from pyrules.game.definitions import (
    AGAINST,
    ANY_ROLL,
    MOVES_ROW,
    OWN,
    PLAIN_ROLL,
    About,
    Cell,
    Input,
    Move,
    Roll,
    Ties,
)
from pyrules.game.targets import takes_target
from pyrules.game.typed import read_typed
from pyrules.paths import Row, ValuePath, parse_path
from pyrules.sheet.bonus import bonus_aim, bonus_modifier
from pyrules.sheet.changes import put
from pyrules.sheet.rolls.prices import as_paid
from pyrules.sheet.values.effects import Effect
from pyrules.sheet.values.evaluation import Evaluation, Target
from pyrules.sheet.values.recipes import (
    Recipe,
    any_roll_effects,
    move_effects,
    recipe_of,
)
from pyrules.sheet.values.wording import Labels, label_of, reason_text

_GIVEN = "given bonus"
"""The id of the modifier that stands for a `bonus` argument. It is never stored."""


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
    """The local names that its formulas read, including its target if it has one."""


class RollPlan(NamedTuple):
    """A roll before any die falls. Its tile, its odds and its throw all come from this."""

    evaluation: Evaluation
    """The sheet as this roll reads it."""
    label: str
    reading: Roll
    local: Locals
    """The names that the formulas of `reading` start with."""
    dice: Mapping[str, Dice]
    """By group."""
    recipes: Mapping[str, Recipe] = {}
    """How each group but the opposing roll came about."""
    path: str = ""
    """The value on the sheet that is rolled, where it is one."""
    ties: Ties = "stand"
    opponent: "RollPlan | None" = None
    """The value or roll of the target that opposes it, as the target's own sheet reads that."""
    bought: str = ""
    """The outcome that a follow-up has given it, whatever the dice show."""

    def with_opponent(self, opponent: "RollPlan") -> "RollPlan":
        """The plan with an opponent, where each side's roll opposes the other's."""
        opponent = opponent._replace(dice={**opponent.dice, AGAINST: self.dice[OWN]})
        return self._replace(dice={**self.dice, AGAINST: opponent.dice[OWN]}, opponent=opponent)

    def with_addition(self, id: str, label: str, amounts: Mapping[str, Dice]) -> "RollPlan":
        """The roll with more in some groups, inside their modifiers and bounds."""
        groups, recipes = dict(self.dice), dict(self.recipes)
        for group, amount in amounts.items():
            recipes[group] = recipes[group].with_more([Effect(f"follow-up:{id}", label, amount)])
            groups[group] = recipes[group].workings(self.evaluation).clamped
        return self._replace(dice=groups, recipes=recipes)

    def with_shift(self, id: str, label: str, amount: int) -> "RollPlan":
        """The roll with `amount` added to its total, outside its modifiers and bounds."""
        own = self.dice[OWN].with_bonus(Bonus(f"follow-up:{id}", label, amount))
        recipe = Recipe(Cell.fixed("", own), "", {})
        return self._replace(dice={**self.dice, OWN: own}, recipes={**self.recipes, OWN: recipe})

    def modifiers_used(self) -> set[str]:
        """The ids of the player's modifiers that have acted on it, where any lasts for one roll."""
        modifiers = self.evaluation.checked.character.get("modifiers", {}).values()
        if not any(modifier.get("until") == "roll" for modifier in modifiers):
            return set()
        lists = [effects for _, _, effects in self.evaluation.results.values()]
        lists += [recipe.more for recipe in self.recipes.values()]
        return {effect.own_id for effects in lists for effect in effects if effect.acts}


def attempt_at(evaluation: Evaluation, path: str) -> Attempt:
    """The move or the roll at `path`, with its prompts still unanswered."""
    checked, game, place = evaluation.checked, evaluation.game, parse_path(path)
    if place.key not in game.cells:
        path, move = _move_at(evaluation, place)
        row = f": {checked.name_of(place.row)}" if place.row else ""
        return Attempt(path, move.about.label + row, move, place.local)
    cell = checked.cell(path)
    if cell.type.kind != "dice":
        raise PyrulesError(f"{quoted(label_of(path, checked))} is not a roll.")
    tree = Column(Local("row", "this"), place.name, place.key) if place.row else Read(path)
    move = _move_that_rolls(cell.about, tree, game.rolls.get(place.key, PLAIN_ROLL))
    return Attempt(path, label_of(path, checked), move, place.local)


def _move_at(evaluation: Evaluation, place: ValuePath) -> tuple[str, Move]:
    """Returns the move and its full path. An entry's move can be named without the entry's id."""
    game, (table, row, name, _) = evaluation.game, place
    if table not in game.tables:
        if place.key not in game.moves:
            raise unknown(place.key, [*game.moves, *game.cells], "move or roll called")
        return place.key, game.moves[place.key]
    if not evaluation.has(row):
        raise PyrulesError(evaluation.checked.no_such_row(row), code="unknown_name", subject=row.id)
    entry = evaluation.checked.entry_of(row)
    moves = {**game.tables[table].moves, **(entry.moves if entry else {})}
    full_names = {key.rpartition(":")[2]: key for key in moves} | {key: key for key in moves}
    if name not in full_names:
        raise unknown(name, [*full_names, *game.tables[table].columns], "move or roll called")
    return f"{row}.{full_names[name]}", moves[full_names[name]]


def attempt_of(
    evaluation: Evaluation,
    path: str,
    notation: str = "",
    answers: Mapping[str, object] = {},
    target: Target | None = None,
) -> Attempt:
    """The move or roll at `path`, answered; with no path, the dice that `notation` gives."""
    if path:
        attempt = _aim(evaluation, attempt_at(evaluation, path), target)
        return _answer_prompts(evaluation, attempt, answers)
    move = _move_that_rolls(About("Roll"), Constant(dice.parse(notation), notation), PLAIN_ROLL)
    return _aim(evaluation, Attempt("", move.about.label, move, {}), target)


def _aim(evaluation: Evaluation, attempt: Attempt, target: Target | None) -> Attempt:
    if not target:
        return attempt
    if not takes_target(evaluation.game, attempt.move):
        raise PyrulesError(f"{quoted(attempt.label)} takes no target.")
    return attempt._replace(local={**attempt.local, THE_TARGET: target})


def parse_opposing(text: str) -> Dice | None:
    """The other side's total or dice, as the player typed them."""
    with under("against"):
        return dice.parse(text) if text.strip() else None


def _answer_prompts(
    evaluation: Evaluation, attempt: Attempt, answers: Mapping[str, object]
) -> Attempt:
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
                raise _unfit(evaluation, attempt, name, value)
            local[name] = value
    return attempt._replace(local=local)


def rows_for(evaluation: Evaluation, attempt: Attempt, prompt: str) -> list[Row]:
    """The rows that can answer a prompt."""
    move, own = attempt.move, {MOVES_ROW: attempt.local.get("row")}
    rows, where = evaluation.rows(move.prompts[prompt].type.table), move.where.get(prompt)
    return [row for row in rows if not where or evaluation.attempt(where, own | {"row": row})]


def _unfit(evaluation: Evaluation, attempt: Attempt, prompt: str, row: Row) -> PyrulesError:
    name, where = evaluation.checked.name_of(row), attempt.move.where.get(prompt)
    if not (where and evaluation.has(row)):
        return PyrulesError(f"{name} is not on this sheet at present.")
    labels = Labels(evaluation.game, evaluation.checked)
    local = {MOVES_ROW: attempt.local.get("row"), "row": row}
    why = as_text(reasons(where.tree, labels, evaluation, local))
    return PyrulesError(f"{name} can't be chosen for this. {why}")


def plan_roll(
    evaluation: Evaluation, attempt: Attempt, bonus: int = 0, against: Dice | None = None
) -> RollPlan:
    """`bonus` joins any that is waiting, and `against` stands in for the game's opposing roll."""
    if not attempt.move.roll:
        raise PyrulesError(f"{quoted(attempt.label)} rolls no dice.")
    try:
        if not bonus:
            return _plan(evaluation, attempt, against)
        plan = _plan(_give_bonus(evaluation, bonus, bonus_aim(evaluation.game)), attempt, against)
        if _GIVEN in plan.modifiers_used() or plan.reading.outcomes:
            return plan
        # A waiting bonus skips rolls that it doesn't suit, but this one applies regardless.
        return _plan(_give_bonus(evaluation, bonus, ANY_ROLL), attempt, against)
    except Unresolved as reason:
        raise UnrollableError(reason, evaluation) from None


def _give_bonus(evaluation: Evaluation, bonus: int, to: str) -> Evaluation:
    modifier = bonus_modifier(bonus, to)
    return evaluation.of(put(evaluation.checked.character, ["modifiers", _GIVEN], modifier))


def _plan(sheet: Evaluation, attempt: Attempt, against: Dice | None) -> RollPlan:
    """The opposing roll is read from `sheet` itself, so that it uses up nothing of the player's."""
    move, local, reading = attempt.move, attempt.local, attempt.move.reading
    assert move.roll is not None
    sheet = as_paid(sheet, move, local)
    evaluation, key = sheet.for_one_roll(), parse_path(attempt.path).key
    groups: dict[str, Dice] = {}
    recipes: dict[str, Recipe] = {}

    def add_group(name: str, formula: Formula, local: Locals, more: Sequence[Effect] = ()) -> None:
        found = evaluation.evaluate(formula, local)
        recipes[name] = recipe_of(evaluation, key, formula.tree, local, found).with_more(more)
        groups[name] = recipes[name].workings(evaluation).clamped if more else found

    aimed = move_effects(evaluation, attempt.path, local)
    add_group(OWN, move.roll, local, aimed + any_roll_effects(evaluation, reading))
    path = move.roll.tree.path(sheet, local) if isinstance(move.roll.tree, Place) else ""
    read_with = local
    if move.borrows:
        read_with = {**parse_path(path).local, **target_in(local)}
    if not sheet.holds(reading.when, read_with):
        reading = reading._replace(outcomes=())
    for name, formula in reading.groups.items():
        add_group(name, formula, read_with)
    ties = sheet.checked.cell(path).ties if path else "stand"
    plan = RollPlan(evaluation, attempt.label, reading, read_with, groups, recipes, path, ties)
    if against is not None:
        return plan._replace(dice={**groups, AGAINST: against})
    for opposition, names in ((move.against, local), (reading.against, read_with)):
        if opposition:
            with suppress(NoTarget):
                return _add_opposing_roll(sheet, plan, opposition, names)
    return plan


def target_in(local: Locals) -> Locals:
    """Keeps only the target among these local names."""
    return {THE_TARGET: local[THE_TARGET]} if THE_TARGET in local else {}


def _add_opposing_roll(
    sheet: Evaluation, plan: RollPlan, against: Formula, local: Locals
) -> RollPlan:
    """A roll of the target's is that sheet's to make, with its own modifiers and outcomes."""
    found = sheet.evaluate(against, local)
    if not (path := _path_on_target(sheet, against.tree, local)):
        return plan._replace(dice={**plan.dice, AGAINST: found})
    other = sheet.other(TARGET, local)
    if other.checked.cell(path).type.kind != "dice":
        label = label_of(path, other.checked)
        return plan.with_opponent(RollPlan(other, label, PLAIN_ROLL, {}, {OWN: found}, path=path))
    attempt = attempt_at(other, path)
    attempt = attempt._replace(local={**attempt.local, THE_TARGET: Target("", sheet)})
    try:
        return plan.with_opponent(_plan(other, attempt, plan.dice[OWN]))
    except Unresolved as reason:
        raise other.as_seen_elsewhere(reason) from None


def _path_on_target(sheet: Evaluation, node: Node, local: Locals) -> str:
    """The one value of the target's that a formula comes to, if it is just that."""
    match node:
        case Choose(condition, then, otherwise):
            chosen = then if condition.evaluate(sheet, local) else otherwise
            return _path_on_target(sheet, chosen, local)
        case Call(function, (number,)) if function.apply is AS_DICE.apply:
            return _path_on_target(sheet, number, local)
        case Elsewhere(name, _, Read() | Column() as place) if name == TARGET:
            return place.path(sheet.other(name, local), {})
    return ""


def rolled_path(evaluation: Evaluation, move: Move, local: Locals) -> str:
    """The path of the value that a move rolls, if it is one that no answer can change."""
    match move.roll and move.roll.tree:
        case Read() | Column(Local("row") | Constant()) as place:
            return place.path(evaluation, local)
    return ""


def _move_that_rolls(about: About, tree: Node, reading: Roll) -> Move:
    roll = Formula(tree, DICE, "", 1, 1, (), (), ())
    return Move.reading_only(reading)._replace(about=about, roll=roll, borrows=True)
