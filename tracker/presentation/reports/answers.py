"""What a recording command says back: what happened, where things stand, what comes next.

On a screen an answer has four lines, and points to the rest. A pipe gets every fact.
"""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from msgspec.structs import replace

from projections.models.history import Round, round_of
from tracker.domain.entry import Entry
from tracker.domain.events import Event, Weight, disputes, register, rolls, turns
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.records import Dispute
from tracker.domain.state import State
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, entries, marked, plain
from tracker.presentation.reports import hints
from tracker.presentation.reports.asides import asides
from tracker.presentation.reports.changes import changes
from tracker.presentation.reports.fitting import WIDTH, clipped, first_to_fit, height, screen_width
from tracker.presentation.reports.scoreboard import standings, turn_lines, turn_marks
from tracker.reading.view import View

_LINES = 4
_LISTED = 3
_STILL_WAITS = rolls.AttackSucceeded, rolls.DefenceFailed, rolls.AttackAllowed


def happened(view: View, entry: Entry, names: Names | None = None) -> Line:
    text = account(entry, names or Names(view))
    if entry.hidden:
        text = f"Recorded in secret. `why {entry.number} --referee` shows it."
    return Line(text, f"#{entry.number}")


def seals(view: View, entry: Entry) -> list[Line]:
    """The seal, if this entry ended a session."""
    if _holds(entry, register.SessionEnded):
        return [Line(f"Seal {view.seal(entry.number)}", " ", "quiet")]
    return []


def answer(view: View, recorded: Entry) -> list[Block]:
    told, width = happened(view, recorded), screen_width()
    notes, ahead = [*seals(view, recorded), *asides(view, recorded)], _Outlook(view, recorded)
    if not width:
        return [told, *notes, *ahead.lines()]
    pointer = f" See `why {recorded.number}`."
    room, kept = _LINES - ahead.least, list[Line]()
    for note in notes:
        if room > 1:
            kept.append(clipped(note, width, room - 1))
            room -= height(kept[-1], width)
    if height(told, width) > room:
        shorter = chain([told.text], abridged(recorded, Names(view)))
        wordings = (Line(text + pointer, told.lead) for text in shorter)
        told = first_to_fit(wordings, width, room, f"…{pointer}")
    return [told, *kept, *ahead.lines(spare=room - height(told, width))]


def stepped(view: View, number: int) -> list[Block]:
    """The answer to an undo or redo, which says what it took or brought back."""
    names, step, width = Names(view), view.entry(number), screen_width()
    event, ahead = step.events[0], _Outlook(view)
    assert isinstance(event, EntriesUndone | EntriesRedone)
    told = Line(account(step, names), f"#{number}")
    latest = list(view.recorded_among(event.entries[-_LISTED:]))
    listed = [Line(f"#{entry.number} {account(entry, names)}", " ") for entry in latest]
    notes = [
        Line(f"It still shows in `log`. If it is a secret, `conceal {entry.number}`.", " ", "quiet")
        for entry in latest
        if entry.undone and not entry.secret and _holds(entry, register.NoteTaken)
    ]
    before, of_a_fix = view.at(number - 1), any(_holds(entry, EntryFixed) for entry in latest)
    changed = _refolded(before, view, names) if of_a_fix else _shaken(before.state, view, latest)
    if now := list(islice(changed, _LISTED)):
        notes.append(Line(f"Now: {'; '.join(now)}.", " ", "quiet"))
    if not width:
        if earlier := len(event.entries) - len(latest):
            listed.insert(0, Line(f"… {entries(earlier)}, and then:", " "))
        return [told, *listed, *notes, *ahead.lines()]
    room = _LINES - ahead.least - 1
    notes = [clipped(note, width) for note in notes[: room - 1]]
    shown = list(zip(latest, listed, strict=True))[len(notes) - room :]
    listed = [clipped(line, width, 1, f"… See `why {entry.number}`.") for entry, line in shown]
    spare = room - len(listed) - len(notes)
    return [clipped(told, width), *listed, *notes, *ahead.lines(spare)]


def _shaken(before: State, view: View, entries: list[Entry]) -> Iterator[str]:
    for subject in sorted({subject for entry in entries for subject in entry.head.about}):
        was, now = before.cast.find(subject), view.state.cast.find(subject)
        if (
            was
            and now
            and not view.scores_hidden(subject)
            and (was.sway, was.trouble) != (now.sway, now.trouble)
        ):
            yield f"{now.name} sway {now.sway}, trouble {now.trouble}"


def _refolded(before: View, view: View, names: Names) -> Iterator[str]:
    """A fix may have changed anything. Disputes come first, as the greater news."""
    subjects = sorted(before.changed_until(view), key=lambda one: not view.state.disputes.find(one))
    for name, rows in groupby(
        changes(before.state, view.state, subjects, names), itemgetter("name")
    ):
        facts = [f"{row['field']} {plain(row['after']) or 'none'}" for row in islice(rows, _LISTED)]
        yield f"{name} {', '.join(facts)}"


def outlook(view: View) -> list[Block]:
    return [*_Outlook(view).lines()]


def _holds(entry: Entry, *kinds: type) -> bool:
    return any(isinstance(event, kinds) for event in entry.events)


class _Outlook:
    """The score and the roll that is called for, then the turn and some advice if there is room."""

    def __init__(self, view: View, entry: Entry | None = None) -> None:
        self._view, self._width = view, screen_width()
        self._dispute = self._scored(entry)
        self._calls = self._called_for(entry)
        self._advises = not self._calls and (not entry or self._concerns(entry))
        self._step = hints.next_step(view, entry) if entry and not view.state.current else ""
        self._turns = bool(view.state.scene.order and not view.state.current) and bool(
            self._width or not entry or _holds(entry, turns.OrderEvent, disputes.DisputeStopped)
        )
        self.least = bool(self._dispute or self._turns) + len(self._calls)

    def _concerns(self, entry: Entry) -> bool:
        return self._view.state.scene.current in entry.head.about

    def _scored(self, entry: Entry | None) -> Dispute | None:
        """A screen always has the score, the final one too, so that it never scrolls away."""
        state = self._view.state
        if entry and not self._width:
            return state.current if self._concerns(entry) else None
        stopped = (
            (e for e in entry.events if isinstance(e, disputes.DisputeStopped)) if entry else ()
        )
        return next((state.disputes.find(event.dispute) for event in stopped), state.current)

    def _called_for(self, entry: Entry | None) -> list[Line]:
        view, attack, width = self._view, self._view.state.scene.attack, self._width
        if entry and (entry.hidden or _holds(entry, register.NoteTaken)):
            return []
        calls = []
        if attack and (not entry or _holds(entry, *_STILL_WAITS)):
            wordings = (Line(text, " ", "alert") for text in hints.after_attack(view, attack))
            full, brief = islice(wordings, 2)
            first = full if height(full, width or WIDTH) == 1 else brief
            calls.append(first_to_fit(chain([first], wordings), width))
        if not (calls and width) and (owed := hints.debts(view)):
            calls.append(first_to_fit((Line(text, " ", "alert") for text in owed), width))
        return calls

    def _turn_line(self, now: Round) -> Line:
        return first_to_fit((Line(text, " ", "quiet") for text in turn_lines(now)), self._width)

    def lines(self, spare: int = _LINES) -> list[Line]:
        state, dispute, width = self._view.state, self._dispute, self._width
        names = Names(self._view)
        step = [clipped(Line(self._step, " ", "alert"), width)] if self._step and spare else []
        if not dispute:
            now = round_of(state, state.scene, names.short) if self._turns else None
            return [*([self._turn_line(now)] if now else []), *(self._calls or step)]
        secrecy = self._view.secrecy([dispute.id], self._view.last)
        scores, more = [marked(score, secrecy) for score in standings(dispute)], []
        now = round_of(state, dispute, names.short)
        if now and spare:
            more.append(self._turn_line(now))
        elif now:
            scores[:0] = [score + turn for turn in turn_marks(now) for score in scores[:2]]
        if self._advises and dispute.state == "open" and spare > len(more):
            steps = filter(None, [hints.dispute_step(state, dispute, at_the_table=bool(width))])
            more += [clipped(Line(step, " ", "alert"), width) for step in steps]
        score = first_to_fit((Line(text, " ", "quiet") for text in scores), width)
        return [score, *more, *(self._calls or step)]


def abridged(entry: Entry, names: Names) -> Iterator[str]:
    """Shorter and shorter. What decided something is the last to go."""
    events = entry.events
    main = [event for event in events if event.weight > Weight.DETAIL]
    for kept in (
        [event for event in events if event.weight > Weight.SCOREBOARD],
        [event for event in events if event.weight > Weight.DETAIL or _may_choose(event)],
        list(map(_without_modifiers, main)),
        list(map(_without_arithmetic, main)),
        [event for event in events if event.decisive],
    ):
        if kept and (text := account(replace(entry, events=kept), names)):
            yield text


def _may_choose(event: Event) -> bool:
    return isinstance(event, disputes.StanceTaken) and event.stance == "chooses"


def _without_modifiers(event: Event) -> Event:
    if not (isinstance(event, rolls.CheckRolled) and event.modifiers):
        return event
    return replace(event, score="target", base=event.target, modifiers=[])


def _without_arithmetic(event: Event) -> Event:
    if not isinstance(event, rolls.CheckRolled):
        return event
    return replace(event.without_dice(event.margin if event.success else None), text="")
