"""The totals of a random table's results."""

import re
from collections.abc import Iterable
from typing import Any

from pyrules.errors import PyrulesError, quoted
from pyrules.game.reading.scanning import Key
from pyrules.make import splicing
from pyrules.make.source import Source, table_at, value_at

_NUMBER = re.compile(r"\d{1,9}")


def is_results(key: Key) -> bool:
    return key[-1:] == ("results",) and key[-3:-2] == ("moves",)


def totals_at(data: dict[str, Any], result: Key) -> str:
    """A list is rolled for with one die, so its results are numbered from 1."""
    is_listed = isinstance(value_at(data, result[:-1]), list)
    return str(int(result[-1]) + 1) if is_listed else result[-1]


def table_from_lines(lines: list[str]) -> dict[str, Any]:
    """Lines that all begin with totals, as in "2-6: Rain", get the dice that cover those."""
    results = {}
    for line in lines:
        totals, text = _totals_and_text(line)
        if not totals or totals in results:
            return {"results": lines}
        results[totals] = text
    numbers = _numbers_in(results)
    count = min(numbers) if min(numbers) and max(numbers) % min(numbers) == 0 else 1
    return {"roll": f"{count}d{max(numbers) // count}", "results": results}


def first_total(totals: str) -> int:
    return next(iter(_numbers_in([totals])), 0)


def add_results(source: Source, results: Key, lines: list[str]) -> Source:
    """A line that states no totals gets the one after the highest so far."""
    if lines and not value_at(source.data, results):
        for key, value in table_from_lines(lines).items():
            if not value_at(source.data, (*results[:-1], key)):
                source = splicing.put(source, (*results[:-1], key), value)
        return source
    for line in lines:
        held = value_at(source.data, results)
        totals, text = _totals_and_text(line)
        if isinstance(held, list):
            source = splicing.append(source, results, text)
            new = str(len(held))
        else:
            new = str(max(_numbers_in(held), default=0) + 1)
            source = splicing.put(source, (*results, new), text)
        source = set_totals(source, (*results, new), totals) if totals else source
    return source


def set_totals(source: Source, result: Key, totals: str) -> Source:
    """A list that is given totals becomes a table, with the die that it had been rolled with."""
    results, old = result[:-1], totals_at(source.data, result)
    held = table_at(source.data, *results)
    by_totals = {totals_at(source.data, (*results, key)): each for key, each in held.items()}
    if totals == old or old not in by_totals:
        return source
    if not totals:
        raise PyrulesError("Give its totals, such as 4 or 2-6.")
    if totals in by_totals:
        raise PyrulesError(f"Another result is for {quoted(totals)}.")
    if isinstance(value_at(source.data, results), dict):
        return splicing.rekey(source, result, totals)
    if value_at(source.data, (*results[:-1], "roll")) is None:
        source = splicing.put(source, (*results[:-1], "roll"), f"1d{len(held)}")
    rekeyed = {totals if key == old else key: each for key, each in by_totals.items()}
    return splicing.put(source, results, rekeyed)


def _totals_and_text(line: str) -> tuple[str, str]:
    totals, _, text = (part.strip() for part in line.partition(":"))
    return (totals, text) if text and _NUMBER.match(totals) else ("", line)


def _numbers_in(totals: Iterable[str]) -> list[int]:
    # Books print the hundred of a d100 as 00.
    numbers = (number for text in totals for number in _NUMBER.findall(text))
    return [100 if number == "00" else int(number) for number in numbers]
