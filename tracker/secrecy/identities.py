"""What players know of each character and dispute.

A `reveal` holds from its entry on, and a `conceal` in the past too. Hidden scores are judged
as of now.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from projections.models.words import searchable, spells
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.disputes import CourseSet, DisputeOpened
from tracker.domain.state import Mark, State
from tracker.domain.tables import encode
from tracker.domain.visibility import DENIZENS, EVERY_DENIZEN, KnownIdentity, VisibilityChange
from tracker.journal.story import Story

NOW = 2**62
OPENINGS = DisputeOpened, CourseSet


OPEN = KnownIdentity()


class TrueNames:
    """Finds whose name a text may spell, in a time that does not grow with the cast.

    It lists everyone who was ever masked or secret, and holds until a rename or a correction.
    """

    def __init__(self) -> None:
        self._by_letters = defaultdict[str, set[int]](set)
        self.by_surname = defaultdict[str, set[int]](set)
        self._lengths: set[int] = set()
        self._listed: set[int] = set()

    def update(self, state: State, cast: set[int]) -> None:
        for character in filter(None, map(state.cast.find, cast - self._listed)):
            letters = _letters(searchable(character.name))
            self._by_letters[letters].add(character.id)
            self.by_surname[character.name.split()[-1]].add(character.id)
            self._lengths.add(len(letters))
            if character.id <= state.entry:  # If not, its entry may yet be refused.
                self._listed.add(character.id)

    def candidates(self, said: str) -> Iterator[int]:
        letters = _letters(said)
        for length in self._lengths:
            for start in range(len(letters) - length + 1):
                yield from self._by_letters.get(letters[start : start + length], ())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


class KnownIdentities:
    def __init__(self, now: Story, true_names: TrueNames | None = None) -> None:
        self._now = now
        self._changes = now.state.visibility.changes
        self._names = true_names or TrueNames()
        self._known: dict[int, KnownIdentity] = {}
        self._secret_disputes: dict[int, bool] = {}
        self.in_use = self.are_in_use(now.state)

    @staticmethod
    def are_in_use(now: State) -> bool:
        return bool(now.marks.table[Mark.VISIBILITY_CHANGED])

    def with_changes(self) -> list[int]:
        """The characters whom a reveal or conceal has named."""
        return sorted(self._with_changes - {EVERY_DENIZEN})

    def unknown_names(self, place: int = NOW) -> list[str]:
        """The true names that players do not know at a place."""
        return self._unknown_among(self.with_changes(), place)

    def _unknown_among(self, cast: Iterable[int], place: int) -> list[str]:
        unknown = (who for who in cast if self.of(who).at(place) != "")
        return [
            character.name for character in map(self._now.state.cast.find, unknown) if character
        ]

    def is_given_away_by(self, text: str, place: int = NOW) -> bool:
        said = searchable(text)
        names = self._unknown_among(set(self._true_names.candidates(said)), place)
        return any(spells(said, name) for name in names)

    def is_unknown_surname(self, word: str, place: int) -> bool:
        names = self._unknown_among(self._true_names.by_surname.get(word, ()), place)
        return any(name.split()[-1] == word for name in names)

    @cached_property
    def _true_names(self) -> TrueNames:
        self._names.update(self._now.state, self._with_changes)
        return self._names

    def is_leaking_old_text(self, text: str, table: str, key: int | str) -> bool:
        """Whether a record no longer has this text, which spells a name concealed since."""
        held = self._now.state.game[table].encoded(key)
        return encode(text) not in held and self.is_given_away_by(text)

    def is_leaking_old_name(self, name: str, subject: int) -> bool:
        table = (
            self._now.state.cast if self._now.state.cast.find(subject) else self._now.state.disputes
        )
        return self.is_leaking_old_text(name, table.name, subject)

    def concealments(self) -> int:
        changes = self._changes.scan().values()
        return sum("concealed" in one.change for some in changes for one in some)

    def of(self, who: int) -> KnownIdentity:
        if not self.in_use:
            return OPEN
        if who not in self._known:
            self._known[who] = self._work_out(who)
        return self._known[who]

    def is_secret(self, subject: int, place: int = NOW) -> bool:
        """Whether players do not know that a character or dispute exists."""
        return self.in_use and (
            self.of(subject).at(place) is None or self._is_secret_dispute(subject)
        )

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
        now = self._now
        if conceals:
            return not now.marks.has(Mark.UNDONE_ALONE, entry) or now.is_undone(subject)
        return not now.is_undone(entry)

    @cached_property
    def _with_changes(self) -> set[int]:
        return set(self._now.marks.each(Mark.VISIBILITY_CHANGED))

    def _standing(self, who: int) -> list[VisibilityChange]:
        changes = self._changes[who] if who in self._with_changes else []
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
        if general and not self._is_denizen(who):
            earlier = self._changes[EVERY_DENIZEN][: self._now.state.visibility.applying[who]]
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
        return KnownIdentity(tuple(steps), hidden)

    def _is_denizen(self, who: int) -> bool:
        if character := self._now.state.cast.find(who):
            return character.kind in DENIZENS
        if not 0 < who <= self._now.last:
            return False
        events = (event for version in self._now.versions(who) for event in version.events)
        return any(type(e) is CharacterAdded and e.kind in DENIZENS for e in events)

    def _is_secret_dispute(self, subject: int) -> bool:
        """A dispute that was opened among secret characters stays secret for good."""
        if subject not in self._secret_disputes:
            now = self._now
            possible = 0 < subject <= now.last and not now.state.cast.find(subject)
            versions = now.versions(subject) if possible else []
            self._secret_disputes[subject] = any(
                self.of(who).at(version.place) is None
                for version in versions
                if any(isinstance(event, OPENINGS) for event in version.events)
                for who in version.head.about
            )
        return self._secret_disputes[subject]
