"""Finding the rules that depend on themselves whatever a player chooses."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from pyrules.game.definitions import Cell, Input

MAX_CYCLES = 10


def fixed_cycles(cells: Mapping[str, Cell]) -> Iterator[list[str]]:
    """Finds each cycle, as a list of keys that starts and ends with the same one."""
    reads = {
        key: dict.fromkeys(read for formula in cell.formulas() for read in formula.fixed_reads)
        for key, cell in cells.items()
    }
    for _ in range(MAX_CYCLES):
        try:
            TopologicalSorter(reads).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield cycle
            for key in cycle:
                reads[key] = {}
        else:
            return


def meter_in(cycle: list[str], cells: Mapping[str, Cell]) -> Cell | None:
    """The meter that stays full, if the cycle runs through the maximum of one."""
    for key, read in pairwise(cycle):
        cell = cells[key]
        is_meter = isinstance(cell.origin, Input) and cell.origin.stays_full
        if is_meter and cell.of and read in cell.of.fixed_reads:
            return cell
    return None
