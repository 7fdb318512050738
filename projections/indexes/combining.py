"""Combining what the index lists, without reading further back than the caller does."""

from heapq import merge
from operator import itemgetter

from projections.indexes.index import Postings
from tracker.domain.ids import NOW


def union(*postings: Postings) -> Postings:
    return merge(*postings, key=itemgetter(0), reverse=True)


class Listing:
    """Postings as a set, which grows as older entries are asked about."""

    def __init__(self, postings: Postings) -> None:
        self._postings = postings
        self._reached = NOW
        self._entries = set[int]()

    def back_to(self, number: int) -> set[int]:
        """All that are listed from this entry on, and perhaps some earlier ones."""
        while self._reached >= number:
            self._reached, numbers = next(self._postings, (-1, []))
            self._entries.update(numbers)
        return self._entries


def intersection(first: Postings, *others: Postings) -> Postings:
    listings = list(map(Listing, others))
    for last, numbers in first:
        common = set(numbers)
        for listing in listings:
            if common:
                common &= listing.back_to(min(common))
        yield last, list(common)
