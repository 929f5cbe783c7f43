"""How a roll is read, in words: its outcomes, its follow-ups, or a random table's rows."""

from collections.abc import Iterator
from math import isinf

from pyrules.errors import PyrulesError
from pyrules.formula.scope import Formula
from pyrules.game.definitions import OWN, FollowUp, Game, Move, Roll, in_words
from pyrules.sheet.sheet import Sheet
from pyrules.view.models.why import Piece
from pyrules.view.odds import report_on
from pyrules.view.reference.clauses import clause, formula_words, indent, last_resort
from pyrules.view.reference.models import Clause
from pyrules.view.reference.steps import step_clause, warning_clause


def formulas_of(roll: Roll) -> list[Formula]:
    """Those that decide its outcome."""
    found = [*roll.groups.values(), roll.against, *(outcome.when for outcome in roll.outcomes)]
    return [formula for formula in found if formula]


def roll_clauses(game: Game, roll: Roll) -> Iterator[Clause]:
    for name, dice in roll.groups.items():
        yield clause("Also rolls", f"{in_words(name)}: ", formula_words(game, dice))
    if roll.against:
        yield clause("Against", formula_words(game, roll.against))
    for outcome in roll.outcomes:
        words, when = formula_words(game, outcome.text), formula_words(game, outcome.when)
        when = [Piece(text=outcome.wording)] if outcome.wording else when
        yield clause(outcome.label, words, when=when) if when else last_resort(outcome.label, words)
        if outcome.stops:
            yield from indent([clause("Stops", "the roll that it opposes, whatever that shows")])
        yield from indent(step_clause(game, step) for step in outcome.steps)
    for follow_up in roll.follow_ups.values():
        again = ", as often as you like" if follow_up.repeats else ""
        yield clause(
            "Then you may", follow_up.label, again, when=formula_words(game, follow_up.when)
        )
        yield from indent(_follow_up(game, roll, follow_up))


def table_clauses(game: Game, key: str, move: Move) -> Iterator[Clause]:
    chances = _fixed_chances(game, key, move)
    for row in move.reading.outcomes:
        totals = ", ".join(_totals(*span) for span in row.totals)
        chance = f" ({chances[row.id]})" if row.id in chances else ""
        yield clause(totals, formula_words(game, row.text), chance)
        yield from indent(step_clause(game, step) for step in row.steps)


def _follow_up(game: Game, roll: Roll, follow_up: FollowUp) -> Iterator[Clause]:
    most, to = formula_words(game, follow_up.most), formula_words(game, follow_up.to)
    for group, which in follow_up.reroll.items():
        limit = (", at most ", most, ", the lowest first") if most else ()
        when = [] if which.text.lower() == "true" else formula_words(game, which)
        dice = f"the dice of {_group(group)}"
        yield clause(
            "Turns" if to else "Rerolls", dice, " to " if to else "", to, *limit, when=when
        )
    if to and not follow_up.reroll:
        yield clause("Makes the total", to)
    for group, amount in follow_up.add.items():
        yield clause("Adds", formula_words(game, amount), f" to {_group(group)}")
    for outcome in roll.outcomes:
        if outcome.id == follow_up.outcome:
            yield clause("Makes it", outcome.label)
    yield from (step_clause(game, step) for step in follow_up.steps)
    yield from (warning_clause(game, warning) for warning in follow_up.warnings)


def _group(name: str) -> str:
    return "the roll" if name == OWN else in_words(name)


def _totals(low: float, high: float) -> str:
    if isinf(low) or isinf(high):
        return f"{high:.0f} or less" if isinf(low) else f"{low:.0f} or more"
    return f"{low:.0f}" if low == high else f"{low:.0f}–{high:.0f}"


def _fixed_chances(game: Game, key: str, move: Move) -> dict[str, str]:
    """Each row's, where they are the same for every character."""
    if not move.roll or move.roll.reads:
        return {}
    try:
        odds = report_on(Sheet.new(game).evaluation, {"path": key})["odds"]
    except PyrulesError:
        return {}
    return {each["id"]: each["percent"] for each in odds.get("chances", ())}
