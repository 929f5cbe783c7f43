"""What spreadsheets do to text: how they save it, copy it, and take it for something else."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from pyrules.errors import PyrulesError

BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"

# Excel's default CSV is in the system's code page. These are Western Europe's and Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")  # noqa: RUF001
# A spreadsheet that splits lines at another separator starts new cells inside ours, even within
# quotes. So a formula after such a separator is guarded too.
_SEPARATOR, _INNER_FORMULA = r"[;\t\r\n]", r"""'*(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠]"""  # noqa: RUF001
# A spreadsheet would turn these into a date, time or other number: 1/2, 3:1, 007, (5), May 4.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_REWRITTEN = re.compile(rf"(?i)'*+(?=\D*+\d)(?:{_MONTH}|[ap]m|[\d /:.,%$()e+-]){{1,40}}")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d*[1-9])?")

_COPIED_CELL = re.compile(
    r"""
    (?: "(?P<quoted> (?:[^"\t\n]|"")*+ [\t\n] (?:[^"]|"")*+ )"  # Quoted for a tab or line break.
      | (?P<bare> [^\t\n]*+ ) )
    (?P<end> [\t\n] | \Z )
    """,
    re.VERBOSE,
)


def decode_csv(data: bytes, file: str = "") -> str:
    from charset_normalizer import from_bytes

    # With so high a threshold, no reading is dropped for looking odd, as game notation does.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    best = min(
        readings,
        key=lambda each: ("utf" not in each.encoding, each.chaos, _ENCODINGS.index(each.encoding)),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise PyrulesError("This is not text. In the spreadsheet, save or export it as CSV.", file)
    return with_plain_line_ends(str(best))


def with_plain_line_ends(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def copied_cells_as_saved(text: str) -> str:
    """Cells from the clipboard, as a file with tabs would have them.

    A file quotes every cell that holds a quotation mark. The clipboard doesn't.
    """
    parts = []
    for cell in _COPIED_CELL.finditer(with_plain_line_ends(text)):
        content = cell["quoted"] or cell["bare"].replace('"', '""')
        parts += [f'"{content}"' if cell["quoted"] or '"' in content else content, cell["end"]]
    return "".join(parts)


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """CSV that a spreadsheet opens and saves with every cell as it is."""
    text = StringIO()
    csv.writer(text).writerows(map(_guard_cell, row) for row in rows)
    return BYTE_ORDER_MARK + text.getvalue()  # Without the mark, Excel doesn't read UTF-8.


def unguard_cell(cell: str) -> str:
    """A cell without the apostrophes that `csv_text` adds."""
    cell = re.sub(f"({_SEPARATOR})'(?={_INNER_FORMULA})", r"\1", cell)
    return cell.removeprefix("'") if _needs_guard(cell) else cell


def _guard_cell(text: str) -> str:
    text = f"'{text}" if _needs_guard(text) else text
    return re.sub(f"({_SEPARATOR})(?={_INNER_FORMULA})", r"\1'", text)


def _needs_guard(text: str) -> bool:
    is_taken_for_more = _FORMULA.match(text) or _REWRITTEN.fullmatch(text)
    return bool(is_taken_for_more) and not _PLAIN_NUMBER.fullmatch(text)
