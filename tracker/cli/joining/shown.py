"""Whether an answer may tell the entries of a copy that has parted from the campaign."""

from tracker import REFEREE, Campaign
from tracker.cli.request import Request
from tracker.domain.events import secrets
from tracker.domain.events.entries import CorrectionEvent

_CHANGES_OF_READERS = (
    CorrectionEvent,
    secrets.EntryConcealed,
    secrets.EntryConfided,
    secrets.EntryRevealed,
    secrets.VisibilityChanged,
)


def may_show_other(request: Request, theirs: Campaign, shared: int) -> bool:
    """Whether the referee is reading, or the copies agree on what players may know.

    They may disagree once either has hidden, revealed or corrected anything after entry `shared`.
    """
    views = (copy.view(audience=REFEREE) for copy in (request.campaign, theirs))
    since = (entry for view in views for entry in view.recorded(shared + 1, view.last))
    return request.referee or not any(entry.holds(*_CHANGES_OF_READERS) for entry in since)
