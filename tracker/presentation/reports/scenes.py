"""An evening as a story, scene by scene, for the recap and the wiki alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from projections.models.evening import Highlight, LooseEnds, StoryScene
from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events import disputes, redacted, register, rolls
from tracker.domain.records import Dispute
from tracker.presentation.narration import prose
from tracker.presentation.narration.disputes import intent_clause, stance_labels, terms
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import debt
from tracker.presentation.page import Heading, Line, count, joined, marked
from tracker.presentation.reports.authors import signed
from tracker.presentation.reports.open_notes import marked_note
from tracker.presentation.reports.phrases import (
    Entrance,
    ended,
    newcomer,
    people,
    phrase,
    quoted,
    reasons,
    with_intent,
    with_main,
    with_reasons,
)


class Passage(NamedTuple):
    """A block, the entries that it tells, and anyone else of whom it speaks."""

    block: Heading | Line
    entries: tuple[Entry, ...] = ()
    about: tuple[int, ...] = ()


def passage(
    text: str, lead: str, names: Names, entries: Sequence[Entry] = (), about: Sequence[int] = ()
) -> Passage:
    """A line of the story, marked with the secrecy of those whom it is `about`.

    If it is about nobody, it has that of the entries that it tells.
    """
    secrecy = names.secrecy(*about) if about else max((one.secrecy for one in entries), default=0)
    return Passage(Line(marked(text, Secrecy(secrecy)), lead), tuple(entries), tuple(about))


def evening(scenes: Iterable[StoryScene], names: Names, unnamed: str) -> Iterator[Passage]:
    """The passages of an evening's scenes, with a heading for each dispute.

    `unnamed` is the evening's `unnamed_referee`.
    """
    after_a_dispute = False
    for scene in scenes:
        said = list(passages(scene, names, unnamed))
        if scene.opening:
            heading = f"{scene.opening.kind.capitalize()}: {names(scene.opening.id)}"
            heading += ", continued" if scene.first.number != scene.opening.id else ""
            heading = marked(heading, names.secrecy(scene.opening.id))
            yield Passage(Heading(heading), (), (scene.opening.id,))
        elif said and after_a_dispute:
            yield Passage(Heading("Afterwards"))
        after_a_dispute = bool(scene.opening)
        yield from said


def passages(scene: StoryScene, names: Names, unnamed: str) -> Iterator[Passage]:
    """The passages of one scene: how a dispute opens, each highlight, and who is bound after it."""
    if scene.opening and (opening := _opening(scene, scene.opening, names.at(scene.first))):
        yield passage(opening, "", names, [scene.first], [scene.opening.id, *scene.opening.seats])
    for entering, moments in groupby(scene.moments, _is_plain_entrance):
        if entering:
            yield _entrances(list(moments), names)
        else:
            yield from filter(None, (_passage(moment, names, unnamed) for moment in moments))
    if scene.closing and (bound := _stances(scene.closing, names.at(scene.last))):
        yield passage(bound, "-", names, [scene.last], [scene.closing.id, *scene.closing.seats])


def _opening(scene: StoryScene, dispute: Dispute, names: Names) -> str:
    """What a dispute is about, and who takes which part."""
    said = [terms(dispute.terms, names).strip()]
    for side in dispute.platforms.values():
        backers = dispute.supporters(side.id)
        verb = "stand" if backers[1:] else "stands"
        subject = people(backers, names) or "Nobody"
        said.append(f"{subject} {verb} for {with_intent(side.name, side.intent)}.")
    court = [dispute.terms.defendant, *dispute.judges, *dispute.jurors] if dispute.terms else []
    groups: dict[str, Sequence[int]] = {
        "The jury": dispute.jurors,
        "Looking on": [one for one in dispute.supporters(0) if one not in court],
        "They speak in this order": dispute.order,
    }
    said += [f"{label}: {people(who, names)}." for label, who in groups.items() if who]
    if scene.first.number != dispute.id and any(side.sway for side in dispute.platforms.values()):
        said.append(f"It stands at {_totals(dispute)}.")
    return " ".join(filter(None, said))


def _is_plain_entrance(moment: Highlight) -> bool:
    entering = [isinstance(event, Entrance) for event in moment.events]
    return bool(entering) and all(entering) and not (moment.entry.secrecy or moment.explained)


def _entrances(moments: list[Highlight], names: Names) -> Passage:
    cast = [
        newcomer(event, names.at(moment.entry))
        for moment in moments
        for event in moment.events
        if isinstance(event, Entrance)
    ]
    return passage(f"Enter {joined(cast)}.", "-", names, [moment.entry for moment in moments])


def _passage(moment: Highlight, names: Names, unnamed: str) -> Passage | None:
    entry = signed(moment.entry, unnamed)
    if not (text := _told(replace(moment, entry=entry), names.at(entry))):
        return None
    # A note is already prose, so it gets no bullet.
    lead = "" if any(isinstance(event, register.NoteTaken) for event in moment.events) else "-"
    return passage(text, lead, names, [entry])


def _stances(dispute: Dispute, names: Names) -> str:
    return " ".join(
        f"{label}: {people(who, names)}."
        for stance, label in stance_labels(dispute).items()
        if dispute.winner and stance != "free" and (who := dispute.taking(stance))
    )


def still_open(ends: LooseEnds, names: Names) -> list[Passage]:
    said: list[tuple[str, tuple[int, ...]]] = []
    for dispute in ends.disputes:
        state = "is adjourned" if dispute.state == "adjourned" else "is not settled"
        totals = f", at {_totals(dispute)}" if dispute.platforms else ""
        text = f"The {dispute.kind} {names(dispute.id)} {state}{totals}."
        said.append((text, (dispute.id,)))
    for course in ends.commitments:
        won = course.platforms.get(course.winner)
        if won and (bound := course.bound()):
            intent = intent_clause(won.intent)
            text = f"{people(bound, names)} {'are' if bound[1:] else 'is'} bound by "
            side = f" to {won.name}" if course.contested else ""
            said.append((f"{text}{names(course.id)}{side}{intent}.", (course.id, *bound)))
    said += [(f"{names(who)} is {condition}.", (who,)) for who, condition in ends.troubled]
    for owed in ends.owed:
        # The margin is left out, since a story gives no numbers from dice.
        said.append((f"{debt(owed, names).partition(' at margin ')[0]}.", (owed.debtor,)))
    for on in ends.challenged:
        said.append((f"A challenge awaits a ruling, on {quoted(on, names)}.", ()))
    lines = [passage(text, "-", names, about=about) for text, about in said]
    lines += map(open_note, names.view.corrected_among(ends.notes))
    if ends.earlier_notes:
        earlier = count(ends.earlier_notes, "earlier note is", "earlier notes are")
        lines.append(Passage(Line(f"{earlier} open too.", "-")))
    if ends.more:
        lines.append(Passage(Line("More matters are open too.", "-")))
    return [Passage(Heading("Still open")), *lines] if lines else []


def open_note(note: Entry) -> Passage:
    return Passage(Line(ended(marked_note(note)), "-"), (note,))


def _totals(dispute: Dispute) -> str:
    return ", ".join(f"{side.name} {side.sway}" for side in dispute.platforms.values())


def _told(moment: Highlight, names: Names) -> str:
    """One highlight in words, with any win or change of the lead, and its reasons."""
    entry = moment.entry
    dispute = moment.dispute
    won = next((e for e in moment.events if isinstance(e, disputes.DisputeWon)), None)
    cause = _cause(entry, names) if won or moment.leader else ""
    why = reasons(entry, names)
    events = with_main(moment.events, entry) if why and not cause else moment.events
    said = [phrase(event, entry, names) for event in events]
    if dispute and won:
        said.insert(0, f"{cause}, and that decides it." if cause else "")
        said.append(_win(won, dispute, names))
    elif dispute and moment.leader:
        lead = f"{moment.leader.name} takes the lead ({_totals(dispute)})."
        said.insert(0, f"{cause or 'The totals shift'}, and {lead}")
    return with_reasons(prose(said), why)


def _win(won: disputes.DisputeWon, dispute: Dispute, names: Names) -> str:
    winner = dispute.platforms[dispute.winner]
    accused = dispute.terms and dispute.terms.defendant
    text = f"{names(accused)} is found {winner.name}" if accused else f"Won by {winner.name}"
    text += f", {won.total} to {won.rival}"
    text += ", a close thing" if won.close else ""
    text += intent_clause(winner.intent)
    if dispute.terms and dispute.terms.reward:
        return f"{ended(text)} {ended(f'The prize is {dispute.terms.reward}')}"
    return ended(text)


def _cause(entry: Entry, names: Names) -> str:
    """A clause on what in an entry changed the platforms' totals, or ""."""
    for event in entry.events:
        match event:
            case rolls.AttackLanded(kind="convince" | "taunt"):
                return prose([phrase(event, entry, names)]).removesuffix(".")
            case rolls.CheckRolled(purpose="argue") | redacted.CheckSeen(purpose="argue"):
                return f"{names(event.who)} argues {'well' if event.success else 'in vain'}"
            case disputes.BacklashRolled():
                side = names.platform(event.dispute, event.platform)
                return f"There is a backlash against {side}"
            case disputes.PlatformSwayChanged(cause="set"):
                return "The referee sets the sway"
    return ""
