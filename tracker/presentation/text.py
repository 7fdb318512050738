"""Users' text made safe to print, and the little English that sentences share."""

import re
from collections.abc import Sequence

# Control codes, and the marks that would make text run backwards.
UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def defused(text: str) -> str:
    """Text whose control codes are shown, not obeyed. Tabs and line ends stay."""
    return re.sub(UNSAFE, lambda code: ascii(code[0])[1:-1], text)


def one_line(text: str) -> str:
    return text if text.isprintable() else defused(re.sub(r"\r?\n|\t", " ", text))


def lines_of(text: str) -> list[str]:
    """A text's own lines, each safe to print."""
    if text.isprintable():
        return [text]
    return [one_line(line).rstrip() for line in re.split(r"\r?\n", text.strip("\r\n"))]


def possessive(name: str) -> str:
    return f"{name}'" if name[-1:] in "sS" else f"{name}'s"


def joined(parts: Sequence[str]) -> str:
    """Like "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
