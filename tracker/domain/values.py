"""Reading the plain values that people type: numbers, choices, yes and no."""

import re
from collections.abc import Collection
from functools import partial
from typing import Annotated

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted
from tracker.domain.ids import CharacterId
from tracker.domain.names import normalise, tidy

YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")


def number(typed: str, low: int = 0, high: int = limits.NUMBER) -> int:
    digits = typed.strip()
    if re.fullmatch(r"[+-]?\d{1,18}", digits) and low <= int(digits) <= high:
        return int(digits)
    hint = "Write it in digits alone." if re.fullmatch(r"[+-]?\d+([ ,.']\d{3})+", digits) else ""
    raise BadInput(f"{quoted(typed)} is not a whole number from {low:,} to {high:,}.", hint)


def one_of(typed: str, choices: Collection[str]) -> str:
    if (choice := normalise(typed)) in choices:
        return choice
    raise BadInput(f"{quoted(typed)} is not one of: {', '.join(choices)}.")


def flag(typed: str) -> bool:
    if (word := normalise(typed)) in YES + _NO:
        return word in YES
    raise BadInput(f"{quoted(typed)} is neither yes nor no.")


def text(typed: str) -> str:
    if len(typed) > limits.TEXT:
        raise BadInput(f"A text may have at most {limits.TEXT:,} characters.", "Split it up.")
    require_text(typed)
    return typed.strip()


def require_text(typed: str) -> None:
    if "\0" in typed or (not typed.isascii() and re.search("[\ud800-\udfff]", typed)):
        raise BadInput("That holds bytes that are not text.", "Type or save it as UTF-8.")


def filled(typed: str) -> str:
    if said := text(typed):
        return said
    raise BadInput("The text is empty.", "Say something.")


def name(typed: str) -> str:
    return tidy(text(typed))


def day(typed: str) -> str:
    """Check that a date is a real day in the form YYYY-MM-DD, and return it."""
    if parts := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)", typed, re.ASCII):
        year, month, date = map(int, parts.groups())
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        days_in_month = (31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
        if year and 1 <= date <= days_in_month[month - 1]:
            return typed
    raise BadInput(f"{quoted(typed)} is not a day.", "Write it like 2026-04-03.")


def author(typed: str) -> str:
    if len(typed) > limits.NAME:
        cause = f"An author's name may have at most {limits.NAME} characters."
        raise BadInput(cause, "Shorten it.")
    if not typed.isprintable() and re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", typed):
        cause = "An author's name is one line of plain text."
        raise BadInput(cause, "Leave out the control codes.")
    return typed.strip()


def languages(typed: str) -> list[str]:
    return [name(part) for part in re.split("[,;|/\n]", typed) if part.strip()]


score = partial(number, low=1, high=limits.SCORE)
positive = partial(number, low=1)
signed = partial(number, low=-limits.NUMBER)
tension = partial(number, low=-limits.TENSION, high=limits.TENSION)

# What a command's field may hold, unless it is left at its default. See rules/checking.py.
Name = Annotated[str, name]
Text = Annotated[str, filled]
Keyword = Annotated[str, "keyword"]
"""In an event or record, a string that the program chose, and so no typed text."""
Number = Annotated[int, number]
Positive = Annotated[int, positive]
Signed = Annotated[int, signed]
Score = Annotated[int, score]

SOME = object()
"""Marks a list that may not be empty."""

DECIDED = object()
"""Marks a field that deciding fills in, and that only a fix may carry over."""

Characters = Annotated[list[CharacterId], SOME]
Answered = Annotated[int, DECIDED]
"""The entry that a command answers."""
