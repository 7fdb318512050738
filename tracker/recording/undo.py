"""Undo and redo: entries that say which others leave the story, or come back."""

from collections.abc import Iterator

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, StoryCorrected
from tracker.domain.rules.importing import ONE_STEP
from tracker.domain.state import Mark
from tracker.journal.journal import Journal
from tracker.journal.story import Story
from tracker.recording.recorder import Correction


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
    return _step(story, EntriesUndone(taken))


def _standing(story: Story, after: int) -> Iterator[int]:
    """The entries that an undo could take, from the latest back."""
    number = story.last
    while number > after:
        if story.marks.has(Mark.STEP, number):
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
    while story.marks.has(Mark.STEP, number):
        step = story.log.event(number, 1)
        if isinstance(step, EntriesUndone):
            return _step(story, EntriesRedone(step.entries, number))
        assert isinstance(step, EntriesRedone)
        number = step.undo - 1
    raise Refusal("There is nothing to redo.", "A redo must follow its undo, with nothing new.")


def _step(story: Story, step: EntriesUndone | EntriesRedone) -> Correction:
    about = {subject for e in story.recorded_among(step.entries) for subject in e.head.about}
    return Correction([step, StoryCorrected()], sorted(subject for subject in about if subject > 0))
