"""The earlier rulings that bear on a new ruling, on a forced entry or on a refusal.

The index holds a copy of each wording, so only the entries that are cited need be read. Each is
confirmed as its reader sees it.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from textwrap import shorten

from tracker.domain.entry import Entry
from tracker.domain.errors import RuleRefusal
from tracker.domain.events.register import UNTOLD_REFUSAL, RuleWaived, RulingMade
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line, marked
from tracker.presentation.reports.closeness import Closeness
from tracker.presentation.reports.fitting import clipped, screen_width
from tracker.presentation.reports.rulings import Register
from tracker.reading.view import View

Ruling = RulingMade | RuleWaived

_SHOWN = 3
_STANDING = "stands", "challenged", "upheld"
_LONGEST_REASON = 160


def precedents(view: View, entry: Entry) -> list[Entry]:
    """Up to three earlier rulings that stand and are close to the one in an entry.

    The latest to force the same refusal comes first, then those that share the most key words.
    """
    rulings = _rulings(entry)
    forced = (_forcing(view, one.waived, one.refusal) for one in entry.of(RuleWaived))
    candidates = chain(*forced, _worded_alike(view, rulings[0].text) if rulings else ())
    found: dict[int, Entry] = {}
    for other in candidates:
        if view.order(other.number) < view.order(entry.number):
            found[other.number] = other
        if len(found) == _SHOWN:
            break
    return list(found.values())


def precedent_lines(view: View, recorded: Entry) -> list[Line]:
    """What an answer says of its entry's precedents. On a screen each has two lines at most."""
    earlier = precedents(view, recorded)
    if not earlier:
        return []
    names = Names(view)
    lines = []
    for entry in earlier:
        told = marked(sentence(_rulings(entry)[0], names.at(entry)), entry.secrecy)
        line = Line(f"Earlier, #{entry.number}: {told.removeprefix('Ruling: ')}", " ")
        lines.append(clipped(line, screen_width(), rows=2))
    if len(earlier) == 1:
        advice = f"It still stands. If it should not, `overturn {earlier[0].number}`."
    else:
        advice = "They still stand. If one should not, `overturn ENTRY`."
    return [*lines, Line(advice, " ", "quiet")]


def citation(view: View, refusal: RuleRefusal) -> str:
    """A sentence on the latest standing entry that forced this refusal, if there is one."""
    for entry in islice(_forcing(view, refusal.rule, refusal.cause), 1):
        waived = entry.of(RuleWaived)[0]
        reason = shorten(waived.text, _LONGEST_REASON, placeholder="…")
        # Without the words of both refusals, only their rule is known to be the same.
        what = "A related rule" if UNTOLD_REFUSAL in (refusal.cause, waived.refusal) else "This"
        return marked(f"{what} was forced before, in #{entry.number}: “{reason}”.", entry.secrecy)
    return ""


def _rulings(entry: Entry) -> list[Ruling]:
    return [event for event in entry.events if isinstance(event, Ruling)]


def _standing(view: View, number: int) -> Iterator[tuple[Entry, Ruling]]:
    """Those of an entry's rulings that the reader can see, and that still stand."""
    for entry in view.corrected_among([number]):
        for ruling in _rulings(entry):
            if Register(view).status(entry, ruling) in _STANDING:
                yield entry, ruling


def _worded_alike(view: View, text: str) -> Iterator[Entry]:
    """The standing rulings that are close to a text: the closest first, and then the latest."""
    closeness = Closeness(text, (one.name for one in view.state.cast.scan().values()))
    copies: Iterator[tuple[int, Ruling]] = chain(
        view.index.copies(RulingMade), view.index.copies(RuleWaived)
    )
    scored = ((closeness.shared(ruling.text), number, ruling.text) for number, ruling in copies)
    for _, number, wording in sorted((one for one in scored if one[0]), reverse=True):
        yield from (entry for entry, ruling in _standing(view, number) if ruling.text == wording)


def _forcing(view: View, rule: str, refusal: str) -> Iterator[Entry]:
    """The standing entries that forced the same refusal, the latest first.

    Where the reader is not told the words of either refusal, the same rule is enough.
    """
    is_same = _pattern(view, refusal).fullmatch

    def fits(ruling: Ruling) -> bool:
        if not isinstance(ruling, RuleWaived) or ruling.waived != rule:
            return False
        return UNTOLD_REFUSAL in (refusal, ruling.refusal) or bool(is_same(ruling.refusal))

    # The index has the referee's wording, so with masks only the rule may narrow the search.
    numbers = {
        number
        for number, copy in view.index.copies(RuleWaived)
        if (copy.waived == rule if view.has_masks else fits(copy))
    }
    for number in sorted(numbers, reverse=True):
        yield from (entry for entry, ruling in _standing(view, number) if fits(ruling))


def _pattern(view: View, refusal: str) -> re.Pattern[str]:
    """A pattern that matches this refusal with any other names and numbers in it."""
    state = view.state
    words = re.findall(r"[^\s,]+", refusal.removesuffix("."))
    names = [word for word in words if state.named(word)]
    names += [name for word in words for name in state.names_at(word)]
    names += [one.name for dispute in state.unfinished() for one in dispute.platforms.values()]
    variable = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), r"-?\d+"])
    fixed = re.split(rf"(?<!\w)(?:{variable})(?!\w)", refusal)
    return re.compile(".+".join(map(re.escape, fixed)))
