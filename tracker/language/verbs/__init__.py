"""Every verb that records an entry, and spelling a command with them."""

from functools import cache

from tracker.domain.events.entries import EntryFixed
from tracker.domain.rules.compound import Together, UpdateCast
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Lose, ReportRescue, Withhold
from tracker.language.arguments import NameLookup
from tracker.language.verb import Verb
from tracker.language.verbs import (
    attacks,
    attendance,
    characters,
    disputes,
    register,
    rolls,
    secrets,
)
from tracker.language.words import spelled

FAMILIES = {
    "Sessions and notes": [*register.SESSIONS, attendance.AWAY],
    "Characters": characters.CHARACTERS,
    "Who knows what": secrets.SECRETS,
    "Rolls and scorn": rolls.ROLLS,
    "Disputes": disputes.DISPUTES,
    "Turns": attacks.TURNS,
    "Attacks": attacks.ATTACKS,
    "Arguments, debates and trials": attacks.SPECIAL,
    "After a win": disputes.AFTERMATH,
    "Rulings": register.RULINGS,
}
"""The verbs under their headings in the help."""

VERBS = [verb for family in FAMILIES.values() for verb in family]


def spell_fix(fix: EntryFixed) -> str:
    """The line that gives a fix, up to its command."""
    action = {"strike": " --strike", "insert": " --insert"}.get(fix.action, "")
    reason = f" --reason {spelled(fix.text)}" if fix.text else ""
    return f"fix {fix.on} --yes{reason}{action}"


@cache
def _verbs_giving(kind: type[Command]) -> list[Verb]:
    """The verbs that can give this kind of command, those that fix the most fields first.

    So `loyalty`, which is `ap` with the amount fixed, is tried before `ap`.
    """
    verbs = [verb for verb in VERBS if issubclass(kind, verb.commands)]
    return sorted(verbs, key=lambda verb: len(verb.fixed), reverse=True)


def spell(command: Command, names: NameLookup) -> str:
    """The line that gives a command, without any reminder or dice that the tool rolled."""
    if isinstance(command, UpdateCast):
        return "import … --update"
    if isinstance(command, Lose | ReportRescue | Withhold):
        return "restore --rescue …"
    first = command.steps[0] if isinstance(command, Together) else command
    for verb in _verbs_giving(type(first)):
        if line := verb.line(command, names):
            return line
    raise NotImplementedError(f"No verb gives {type(command).__name__}.")
