"""What `history` and `replay` are asked about: a character or a dispute."""

from contextlib import suppress

from tracker.cli.request import Request
from tracker.domain.errors import BadInput
from tracker.language.arguments import NAMED
from tracker.language.params import Value


def _subject(request: Request, typed: str) -> int:
    """The id of the character or dispute that is named. Part of a name prefers a dispute."""
    if not request.resolver.named(typed):
        with suppress(BadInput):
            return request.resolver.look_up(typed, characters=False, disputes=True)
    return request.resolver.look_up(typed, disputes=True)


SUBJECT = Value("NAME", _subject, NAMED.offer)
