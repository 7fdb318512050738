"""Combining what the index lists, without reading more of it than the caller needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, groupby
from operator import itemgetter

from projections.indexes.index import LazyPostings, Postings
from tracker.domain.ids import NOW


def union(*postings: LazyPostings) -> LazyPostings:
    return merge(*postings, key=itemgetter(0), reverse=True)


def intersection(*postings: LazyPostings) -> Postings:
    """The entries that all of these list. A chapter is read only if each has something in it."""

    def numbered(which: int) -> Iterator[tuple[int, int, Iterable[int]]]:
        return ((last, which, numbers) for last, numbers in postings[which])

    merged = merge(*map(numbered, range(len(postings))), key=itemgetter(0), reverse=True)
    for last, chapter in groupby(merged, itemgetter(0)):
        lists = defaultdict(list)
        for _, which, numbers in chapter:
            lists[which].append(numbers)
        if len(lists) == len(postings):
            yield last, list(set.intersection(*(set(chain(*some)) for some in lists.values())))


class Listing:
    """Postings as a set. It reads older chapters only when older entries are asked about."""

    def __init__(self, postings: LazyPostings) -> None:
        self._postings = postings
        self._reached = NOW
        self._entries = set[int]()

    def is_empty(self) -> bool:
        while not self._entries and self._reached >= 0:
            self._read_chapter()
        return not self._entries

    def has_any(self, numbers: list[int]) -> bool:
        while self._reached >= min(numbers):
            self._read_chapter()
        return not self._entries.isdisjoint(numbers)

    def _read_chapter(self) -> None:
        self._reached, numbers = next(self._postings, (-1, []))
        self._entries.update(numbers)
