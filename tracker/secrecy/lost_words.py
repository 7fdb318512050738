"""The words that players no longer read, because the entry that gave them was taken back.

A version that no longer counts loses each of its texts, labels and names, except:

- those that still stand, in its new wording or on the sheet or in the dispute that it is about;
- the rules' own words, such as the name of a skill;
- a player's own challenge, for that player;
- the entrance of a character who was merged with another.
"""

from collections import defaultdict

from projections.indexes.index import every
from projections.models.words import on_sheet
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.ids import NOW
from tracker.domain.records import (
    CHARACTER_KINDS,
    CONDITIONS,
    PROPERTIES,
    SCORES,
    VERDICTS,
    Character,
)
from tracker.domain.rules.characters import COMMON
from tracker.domain.rules.checks import NO_SHARED_LANGUAGE
from tracker.domain.rules.defences import INTOXICANTS_AGAINST_A_RADICAL
from tracker.domain.state import Mark
from tracker.journal.fold import Moment
from tracker.journal.story import Story
from tracker.secrecy.audience import Audience
from tracker.secrecy.identities import redact_character
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.texts import BLANK, texts_in
from tracker.secrecy.true_names import TrueNames

_OF_THE_RULES = {*SCORES, *CHARACTER_KINDS, *CONDITIONS, *PROPERTIES, *VERDICTS.values()}
_OF_THE_RULES |= {"score", "eliminated", COMMON, NO_SHARED_LANGUAGE, INTOXICANTS_AGAINST_A_RADICAL}


class LostWords:
    """Finds the texts that one audience has lost by `now`, for a view whose story is `then`."""

    def __init__(
        self,
        now: Moment,
        then: Story,
        secrets: EntrySecrecy,
        true_names: TrueNames,
        audience: Audience,
    ) -> None:
        self._now = now
        self._story = now.story
        self._then = then
        self._secrets = secrets
        self._taken_back = secrets.taken_back
        self._true_names = true_names
        self._audience = audience
        self._with_all_names = {0}
        self._with_lost_names: set[int] = set()

    # Entries

    def of(self, version: Entry) -> set[str]:
        """The texts that this version has lost."""
        if not self._taken_back.is_superseded(version) or self.is_own(version):
            return set()
        lost = texts_in(self._story.before_strike(version).events) - _OF_THE_RULES
        if lost:
            for subject in version.concerned:
                lost -= self._on_record(subject)
        if lost:
            lost -= self._in_new_wording(version) | self._in_merged_entrance(version)
        return lost

    def is_own(self, version: Entry) -> bool:
        """Whether this is a challenge that this audience's player made from their page."""
        return version.head.is_page_challenge and version.head.player == self._audience.player

    def _on_record(self, subject: int) -> set[str]:
        """The texts that players see today of a character or a dispute."""
        identities = self._secrets.identities
        record = self._story.state.record(subject)
        if not record or identities.is_secret(subject):
            return set()
        if isinstance(record, Character):
            seen = redact_character(identities, record, NOW, scores=False)
            return set(on_sheet(seen))
        return texts_in(record)

    def _in_new_wording(self, version: Entry) -> set[str]:
        standing = self._taken_back.standing(version)
        if not standing or not self._audience.among(self._secrets.readers(standing)):
            return set()
        events = self._secrets.events_left(standing)
        return texts_in(self._secrets.without_secret_parts(standing, events, self._audience))

    def _in_merged_entrance(self, version: Entry) -> set[str]:
        """The texts of an `add` that a merge replaced, less any that give a true name away."""
        entrances = self._story.before_strike(version).of(CharacterAdded)
        if not entrances or self._secrets.was_concealed(version):
            return set()
        fixes = [
            other.fixed_by
            for other in self._story.versions(version.number)
            if not other.undone and (other.written > version.written or other.withdrawn)
        ]
        if self._story.is_undone(version.written) or not any(map(self._story.is_merge, fixes[:1])):
            return set()
        spelled = self._true_names.is_spelled_in_old
        return {text for text in texts_in(entrances) if not spelled(text, version.written)}

    # Names

    def name(self, subject: int, name: str) -> str:
        """The `name` that a character or dispute had in this view or, if that is lost, today's."""
        if present := self._story.state.record(subject):
            is_lost = name != present.name and name in self._since[subject]
            return present.name if is_lost else name
        merged = (self._in_merged_entrance(one) for one in self._story.openings(subject))
        return name if any(name in kept for kept in merged) else BLANK

    def any_name_of(self, subjects: list[int]) -> bool:
        """Whether a fix took away a name of a character, or of a dispute or something in it.

        Entries that still stand may have been typed with that name.
        """
        if self._with_all_names.issuperset(subjects):
            return False
        for subject in set(subjects) - self._with_all_names:
            if subject in self._with_lost_names or self._has_lost_a_name(subject):
                self._with_lost_names.add(subject)
                return True
            self._with_all_names.add(subject)
        return False

    def _has_lost_a_name(self, subject: int) -> bool:
        story = self._story
        if story.state.cast.has(subject):
            naming = self._now.index.concerning(subject, CharacterRenamed)
        else:
            naming = self._now.index.about(subject)
        revised = (n for n in {subject, *every(naming)} if story.marks.has(Mark.REVISED, n))
        versions = (version for number in revised for version in story.versions(number))
        for version in versions:
            names = _names(version)
            if names and names & self.of(version):
                return True
        return False

    # Records

    @cached_property
    def any_in_records(self) -> bool:
        """Whether the records of this view may hold something that was taken back since."""
        return self._taken_back.any_since(self._then)

    def in_record(self, subject: int, record: object) -> set[str]:
        """The texts that a record of this view has lost. For a session, `subject` is 0."""
        changed = texts_in(record) - _OF_THE_RULES - self._on_record(subject)
        return changed & self._since[subject] if changed else changed

    @cached_property
    def _since(self) -> defaultdict[int, set[str]]:
        """By subject, the texts that were taken back since this view's last entry."""
        found = defaultdict[int, set[str]](set)
        if not self.any_in_records:
            return found
        for version in self._taken_back.since(self._then):
            lost = self.of(version)
            for subject in version.concerned or [0]:
                found[subject] |= lost
        return found


def _names(version: Entry) -> set[str]:
    return {event.name for event in version.events if hasattr(event, "name")}
