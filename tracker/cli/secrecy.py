"""Whether a typed line may be repeated: in an error, an echo or the prompt's history."""

import re
from collections.abc import Callable

from tracker.domain.names import DASHES
from tracker.language.words import looks_secret
from tracker.reading.view import View

_ON_AN_ENTRY = r"(?i)\W*(tracker\s+)?(fix|ruling\s(.*\s)?\W+on|challenge|uphold|overturn)\b"
_FOR_SOME = rf"(?i)\s[{DASHES}]+kn|\b(note|ruling|check|roll)\s(.*\s)?[{DASHES}]+to\b"
_ENTRY = r"(?i)\b(?:\d{1,12}|last)\b"


def may_hold_secret(line: str, table: Callable[[], View] | None) -> bool:
    """In doubt, yes. A fix of a secret entry, or a ruling on it, is secret without --secret."""
    if looks_secret(line) or re.search(_FOR_SOME, line):
        return True
    if not (table and re.match(_ON_AN_ENTRY, line)):
        return False
    # A reason may come first and hold numbers. Otherwise the first number is the entry.
    named = re.findall(_ENTRY, line)
    if not re.search("reason", re.split(_ENTRY, line)[0], re.IGNORECASE):
        named = named[:1]
    view = table()
    numbers = (int(word) if word.isdigit() else view.last for word in named)
    return any(0 < n <= view.last and view.entry(n).hidden for n in numbers)
