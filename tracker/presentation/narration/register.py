"""Sessions, notes, rulings, corrections, rescues and turns outside a dispute, in sentences."""

from tracker.domain.entry import Entry
from tracker.domain.events import Event, losses, notes, turns
from tracker.domain.events import register as e
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.presentation.narration.disputes import round_ends
from tracker.presentation.narration.names import Names
from tracker.presentation.page import count, entries, joined, marked, possessive

_FIXES = {"replace": "Corrects", "strike": "Strikes", "insert": "Inserts an entry after"}
_MOST_SPANS = 8


def tell(event: Event, names: Names) -> str | None:
    match event:
        case notes.NoteAttached():
            return f"Note on #{event.on}: {event.text}"
        case e.NoteTaken():
            return f"Note: {event.text}"
        case notes.NoteOpened():
            return "It is left open."
        case notes.NoteCompleted():
            return f"Completes #{event.on}{_closing(note_text(names.view.entry(event.on)))}"
        case e.SessionStarted():
            return f"Session {event.number} starts, {event.date}{_closing(event.title)}"
        case e.SessionEnded():
            return f"Session {event.number} ends."
        case e.RulingMade():
            return f"Ruling on #{event.on}: {event.text}" if event.on else f"Ruling: {event.text}"
        case e.RuleWaived():
            return f"{event.refusal} The referee rules otherwise ({event.text})."
        case e.RulingUnneeded():
            return f"The referee's ruling ({event.text}) is no longer needed."
        case e.ReasonGiven() | notes.ReasonNoted():
            return f"Reason: {event.text}"
        case e.HouseRuleSet():
            return f"House rule: {event.key} is {event.value} from here on (was {event.was})."
        case e.EntryJudged():
            return f"Entry #{event.on} is {event.status}{_closing(event.text)}"
        case EntriesUndone():
            return f"Takes back {_span(event.entries)}."
        case EntriesRedone():
            return f"Brings back {_span(event.entries)}."
        case EntryFixed():
            return f"{_FIXES[event.action]} #{event.on}{_closing(event.text)}"
        case turns.RoundCounted():
            return round_ends(event.rounds)
        case turns.OrderGiven():
            return f"The action goes turn by turn: {joined([names(who) for who in event.order])}."
        case turns.TurnEnded(latecomer=True):
            return f"{names(event.who)} joins the end of the order, and has had a turn."
        case turns.TurnEnded():
            return f"{possessive(names(event.who))} turn ends."
        case turns.OrderEnded():
            return f"The action is over after {count(event.rounds, 'round')}."
        case losses.EntryLost(cause=""):
            return "This entry was lost to damage."
        case losses.EntryLost():
            return f"Struck in a rescue. {event.cause}"
        case losses.CampaignRescued():
            return " ".join(["The campaign is rescued from damage.", *fates(event)])
        case losses.EntriesWithheld():
            hidden = entries(len(event.entries))
            return f"The rescue makes {hidden} secret, in case a lost entry did."
    return None


def note_text(entry: Entry) -> str:
    """What the note in an entry says, or "" if the reader sees none there."""
    return next((note.text for note in entry.of(e.NoteTaken)), "")


def later_notes(entry: Entry, names: Names) -> str:
    """Each note on an entry and, for an open note, its completion. Each comes after a space."""
    view = names.view
    if entry.hidden or entry.undone or entry.struck:
        return ""
    said = [
        marked(f"note #{note.number}: {note_text(note)}", note.secrecy)
        for note in view.notes_on(entry.number)
    ]
    remarks = view.remarks_on(entry.number) if entry.holds(notes.NoteOpened) else ()
    for remark in remarks:
        if remark.holds(notes.NoteCompleted):
            why = "".join(f": {reason.text}" for reason in remark.of(notes.ReasonNoted))
            said.append(marked(f"completed in #{remark.number}{why}", remark.secrecy))
    return "".join(f" [{text}]" for text in said)


def _closing(text: str) -> str:
    return f": {text}" if text else "."


def _span(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"#{numbers[0]}"
    return f"{entries(len(numbers))}, #{numbers[0]} to #{numbers[-1]}"


def fates(report: losses.CampaignRescued) -> list[str]:
    """A sentence for each thing that a rescue did to some entries."""
    listed = {
        "Lost": report.lost,
        "Struck for want of them": report.struck,
        "Came out otherwise": report.changed,
        "Kept, though no seal proves them": report.unproven,
        "Taken from the older copy": report.borrowed,
    }
    return [f"{fate}: {_spans(numbers)}." for fate, numbers in listed.items() if numbers]


def _spans(numbers: list[int]) -> str:
    """Entry numbers with consecutive ones as ranges, like "#3 to #5, #9". A long list is cut."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    told = ", ".join(
        f"#{run[0]} to #{run[-1]}" if len(run) > 1 else f"#{run[0]}" for run in runs[:_MOST_SPANS]
    )
    more = sum(map(len, runs[_MOST_SPANS:]))
    return f"{told} and {more:,} more" if more else told
