"""What the new wording of an entry takes over from the old: its dice, day, reason and more."""

import re

from msgspec.structs import replace

from tracker.domain.dice import Effect, Roll, parse_dice
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, LeakRefusal, Refusal
from tracker.domain.events import Event, subjects
from tracker.domain.events.disputes import CourseSet, DisputeOpened
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NOBODY, NOW, CharacterId
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.characters import Add
from tracker.domain.rules.checks import Checked, RollDice
from tracker.domain.rules.compound import Auto
from tracker.domain.rules.debate import Backlash
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter, SetDispute, SetPlatform
from tracker.domain.rules.register import StartSession
from tracker.reading.view import View
from tracker.recording.redecide import stored_command
from tracker.secrecy.audience import Readers
from tracker.secrecy.identities import OPEN, KnownIdentities
from tracker.secrecy.redact_errors import secret_refusal

_AMOUNTS = "scorn", "ap", "amount", "change", "points", "value"
"""The fields in which commands keep the one number that they are about."""


def carry_over(
    old: Command, new: Command, readers: Readers, identities: KnownIdentities, tied: bool
) -> Command:
    """Fill in what `new` leaves out. `readers` are those of the old entry."""
    new = _with_readers(new, readers)
    if _keeps_reason_hidden(old, new, readers, identities):
        _keep_reason(old, new)
    if isinstance(new, Add):
        return _entering_as(old, new)
    if isinstance(new, Auto) and any(_rolled(step) for step in _steps(old)):
        hint = "Name the roll, or put `auto` after the entry with --insert."
        raise Refusal("`auto` would roll that entry's dice again.", hint)
    if isinstance(old, StartSession) and isinstance(new, StartSession):
        new.date = new.date or old.date
    old = next((step for step in _steps(old) if _same_answer(step, new)), old)
    if tied and _same_answer(old, new) and hasattr(old, "answers") and hasattr(new, "answers"):
        new.answers = old.answers
    if not _rolled(new):
        _carry_dice(old, new, readers, identities)
    return new


def _can_hide(command: Command) -> bool:
    return "secret" in command.__struct_fields__


def _with_readers(new: Command, readers: Readers) -> Command:
    """The new wording, as secret as the old. Otherwise a roll could answer an ask in the open."""
    if readers is None or not _can_hide(new) or new.holds_secret():
        return new
    return replace(new, secret=not readers, to=[CharacterId(player) for player in sorted(readers)])


def _keeps_reason_hidden(
    old: Command, new: Command, readers: Readers, identities: KnownIdentities
) -> bool:
    """Whether `new` would show the old reason only to those who could already read it."""
    if readers is None and not old.because:
        return True
    if any(identities.has_secrets(who, NOW) for who in old.characters()):
        return _subject(old) == _subject(new)
    return readers is None or _can_hide(new)


def _subject(command: Command) -> object:
    """The parts of a command that decide how much players see of it, if it is about the hidden."""
    return type(command), command.characters(), getattr(command, "field", "")


def _keep_reason(old: Command, new: Command) -> None:
    if new.why or new.because:
        return
    if isinstance(new, SetCharacter | SetDispute | SetPlatform):
        new.because = "" if new.holds_secret() else old.because or old.why
    elif new.takes_reason and old.because:
        new.because = old.because
    else:
        new.why = old.why or old.because


def _carry_dice(old: Command, new: Command, readers: Readers, identities: KnownIdentities) -> None:
    """Give `new` the old dice. Secret ones go only to the same roll, or one that can be secret."""
    if readers is None or _can_hide(new) or _same_answer(old, new):
        _reuse_dice(old, new)
    if readers is None and _rolls_unseen(old, identities) and _rolls_openly(new, identities):
        raise LeakRefusal("Its dice are hidden, and that would show them.", "Give a roll.")


def _rolls_unseen(command: Command, identities: KnownIdentities) -> bool:
    roller = getattr(command, "actor" if isinstance(command, MakeAttack) else "who", NOBODY)
    rolls = isinstance(command, Checked | RollDice) and roller != NOBODY
    return rolls and identities.of(roller).scores_hidden


def _rolls_openly(command: Command, identities: KnownIdentities) -> bool:
    return _rolled(command) and not (command.holds_secret() or _rolls_unseen(command, identities))


def require_same_visibility(identities: KnownIdentities, old: Entry, events: list[Event]) -> None:
    """Refuse a fix that adds a mask or a secret, since that would outlast its undo."""
    identity = identities.of(old.number)
    place = old.place
    for event in events:
        match event:
            case VisibilityChanged(change="born", alias=alias):
                if identity.at(place) == "" or (identity.at(place) and not alias):
                    hint = "Give `conceal NAME`, with --known-as ALIAS if players have met them."
                    raise LeakRefusal("A fix does not make a character secret.", hint)
            case DisputeOpened() | CourseSet():
                among_secrets = any(identities.is_secret(who, place) for who in subjects(events))
                if identity != OPEN or (among_secrets and not identities.is_secret(old.number)):
                    hint = "Strike the entry, and put the new one after it with --insert."
                    raise LeakRefusal("A fix does not turn that into such a dispute.", hint)


def _entering_as(old: Command, new: Add) -> Add:
    """The new `add`, with the old reminder if it gives none. No preview would show its loss."""
    return replace(new, reminder=new.reminder or old.reminder) if isinstance(old, Add) else new


def _reuse_dice(old: Command, new: Command) -> None:
    match old, new:
        case Hit() as hit, Hit() as again:
            again.effect = hit.effect
        case (Checked() as one, Checked() as other) | (Backlash() as one, Backlash() as other):
            other.roll = one.roll
        case RollDice() as first, RollDice() as second if first.roll:
            was = parse_dice(first.dice)
            now = parse_dice(second.dice)
            if (was.count, was.sides) == (now.count, now.sides):
                second.roll = replace(first.roll, total=first.roll.total - was.plus + now.plus)


def _steps(command: Command) -> list[Command]:
    return list(command.steps) if isinstance(command, Auto) else [command]


def _rolled(command: Command) -> bool:
    return bool(getattr(command, "roll", None) or getattr(command, "effect", None))


def _same_answer(old: Command, new: Command) -> bool:
    same_people = all(
        getattr(old, field, 0) == getattr(new, field, 0) for field in ("who", "partner")
    )
    return type(old) is type(new) and same_people


def with_dice(entry: Entry, typed: str, view: View) -> Command:
    """An entry's stored command, with other dice. An error tells only what `view` shows."""
    command = stored_command(entry)
    if "answers" in command.__struct_fields__:
        command = replace(command, answers=0)  # `carry_over` ties it again.
    if "asked" in command.__struct_fields__:
        command = replace(command, asked=0)  # Deciding finds the ask again.
    try:
        match command:
            case Hit():
                return replace(command, effect=Effect.parse(typed))
            case Checked() | RollDice() | Backlash():
                return replace(command, roll=Roll.parse(typed))
        line = _with_amount(entry, command, typed, view) or view.entry(entry.number).head.line
        hint = f"Give the whole command, as in `fix {entry.number} {line}`."
        raise BadInput(f"Entry {entry.number} has no roll to replace.", hint)
    except BadInput as error:
        raise error if view.sees(entry.number) else secret_refusal() from None


def _with_amount(entry: Entry, command: Command, typed: str, view: View) -> str:
    """The command's line with a typed number for its amount, if it has one and hides nothing."""
    field = next((name for name in _AMOUNTS if type(getattr(command, name, None)) is int), "")
    is_open = all(
        view.state.cast.find(who) and not view.scores_hidden(who) for who in command.characters()
    )
    is_amount = field and getattr(command, "field", "") != "follows"
    if not (is_amount and is_open and re.fullmatch(r"[0-9]{1,9}", typed)):
        return ""
    # `counter Bob coin -2` was a loss, and most likely still is.
    amount = -int(typed) if getattr(command, field) < 0 else int(typed)
    return view.spell(replace(command, **{field: amount}, why="", because=""), entry.place)
