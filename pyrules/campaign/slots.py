"""Writing what a GM typed into a definition of the game file.

A slot is named by its key inside the definition: `formula`, `cases.0.when`, `rolls.challenge`. A
modifier's `operation` and `amount` together give one key, such as `add`.
"""

from collections.abc import Mapping
from copy import deepcopy
from itertools import count
from typing import Any, cast

from pyrules.errors import PyrulesError, quoted, require
from pyrules.sheet.edits import free_id

OPERATIONS = {
    "add": "Adds",
    "times": "Multiplies by",
    "set": "Sets it to",
    "replace": "Replaces it outright with",
    "min": "Makes it at least",
    "max": "Makes it at most",
    "advantage": "Gives advantage",
    "disadvantage": "Gives disadvantage",
}
SWITCHES = ("advantage", "disadvantage")

_OUTCOMES_OFFERED = 4
# Left empty, these are a mistake to point out, and not a key to drop.
_NEEDED = ("formula", "add", "times", "set", "replace")


def with_slots(
    definition: Mapping[str, Any], slots: Mapping[str, str], original: Mapping[str, Any]
) -> dict[str, Any]:
    """`original` is the definition without its house rule; empty for the table's own."""
    revised, typed = deepcopy(dict(definition)), {id: text.strip() for id, text in slots.items()}
    if "operation" in typed:
        revised = _with_operation(revised, typed.pop("operation"), typed.pop("amount", ""))
    if "results" in typed:
        revised["results"] = _results(typed.pop("results"), numbered=bool(typed.get("roll")))
    own_outcomes = not original and any(id.startswith("outcomes.") for id in typed)
    if own_outcomes:
        revised["outcomes"] = offered_outcomes(revised)
    for id, text in typed.items():
        _fill(revised, id, text, original)
    if own_outcomes and (outcomes := _filled_outcomes(revised.pop("outcomes"))):
        revised["outcomes"] = outcomes
    return revised


def operation_of(modifier: Mapping[str, Any]) -> str:
    return next((key for key in OPERATIONS if key in modifier), "add")


def offered_outcomes(roll: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A roll's outcomes, with blank ones before the last."""
    *conditional, last = roll.get("outcomes") or [{}]
    blanks: list[dict[str, Any]] = [{} for _ in range(_OUTCOMES_OFFERED - 1 - len(conditional))]
    return [*conditional, *blanks, last]


def results_text(results: object) -> str | None:
    """A random table's rows, one to a line. None where a row has steps, which no line can hold."""
    rows = (
        results.items()
        if isinstance(results, dict)
        else [("", row) for row in cast(list[Any], results)]
    )
    if any(not isinstance(text, str) or "\n" in text for _, text in rows):
        return None
    return "\n".join(f"{totals}: {text}" if totals else text for totals, text in rows)


def slot_at(place: str, slots: Mapping[str, str]) -> str:
    """The slot behind a key of the definition, such as a problem's; empty if there is none."""
    if place in OPERATIONS and "amount" in slots:
        return "amount"
    whole = place.partition(".")[0]
    if whole == "outcomes" and place.endswith(".when") and "outcomes.0.label" in slots:
        # Blank outcomes were dropped, so those after them have moved up.
        used = [id for id, text in slots.items() if id.endswith(".when") and text.strip()]
        return dict(zip((f"outcomes.{n}.when" for n in count()), used, strict=False)).get(place, "")
    return place if place in slots else whole if whole in slots else ""


def _with_operation(modifier: Mapping[str, Any], operation: str, amount: str) -> dict[str, Any]:
    require(operation, OPERATIONS, "operation called")
    rest = {key: value for key, value in modifier.items() if key not in OPERATIONS}
    return rest | {operation: operation in SWITCHES or amount}


def _results(text: str, *, numbered: bool) -> list[str] | dict[str, str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not numbered:
        return lines
    results: dict[str, str] = {}
    for line in lines:
        totals, colon, result = (part.strip() for part in line.partition(":"))
        if not colon:
            message = f"Begin each line with its totals, as in “2-6: Rain”, unlike {quoted(line)}."
            raise PyrulesError(message, "results")
        if totals in results:
            raise PyrulesError(f"Two lines begin with {quoted(totals)}.", "results")
        results[totals] = result
    return results


def _filled_outcomes(offered: list[dict[str, Any]]) -> list[dict[str, Any]]:
    kept = []
    for index, outcome in enumerate(offered[:-1]):
        if bool(outcome.get("label")) != bool(outcome.get("when")):
            lacking = "when" if outcome.get("label") else "label"
            message = "An outcome needs both a name and a condition."
            raise PyrulesError(message, f"outcomes.{index}.{lacking}")
        if outcome.get("when"):
            kept.append(outcome)
    if kept:
        kept.append(offered[-1] | {"label": offered[-1].get("label") or "Otherwise"})
    for outcome in kept:
        outcome.setdefault("id", free_id(outcome["label"], [each.get("id", "") for each in kept]))
    return kept


def _fill(definition: dict[str, Any], slot: str, text: str, original: Mapping[str, Any]) -> None:
    *outer, last = slot.split(".")
    match outer:
        case ["tags"]:
            tags = [tag for tag in definition.pop("tags", ()) if tag != last]
            if text:
                tags.append(last)
            if tags:
                definition["tags"] = tags
        case [] if text or last in _NEEDED:
            _put_text(definition, last, text)
        case [] if last in original:
            # An overlay can't take a key away, but a condition can always hold.
            definition[last] = "true" if last == "when" else ""
        case []:
            definition.pop(last, None)
        case _:
            holder = _part(definition, outer, slot)
            if text or last in holder:
                _put_text(holder, last, text)


def _part(definition: dict[str, Any], keys: list[str], slot: str) -> dict[str, Any]:
    part: Any = definition
    for key in keys:
        inner = {str(n): each for n, each in enumerate(part)} if isinstance(part, list) else part
        part = inner.get(key) if isinstance(inner, dict) else None
    if not isinstance(part, dict):
        raise PyrulesError("This is not a part of the rule.", slot)
    return part


def _put_text(holder: dict[str, Any], key: str, text: str) -> None:
    if key not in holder or str(holder[key]).strip() != text:
        holder[key] = text
        if key == "when":
            holder.pop("yes", None)  # These were the words for the old condition.
