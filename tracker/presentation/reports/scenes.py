"""An evening as a story, scene by scene, for the recap and the wiki alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from projections.models.evening import Highlight, LooseEnds, StoryScene
from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events import Event, Weight, characters, disputes, redacted, register, rolls
from tracker.domain.events.secrets import EntryConfided, EntryRevealed, SecretShared
from tracker.domain.records import Dispute
from tracker.presentation.narration import Told, account, prose, sentence, sentences, tell
from tracker.presentation.narration.characters import role
from tracker.presentation.narration.disputes import intent_clause, stance_labels, terms
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import attack, debt, doing
from tracker.presentation.page import Heading, Line, joined, marked, possessive

Entrance = characters.CharacterAdded | redacted.EntranceSeen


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
        said = list(passages(scene, names))
        if scene.opening:
            heading = f"{scene.opening.kind.capitalize()}: {names(scene.opening.id)}"
            heading += ", continued" if scene.first.number != scene.opening.id else ""
            heading = marked(heading, names.secrecy(scene.opening.id))
            yield Passage(Heading(heading), (), (scene.opening.id,))
        elif said and after_a_dispute:
            yield Passage(Heading("Afterwards"))
        after_a_dispute = bool(scene.opening)
        yield from said


def passages(scene: StoryScene, names: Names) -> Iterator[Passage]:
    if scene.opening and (opening := _opening(scene, scene.opening, names.at(scene.first))):
        yield passage(opening, "", names, [scene.first], [scene.opening.id, *scene.opening.seats])
    for entering, moments in groupby(scene.moments, _is_plain_entrance):
        if entering:
            yield _entrances(list(moments), names)
        else:
            yield from filter(None, (_passage(moment, names) for moment in moments))
    if scene.closing and (bound := _stances(scene.closing, names.at(scene.last))):
        yield passage(bound, "-", names, [scene.last], [scene.closing.id, *scene.closing.seats])


def _opening(scene: StoryScene, dispute: Dispute, names: Names) -> str:
    """What a dispute is about, and who takes which part."""
    said = [terms(dispute.terms, names).strip()]
    for side in dispute.platforms.values():
        backers = dispute.supporters(side.id)
        verb = "stand" if backers[1:] else "stands"
        subject = _people(backers, names) or "Nobody"
        said.append(f"{subject} {verb} for {_with_intent(side.name, side.intent)}.")
    court = [dispute.terms.defendant, *dispute.judges, *dispute.jurors] if dispute.terms else []
    groups: dict[str, Sequence[int]] = {
        "The jury": dispute.jurors,
        "Looking on": [one for one in dispute.supporters(0) if one not in court],
        "They speak in this order": dispute.order,
    }
    said += [f"{label}: {_people(who, names)}." for label, who in groups.items() if who]
    if scene.first.number != dispute.id and any(side.sway for side in dispute.platforms.values()):
        said.append(f"It stands at {_totals(dispute)}.")
    return " ".join(filter(None, said))


def _is_plain_entrance(moment: Highlight) -> bool:
    entering = [isinstance(event, Entrance) for event in moment.events]
    return bool(entering) and all(entering) and not moment.entry.secrecy


def _entrances(moments: list[Highlight], names: Names) -> Passage:
    cast = [
        _newcomer(event, names.at(moment.entry))
        for moment in moments
        for event in moment.events
        if isinstance(event, Entrance)
    ]
    return passage(f"Enter {joined(cast)}.", "-", names, [moment.entry for moment in moments])


def _passage(moment: Highlight, names: Names) -> Passage | None:
    entry = moment.entry
    if not (text := _told(moment, names.at(entry))):
        return None
    # A note is the evening in the table's own words, so it stands as prose.
    lead = "" if any(isinstance(event, register.NoteTaken) for event in moment.events) else "-"
    return passage(text, lead, names, [entry])


def _stances(dispute: Dispute, names: Names) -> str:
    return " ".join(
        f"{label}: {_people(who, names)}."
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
        if (won := course.platforms.get(course.winner)) and (bound := course.bound()):
            intent = intent_clause(won.intent)
            text = f"{_people(bound, names)} {'are' if bound[1:] else 'is'} bound by "
            side = f" to {won.name}" if won.name != names(course.id) else ""
            said.append((f"{text}{names(course.id)}{side}{intent}.", (course.id, *bound)))
    said += [(f"{names(who)} is {condition}.", (who,)) for who, condition in ends.troubled]
    for owed in ends.owed:
        # The margin is left out, since a dice roll is no part of the story.
        said.append((f"{debt(owed, names).partition(' at margin ')[0]}.", (owed.debtor,)))
    for on in ends.challenged:
        said.append((f"A challenge awaits a ruling, on {_quoted(on, names)}.", ()))
    if ends.more:
        said.append(("More matters are open too.", ()))
    lines = [passage(text, "-", names, about=about) for text, about in said]
    return [Passage(Heading("Still open")), *lines] if lines else []


def _quoted(number: int, names: Names) -> str:
    """An entry as a reader without the log would know it."""
    entry = names.view.entry(number)
    if entry.secrecy or not entry.events or entry.struck:
        return "a secret" if entry.secrecy else "something since struck"
    main = next((e for e in entry.events if e.weight > Weight.SCOREBOARD), entry.events[0])
    if isinstance(main, register.RulingMade | register.EntryJudged | register.RuleWaived):
        return f"the ruling “{main.text}”" if main.text else "an earlier ruling"
    return f"“{prose([phrase(main, entry, names.at(entry))]).removesuffix('.')}”"


def _people(cast: Sequence[int], names: Names) -> str:
    return joined([names(who) for who in cast])


def ended(text: str) -> str:
    """With a full stop, unless it has one."""
    return text if text.rstrip("”").endswith((".", "!", "?", "…")) else f"{text}."


def _totals(dispute: Dispute) -> str:
    return ", ".join(f"{side.name} {side.sway}" for side in dispute.platforms.values())


def _with_intent(name: str, intent: str) -> str:
    return f"{name} (“{intent}”)" if intent else name


def _newcomer(event: Entrance, names: Names) -> str:
    leader = event.follows if isinstance(event, characters.CharacterAdded) else 0
    kind = role(event.kind, event.size, names(leader) if leader else None)
    about = "; ".join(filter(None, ["" if event.kind == "personality" else kind, event.impression]))
    return f"{names(event.who)} ({about})" if about else names(event.who)


def _told(moment: Highlight, names: Names) -> str:
    entry, dispute = moment.entry, moment.dispute
    said = [phrase(event, entry, names) for event in moment.events]
    won = next((e for e in moment.events if isinstance(e, disputes.DisputeWon)), None)
    if dispute and won:
        cause = _cause(entry, names)
        said.insert(0, f"{cause}, and that decides it." if cause else "")
        said.append(_win(won, dispute, names))
    elif dispute and moment.leader:
        lead = f"{moment.leader.name} takes the lead ({_totals(dispute)})."
        said.insert(0, f"{_cause(entry, names) or 'The totals shift'}, and {lead}")
    return prose(said)


def _win(won: disputes.DisputeWon, dispute: Dispute, names: Names) -> str:
    winner, accused = dispute.platforms[dispute.winner], dispute.terms and dispute.terms.defendant
    text = f"{names(accused)} is found {winner.name}" if accused else f"Won by {winner.name}"
    text += f", {won.total} to {won.rival}"
    text += ", a close thing" if won.close else ""
    text += intent_clause(winner.intent)
    if dispute.terms and dispute.terms.reward:
        return f"{ended(text)} {ended(f'The prize is {dispute.terms.reward}')}"
    return ended(text)


def _cause(entry: Entry, names: Names) -> str:
    """What moved the totals."""
    for event in entry.events:
        match event:
            case rolls.AttackLanded(kind="convince"):
                return f"{names(event.who)} convinces {names(event.other)}"
            case rolls.AttackLanded(kind="taunt"):
                return f"{names(event.who)} taunts {names(event.other)}"
            case rolls.CheckRolled(purpose="argue") | redacted.CheckSeen(purpose="argue"):
                return f"{names(event.who)} argues {'well' if event.success else 'in vain'}"
            case disputes.BacklashRolled():
                side = names.platform(event.dispute, event.platform)
                return f"There is a backlash against {side}"
            case disputes.PlatformSwayChanged(cause="set"):
                return "The referee sets the sway"
    return ""


def phrase(event: Event, entry: Entry, names: Names) -> Told:
    """An event without its dice, or else in its usual sentence."""
    match event:
        case register.NoteTaken():
            return event.text
        case register.ReasonGiven():
            return sentences(entry.events, names)
        case register.EntryJudged():
            verbs = {"challenged": "challenges", "upheld": "upholds", "overturned": "overturns"}
            text = f"{entry.head.author} {verbs[event.status]} {_quoted(event.on, names)}"
            return ended(f"{text}: {event.text}" if event.text else text)
        case register.RulingMade():
            on = f" on {_quoted(event.on, names)}" if event.on else ""
            return ended(f"Ruling{on}: {event.text}")
        case EntryRevealed() | EntryConfided():
            secret = names.view.entry(event.on)
            return "" if secret.hidden else f"A secret comes out. {account(secret, names)}"
        case SecretShared():
            return f"(Told to {_people(event.players, names)}.)" if event.players else ""
        case characters.CharacterAdded() | redacted.EntranceSeen():
            return f"Enter {_newcomer(event, names)}."
        case rolls.CheckRolled() | redacted.CheckSeen():
            return _check(event, names)
        case characters.ImpressionMade():
            verb = "impresses" if event.remembered else "fails to impress"
            return f"{names(event.who)} {verb} {names(event.other)}."
        case characters.TroubleGained() | redacted.TroubleSeen():
            if entry.holds(characters.CharacterEliminated):
                return f"{names(event.who)} gains trouble."
            return f"{names(event.who)} gains trouble, and is {event.condition}."
        case characters.FocusRegained():
            return f"{names(event.who)} regains focus."
        case characters.ScornTaken() if not entry.holds(rolls.AttackLanded):
            return f"{names(event.who)} takes {event.scorn} scorn, and has no sway left."
        case characters.ScornTaken():
            return f"{names(event.who)} has no sway left."
        case rolls.AttackLanded(kind="threaten"):
            hurts = characters.ScornTaken, redacted.ScornSeen
            scorn = sum(other.scorn for other in entry.events if isinstance(other, hurts))
            effect = f"who takes {scorn} scorn" if scorn else "but deals no scorn"
            return f"{names(event.who)} threatens {names(event.other)}, {effect}."
        case rolls.AttackLanded():
            changes = entry.of(disputes.PlatformChanged)
            believed = f"{possessive(names(event.who))} lie is believed."
            return " ".join([believed, *(sentence(change, names) for change in changes)])
        case rolls.AttackStopped():
            return _stopped(event, entry, names)
        case disputes.DisputeEvent():
            return _in_a_dispute(event, entry, names)
    return sentence(event, names)


def _check(check: rolls.CheckRolled | redacted.CheckSeen, names: Names) -> str:
    outcome = "succeeds" if check.success else "fails"
    if check.purpose != "check" or not check.text:
        return f"{doing(check, names)}, and {outcome}."
    against = f" against {names(check.other)}" if check.other else ""
    return f"{check.text[0].upper()}{check.text[1:]}: {names(check.who)} {outcome}{against}."


def _stopped(event: rolls.AttackStopped, entry: Entry, names: Names) -> str:
    checks = (e for e in entry.events if isinstance(e, rolls.CheckRolled | redacted.CheckSeen))
    verb = "sees through" if event.lie_revealed else "turns aside"
    if check := next(checks, None):
        return f"{names(check.who)} {verb} {attack(event.kind, event.who, names)}."
    return sentence(event, names)


def _in_a_dispute(event: disputes.DisputeEvent, entry: Entry, names: Names) -> Told:
    dispute = names(event.dispute)
    match event:
        case disputes.DisputeWon():
            return ""  # `_told` ends with it, and knows the winner's intent
        case disputes.SideTaken(platform=0):
            return f"{names(event.who)} looks on."
        case disputes.SideTaken():
            return f"{names(event.who)} sides with {names.platform(event.dispute, event.platform)}."
        case disputes.PlatformStated():
            return f"A new platform is stated: {_with_intent(event.name, event.intent)}."
        case disputes.JurorSeated():
            return f"{names(event.who)} joins the jury."
        case disputes.ClueEntered():
            side = names.platform(event.dispute, event.platform)
            return f"A clue is entered for {side}: {event.name}."
        case disputes.CourseSet():
            sworn = [e.who for e in entry.of(disputes.StanceTaken)]
            course = _with_intent(dispute, event.intent)
            return f"{_people(sworn, names)} {'swear' if sworn[1:] else 'swears'} to {course}."
        case disputes.CourseCompleted():
            record = names.view.state.disputes[event.dispute]
            intent = record.platforms[record.winner].intent if record.winner else ""
            said = sentence(event, names)
            return f"{said[:-1]} (“{intent}”)." if intent else said
    return tell(event, names)
