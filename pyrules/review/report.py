"""What `pyrules check` looks for in a game that loads: its layouts, formulas and examples."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pyrules.errors import Problem, PyrulesError
from pyrules.formula.values import Fault
from pyrules.game.checking.assembly import path_in_file
from pyrules.game.choices import Choice
from pyrules.game.definitions import Append, Assign, Cell, Game, Input, Ladder, Move, Roll
from pyrules.game.typed import to_stored
from pyrules.paths import key_of, parse_path
from pyrules.review.grant_loops import grant_loops
from pyrules.review.ladder_order import Skip, skipped_stage
from pyrules.review.trials import never_working
from pyrules.review.unused import UNUSED, UseByOthers, unshown_moves, unused_rules, use_by_others
from pyrules.sheet.examples import Example, example, rulings_that_satisfy, sample
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of, reason_text, result_text

_CHARACTERS_FOR_LOOPS = 3


class Review(NamedTuple):
    problems: list[Problem]
    disagreements: list[Problem]
    """Where the book disagrees with itself, and the game says so."""
    remarks: list[Problem]
    """What looks like a slip, but may be meant."""


def review(game: Game, used: UseByOthers = UNUSED) -> Review:
    unshown = [*unshown_inputs(game, used.changed), *unshown_moves(game, used.changed)]
    found = Review([*unshown, *broken_samples(game)], [], [])
    examples = []
    for id in game.spec.get("examples", {}):
        try:
            examples.append(example(game, id))
        except PyrulesError as error:
            found.problems.extend(_as_written(error, "given"))
        else:
            _judge(game, examples[-1], found)
    figures = (figure.path for worked in examples for figure in worked.figures)
    found.remarks.extend(unused_rules(game, [*figures, *used.read]))
    samples, others = _characters(game)
    others += [worked.sheet for worked in examples]
    found.problems.extend(grant_loops(game, [*samples, *others][:_CHARACTERS_FOR_LOOPS]))
    found.problems.extend(never_working(game, [*samples, *others]))
    for problem, proven in _skipped_stages(game, samples, others):
        (found.problems if proven else found.remarks).append(problem)
    for name, kind in game.kinds.items():
        own = review(kind, use_by_others(game, name))
        found.problems.extend(problem.under(f"kinds.{name}") for problem in own.problems)
        found.remarks.extend(problem.under(f"kinds.{name}") for problem in own.remarks)
    return found


def unshown_inputs(game: Game, set_by_others: Iterable[str] = ()) -> Iterator[Problem]:
    """Inputs that nobody could ever change: no layout has them, and nothing else sets them."""
    reached = {*game.shown, *set_by_others}
    for targets in (choice.targets for choice in game.choices.values()):
        reached.add(key_of(targets.table, targets.column))
        reached.update(parse_path(path).key for path in targets.paths)
    parts: list[Move | Roll | Choice] = [*game.moves.values(), *game.rolls.values()]
    parts += game.choices.values()
    for step in (step for part in parts for step in part.every_step() if not step.on):
        if isinstance(step.effect, Assign):
            reached.add(step.effect.place.key)
        elif isinstance(step.effect, Append):
            reached.update(key_of(step.effect.table, name) for name in step.effect.values)
    for name, table in game.spec.get("tables", {}).items():
        for row in table.get("rows", {}).values():
            reached.update(key_of(name, column) for column in row)
    for name, definition in game.tables.items():
        for entry in definition.catalog.values():
            reached.update(key_of(name, column) for column in entry.fields)
            reached.update(key for key, _ in entry.modifiers)
    for key, cell in game.cells.items():
        if isinstance(cell.origin, Input) and key not in reached and cell.name != "name":
            message = "Nothing shows this input, so no player can fill it in. Add it to a layout."
            yield Problem(message, path_in_file(cell))


def broken_samples(game: Game, *, computed: bool = True) -> Iterator[Problem]:
    """Samples that don't open or, if they are `computed`, that show an error."""
    for id in game.spec.get("samples", {}):
        try:
            sheet = sample(game, id)
        except PyrulesError as error:
            yield from error.problems
            continue
        for kind in game.spec["samples"][id].get("sheets", ()):
            try:
                sheet.other(kind)
            except PyrulesError as error:
                yield from error.under(f"samples.{id}.sheets.{kind}").problems
        evaluation = sheet.evaluation
        results = ((path, evaluation.result(path)[0]) for path in (sheet if computed else ()))
        for path, value in results:
            if isinstance(value, Fault):
                label, cause = (
                    label_of(path, evaluation.checked),
                    reason_text(value, evaluation.checked),
                )
                yield Problem(f"{label} can't be worked out. {cause}", f"samples.{id}")
                break  # It has spread to whatever reads it.


def _characters(game: Game) -> tuple[list[Sheet], list[Sheet]]:
    """The samples that open, and a blank character if that does."""
    samples, blank = [], []
    for id in game.spec.get("samples", {}):
        with suppress(PyrulesError):  # It is among the broken samples.
            samples.append(sample(game, id))
    with suppress(PyrulesError):
        blank.append(Sheet.new(game))
    return samples, blank


def _skipped_stages(game: Game, samples: list[Sheet], others: list[Sheet]) -> Iterator[Skip]:
    for cell in game.cells.values():
        if isinstance(cell.origin, Ladder) and (
            skip := skipped_stage(cell, cell.origin, samples, others)
        ):
            yield skip


def _judge(game: Game, worked: Example, found: Review) -> None:
    path = f"examples.{worked.id}"
    # A figure that can't be worked out neither agrees nor disagrees with the book.
    if faults := list(_faults(worked)):
        found.problems.extend(faults)
    elif not worked.holds:
        message = " ".join(filter(None, [*_disagreement(game, worked), worked.disagrees]))
        listed = found.disagreements if worked.disagrees else found.problems
        listed.append(Problem(message, path))
    elif worked.disagrees:
        message = "The rules give what the book says, so this is no disagreement. Remove it."
        found.problems.append(Problem(message, f"{path}.disagrees"))


def _faults(worked: Example) -> Iterator[Problem]:
    evaluation = worked.sheet.evaluation
    results = [(figure.path, evaluation.result(figure.path)[0]) for figure in worked.figures]
    # Figures that one fault has spread to are reported once.
    faults = {value: path for path, value in reversed(results) if isinstance(value, Fault)}
    for fault, path in reversed(faults.items()):
        label, cause = label_of(path, evaluation.checked), reason_text(fault, evaluation.checked)
        rule = path_in_file(_origin(evaluation, fault, path))
        message = f"{worked.label}. {label} can't be worked out. {cause} See {rule}."
        yield Problem(message, f"examples.{worked.id}")


def _origin(evaluation: Evaluation, fault: Fault, path: str) -> Cell:
    """Where a fault arose: of the values that have it, the one that reads none of the others."""
    keys = [
        parse_path(path).key for path, result in evaluation.results.items() if result[0] is fault
    ]
    cells = {key: evaluation.game.cells[key] for key in keys if key in evaluation.game.cells}
    for key, cell in cells.items():
        if not any(cells.keys() & set(formula.reads) - {key} for formula in cell.formulas()):
            return cell
    return evaluation.game.cells[parse_path(path).key]


def _disagreement(game: Game, worked: Example) -> Iterator[str]:
    evaluation = worked.sheet.evaluation
    yield f"{worked.label}."
    for figure in worked.figures:
        if not figure.holds:
            path, book, computed = figure.path, to_stored(figure.book), to_stored(figure.computed)
            unknown = computed is None and result_text(
                path, evaluation.result(path)[0], evaluation.checked
            )
            label = label_of(path, evaluation.checked)
            yield f"{label}: the book says {book}, the formula {unknown or computed}."
    rulings = [f'{name} = "{choice}"' for name, choice in rulings_that_satisfy(game, worked.id)]
    if rulings:
        yield f"The ruling {' or '.join(rulings)} would satisfy it."
    elif game.rulings:
        yield "No one ruling would satisfy it."


def _as_written(error: PyrulesError, key: str) -> Iterator[Problem]:
    """An example holds a character's `values` under another key."""
    for problem in error.problems:
        yield problem._replace(path=problem.path.replace(".values.", f".{key}.", 1))
