"""A `cached_property` that threads can use while they hold other locks."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):  # noqa: N801, TID251
    """The standard `cached_property`, without the lock that Python 3.11 gives it.

    That lock is shared by every instance. A reader could hold it and wait for the store's, while
    the writer did the opposite.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()
