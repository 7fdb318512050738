"""The sessions, and finding one by its number."""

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
        raise BadInput(
            f"There is no session {number}.", f"The latest is {held}. `sessions` lists them."
        )
    raise BadInput("There has been no session yet.", "Begin one with `session start`.")


def span(view: View, session: Session) -> tuple[int, int]:
    return session.first, session.last or view.last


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
