"""Laying blocks out for a terminal."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

import click

from projections.page import Block, Heading, Line, Table, plain

WIDTH = 80
_GAP = 2
_COMFORTABLE = 16
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "lead": {"fg": "cyan"},
    "quiet": {"dim": True},
    "alert": {"fg": "yellow"},
}

# Control codes, and the marks that would make text run backwards.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def defused(text: str) -> str:
    """Text whose control codes are shown, not obeyed. Tabs and line ends stay."""
    return UNSAFE.sub(lambda code: ascii(code[0])[1:-1], text)


def one_line(text: str) -> str:
    return text if text.isprintable() else defused(re.sub(r"\r?\n|\t", " ", text))


def in_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def answer_text(blocks: Iterable[Block]) -> str:
    """An answer is wrapped only on a terminal, so a pipe gets whole sentences."""
    return lay_out(blocks, wrap=sys.stdout.isatty())


def lay_out(blocks: Iterable[Block], wrap: bool) -> str:
    width, colour = _width(sys.stdout), in_colour()

    def paint(text: str, tone: str) -> str:
        return click.style(text, **_STYLES[tone]) if colour and tone else text

    lines: list[str] = []
    previous: Block | None = None
    for block in blocks:
        beside_table = Table in (type(block), type(previous)) and type(previous) is not Heading
        if previous and (beside_table or isinstance(block, Heading)):
            lines.append("")
        if isinstance(block, Table):
            lines.append(_table(block, width))
        else:
            line = block if isinstance(block, Line) else Line(block.text, tone="heading")
            indent = " " * max(len(line.lead) + 1, 4 * (line.lead == " ")) if line.lead else ""
            first, *more = _wrapped(one_line(line.text), width - len(indent) if wrap else 0)
            lead = paint(line.lead, "lead") + " " if line.lead.strip() else indent
            lines += [lead + paint(first, line.tone), *(indent + paint(t, line.tone) for t in more)]
        previous = block
    return "".join(f"{line}\n" for line in lines)


def fitted(text: str, stream: TextIO) -> list[str]:
    """The text in lines that fit a terminal, or whole for a pipe."""
    return _wrapped(text, _width(stream) if stream.isatty() else 0)


def _width(stream: TextIO) -> int:
    columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    return max(40, min(columns, 120)) if columns else WIDTH


def _cells(text: str) -> int:
    """How many columns a text takes."""
    if _is_narrow(text):
        return len(text)
    from wcwidth import width

    return width(text)


def _is_narrow(text: str) -> bool:
    """Whether each character takes one column, so that wcwidth need not be loaded."""
    return text.isascii() or not re.search("[^ -¬®-˿‐-‧→●○]", text)


def _wrapped(text: str, width: int) -> list[str]:
    if not width or _cells(text) <= width:
        return [text]
    if _is_narrow(text):
        from textwrap import wrap
    else:
        from wcwidth import wrap
    return wrap(text, width, break_on_hyphens=False) or [""]


def _table(table: Table, width: int) -> str:
    from tabulate import MIN_PADDING, tabulate

    if not table.rows:
        return ""
    rows = [[one_line(plain(value)) for value in row] for row in table.rows]
    heads = [one_line(column.replace("_", " ")) for column in table.columns]
    widths = _fit(heads, rows, width, MIN_PADDING)
    numeric = [
        all(type(value) in (int, float) or value is None for value in column)
        for column in zip(*table.rows, strict=True)
    ]
    text = tabulate(
        [_folded(row, widths) for row in rows],
        _folded(heads, [room - MIN_PADDING for room in widths]),
        "simple" if heads else "plain",
        disable_numparse=True,
        colalign=["right" if is_number else "left" for is_number in numeric],
    )
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _folded(cells: list[str], widths: list[int]) -> list[str]:
    return ["\n".join(_wrapped(*cell)) for cell in zip(cells, widths, strict=False)]


def _fit(heads: list[str], rows: list[list[str]], width: int, padding: int) -> list[int]:
    """Column widths that fit. Long text is folded first, then headings, names and words."""
    columns = list(zip(*rows, strict=True))
    heads = heads or [""] * len(columns)
    widths = [
        min(width, max(_cells(head) + padding, *map(_cells, column)))
        for head, column in zip(heads, columns, strict=True)
    ]

    def floors() -> Iterator[list[int]]:
        whole = [min(_COMFORTABLE, max(map(_cells, column))) for column in columns]
        yield [max(_cells(head) + padding, _COMFORTABLE) for head in heads]
        headed = [_longest_word([head]) + padding for head in heads]
        yield list(map(max, headed, whole))
        yield list(map(max, headed, map(_longest_word, columns)))
        yield headed

    excess = sum(widths) + _GAP * (len(widths) - 1) - width
    for least in floors() if excess > 0 else ():
        while excess and (roomy := [at for at, floor in enumerate(least) if widths[at] > floor]):
            widths[max(roomy, key=widths.__getitem__)] -= 1
            excess -= 1
        if not excess:
            break
    return widths


def _longest_word(cells: Iterable[str]) -> int:
    return min(_COMFORTABLE, max((_cells(w) for cell in cells for w in cell.split()), default=2))
