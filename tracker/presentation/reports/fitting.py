"""Measuring text in a terminal's columns and rows, and shortening it to fit."""

import re
import sys
from collections.abc import Iterable
from shutil import get_terminal_size
from textwrap import wrap

from tracker.presentation.page import Line, lines_of

WIDTH = 80
_NARROWEST = 20
_WIDEST = 120


def columns() -> int:
    return max(_NARROWEST, min(get_terminal_size((WIDTH, 0)).columns, _WIDEST))


def screen_width() -> int:
    """The columns that an answer must fit, or 0 for a pipe, which has no limit."""
    return max(columns(), WIDTH // 2) if sys.stdout.isatty() else 0


def height(line: Line, width: int) -> int:
    """How many rows a line takes on a screen of this width."""
    room = width - (4 if line.lead == " " else len(line.lead) + bool(line.lead))
    return sum(len(wrapped(paragraph, room)) for paragraph in lines_of(line.text))


def width_of(text: str) -> int:
    """How many columns a text takes."""
    if _is_narrow(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def wrapped(text: str, width: int) -> list[str]:
    if not width or width_of(text) <= width:
        return [text]
    if _is_narrow(text):
        return wrap(text, width, break_on_hyphens=False) or [""]
    import wcwidth

    return wcwidth.wrap(text, width, break_on_hyphens=False) or [""]


def _is_narrow(text: str) -> bool:
    """Whether each character surely takes one column, so that the slow `wcwidth` is not needed."""
    return not re.search("[^ -¬®-˿‐-‧→●○≤]", text)


def clipped(line: Line, width: int, rows: int = 1, ending: str = "…") -> Line:
    """The line if it fits, or else as much of it as does, and then the ending."""
    if not width or height(line, width) <= rows:
        return line
    text = " ".join(line.text.split())[: width * rows]
    while text and height(Line(text + ending, line.lead), width) > rows:
        text = (text.rpartition(" ")[0] or text[:-1]).rstrip(" ,;:.·")
    return Line(text + ending, line.lead, line.tone)


def first_to_fit(wordings: Iterable[Line], width: int, rows: int = 1, ending: str = "…") -> Line:
    """The first of these wordings that fits in so many rows. If none does, the last is clipped."""
    for line in wordings:
        if not width or height(line, width) <= rows:
            break
    return clipped(line, width, rows, ending)
