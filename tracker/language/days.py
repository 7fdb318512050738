"""Days as people write them."""

import re
from contextlib import suppress
from datetime import date, datetime

from tracker.domain.errors import BadInput, quoted

_NAMED = ("%d {} %Y", "{} %d %Y", "%Y {} %d")
_FORMS = ("%Y %m %d", *(form.format(month) for form in _NAMED for month in ("%B", "%b")))
_FILLERS = r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b"
_HINT = 'Write it like 2026-04-03 or "3 April 2026".'


def read_day(typed: str) -> date:
    text = re.sub(r"\bsept\b", "sep", re.sub(_FILLERS, " ", typed.lower()))
    parts = " ".join(re.findall(r"\d+|[^\W\d]+", text))
    parts = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", parts)
    if re.fullmatch(r"\d\d? \d\d? (\d\d){1,2}", parts):
        raise BadInput(f"{quoted(typed)} is ambiguous: the day or the month may come first.", _HINT)
    for form in _FORMS:
        with suppress(ValueError):
            return datetime.strptime(parts, form).date()
    raise BadInput(f"{quoted(typed)} is not a day.", _HINT)
