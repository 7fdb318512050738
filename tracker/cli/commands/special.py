"""What only arguments, debates and trials have."""

from typing import Any

from tracker.cli.arguments import CHECK, CLUE, NEW_NAME, PLATFORM, ROLL, WHO
from tracker.cli.commands.naming import NAME_OR_ROLL, up, with_roll
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain.ids import CharacterId, ClueId, PlatformId
from tracker.domain.records import SKILLS
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.debate import Backlash, NameSpeaker
from tracker.domain.rules.draft import Command
from tracker.domain.rules.trial import EnterClue, ExposeFraud
from tracker.language.params import Argument, Option, choice


@records(
    "argue Pete 8",
    Argument("who", NAME_OR_ROLL, optional=True),
    *CHECK,
    Option("--skill", choice(SKILLS), "Negotiate by default."),
)
def argue(request: Request, who: CharacterId | str = "", **check: Any) -> Command:
    """Make a check in an argument."""
    if isinstance(who, str):
        return Argue(up(request, "NAME"), **with_roll(who, check))
    return Argue(who, **check)


@records("speaker Mara", WHO)
def speaker(_: Request, who: CharacterId) -> Command:
    """Name a side's speaker for this round of a debate."""
    return NameSpeaker(who)


@records(
    "backlash 4",
    Argument("roll", ROLL, "FACE", optional=True),
    Option("--for platform", PLATFORM, "Which opponent gains, if there are several."),
)
def backlash(_: Request, **given: Any) -> Command:
    """Roll the oldest backlash owed in a debate."""
    return Backlash(**given)


@records(
    "clue guilty ledger", Argument("platform", PLATFORM), Argument("name", NEW_NAME, takes="joined")
)
def clue(_: Request, platform: PlatformId, name: str) -> Command:
    """Enter a clue for one side of a trial."""
    return EnterClue(platform, name)


@records("fraud ledger", Argument("clue", CLUE, takes="joined"))
def fraud(_: Request, clue: ClueId) -> Command:
    """Expose a clue as a fraud."""
    return ExposeFraud(clue)
