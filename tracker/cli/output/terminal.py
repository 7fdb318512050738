"""Laying blocks out for a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

import click

from tracker.presentation.page import Block, Heading, Line, Table, lines_of, one_line, plain
from tracker.presentation.reports.fitting import WIDTH, columns, width_of, wrapped

_GAP = 2
_INDENT = 4
_COMFORTABLE = 16
_LONGEST_WORD = 30
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "lead": {"fg": "cyan"},
    "quiet": {"dim": True},
    "alert": {"fg": "yellow"},
}


def in_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def answer_text(blocks: Iterable[Block]) -> str:
    """The blocks as text. It is wrapped only on a terminal, so a pipe gets whole sentences."""
    return lay_out(blocks, wrap=sys.stdout.isatty())


def lay_out(blocks: Iterable[Block], wrap: bool, for_file: bool = False) -> str:
    colour = not for_file and in_colour()
    width = columns() if wrap and not for_file else WIDTH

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
            indent = " " * {"": 0, " ": _INDENT}.get(line.lead, len(line.lead) + 1)
            first, *more = _paragraphs(line.text, width - len(indent) if wrap else 0)
            lead = paint(line.lead, "lead") + " " if line.lead.strip() else indent
            lines.append(lead + paint(first, line.tone))
            lines += [indent + paint(text, line.tone) for text in more]
        previous = block
    return "".join(f"{line.rstrip(' ')}\n" for line in lines)


def fitted(text: str, stream: TextIO) -> list[str]:
    """The text in lines that fit a terminal, or whole for a pipe."""
    return wrapped(text, columns() if stream.isatty() else 0)


def _paragraphs(text: str, width: int) -> list[str]:
    return [part for line in lines_of(text) for part in wrapped(line, width)]


def _table(table: Table, width: int) -> str:
    from tabulate import MIN_PADDING, tabulate

    if not table.rows:
        return ""
    rows = [["\n".join(lines_of(plain(value))) for value in row] for row in table.rows]
    heads = [one_line(column.replace("_", " ")) for column in table.columns]
    if not (widths := _fit(heads, rows, width, MIN_PADDING)):
        return _stacked(heads, rows, width)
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


def _stacked(heads: list[str], rows: list[list[str]], width: int) -> str:
    """A table that is too wide, as each row's first cell with the rest labelled under it."""
    lines: list[str] = []
    for first, *rest in rows:
        labels = [f"{head}: " if head else "" for head in heads[1:]] or [""] * len(rest)
        lines += _paragraphs(f"{heads[0]} {first}" if heads and first.isdigit() else first, width)
        under: list[str] = []
        for fact in (label + cell for label, cell in zip(labels, rest, strict=True) if cell):
            if under and "\n" not in fact and width_of(f"  {under[-1]} · {fact}") <= width:
                under[-1] += f" · {fact}"
            else:
                under += _paragraphs(fact, width - _GAP)
        lines += [f"  {line}".rstrip() for line in under]
    return "\n".join(lines)


def _folded(cells: list[str], widths: list[int]) -> list[str]:
    return ["\n".join(_paragraphs(*cell)) for cell in zip(cells, widths, strict=False)]


def _fit(heads: list[str], rows: list[list[str]], width: int, padding: int) -> list[int]:
    """Column widths that fit the screen without cutting words, or [] if there are none.

    The widest column is narrowed first, down to each of three ever smaller sets of minimums.
    """
    columns = [
        [line for cell in cells for line in cell.split("\n")] for cells in zip(*rows, strict=True)
    ]
    heads = heads or [""] * len(columns)
    widths = [
        min(width, max(width_of(head) + padding, *map(width_of, column)))
        for head, column in zip(heads, columns, strict=True)
    ]

    def floors() -> Iterator[list[int]]:
        words = [_longest_word(column, width) for column in columns]
        headed = [_longest_word([head], width) + padding for head in heads]
        whole = [min(_COMFORTABLE, max(map(width_of, column))) for column in columns]
        yield [
            max(width_of(head) + padding, _COMFORTABLE, word)
            for head, word in zip(heads, words, strict=True)
        ]
        yield list(map(max, headed, words, whole))
        yield list(map(max, headed, words))

    excess = sum(widths) + _GAP * (len(widths) - 1) - width
    if excess <= 0:
        return widths
    for least in floors():
        while excess and (roomy := [at for at, floor in enumerate(least) if widths[at] > floor]):
            widths[max(roomy, key=widths.__getitem__)] -= 1
            excess -= 1
        if not excess:
            return widths
    return []


def _longest_word(cells: Iterable[str], width: int) -> int:
    """The width of the longest word.

    A very long one, such as a link, counts as less: it may be cut.
    """
    lengths = (width_of(word) for cell in cells for word in cell.split())
    return max((n if n <= min(_LONGEST_WORD, width) else _COMFORTABLE for n in lengths), default=2)
