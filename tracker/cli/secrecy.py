"""Whether a typed line may be repeated: in an error, an echo or the prompt's history."""

import re
from collections.abc import Callable

from tracker.cli.language.words import looks_secret
from tracker.domain.names import DASHES
from tracker.reading.view import View

_ON_AN_ENTRY = re.compile(
    r"\W*(tracker\s+)?(fix|ruling\s(.*\s)?\W+on|challenge|uphold|overturn)\b", re.IGNORECASE
)
_FOR_SOME = re.compile(
    rf"\s[{DASHES}]+kn|\b(note|ruling|check|roll)\s(.*\s)?[{DASHES}]+to\b", re.IGNORECASE
)
_ENTRY = re.compile(r"\b(?:\d{1,12}|last)\b", re.IGNORECASE)


def may_hold_secret(line: str, table: Callable[[], View] | None) -> bool:
    """A fix of a secret entry, or a ruling on it, is secret without saying so. In doubt, yes."""
    if looks_secret(line) or _FOR_SOME.search(line):
        return True
    if not (table and _ON_AN_ENTRY.match(line)):
        return False
    # A reason may come first and hold numbers. Otherwise the first number is the entry.
    named = _ENTRY.findall(line)
    if not re.search("reason", _ENTRY.split(line)[0], re.IGNORECASE):
        named = named[:1]
    view = table()
    numbers = (int(word) if word.isdigit() else view.last for word in named)
    return any(0 < n <= view.last and view.entry(n).hidden for n in numbers)
