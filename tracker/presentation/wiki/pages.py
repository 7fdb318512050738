"""The pages of the wiki: an index, the rulings, and each session, character and dispute."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from projections.models.evening import StoryScene
from projections.models.sheet import reminder_of
from tracker.domain.entry import Entry
from tracker.presentation.narration.characters import role
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Heading, Line, joined, marked, table
from tracker.presentation.reports import career, rulings, scenes, sessions
from tracker.presentation.reports.disputes import outcome
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.open_notes import OpenNotes
from tracker.presentation.reports.phrases import ended
from tracker.presentation.reports.sessions import SessionSpan
from tracker.presentation.wiki.gathering import Episode, Gathered, Persona
from tracker.presentation.wiki.writing import FileNames, PageWriter

INDEX = "index"
RULINGS = "rulings"
SESSIONS = "sessions"
CHARACTERS = "characters"
DISPUTES = "disputes"
FOLDERS = SESSIONS, CHARACTERS, DISPUTES


def _episode_key(stretch: SessionSpan) -> str:
    if stretch.playing:
        return f"session-{stretch.session}"
    # Wikis that were written before there could be a session 0 have the prologue as "after-0".
    return {None: "after-0", 0: "after-zero"}.get(stretch.session, f"after-{stretch.session}")


def _persona_key(persona: Persona) -> str:
    """The key of a persona's page. It avoids the character's id, which would give an alias away."""
    return f"character-{persona.since}"


def _dispute_key(dispute: int) -> str:
    return f"dispute-{dispute}"


def _title(episode: Episode) -> str:
    if episode.session:
        return sessions.title(episode.session)
    number = episode.stretch.session
    return "Before any session" if number is None else f"After session {number}"


class Pages:
    """Every page of the wiki. Iterating over it lays them out one by one.

    `paths` says where each page belongs, by a key that outlasts a rename. `titles` has, for the
    page of each character and dispute, every title that it may have had.
    """

    def __init__(self, gathered: Gathered, files: FileNames) -> None:
        self._gathered = gathered
        self._view = gathered.view
        self._names = Names(self._view)
        self._episodes = {episode.stretch: episode for episode in gathered.episodes}
        on_stage = (persona for persona in gathered.personas.values() if persona.since)
        self._personas = sorted(on_stage, key=lambda persona: persona.since)
        self._masks = defaultdict[int, list[Persona]](list)
        self._scenes = defaultdict[int, list[tuple[Episode, StoryScene]]](list)

        self._open_notes = OpenNotes.of(self._view).entries
        self._open_notes_on = defaultdict[int, list[Entry]](list)
        for note in self._open_notes:
            for who in gathered.mentions.subjects(note):
                self._open_notes_on[who].append(note)

        self.titles: dict[str, set[str]] = {}
        self.paths = {key: files.new("", key) for key in (INDEX, RULINGS)}
        for episode in gathered.episodes:
            about = episode.session.title if episode.session else "and after"
            number = episode.stretch.session
            name = "Prologue" if number is None else f"Session {number:02} {about}"
            self.paths[_episode_key(episode.stretch)] = files.new(SESSIONS, name)
            for scene in episode.scenes:
                if scene.opening:
                    self._scenes[scene.opening.id].append((episode, scene))
        for persona in self._personas:
            self.paths[_persona_key(persona)] = files.new(CHARACTERS, persona.name)
            self.titles[_persona_key(persona)] = {persona.name}
            if persona.name == self._names(persona.who):
                self.titles[_persona_key(persona)] |= gathered.past_names[persona.who]
            else:
                self._masks[persona.who].append(persona)
        for dispute in self._scenes:
            key = _dispute_key(dispute)
            name = self._names(dispute)
            self.paths[key] = files.new(DISPUTES, name)
            self.titles[key] = {name, *gathered.past_names[dispute]}

    def __iter__(self) -> Iterator[PageWriter]:
        episodes = self._gathered.episodes
        yield self._index()
        yield self._rulings()
        for at, episode in enumerate(episodes):
            yield self._session(episode, episodes[max(at - 1, 0) : at], episodes[at + 1 : at + 2])
        yield from map(self._character, self._personas)
        yield from map(self._dispute, self._scenes)

    def _page(self, key: str, title: str, **facts: object) -> PageWriter:
        page = PageWriter(self.paths, key, title, **facts)
        audience = self._view.audience
        if audience.referee:
            page.add(Line("The referee's edition. It holds secrets: do not give it to players."))
        elif audience.player:
            page.add(Line(f"The edition of {self._names(audience.player)}, with their secrets."))
        return page

    def _home(self, page: PageWriter) -> str:
        return page.link(self._view.campaign, INDEX)

    def _episode_link(self, page: PageWriter, episode: Episode) -> str:
        return page.link(_title(episode), _episode_key(episode.stretch))

    def _links(self, subjects: Iterable[int], names: Names) -> dict[str, str]:
        """The key of each subject's page, by the name that `names` gives it."""
        links = {}
        for subject in sorted(subjects):
            if persona := self._gathered.personas.get((subject, names(subject))):
                links[persona.name] = _persona_key(persona)
            elif subject in self._scenes:
                links[names(subject)] = _dispute_key(subject)
        return links

    def _tell(self, page: PageWriter, passages: Iterable[scenes.Passage], names: Names) -> None:
        """Add passages to a page, with links to the characters and disputes that they name."""
        for block, entries, about in passages:
            links = {} if entries else self._links(about, names)
            for entry in entries:
                subjects = {*self._gathered.mentions.subjects(entry), *about}
                links |= self._links(subjects, self._names.at(entry))
            page.add(block, links)

    def _list_open(self, page: PageWriter, notes: list[Entry]) -> None:
        if notes:
            page.add(Heading("Still open"))
            self._tell(page, map(scenes.open_note, notes), self._names)

    def _index(self) -> PageWriter:
        page = self._page(INDEX, self._view.campaign, type="index")
        state = self._view.state
        page.add_links(page.link("Rulings and house rules", RULINGS))
        self._list_open(page, self._open_notes)
        page.add(Heading("Sessions"))
        for episode in self._gathered.episodes:
            page.add_links(self._episode_link(page, episode), lead="- ")
        page.add(Heading("Characters"))
        for persona in sorted(self._personas, key=lambda persona: persona.name.casefold()):
            link = page.link(persona.name, _persona_key(persona))
            secret = marked("", self._names.secrecy(persona.who))
            page.add_links(link, state.cast[persona.who].kind, secret, lead="- ")
        page.add(Heading("Disputes"))
        for dispute in map(state.disputes.__getitem__, self._scenes):
            link = page.link(dispute.name, _dispute_key(dispute.id))
            secret = marked("", self._names.secrecy(dispute.id))
            page.add_links(link, dispute.kind, secret, lead="- ")
        return page

    def _session(self, episode: Episode, before: list[Episode], after: list[Episode]) -> PageWriter:
        session = episode.session
        names = Names(self._view, episode.last)
        facts = {"session": session.number, "date": session.date} if session else {}
        page = self._page(_episode_key(episode.stretch), _title(episode), type="session", **facts)
        page.add_links(
            self._home(page),
            *(f"before: {self._episode_link(page, other)}" for other in before),
            *(f"next: {self._episode_link(page, other)}" for other in after),
        )
        self._tell(page, scenes.evening(episode.scenes, names, episode.unnamed), names)
        if session and (ends := self._gathered.loose_ends.get(session.number)):
            self._tell(page, scenes.still_open(ends, names), names)
        return page

    def _dispute(self, dispute: int) -> PageWriter:
        record = self._view.state.disputes[dispute]
        page = self._page(_dispute_key(dispute), record.name, type="dispute", kind=record.kind)
        page.add_links(self._home(page), record.kind, marked("", self._names.secrecy(dispute)))
        for episode, scene in self._scenes[dispute]:
            page.add(Heading(_title(episode)), {_title(episode): _episode_key(episode.stretch)})
            told = scenes.passages(scene, self._names, episode.unnamed)
            self._tell(page, told, self._names)
        page.add(Heading("Outcome"))
        page.add(Line(outcome(self._view.state, record)))
        return page

    def _character(self, persona: Persona) -> PageWriter:
        character = self._view.state.cast[persona.who]
        key = _persona_key(persona)
        page = self._page(key, persona.name, type="character", kind=character.kind)
        page.add_links(self._home(page), role(character.kind, character.size))
        if persona.name == self._names(persona.who):
            self._introduce(page, persona)
        seen = [appearance for _, appearance in persona.appearances]
        for text in career.lines(seen):
            page.add(Line(text, "-"))
        for figures in career.figures(seen):
            page.add(figures)
        if persona.name == self._names(persona.who):
            self._list_open(page, self._open_notes_on[persona.who])
        for stretch, appearance in persona.appearances:
            if doings := career.doings(appearance, self._names):
                heading = career.when(appearance)
                page.add(Heading(heading), {heading: _episode_key(stretch)})
                self._tell(page, doings, self._names)
        if persona.until and (episode := self._episodes.get(persona.until)):
            page.add(Heading("What became of them"))
            page.add_links(f"Read on in {self._episode_link(page, episode)}.")
        return page

    def _introduce(self, page: PageWriter, persona: Persona) -> None:
        """Add a list of what is known of a character at present."""
        view = self._view
        character = view.state.cast[persona.who]
        masks = self._masks[persona.who]
        facts = []
        if character.impression:
            facts.append(ended(f"Impression: {character.impression}"))
        if character.follows:
            facts.append(f"Follows {self._names(character.follows)}.")
        if masks:
            facts.append(f"Also known as {joined([mask.name for mask in masks])}.")
        if character.retired:
            facts.append("Retired.")
        elif character.troubled:
            facts.append(f"Now {character.condition}.")
        facts += career.secrets_of(view, persona.who)
        if reminder := reminder_of(view, character):
            secrecy = view.entry(character.reminder_entry).secrecy
            facts.append(marked(f"Reminder: {reminder}", secrecy))
        links = {mask.name: _persona_key(mask) for mask in masks}
        links |= self._links(filter(None, [character.follows]), self._names)
        for fact in facts:
            page.add(Line(fact, "-"), links)

    def _rulings(self) -> PageWriter:
        page = self._page(RULINGS, "Rulings and house rules", type="rulings")
        page.add_links(self._home(page))
        page.add(Heading("House rules"))
        page.add(table(rulings.house_rules(self._view).rows, "key", "value", "default", "decides"))
        heading = ""
        for row in rulings.rulings(self._view, Filter(self._view), "", "", "", 0).rows:
            episode = self._episodes.get(SessionSpan(row["session"], True))
            title = _title(episode) if episode else "Outside a session"
            if title != heading:
                heading = title
                page.add(Heading(title), {title: _episode_key(episode.stretch)} if episode else {})
            page.add(Line(f"{row['what']} (#{row['entry']}, {row['by']}, {row['status']})", "-"))
        return page
