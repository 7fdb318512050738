"""What players know of each character and dispute.

A `reveal` holds from its entry on, and a `conceal` in the past too. Hidden scores are judged
as of now.
"""

from functools import cached_property

from projections.models.words import searchable, spells
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.disputes import CourseSet, DisputeOpened
from tracker.domain.state import State
from tracker.domain.tables import encode
from tracker.domain.visibility import DENIZENS, EVERY_DENIZEN, KnownIdentity, VisibilityChange
from tracker.journal.story import Story

NOW = 2**62
OPENINGS = DisputeOpened, CourseSet


OPEN = KnownIdentity()


class KnownIdentities:
    def __init__(self, now: Story) -> None:
        self._now = now
        self._words = now.state.veils.words
        self._known: dict[int, KnownIdentity] = {}
        self._unknown: dict[int, list[str]] = {}
        self._backstage: dict[int, bool] = {}
        self.in_use = self.are_in_use(now.state)

    @staticmethod
    def are_in_use(now: State) -> bool:
        return bool(now.marks.table["veiled"])

    def veiled(self) -> list[int]:
        """The characters on whom the referee has given a word of their own."""
        return sorted(self._spoken_of - {EVERY_DENIZEN})

    def unknown_names(self, place: int = NOW) -> list[str]:
        """The true names that players do not know at a place."""
        if place not in self._unknown:
            veiled = (who for who in self.veiled() if self.of(who).at(place) != "")
            self._unknown[place] = [c.name for c in map(self._now.state.cast.find, veiled) if c]
        return self._unknown[place]

    def is_given_away_by(self, text: str, place: int = NOW) -> bool:
        said = searchable(text)
        return any(spells(said, name) for name in self.unknown_names(place))

    def is_bygone(self, text: str, table: str, key: int | str) -> bool:
        """Whether a record no longer has this text, which spells a name concealed since."""
        held = self._now.state.game[table].encoded(key)
        return encode(text) not in held and self.is_given_away_by(text)

    def is_bygone_name(self, name: str, subject: int) -> bool:
        table = (
            self._now.state.cast if self._now.state.cast.find(subject) else self._now.state.disputes
        )
        return self.is_bygone(name, table.name, subject)

    def concealments(self) -> int:
        words = self._words.scan().values()
        return sum("concealed" in veil.change for some in words for veil in some)

    def of(self, who: int) -> KnownIdentity:
        if not self.in_use:
            return OPEN
        if who not in self._known:
            self._known[who] = self._weigh(who)
        return self._known[who]

    def is_secret(self, subject: int, place: int = NOW) -> bool:
        """Whether players do not know that a character or dispute exists."""
        return self.in_use and (self.of(subject).at(place) is None or self._is_backstage(subject))

    def is_veiled(self, who: int, place: int) -> bool:
        identity = self.of(who)
        return identity.scores_hidden or identity.at(place) != ""

    def stands(self, word: int, conceals: bool, subject: int = 0) -> bool:
        """Whether the reveal or conceal in entry `word` holds.

        Only a plain undo of a conceal takes it back, and not on the way to undoing its subject.
        """
        now = self._now
        if conceals:
            return not now.marks.has("undone alone", word) or now.is_undone(subject)
        return not now.is_undone(word)

    @cached_property
    def _spoken_of(self) -> set[int]:
        return set(self._now.marks.each("veiled"))

    def _standing(self, who: int) -> list[VisibilityChange]:
        words = self._words[who] if who in self._spoken_of else []
        return [
            veil
            for veil in words
            if veil.change == "born" or self.stands(veil.entry, "concealed" in veil.change, who)
        ]

    @cached_property
    def _on_every_denizen(self) -> list[VisibilityChange]:
        return self._standing(EVERY_DENIZEN)

    def _weigh(self, who: int) -> KnownIdentity:
        own, general = self._standing(who), self._on_every_denizen
        if general and not self._is_denizen(who):
            heard = self._words[EVERY_DENIZEN][: self._now.state.veils.heard[who]]
            general = [v for v in general if v in heard or (heard and "revealed" in v.change)]
        steps, hidden = list(OPEN.steps), False
        for veil in sorted(own + general, key=lambda veil: veil.entry):
            match veil.change:
                case "born" | "concealed":
                    mask, hidden = veil.alias or None, True
                    steps = [(since, None if was is None else mask) for since, was in steps]
                case "revealed":
                    steps.append((veil.entry, veil.alias))
                case "scores concealed":
                    hidden = True
                case "scores revealed" if veil in own or steps[-1][1] == "":
                    hidden = False
        return KnownIdentity(tuple(steps), hidden)

    def _is_denizen(self, who: int) -> bool:
        if character := self._now.state.cast.find(who):
            return character.kind in DENIZENS
        if not 0 < who <= self._now.last:
            return False
        events = (event for version in self._now.versions(who) for event in version.events)
        return any(type(e) is CharacterAdded and e.kind in DENIZENS for e in events)

    def _is_backstage(self, subject: int) -> bool:
        """A dispute that was opened among secret characters stays secret for good."""
        if subject not in self._backstage:
            now = self._now
            possible = 0 < subject <= now.last and not now.state.cast.find(subject)
            versions = now.versions(subject) if possible else []
            self._backstage[subject] = any(
                self.of(who).at(version.place) is None
                for version in versions
                if any(isinstance(event, OPENINGS) for event in version.events)
                for who in version.head.about
            )
        return self._backstage[subject]
