"""Checking a random table: a move whose outcomes are ranges of its roll's total."""

import re
from bisect import bisect_right
from itertools import pairwise
from math import inf
from typing import cast

from pyrules.dice.odds import odds
from pyrules.errors import PyrulesError, quoted
from pyrules.formula.nodes import Call, Constant, Context, Node
from pyrules.formula.scope import Formula, Scope
from pyrules.formula.syntax import split_template
from pyrules.formula.values import Unresolved
from pyrules.game.checking.compiler import STAND_IN, GameCompiler
from pyrules.game.checking.steps import check_steps, drawing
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
    listed = isinstance(written, list)
    rows = dict(enumerate(written)) if isinstance(written, list) else written
    outcomes = []
    for key, row in rows.items():
        with compiler.within(f"results.{key}"):
            id = str(int(key) + 1 if listed else key)
            result = ResultSpec(text=row) if isinstance(row, str) else row
            text = compiler.words(result["text"], "", drawing(compiler, scope))
            steps = check_steps(compiler, result.get("steps", ()), scope)
            label = f"{id}: {_in_brief(result['text'])}"
            outcomes.append(Outcome(id, label, text=text, steps=steps, totals=_totals(id)))
    outcomes.sort(key=lambda outcome: outcome.totals)
    for lower, higher in pairwise(outcomes):
        if lower.totals[1] >= higher.totals[0]:
            compiler.object_to(f"results.{higher.id}", f"This overlaps {quoted(lower.id)}.")
    if not listed and len(outcomes) == len(rows) and roll is not STAND_IN:
        _check_cover(compiler, roll, outcomes)
    return tuple(outcomes)


def _check_cover(compiler: GameCompiler, roll: Formula, outcomes: list[Outcome]) -> None:
    """Where the dice are the same for everyone, each of their totals needs a row."""
    if not _is_fixed(roll.tree):
        return
    try:
        totals = odds(roll.tree.evaluate(cast(Context, None), {})).chances
    except (PyrulesError, Unresolved):
        return  # Making the roll says what is wrong with it.
    compiler.spend(len(totals) // 4)
    starts = [outcome.totals[0] for outcome in outcomes]
    for total in totals:
        at = bisect_right(starts, total)
        if not at or total > outcomes[at - 1].totals[1]:
            compiler.object_to("results", f"No row is for a roll of {total}.")
            return


def _is_fixed(node: Node) -> bool:
    if isinstance(node, Call):
        return all(map(_is_fixed, node.arguments))
    return isinstance(node, Constant)


def _in_brief(template: str) -> str:
    """A row's own words, with a gap for whatever is worked out when it comes up."""
    words = "".join(text + "…" * bool(formula) for text, formula in split_template(template))
    return words if len(words) <= _BRIEF else f"{words[: _BRIEF - 1].rstrip()}…"


def _totals(key: str) -> tuple[float, float]:
    match = _TOTALS.fullmatch(" ".join(key.translate(_DASHES).split()))
    if not match:
        raise PyrulesError('Write the totals as "4", "2-6", "10+" or "6 or less".')
    first, last, more, less = match.groups()
    # Books print the hundred of a d100 as 00.
    low, high = (100 if text == "00" else int(text) for text in (first, last or first))
    if high < low:
        raise PyrulesError("The lower total comes first.")
    return -inf if less else low, inf if more else high
