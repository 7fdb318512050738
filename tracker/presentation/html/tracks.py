"""Following each card through a stretch, as the fields of it that change."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from tracker.domain.entry import concerned_in
from tracker.domain.events import Event, characters, disputes, register, rolls, secrets
from tracker.domain.events.turns import OrderEnded, OrderEvent
from tracker.domain.records import Attack, Dispute
from tracker.domain.state import State
from tracker.presentation.html.cards import FIGHT, dispute_card, fight_card, sheet_card
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row
from tracker.presentation.reports.replay import Scope
from tracker.reading.view import Frame, View

Changes = dict[int, list[tuple[int, Row]]]
"""For each card, the frames at which it changed, and how. The first change is the whole card."""

# Bit flags: which cards to make anew.
_SHEETS = 1
_DISPUTES = 2
_COURSES = 4
_TURNS = 8
_CARDS = _SHEETS | _DISPUTES | _COURSES | _TURNS


class _Track:
    def __init__(self, moment: int, card: Row) -> None:
        self.changes = [(moment, card)]
        self.latest = card

    def note(self, moment: int, card: Row) -> None:
        was = self.latest
        self.latest = card
        if card != was:
            self.changes.append(
                (moment, {key: value for key, value in card.items() if value != was[key]})
            )


class Tracks:
    """The changes of each card through a stretch. A card is remade only if it may have changed.

    Those `on_stage` are shown from the first frame. Unless the frames are `unbroken`, something may
    have happened between them.
    """

    def __init__(self, on_stage: Iterable[int] = (), unbroken: bool = True) -> None:
        self.unbroken = unbroken
        self._on_stage = set(on_stage)
        self._attack: Attack | None = None
        self._sheets: dict[int, _Track] = {}
        self._disputes: dict[int, _Track] = {}

    def note(
        self, moment: int, frame: Frame, dispute: Dispute | None, names: Names
    ) -> tuple[list[int], int]:
        """Take in a frame. Gives the characters whom it is about, and the card to watch."""
        entry = frame.entry
        state = frame.state
        sheets = self._sheets
        watched = dispute.id if dispute else 0
        fighting = bool(state.scene.order)
        reach = 0 if self.unbroken else _CARDS
        stale = frame.touched
        for event in entry.events:
            reach |= _reach(type(event))
            if isinstance(event, disputes.DisputeStopped):
                watched = event.dispute  # even if another is current
            elif isinstance(event, OrderEnded):
                fighting = True
            elif isinstance(event, secrets.VisibilityChanged) and event.change != "born":
                stale = {*stale, *_naming(state, event.who)}
        if state.scene.attack != self._attack:
            self._attack = state.scene.attack
            reach |= _DISPUTES
            stale = {*stale, watched}
        if not self.unbroken:
            stale = {one for one in stale if one in sheets or one in entry.head.about}
        if not (moment and self.unbroken):
            stale = stale | self._on_stage
        if watched and (watched not in self._disputes or not self.unbroken):
            stale = {*stale, watched, *state.disputes[watched].seats}
        elif reach & _TURNS and dispute and _has_turns(dispute):
            reach |= _DISPUTES
            stale = {*stale, dispute.id}  # trouble costs a turn
        if fighting and (reach & _TURNS or FIGHT not in self._disputes):
            card = fight_card(state, names)
            if track := self._disputes.get(FIGHT):
                track.note(moment, card)
            else:
                self._disputes[FIGHT] = _Track(moment, card)
                stale = {*stale, *card["present"]}
        for subject in stale:
            if track := sheets.get(subject):
                if reach & _SHEETS:
                    bound = None if reach & _COURSES else track.latest["bound"]
                    changed = (event.counter for event in entry.of(characters.CounterChanged))
                    counters = chain(track.latest["counts"], changed)
                    card = sheet_card(state, state.cast[subject], names, bound, counters)
                    track.note(moment, card)
            elif track := self._disputes.get(subject):
                if reach & _DISPUTES:
                    track.note(moment, dispute_card(state, state.disputes[subject], names))
            elif character := state.cast.find(subject):
                sheets[subject] = _Track(moment, sheet_card(state, character, names))
            elif new := state.disputes.find(subject):
                self._disputes[subject] = _Track(moment, dispute_card(state, new, names))
        if fighting and not watched:
            watched = FIGHT
        return [who for who in entry.head.about if who in sheets], watched

    def changes(self) -> Iterator[Changes]:
        """The changes of the sheets, then those of the disputes."""
        for tracks in self._sheets, self._disputes:
            yield {subject: tracks[subject].changes for subject in sorted(tracks)}


@cache
def _reach(kind: type[Event]) -> int:
    """Which cards an event may change. One that is not known here may change any."""
    if kind is disputes.GuardsChanged or kind.__module__ in (rolls.__name__, register.__name__):
        return 0
    if issubclass(kind, disputes.DisputeEvent) and kind is not disputes.StanceTaken:
        return _DISPUTES
    if issubclass(kind, OrderEvent):
        return _TURNS
    if issubclass(kind, characters.CounterChanged):
        return _SHEETS
    if issubclass(kind, characters.CharacterEvent):
        return _SHEETS | _TURNS
    return _CARDS


def _has_turns(dispute: Dispute) -> bool:
    return bool(dispute.order) or any(side.speaker for side in dispute.platforms.values())


def _naming(state: State, who: int) -> Iterator[int]:
    """The sheets and disputes whose cards may name a character."""
    yield from (dispute.id for dispute in state.unfinished())
    for other in state.cast.scan().values():
        if who in (other.follows, *(reaction.other for reaction in other.reactions)):
            yield other.id


def is_unbroken(scope: Scope) -> bool:
    return not scope.dispute and scope.only is None


def tracks_of(view: View, scope: Scope) -> Tracks:
    """The `Tracks` for a scope, starting with the sheets that its first frame must show.

    Those are the players' and those of whoever takes part. The referee gets everyone's.
    """
    if not is_unbroken(scope):
        return Tracks(unbroken=False)
    if scope.first == 1:
        return Tracks()
    subjects = concerned_in(view.corrected(scope.first, scope.last))
    cast = view.state.cast.scan().values() if view.referee else view.state.players()
    return Tracks({*subjects, *(character.id for character in cast), view.audience.player})
