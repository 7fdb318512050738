"""Events, reduced to what players may know of the characters in them."""

from tracker.domain.events import Event
from tracker.domain.events.base import Knowledge
from tracker.domain.events.disputes import DisputeHeld
from tracker.secrecy.identities import KnownIdentities


def concerned(event: Event) -> list[int]:
    """The characters and the dispute that an event is about."""
    return [subject for subject in event.concerns() if subject > 0]


def redact_events(identities: KnownIdentities, events: list[Event], place: int) -> list[Event]:
    """What is left of an entry's events. Nothing is, if all that it did is secret."""
    public = [e for e in events if not any(identities.is_secret(s, place) for s in concerned(e))]
    done = (event for event in public if not isinstance(event, DisputeHeld))
    if len(public) < len(events) and not any(map(concerned, done)):
        return []
    if not any(identities.has_secrets(subject, place) for e in public for subject in concerned(e)):
        return public
    known = Knowledge(identities, place, events)
    seen = [form for event in public if (form := event.public_form(known))]
    return seen if any(map(concerned, seen)) else []
