"""What a few events leave for the referee to know or do."""

from tracker.domain.entry import Entry
from tracker.domain.events import disputes, register, rolls, secrets
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line
from tracker.presentation.reports.short_names import typed
from tracker.reading.view import View


def asides(view: View, entry: Entry) -> list[Line]:
    names, notes, public = Names(view), {}, not entry.secret
    for event in entry.events:
        match event:
            case register.EntryChallenged():
                notes["settle"] = f"Settle it with `uphold {event.on}` or `overturn {event.on}`."
            case register.EntryOverturned() if _is_as_recorded(view.entry(event.on)):
                notes["fix"] = f"This holds from now on. To change the past too: `fix {event.on}`."
            case secrets.EntryRevealed():
                notes["shown"] = account(view.entry(event.on), names)
            case register.NoteTaken() if event.text.lower().startswith("secret") and public:
                notes["public"] = f"This note is public. `conceal {entry.number}` hides it."
            case rolls.CheckRolled(score="score") if event.roll.by_tool and public:
                notes["score"] = (
                    f"{event.base} was taken as the score. If it was the roll, `undo` and name "
                    f"the skill: `check {typed(names(event.who))} SKILL {event.base}`."
                )
            case rolls.AttackStopped(lie_revealed=True):
                notes["price"] = "Record the lie's price, if any, with `scorn` or `infamy`."
            case disputes.StanceTaken(stance="chooses"):
                notes["choose"] = "Record each choice with `choose NAME follow|refuse`."
            case disputes.TrialAdjourned():
                notes["resume"] = f"Go on with `resume {typed(names(event.dispute))}`."
            case disputes.TensionCalled() if len(entry.events) == 1:
                notes["owner"] = "In a debate this adds nothing unless --by names a supporter."
            case disputes.DisputeOpened() if opened := view.state.disputes.find(event.dispute):
                from tracker.presentation.reports.reach import out_of_reach

                notes["reach"] = out_of_reach(view, opened)
    return [Line(note, " ", "quiet") for note in notes.values() if note]


def _is_as_recorded(entry: Entry) -> bool:
    """Neither a correction nor corrected."""
    return not (entry.fixed_by or entry.undone or entry.is_correction)
