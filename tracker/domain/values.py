"""Reading the plain values that people type: numbers, choices, yes and no."""

import re
from collections.abc import Collection

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted
from tracker.domain.names import normalise, tidy

_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")


def number(typed: str, low: int = 0, high: int = limits.NUMBER) -> int:
    if re.fullmatch(r"[+-]?\d{1,18}", digits := typed.strip()) and low <= int(digits) <= high:
        return int(digits)
    raise BadInput(f"{quoted(typed)} is not a whole number from {low:,} to {high:,}.")


def one_of(typed: str, choices: Collection[str]) -> str:
    if (choice := normalise(typed)) in choices:
        return choice
    raise BadInput(f"{quoted(typed)} is not one of: {', '.join(choices)}.")


def flag(typed: str) -> bool:
    if (word := normalise(typed)) in _YES + _NO:
        return word in _YES
    raise BadInput(f"{quoted(typed)} is neither yes nor no.")


def text(typed: str) -> str:
    if len(typed) > limits.TEXT:
        raise BadInput(f"A text may have at most {limits.TEXT:,} characters.", "Split it up.")
    return typed.strip()


def author(typed: str) -> str:
    if len(typed) > limits.NAME:
        raise BadInput(
            f"An author's name may have at most {limits.NAME} characters.", "Shorten it."
        )
    return typed.strip()


def languages(typed: str) -> list[str]:
    return [tidy(part) for part in re.split("[,;|/\n]", typed) if part.strip()]
