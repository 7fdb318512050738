"""An entry, as one audience sees it."""

import re
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from projections.models.words import blanked
from tracker.domain.entry import Entry
from tracker.domain.events import Event, Public, subjects
from tracker.domain.events.characters import (
    CharacterAdded,
    CharacterRenamed,
    ReminderGiven,
)
from tracker.domain.events.entries import NOTHING, EntryFixed, EntryRecorded
from tracker.domain.events.register import RuleWaived
from tracker.domain.events.secrets import EntryConfided, SecretShared
from tracker.domain.ids import CharacterId, ids_in
from tracker.domain.names import as_word
from tracker.domain.rules import read_command
from tracker.domain.rules.draft import Command
from tracker.journal.story import Story
from tracker.secrecy.audience import TABLE, Audience
from tracker.secrecy.identities import concerned
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.true_names import TrueNames


class NameSource(Protocol):
    """Words in the names that the audience knew at a place."""

    def name(self, subject: int, place: int) -> str: ...
    def spell(self, command: Command, place: int) -> str: ...


_REMINDER = " --reminder …"
_REASON = r' --reason ("[^"]*"|\S+)'
_TOLD = r' --to ("[^"]*"|\S+)'
_NO_CAUSE = "The rules do not allow it."


class EntryRedactor:
    def __init__(
        self,
        story: Story,
        secrets: EntrySecrecy,
        true_names: TrueNames,
        audience: Audience,
        naming: NameSource,
    ) -> None:
        self._story = story
        self._secrets = secrets
        self._identities = secrets.identities
        self._true_names = true_names
        self._audience = audience
        self._naming = naming
        self._has_masks = self._identities.in_use and not audience.referee

    def __call__(self, entry: Entry) -> Entry:
        if self._secrets.is_plain(entry):
            return entry if self._audience.referee else replace(entry, head=_unsealed(entry.head))
        readers = self._secrets.readers(entry)
        if not self._audience.among(readers):
            return self._hidden(entry)
        if not entry.head.command:
            return replace(self._correction(entry), secret=readers is not None)
        if self._audience.referee:
            reminds = self._without_reminder(entry, entry.events, TABLE) != entry.events
            partly = readers is None and self._is_partly_secret(entry)
            return replace(entry, secret=readers is not None or reminds, partly_secret=partly)
        return replace(self._redacted(entry, self._audience), secret=readers is not None)

    def in_force(self, entry: Entry) -> Entry:
        """Shows the version in force, unless a fix changed only what this audience cannot see."""
        while earlier := self._alike_before(entry):
            entry = earlier
        return self(entry)

    def is_news(self, entry: Entry) -> bool:
        """Whether this audience can tell a version from the one before."""
        return not self._alike_before(entry)

    def _alike_before(self, entry: Entry) -> Entry | None:
        follows_on = entry.fixed_by not in (0, entry.written) and not entry.withdrawn
        if follows_on and self._has_masks and (earlier := self._story.earlier_version(entry)):
            return earlier if self(earlier).events == self(entry).events else None
        return None

    def _hidden(self, entry: Entry) -> Entry:
        """All that is public of a secret: that there is one, by whom and when."""
        number = entry.number
        first = self._story.log.head(number) if entry.fixed_by else entry.head
        head = EntryRecorded(number, first.time, first.author, "(secret)")
        undone = self._story.is_undone(number)
        return Entry(number, head, [], number, number, undone=undone, secret=True, hidden=True)

    def _events_for(self, entry: Entry, audience: Audience) -> list[Event]:
        events = self._without_reminder(entry, self._secrets.events_left(entry), audience)
        return [_without_other_players(audience, event) for event in events]

    def _without_reminder(
        self, entry: Entry, events: list[Event], audience: Audience
    ) -> list[Event]:
        others = [event for event in events if type(event) is not ReminderGiven]
        if len(others) == len(events):
            return events
        return events if audience.among(self._secrets.reminder_readers(entry)) else others

    def _is_partly_secret(self, entry: Entry) -> bool:
        unstruck = self._story.before_strike(entry)
        is_masked = partial(self._identities.is_masked, then=entry.place, now=self._story.last)
        left = self._blanked(entry, self._events_for(unstruck, TABLE))
        return any(map(is_masked, unstruck.concerned)) or left != unstruck.events

    def _hides_scores(self, entry: Entry) -> bool:
        """Whether this audience sees it without its dice or its scores."""
        unstruck = self._story.before_strike(entry)
        return _withholds(unstruck.events, self._events_for(unstruck, self._audience))

    def _redacted(self, entry: Entry, audience: Audience) -> Entry:
        unstruck = self._story.before_strike(entry)
        events, struck = self._events_for(unstruck, audience), entry.struck
        line = self._line(entry, unstruck.events, events)
        if (struck or unstruck.holds(RuleWaived)) and self._involves_secrets(events, entry.place):
            # The rules word a refusal in true names and scores.
            waived = [replace(e, refusal=_NO_CAUSE) for e in events if type(e) is RuleWaived]
            events = [*waived[:1], *(e for e in events if type(e) is not RuleWaived)]
            struck = struck if entry.withdrawn or not struck else _NO_CAUSE
        whole, events = events, self._blanked(entry, events)
        if events != whole or self._line_alone_gives_away(entry, line, events):
            line = f"{line.split()[0]} …"
        head = replace(_unsealed(entry.head), line=line, about=subjects(events), secret=False)
        if struck:  # It keeps only what its turn did by passing.
            events = self._events_for(entry, audience)
        return replace(entry, head=head, events=events, struck=struck)

    def _line_alone_gives_away(self, entry: Entry, line: str, events: list[Event]) -> bool:
        """Where the text spells a name in the open, to shorten its line would only point to it."""
        must_go = partial(self._true_names.must_go, written=entry.written)
        return must_go(line) and blanked(events, must_go) == events

    def _blanked(self, entry: Entry, events: list[Event]) -> list[Event]:
        """A wording that is gone can no longer be fixed, so what was concealed is taken out."""
        if self._secrets.is_superseded(entry):
            events = blanked(events, partial(self._true_names.must_go, written=entry.written))
        return events

    def _involves_secrets(self, events: list[Event], place: int) -> bool:
        near = concerned(*events)
        for dispute in self._story.state.disputes.among(list(near)):
            near.update(dispute.seats)
        return any(self._identities.has_secrets(who, place) for who in near)

    def _line(self, entry: Entry, whole: list[Event], left: list[Event]) -> str:
        """The line as typed, unless it may hold a true name or a hidden number."""
        line = entry.head.line
        if any(type(event) is CharacterAdded for event in whole):
            line = line.replace(_REMINDER, "")
        if any(isinstance(event, SecretShared) for event in whole):
            options, dashes, text = line.partition(" -- ")
            line = re.sub(_TOLD, "", options) + dashes + text
        if not self._identities.in_use:
            return line
        command = read_command(entry.head.command)
        entered = [event.who for event in whole if isinstance(event, CharacterAdded)]
        named = list(dict.fromkeys([*ids_in(command, CharacterId), *entered]))
        place, identities = entry.place, self._identities
        if not any(identities.has_secrets(who, place) for who in named):
            return line
        if any(type(event) is CharacterRenamed for event in left):
            return line  # It is left in only where both names are known.
        if _withholds(whole, left) or any(identities.is_secret(w, place) for w in named):
            seen = subjects(left)
            names = (self._naming.name(who, place) for who in named if who in seen)
            return " ".join([line.split()[0], *map(as_word, names), "…"])
        return self._naming.spell(replace(command, because="", to=[]), place)

    def _correction(self, entry: Entry) -> Entry:
        """An undo, redo or fix, without the records and entries that it holds."""
        head, event, audience = entry.head, entry.events[0], self._audience
        if not audience.referee:
            head = replace(_unsealed(head), about=subjects([event]))
        if isinstance(event, EntryFixed):
            wordings, line = self._secrets.wordings_in(entry), head.line
            is_fix = line.startswith("fix")
            reminds = is_fix and _rewords_a_reminder(wordings)
            if not audience.referee and (
                reminds or self._reason_may_leak(entry, event.text, wordings)
            ):
                event = replace(event, text="")
                line = re.sub(_REASON, "", line) if is_fix else line.split()[0]
            if is_fix and not wordings[0].withdrawn:
                line += f" {self(wordings[0]).head.line}"
            head = replace(head, line=line)
        return replace(entry, head=head, events=[event])

    def _reason_may_leak(self, fix: Entry, reason: str, wordings: list[Entry]) -> bool:
        """The reason for correcting what is hidden is likely to give it away."""
        if any(self._hides_scores(w) or self._blanked(w, w.events) != w.events for w in wordings):
            return True
        return self._true_names.must_go(reason, fix.number)


def _rewords_a_reminder(wordings: list[Entry]) -> bool:
    given = ([e.text for e in w.of(ReminderGiven)] for w in wordings)
    return len(set(map(tuple, given))) > 1


def _unsealed(head: EntryRecorded) -> EntryRecorded:
    """A command may hold a secret, and a small one could be guessed from either digest."""
    return replace(head, command=NOTHING, seal="", script="", move="")


def _withholds(whole: list[Event], left: list[Event]) -> bool:
    """Whether dice or scores that a line would hold were left out of its events."""
    scored = (event for event in whole if event.public is not Public.WHOLE and event.scores_in_line)
    return any(event not in left for event in scored)


def _without_other_players(audience: Audience, event: Event) -> Event:
    """A player is not told who else shares a secret."""
    if isinstance(event, SecretShared | EntryConfided):
        return replace(event, players=[p for p in event.players if p == audience.player])
    return event
