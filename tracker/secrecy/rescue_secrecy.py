"""Hides again, after a rescue, whatever the lost entries may have kept secret."""

from contextlib import suppress

from msgspec import DecodeError

from projections.indexes.index import every
from tracker.domain.entry import concerned_in
from tracker.domain.events import EVENTS, Event
from tracker.domain.events.base import can_be_secret
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.losses import EntriesWithheld
from tracker.domain.events.notes import REASONS
from tracker.domain.events.secrets import EntryConcealed, EntryRevealed, VisibilityChanged
from tracker.domain.ids import NOW
from tracker.domain.rules import decide, read_command
from tracker.domain.rules.disclosures import AddUnseen, DisclosureCommand, PromoteUnseen
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Withhold
from tracker.domain.state import Mark, State
from tracker.domain.visibility import EVERY_DENIZEN, VisibilityKind
from tracker.journal.fold import Moment
from tracker.journal.mapper import SPAN
from tracker.journal.salvage import Remains
from tracker.secrecy.identities import KnownIdentities

_MAY_HIDE = EntryConcealed, VisibilityChanged, EntriesUndone, EntriesRedone, EntryFixed


class RescueSecrecy:
    """Gathers what the lost entries may have hidden, as narrowly as their remains allow."""

    def __init__(self) -> None:
        self.may_lack_a_secret_character = False
        self._anything_before = 0
        self._anyone_before = 0
        self._lost_events: list[tuple[int, Event]] = []

    def lose(self, remains: Remains) -> None:
        """Note what a lost entry concealed, or may have."""
        number = remains.number
        command = _command(remains)
        if not command or isinstance(command, AddUnseen | PromoteUnseen):
            self.may_lack_a_secret_character = True
        # The head and the event each say what was concealed, and the damage may be in either.
        events: list[Event] = []
        if isinstance(command, DisclosureCommand):
            events = decide(State(), command, number, None)
        events += [e for e in remains.events() if isinstance(e, EntryConcealed | VisibilityChanged)]
        self._lost_events += [(number, event) for event in events]
        first_tags = (tag for version, tag, _ in remains.rows if version % SPAN == 1)
        first = next(map(EVENTS.get, first_tags), None)
        if number and not (command or events) and (not first or issubclass(first, _MAY_HIDE)):
            self.doubt(number)

    def doubt(self, number: int) -> None:
        """Note that this lost entry may have concealed anything before it."""
        self._anything_before = number
        self._anyone_before = number

    def spare_characters(self) -> None:
        """Note that the entries lost so far are too old to have hidden a character."""
        self._anyone_before = 0
        self.may_lack_a_secret_character = False

    def command(self, now: Moment) -> Withhold | None:
        """The command that hides all this, or None if there is nothing to hide."""
        withhold = Withhold(self._entries(now), self._concealments(now))
        return withhold if withhold.entries or withhold.veils else None

    def _entries(self, now: Moment) -> list[int]:
        story = now.story
        since = dict[int, int]()
        for number, event in self._lost_events:
            if isinstance(event, EntryConcealed) and not story.marks.has(Mark.UNDONE_ALONE, number):
                named = event.entries if isinstance(event, EntriesWithheld) else [event.on]
                since |= {on: number for on in named if 0 < on < number}
        for entry in story.recorded(1, self._anything_before - 1):
            revised = story.marks.has(Mark.REVISED, entry.number) or story.is_fix(entry.number)
            versions = story.versions(entry.number) if revised else [entry]
            if any(_may_hold_a_secret(version.events) for version in versions):
                since[entry.number] = max(self._anything_before, since.get(entry.number, 0))
        for entry in story.recorded_among(every(now.index.holding(EntryRevealed))):
            for revealed in entry.of(EntryRevealed):
                if not entry.undone and entry.number > since.get(revealed.on, NOW):
                    del since[revealed.on]
        return sorted(since)

    def _concealments(self, now: Moment) -> list[tuple[int, VisibilityKind, str]]:
        state = now.state
        identities = KnownIdentities(now.story)
        possible = [
            event
            for number, event in self._lost_events
            if isinstance(event, VisibilityChanged)
            and event.change in ("concealed", "scores concealed")
            and not now.story.marks.has(Mark.UNDONE_ALONE, number)
        ]
        if before := self._anyone_before:
            possible.append(VisibilityChanged(before, "scores concealed", EVERY_DENIZEN))
            for who, character in state.cast.scan().items():
                if who < before and character.kind != "player":
                    known_as = identities.of(who).at(NOW)
                    mask = "" if _is_apart(now, who) else known_as or f"Masked {who}"
                    if known_as not in (None, mask or None):
                        possible.append(VisibilityChanged(before, "concealed", who, mask))
        found: list[tuple[int, VisibilityKind, str]] = []
        for lost in possible:
            later = {
                (event.change, event.alias)
                for event in state.visibility.changes[lost.who]
                if event.entry > lost.entry and not now.story.is_undone(event.entry)
            }
            if lost.who and not state.cast.find(lost.who):
                continue
            if lost.change == "concealed" and ("revealed", "") not in later:
                found.append((lost.who, "concealed", lost.alias))
            elif ("scores revealed", "") not in later:
                found.append((lost.who, "scores concealed", ""))
        return list(dict.fromkeys(found))


def _command(remains: Remains) -> Command | None:
    with suppress(DecodeError):
        if (head := remains.head()) and head.command:
            return read_command(head.command)
    return None


def _may_hold_a_secret(events: list[Event]) -> bool:
    """Whether a conceal could hide these events, or a reminder or a reason among them."""
    has_part = any(isinstance(event, (ReminderGiven, *REASONS)) for event in events)
    explains_a_fix = any(isinstance(event, EntryFixed) and event.text for event in events)
    return has_part or explains_a_fix or (bool(events) and can_be_secret(*events))


def _is_apart(now: Moment, who: int) -> bool:
    """Whether a character's entries concern nobody else, so that they can be made secret."""
    entries = now.story.corrected_among(every(now.index.about(who)))
    return {*concerned_in(entries)} <= {who}
