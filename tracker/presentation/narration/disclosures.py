"""Reveals and conceals, and the public forms of events, in sentences."""

from tracker.domain.events import Event, redacted
from tracker.domain.events import secrets as e
from tracker.domain.events.base import can_be_secret
from tracker.presentation.narration import rolls
from tracker.presentation.narration.characters import role
from tracker.presentation.narration.names import Names
from tracker.presentation.page import plain


def tell(event: Event, names: Names) -> str | None:
    match event:
        case e.EntryRevealed():
            return f"Entry #{event.on} is revealed."
        case e.EntryConcealed():
            concealed = names.view.entry(event.on)
            changed_the_game = not can_be_secret(*concealed.events)
            is_play = changed_the_game and not (concealed.undone or concealed.is_correction)
            if is_play or concealed.struck:
                return f"Any reason or reminder in entry #{event.on} is made secret."
            return f"Entry #{event.on} is made secret."
        case e.EntryConfided():
            return f"Entry #{event.on} is shown in confidence."
        case e.SecretShared(players=[]):
            return "Told in confidence."
        case e.SecretShared():
            return f"Told to {plain([names(player) for player in event.players])}."
        case e.VisibilityChanged():
            return _visibility(event, names)
        case redacted.RedactedEvent():
            return _redacted(event, names)
    return None


def _visibility(event: e.VisibilityChanged, names: Names) -> str:
    who = names(event.who) if event.who else ""
    match event.change:
        case "scores concealed" | "scores revealed":
            whose = f"The scores of {who or 'every denizen'}"
            return f"{whose} are {'hidden' if event.change == 'scores concealed' else 'public'}."
        case "born" | "concealed":
            known = f"know {who} only as {event.alias}" if event.alias else f"do not know of {who}"
            return f"Players {known}."
    was = names.view.mask(event.who, event.entry - 1)
    if event.alias and was is not None:
        return f"{was} now goes by {event.alias}."
    if was is None:
        alias = "" if event.alias in ("", who) else f" as {event.alias}"
        return f"{who} steps on stage{alias}."
    return f"{was} is unmasked: it is {who}."


def _redacted(event: redacted.RedactedEvent, names: Names) -> str | None:
    who = names(event.who)
    match event:
        case redacted.EntranceSeen():
            return f"{event.name} enters as a {role(event.kind, event.size)}."
        case redacted.CheckSeen():
            margin = "" if event.margin is None else f", at margin {event.margin}"
            outcome = "Success" if event.success else "Failure"
            return f"{rolls.doing(event, names)}. {outcome}{margin}."
        case redacted.RollSeen():
            reason = f" for {event.text}" if event.text else ""
            return f"{who} rolls behind the screen{reason}."
        case redacted.ScornSeen():
            return f"{who} takes {event.scorn} scorn."
        case redacted.TroubleSeen():
            return f"{who} gains trouble, and is {event.condition}."
        case redacted.FocusSeen():
            return f"{who} regains focus."
    return None
