"""Who is at the table, in sentences."""

from tracker.domain.events import Event
from tracker.domain.events.attendance import PlayerAway, PlayerBack
from tracker.domain.records import Absence
from tracker.presentation.narration.names import Names


def tell(event: Event, names: Names) -> tuple[str, str] | None:
    match event:
        case PlayerAway():
            label = "Away next session" if event.next_session else "Away this session"
            return label, absent(Absence(event.who, event.played_by), names)
        case PlayerBack():
            return "Here after all", names(event.who)
    return None


def absent(absence: Absence, names: Names) -> str:
    friend = f" (played by {names(absence.played_by)})" if absence.played_by else ""
    return names(absence.who) + friend
