"""A character's history: how each session changed them."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from msgspec import Struct

from projections.models.words import words
from tracker.domain.entry import Entry
from tracker.domain.events import Event, Weight, characters, disputes, redacted, register, rolls
from tracker.domain.events.notes import REASONS, NoteAttached
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.fields import sheet_fields
from tracker.domain.records import Character, Session

_SCORES = "influence", "command", "negotiate", "perform", "resolve", "infamy", "size", "languages"
_NOTES = register.NoteTaken, register.RulingMade, register.EntryJudged
_UNTOLD_CHECKS = "retort", "insight", "impress"
"""Checks against a character that their history leaves out.

A defence is aimed at an attack, and a first impression has an event of its own.
"""


class ScoreChange(Struct, frozen=True):
    score: str
    before: Any
    after: Any


class Role(Struct, frozen=True):
    """Their part in a dispute. Without a platform they observed, or were on trial."""

    who: int
    dispute: int
    platform: int = 0
    accused: bool = False


class Appearance(Struct, frozen=True):
    """A session or the time after it, as it left them. Unknown or hidden scores are None.

    `turns` are the entries that are worth telling, each with those of its events that are.
    """

    session: Session | None
    first: Entry
    last: Entry
    sway: int | None
    full_sway: int | None
    trouble: int | None
    changes: tuple[ScoreChange, ...]
    parts: tuple[Role, ...]
    stances: tuple[disputes.StanceTaken, ...]
    turns: tuple[tuple[Entry, tuple[Event, ...]], ...]
    notes: tuple[Entry, ...]


class Career:
    """Follows one character through the entries that concern them.

    `sheet_at` gives their sheet as an entry finds it, or None if it cannot be known.
    `notes_on` gives the notes on an entry.
    """

    def __init__(
        self,
        who: int,
        sheet_at: Callable[[Entry], Character | None],
        notes_on: Callable[[int], list[Entry]],
    ) -> None:
        self._notes_on = notes_on
        self._who = who
        self._sheet_at = sheet_at
        self._sheet: Character | None = None

    def appearance(self, session: Session | None, entries: list[Entry]) -> Appearance:
        """The character's next appearance, from all of its entries. Call it in story order."""
        before = _scores(self._sheet)
        parts: dict[int, Role] = {}
        stances: dict[int, disputes.StanceTaken] = {}
        turns: list[tuple[Entry, tuple[Event, ...]]] = []
        notes: list[Entry] = []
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
            if entry.holds(*_NOTES):
                notes.append(entry)
            elif (events := self._told_in(entry)) or self._is_explained(entry):
                turns.append((entry, tuple(events)))
        told = {entry.number for entry, _ in turns}
        sheet = self._sheet
        after = _scores(self._sheet)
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
            notes=tuple(note for note in notes if _stands_alone(note, told)),
        )

    def _first_sheet(self, entry: Entry) -> Character | None:
        for event in entry.of(characters.CharacterAdded):
            if event.who == self._who:
                return event.character()
        return deepcopy(self._sheet_at(entry))

    def _role(self, event: Event, parts: dict[int, Role]) -> Role | None:
        match event:
            case disputes.DisputeOpened() if event.terms and event.terms.defendant == self._who:
                return Role(self._who, event.dispute, accused=True)
            case disputes.SideTaken() if event.who == self._who:
                accused = event.dispute in parts and parts[event.dispute].accused
                return Role(self._who, event.dispute, event.platform, accused)
        return None

    def _told_in(self, entry: Entry) -> list[Event]:
        """The events to tell of an entry that is about them, or that only names them."""
        is_told = self._touches_them if self._who in entry.head.about else _has_words_to_tell
        return list(filter(is_told, entry.events))

    def _touches_them(self, event: Event) -> bool:
        """Whether an event is a turning point of theirs, or is aimed at them."""
        if event.weight >= Weight.CAREER and self._who in event.concerns():
            return True
        match event:
            case rolls.CheckRolled() | redacted.CheckSeen():
                return event.other == self._who and event.purpose not in _UNTOLD_CHECKS
            case characters.ReactionCleared():
                return event.other == self._who
        return False

    def _is_explained(self, entry: Entry) -> bool:
        if entry.struck:
            return False
        return entry.holds(*REASONS) or bool(self._notes_on(entry.number))


def _has_words_to_tell(event: Event) -> bool:
    if not words([event]) or isinstance(event, disputes.DisputeOpened | VisibilityChanged):
        return False
    return event.weight >= Weight.RECAP or isinstance(event, characters.ReminderGiven)


def _stands_alone(note: Entry, told: set[int]) -> bool:
    """Whether a note or ruling is told by itself, and not with the entry that it is on."""
    return told.isdisjoint(attached.on for attached in note.of(NoteAttached))


def _scores(sheet: Character | None) -> dict[str, Any]:
    if not sheet:
        return {}
    fields = sheet_fields(sheet)
    counters = {f"counter {name}": counter.value for name, counter in sheet.counters.items()}
    return {score: fields[score] for score in _SCORES} | counters
