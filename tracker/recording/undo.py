"""Undo and redo: entries that say which others leave the story, or come back."""

from tracker.domain import values
from tracker.domain.entry import concerned_in
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, StoryCorrected
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.state import Mark
from tracker.journal.journal import Journal
from tracker.journal.story import Story
from tracker.recording.recorder import Correction


def plan_undo(journal: Journal, to: int | None = None) -> Correction:
    """Take back the latest entry that stands or, with `to`, all that stand after that one."""
    story = journal.live_state().story
    if not (taken := to_be_taken(story, to)):
        where = "" if to is None else f" after entry {to}"
        raise Refusal(f"There is nothing to undo{where}.", "See `log`.")
    return _step(story, EntriesUndone(taken))


def to_be_taken(story: Story, to: int | None) -> list[int]:
    """The entries that an undo would take back."""
    if to is None:
        return _latest_step(story)
    if not 0 <= to <= story.last:
        raise BadInput(f"There is no entry {to}.", "`log` lists them.")
    return sorted(story.undoable(to))


def _latest_step(story: Story) -> list[int]:
    """What a plain undo takes: the latest entry that stands, or all of the import that it ends."""
    latest = next(story.undoable(), 0)
    if first := story.log.head(latest).first_of_step:
        return sorted(story.undoable(first - 1))
    return [latest] if latest else []


def plan_redo(journal: Journal) -> Correction:
    """Reverse the latest undo that stands, if only undos and redos have followed it."""
    story = journal.live_state().story
    number = story.last
    while story.marks.has(Mark.STEP, number) or story.log.head(number).is_page_challenge:
        match story.log.event(number, 1):
            case EntriesUndone(entries=entries):
                return _step(story, EntriesRedone(entries, number))
            case EntriesRedone(undo=undo):
                number = undo
        number -= 1
    raise Refusal("There is nothing to redo.", "A redo must follow its undo, with nothing new.")


def with_reason(step: Correction, reason: str) -> Correction:
    """An undo or redo, with its reason if one is given."""
    if not (reason := values.text(reason)):
        return step
    first, *rest = step.events
    return step._replace(events=[first, ReasonNoted(reason), *rest])


def _step(story: Story, step: EntriesUndone | EntriesRedone) -> Correction:
    return Correction([step, StoryCorrected()], concerned_in(story.recorded_among(step.entries)))
