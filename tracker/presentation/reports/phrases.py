"""Entries worded for a story: without dice, and quoting other entries in place of their numbers."""

from collections.abc import Sequence

from tracker.domain.entry import Entry
from tracker.domain.events import (
    Event,
    Weight,
    characters,
    disputes,
    notes,
    redacted,
    register,
    rolls,
    turns,
)
from tracker.domain.events.attendance import PlayerAway
from tracker.domain.events.secrets import EntryConfided, EntryRevealed, SecretShared
from tracker.domain.records import Absence
from tracker.presentation.narration import Told, account, prose, sentence, sentences, tell
from tracker.presentation.narration.attendance import absent
from tracker.presentation.narration.characters import role
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import note_text
from tracker.presentation.narration.rolls import attack, doing
from tracker.presentation.page import joined, marked, possessive
from tracker.presentation.reports.authors import REFEREE

Entrance = characters.CharacterAdded | redacted.EntranceSeen

_ASIDES = (
    notes.ReasonNoted,
    SecretShared,
    register.RuleWaived,
    register.SessionEnded,
    rolls.AttackLapsed,
    disputes.DisputeHeld,
    disputes.DisputeStarted,
    turns.OrderEnded,
)
"""Events that often come as a side effect, and so are the last to count as an entry's main one."""


def main_events(entry: Entry) -> list[Event]:
    """The events that are the point of an entry: several, if it did the same to several."""
    # The event of a first impression says all that its check would.
    impressions: list[Event] = list(entry.of(characters.ImpressionMade))
    told = impressions or [event for event in entry.events if event.weight > Weight.INTERNAL]
    if not told:
        return []
    main = min(told, key=_prominence)
    return [event for event in told if type(event) is type(main)]


def _prominence(event: Event) -> tuple[bool, bool, bool, int]:
    """A sort key that puts an entry's main event first."""
    is_reason = isinstance(event, notes.ReasonNoted)
    is_waiver = isinstance(event, register.RuleWaived)
    return is_reason, is_waiver, isinstance(event, _ASIDES), -min(event.weight, Weight.DETAIL)


def with_main(events: Sequence[Event], entry: Entry) -> list[Event]:
    """These events of an entry and its main ones, so that a reason follows what it explains."""
    if entry.holds(register.ReasonGiven):  # Its phrase tells the whole entry.
        return list(events)
    wanted = [*events, *main_events(entry)]
    return [event for event in entry.events if event in wanted]


def reasons(entry: Entry, names: Names) -> list[str]:
    """The reason that an entry came with, then each note on it."""
    own = [event.text for event in entry.of(notes.ReasonNoted)]
    later = names.view.notes_on(entry.number)
    return own + [marked(note_text(note), note.secrecy) for note in later]


def with_reasons(text: str, reasons: Sequence[str]) -> str:
    if not reasons:
        return text
    return f"{text.removesuffix('.')} — {' '.join(map(ended, reasons))}"


def quoted(number: int, names: Names) -> str:
    """A short description of an entry, for a story to use in place of its number."""
    entry = names.view.entry(number)
    if entry.hidden and not entry.taken_back:
        return "a secret"
    if entry.undone or entry.struck or not (main := main_events(entry)):
        return "something since undone" if entry.undone else "something since struck"
    return marked(_gist(entry, main, names), entry.secrecy)


def _gist(entry: Entry, main: list[Event], names: Names) -> str:
    match main[0]:
        case register.RulingMade(text=text) | register.EntryChallenged(text=text):
            kind = "ruling" if isinstance(main[0], register.RulingMade) else "challenge"
            return f"the {kind} “{text}”"
        case register.EntryJudged(text=text):
            return f"the ruling “{text}”" if text else "an earlier ruling"
        case register.NoteTaken(text=text):
            return f"“{text.removesuffix('.')}”"
    if forced := entry.of(register.RuleWaived):
        return f"the ruling “{forced[0].text}”"
    names = names.at(entry)
    told = prose(phrase(event, entry, names) for event in main) or sentences(main, names)
    return f"“{told.removesuffix('.')}”"


def people(cast: Sequence[int], names: Names) -> str:
    return joined([names(who) for who in cast])


def ended(text: str) -> str:
    """The text with a full stop, unless it already ends a sentence."""
    return text if text.rstrip("”").endswith((".", "!", "?", "…")) else f"{text}."


def with_intent(name: str, intent: str) -> str:
    return f"{name} (“{intent}”)" if intent else name


def newcomer(event: Entrance, names: Names) -> str:
    leader = event.follows if isinstance(event, characters.CharacterAdded) else 0
    kind = role(event.kind, event.size, names(leader) if leader else None)
    about = "; ".join(filter(None, ["" if event.kind == "personality" else kind, event.impression]))
    return f"{names(event.who)} ({about})" if about else names(event.who)


def phrase(event: Event, entry: Entry, names: Names) -> Told:
    """An event without its dice, or else in its usual sentence."""
    match event:
        case notes.NoteAttached():
            return f"On {quoted(event.on, names)}: {event.text}"
        case register.NoteTaken():
            return event.text
        case PlayerAway(next_session=True):
            # A recap tells this under the session that was then the next.
            return "Expected to be away", absent(Absence(event.who, event.played_by), names)
        case notes.NoteCompleted():
            text = note_text(names.view.entry(event.on))
            return f"Completed: “{text.removesuffix('.')}”." if text else ""
        case register.ReasonGiven():
            return sentences(entry.events, names)
        case register.EntryJudged():
            verbs = {"challenged": "challenges", "upheld": "upholds", "overturned": "overturns"}
            author = REFEREE.capitalize() if entry.head.author == REFEREE else entry.head.author
            text = f"{author} {verbs[event.status]} {quoted(event.on, names)}"
            return ended(f"{text}: {event.text}" if event.text else text)
        case register.RulingMade():
            on = f" on {quoted(event.on, names)}" if event.on else ""
            return ended(f"Ruling{on}: {event.text}")
        case EntryRevealed() | EntryConfided():
            secret = names.view.entry(event.on)
            return "" if secret.hidden else f"A secret comes out. {account(secret, names)}"
        case SecretShared():
            return f"(Told to {people(event.players, names)}.)" if event.players else ""
        case characters.CharacterAdded() | redacted.EntranceSeen():
            return f"Enter {newcomer(event, names)}."
        case rolls.CheckRolled() | redacted.CheckSeen():
            return _check(event, names)
        case characters.ImpressionMade():
            verb = "impresses" if event.remembered else "fails to impress"
            return f"{names(event.who)} {verb} {names(event.other)}."
        case characters.TroubleGained() | redacted.TroubleSeen():
            if entry.holds(characters.CharacterEliminated):
                return f"{names(event.who)} gains trouble."
            return f"{names(event.who)} gains trouble, and is {event.condition}."
        case characters.SwayRecovered():
            return _award(event, entry, names)
        case characters.CounterChanged():
            whose = possessive(names(event.who))
            was = event.value - event.change
            return f"{whose} {event.counter} goes from {was} to {event.value}."
        case characters.InfamyGained():
            verb = "gains" if event.change > 0 else "loses"
            return f"{names(event.who)} {verb} {abs(event.change)} infamy."
        case characters.FocusRegained():
            return f"{names(event.who)} regains focus."
        case characters.ScornTaken() if event.sway:
            return f"{names(event.who)} takes {event.scorn} scorn."
        case characters.ScornTaken() if not entry.holds(rolls.AttackLanded):
            return f"{names(event.who)} takes {event.scorn} scorn, and has no sway left."
        case characters.ScornTaken():
            return f"{names(event.who)} has no sway left."
        case rolls.AttackLanded(kind="threaten"):
            hurts = characters.ScornTaken, redacted.ScornSeen
            scorn = sum(other.scorn for other in entry.events if isinstance(other, hurts))
            effect = f"who takes {scorn} scorn" if scorn else "but deals no scorn"
            return f"{names(event.who)} threatens {names(event.other)}, {effect}."
        case rolls.AttackLanded(kind="convince" | "taunt"):
            return f"{names(event.who)} {event.kind}s {names(event.other)}."
        case rolls.AttackLanded(kind="deceive"):
            changes = entry.of(disputes.PlatformChanged)
            believed = f"{possessive(names(event.who))} lie is believed."
            return " ".join([believed, *(sentence(change, names) for change in changes)])
        case rolls.AttackStopped():
            return _stopped(event, entry, names)
        case disputes.DisputeEvent():
            return _in_a_dispute(event, entry, names)
    return tell(event, names)


def _check(check: rolls.CheckRolled | redacted.CheckSeen, names: Names) -> str:
    outcome = "succeeds" if check.success else "fails"
    if check.purpose != "check" or not check.text:
        return f"{doing(check, names)}, and {outcome}."
    against = f" against {names(check.other)}" if check.other else ""
    return f"{check.text[0].upper()}{check.text[1:]}: {names(check.who)} {outcome}{against}."


def _award(event: characters.SwayRecovered, entry: Entry, names: Names) -> str:
    """One sentence for all who share an award. It is given for the first, and "" for the others."""
    shares = entry.of(characters.SwayRecovered)
    if event != shares[0]:
        return ""
    who = people([share.who for share in shares], names)
    award = f"{event.ap} AP" if event.ap else "loyalty"
    return f"{who} {'gain' if len(shares) > 1 else 'gains'} {award}."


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
            return ""  # `scenes._win` tells it, with the winner's intent.
        case disputes.SideTaken(platform=0):
            return f"{names(event.who)} looks on."
        case disputes.SideTaken():
            return f"{names(event.who)} sides with {names.platform(event.dispute, event.platform)}."
        case disputes.PlatformStated():
            return f"A new platform is stated: {with_intent(event.name, event.intent)}."
        case disputes.JurorSeated():
            return f"{names(event.who)} joins the jury."
        case disputes.ClueEntered():
            side = names.platform(event.dispute, event.platform)
            return f"A clue is entered for {side}: {event.name}."
        case disputes.StanceTaken(stance="refuses", cause="choice"):
            binds = names.view.state.disputes[event.dispute].binds
            refuses = "refuses to take part after" if binds else "rejects the outcome of"
            return f"{names(event.who)} {refuses} {dispute}."
        case disputes.CourseSet():
            sworn = [stance.who for stance in entry.of(disputes.StanceTaken)]
            course = with_intent(dispute, event.intent)
            return f"{people(sworn, names)} {'swear' if sworn[1:] else 'swears'} to {course}."
        case disputes.CourseCompleted():
            record = names.view.state.disputes[event.dispute]
            intent = record.platforms[record.winner].intent if record.winner else ""
            said = sentence(event, names)
            return f"{said[:-1]} (“{intent}”)." if intent else said
    return tell(event, names)
