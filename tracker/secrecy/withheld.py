"""Which parts of an entry are kept from the table, for the mark that the referee sees on it."""

from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events.base import throws
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.events.notes import REASONS
from tracker.secrecy.audience import TABLE
from tracker.secrecy.identities import concerned
from tracker.secrecy.readers import EntrySecrecy


def withheld_parts(secrets: EntrySecrecy, entry: Entry, last: int) -> Secrecy:
    """What the table misses of an entry that is otherwise public, in a view up to `last`."""
    unstruck = secrets.story.before_strike(entry)
    left = secrets.events_left(unstruck)
    missing = [event for event in unstruck.events if event not in left]
    identities = secrets.identities
    about = concerned(*missing)
    seen = secrets.without_secret_parts(unstruck, left, TABLE)
    applies = {
        Secrecy.NAME: any(
            identities.is_masked(who, entry.place, last) or identities.is_secret(who, entry.place)
            for who in unstruck.concerned
        ),
        Secrecy.SCORES: any(identities.of(who).scores_hidden for who in about),
        Secrecy.DICE: bool(throws(missing)),
        Secrecy.REASON: any(isinstance(e, REASONS) and e not in seen for e in unstruck.events),
        Secrecy.REMINDER: unstruck.holds(ReminderGiven)
        and not TABLE.among(secrets.reminder_readers(unstruck)),
    }
    return Secrecy(sum(part for part, is_hidden in applies.items() if is_hidden))
