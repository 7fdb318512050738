"""Narrowing a list to a character, a dispute or a session, by any name that they have had."""

from collections import defaultdict
from collections.abc import Iterator

from projections.indexes.index import Postings
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events.base import EVENTS, names_given
from tracker.domain.records import VERDICTS
from tracker.presentation.reports.mentions import Mentions
from tracker.presentation.reports.sessions import find_session, span
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE


class Filter:
    """Narrows a list to the entries about a character, a dispute or both, or within a session."""

    def __init__(
        self, view: View, character: int = 0, dispute: int = 0, session: int | None = None
    ) -> None:
        self._view = view
        self.subjects = [subject for subject in (character, dispute) if subject]
        self.first = 0
        self.last = view.last
        if session is not None:
            self.first, self.last = span(view, find_session(view, session))

    @cached_property
    def mentions(self) -> Mentions:
        """Finds its subjects in texts or, if it has none, anyone in the cast."""
        if self.subjects:
            return Mentions.of(self._view, self.subjects)
        return Mentions.of_everyone(self._view)

    def within(self, entry: Entry) -> bool:
        return self.first <= entry.place <= self.last

    def concerns(self, entry: Entry) -> bool:
        return all(
            self._view.concerns(entry, subject) or subject in self.mentions.subjects(entry)
            for subject in self.subjects
        )

    def postings(self) -> tuple[Postings, Postings]:
        """Where to look for the entries that concern the subjects."""
        subject = self.subjects[-1]
        index = self._view.index
        # A trial is not filed under its defendant, but its opening states the verdicts.
        said = [*self.mentions.spellings[subject], *VERDICTS.values()]
        return index.about(subject), index.saying([said])

    def story(self) -> Iterator[Entry]:
        """The corrected entries that concern the subjects, from the latest back."""
        return filter(self.concerns, self._view.latest(*self.postings()))


def past_names(view: View, undone: bool) -> defaultdict[int, set[str]]:
    """Every name that each character and dispute has had in any version of an entry, by id.

    With `undone`, undone entries count too. Some of the names were taken back, so they are for
    comparing and never for showing.
    """
    truth = view.seen_by(REFEREE)
    names = defaultdict[int, set[str]](set)
    naming = [kind for kind in EVENTS.values() if kind.gives_name]
    entries = [*truth.holding(*naming), *truth.holding(*naming, recorded=True)]
    for number in {entry.number for entry in entries if undone or not entry.undone}:
        events = (event for version in truth.versions(number) for event in version.events)
        for subject, name in names_given(events):
            # For players, a masked character gets none: a true name would identify them.
            if view.referee or view.mask(subject, view.last) == "":
                names[subject].add(name)
    return names
