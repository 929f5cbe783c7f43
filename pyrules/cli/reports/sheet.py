"""A document laid out for a terminal. Rich's tables would take longer than the rules do."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len
from typer import style

from pyrules.errors import printable
from pyrules.view.text.document import Block, Facts, Heading, Paragraph, Table

_GAP = 4
_BOLD, _DIM, _ACCENT = (
    style("{}", bold=True),
    style("{}", dim=True),
    style("{}", bold=True, fg="cyan"),
)


def terminal(blocks: Sequence[Block], width: int) -> str:
    """With colors, which `typer.echo` takes out for a file or a pipe."""
    lines: list[str] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if isinstance(block, Facts | Table) and not isinstance(before, Heading):
            lines.append("")
        lines += _lines(block, width)
    return "\n".join(lines)


def _lines(block: Block, width: int) -> Iterator[str]:
    match block:
        case Heading(1, text):
            yield _ACCENT.format(_clean(text))
            yield _DIM.format("━" * width)
        case Heading(_, text):
            rule = "─" * (width - cell_len(_clean(text)) - 1)
            yield f"\n{_ACCENT.format(_clean(text))} {_DIM.format(rule)}"
        case Paragraph([span]) if span.link:
            yield f"\n{_clean(span.link)}"
        case Paragraph(line):
            template = {"strong": _BOLD, "soft": _DIM, "": "{}"}[line[0].style]
            yield from map(template.format, wrap(_clean("".join(s.text for s in line)), width))
        case Facts(pairs):
            yield from _facts([(_clean(label), _clean(text)) for label, text in pairs], width)
        case Table(head, rows):
            cells = [[_clean(cell.text) for cell in row] for row in rows]
            yield from _table([list(map(_clean, head)), *cells])


def _clean(text: str) -> str:
    return text if text.isprintable() else " ".join(printable(text).split())


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _facts(pairs: list[tuple[str, str]], width: int) -> Iterator[str]:
    """In as many columns as fit, with dots from each label to its value. Sentences stand apart."""
    sizes = {pair: _width(pair[0]) + _width(pair[1]) + 3 for pair in pairs}
    short = [pair for pair in pairs if sizes[pair] <= (width - _GAP) // 2]
    count = min((width + _GAP) // (max(map(sizes.__getitem__, short), default=1) + _GAP), 4)
    room = (width + _GAP) // max(count, 1) - _GAP
    cells = [
        f"{label} {_DIM.format('·' * (room - sizes[label, text] + 1))} {_BOLD.format(text)}"
        for label, text in short
    ]
    for at in range(0, len(cells), max(count, 1)):
        yield (" " * _GAP).join(cells[at : at + count])
    yield from (f"{p[0]}: {_BOLD.format(p[1])}" for p in pairs if sizes[p] > (width - _GAP) // 2)


def _table(rows: list[list[str]]) -> Iterator[str]:
    columns = map(_padded, zip(*rows, strict=True))
    head, *body = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    yield _DIM.format(head)
    yield from body


def _padded(column: Sequence[str]) -> list[str]:
    widths = list(map(_width, column))
    room = max(widths)
    return [cell + " " * (room - width) for cell, width in zip(column, widths, strict=True)]
