"""Whether an answer may tell the entries of two copies that have parted."""

from tracker import REFEREE, Campaign
from tracker.cli.request import Request
from tracker.domain.events import Event, secrets
from tracker.domain.events.entries import CorrectionEvent


def may_tell_entries(request: Request, theirs: Campaign, shared: int) -> bool:
    """Whether the referee is reading, or the copies agree on what players may know.

    They may disagree once either has hidden, revealed or corrected anything after entry `shared`.
    """
    views = (copy.view(audience=REFEREE) for copy in (request.campaign, theirs))
    since = (entry for view in views for entry in view.recorded(shared + 1, view.last))
    events = (event for entry in since for event in entry.events)
    return request.referee or not any(map(_changes_what_is_public, events))


def _changes_what_is_public(event: Event) -> bool:
    if isinstance(event, secrets.VisibilityChanged):
        return event.change != "born"  # The other copy has nothing about a newcomer.
    return isinstance(event, CorrectionEvent | secrets.EntryConcealed | secrets.EntryRevealed)
