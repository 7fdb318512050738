"""Refusing an entry that would give away a masked or secret character."""

import re
from collections.abc import Iterable, Iterator

from projections.indexes.index import every
from projections.models.words import (
    first_word,
    on_sheet,
    searchable,
    spells,
    words,
    words_and_labels,
)
from tracker.domain.entry import Entry
from tracker.domain.errors import LeakRefusal, quoted
from tracker.domain.events import Event, characters, disputes, register
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.names import normalise, tidy
from tracker.domain.rules import decide
from tracker.domain.rules.disclosures import (
    ConcealCharacter,
    HideScores,
    Reveal,
    RevealCharacter,
)
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.journal.fold import Moment
from tracker.secrecy.identities import NOW, KnownIdentities
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_events import redact_events
from tracker.secrecy.redact_state import redact_character
from tracker.secrecy.secret_play import crosses_over, mixes

_PROSE = register.NoteTaken, register.RulingMade


class LeakChecks:
    """`now` is the present, even for a command that a fix puts in the past."""

    def __init__(self, now: Moment, identities: KnownIdentities) -> None:
        self._now = now
        self._story = now.story
        self._identities = identities

    def refuse_in(self, command: Command, events: list[Event], place: int, private: bool) -> None:
        """For a decided command. `identities` must already include its reveals and conceals."""
        self._require_free_names(events)
        if crosses_over(self._identities, command, events, place):
            raise LeakRefusal(
                "That involves a secret character, and would change something that players see.",
                "Give them a name first: `reveal NAME`, or `reveal NAME --known-as ALIAS`.",
            )
        if isinstance(command, ConcealCharacter) and not command.known_as:
            self._require_apart(command.who)
        told = [] if private else _in_public(redact_events(self._identities, events, place))
        spelt = self._spells(told, place)
        if spelt and not command.force:
            raise _spelt("Reword it or keep it --secret, or add --force REASON to go ahead.")
        # A --force that waives a rule was not given for the sake of a name.
        if spelt and any(type(event) is register.RuleWaived for event in events):
            raise _spelt("Reword it.")
        if told and not spelt:
            self.refuse_reason(command.force)

    def refuse_reason(self, reason: str) -> None:
        if self._spells([register.ReasonGiven(reason)]):
            raise _spelt("Reword the reason.")

    def refuse_revealing(self, command: Command) -> None:
        """For a command not yet decided. What it would make public is public text like any."""
        if command.force or command.to:
            return
        match command:
            case Reveal():
                unstruck = self._story.before_strike(self._story.entry(command.on))
                spelt = self._spells(redact_events(self._identities, unstruck.events, NOW))
            case RevealCharacter() | HideScores():
                spelt = self._uncovers_a_name(command)
            case _:
                return
        if spelt:
            raise LeakRefusal(
                "That would show text which spells a name that players do not know.",
                "Reveal that name first or reword the text, or add --force REASON to go ahead.",
            )

    def _uncovers_a_name(self, command: RevealCharacter | HideScores) -> bool:
        after = self._now.supposing(decide(State(), command, self._story.last + 1, None))
        identities = KnownIdentities(after.story)
        starts = list(map(first_word, identities.unknown_names()))
        saying = every(self._now.index.saying([starts]))
        cast = self._now.state.cast
        sheets = [cast[command.who]] if command.who else list(cast.scan().values())

        def public(now: Moment) -> set[str]:
            secrets = EntrySecrecy(now)
            known = (c for c in sheets if not secrets.identities.is_secret(c.id))
            seen = (redact_character(secrets.identities, c, NOW, scores=False) for c in known)
            return {*_public_texts(secrets, self._story.corrected_among(saying))}.union(
                *map(on_sheet, seen)
            )

        return any(map(identities.is_given_away_by, public(after) - public(self._now)))

    def _spells(self, told: list[Event], place: int = NOW) -> bool:
        if not (said := words_and_labels(told)).strip():
            return False
        if self._identities.is_given_away_by(said, place):
            return True
        typed = re.findall(r"\w{4,}", words([event for event in told if type(event) in _PROSE]))
        titled = set(filter(str.istitle, typed))
        surnames = (word for word in titled if self._identities.is_unknown_surname(word, place))
        return any(map(self._is_not_yet_public, surnames))

    def _is_not_yet_public(self, surname: str) -> bool:
        """Whether no public text holds it yet."""
        saying = every(self._now.index.saying([[searchable(surname)]]))
        texts = _public_texts(EntrySecrecy(self._now), self._story.corrected_among(saying))
        return not any(spells(searchable(text), surname) for text in texts)

    def _require_free_names(self, events: list[Event]) -> None:
        state = self._now.state
        for owner, name, is_alias in _new_names(events):
            masked_as = [who for who in state.visibility.aliases[normalise(name)] if who != owner]
            taken = is_alias and (tidy(name) != name or state.named(name))
            if taken or any(map(state.cast.find, masked_as)):
                raise LeakRefusal(f"{quoted(name)} is taken.", "Pick another name.")

    def _require_apart(self, who: int) -> None:
        """Nobody can be made secret who has changed what players see."""
        for entry in self._story.corrected_among(every(self._now.index.about(who))):
            if who in entry.head.about and mixes(
                self._identities, entry.events, entry.place, named=True
            ):
                raise LeakRefusal(
                    f"Players saw them take part in entry {entry.number}.",
                    "Mask them with `conceal NAME --known-as ALIAS`, or strike that entry first.",
                )


def _spelt(hint: str) -> LeakRefusal:
    return LeakRefusal(
        "That spells a name which players do not know, so nothing was recorded.", hint
    )


def _public_texts(secrets: EntrySecrecy, entries: Iterable[Entry]) -> Iterator[str]:
    public = (entry for entry in entries if secrets.readers(entry) is None)
    return (words_and_labels(_in_public(secrets.events_left(entry))) for entry in public)


def _in_public(events: list[Event]) -> list[Event]:
    return [event for event in events if type(event) is not characters.ReminderGiven]


def _new_names(events: list[Event]) -> Iterator[tuple[int, str, bool]]:
    for event in events:
        match event:
            case characters.CharacterAdded() | characters.CharacterRenamed():
                yield event.who, event.name, False
            case disputes.DisputeOpened() | disputes.DisputeRenamed() | disputes.CourseSet():
                yield event.dispute, event.name, False
            case VisibilityChanged() if event.alias:
                yield event.who, event.alias, True
