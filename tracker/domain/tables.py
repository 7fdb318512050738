"""Containers that load a record only when it is asked for, so a large campaign opens as fast."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, Generic, Protocol, TypeVar, cast

import msgspec

from tracker.domain.ids import NOW

K = TypeVar("K", int, str)
V = TypeVar("V")

encode = msgspec.json.Encoder().encode


@cache
def decoder(shape: Any) -> Callable[[bytes | msgspec.Raw], Any]:
    return msgspec.json.Decoder(shape).decode


@lru_cache(maxsize=256)
def _shared(shape: Any, encoded: bytes) -> Any:
    return decoder(shape)(encoded)


class Archive(Protocol):
    """A source of encoded records, as of some entry. It gives b"" for one that does not exist."""

    def get(self, key: str) -> bytes: ...
    def scan(self, prefix: str) -> dict[str, bytes]: ...


class NoArchive:
    def get(self, key: str) -> bytes:
        return b""

    def scan(self, prefix: str) -> dict[str, bytes]:
        return {}


class RecordTable(dict[K, V], Generic[K, V]):
    """Records by key. The dict itself holds only working copies, which may be changed freely.

    `commit` encodes them into `committed`, and `clear` throws the changes away. `loaded` remembers
    what the archive gave, and is shared with the table's copies.
    """

    def __init__(
        self, name: str, key: type[K], shape: type[V], blank: Callable[[], V] | None = None
    ) -> None:
        self.name = name
        self.key: type[K] = key
        self.shape: Any = shape
        self.blank = blank
        self.blank_encoded = encode(blank()) if blank else b""
        self.archive: Archive = NoArchive()
        self.loaded: dict[K, bytes] = {}
        self.committed: dict[K, bytes] = {}
        # The old value of each record that has changed since the last checkpoint, or savepoint.
        self.at_checkpoint: dict[K, bytes] = {}
        self.at_savepoint: dict[K, bytes] = {}

    def read_from(self, archive: Archive) -> None:
        """Forget every record, and take them from this archive."""
        self.clear()
        self.archive = archive
        self.loaded = {}
        self.committed = {}

    def forget(self, keys: Iterable[K]) -> None:
        """Have these records read from the archive again."""
        for key in keys:
            self.pop(key, None)
            self.loaded.pop(key, None)
            self.committed.pop(key, None)

    def __missing__(self, key: K) -> V:
        record: V
        if encoded := self.encoded(key):
            record = decoder(self.shape)(encoded)
        elif self.blank:
            record = self.blank()
        else:
            raise KeyError(key)
        self[key] = record
        return record

    def has(self, key: K) -> bool:
        return key in self or bool(self.encoded(key))

    def find(self, key: K) -> V | None:
        return self[key] if self.has(key) else None

    def peek(self, key: K) -> V:
        """A record for reading only. It is not decoded anew after each rehearsal."""
        return self[key] if key in self else cast(V, _shared(self.shape, self.encoded(key)))

    def among(self, keys: Iterable[K]) -> Iterator[V]:
        """The records of those keys that have one."""
        return filter(None, map(self.find, keys))

    def encoded(self, key: K) -> bytes:
        if key in self.committed:
            return self.committed[key]
        if key not in self.loaded:
            self.loaded[key] = self.archive.get(f"{self.name}:{key}")
        return self.loaded[key]

    def put_encoded(self, key: K, encoded: bytes) -> None:
        was = self.encoded(key)
        if encoded != was:
            self.at_checkpoint.setdefault(key, was)
            self.at_savepoint.setdefault(key, was)
            self.committed[key] = encoded

    def commit(self) -> None:
        for key, record in self.items():
            encoded = encode(record)
            self.put_encoded(key, b"" if encoded == self.blank_encoded else encoded)
        self.clear()

    def checkpoint(self) -> list[tuple[str, bytes]]:
        """The archive's key and the new value of each record changed since the last call."""
        self.commit()
        before = self.at_checkpoint
        self.at_checkpoint = {}
        return [
            (f"{self.name}:{key}", now)
            for key, was in before.items()
            if (now := self.committed[key]) != was
        ]

    def kept(self, prefix: str = "") -> dict[K, bytes]:
        """The encoded records whose key begins so, as of the last `commit`."""
        skip = len(self.name) + 1
        archived = self.archive.scan(f"{self.name}:{prefix}")
        found = {self.key(key[skip:]): encoded for key, encoded in archived.items()}
        return found | {
            key: encoded for key, encoded in self.committed.items() if str(key).startswith(prefix)
        }

    def scan(self, prefix: str = "") -> dict[K, V]:
        """Every record whose key begins so, in key order, for reading only."""
        decode = decoder(self.shape)
        records = {key: decode(encoded) for key, encoded in self.kept(prefix).items() if encoded}
        records |= {key: record for key, record in self.items() if str(key).startswith(prefix)}
        return dict(sorted(records.items()))


class Rosters:
    """Named sets of entry numbers. Each is kept in pages, since it may grow for years."""

    PAGE = 1024

    def __init__(self, name: str) -> None:
        self.table = RecordTable(name, str, list[int], list)

    def mark(self, roster: str, number: int, listed: bool = True) -> None:
        index = number // self.PAGE
        page = self.table[f"{roster}/{index}"]
        at = bisect_left(page, number)
        if listed == (at < len(page) and page[at] == number):
            return
        if listed:
            if not page and index not in self.table[roster]:
                insort(self.table[roster], index)
            page.insert(at, number)
        else:
            del page[at]
            if not page:
                self.table[roster].remove(index)

    def has(self, roster: str, number: int) -> bool:
        page = self.table[f"{roster}/{number // self.PAGE}"]
        at = bisect_left(page, number)
        return at < len(page) and page[at] == number

    def each(self, roster: str, first: int = 0, last: int = NOW) -> Iterator[int]:
        for index in _between(self.table[roster], first // self.PAGE, last // self.PAGE):
            yield from _between(self.table[f"{roster}/{index}"], first, last)

    def backwards(self, roster: str) -> Iterator[int]:
        for index in reversed(self.table[roster]):
            yield from reversed(self.table[f"{roster}/{index}"])


def _between(ordered: list[int], first: int, last: int) -> list[int]:
    return ordered[bisect_left(ordered, first) : bisect_left(ordered, last + 1)]
