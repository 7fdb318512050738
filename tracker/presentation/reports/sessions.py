"""The sessions, finding one by its number, and in which one an entry stands."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from tracker.domain import values
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.records import Session
from tracker.presentation.page import Page, Row, listing, newest
from tracker.reading.view import View


def find_session(view: View, number: int | None = None) -> Session:
    """The session with this number or, without a number, the latest."""
    latest = view.state.latest_session
    session = latest if number is None else view.state.sessions.find(number)
    if session:
        return session
    if latest:
        hint = f"The latest is {latest.number}. `sessions` lists them."
        raise BadInput(f"There is no session {number}.", hint)
    raise BadInput("There has been no session yet.", "Begin one with `session start`.")


def span(view: View, session: Session) -> tuple[int, int]:
    """The numbers of a session's first and last entries. An open one runs to the view's last."""
    return session.first, session.last or view.last


def session_end(view: View, typed: str) -> int:
    """The last entry of the session whose number was typed."""
    return span(view, find_session(view, values.number(typed)))[1]


def title(session: Session) -> str:
    name = f", {session.title}" if session.title else ""
    return f"Session {session.number}{name} ({session.date})"


def session_row(view: View, session: Session) -> Row:
    first, last = span(view, session)
    row = {"session": session.number, "date": session.date, "title": session.title}
    away = [view.name(absence.who, last) for absence in view.absences(session)]
    return row | {"first": first, "last": last, "open": not session.last, "away": away}


def sessions(view: View, latest: int) -> Page:
    rows = [session_row(view, session) for session in newest(reversed(view.sessions()), latest)]
    columns = "session", "date", "title", "first", "last", "open", "away"
    return listing(rows, *columns, empty="No sessions yet. Try `session start`.", latest=latest)


class SessionSpan(NamedTuple):
    """A session while it is `playing`, or else the time after it.

    Before the first session, `session` is None.
    """

    session: int | None
    playing: bool


class Days:
    """Finds the session of an entry."""

    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def _sessions(self) -> list[Session]:
        return self._view.sessions()

    def session(self, entry: Entry) -> Session | None:
        begun = self._last_begun(entry.place)
        return begun if begun and _lasts_until(begun, entry.place) else None

    def stretch(self, entry: Entry) -> SessionSpan:
        if begun := self._last_begun(entry.place):
            return SessionSpan(begun.number, _lasts_until(begun, entry.place))
        return SessionSpan(None, False)

    def fields(self, entry: Entry) -> Row:
        """An entry's session and day. Outside a session, the day is that of the recording."""
        if session := self.session(entry):
            return {"session": session.number, "day": session.date}
        return {"session": None, "day": entry.head.time[:10]}

    def _last_begun(self, place: int) -> Session | None:
        begun = bisect_right(self._sessions, place, key=attrgetter("first"))
        return self._sessions[begun - 1] if begun else None


def _lasts_until(session: Session, place: int) -> bool:
    return not session.last or place <= session.last


def session_and_day(row: Row) -> str:
    """One cell with the session and day of a row that has the `Days.fields`."""
    return str(row["day"]) if row["session"] is None else f"{row['session']}, {row['day']}"


def dated_listing(rows: list[Row], *columns: str, empty: str, latest: int = 0) -> Page:
    """A `listing` of rows that have the `Days.fields`.

    People see the session and its day in one column, which takes the place of any "date".
    """
    if all(row["session"] is None for row in rows[-latest:]):
        return listing(rows, *columns, empty=empty, latest=latest)
    shown = [row | {"session": session_and_day(row)} for row in rows]
    first, *rest = (column for column in columns if column != "date")
    blocks = listing(shown, first, "session", *rest, empty=empty, latest=latest).blocks
    return Page(rows, blocks, rows, columns)
