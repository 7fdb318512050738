"""An evening laid out scene by scene, for the recap and the wiki alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from projections.models.evening import Highlight, LooseEnds, StoryScene
from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events.register import NoteTaken
from tracker.domain.records import Dispute
from tracker.presentation.narration.disputes import STANCES, terms
from tracker.presentation.narration.grammar import joined
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import debt
from tracker.presentation.page import Heading, Line, marked
from tracker.presentation.reports.telling import (
    Entrance,
    aim,
    newcomer,
    people,
    score,
    told,
)


class Passage(NamedTuple):
    """A block, the entries that it tells, and anyone else of whom it speaks."""

    block: Heading | Line
    entries: tuple[Entry, ...] = ()
    about: tuple[int, ...] = ()


def passage(
    text: str, lead: str, names: Names, entries: Sequence[Entry] = (), about: Sequence[int] = ()
) -> Passage:
    """A line as secret as those whom it is `about`, or else as the entries that it tells."""
    secrecy = names.secrecy(*about) if about else max((e.secrecy for e in entries), default=0)
    return Passage(Line(marked(text, Secrecy(secrecy)), lead), tuple(entries), tuple(about))


def evening(scenes: Iterable[StoryScene], names: Names) -> Iterator[Passage]:
    after_a_dispute = False
    for scene in scenes:
        told = list(passages(scene, names))
        if scene.opening:
            heading = title(scene.opening, names)
            heading += ", continued" if scene.first.number != scene.opening.id else ""
            heading = marked(heading, names.secrecy(scene.opening.id))
            yield Passage(Heading(heading), (), (scene.opening.id,))
        elif told and after_a_dispute:
            yield Passage(Heading("Afterwards"))
        after_a_dispute = bool(scene.opening)
        yield from told


def title(dispute: Dispute, names: Names) -> str:
    return f"{dispute.kind.capitalize()}: {names(dispute.id)}"


def passages(scene: StoryScene, names: Names) -> Iterator[Passage]:
    if scene.opening and (question := _question(scene, scene.opening, names.at(scene.first))):
        yield passage(question, "", names, [scene.first], [scene.opening.id, *scene.opening.seats])
    for entering, moments in groupby(scene.moments, _is_plain_entrance):
        if entering:
            yield _entrances(list(moments), names)
        else:
            yield from filter(None, (_passage(moment, names) for moment in moments))
    if scene.closing and (bound := stances(scene.closing, names.at(scene.last))):
        yield passage(bound, "-", names, [scene.last], [scene.closing.id, *scene.closing.seats])


def _question(scene: StoryScene, dispute: Dispute, names: Names) -> str:
    said = [terms(dispute.terms, names).strip()]
    for side in dispute.platforms.values():
        backers = dispute.supporters(side.id)
        verb = "stand" if backers[1:] else "stands"
        said.append(
            f"{people(backers, names) or 'Nobody'} {verb} for {aim(side.name, side.intent)}."
        )
    court = [dispute.terms.defendant, *dispute.terms.judges] if dispute.terms else []
    groups: dict[str, Sequence[int]] = {
        "The jury": dispute.jurors,
        "Looking on": [
            who for who in dispute.supporters(0) if who not in (*court, *dispute.jurors)
        ],
        "They speak in this order": dispute.order,
    }
    said += [f"{label}: {people(who, names)}." for label, who in groups.items() if who]
    if scene.first.number != dispute.id and any(side.sway for side in dispute.platforms.values()):
        said.append(f"It stands at {score(dispute)}.")
    return " ".join(filter(None, said))


def _is_plain_entrance(moment: Highlight) -> bool:
    return not moment.entry.secrecy and all(
        isinstance(e, Entrance) for e in moment.events or [None]
    )


def _entrances(moments: list[Highlight], names: Names) -> Passage:
    cast = [
        newcomer(event, names.at(moment.entry))
        for moment in moments
        for event in moment.events
        if isinstance(event, Entrance)
    ]
    return passage(f"Enter {joined(cast)}.", "-", names, [moment.entry for moment in moments])


def _passage(moment: Highlight, names: Names) -> Passage | None:
    entry = moment.entry
    if not (text := told(moment, names.at(entry))):
        return None
    # A note is the evening in the table's own words, so it stands as prose.
    lead = "" if any(isinstance(event, NoteTaken) for event in moment.events) else "-"
    return passage(text, lead, names, [entry])


def stances(dispute: Dispute, names: Names) -> str:
    return " ".join(
        f"{label}: {people(who, names)}."
        for stance, label in STANCES.items()
        if dispute.winner and stance != "free" and (who := dispute.taking(stance))
    )


def still_open(ends: LooseEnds, names: Names) -> list[Passage]:
    said: list[tuple[str, tuple[int, ...]]] = []
    for dispute in ends.disputes:
        state = "is adjourned" if dispute.state == "adjourned" else "is not settled"
        totals = f", at {score(dispute)}" if dispute.platforms else ""
        text = f"The {dispute.kind} {names(dispute.id)} {state}{totals}."
        said.append((text, (dispute.id,)))
    for course in ends.commitments:
        if (won := course.platforms.get(course.winner)) and (bound := course.bound()):
            intent = f": “{won.intent}”" if won.intent else ""
            text = f"{people(bound, names)} {'are' if bound[1:] else 'is'} bound by "
            side = f" to {won.name}" if won.name != names(course.id) else ""
            said.append((f"{text}{names(course.id)}{side}{intent}.", (course.id, *bound)))
    said += [(f"{names(who)} is {condition}.", (who,)) for who, condition in ends.troubled]
    for owed in ends.owed:
        # The margin is left out, since a dice roll is no part of the story.
        said.append((f"{debt(owed, names).partition(' at margin ')[0]}.", (owed.debtor,)))
    said += [(f"The challenge to #{on} awaits a verdict.", ()) for on in ends.challenged]
    if ends.more:
        said.append(("Older matters are open too.", ()))
    lines = [passage(text, "-", names, about=about) for text, about in said]
    return [Passage(Heading("Still open")), *lines] if lines else []
