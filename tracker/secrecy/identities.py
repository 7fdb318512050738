"""What players know of each character and dispute, and so of the events about them.

A `reveal` holds from its entry on, and a `conceal` in the past too. Hidden scores are judged
as of now.
"""

from msgspec.structs import replace

from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.base import Knowledge
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.disputes import CourseSet, DisputeHeld, DisputeOpened
from tracker.domain.ids import NOBODY, NOW, CharacterId, ids_in
from tracker.domain.records import BROKEN, Character
from tracker.domain.state import Mark, State
from tracker.domain.visibility import DENIZENS, EVERY_DENIZEN, KnownIdentity, VisibilityChange
from tracker.journal.story import Story

OPENINGS = DisputeOpened, CourseSet
OPEN = KnownIdentity()
UNKNOWN = "someone"


class KnownIdentities:
    """Works out, and caches, who is secret or masked and whose scores are hidden.

    `story` may be replaced with a later one, unless an event with `changes_the_past` lies between.
    """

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
        if self.story.state.cast.has(subject):  # Only a conceal that names them hides them.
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

        Any undo cancels a reveal. A conceal is cancelled only by an undo of that entry alone, and
        only while its subject is not undone too.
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
        """Replay the reveals and conceals that apply to a character, in order."""
        own = self._standing(who)
        general = self._on_every_denizen
        if not (own or general):
            return OPEN
        if general and not self._is_denizen(who):
            earlier = self._changes[EVERY_DENIZEN][: self.story.state.visibility.applying[who]]
            general = [
                one for one in general if one in earlier or (earlier and "revealed" in one.change)
            ]
        steps = list(OPEN.steps)
        hidden = False
        for one in sorted(own + general, key=lambda one: one.entry):
            match one.change:
                case "born" | "concealed":
                    mask = one.alias or None
                    hidden = True
                    steps = [(since, None if was is None else mask) for since, was in steps]
                case "revealed":
                    steps.append((one.entry, one.alias))
                case "scores concealed":
                    hidden = True
                case "scores revealed" if one in own or steps[-1][1] == "":
                    hidden = False
        stand_in = steps[0][1] == UNKNOWN and not self.story.state.cast.find(who)
        return KnownIdentity(tuple(steps), hidden, stand_in)

    def entrances(self, who: int) -> list[CharacterAdded]:
        """Each wording in which an entry added a character, whether or not it stands."""
        return [e for version in self.story.openings(who) for e in version.of(CharacterAdded)]

    def _is_denizen(self, who: int) -> bool:
        if character := self.story.state.cast.find(who):
            return character.kind in DENIZENS
        return any(added.kind in DENIZENS for added in self.entrances(who))

    def _is_secret_dispute(self, subject: int) -> bool:
        """Whether a dispute was opened with a secret character in it. It then stays secret."""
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


def concerned(*events: Event) -> set[int]:
    """The characters and disputes that events are about."""
    return {subject for event in events for subject in event.concerns() if subject > 0}


def redact_events(identities: KnownIdentities, events: list[Event], place: int) -> list[Event]:
    """The events that players may see of an entry at a place, each in its public form.

    The list is empty if all that the entry did is secret.
    """
    public = events
    about = concerned(*events)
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


def redact_character(
    identities: KnownIdentities, character: Character, place: int, scores: bool
) -> Character:
    """A copy of a character as players know them at a place. They must not be secret there.

    Hidden scores are blanked, unless `scores` is set.
    """
    identity = identities.of(character.id)
    leader = character.follows
    name = identity.at(place) or character.name
    if scores or not identity.scores_hidden:
        follows = NOBODY if identities.is_secret(leader, place) else leader
        return replace(character, name=name, follows=follows)
    return Character(
        id=character.id,
        name=name,
        influence=0,
        sway=0,
        languages=[],
        kind=character.kind,
        size=character.size,
        impression="" if identity.stand_in else character.impression,
        reminder_entry=character.reminder_entry,
        trouble=min(character.trouble, BROKEN),
        eliminated=character.eliminated,
        retired=character.retired,
        last_reckoning=character.last_reckoning,
    )
