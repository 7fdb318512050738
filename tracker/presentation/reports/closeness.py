"""When two rulings are close: they share two key words, or the first key word of either.

A ruling tends to open with what it is about. The rule looks at no other ruling, so a secret one
cannot sway it, and its answer does not drift as the campaign grows.
"""

import re
from collections.abc import Iterable

from projections.models.terms import split_words
from projections.models.words import searchable
from tracker.presentation.reports.stems import beginnings, stem

_ENGLISH = """
    about above across after again against all already also always among and another any anybody
    anyone anything are aren around because been before being below between both but can cannot
    could couldn did didn does doesn doing don down during each either else enough even ever every
    everybody everyone for from further had has hasn have haven having her here hers him his how
    however instead into isn its itself just least less like many may might more most much must
    neither never next nobody none nor not nothing now off once only onto other others otherwise
    our out over own per rather same shall she should shouldn since some somebody someone something
    still such than that the their them themselves then there these they this those though through
    too twice under unless until upon very was wasn were what when whenever where whether which
    while who whoever whom whose why will with within without won would yes yet you your yourself
    one two three four five six seven eight nine ten half first second last full
    come comes get gets getting give given gives giving goes got keep keeps let lets made make
    makes making need needed needs put say says take taken takes taking tries try trying use used
    uses using want wants work works person people thing things time times way
    minute minutes hour hours day days week weeks
"""
_OF_ANY_RULING = """
    add adds allow allowed allows applies apply bonus bonuses character characters check checks
    cost costs count counted counts dice die fine gain gains modifier modifiers okay penalties
    penalty player players referee require requires roll rolled rolling rolls round rounds rule
    ruled rules ruling session table tonight turn turns command negotiate perform
"""
_COMMON = frozenset(f"{_ENGLISH} {_OF_ANY_RULING}".split())
_NO_WORD = re.compile(r"[a-z]{1,2}|\d\w*")


class Closeness:
    """How close other rulings are to one. `names` are those of the cast."""

    def __init__(self, text: str, names: Iterable[str]) -> None:
        self._names = {word for name in names for word in name.split() if word[:1].isupper()}
        stems = list(map(stem, self._key_words(text)))
        self._stems = set(stems)
        self._first = stems[0] if stems else ""
        self._beginnings = tuple(start for one in self._stems for start in beginnings(one))

    def shared(self, other: str) -> int:
        """How many key words another ruling shares with this one, or 0 if it is not close."""
        searched = searchable(other)
        if not any(start in searched for start in self._beginnings):
            return 0
        words = self._key_words(other)
        shared = self._stems.intersection(
            stem(word) for word in words if word.startswith(self._beginnings)
        )
        if len(shared) == 1 and shared.isdisjoint([self._first, stem(words[0])]):
            return 0
        return len(shared)

    def _key_words(self, text: str) -> list[str]:
        """Its words, less names, numbers, the shortest, and those that any ruling might have."""
        unnamed = " ".join(word for word in re.findall(r"\w+", text) if word not in self._names)
        words = split_words(unnamed)
        return [word for word in words if word not in _COMMON and not _NO_WORD.fullmatch(word)]
