"""Undo and redo: entries that carry the records back to how they stood at an earlier one."""

from collections.abc import Iterator

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events import Event
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, FormatOutgrown
from tracker.domain.rules.importing import ONE_STEP
from tracker.journal.journal import Journal
from tracker.journal.story import Story
from tracker.recording.restoring import Correction, correction, differences


def plan_undo(journal: Journal, to: int | None = None) -> Correction:
    """Take back the latest entry that stands or, with `to`, all that stand after that one."""
    story = journal.live_state().story
    if to is not None and not 0 <= to <= story.last:
        raise BadInput(f"There is no entry {to}.", "`log` lists them.")
    standing = _standing(story, to or 0)
    taken = sorted(standing) if to is not None else list(filter(None, [next(standing, 0)]))
    if to is None and taken and (mark := story.log.head(taken[0]).script).startswith(ONE_STEP):
        taken = sorted(_standing(story, int(mark.removeprefix(ONE_STEP)) - 1))
    if not taken:
        where = "" if to is None else f" after entry {to}"
        raise Refusal(f"There is nothing to undo{where}.", "See `log`.")
    return _back_before(journal, taken[0], taken[-1], EntriesUndone(taken))


def _standing(story: Story, after: int) -> Iterator[int]:
    """The entries that an undo could take, from the latest back."""
    number = story.last
    while number > after:
        if story.marks.has("step", number):
            step = story.log.event(number, 1)
            if isinstance(step, EntriesUndone) and story.is_undone(step.entries[0]):
                number = step.entries[0]  # Nothing stands from there to here.
        elif not story.is_undone(number):
            yield number
        number -= 1


def plan_redo(journal: Journal) -> Correction:
    """Reverse the latest undo that stands, if only undos and redos have followed it."""
    story = journal.live_state().story
    number = story.last
    while story.marks.has("step", number):
        step = story.log.event(number, 1)
        if isinstance(step, EntriesUndone):
            return _back_before(journal, number, number, EntriesRedone(step.entries, number))
        assert isinstance(step, EntriesRedone)
        number = step.undo - 1
    raise Refusal("There is nothing to redo.", "A redo must follow its undo, with nothing new.")


def _back_before(journal: Journal, first: int, last: int, step: Event) -> Correction:
    """Restore whatever these entries changed."""
    then = journal.at(first - 1).state
    since, story, about = then.fork(), journal.live_state().story, set[int]()
    for entry in story.recorded(first, last):
        about.update(subject for subject in entry.head.about if subject > 0)
        for event in entry.events if entry.head.command else story.log.restored_by(entry.number):
            event.apply(since)
    restored = differences(journal.state, then, [since])
    # To format 1, a conceal that is swept away would be gone.
    sweeps = first < last and any(r.table == then.secrecy.name for r in restored)
    return correction([step, *[FormatOutgrown()] * sweeps], restored, about)
