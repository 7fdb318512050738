"""What "What did I miss?" tells: the sessions, which of them a player missed, and their recaps."""

from projections.indexes.index import every_between
from tracker.domain.entry import Entry
from tracker.domain.events.base import throws
from tracker.domain.events.characters import CharacterAdded
from tracker.domain.events.disputes import SideTaken, TurnTaken
from tracker.domain.records import Session
from tracker.presentation.html.captions import Caption, lone_caption
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Row
from tracker.presentation.reports.recap import recap
from tracker.presentation.reports.sessions import title
from tracker.reading.view import View

_LATEST_SESSIONS = 10


def every_evening(view: View) -> list[Row]:
    """A row for each session, the earliest first.

    Only the latest few can count as missed, or a new phone would be shown them all.
    """
    sessions = view.sessions()
    ended = [session for session in sessions if session.last][-_LATEST_SESSIONS:]
    missed = {session.number for session in ended if _was_missed(view, session)}
    return [
        {
            "session": session.number,
            "title": isolated(title(session), [session.title]),
            "first": session.first,
            "open": not session.last,
            "missed": session.number in missed,
        }
        for session in sessions
    ]


def _was_missed(view: View, session: Session) -> bool:
    """Whether the reader was recorded as away, or their character took no part."""
    player = view.audience.player
    if not player or view.place(player) > session.last:
        return False
    if any(absence.who == player for absence in view.absences(session)):
        return True
    during = every_between(view.index.about(player), session.first, session.last)
    return not any(_takes_part(entry, player) for entry in view.corrected_among(during))


def _takes_part(entry: Entry, who: int) -> bool:
    """Whether an entry shows that a character was played: they rolled, acted or entered.

    Scorn or AP may be given to someone who is absent, so those do not count.
    """
    if entry.head.player == who or any(throw.owner == who for throw in throws(entry.events)):
        return True
    acts = CharacterAdded, SideTaken, TurnTaken
    return any(isinstance(event, acts) and event.who == who for event in entry.events)


def recap_of(view: View, number: int) -> list[Block]:
    """A session's recap, without its heading and its seal."""
    if not view.state.sessions.find(number):
        return []
    return recap(view, number)[0].blocks[1:-1]


def corrections_since(view: View, number: int) -> list[Caption]:
    """The fixes that concern the reader, from the start of a session until now."""
    session = view.state.sessions.find(number)
    player = view.audience.player
    if not (session and player):
        return []
    names = Names(view)
    standing = (fix for fix in view.fixes(session.first, view.last) if not fix.undone)
    return [lone_caption(fix, names) for fix in standing if view.concerns(fix, player)]
