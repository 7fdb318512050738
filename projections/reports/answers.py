"""What a recording command says back: what happened, where things stand, what comes next."""

from collections.abc import Iterator
from itertools import islice

from projections.narration import account
from projections.narration.names import Names
from projections.page import Block, Line, entries
from projections.reports.owed import defences, owed_rolls, typed
from tracker.domain.entry import Entry
from tracker.domain.events import disputes, register, rolls, secrets
from tracker.domain.events.entries import EntriesRedone, EntriesUndone
from tracker.domain.records import Character, Dispute
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.reading.view import View

_LISTED = 3


def happened(view: View, entry: Entry, names: Names | None = None) -> Line:
    text = account(entry, names or Names(view))
    if entry.hidden:
        text = f"Recorded in secret. `why {entry.number} --referee` shows it."
    return Line(text, f"#{entry.number}")


def answer(view: View, recorded: Entry) -> list[Block]:
    told = happened(view, recorded), *seals(view, recorded)
    return [*told, *asides(view, recorded), *outlook(view, recorded)]


def seals(view: View, entry: Entry) -> list[Block]:
    """The seal, if this entry ended a session."""
    if any(type(event) is register.SessionEnded for event in entry.events):
        return [Line(f"Seal {view.seal(entry.number)}", " ", "quiet")]
    return []


def stepped(view: View, number: int) -> list[Block]:
    """The answer to an undo or redo, which says what it took or brought back."""
    names, step = Names(view), view.entry(number)
    event = step.events[0]
    assert isinstance(event, EntriesUndone | EntriesRedone)
    blocks: list[Block] = [Line(account(step, names), f"#{number}")]
    latest = list(view.recorded_among(event.entries[-_LISTED:]))
    for entry in latest:
        blocks.append(Line(f"#{entry.number} {account(entry, names)}", " "))
        if entry.undone and not entry.secret and register.NoteTaken in map(type, entry.events):
            hide = f"It still shows in `log`. If it is a secret, `conceal {entry.number}`."
            blocks.append(Line(hide, " ", "quiet"))
    if len(event.entries) > _LISTED:
        blocks.insert(1, Line(f"… {entries(len(event.entries) - _LISTED)}, and then:", " "))
    changed = islice(_shaken(view.at(number - 1).state, view, latest), _LISTED)
    now = [f"{c.name} sway {c.sway}, trouble {c.trouble}" for c in changed]
    if now:
        blocks.append(Line(f"Now: {'; '.join(now)}.", " ", "quiet"))
    return blocks + outlook(view)


def _shaken(before: State, view: View, entries: list[Entry]) -> Iterator[Character]:
    fixed = (view.entry(-s) for entry in entries for s in entry.head.about if s < 0)
    for subject in sorted({s for entry in [*entries, *fixed] for s in entry.head.about}):
        was, now = before.cast.find(subject), view.state.cast.find(subject)
        if (
            was
            and now
            and not view.scores_hidden(subject)
            and (was.sway, was.trouble) != (now.sway, now.trouble)
        ):
            yield now


def standing(dispute: Dispute) -> str:
    """A dispute's platform totals against the target, and its tension."""
    totals = [f"{p.name} {p.sway}/{dispute.target}" for p in dispute.platforms.values()]
    parts = [", ".join(totals) or f"target {dispute.target}"]
    if kind_of(dispute).builds_tension:
        parts.append(f"tension {dispute.tension}/{dispute.threshold}")
    if dispute.state == "open" and kind_of(dispute).on_the_brink(dispute):
        parts.append(f"the next hit {kind_of(dispute).boiling_over} it")
    return f"{dispute.name}: {' · '.join(parts)}"


def outlook(view: View, entry: Entry | None = None) -> list[Block]:
    state, blocks = view.state, list[Block]()
    dispute = state.current
    if dispute and (not entry or dispute.id in entry.head.about):
        blocks.append(Line(standing(dispute), " ", "quiet"))
    else:
        dispute = None
    if steps := _owed_steps(view) or (dispute and _dispute_step(dispute)):
        blocks.append(Line(f"Next: {steps}.", " ", "alert"))
    return blocks


def _owed_steps(view: View) -> str:
    names, steps = Names(view), []
    for row in islice(owed_rolls(view.state, names), _LISTED + 1):
        if row["kind"] == "attack":
            offers = defences(view.state, names)
            steps.append(f"`{row['command']}` ({row['needs']})" + f", or {offers}" * bool(offers))
        else:
            steps.append(f"{row['who']} needs {row['needs']}: `{row['command']}`")
    return "; ".join(steps[:_LISTED]) + ("; more in `status`" if len(steps) > _LISTED else "")


def _dispute_step(dispute: Dispute) -> str:
    unsupported = [p for p in dispute.platforms.values() if not dispute.supporters(p.id)]
    if dispute.started:
        return ""
    if len(dispute.platforms) < 2:
        return "state a side with `platform NAME SUPPORTER...`"
    if len(dispute.platforms) - len(unsupported) < 2:
        return f"find a supporter with `join NAME {typed(unsupported[0].name)}`"
    return kind_of(dispute).moves


def asides(view: View, entry: Entry) -> list[Block]:
    """What a few events leave for the referee to know or do."""
    names, notes, public = Names(view), {}, not entry.secret
    for event in entry.events:
        match event:
            case register.EntryChallenged():
                notes["settle"] = f"Settle it with `uphold {event.on}` or `overturn {event.on}`."
            case register.EntryOverturned() if not view.entry(event.on).fixed_by:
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
    return [Line(note, " ", "quiet") for note in notes.values()]
