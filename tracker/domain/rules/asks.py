"""Rolls that the referee asks for: asking, and telling which asked roll a command makes.

The rules judge such a roll when it is asked for. After that it is owed, so nothing forbids it.
"""

from typing import Annotated

from msgspec.structs import replace

from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.events.asks import AskedRollMade, RollAsked, RollNotAsked
from tracker.domain.ids import NOBODY
from tracker.domain.names import normalise
from tracker.domain.records import AskedRoll, Owed
from tracker.domain.rules.checks import Check, RollDice
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.rules.scorn import Court, Impress
from tracker.domain.state import State
from tracker.domain.values import SOME

Askable = Check | RollDice | Impress | Court


def as_asked(roll: Askable) -> AskedRoll:
    """All that a command says of a roll, but who makes it and what the dice show."""
    if isinstance(roll, RollDice):
        return AskedRoll("roll", dice=roll.dice, text=roll.text)
    match roll:
        case Check():
            asked = AskedRoll("check", roll.against, roll.score, text=roll.text)
        case Impress():
            asked = AskedRoll("impress", roll.audience)
        case Court():
            asked = AskedRoll("court", roll.partner)
    return replace(asked, bonus=list(roll.bonus), penalty=list(roll.penalty))


def asked_command(owed: Owed) -> Askable:
    """The command, without dice, that makes an asked roll."""
    who = owed.character
    asked = owed.asked
    assert asked
    command: Check | Impress | Court
    match asked.verb:
        case "roll":
            return RollDice(who, asked.dice, text=asked.text)
        case "check":
            command = Check(who, asked.score, asked.other, asked.text)
        case "impress":
            command = Impress(who, asked.other)
        case "court":
            command = Court(who, asked.other)
    return replace(command, bonus=list(asked.bonus), penalty=list(asked.penalty))


class Ask(Command, tag="ask"):
    """Asks for one roll of several characters: the `rolls` differ only in who makes them.

    Whoever cannot make it is left out, and it is refused only if nobody can.
    """

    rolls: Annotated[list[Askable], SOME]

    def check(self) -> None:
        for roll in self.rolls:
            if self.to or roll.holds_secret():
                hint = "Leave out --ask, and make it for them."
                raise BadInput("A roll that is asked for cannot be secret.", hint)
            if roll.roll:
                raise BadInput("A roll that is asked for takes no dice.", "Leave out one of them.")
            if not roll.who:
                raise BadInput("Nobody is asked.", "Name who rolls, or `players`.")
            if roll.force or roll.why or roll.because:
                raise BadInput("A reason belongs to the whole entry.", "Give it to `Ask`.")
            if as_asked(roll) != as_asked(self.rolls[0]):
                raise BadInput("Those rolls are not alike.", "Ask for them one by one.")

    def decide(self, draft: Draft) -> None:
        refusals = {}
        rolls = {roll.who: roll for roll in self.rolls}
        for who, roll in rolls.items():
            try:
                asked = _allowed(draft, roll)
            except TrackerError as refusal:
                refusals[who] = refusal
            else:
                draft.emit(RollAsked(Owed(draft.number, draft.place, "asked", who, asked=asked)))
        if len(refusals) == len(rolls):
            raise next(iter(refusals.values()))
        for who in refusals:
            draft.emit(RollNotAsked(who))


def _allowed(draft: Draft, roll: Askable) -> AskedRoll:
    """The roll as it will be owed, if the rules would let it be made now."""
    who = draft.in_play(roll.who)
    asked = as_asked(roll)
    if isinstance(roll, RollDice):
        return asked
    attempt = roll.attempt(draft)
    if isinstance(roll, Check):
        return replace(asked, score=attempt.score)
    invited = isinstance(roll, Court) and any(roll.invitations(draft.state))
    if invited or ask_paid_by(draft.state, roll):
        raise Refusal(f"{who.name} owes that roll already.", "`status` lists what is owed.")
    return asked


def decide_roll(draft: Draft, command: Askable) -> None:
    """Decide a roll. One that was asked for takes its options from the ask, and pays it.

    An old entry pays only the ask that it paid before. So it follows a fix of that ask, and no
    fix turns a roll that was concealed into a public answer.
    """
    find = ask_paid_by if draft.roller else _paid_before
    owed = find(draft.state, command)
    command.asked = owed.entry if owed else 0
    if not owed:
        command.decide(draft)
        return
    made = _with_options(command, asked_command(owed))
    with draft.forbidding_nothing():
        made.decide(draft)
    draft.emit(AskedRollMade(owed))
    _write_back(command, made)


def ask_paid_by(state: State, command: Askable) -> Owed | None:
    """The oldest ask that a command repeats or, failing that, only leaves options out of."""
    if command.holds_secret() or not command.who:
        return None
    given = as_asked(command)
    abridged = None
    for owed in state.owing("asked", command.who):
        asked = owed.asked
        if asked and _what(asked) == _what(given):
            if (given.other, normalise(given.text)) == (asked.other, normalise(asked.text)):
                return owed
            same_text = normalise(given.text) in ("", normalise(asked.text))
            if same_text and given.other in (NOBODY, asked.other):
                abridged = abridged or owed
    return abridged


def _what(roll: AskedRoll) -> tuple[str, str, str]:
    return roll.verb, normalise(str(roll.score)), roll.dice


def _paid_before(state: State, command: Askable) -> Owed | None:
    if not command.asked:
        return None
    owed = answered(state.owing("asked", command.who), command.asked)
    given = as_asked(command)
    if owed and owed.asked and (owed.asked.verb, owed.asked.dice) != (given.verb, given.dice):
        raise Refusal(f"Entry {owed.entry} now asks for another kind of roll.")
    return owed


def _with_options(command: Askable, asked: Askable) -> Askable:
    """The asked roll, with the dice of the command that makes it and any further modifiers."""
    asked.roll = command.roll
    if not (isinstance(command, RollDice) or isinstance(asked, RollDice)):
        command.bonus = _without(command.bonus, asked.bonus)
        command.penalty = _without(command.penalty, asked.penalty)
        asked.bonus += command.bonus
        asked.penalty += command.penalty
    if isinstance(command, Court) and isinstance(asked, Court):
        asked.answers = command.answers if command.partner == asked.partner else 0
    return asked


def _without(reasons: list[str], repeated: list[str]) -> list[str]:
    return [reason for reason in reasons if normalise(reason) not in map(normalise, repeated)]


def _write_back(command: Askable, made: Askable) -> None:
    """Copy what was rolled into the command to be stored, but not the ask's modifiers."""
    for field in made.__struct_fields__:
        if field not in (*Command.__struct_fields__, "bonus", "penalty", "asked"):
            setattr(command, field, getattr(made, field))
