"""What spreadsheets do to text: how they save it, copy it, and take it for something else."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from pyrules.errors import PyrulesError, quoted

BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"

# Excel's default CSV is in the system's code page, and the file doesn't say which that is.
_CODE_PAGES = ["cp1252", "cp1250", "cp1254", "cp1251", "cp1253"]
_WORD_BEYOND_ASCII = re.compile(r"(?<![^\s!-@])[A-Za-z]*+[^\0-\x7f][^\s!-@]*+")
# A wrong code page mixes alphabets in a word (Йpйe), or leaves it nothing but accents (Ìå÷).
_GARBLED = re.compile(r"[A-Za-z][Ͱ-ӿ]|[Ͱ-ӿ][A-Za-z]|^[À-ſ]{2,}$")  # noqa: RUF001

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


def decode_csv(data: bytes, file: str = "", game_text: str = "") -> str:
    """The text of a file, or an error where its letters can be read in several ways."""
    texts = readings_of(data, file, game_text)
    if len(texts) > 1:
        words = " or ".join(map(quoted, telling_words(texts)))
        message = f"This file doesn't say which alphabet it is in: it may read {words}. "
        raise PyrulesError(message + "In the spreadsheet, save it as CSV UTF-8.", file)
    return texts[0]


def readings_of(data: bytes, file: str = "", game_text: str = "") -> list[str]:
    """Each text that a file's bytes may well be. No guess is safe between “Flèche” and “Flčche”.

    If the game's own text has the letters of one of them, that settles it.
    """
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_32", *_CODE_PAGES]
    # With so high a threshold, no reading is dropped for looking odd, as game notation does.
    found = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    ranked = sorted(found, key=lambda each: min(map(encodings.index, each.could_be_from_charset)))
    texts = [with_plain_line_ends(str(each)) for each in ranked]
    if not texts or "\0" in texts[0]:
        raise PyrulesError("This is not text. In the spreadsheet, save or export it as CSV.", file)
    if ranked[0].encoding not in _CODE_PAGES:
        return texts[:1]
    texts = [text for text in texts if not _is_garbled(text)] or texts
    letters = set(filter(str.isalpha, set(game_text)))
    shared = [len(letters.intersection(text)) for text in texts]
    return [text for text, count in zip(texts, shared, strict=True) if count == max(shared)]


def telling_words(texts: Sequence[str]) -> list[str]:
    """For each reading of a file, the few words that tell it from the others."""
    words = zip(*(_WORD_BEYOND_ASCII.findall(text) for text in texts), strict=False)
    differing = sorted(dict.fromkeys(words), key=lambda forms: -len(set(forms)))[:3]
    shown = [forms for forms in differing if len(set(forms)) > 1]
    return [", ".join(forms[at][:20] for forms in shown) for at in range(len(texts))]


def _is_garbled(text: str) -> bool:
    words = _WORD_BEYOND_ASCII.findall(text)
    return 10 * sum(bool(_GARBLED.search(word)) for word in words) > len(words)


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
