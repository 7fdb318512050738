"""Decides what players may still see of an entry that was undone, struck or replaced.

They still see that it was there, and the dice and numbers of play. They see nothing more of a note,
a ruling, a character's `add`, or a `check` or `roll` that the referee typed and then undid or
struck. Any other entry loses only its words: see `lost_words.py`. The referee sees all of it.
"""

from collections.abc import Iterator

from projections.indexes.index import every
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events.base import can_be_secret, throws
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.register import EntryJudged
from tracker.domain.ids import NOW
from tracker.domain.state import Mark
from tracker.domain.visibility import KnownIdentity
from tracker.journal.fold import Moment
from tracker.journal.story import Story
from tracker.secrecy.identities import UNKNOWN, KnownIdentities, redact_events


class TakenBack:
    """Says whether a version of an entry still counts at `now`, however far back a view looks."""

    def __init__(self, now: Moment, masks: KnownIdentities) -> None:
        self._story = now.story
        self.identities = StandingIdentities(now, masks)

    def is_superseded(self, version: Entry) -> bool:
        """Whether this version no longer counts, even if a later one has the same wording."""
        standing = self.standing(version)
        return not standing or standing.fixed_by != version.fixed_by

    def standing(self, version: Entry) -> Entry | None:
        """The version of the same entry that counts now, if any does."""
        story = self._story
        if story.is_undone(version.number):
            return None
        if not (version.fixed_by or story.marks.has(Mark.REVISED, version.number)):
            return version
        in_force = story.entry(version.number)
        return None if in_force.struck else in_force

    def hides_whole(self, version: Entry) -> bool:
        """Whether players see no more of this version than that it was there."""
        unstruck = self._story.before_strike(version)
        if self._is_about_nobody_left(unstruck):
            return True
        changes_the_game = not can_be_secret(*unstruck.events)
        if changes_the_game or version.head.player or unstruck.holds(EntryJudged):
            return False
        standing = self.standing(version)
        if not standing or self._story.is_undone(version.written):
            return True
        # The old dice of a fixed roll stay in sight.
        return standing.written != version.written and not throws(unstruck.events)

    def hides_remarks(self, version: Entry) -> bool:
        """Whether the notes, rulings and challenges on this version are hidden with it.

        A fix of its wording does not hide them, since a ruling should outlast the mending of a
        typo.
        """
        if self._story.is_undone(version.written) or not self.standing(version):
            return self.hides_whole(version)
        return self._is_about_nobody_left(version)

    def _is_about_nobody_left(self, version: Entry) -> bool:
        """Whether it adds a character who is gone, or shows nothing without such characters."""
        if version.holds(CharacterAdded) and self.identities.is_gone(version.number):
            return True
        if not any(map(self.identities.is_gone, version.concerned)):
            return False
        return not redact_events(self.identities, version.events, version.place)

    def any_since(self, then: Story) -> bool:
        """Whether an undo or fix recorded after the story `then` changed any entry of it."""
        return then.last < self._story.last and any([*self._undone(then), *self._fixes(then)])

    def since(self, then: Story) -> Iterator[Entry]:
        """The versions that counted in a past story, and no longer do."""
        story = self._story
        numbers = set(self._undone(then))
        for fix in [*filter(story.is_fix, numbers), *self._fixes(then)]:
            numbers.update(entry.number for entry in story.revised_by(fix))
        versions = then.corrected_among(number for number in numbers if number <= then.last)
        return filter(self.is_superseded, versions)

    def _undone(self, then: Story) -> Iterator[int]:
        """The entries that stood then and are undone now.

        An undo takes the latest entries, so the search ends at the first that still stands.
        """
        for number in then.undoable():
            if not self._story.is_undone(number):
                return
            yield number

    def _fixes(self, then: Story) -> list[int]:
        """The fixes that were recorded after `then`, of entries within it."""
        return [fix for fix, place in self._fix_places.items() if place <= then.last < fix]

    @cached_property
    def _fix_places(self) -> dict[int, int]:
        return self._story.state.fix_places.scan()


class StandingIdentities(KnownIdentities):
    """What players know of the cast, less the characters whose `add` was taken back.

    Such a character is secret or, if they met anybody, is "someone" whose scores are hidden. So
    the dice of those whom they met still show.
    """

    def __init__(self, now: Moment, masks: KnownIdentities) -> None:
        super().__init__(now.story)
        self._now = now
        self._masks = masks
        self._left: dict[int, bool] = {}

    def is_gone(self, who: int) -> bool:
        """Whether a character entered and is no longer in the campaign, unless by a merge."""
        return self._has_left(who) and bool(self.entrances(who)) and not self.is_merged(who)

    def _has_left(self, subject: int) -> bool:
        """Whether a correction has removed the record of a character or dispute."""
        if subject not in self._left:
            story = self.story
            is_corrected = story.is_undone(subject) or story.marks.has(Mark.REVISED, subject)
            self._left[subject] = is_corrected and not story.state.record(subject)
        return self._left[subject]

    def is_merged(self, who: int) -> bool:
        """Whether a merge was the last fix to change a character's entrance."""
        entrance = self.story.latest_revision(who)
        return bool(entrance and self.story.is_merge(entrance.fixed_by))

    def stand_in(self, who: int) -> str:
        """The alias of a character who is gone. It is "" if they met nobody."""
        entries = self.story.recorded_among(every(self._now.index.about(who)))
        own = (entry for entry in entries if who in entry.head.about and not entry.is_correction)
        return UNKNOWN if any(entry.concerned != [who] for entry in own) else ""

    def of(self, who: int) -> KnownIdentity:
        if who not in self._known:
            known = self._masks.of(who)
            if self.is_gone(who):
                stand_in = self.stand_in(who) or None
                steps = ((since, None if was is None else stand_in) for since, was in known.steps)
                known = KnownIdentity(tuple(steps), scores_hidden=True, stand_in=True)
            self._known[who] = known
        return self._known[who]

    def is_secret(self, subject: int, place: int = NOW) -> bool:
        if self._masks.is_secret(subject, place):
            return True
        if not self._has_left(subject):
            return False
        return self.of(subject).at(place) is None or self._is_secret_dispute(subject)
