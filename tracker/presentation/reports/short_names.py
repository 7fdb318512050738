"""Names as a command would have them."""

from contextlib import suppress

from tracker.domain.errors import BadInput
from tracker.domain.state import State

_NO_NAMES = {"the", "a", "an", "of", "and", "in", "de", "la", "le", "van", "von", "players", "last"}


def typed(name: str) -> str:
    return f'"{name}"' if " " in name else name


def short_name(state: State, who: int) -> str:
    """The shortest word that means this character alone, among those whom the state knows."""
    name = state.cast[who].name
    if " " not in name:
        return name
    words = [w for w in name.split() if w.isalpha() and w.lower() not in _NO_NAMES]
    words.reverse()  # a surname, rather than a title that is as long
    for word in sorted(words, key=len):
        with suppress(BadInput):
            if state.look_up(word) == who:
                return word
    return typed(name)
