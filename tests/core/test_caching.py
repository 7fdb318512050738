"""Cached properties, as the server's threads use them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tracker.domain.caching import cached_property


def test_two_instances_compute_at_once_and_each_only_once():
    both = Barrier(2, timeout=10)

    class Reader:
        @cached_property
        def place(self):
            return both.wait()

    readers = [Reader(), Reader()]
    with ThreadPoolExecutor(2) as threads:
        places = list(threads.map(lambda reader: reader.place, readers))
    assert sorted(places) == [0, 1]
    assert [reader.place for reader in readers] == places
