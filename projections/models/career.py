"""A character's history: what each session made of them."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from msgspec import Struct

from tracker.domain.entry import Entry
from tracker.domain.events import Event, Weight, characters, disputes, redacted, register, rolls
from tracker.domain.fields import sheet_fields
from tracker.domain.records import Character, Session

_SCORES = "influence", "command", "negotiate", "perform", "resolve", "infamy", "size", "languages"
_NOTES = register.NoteTaken, register.RulingMade, register.EntryJudged


class ScoreChange(Struct, frozen=True):
    score: str
    before: Any
    after: Any


class Role(Struct, frozen=True):
    """Their part in a dispute. Without a platform they observed, or were on trial."""

    dispute: int
    platform: int = 0
    accused: bool = False


class Appearance(Struct, frozen=True):
    """A session or the time after it, as it left them. Unknown or hidden scores are None."""

    session: Session | None
    first: Entry
    last: Entry
    sway: int | None
    full_sway: int | None
    trouble: int | None
    changes: tuple[ScoreChange, ...]
    parts: tuple[Role, ...]
    stances: tuple[disputes.StanceTaken, ...]
    turns: tuple[tuple[Entry, Event], ...]
    notes: tuple[Entry, ...]


class Career:
    """Follows one character through the entries that concern them.

    `sheet_at` gives their sheet as an entry finds it, or None if it cannot be known.
    """

    def __init__(self, who: int, sheet_at: Callable[[Entry], Character | None]) -> None:
        self._who = who
        self._sheet_at = sheet_at
        self._sheet: Character | None = None

    def appearance(self, session: Session | None, entries: list[Entry]) -> Appearance:
        """The next one, from all of its entries."""
        before = _scores(self._sheet)
        parts: dict[int, Role] = {}
        stances: dict[int, disputes.StanceTaken] = {}
        turns: list[tuple[Entry, Event]] = []
        for entry in entries:
            if not self._sheet:
                self._sheet = self._first_sheet(entry)
                before = _scores(self._sheet)
            for event in entry.events:
                if self._sheet and isinstance(event, characters.SheetEvent):
                    if event.who == self._who:
                        event.write(self._sheet)
                elif role := self._role(event, parts):
                    parts[role.dispute] = role
                elif isinstance(event, disputes.StanceTaken) and event.who == self._who:
                    stances[event.dispute] = event
                if self._is_turning_point(event):
                    turns.append((entry, event))
        sheet, after = self._sheet, _scores(self._sheet)
        changes = (ScoreChange(key, before.get(key, 0), value) for key, value in after.items())
        return Appearance(
            session=session,
            first=entries[0],
            last=entries[-1],
            sway=sheet.sway if sheet and sheet.full_sway else None,
            full_sway=sheet.full_sway if sheet and sheet.full_sway else None,
            trouble=sheet.trouble if sheet else None,
            changes=tuple(change for change in changes if change.before != change.after),
            parts=tuple(parts.values()),
            stances=tuple(stances.values()),
            turns=tuple(turns),
            notes=tuple(entry for entry in entries if entry.holds(*_NOTES)),
        )

    def _first_sheet(self, entry: Entry) -> Character | None:
        for event in entry.of(characters.CharacterAdded):
            if event.who == self._who:
                return event.character()
        return deepcopy(self._sheet_at(entry))

    def _role(self, event: Event, parts: dict[int, Role]) -> Role | None:
        match event:
            case disputes.DisputeOpened() if event.terms and event.terms.defendant == self._who:
                return Role(event.dispute, accused=True)
            case disputes.SideTaken() if event.who == self._who:
                accused = event.dispute in parts and parts[event.dispute].accused
                return Role(event.dispute, event.platform, accused)
        return None

    def _is_turning_point(self, event: Event) -> bool:
        """A courting is one for both partners."""
        if event.weight < Weight.CAREER:
            return False
        both = isinstance(event, rolls.CheckRolled | redacted.CheckSeen)
        return self._who in (event.concerns() if both else event.concerns()[:1])


def _scores(sheet: Character | None) -> dict[str, Any]:
    if not sheet:
        return {}
    fields = sheet_fields(sheet)
    counters = {f"counter {name}": counter.value for name, counter in sheet.counters.items()}
    return {score: fields[score] for score in _SCORES} | counters
