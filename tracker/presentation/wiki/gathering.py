"""All that the wiki tells, gathered in one pass over the story."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct

from projections.models.career import Appearance, Career
from projections.models.evening import Evening, LooseEnds, StoryScene
from projections.models.words import searchable, words
from tracker.domain.entry import Entry
from tracker.domain.events.register import SessionEnded
from tracker.domain.records import Session
from tracker.presentation.reports.authors import unnamed_referee
from tracker.presentation.reports.career import career_of
from tracker.presentation.reports.focus import past_names
from tracker.presentation.reports.mentions import Mentions
from tracker.presentation.reports.sessions import Days, SessionSpan
from tracker.reading.view import View


class Episode(Struct):
    """A session, or the time after one. `unnamed` is its `unnamed_referee`."""

    stretch: SessionSpan
    session: Session | None
    last: int
    scenes: tuple[StoryScene, ...]
    unnamed: str


class Persona(Struct, eq=False):
    """A character under one name. An alias gets its own page, so that no link gives it away.

    `since` is the first entry about them under that name, and `until` the session in which they
    stopped using it.
    """

    who: int
    name: str
    career: Career
    appearances: list[tuple[SessionSpan, Appearance]] = []
    since: int = 0
    until: SessionSpan | None = None


class Gathered:
    """The episodes, personas and loose ends of a whole campaign, as a view sees them."""

    def __init__(self, view: View, progress: Callable[[int, int], None]) -> None:
        self.view = view
        self.episodes: list[Episode] = []
        self.loose_ends: dict[int, LooseEnds] = {}
        self.personas: dict[tuple[int, str], Persona] = {}
        self.mentions = Mentions.of_everyone(view)
        self.past_names = past_names(view, undone=True)
        self._present = {who: view.name(who, view.last) for who in view.state.cast.scan()}
        self._worn: dict[int, Persona] = {}
        self._evening = Evening(view.notes_on)
        self._recorded: list[Entry] = []
        self._entries = defaultdict[Persona, list[Entry]](list)

        days = Days(view)
        stretch = SessionSpan(None, False)
        place = 0
        for entry, state, _ in view.frames(1, view.last):
            if (now := days.stretch(entry)) != stretch:
                self._end_episode(stretch, place)
            stretch = now
            place = entry.place
            self._evening.take(entry, state)
            self._recorded.append(entry)
            for who in sorted(self.mentions.subjects(entry) & self._present.keys()):
                self._note_entry(entry, who, stretch)
            for event in entry.of(SessionEnded):
                self.loose_ends[event.number] = LooseEnds.of(state)
            progress(place, view.last)
        self._end_episode(stretch, place)
        if session := view.state.open_session:
            self.loose_ends[session.number] = LooseEnds.of(view.state)

    def _persona(self, who: int, name: str) -> Persona:
        if (who, name) not in self.personas:
            self.personas[who, name] = Persona(who, name, career_of(self.view, who))
        return self.personas[who, name]

    def _note_entry(self, entry: Entry, who: int, stretch: SessionSpan) -> None:
        """Note an entry under a character's present name and, if it uses one, under their alias."""
        whole = self._persona(who, self._present[who])
        worn = whole
        self._entries[whole].append(entry)
        if self.view.has_masks and (alias := self.view.name(who, entry.place)) != whole.name:
            worn = self._persona(who, alias)
            if who in entry.head.about or searchable(alias) in searchable(words(entry.events)):
                self._entries[worn].append(entry)
        if who in entry.head.about:
            worn.since = worn.since or entry.number
            if (earlier := self._worn.get(who)) and earlier is not worn:
                earlier.until = stretch
                worn.until = None
            self._worn[who] = worn

    def _end_episode(self, stretch: SessionSpan, last: int) -> None:
        """End a session, or the time after one: add its episode and each persona's appearance."""
        sessions = self.view.state.sessions
        session = sessions[stretch.session or 0] if stretch.playing else None
        if (scenes := self._evening.scenes) or session:
            unnamed = unnamed_referee(self._recorded)
            self.episodes.append(Episode(stretch, session, last, scenes, unnamed))
        for persona, entries in self._entries.items():
            persona.appearances.append((stretch, persona.career.appearance(session, entries)))
        self._evening = Evening(self.view.notes_on)
        self._recorded.clear()
        self._entries.clear()
