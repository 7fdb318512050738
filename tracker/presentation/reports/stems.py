"""The forms of an English word, such as shove, shoved and shoving. They share a Snowball stem."""

import re
from collections.abc import Iterator
from functools import lru_cache

_RESPELLINGS = {"ie": "ying", "e": "ing", "i": "y", "y": "ies", "bl": "bil"}
"""How a stem may end, and what a form has there: lying, shoving, carry, skies, possibility."""

_IRREGULAR = {"dice": "die"}
"""The forms that Snowball does not know and that rulings often have, each with its stem."""


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """The stem of a searchable word. One that cannot be English is its own stem."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not (word.isascii() and word.isalpha()):
        return word
    # The library is loaded late, since most commands never need it. A stemmer holds the word
    # that it works on, so threads cannot share one.
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(word))


def beginnings(stemmed: str) -> list[str]:
    """The beginnings that a word with this stem can have, so that no other word need be stemmed."""
    endings = (ending for ending in _RESPELLINGS if stemmed.endswith(ending))
    respelled = [stemmed.removesuffix(end) + _RESPELLINGS[end] for end in endings]
    return [stemmed, *respelled, *(form for form in _IRREGULAR if _IRREGULAR[form] == stemmed)]


def forms_in(text: str, stemmed: str) -> Iterator[re.Match[str]]:
    """The words of a searchable text that have this stem."""
    for start in map(re.escape, beginnings(stemmed)):
        # A pattern that opens with plain letters is found many times faster than one with \b.
        for word in re.finditer(rf"{start}(?<!\w{start})\w*", text):
            if stem(word[0]) == stemmed:
                yield word
