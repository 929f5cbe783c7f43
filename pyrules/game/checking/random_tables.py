"""Checking a random table: a move whose outcomes are ranges of its roll's total."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf
from typing import cast

from pyrules.dice.odds import odds
from pyrules.errors import PyrulesError, quoted
from pyrules.formula.nodes import Binary, Call, Constant, Context, Negative, Node, Sum
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.syntax import split_template
from pyrules.formula.values import Unresolved
from pyrules.game.checking.compiler import STAND_IN, GameCompiler
from pyrules.game.checking.steps import check_steps, dice_scope
from pyrules.game.definitions import Outcome
from pyrules.game.spec.moves import MoveSpec, ResultSpec

_TOTALS = re.compile(r"(-?\d{1,9})(?: ?(?:-|to|\.\.) ?(-?\d{1,9})| ?(\+|or more)| ?(-|or less))?")
_BRIEF = 50
_DASHES = str.maketrans("−–—", "---")


def check_results(
    compiler: GameCompiler, spec: MoveSpec, roll: Formula, scope: Scope
) -> tuple[Outcome, ...]:
    """The table's rows, from the lowest total to the highest."""
    written = spec["results"]
    is_list = isinstance(written, list)
    rows = dict(enumerate(written)) if isinstance(written, list) else written
    possible = _possible_totals(compiler, roll)
    # Books print both the 100 of a d100 and the 0 of two digit dice as 00.
    double_zero = 0 if 0 in possible and 100 not in possible else 100
    outcomes = []
    for key, row in rows.items():
        with compiler.within(f"results.{key}"):
            id = str(int(key) + 1 if is_list else key)
            result = ResultSpec(text=row) if isinstance(row, str) else row
            text = compiler.words(result["text"], "", dice_scope(compiler, scope))
            steps = check_steps(compiler, result.get("steps", ()), scope)
            label = f"{id}: {_in_brief(result['text'])}"
            spans = tuple(sorted(_span(part, double_zero) for part in id.split(",")))
            outcomes.append(Outcome(id, label, text=text, steps=steps, totals=spans))
    outcomes.sort(key=lambda outcome: outcome.totals)
    ordered = sorted((span, outcome.id) for outcome in outcomes for span in outcome.totals)
    for (lower, lower_id), (higher, higher_id) in pairwise(ordered):
        if lower[1] >= higher[0]:
            compiler.object_to(f"results.{higher_id}", f"This overlaps {quoted(lower_id)}.")
    if possible and len(outcomes) == len(rows):
        _check_fit(compiler, spec, outcomes, possible)
    return tuple(outcomes)


def row_starts(outcomes: tuple[Outcome, ...]) -> tuple[tuple[float, int], ...]:
    starts = ((low, index) for index, row in enumerate(outcomes) for low, _ in row.totals)
    return tuple(sorted(starts))


def _check_fit(
    compiler: GameCompiler, spec: MoveSpec, outcomes: list[Outcome], possible: list[int]
) -> None:
    """Each total needs a row, and each row a total."""
    reached = {
        outcome.id: {
            total
            for low, high in outcome.totals
            for total in possible[bisect_left(possible, low) : bisect_right(possible, high)]
        }
        for outcome in outcomes
    }
    missing = set(possible).difference(*reached.values())
    idle = [id for id, totals in reached.items() if not totals]
    gives = f"The roll gives totals from {possible[0]} to {possible[-1]}"
    # A follow-up or a modifier can take the total where the dice alone can't.
    can_change = bool({"follow_ups", "tags"} & spec.keys())
    if isinstance(spec["results"], list) and (missing or idle):
        compiler.object_to_writer(
            "results",
            f"{gives}, and this list has {len(outcomes)} rows. Leave out “roll” to draw from it "
            f'evenly, or give each row its totals: {{ "{possible[0]}" = "…", … }}.',
        )
    elif missing:
        compiler.object_to_writer("results", f"No row is for a roll of {min(missing)}.")
    elif idle and not can_change:
        compiler.object_to_writer(f"results.{idle[0]}", f"This row never comes up. {gives}.")


def _possible_totals(compiler: GameCompiler, roll: Formula) -> list[int]:
    """The totals that the dice can give, in order. Empty if they depend on the character."""
    if roll is STAND_IN or not _is_fixed(roll.tree):
        return []
    try:
        totals = odds(roll.tree.evaluate(cast(Context, None), {})).chances
    except (PyrulesError, Unresolved):
        return []  # Making the roll says what is wrong with it.
    compiler.spend(len(totals) // 4)
    return sorted(totals)


def _is_fixed(node: Node) -> bool:
    match node:
        case Call(_, arguments):
            return all(map(_is_fixed, arguments))
        case Sum(terms):
            return all(_is_fixed(term) for _, term in terms)
        case Binary(_, _, left, right):
            return _is_fixed(left) and _is_fixed(right)
        case Negative(operand):
            return _is_fixed(operand)
    return isinstance(node, Constant)


def _in_brief(template: str) -> str:
    """A result's text, with "…" in place of each formula."""
    words = "".join(text + ("…" if formula else "") for text, formula in split_template(template))
    return words if len(words) <= _BRIEF else f"{words[: _BRIEF - 1].rstrip()}…"


def _span(text: str, double_zero: int) -> tuple[float, float]:
    """The lowest and the highest total. `double_zero` is what "00" means where it stands alone."""
    match = _TOTALS.fullmatch(" ".join(text.translate(_DASHES).split()))
    if not match:
        raise PyrulesError('Write the totals as "4", "2-6", "1, 3", "10+" or "6 or less".')
    first, last, more, less = match.groups()
    low, high = (double_zero if part == "00" else int(part) for part in (first, last or first))
    if last and last != first:
        low, high = int(first), 100 if last == "00" else high
    if high < low:
        raise PyrulesError("The lower total comes first.")
    return -inf if less else low, inf if more else high
