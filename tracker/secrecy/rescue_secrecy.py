"""Failing safe in a rescue: a lost entry may have been the one that kept something secret."""

from contextlib import suppress

from msgspec import DecodeError

from projections.indexes.index import every
from tracker.domain.events import EVENTS, Event
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.losses import EntriesWithheld
from tracker.domain.events.secrets import EntryConcealed, EntryRevealed, VeilChanged
from tracker.domain.rules import decide
from tracker.domain.rules.disclosures import AddUnseen, DisclosureCommand, PromoteUnseen
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Withhold
from tracker.domain.rules.stored import read_command
from tracker.domain.state import Mark, State
from tracker.domain.visibility import EVERY_DENIZEN, VisibilityKind
from tracker.journal.fold import Moment
from tracker.journal.mapper import SPAN
from tracker.journal.salvage import Remains
from tracker.secrecy.identities import NOW, KnownIdentities
from tracker.secrecy.readers import is_idle

_MAY_HIDE = EntryConcealed, VeilChanged, EntriesUndone, EntriesRedone, EntryFixed


class RescueSecrecy:
    """Gathers what the lost entries may have hidden, as narrowly as their remains allow."""

    def __init__(self) -> None:
        self.may_lack_a_secret_character = False
        self._anything_before = 0
        self._anyone_before = 0
        self._words: list[tuple[int, Event]] = []

    def lose(self, remains: Remains) -> None:
        number, command = remains.number, _command(remains)
        if not command or isinstance(command, AddUnseen | PromoteUnseen):
            self.may_lack_a_secret_character = True
        # The head and the event each say what was concealed, and the damage may be in either.
        said = (
            decide(State(), command, number, None) if isinstance(command, DisclosureCommand) else []
        )
        said += [e for e in remains.events() if isinstance(e, EntryConcealed | VeilChanged)]
        self._words += [(number, event) for event in said]
        first = next((EVENTS.get(t) for v, t, _ in remains.rows if v % SPAN == 1), None)
        if number and not (command or said) and (not first or issubclass(first, _MAY_HIDE)):
            self.doubt(number)

    def doubt(self, number: int) -> None:
        """Anything before this entry may have been concealed by it."""
        self._anything_before = self._anyone_before = number

    def spare_characters(self) -> None:
        """All that is lost so far was recorded before a character could be hidden."""
        self._anyone_before = 0
        self.may_lack_a_secret_character = False

    def command(self, now: Moment) -> Withhold | None:
        withhold = Withhold(self._entries(now), self._veils(now))
        return withhold if withhold.entries or withhold.veils else None

    def _entries(self, now: Moment) -> list[int]:
        story, since = now.story, dict[int, int]()
        for number, word in self._words:
            if isinstance(word, EntryConcealed) and not story.marks.has(Mark.UNDONE_ALONE, number):
                named = word.entries if isinstance(word, EntriesWithheld) else [word.on]
                since |= {on: number for on in named if 0 < on < number}
        for entry in story.recorded(1, self._anything_before - 1):
            revised = story.marks.has(Mark.REVISED, entry.number) or story.is_fix(entry.number)
            versions = story.versions(entry.number) if revised else [entry]
            if any(_can_be_secret(version.events) for version in versions):
                since[entry.number] = max(self._anything_before, since.get(entry.number, 0))
        for entry in story.recorded_among(every(now.index.holding(EntryRevealed))):
            match entry.events:
                case [EntryRevealed(on=on), *_] if not entry.undone:
                    if entry.number > since.get(on, NOW):
                        del since[on]
        return sorted(since)

    def _veils(self, now: Moment) -> list[tuple[int, VisibilityKind, str]]:
        state, identities = now.state, KnownIdentities(now.story)
        feared = [
            word
            for number, word in self._words
            if isinstance(word, VeilChanged) and word.change in ("concealed", "scores concealed")
            if not now.story.marks.has(Mark.UNDONE_ALONE, number)
        ]
        if before := self._anyone_before:
            feared.append(VeilChanged(before, "scores concealed", EVERY_DENIZEN))
            for who, character in state.cast.scan().items():
                if who < before and character.kind != "player":
                    known_as = identities.of(who).at(NOW)
                    mask = "" if _is_apart(now, who) else known_as or f"Masked {who}"
                    if known_as not in (None, mask or None):
                        feared.append(VeilChanged(before, "concealed", who, mask))
        veils: list[tuple[int, VisibilityKind, str]] = []
        for veil in feared:
            later = {
                (word.change, word.alias)
                for word in state.veils.words[veil.who]
                if word.entry > veil.entry and not now.story.is_undone(word.entry)
            }
            if veil.who and not state.cast.find(veil.who):
                continue
            if veil.change == "concealed" and ("revealed", "") not in later:
                veils.append((veil.who, "concealed", veil.alias))
            elif ("scores revealed", "") not in later:
                veils.append((veil.who, "scores concealed", ""))
        return list(dict.fromkeys(veils))


def _command(remains: Remains) -> Command | None:
    with suppress(DecodeError):
        if (head := remains.head()) and head.command:
            return read_command(head.command)
    return None


def _can_be_secret(events: list[Event]) -> bool:
    return bool(events) and (is_idle(*events) or any(type(e) is ReminderGiven for e in events))


def _is_apart(now: Moment, who: int) -> bool:
    """Whether a character has had to do with nobody, and so can vanish and leave no hole."""
    entries = now.story.corrected_among(every(now.index.about(who)))
    return all(other <= 0 or other == who for entry in entries for other in entry.head.about)
