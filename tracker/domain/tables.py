"""Containers that load a record only when it is asked for, so that size costs nothing."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

import msgspec

K = TypeVar("K", int, str)
V = TypeVar("V")

encode = msgspec.json.Encoder().encode


@cache
def decoder(shape: Any) -> Callable[[bytes | msgspec.Raw], Any]:
    return msgspec.json.Decoder(shape).decode


class Archive(Protocol):
    """Encoded records as of some entry. One that does not exist is empty."""

    def get(self, key: str) -> bytes: ...
    def scan(self, prefix: str) -> dict[str, bytes]: ...


class NoArchive:
    def get(self, key: str) -> bytes:
        return b""

    def scan(self, prefix: str) -> dict[str, bytes]:
        return {}


class Shelf(dict[K, V], Generic[K, V]):
    """Records by key. The dict itself holds only working copies, which may be changed freely.

    `keep` encodes them into `images`; `clear` throws the changes away.
    """

    def __init__(
        self, name: str, key: type[K], shape: type[V], blank: Callable[[], V] | None = None
    ) -> None:
        self.name = name
        self.key: type[K] = key
        self.shape: Any = shape
        self.blank = blank
        self.blank_image = encode(blank()) if blank else b""
        self.archive: Archive = NoArchive()
        self.images: dict[K, bytes] = {}
        self.earlier: dict[K, bytes] = {}

    def __missing__(self, key: K) -> V:
        record: V
        if image := self.image(key):
            record = decoder(self.shape)(image)
        elif self.blank:
            record = self.blank()
        else:
            raise KeyError(key)
        self[key] = record
        return record

    def find(self, key: K) -> V | None:
        return self[key] if key in self or self.image(key) else None

    def image(self, key: K) -> bytes:
        image = self.images.get(key)
        if image is None:
            image = self.images[key] = self.archive.get(f"{self.name}:{key}")
        return image

    def put_image(self, key: K, image: bytes) -> None:
        was = self.image(key)
        if image != was:
            self.earlier.setdefault(key, was)
            self.images[key] = image

    def keep(self) -> None:
        for key, record in self.items():
            image = encode(record)
            self.put_image(key, b"" if image == self.blank_image else image)
        self.clear()

    def changes(self) -> dict[K, bytes]:
        """The kept images that differ from what they were when `earlier` was last cleared."""
        return {key: now for key, was in self.earlier.items() if (now := self.images[key]) != was}

    def kept(self, prefix: str = "") -> dict[K, bytes]:
        """The images of the records whose key begins so, as of the last `keep`."""
        skip = len(self.name) + 1
        archived = self.archive.scan(f"{self.name}:{prefix}")
        images = {self.key(key[skip:]): image for key, image in archived.items()}
        return images | {key: im for key, im in self.images.items() if str(key).startswith(prefix)}

    def scan(self, prefix: str = "") -> dict[K, V]:
        """Every record whose key begins so, in key order, for reading only."""
        decode = decoder(self.shape)
        records = {key: decode(image) for key, image in self.kept(prefix).items() if image}
        records |= {key: record for key, record in self.items() if str(key).startswith(prefix)}
        return dict(sorted(records.items()))


class Rosters:
    """Named sets of entry numbers. Each is kept in pages, since it may grow for years."""

    PAGE = 4096

    def __init__(self, name: str) -> None:
        self.shelf = Shelf(name, str, list[int], list)

    def mark(self, roster: str, number: int, listed: bool = True) -> None:
        index = number // self.PAGE
        page = self.shelf[f"{roster}/{index}"]
        at = bisect_left(page, number)
        if listed == (at < len(page) and page[at] == number):
            return
        if listed:
            if not page:
                insort(self.shelf[roster], index)
            page.insert(at, number)
        else:
            del page[at]
            if not page:
                self.shelf[roster].remove(index)

    def has(self, roster: str, number: int) -> bool:
        page = self.shelf[f"{roster}/{number // self.PAGE}"]
        at = bisect_left(page, number)
        return at < len(page) and page[at] == number

    def each(self, roster: str, first: int = 0, last: float = float("inf")) -> Iterator[int]:
        for index in tuple(self.shelf[roster]):
            if first // self.PAGE <= index and index * self.PAGE <= last:
                yield from [n for n in self.shelf[f"{roster}/{index}"] if first <= n <= last]
