"""What release 1.0.0 knows. It stops at any other tag, but does not look inside a fix."""

from msgspec import Struct

from tracker.domain.events import Event
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.tables import decoder

_EVENTS = """
    attack-landed attack-lapsed attack-stopped attack-succeeded backlash-rolled campaign-started
    character-added character-eliminated character-renamed character-retired check-rolled
    clue-entered counter-changed course-completed damage-suffered defence-failed dice-rolled
    dispute-broken dispute-closed dispute-held dispute-left dispute-opened dispute-renamed
    dispute-resumed dispute-started dispute-won entries-redone entries-undone entry-challenged
    entry-concealed entry-fixed entry-overturned entry-recorded entry-revealed entry-revised
    entry-upheld field-set focus-regained fraud-exposed guards-changed house-rule-set hurt-tallied
    impression-made infamy-gained influence-changed interference-gained intoxicants-set
    language-learned member-promoted modifier-cleared modifier-gained note-taken platform-changed
    platform-stated platform-sway-changed reading-applied reason-given record-restored
    reminder-given roll-lapsed roll-owed roll-paid round-ended rule-waived ruling-made scorn-taken
    session-ended session-started side-taken skill-set speaker-named stance-taken sway-recovered
    target-set tension-called tension-changed threshold-set trial-adjourned trouble-gained
"""
_COMMANDS = """
    add argue attack auto backlash challenge check choose close clue complete conceal counter
    court damage defence defend dispute drop focus fraud hit impress infamy interference join
    learn leave modifier note overturn platform promote recover rename resolve resume retire
    reveal roll round rule ruling scorn session-end session-start set-character set-dispute
    set-platform speaker steal target tension trouble uphold
"""
KNOWN = {*_EVENTS.split(), *_COMMANDS.split()}


class _Tagged(Struct):
    verb: str


def fits_format_1(head: EntryRecorded, events: list[Event]) -> bool:
    return KNOWN.issuperset([decoder(_Tagged)(head.command).verb, *(e.tag for e in events)])
