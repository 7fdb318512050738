"""Events and records, cut down to what players may know of the characters in them."""

from msgspec.structs import replace

from projections.models.source import SEEN_BY_ALL
from tracker.domain.events import Event, characters, redacted, register, rolls
from tracker.domain.events.disputes import DisputeHeld
from tracker.domain.events.secrets import VeilChanged
from tracker.domain.records import BROKEN, Character, Owed
from tracker.secrecy.identities import KnownIdentities

_VISIBLE_CHANGES = (
    characters.MemberPromoted,
    characters.HurtTallied,
    characters.CharacterEliminated,
    characters.CharacterRetired,
    characters.ReminderGiven,
)


def concerned(event: Event) -> list[int]:
    """The characters and the dispute that an event is about."""
    return [subject for subject in event.concerns() if subject > 0]


def redact_events(identities: KnownIdentities, events: list[Event], place: int) -> list[Event]:
    """What is left of an entry's events. Nothing is, if all that it did is secret."""
    onstage = [e for e in events if not any(identities.is_secret(s, place) for s in concerned(e))]
    done = (event for event in onstage if not isinstance(event, DisputeHeld))
    if len(onstage) < len(events) and not any(map(concerned, done)):
        return []
    if not any(identities.is_veiled(subject, place) for e in onstage for subject in concerned(e)):
        return onstage
    seen = [glimpse for e in onstage if (glimpse := _seen(identities, e, place, events))]
    return seen if any(map(concerned, seen)) else []


def _seen(
    identities: KnownIdentities, event: Event, place: int, among: list[Event]
) -> Event | None:
    match event:
        case VeilChanged():
            return event if _announces(identities, event) else None
        case register.ReasonGiven() | rolls.ReadingApplied(key="ties" | "focus"):
            return None
        case characters.CharacterRenamed():
            return event if identities.of(event.who).at(place) == "" else None
        case characters.CharacterAdded():
            identity = identities.of(event.who)
            name = identity.first_known(place) or event.name
            if not identity.scores_hidden:
                return replace(event, name=name)
            return redacted.EntranceSeen(event.who, name, event.kind, event.size, event.impression)
        case rolls.OwedEvent():
            return replace(event, owed=redact_owed(identities, event.owed))
        case characters.SheetEvent() | rolls.CheckRolled() | rolls.DiceRolled():
            return _glimpse(event, among) if identities.of(event.who).scores_hidden else event
    return event


def _announces(identities: KnownIdentities, event: VeilChanged) -> bool:
    if event.change == "revealed":
        return (event.entry, event.alias) in identities.of(event.who).steps
    return event.change not in ("born", "concealed")


def _glimpse(event: Event, among: list[Event]) -> Event | None:
    match event:
        case rolls.CheckRolled():
            margins = (e.attack.margin for e in among if isinstance(e, rolls.AttackSucceeded))
            outcome = event.purpose, event.success, next(margins, None)
            where = event.other, event.dispute, event.platform
            return redacted.CheckSeen(event.who, *outcome, *where, event.text)
        case rolls.DiceRolled():
            return redacted.RollSeen(event.who, event.text)
        case characters.ScornTaken():
            return redacted.ScornSeen(event.who, event.scorn, event.other)
        case characters.TroubleGained():
            return redacted.TroubleSeen(event.who, event.condition)
        case characters.FocusRegained():
            return redacted.FocusSeen(event.who)
        case characters.FieldSet():
            return event if event.field in SEEN_BY_ALL else None
    return event if isinstance(event, _VISIBLE_CHANGES) else None


def redact_owed(identities: KnownIdentities, owed: Owed) -> Owed:
    return replace(owed, margin=0) if identities.of(owed.debtor).scores_hidden else owed


def redact_character(
    identities: KnownIdentities, character: Character, place: int, scores: bool
) -> Character:
    """A character who is on stage. With `scores`, hidden ones are left in."""
    identity, leader = identities.of(character.id), character.follows
    name = identity.at(place) or character.name
    if scores or not identity.scores_hidden:
        return replace(
            character, name=name, follows=leader * (not identities.is_secret(leader, place))
        )
    return Character(
        id=character.id,
        name=name,
        influence=0,
        sway=0,
        languages=[],
        kind=character.kind,
        size=character.size,
        impression=character.impression,
        reminder_entry=character.reminder_entry,
        trouble=min(character.trouble, BROKEN),
        eliminated=character.eliminated,
        retired=character.retired,
        last_reckoning=character.last_reckoning,
    )
