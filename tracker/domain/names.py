"""When two spellings are one name, and what may be a name."""

import re
import unicodedata
from collections.abc import Iterable

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted

DASHES = "-‐‑‒–—―−"
"""A hyphen, and what editors turn one or two of them into. It comes first, to fit in [...]."""

_PLAIN = str.maketrans(dict.fromkeys("’‘‚‛ʼʻʹ`´′", "'") | dict.fromkeys(DASHES, "-"))
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0" + "".join(map(chr, range(0xFE00, 0xFE10)))
_JOINERS = "\u200c\u200d\ufe0f"
_WORD_START = re.compile(r"(?<=[ (-])[^ -]|(?<= ')\w")
_NUMBER_LIKE = re.compile(r"[\d\s,.+-]*")


def invisible(letter: str) -> bool:
    """Whether it shows as nothing, like the marks that come along with pasted text."""
    return unicodedata.category(letter) == "Cf" or letter in _BLANKS


def normalise(name: str) -> str:
    """The form in which names are compared: no case, Unicode form or style of punctuation."""
    if not name.isascii():
        name = "".join(letter for letter in name.translate(_PLAIN) if not invisible(letter))
        # Each step can leave work for the other. A Turkish İ leaves a second dot on its i.
        name = unicodedata.normalize("NFKD", name).casefold().replace("i\u0307", "i")
        name = unicodedata.normalize("NFKC", name).translate(_PLAIN)
    return " ".join(name.casefold().replace("`", "'").split())


def tails(normal: str) -> list[str]:
    """A folded name from each later word on: what else a prefix may match."""
    return [normal[start.start() :] for start in _WORD_START.finditer(normal)]


def tidy(typed: str) -> str:
    """A new name as it will be stored. Refuses one that could not be typed everywhere."""
    # Emoji and Persian need their joiners.
    seen = "".join(letter for letter in typed if letter in _JOINERS or not invisible(letter))
    name = unicodedata.normalize("NFC", " ".join(seen.split()))
    normal = normalise(name)
    if not normal.strip("' "):
        raise BadInput(f"{quoted(name)} is too bare for a name.", "Give a name with a letter.")
    if len(name) > limits.NAME:
        raise BadInput(f"A name may have at most {limits.NAME} characters.", "Shorten it.")
    if _NUMBER_LIKE.fullmatch(normal):
        raise BadInput(f"{quoted(name)} would be read as a number.", "Give a name with a letter.")
    if normal == "last":
        raise BadInput("`last` means the latest check.", "Pick another name.")
    if re.search(r'^-|[/"“”„‟\x00-\x1f\x7f-\x9f]', normal):
        raise BadInput(
            f"{quoted(name)} cannot be a name.",
            "Leave out slashes, double quotes, control codes and a leading dash.",
        )
    return name


def choose(typed: str, names: dict[int, str], what: str) -> int:
    """The id whose name is `typed`, or else the only one with a word that begins so."""
    wanted = normalise(typed)
    normal = {key: normalise(name) for key, name in names.items()}
    found = [key for key, name in normal.items() if name == wanted] or [
        key
        for key, name in normal.items()
        if wanted and any(tail.startswith(wanted) for tail in (name, *tails(name)))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        matches = _some(sorted(names[key] for key in found))
        raise BadInput(f"{quoted(typed)} could be {matches}.", "Type more of the name.")
    raise BadInput(f"No {what} is called {quoted(typed)}.", _suggest(wanted, names.values(), what))


def _some(names: list[str], most: int = 6) -> str:
    if len(names) > most:
        return f"{', '.join(names[:most])} or {len(names) - most} more"
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _suggest(wanted: str, names: Iterable[str], what: str) -> str:
    from difflib import get_close_matches

    spellings = {
        tail: name for name in names for tail in (normalise(name), *tails(normalise(name)))
    }
    near = dict.fromkeys(spellings[tail] for tail in get_close_matches(wanted, spellings))
    if near:
        return f"Did you mean {_some(list(near))}?"
    if spellings:
        return f"Try {_some(sorted(set(spellings.values())))}."
    return f"There is no {what} yet."
