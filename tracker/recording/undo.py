"""Undo and redo: entries that carry the records back to how they stood at an earlier one."""

from collections.abc import Iterator

from msgspec import Raw, Struct

from tracker.domain.errors import Refusal
from tracker.domain.events import Event
from tracker.domain.events.entries import NOTHING, EntriesRedone, EntriesUndone, RecordRestored
from tracker.domain.state import State
from tracker.journal.journal import Journal


class Correction(Struct):
    """The events of an undo, redo or fix, and whom they concern."""

    events: list[Event]
    about: list[int]


def restoring(present: State, wanted: State, *events: Event) -> Correction:
    """These events, then those that turn one state into another. Both were forked from one."""
    present.keep()
    wanted.keep()
    restored = [
        RecordRestored(name, key, Raw(wanted.game[name].image(key)) or NOTHING)
        for name, table in present.game.items()
        for key in sorted({*table.earlier, *wanted.game[name].earlier})
        if table.image(key) != wanted.game[name].image(key)
    ]
    about = [int(r.key) for r in restored if r.table in ("character", "dispute")]
    return Correction([*events, *restored], sorted(set(about)))


def _back_to(journal: Journal, entry: int, event: Event) -> Correction:
    then = journal.state_at(entry)
    return restoring(journal.caught_up(then), then.fork(), event)


def plan_undo(journal: Journal, to: int | None = None) -> Correction:
    """Take back the latest entry that stands or, with `to`, all that stand after that one."""
    marks = journal.state.marks
    standing = []
    for number in range(journal.state.entry, to or 0, -1):
        if not (marks.has("undone", number) or marks.has("step", number)):
            standing.append(number)
            if to is None:
                break
    if not standing:
        where = "" if to is None else f" after entry {to}"
        raise Refusal(f"There is nothing to undo{where}.", "See `log`.")
    undone = EntriesUndone(standing[::-1])
    correction = _back_to(journal, standing[-1] - 1, undone)
    if len(standing) > 1:
        # Sweeping away many entries must not publish an older one by the way.
        undone.still_secret.extend(_unconcealed(journal.state, correction, standing[-1]))
    return correction


def _unconcealed(state: State, correction: Correction, before: int) -> Iterator[int]:
    for event in correction.events:
        if isinstance(event, RecordRestored) and event.table == state.secrecy.name:
            on = int(event.key)
            if on < before and not event.record and state.secrecy[on].secret:
                yield on


def plan_redo(journal: Journal) -> Correction:
    """Reverse the latest undo that stands, if only undos and redos have followed it."""
    number, reversed_undos = journal.state.entry, set()
    while journal.state.marks.has("step", number):
        step = journal.event(number, 1)
        if isinstance(step, EntriesRedone):
            reversed_undos.add(step.undo)
        elif isinstance(step, EntriesUndone) and number not in reversed_undos:
            return _back_to(journal, number - 1, EntriesRedone(step.entries, number))
        number -= 1
    raise Refusal("There is nothing to redo.", "A redo must follow its undo, with nothing new.")
