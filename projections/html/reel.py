"""All the data of a replay page, gathered in one pass through the story."""

from collections import defaultdict

from projections.html.captions import Captions
from projections.html.cards import dispute_card, sheet_card
from projections.html.packing import Pool, Track
from projections.narration.names import Names
from projections.page import Row
from projections.reports.replay import Frame, Scope, frames
from projections.reports.sheets import reminder
from tracker.domain.events.register import SessionEnded
from tracker.domain.records import Character
from tracker.reading.view import View


def reel(view: View, scope: Scope) -> Row:
    names, pool = Names(view), Pool()
    caption, cast = Captions(view, names), _Cast(view, names, with_players=not scope.dispute)
    numbers: list[int] = []
    columns = defaultdict[str, list[int]](list)
    disputes = defaultdict[int, Track](Track)
    sessions: dict[int, Row] = {}
    for at, frame in enumerate(frames(view, scope)):
        session, dispute = _session(frame), frame.dispute
        if session and session not in sessions:
            record = frame.state.sessions[session]
            sessions[session] = {"first": at, "title": record.title, "date": record.date}
        if dispute:
            disputes[dispute.id].note(at, dispute_card(frame.state, dispute, names))
        numbers.append(frame.entry.number)
        setting = {"session": session, "dispute": dispute.id if dispute else 0}
        for field, value in (
            caption(frame.entry) | setting | {"who": cast.note(at, frame)}
        ).items():
            columns[field].append(pool.place(value))
    return {
        "numbers": numbers,
        "columns": columns,
        "pool": pool.values,
        "sessions": sessions,
        "disputes": {dispute: track.changes for dispute, track in disputes.items()},
        "cast": cast.featured(),
    }


def _session(frame: Frame) -> int:
    ended = (event.number for event in frame.entry.events if isinstance(event, SessionEnded))
    return frame.state.scene.session or next(ended, 0)


class _Cast:
    """Follows every sheet, since who plays a part is known only at the end."""

    def __init__(self, view: View, names: Names, with_players: bool) -> None:
        self._screen = view
        self._names = names
        self._with_players = with_players
        self._tracks = defaultdict[int, Track](Track)
        self._featured = set[int]()
        self._reminders: dict[int, str] = {}

    def note(self, at: int, frame: Frame) -> tuple[int, ...]:
        """Take in a frame, and give the characters whom its entry is about."""
        cast = frame.state.cast
        changed = filter(None, map(cast.find, frame.touched)) if at else cast.scan().values()
        for character in changed:
            card = sheet_card(character, self._names) | {"reminder": self._reminder(character)}
            self._tracks[character.id].note(at, card)
            if self._with_players and card["player"] and not card["gone"]:
                self._featured.add(character.id)
        who = tuple(subject for subject in frame.entry.head.about if subject in self._tracks)
        self._featured.update(who, frame.dispute.seats if frame.dispute else ())
        return who

    def featured(self) -> dict[int, list[tuple[int, Row]]]:
        return {who: self._tracks[who].changes for who in sorted(self._featured)}

    def _reminder(self, character: Character) -> str:
        if character.reminder_entry not in self._reminders:
            self._reminders[character.reminder_entry] = reminder(self._screen, character)
        return self._reminders[character.reminder_entry]
