"""What `history` and `replay` are asked about: a character or a dispute."""

from contextlib import suppress

from tracker.cli.request import Request
from tracker.domain.errors import BadInput
from tracker.domain.names import bare
from tracker.language.arguments import NAMED
from tracker.language.params import Value


def _subject(request: Request, typed: str) -> int:
    """The id of the character or dispute that is named. Part of a name prefers a dispute."""
    if not request.resolver.named(typed) and _may_be_a_dispute(request, typed):
        with suppress(BadInput):
            return request.resolver.look_up(typed, characters=False, disputes=True)
    return request.resolver.look_up(typed, disputes=True)


def _may_be_a_dispute(request: Request, typed: str) -> bool:
    """Whether a word of a dispute's name begins so. A look-up that fails reads every dispute."""
    views = request.view, request.latest()
    filed = (view.state.dispute_names.scan(bare(typed)) for view in views)
    return any(named.whole or named.tail for names in filed for named in names.values())


SUBJECT = Value("NAME", _subject, NAMED.offer)
