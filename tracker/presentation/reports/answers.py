"""What a recording command says back: what happened, where things stand, what comes next.

On a screen an answer has four lines, and points to the rest. A pipe gets every fact.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from msgspec.structs import replace

from projections.models.history import round_of
from tracker.domain.entry import Entry, concerned_in
from tracker.domain.events import Event, Weight, disputes, register, rolls, turns
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.presentation.narration import account, prose
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, entries, marked, plain
from tracker.presentation.reports import hints
from tracker.presentation.reports.asides import asides
from tracker.presentation.reports.asks import group_rolls, settled_in
from tracker.presentation.reports.changes import changes
from tracker.presentation.reports.fitting import WIDTH, clipped, first_to_fit, height, screen_width
from tracker.presentation.reports.scoreboard import standings, turn_lines, turn_marks
from tracker.reading.view import View

_LINES = 4
_LISTED = 3
_STILL_WAITS = rolls.AttackSucceeded, rolls.DefenceFailed, rolls.AttackAllowed


def happened(view: View, entry: Entry, names: Names | None = None) -> Line:
    """The line that tells what an entry did or, if the reader may not see it, that it is secret."""
    text = account(entry, names or Names(view))
    if entry.is_unseen_secret:
        text = f"Recorded in secret. `why {entry.number} --referee` shows it."
    return Line(text, f"#{entry.number}")


def seals(view: View, entry: Entry) -> list[Line]:
    """The seal, if this entry ended a session."""
    if entry.holds(register.SessionEnded):
        return [Line(f"Seal {view.seal(entry.number)}", " ", "quiet")]
    return []


def answer(view: View, recorded: Entry) -> list[Block]:
    """The answer to a recorded entry, followed by any precedents for a ruling.

    The module that finds precedents is imported only for a ruling, to keep other commands quick.
    """
    lines = _fitted_answer(view, recorded)
    if recorded.holds(register.RulingMade, register.RuleWaived):
        from tracker.presentation.reports.precedents import precedent_lines

        lines += precedent_lines(view, recorded)
    return lines


def _fitted_answer(view: View, recorded: Entry) -> list[Block]:
    """What happened, any tips, and what comes next. On a screen it is cut to four lines."""
    told = happened(view, recorded)
    width = screen_width()
    notes = [*seals(view, recorded), *asides(view, recorded)]
    ahead = _Outlook(view, recorded)
    if not width:
        return [told, *notes, *ahead.lines()]
    pointer = f"See `why {recorded.number}`."
    room = _LINES - ahead.least
    kept = list[Line]()
    for note in notes:
        if room > 1:
            kept.append(clipped(note, width, room - 1))
            room -= height(kept[-1], width)
    if height(told, width) > room:
        shorter = chain([told.text], _abridged(recorded, Names(view)))
        wordings = (Line(prose([text, pointer]), told.lead) for text in shorter)
        told = first_to_fit(wordings, width, room, f"… {pointer}")
    return [told, *kept, *ahead.lines(spare=room - height(told, width))]


def stepped(view: View, number: int) -> list[Block]:
    """The answer to an undo or redo, which says what it took or brought back."""
    names = Names(view)
    step = view.entry(number)
    width = screen_width()
    event = step.events[0]
    ahead = _Outlook(view)
    assert isinstance(event, EntriesUndone | EntriesRedone)
    told = Line(account(step, names), f"#{number}")
    latest = list(view.recorded_among(event.entries[-_LISTED:]))
    listed = [Line(f"#{entry.number} {account(entry, names)}", " ") for entry in latest]
    notes = list(_still_secret(view, latest))
    before = view.at(number - 1)
    of_a_fix = any(entry.holds(EntryFixed) for entry in latest)
    changed = _changed_fields(before, view) if of_a_fix else _changed_sway(before, view, latest)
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


def _still_secret(view: View, stepped: list[Entry]) -> Iterator[Line]:
    """Tell the referee of each entry that a fix made secret and its undo has left so."""
    if not view.referee:
        return
    undone = (entry for entry in stepped if entry.undone)
    for fix in undone:
        for fixed in fix.of(EntryFixed):
            entry = view.entry(fixed.on)
            if entry.secret and not entry.head.secret and fixed.action == "replace":
                yield Line(f"#{fixed.on} stays secret until `reveal {fixed.on}`.", " ", "quiet")


def _changed_sway(before: View, view: View, entries: list[Entry]) -> Iterator[str]:
    """The sway and trouble of each character in these entries for whom either has changed."""
    for subject in concerned_in(entries):
        was = before.state.cast.find(subject)
        now = view.state.cast.find(subject)
        shown = not view.scores_hidden(subject)
        if shown and was and now and (was.sway, was.trouble) != (now.sway, now.trouble):
            yield f"{now.name} sway {now.sway}, trouble {now.trouble}"


def _changed_fields(before: View, view: View) -> Iterator[str]:
    """A few changed fields of each dispute and then each character, after a step over a fix."""
    subjects = sorted(before.changed_until(view), key=lambda one: not view.state.disputes.find(one))
    changed = changes(before.state, view.state, subjects, Names(view))
    for name, rows in groupby(changed, itemgetter("name")):
        facts = [f"{row['field']} {plain(row['after']) or 'none'}" for row in islice(rows, _LISTED)]
        yield f"{name} {', '.join(facts)}"


def outlook(view: View) -> list[Block]:
    return [*_Outlook(view).lines()]


class _Outlook:
    """What comes after an entry in its answer: the score, the turn, and the next roll or step.

    `least` is how many lines it needs. The turn and advice get lines only if there are `spare`
    ones.
    """

    def __init__(self, view: View, entry: Entry | None = None) -> None:
        state = view.state
        width = screen_width()
        self._view = view
        self._width = width
        in_dispute = not entry or state.scene.current in entry.head.about
        moves_turns = not entry or entry.holds(turns.OrderEvent, disputes.DisputeStopped)
        self._dispute = state.current if in_dispute or width else None
        # A screen always has the score, the final one too, so that it never scrolls away.
        if entry and width and (stops := entry.of(disputes.DisputeStopped)):
            self._dispute = state.disputes.find(stops[0].dispute)
        self._turns = bool(state.scene.order and not state.current and (width or moves_turns))
        self._rolls = [*self._group_standings(entry), *self._rolls_due(entry)]
        self._advises = in_dispute and not self._rolls
        self._step = hints.next_step(view, entry) if entry and not state.current else ""
        self.least = bool(self._dispute or self._turns) + len(self._rolls)

    def _fitted(self, wordings: Iterable[str], tone: str) -> Line:
        return first_to_fit((Line(text, " ", tone) for text in wordings), self._width)

    def _group_standings(self, entry: Entry | None) -> list[Line]:
        """Who has passed and who has yet to roll, after one of a group's rolls."""
        if not (entry and (settled := settled_in(entry))):
            return []
        groups = [group for group in group_rolls(self._view) if group.entry in settled]
        shown = groups[:1] if self._width else groups
        return [self._fitted([group.standing], "quiet") for group in shown]

    def _rolls_due(self, entry: Entry | None) -> list[Line]:
        view = self._view
        attack = view.state.scene.attack
        width = self._width
        if entry and (entry.hidden or entry.holds(register.NoteTaken)):
            return []
        due: list[Line] = []
        if attack and (not entry or entry.holds(*_STILL_WAITS)):
            full, *shorter = hints.after_attack(view, attack)
            fits = height(Line(full, " "), width or WIDTH) == 1
            due.append(self._fitted([full] if fits else shorter, "alert"))
        if not (due and width) and (owed := hints.debts(view)):
            due.append(self._fitted(owed, "alert"))
        return due

    def lines(self, spare: int = _LINES) -> list[Line]:
        view = self._view
        state = view.state
        dispute = self._dispute
        now = None
        if dispute or self._turns:
            now = round_of(state, dispute or state.scene, Names(view))
        turn = [self._fitted(turn_lines(now), "quiet")] if now and (spare or not dispute) else []
        step = [self._fitted([self._step], "alert")] if self._step and spare else []
        if not dispute:
            return [*turn, *(self._rolls or step)]
        secrecy = view.secrecy([dispute.id], view.last)
        scores = [marked(score, secrecy) for score in standings(dispute)]
        if now and not spare:
            scores[:0] = [score + mark for mark in turn_marks(now) for score in scores[:2]]
        lines = [self._fitted(scores, "quiet"), *turn]
        advises = self._advises and dispute.state == "open" and spare > len(turn)
        if advises and (advice := hints.dispute_step(state, dispute, bool(self._width))):
            lines.append(self._fitted([advice], "alert"))
        return [*lines, *(self._rolls or step)]


def _abridged(entry: Entry, names: Names) -> Iterator[str]:
    """Accounts of an entry, each shorter than the last. Decisive events are kept longest."""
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
