"""QR codes for a terminal."""

import io
from collections.abc import Iterator
from itertools import zip_longest

import click
import segno

from tracker.cli.output.terminal import in_colour
from tracker.presentation.page import Line
from tracker.presentation.reports.fitting import clipped, width_of

_GAP = " " * 3


def side_by_side(links: list[tuple[str, str]], width: int) -> list[str]:
    """The rows that draw each link's code under its name, as many abreast as fit the width."""
    codes = [_code(name, link) for name, link in links]
    rows: list[str] = []
    while codes:
        abreast = max(1, (width + len(_GAP)) // (len(click.unstyle(codes[0][1])) + len(_GAP)))
        rows += map(_GAP.join, zip_longest(*codes[:abreast], fillvalue=""))
        codes = codes[abreast:]
    return rows


def _code(name: str, link: str) -> list[str]:
    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, compact=True, border=2)
    rows = drawn.getvalue().splitlines()
    width = len(rows[0])
    label = clipped(Line(name), width).text
    return [label + " " * (width - width_of(label)), *_painted(rows)]


def _painted(rows: list[str]) -> Iterator[str]:
    """The rows in white on black, whatever the terminal's own colours."""
    for row in rows:
        yield click.style(row, fg="bright_white", bg="black") if in_colour() else row
