import csv
from io import StringIO

import pytest

from pyrules.game.reading.csv_catalog import as_csv, parse_csv

NAMES = ["x;=1+1", "x\t@A1", "x\n-1+1", 'x;"=1+1"', "x; +1", "x;'=1", "=1;=2", "'=1", "x,=1", "a;b"]


@pytest.mark.parametrize("name", NAMES)
def test_no_cell_is_a_formula_at_any_separator_and_each_reads_back(name):
    entries = {"it": {"name": name}}
    text = as_csv(entries)
    for delimiter in ",;\t":
        rows = csv.reader(StringIO(text, newline=""), delimiter=delimiter)
        assert [
            cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))
        ] == []
    assert parse_csv(text, {}).entries == entries
