"""Sessions, and narrowing a view to one of them or to a subject."""

from msgspec import Struct

from projections.page import Page, Row, listing
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.records import Session
from tracker.reading.view import View


def find_session(view: View, number: int = 0) -> Session:
    """That session, or else the latest."""
    held = view.state.scene.sessions
    if session := view.state.sessions.find(number or held):
        return session
    if held:
        raise BadInput(f"There is no session {number}.", f"They run from 1 to {held}.")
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
    rows = [session_row(view, session) for session in view.state.sessions.scan().values()]
    columns = "session", "date", "title", "first", "last", "open"
    return listing(rows, *columns, empty="No sessions yet. Try `session start`.", latest=latest)


class Focus(Struct):
    """The filters that `log`, `search` and `rulings` share."""

    subjects: list[int] = []
    first: int = 0
    last: float = float("inf")

    @classmethod
    def on(cls, view: View, character: int = 0, dispute: int = 0, session: int = 0) -> "Focus":
        subjects = [subject for subject in (character, dispute) if subject]
        return cls(subjects, *(span(view, find_session(view, session)) if session else ()))

    def within(self, entry: Entry) -> bool:
        return self.first <= entry.place <= self.last

    def concerns(self, entry: Entry) -> bool:
        return all(subject in entry.head.about for subject in self.subjects)
