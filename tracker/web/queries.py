"""What the address of a request may hold, and the limits on each kind of value."""

from typing import Annotated

import msgspec

from tracker.web import limits

Number = Annotated[int, msgspec.Meta(ge=0, lt=2**40)]
Words = Annotated[str, msgspec.Meta(max_length=limits.QUERY)]
ChallengeText = Annotated[str, msgspec.Meta(max_length=limits.CHALLENGE)]


class Query(msgspec.Struct):
    token: str
    entry: Number = 0
    around: Number = 0
    before: Number = 0
    after: Number | None = None
    character: Number = 0
    session: Number = 0
    at: Number = 0
    query: Words = ""
    subject: Number = 0
    field: Words = ""
    platform: int = 0
    history: Number = 0
    once: bool = False
