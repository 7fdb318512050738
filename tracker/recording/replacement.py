"""What the new wording of an entry takes over from the old: its dice, its day, what it answered."""

from msgspec.structs import replace

from tracker.domain.dice import parse_dice
from tracker.domain.errors import Refusal
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.auto import Auto
from tracker.domain.rules.checks import Checked, RollDice
from tracker.domain.rules.debate import Backlash
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import StartSession


def carry_over(old: Command, new: Command, secret: bool, tied: bool) -> None:
    """Fill in what `new` leaves out. Secret dice go only to a command that can hide them."""
    if isinstance(new, Auto) and any(_rolled(step) for step in _steps(old)):
        hint = "Name the roll, or put `auto` after the entry with --insert."
        raise Refusal("`auto` would roll that entry's dice again.", hint)
    if isinstance(old, StartSession) and isinstance(new, StartSession):
        new.date = new.date or old.date
    old = next((step for step in _steps(old) if _same_answer(step, new)), old)
    if tied and _same_answer(old, new) and hasattr(old, "answers") and hasattr(new, "answers"):
        new.answers = old.answers
    if not _rolled(new) and (hasattr(new, "secret") or not secret):
        _reuse_dice(old, new)


def _reuse_dice(old: Command, new: Command) -> None:
    match old, new:
        case Hit() as hit, Hit() as again:
            again.effect = hit.effect
        case (Checked() as one, Checked() as other) | (Backlash() as one, Backlash() as other):
            other.roll = one.roll
        case RollDice() as first, RollDice() as second if first.roll:
            was, now = parse_dice(first.dice), parse_dice(second.dice)
            if (was.count, was.sides) == (now.count, now.sides):
                second.roll = replace(first.roll, total=first.roll.total - was.plus + now.plus)


def _steps(command: Command) -> list[Command]:
    return list(command.steps) if isinstance(command, Auto) else [command]


def _rolled(command: Command) -> bool:
    return bool(getattr(command, "roll", None) or getattr(command, "effect", None))


def _same_answer(old: Command, new: Command) -> bool:
    same_people = all(getattr(old, f, 0) == getattr(new, f, 0) for f in ("who", "partner"))
    return type(old) is type(new) and same_people
