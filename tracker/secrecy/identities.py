"""What players know of each character and dispute, and so of the events about them.

A `reveal` holds from its entry on, and a `conceal` in the past too. Hidden scores are judged
as of now.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product, starmap

from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry, concerned_in
from tracker.domain.events import Event
from tracker.domain.events.base import Knowledge, names_given
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.disputes import CourseSet, DisputeHeld, DisputeOpened
from tracker.domain.ids import NOW, CharacterId, ids_in
from tracker.domain.names import near_twins, normalise
from tracker.domain.state import Mark, State
from tracker.domain.visibility import DENIZENS, EVERY_DENIZEN, KnownIdentity, VisibilityChange
from tracker.journal.story import Story
from tracker.secrecy.retyping import undone_around

OPENINGS = DisputeOpened, CourseSet
OPEN = KnownIdentity()
UNKNOWN = "someone"
_SOON = 20  # entries


class KnownIdentities:
    """`story` may be replaced with a later one, if no event since `changes_the_past`."""

    def __init__(self, now: Story) -> None:
        self.story = now
        self._changes = now.state.visibility.changes
        self._known: dict[int, KnownIdentity] = {}
        self._secret_disputes: dict[int, bool] = {}
        self.in_use = self.are_in_use(now.state)
        self.any_secret = self.in_use and now.state.visibility.anyone_was_secret()

    @staticmethod
    def are_in_use(now: State) -> bool:
        return bool(now.marks.table[Mark.VISIBILITY_CHANGED])

    @cached_property
    def with_changes(self) -> set[int]:
        """The characters whom a reveal or conceal has named."""
        return set(self.story.marks.each(Mark.VISIBILITY_CHANGED)) - {EVERY_DENIZEN}

    def concealments(self) -> int:
        changes = self._changes.scan().values()
        return sum("concealed" in one.change for some in changes for one in some)

    def of(self, who: int) -> KnownIdentity:
        if not self.in_use:
            return OPEN
        if who > self.story.last:  # Its entry may yet be refused, and its number used again.
            return self._work_out(who)
        if who not in self._known:
            self._known[who] = self._work_out(who)
        return self._known[who]

    def is_secret(self, subject: int, place: int = NOW) -> bool:
        """Whether players do not know that a character or dispute exists."""
        if not (self.any_secret and subject):
            return False
        if self.story.state.cast.has(subject):  # Only a conceal of their own can make them so.
            return subject in self.with_changes and self.of(subject).at(place) is None
        return self.of(subject).at(place) is None or self._is_secret_dispute(subject)

    def is_masked(self, who: int, then: int, now: int) -> bool:
        """Whether players knew them by an alias at one place, and lack their name at another."""
        identity = self.of(who)
        return bool(identity.at(then)) and identity.at(now) != ""

    def has_secrets(self, who: int, place: int) -> bool:
        """Whether they are secret or masked at a place, or have hidden scores."""
        identity = self.of(who)
        return identity.scores_hidden or identity.at(place) != ""

    def stands(self, entry: int, conceals: bool, subject: int = 0) -> bool:
        """Whether the reveal or conceal in an entry applies.

        Only a plain undo of a conceal takes it back, and not on the way to undoing its subject.
        """
        now = self.story
        if conceals:
            return not now.marks.has(Mark.UNDONE_ALONE, entry) or now.is_undone(subject)
        return not now.is_undone(entry)

    def _standing(self, who: int) -> list[VisibilityChange]:
        changes = self._changes[who] if self.story.marks.has(Mark.VISIBILITY_CHANGED, who) else []
        return [
            one
            for one in changes
            if one.change == "born" or self.stands(one.entry, "concealed" in one.change, who)
        ]

    @cached_property
    def _on_every_denizen(self) -> list[VisibilityChange]:
        return self._standing(EVERY_DENIZEN)

    def _work_out(self, who: int) -> KnownIdentity:
        own, general = self._standing(who), self._on_every_denizen
        if not (own or general) and self.story.state.cast.has(who):
            return OPEN  # Only someone who left the cast can take over a second try's secrets.
        if general and not self._is_denizen(who):
            earlier = self._changes[EVERY_DENIZEN][: self.story.state.visibility.applying[who]]
            general = [v for v in general if v in earlier or (earlier and "revealed" in v.change)]
        steps, hidden = list(OPEN.steps), False
        for one in sorted(own + general, key=lambda one: one.entry):
            match one.change:
                case "born" | "concealed":
                    mask, hidden = one.alias or None, True
                    steps = [(since, None if was is None else mask) for since, was in steps]
                case "revealed":
                    steps.append((one.entry, one.alias))
                case "scores concealed":
                    hidden = True
                case "scores revealed" if one in own or steps[-1][1] == "":
                    hidden = False
        if len(steps) == 1 and steps[0][1] == "" and (again := self.added_again(who)):
            later = self.of(again)
            unseen = (self.stand_in(who) or None) if later.at(0) is None else None
            steps = [(since, unseen if alias is None else alias) for since, alias in later.steps]
            hidden |= later.scores_hidden
        stand_in = steps[0][1] == UNKNOWN and not self.story.state.cast.find(who)
        return KnownIdentity(tuple(steps), hidden, stand_in)

    def added_again(self, who: int) -> int:
        """For a character who was undone or struck, the second try at them, if it has secrets.

        That is the next of the same name or, soon after, the next of one like it.
        """
        now, cast = self.story, self.story.state.cast
        corrected = who > 0 and (now.is_undone(who) or now.marks.has(Mark.REVISED, who))
        if not corrected or cast.find(who) or not self.entrances(who) or self._is_merged(who):
            return 0
        given = names_given(event for e in self._taken_back_with(who) for event in e.events)
        names = {*self._names_of(who), *(normalise(name) for one, name in given if one == who)}
        same: set[int] = {one.id for one in map(now.state.named, names) if one}
        same.update(*(self._called.get(name, ()) for name in names))
        gone = max(undone_around(now, who).stop, self._last_fixed(who))
        soon = (
            n for n in range(gone - _SOON, gone + _SOON) if n in self.with_changes or cast.find(n)
        )
        alike = (n for n in soon if any(starmap(_alike, product(names, self._names_of(n)))))
        # If the second try was public, to mask the first would give away a third's true name.
        tries = (next((n for n in some if n > who), 0) for some in (sorted(same), alike))
        return next((again for again in tries if again in self.with_changes), 0)

    def _is_merged(self, who: int) -> bool:
        standing = self.story.in_force(who)
        return bool(standing and self.story.log.head(standing.fixed_by).is_merge)

    def _last_fixed(self, who: int) -> int:
        return next((revision.fix for revision in self.story.state.revisions(who)), who)

    @cached_property
    def _called(self) -> dict[str, list[int]]:
        called = defaultdict(list)
        for who in sorted(self.with_changes):
            for name in self._names_of(who):
                called[name].append(who)
        return called

    def _names_of(self, who: int) -> list[str]:
        called = *self.entrances(who), self.story.state.cast.find(who)
        return [normalise(one.name) for one in called if one]

    def entrances(self, who: int) -> list[CharacterAdded]:
        """Each wording in which an entry added a character, whether or not it stands."""
        return [e for version in self.story.openings(who) for e in version.of(CharacterAdded)]

    def stand_in(self, who: int) -> str:
        """The alias for an undone character who is to be secret. It is "" if they met nobody."""
        return UNKNOWN if {*concerned_in(self._taken_back_with(who))} - {who} else ""

    def _taken_back_with(self, who: int) -> Iterator[Entry]:
        """The entries about a character that went when they were undone or struck."""
        now = self.story
        fixed_until = self._last_fixed(who)
        marked = (now.marks.each(mark, who, fixed_until) for mark in (Mark.UNDONE, Mark.REVISED))
        entries = now.recorded_among(chain(range(who, undone_around(now, who).stop), *marked))
        return (entry for entry in entries if who in entry.head.about and not entry.is_correction)

    def _is_denizen(self, who: int) -> bool:
        if character := self.story.state.cast.find(who):
            return character.kind in DENIZENS
        return any(added.kind in DENIZENS for added in self.entrances(who))

    def _is_secret_dispute(self, subject: int) -> bool:
        """A dispute that was opened among secret characters stays secret for good."""
        if subject > self.story.last:
            return False
        if subject not in self._secret_disputes:
            versions = self.story.openings(subject)
            self._secret_disputes[subject] = any(map(self._opens_in_secret, versions))
        return self._secret_disputes[subject]

    def _opens_in_secret(self, entry: Entry) -> bool:
        if not entry.holds(*OPENINGS):
            return False
        present = [self.of(who) for who in set(ids_in(entry.events, CharacterId))]
        unknown = (one.at(entry.place) is None for one in present)
        return any(unknown) or all(one.stand_in for one in present)


def _alike(name: str, other: str) -> bool:
    """Whether one is the other with more words, or with a slip."""
    short, long = sorted((set(name.split()), set(other.split())), key=len)
    return short <= long or near_twins(name, other)


def concerned(*events: Event) -> set[int]:
    """The characters and disputes that events are about."""
    return {subject for event in events for subject in event.concerns() if subject > 0}


def redact_events(identities: KnownIdentities, events: list[Event], place: int) -> list[Event]:
    """What is left of an entry's events. Nothing is, if all that it did is secret."""
    public, about = events, concerned(*events)
    if secret := {subject for subject in about if identities.is_secret(subject, place)}:
        public = [event for event in events if secret.isdisjoint(concerned(event))]
        about = concerned(*public)
        if not concerned(*(event for event in public if not isinstance(event, DisputeHeld))):
            return []
    if not any(identities.has_secrets(subject, place) for subject in about):
        return public
    known = Knowledge(identities, place, events)
    seen = [form for event in public if (form := event.public_form(known))]
    return seen if concerned(*seen) else []
