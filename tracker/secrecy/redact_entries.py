"""Redacts an entry for one audience.

Most entries are plain (`_is_plain`), and are shown as they were typed. Any other goes through
these steps, of which the referee needs none:

1. `readers.py` says whether the audience may see it at all. If not, it becomes "(secret)".
2. `taken_back.py` says whether an undo or a fix hides all of it. Then it becomes "(taken back)".
3. `identities.py` drops the events about secret characters, and puts those about someone masked
   or with hidden scores in their public form. `readers.py` drops a secret reason or reminder.
4. `lost_words.py` says which texts were taken back. Each becomes "…".
5. `players_line.py` writes a new line, in place of the typed one.
"""

from msgspec.structs import replace

from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events import Event, subjects
from tracker.domain.events.base import throws
from tracker.domain.events.characters import (
    FieldSet,
    ReminderGiven,
)
from tracker.domain.events.entries import NOTHING, EntryFixed, EntryRecorded
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.events.register import UNTOLD_REFUSAL, RuleWaived
from tracker.domain.events.secrets import EntryConfided, SecretShared
from tracker.domain.rules import read_command, read_outline
from tracker.domain.rules.characters import Add
from tracker.domain.rules.compound import UpdateCast
from tracker.domain.rules.disclosures import Conceal, Reveal
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.state import Mark
from tracker.journal.story import Story
from tracker.secrecy.audience import Audience, Readers
from tracker.secrecy.identities import OPEN, redact_events
from tracker.secrecy.lost_words import LostWords
from tracker.secrecy.players_line import NameSource, players_line, withholds_scores
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.texts import BLANK, blanked, texts_in
from tracker.secrecy.true_names import TrueNames
from tracker.secrecy.withheld import withheld_parts

_ALWAYS_SPELLED = Add, SetCharacter, UpdateCast, Conceal, Reveal
"""Commands whose typed line is never shown to players.

They may hold a reminder, an old text or a secret reason. If only those that do were spelled anew,
players could tell which they are.
"""


class EntryRedactor:
    """Call it with a version of an entry, to get the copy that one audience may see.

    `story` ends where the view does. `secrets` and `lost` judge by the latest entry, so that a
    later conceal or undo also applies to a view of the past.
    """

    def __init__(
        self,
        story: Story,
        secrets: EntrySecrecy,
        lost: LostWords,
        true_names: TrueNames,
        audience: Audience,
        naming: NameSource,
    ) -> None:
        self._story = story
        self._now = secrets.story
        self._secrets = secrets
        self._taken_back = secrets.taken_back
        self._lost = lost
        self._true_names = true_names
        self._audience = audience
        self._naming = naming
        self.identities = secrets.identities if audience.referee else secrets.taken_back.identities
        self._has_masks = self.identities.in_use and not audience.referee
        self._open = {0}
        self._guarded: set[int] = set()

    def __call__(self, entry: Entry) -> Entry:
        if self._is_plain(entry):
            if self._audience.referee:
                return entry
            return replace(entry, head=_public_head(entry.head))
        readers = self._secrets.readers(entry)
        if not (self._audience.among(readers) or self._is_own_remark(entry)):
            return self._secret_placeholder(entry)
        if not entry.head.command:  # An undo, a redo or a fix has none.
            return replace(self._correction(entry), secret=readers is not None)
        if self._audience.referee:
            return self._flagged_for_referee(entry, readers)
        if self._taken_back.hides_whole(entry):
            return self._taken_back_placeholder(entry)
        return replace(self._redacted(entry), secret=readers is not None)

    def in_force(self, entry: Entry) -> Entry:
        """Redact the version in force or, if it looks the same to this audience, the one before."""
        while entry.fixed_by and (earlier := self._alike_before(entry)):
            entry = earlier
        return self(entry)

    def is_news(self, entry: Entry) -> bool:
        """Whether this audience can tell a version from the one before."""
        return not self._alike_before(entry)

    def _alike_before(self, entry: Entry) -> Entry | None:
        """The version before, if a fix of another entry changed only what is hidden here."""
        follows_on = entry.is_decided_again and not entry.withdrawn
        if follows_on and self._has_masks and (earlier := self._story.earlier_version(entry)):
            is_alike = self._seen_events(earlier) == self._seen_events(entry)
            return earlier if is_alike else None
        return None

    def _seen_events(self, entry: Entry) -> list[Event]:
        """The events that this audience saw of a version while it counted."""
        sees = self._audience.among(self._secrets.readers(entry))
        return self._secrets.events_left(entry) if sees else []

    # Plain entries

    def _is_plain(self, entry: Entry) -> bool:
        """Whether an entry can be shown with all its events and its typed line."""
        head = entry.head
        if head.secret or not head.command or entry.number in self._secrets.disclosed:
            return False
        if not (self.are_open(head.about) or self._is_open_remark(entry)):
            return False
        if self._audience.referee:
            return True
        # A fix of another entry may have reworded this one, as that of an ask does its rolls.
        if entry.is_decided_again or self._taken_back.is_superseded(entry):
            return False
        given = read_outline(head.command)
        if given.force or given.is_a(_ALWAYS_SPELLED) or self._was_renamed(entry):
            return False
        if not self._has_masks:
            return True
        return self.are_open([*read_command(head.command).characters(), head.player])

    def _is_open_remark(self, entry: Entry) -> bool:
        """Whether an entry is a public remark on another, and about nobody who has secrets."""
        others = [subject for subject in entry.head.about if subject >= 0]
        is_remark = len(others) < len(entry.head.about)
        return is_remark and self.are_open(others) and self._secrets.readers(entry) is None

    def are_open(self, subjects: list[int]) -> bool:
        """Whether these are characters and disputes that have no secrets, and never had."""
        if self._open.issuperset(subjects):
            return True
        for subject in subjects:
            if subject < 0 or subject in self._guarded:
                return False
            if subject not in self._open:
                if self.identities.of(subject) != OPEN or self.identities.is_secret(subject):
                    self._guarded.add(subject)
                    return False
                self._open.add(subject)
        return True

    def _was_renamed(self, entry: Entry) -> bool:
        """Whether a later fix took away a name with which an entry may have been typed."""
        return entry.number < self._last_fix and self._lost.any_name_of(entry.head.about)

    @cached_property
    def _last_fix(self) -> int:
        return next(self._now.marks.backwards(Mark.FIX), 0)

    # Entries that do not show

    def _secret_placeholder(self, entry: Entry) -> Entry:
        """The placeholder for a secret entry. It keeps only the number, author and time."""
        number = entry.number
        first = self._story.log.head(number) if entry.fixed_by else entry.head
        head = EntryRecorded(number, first.time, self._author(first, entry.place), "(secret)")
        undone = self._story.is_undone(number)
        return Entry(number, head, [], number, number, undone=undone, secret=True, hidden=True)

    def _taken_back_placeholder(self, entry: Entry) -> Entry:
        """The placeholder for a version that was taken back whole. It has no line or events."""
        author = self._author(entry.head, entry.place)
        head = EntryRecorded(entry.number, entry.head.time, author, "(taken back)")
        if entry.struck:  # It stays in the story, and counts among its subjects' corrections.
            head = replace(head, about=subjects(self._events_for(self._story.before_strike(entry))))
        return replace(
            entry,
            head=head,
            events=[],
            struck=_struck_without_cause(entry),
            hidden=not entry.struck,
            taken_back=True,
            discarded_roll=self._discards_a_roll(entry),
        )

    def _discards_a_roll(self, version: Entry) -> bool:
        """Whether the tool rolled in the open for this version, and those dice were dropped."""
        earlier = self._now.earlier_version(version) if version.fixed_by else None
        others = earlier, self._taken_back.standing(version)
        kept = [throw.dice for one in filter(None, others) for throw in throws(one.events)]
        rolled = (throw.dice for throw in throws(self._secrets.events_left(version)))
        return any(dice.by_tool and dice not in kept for dice in rolled)

    def _is_own_remark(self, entry: Entry) -> bool:
        """Whether this player challenged an entry that was public until it was undone."""
        return self._lost.is_own(entry) and self._secrets.is_said_of_what_is_gone(entry)

    # Entries that show in part

    def _redacted(self, entry: Entry) -> Entry:
        """A copy with only the events and words that this audience may see, and a new line."""
        unstruck = self._story.before_strike(entry)
        left = self._events_for(unstruck)
        lost = self._lost_in(entry)
        line = players_line(entry, unstruck.events, left, bool(lost), self.identities, self._naming)
        head = replace(
            _public_head(entry.head),
            author=self._author(entry.head, entry.place),
            line=line,
            about=subjects(left),
            secret=False,
        )
        # A struck entry keeps only what its turn did by passing.
        events = self._events_for(entry) if entry.struck else left
        events = list(map(_without_old_text, events))
        if lost:
            events = blanked(events, lost.__contains__)
        struck = entry.struck
        if (struck or unstruck.holds(RuleWaived)) and (lost or self._cause_may_leak(entry)):
            waived = [replace(e, refusal=UNTOLD_REFUSAL) for e in events if type(e) is RuleWaived]
            events = [*waived[:1], *(e for e in events if type(e) is not RuleWaived)]
            struck = _struck_without_cause(entry)
        return replace(entry, head=head, events=events, struck=struck, taken_back=bool(lost))

    def _events_for(self, entry: Entry) -> list[Event]:
        """An entry's events in the form in which players see them, with all their words."""
        events = self._secrets.events_left(entry)
        if any(map(self._taken_back.identities.is_gone, entry.concerned)):
            events = redact_events(self.identities, events, entry.place)
        events = self._secrets.without_secret_parts(entry, events, self._audience)
        return [_without_other_players(self._audience, event) for event in events]

    def _lost_in(self, version: Entry) -> set[str]:
        """The texts that a version has lost, of those that this audience could read in it."""
        lost = self._lost.of(version)
        if not lost:
            return lost
        return lost & texts_in(self._events_for(self._story.before_strike(version)))

    def _cause_may_leak(self, entry: Entry) -> bool:
        """Whether the rules' refusal of an entry, in true names and scores, must be left out."""
        in_force = self._now.entry(entry.number)
        if self._now.is_undone(entry.number) or in_force.fixed_by != entry.fixed_by:
            return True
        near = set(self._story.before_strike(entry).concerned)
        for dispute in self._story.state.disputes.among(list(near)):
            near.update(dispute.seats)
        if any(self.identities.has_secrets(subject, entry.place) for subject in near):
            return True
        return bool(entry.struck) and self._lost.any_name_of(list(near))

    def _author(self, head: EntryRecorded, place: int) -> str:
        """The author to show. For a player's entry, it is the name or alias that players know."""
        if self.are_open([head.player]):
            return head.author
        return self._naming.name(head.player, place)

    # For the referee

    def _flagged_for_referee(self, entry: Entry, readers: Readers) -> Entry:
        """The entry for the referee: whole, and flagged with what the table does not see."""
        reminds = entry.holds(ReminderGiven) and self._secrets.reminder_readers(entry) is not None
        withheld = Secrecy.NONE
        if readers is None:
            withheld = withheld_parts(self._secrets, entry, self._story.last)
        return replace(entry, secret=readers is not None or reminds, withheld=withheld)

    # Corrections

    def _correction(self, entry: Entry) -> Entry:
        """An undo, redo or fix without its bookkeeping. A fix's line gains the new wording."""
        head = entry.head
        event = entry.events[0]
        if not self._audience.referee:
            head = replace(_public_head(head), about=subjects([event]))
        if not isinstance(event, EntryFixed):
            # The reason for an undo or redo can never be taken back, so players are not told it.
            reasons = entry.of(ReasonNoted) if self._audience.referee else []
            withheld = Secrecy.REASON if reasons else Secrecy.NONE
            return replace(entry, head=head, events=[event, *reasons], withheld=withheld)
        wordings = self._secrets.wordings_in(entry)
        is_merge = self._now.is_merge(entry.number)
        line = head.line
        if not self._audience.referee:
            if self._reason_may_leak(entry, event.text, wordings):
                event = replace(event, text="")
            if not is_merge:
                line = self._naming.spell(event, entry.place)
            elif not event.text:
                line = f"merge {BLANK}"
        if not (is_merge or wordings[0].withdrawn):
            line += f" {self(wordings[0]).head.line}"
        return replace(entry, head=replace(head, line=line), events=[event])

    def _reason_may_leak(self, fix: Entry, reason: str, wordings: list[Entry]) -> bool:
        """Whether to leave out a fix's reason, which is likely to tell a secret that it mends."""
        if self._now.is_undone(fix.number) or self._secrets.was_concealed(wordings[0]):
            return True
        if self._true_names.is_spelled_in_old(reason, fix.number):
            return True
        if self._now.is_merge(fix.number):
            # Its reason names both characters.
            who = wordings[0].number
            both = [who, *self._now.state.visibility.merged[who]]
            return not self.are_open(both) or any(map(self._lost_in, wordings))
        reminders = {tuple(event.text for event in one.of(ReminderGiven)) for one in wordings}
        return len(reminders) > 1 or any(map(self._is_hidden_in_part, wordings))

    def _is_hidden_in_part(self, wording: Entry) -> bool:
        """Whether a wording has hidden dice or scores, a character who is gone, or a true name."""
        unstruck = self._story.before_strike(wording)
        if any(map(self._taken_back.identities.is_gone, unstruck.concerned)):
            return True
        if withholds_scores(unstruck.events, self._events_for(unstruck)):
            return True
        # Whether a player's guess was right is not for them to find out.
        lost = () if wording.head.player else self._lost_in(wording)
        if lost and self._secrets.was_concealed(wording):
            return True
        return any(self._true_names.is_spelled_in_old(text, wording.written) for text in lost)


def _public_head(head: EntryRecorded) -> EntryRecorded:
    """A head without its command or its digests. A short secret could be guessed from a digest."""
    return replace(head, command=NOTHING, seal="", script="", move="", step=0)


def _struck_without_cause(entry: Entry) -> str:
    """An entry's `struck`, with a stock phrase in place of any refusal by the rules."""
    return UNTOLD_REFUSAL if entry.struck and not entry.withdrawn else entry.struck


def _without_other_players(audience: Audience, event: Event) -> Event:
    """The event, with any other player removed from its list of those who share a secret."""
    if isinstance(event, SecretShared | EntryConfided):
        return replace(event, players=[p for p in event.players if p == audience.player])
    return event


def _without_old_text(event: Event) -> Event:
    """The event without the impression that it replaced, which may have been taken back."""
    if isinstance(event, FieldSet) and event.field == "impression":
        return replace(event, was="")
    return event
