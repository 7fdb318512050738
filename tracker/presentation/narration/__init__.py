"""Events in sentences: the one wording that answers, logs, histories and replays share."""

import unicodedata
from collections.abc import Callable, Iterable

from tracker.domain.entry import Entry
from tracker.domain.errors import Fault
from tracker.domain.events import Event, Weight
from tracker.domain.events.base import throws
from tracker.domain.events.register import EntryChallenged
from tracker.presentation.narration import (
    attendance,
    characters,
    disclosures,
    disputes,
    register,
    rolls,
)
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import later_notes
from tracker.presentation.page import marked

Told = str | tuple[str, str]
"""A sentence, or a label and a name to list under it."""

_TELLERS = [one.tell for one in (rolls, characters, disputes, register, disclosures, attendance)]
"""Each event is told by the first of these that has a case for its class or a base class."""
_teller_of: dict[type[Event], Callable[[Event, Names], Told | None]] = {}
"""Which one has the sentence for each type seen so far. Trying them all slows a long replay."""


def tell(event: Event, names: Names) -> Told:
    """An event in words. Raises a Fault if no module here has a case for it."""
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
        return "Taken back: only the referee reads it." if entry.taken_back else "A secret."
    names = names.at(entry)
    text = sentences(entry.events, names)
    by_a_player = entry.head.player and entry.written == entry.number
    if by_a_player and not entry.holds(EntryChallenged):
        typed = any(not throw.dice.by_tool for throw in throws(entry.events))
        text += f" [{'dice typed' if typed else 'entered'} by {names(entry.head.player)}]"
    return marked(text, entry.secrecy)


def sentences(events: list[Event], names: Names) -> str:
    """The events as prose, without those that are only bookkeeping."""
    return prose([tell(event, names) for event in events if event.weight > Weight.BOOKKEEPING])


def prose(tellings: Iterable[Told]) -> str:
    """Join sentences into a paragraph. Names under the same label are listed together."""
    said: list[str] = []
    listed_at: dict[str, int] = {}
    for told in filter(None, tellings):
        if said and _ends_in_a_word(said[-1]):  # What someone typed may lack its full stop.
            said[-1] += "."
        if isinstance(told, str):
            said.append(told)
            continue
        label, name = told
        if label in listed_at:
            at = listed_at[label]
            said[at] = f"{said[at][:-1]}, {name}."
        else:
            listed_at[label] = len(said)
            said.append(f"{label}: {name}.")
    return " ".join(said)


def _ends_in_a_word(text: str) -> bool:
    """Whether it ends in a letter, a digit, or an accent that is stored apart from its letter."""
    return unicodedata.category(text[-1])[0] in "LNM"


def marked_account(entry: Entry, names: Names) -> str:
    """The account, the notes on the entry, and the fix that corrected or inserted it."""
    text = account(entry, names) + later_notes(entry, names)
    if not entry.fixed_by:
        return text
    if entry.number == entry.fixed_by:
        return f"{text} [inserted by a fix]"
    return f"{text} [corrected in #{entry.fixed_by}]"
