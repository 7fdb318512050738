"""Events in sentences: the one wording that answers, logs, histories and replays share."""

from collections.abc import Callable, Iterable

from tracker.domain.entry import Entry
from tracker.domain.errors import Fault
from tracker.domain.events import Event, Weight
from tracker.domain.events.base import throws
from tracker.domain.events.register import EntryChallenged
from tracker.presentation.narration import characters, disclosures, disputes, register, rolls
from tracker.presentation.narration.names import Names
from tracker.presentation.page import marked

Told = str | tuple[str, str]
"""A sentence, or a label and a name to list under it."""

_TELLERS = [one.tell for one in (rolls, characters, disputes, register, disclosures)]
"""The first that has a case for an event, or for a class that it derives from, tells it."""
_teller_of: dict[type[Event], Callable[[Event, Names], Told | None]] = {}
"""Which one has the sentence for each type seen so far. Trying them all slows a long replay."""


def tell(event: Event, names: Names) -> Told:
    known = _teller_of.get(type(event))
    for teller in [known] if known else _TELLERS:
        if told := teller(event, names):
            _teller_of[type(event)] = teller
            return told
    raise Fault(f"{type(event).__name__} has no sentence.", f"Give it a case in {__name__}.")


def sentence(event: Event, names: Names) -> str:
    told = tell(event, names)
    return told if isinstance(told, str) else prose([told])


def account(entry: Entry, names: Names) -> str:
    """What happened in an entry, without the bookkeeping, and marked if it is secret."""
    if entry.struck:
        struck = "Struck, but the turn counts as taken." if entry.events else "Struck."
        return struck if entry.withdrawn else f"{struck} {entry.struck}"
    if entry.hidden:
        return "A secret."
    names = names.at(entry)
    text = sentences(entry.events, names)
    challenges = any(isinstance(event, EntryChallenged) for event in entry.events)
    if entry.head.player and entry.written == entry.number and not challenges:
        typed = any(not throw.dice.by_tool for throw in throws(entry.events))
        text += f" [{'dice typed' if typed else 'entered'} by {names(entry.head.player)}]"
    return marked(text, entry.secrecy)


def sentences(events: list[Event], names: Names) -> str:
    return prose(tell(event, names) for event in events if event.weight > Weight.BOOKKEEPING)


def prose(tellings: Iterable[Told]) -> str:
    """Names under the same label are listed together."""
    parts: list[str | tuple[str, list[str]]] = []
    lists: dict[str, list[str]] = {}
    for told in filter(None, tellings):
        if isinstance(told, str):
            parts.append(told)
        elif told[0] in lists:
            lists[told[0]].append(told[1])
        else:
            parts.append((told[0], lists.setdefault(told[0], [told[1]])))
    said = [p if isinstance(p, str) else f"{p[0]}: {', '.join(p[1])}." for p in parts]
    # What someone typed may lack its full stop.
    return " ".join([f"{one}." if one[-1:].isalnum() else one for one in said[:-1]] + said[-1:])


def marked_account(entry: Entry, names: Names) -> str:
    """The account, and the fix that corrected or inserted the entry."""
    text = account(entry, names)
    if not entry.fixed_by:
        return text
    if entry.number == entry.fixed_by:
        return f"{text} [inserted by a fix]"
    return f"{text} [corrected in #{entry.fixed_by}]"
