"""Detects an entry in which a secret character would change something that players see."""

from tracker.domain.events import Event, asks, characters, disputes, rolls, turns
from tracker.domain.events.base import can_be_secret
from tracker.domain.rules.compound import Auto
from tracker.domain.rules.draft import Command
from tracker.secrecy.identities import OPENINGS, KnownIdentities, concerned


def crosses_over(
    identities: KnownIdentities, command: Command, events: list[Event], place: int
) -> bool:
    """Whether what is secret in a command would change anything public."""
    if not identities.any_secret:
        return False
    if isinstance(command, Auto):
        return mixes(identities, events, place, named=False, separable=True)
    named = any(identities.is_secret(who, place) for who in command.characters())
    return mixes(identities, events, place, named)


def mixes(
    identities: KnownIdentities,
    events: list[Event],
    place: int,
    named: bool,
    separable: bool = False,
) -> bool:
    """Whether the secret events among these change anything public.

    All of them count as secret if the command `named` a secret character or, unless they are
    `separable`, if the first event about anyone is about one.
    """
    secret = {subject for subject in concerned(*events) if identities.is_secret(subject, place)}
    if named:
        secret.update(event.dispute for event in events if isinstance(event, OPENINGS))
    elif not secret:
        return False

    def touches(event: Event) -> bool:
        return not secret.isdisjoint(concerned(event))

    def harmless(event: Event) -> bool:
        if isinstance(event, turns.OrderEvent | asks.RollAsked):
            return False
        if isinstance(event, characters.SheetEvent):
            return event.who in secret
        if isinstance(event, disputes.SideTaken) or _is_new_commitment(event):
            return secret.issuperset(concerned(event))
        if isinstance(event, disputes.DisputeEvent | rolls.OwedEvent) and event.dispute:
            return event.dispute in secret
        ends = isinstance(event, rolls.AttackEnded) and touches(event)
        return ends or can_be_secret(event) or secret.issuperset(concerned(event))

    own = [e for e in events if concerned(e) and not isinstance(e, disputes.DisputeHeld)]
    whole = named or (not separable and bool(own) and touches(own[0]))
    return not all(harmless(event) for event in events if whole or touches(event))


def _is_new_commitment(event: Event) -> bool:
    """Whether an event makes a new commitment. One that a promoted member inherits is not new."""
    if isinstance(event, disputes.CommitmentInherited):
        return False
    return isinstance(event, disputes.StanceTaken) and event.stance != "free"
