"""Events in sentences: the one wording that answers, logs, histories and replays share."""

from tracker.domain import events
from tracker.domain.entry import Entry
from tracker.domain.events import Event, redacted
from tracker.presentation.narration import (
    characters,
    disclosures,
    disputes,
    losses,
    register,
    rolls,
)
from tracker.presentation.narration.names import Names

_TELLERS = {
    events.characters.__name__: characters.tell,
    events.disputes.__name__: disputes.tell,
    events.entries.__name__: register.tell,
    events.corrections.__name__: register.tell,
    events.register.__name__: register.tell,
    events.rolls.__name__: rolls.tell,
    events.secrets.__name__: disclosures.tell,
    events.losses.__name__: losses.tell,
    redacted.__name__: disclosures.tell_glimpse,
}


def sentence(event: Event, names: Names) -> str:
    told = _TELLERS[event.__module__](event, names)
    return told if isinstance(told, str) else f"{told[0]}: {told[1]}."


def account(entry: Entry, names: Names) -> str:
    """What happened in an entry, without the bookkeeping."""
    if entry.struck:
        return "Struck." if entry.withdrawn else f"Struck. {entry.struck}"
    if entry.hidden:
        return "A secret."
    names = names.at(entry)
    parts: list[str | tuple[str, list[str]]] = []
    lists: dict[str, list[str]] = {}
    for event in entry.events:
        if _is_bookkeeping(event):
            continue
        told = _TELLERS[event.__module__](event, names)
        if isinstance(told, str):
            parts.append(told)
        elif told[0] in lists:
            lists[told[0]].append(told[1])
        else:
            parts.append((told[0], lists.setdefault(told[0], [told[1]])))
    *before, last = [p if isinstance(p, str) else f"{p[0]}: {', '.join(p[1])}." for p in parts] or [
        ""
    ]
    # What someone typed may lack its full stop.
    text = " ".join([*(part + "." * part[-1:].isalnum() for part in before), last])
    return f"(partly secret) {text}" if entry.cut else f"(secret) {text}" if entry.secret else text


def marked_account(entry: Entry, names: Names) -> str:
    """The account, and which fix made it so."""
    text = account(entry, names)
    if not entry.fixed_by:
        return text
    if entry.number == entry.fixed_by:
        return f"{text} [inserted by a fix]"
    return f"{text} [corrected in #{entry.fixed_by}]"


def _is_bookkeeping(event: Event) -> bool:
    match event:
        case events.disputes.GuardsChanged():
            return event.cause == "attack"
        case events.disputes.TargetSet():
            return not event.by_hand
        case events.disputes.PlatformStated():
            return event.platform < 0  # a trial's two, which come with it
        case events.disputes.TurnTaken():
            return not event.passed
        case events.rolls.RollOwed():
            return event.owed.kind == "resolve"
    return type(event) in _SILENT


_SILENT = {
    events.rolls.RollPaid,
    events.rolls.AttackSucceeded,
    events.rolls.DefenceFailed,
    events.disputes.DisputeStarted,
    events.disputes.OrderDealt,
}
