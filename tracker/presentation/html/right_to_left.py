"""Keeping Hebrew, Arabic and other right-to-left text from reordering what stands beside it."""

import re
from collections.abc import Iterable

import msgspec

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}\u200f\u202a-\u202e]")
_NAME = f"[{_LETTERS}](?:[{_LETTERS} \u200c\u200d]*[{_LETTERS}])?"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def isolated(text: str, typed: Iterable[str] = ()) -> str:
    """The text with each right-to-left name and `typed` passage between Unicode isolate marks.

    Without them, a browser would reorder the numbers beside such a name.
    """
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    passages = sorted(filter(has_right_to_left, typed), key=len, reverse=True)
    return re.sub("|".join([*map(re.escape, passages), _NAME]), "\u2068\\g<0>\u2069", text)


def isolated_within(json: bytes, typed: Iterable[str] = ()) -> bytes:
    """As `isolated`, for every string in some JSON."""
    passages = [msgspec.json.encode(passage).decode()[1:-1] for passage in typed]
    return isolated(json.decode(), passages).encode()
