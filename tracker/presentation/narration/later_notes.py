"""What was said of an entry afterwards, to be told beside it."""

from tracker.domain.entry import Entry
from tracker.domain.events.notes import NoteCompleted, NoteOpened, ReasonNoted
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import note_text
from tracker.presentation.page import marked


def later_notes(entry: Entry, names: Names) -> str:
    """Each note on an entry and, for an open note, its completion. Each comes after a space."""
    view = names.view
    if entry.hidden or entry.undone or entry.struck:
        return ""
    said = [
        marked(f"note #{note.number}: {note_text(note)}", note.secrecy)
        for note in view.notes_on(entry.number)
    ]
    for remark in view.remarks_on(entry.number) if entry.holds(NoteOpened) else ():
        if remark.holds(NoteCompleted):
            why = "".join(f": {reason.text}" for reason in remark.of(ReasonNoted))
            said.append(marked(f"completed in #{remark.number}{why}", remark.secrecy))
    return "".join(f" [{text}]" for text in said)
