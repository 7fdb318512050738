"""The sessions, finding one by its number, and in which one an entry stands."""

from bisect import bisect_right, insort
from typing import NamedTuple

from tracker.domain import values
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.events.register import SessionStarted
from tracker.domain.records import Session
from tracker.presentation.page import Page, Row, listing, newest
from tracker.reading.view import View


def find_session(view: View, number: int = 0) -> Session:
    """That session, or else the latest."""
    held = view.state.scene.sessions
    if session := view.state.sessions.find(number or held):
        return session
    if held:
        hint = f"The latest is {held}. `sessions` lists them."
        raise BadInput(f"There is no session {number}.", hint)
    raise BadInput("There has been no session yet.", "Begin one with `session start`.")


def span(view: View, session: Session) -> tuple[int, int]:
    return session.first, session.last or view.last


def session_end(view: View, typed: str) -> int:
    """The last entry of the session whose number was typed."""
    return span(view, find_session(view, values.positive(typed)))[1]


def title(session: Session) -> str:
    name = f", {session.title}" if session.title else ""
    return f"Session {session.number}{name} ({session.date})"


def session_row(view: View, session: Session) -> Row:
    first, last = span(view, session)
    row = {"session": session.number, "date": session.date, "title": session.title}
    return row | {"first": first, "last": last, "open": not session.last}


def sessions(view: View, latest: int) -> Page:
    if latest:
        events = (event for entry in view.holding(SessionStarted) for event in entry.events)
        numbers = (event.number for event in events if isinstance(event, SessionStarted))
        found = newest(filter(None, map(view.state.sessions.find, numbers)), latest)
    else:
        found = view.sessions()
    rows = [session_row(view, session) for session in found]
    columns = "session", "date", "title", "first", "last", "open"
    return listing(rows, *columns, empty="No sessions yet. Try `session start`.", latest=latest)


class SessionSpan(NamedTuple):
    """A session while it is `playing`, or else the time after it. Before the first, it is 0."""

    session: int
    playing: bool


class Days:
    """Finds the session of an entry. It reads the index of starts back only as far as it must."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._chapters = view.index.holding(SessionStarted)
        self._known_after = view.last
        self._starts: list[int] = []
        self._begun: dict[int, Session] = {}

    def session(self, entry: Entry) -> Session | None:
        begun = self._last_begun(entry.place)
        return begun if begun and entry.place <= (begun.last or entry.place) else None

    def stretch(self, entry: Entry) -> SessionSpan:
        begun = self._last_begun(entry.place)
        return SessionSpan(begun.number if begun else 0, bool(self.session(entry)))

    def fields(self, entry: Entry) -> Row:
        """Outside a session, the day is that of the recording."""
        if session := self.session(entry):
            return {"session": session.number, "day": session.date}
        return {"session": None, "day": entry.head.time[:10]}

    def _last_begun(self, place: int) -> Session | None:
        while True:
            at = bisect_right(self._starts, place)
            start = self._starts[at - 1] if at else 0
            if self._known_after and start <= self._known_after:
                self._known_after, numbers = next(self._chapters, (0, []))
                for number in numbers:
                    insort(self._starts, self._view.place(number))
            elif not start or start in self._begun:
                begun = self._begun.get(start)
                # A start that a fix put after this entry shares its place.
                return self._last_begun(place - 1) if begun and begun.first > place else begun
            elif session := self._begun_at(start):
                self._begun[start] = session
            else:
                del self._starts[at - 1]

    def _begun_at(self, place: int) -> Session | None:
        """None if the start was undone or struck."""
        events = [event for entry in self._view.corrected(place, place) for event in entry.events]
        numbers = [event.number for event in events if isinstance(event, SessionStarted)]
        return self._view.state.sessions.find(numbers[-1]) if numbers else None


def dated_listing(rows: list[Row], *columns: str, empty: str, latest: int = 0) -> Page:
    """People see the session and its day in one column, which takes the place of any "date"."""
    if not any(row["session"] for row in rows[-latest:]):
        return listing(rows, *columns, empty=empty, latest=latest)
    shown = [
        row | {"session": f"{row['session']}, {row['day']}" if row["session"] else row["day"]}
        for row in rows
    ]
    first, *rest = (column for column in columns if column != "date")
    blocks = listing(shown, first, "session", *rest, empty=empty, latest=latest).blocks
    return Page(rows, blocks, rows, columns)
