"""Narrowing a list to a character, a dispute or a session, by any name that they have had."""

from collections import defaultdict
from collections.abc import Iterator

from projections.indexes.index import Postings
from projections.models.words import Mentions, Naming
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events.base import EVENTS, names_given
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.disputes import DisputeRenamed
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.records import VERDICTS
from tracker.presentation.reports.sessions import find_session, span
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE


class Filter:
    """The filters that every list shares."""

    def __init__(self, view: View, character: int = 0, dispute: int = 0, session: int = 0) -> None:
        self._view = view
        self._dispute = dispute
        self.subjects = [subject for subject in (character, dispute) if subject]
        self.first, self.last = (
            span(view, find_session(view, session)) if session else (0, view.last)
        )

    @cached_property
    def mentions(self) -> Mentions:
        view = self._view
        subjects = [*view.state.cast.scan(), *filter(None, [self._dispute])]
        return Mentions(namings(view, subjects))

    def within(self, entry: Entry) -> bool:
        return self.first <= entry.place <= self.last

    def concerns(self, entry: Entry) -> bool:
        return all(
            self._view.concerns(entry, subject) or subject in self.mentions.subjects(entry)
            for subject in self.subjects
        )

    def postings(self) -> tuple[Postings, Postings]:
        """Where to look for the entries that concern the subjects."""
        subject, index = self.subjects[-1], self._view.index
        # A trial is not filed under its defendant, but its opening states the verdicts.
        said = [*self.mentions.names[subject], *VERDICTS.values()]
        return index.about(subject), index.saying([said])

    def story(self) -> Iterator[Entry]:
        """The corrected entries that concern the subjects, from the latest back."""
        return filter(self.concerns, self._view.latest(*self.postings()))


def changes_of_name(view: View) -> list[Naming]:
    """The names that were given up or taken on, masks included, as far as the audience knows."""
    found: list[Naming] = []
    changed = set[int]()

    def change(subject: int, place: int, was: str | None, name: str) -> None:
        if was and subject not in changed:
            found.append(Naming(view.place(subject), subject, was))
        changed.add(subject)
        found.append(Naming(place, subject, name))

    for entry in reversed(list(view.holding(CharacterRenamed, DisputeRenamed, VisibilityChanged))):
        for event in entry.events:
            match event:
                case CharacterRenamed():
                    change(event.who, entry.place, event.was, event.name)
                case DisputeRenamed():
                    change(event.dispute, entry.place, event.was, event.name)
                case VisibilityChanged() if event.who:
                    for place in entry.place - 1, entry.place:
                        if alias := view.mask(event.who, place):
                            found.append(Naming(place, event.who, alias))
                    found.append(Naming(entry.place, event.who, view.name(event.who, entry.place)))
    return found + list(_merged_names(view))


def _merged_names(view: View) -> Iterator[Naming]:
    """Whoever was entered twice is also known by the duplicate's name."""
    for who, entered in view.merges():
        for version in view.versions(entered):
            added = version.of(CharacterAdded)
            yield from (Naming(view.place(entered), who, event.name) for event in added)


def namings(view: View, subjects: list[int]) -> list[Naming]:
    """Every name by which the audience has known these characters and disputes."""
    wanted = set(subjects)
    past = [naming for naming in changes_of_name(view) if naming.subject in wanted]
    taken = {(naming.subject, naming.name) for naming in past}
    present = (Naming(view.place(one), one, view.name(one, view.last)) for one in subjects)
    return past + [naming for naming in present if (naming.subject, naming.name) not in taken]


def past_names(view: View, undone: bool) -> defaultdict[int, set[str]]:
    """By id, from every version of an entry. With `undone`, from undone entries too.

    They include names that were taken back, so they are for comparing and never for showing.
    """
    truth = view.seen_by(REFEREE)
    names = defaultdict[int, set[str]](set)
    naming = [kind for kind in EVENTS.values() if kind.gives_name]
    entries = [*truth.holding(*naming), *truth.holding(*naming, recorded=True)]
    for number in {entry.number for entry in entries if undone or not entry.undone}:
        for subject, name in names_given(e for one in truth.versions(number) for e in one.events):
            # What was written under a true name must not follow its bearer behind a mask.
            if view.referee or view.mask(subject, view.last) == "":
                names[subject].add(name)
    return names
