"""When two spellings are one name, which name a typed word means, and what may be a name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import filterfalse

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted

DASHES = "-‐‑‒–—―−"
"""A hyphen, and what editors turn one or two of them into. It comes first, to fit in [...]."""

_APOSTROPHE = "[’‘‚‛ʼʻʹ`´′]"
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0" + "".join(map(chr, range(0xFE00, 0xFE10)))
_JOINERS = "\u200c\u200d\ufe0f"
_WORD_START = re.compile(r"(?<=[ (-])[^ -]|(?<= ')\w")
_NUMBER_LIKE = re.compile(r"[\d\s,.+-]*")
_ACCENTS = "[\u0300-\u036f]"
# Letters that Unicode does not take apart, as a keyboard without them would have them typed.
UNACCENTED = str.maketrans(
    dict(zip("øłđðħıŧ", "olddhit", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_TWIN_LETTERS = 5
_REMEMBERED = 1024


class AmbiguousName(BadInput):
    pass


def invisible(letter: str) -> bool:
    """Whether it shows as nothing, like the marks that come along with pasted text."""
    return unicodedata.category(letter) == "Cf" or letter in _BLANKS


def visible(text: str) -> str:
    """A text without what is `invisible`."""
    if text.isprintable() and not re.search(f"[{_BLANKS}]", text):
        return text
    return "".join(filterfalse(invisible, text))


def without_marks(text: str) -> str:
    """A decomposed text without its accents and other combining marks."""
    return "".join(filterfalse(unicodedata.combining, text))


def _plain(text: str) -> str:
    return re.sub(f"[{DASHES}]", "-", re.sub(_APOSTROPHE, "'", text))


@lru_cache(maxsize=_REMEMBERED)
def normalise(name: str) -> str:
    """The form in which names are compared: no case, Unicode form or style of punctuation."""
    if not name.isascii():
        name = visible(_plain(name))
        # Each step can leave work for the other. A Turkish İ leaves a second dot on its i.
        name = unicodedata.normalize("NFKD", name).casefold().replace("i\u0307", "i")
        name = _plain(unicodedata.normalize("NFKC", name))
    return " ".join(name.casefold().replace("`", "'").split())


@lru_cache(maxsize=_REMEMBERED)
def bare(name: str) -> str:
    """The compared form, without accents. Two names may share it."""
    normal = normalise(name)
    if normal.isascii():
        return normal
    letters = re.sub(_ACCENTS, "", unicodedata.normalize("NFD", normal))
    return unicodedata.normalize("NFC", letters).translate(UNACCENTED)


def begins(typed: str, name: str) -> bool:
    """Whether a word of the name begins so, as when it is still being typed."""
    start = bare(typed)
    whole = bare(name)
    return any(tail.startswith(start) for tail in (whole, *tails(whole)))


def tails(normal: str) -> list[str]:
    """The rest of a normalised name from each later word on. A prefix may match any of them."""
    return [normal[start.start() :] for start in _WORD_START.finditer(normal)]


def handles(name: str) -> set[str]:
    """The other keys under which a name is indexed: its later words, and its first, unaccented."""
    normal = normalise(name)
    plain = bare(name)
    return {*tails(normal), plain, *tails(plain), plain.partition(" ")[0]} - {normal}


@lru_cache(maxsize=_REMEMBERED)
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


def meanings(typed: str, names: Mapping[int, str]) -> list[int]:
    """The ids that typed text may mean.

    They are those with exactly that name, or else with that name but for accents, or else with a
    word that begins so. An accent that is typed counts, where it tells two names apart.
    """
    spellings = [
        (spell(typed), {key: spell(name) for key, name in names.items()})
        for spell in (normalise, bare)
    ]
    for wanted, spelt in spellings:
        if found := [key for key, name in spelt.items() if name == wanted]:
            return found
    has_accents = normalise(typed) != bare(typed)
    for wanted, spelt in spellings if has_accents else spellings[1:]:
        if found := [key for key, name in spelt.items() if _abbreviates(wanted, name)]:
            return found
    return []


def _abbreviates(start: str, name: str) -> bool:
    """Whether a word of the name begins so. `2` is not Guard 2, nor `Guard 1` Guard 12."""
    if start not in name or _NUMBER_LIKE.fullmatch(start):
        return False
    return any(
        tail.startswith(start) and not re.match(r"\d\d", tail[len(start) - 1 :])
        for tail in (name, *tails(name))
    )


def choose(typed: str, names: Mapping[int, str], what: str) -> int:
    """The id of the one name that `typed` means. It raises if there is none, or several."""
    found = meanings(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        matches = _some(sorted(names[key] for key in found))
        hint = "Type more of the name, as spelt."
        raise AmbiguousName(f"{quoted(typed)} could be {matches}.", hint)
    hint = _suggest(bare(typed), names.values(), what)
    raise BadInput(f"No {what} is called {quoted(typed)}.", hint)


def near_twins(name: str, other: str, letters: int = _TWIN_LETTERS) -> bool:
    """Whether two names differ only by accents, punctuation or one slip among so many letters."""
    short, long = sorted((re.sub(r"[ '.,-]", "", bare(each)) for each in (name, other)), key=len)
    if short == long:
        return normalise(name) != normalise(other)
    if len(long) < letters or len(long) - len(short) > 1:
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    # Guard 2 and Guard 3, like Guard A and Guard B, are meant to be alike.
    if long[at].isdigit() or any(re.search(r" \w{1,3}$", each) for each in (name, other)):
        return False
    swapped = long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
    return short == swapped or long[at + 1 :] in (short[at:], short[at + 1 :])


def _some(names: list[str], most: int = 6) -> str:
    if len(names) > most:
        return f"{', '.join(names[:most])} or {len(names) - most} more"
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _suggest(wanted: str, names: Iterable[str], what: str) -> str:
    spellings = {tail: name for name in names for tail in (bare(name), *tails(bare(name)))}
    near = dict.fromkeys(spellings[tail] for tail in get_close_matches(wanted, spellings))
    if near:
        return f"Did you mean {_some(list(near))}?"
    if wanted[:1].isdigit() and not _NUMBER_LIKE.fullmatch(wanted):
        return "If it is a roll or a number, write it in digits alone."
    if spellings:
        return f"Try {_some(sorted(set(spellings.values())))}."
    return f"There is no {what} yet."


def as_word(name: str) -> str:
    """A name as one word of a command."""
    return f'"{name}"' if " " in name else name
