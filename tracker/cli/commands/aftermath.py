"""Who is bound by a win, and until when."""

from typing import Any

from tracker.cli.arguments import CHECK, DISPUTE, NEW_NAME, TEXT, WHO
from tracker.cli.commands.naming import CHARACTERS, Several, everyone
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain.ids import CharacterId, DisputeId
from tracker.domain.rules.commitments import Bind, Choose, Complete, Damage
from tracker.domain.rules.draft import Command
from tracker.domain.rules.reckoning import Resolve
from tracker.language.params import Argument, Option, choice


@records("resolve Crew 12", WHO, *CHECK)
def resolve(_: Request, who: CharacterId, **check: Any) -> Command:
    """Make the oldest resolve check that is owed."""
    return Resolve(who, **check)


@records("choose Orrin refuse", WHO, Argument("course", choice(("follow", "refuse"))))
def choose(_: Request, who: CharacterId, course: str) -> Command:
    """Follow the winning platform, or refuse to."""
    return Choose(who, course == "follow")


@records("damage Crew", WHO)
def damage(_: Request, who: CharacterId) -> Command:
    """Record damage, which ends every commitment."""
    return Damage(who)


@records(
    'bind oath Mara Pete --intent "Find the heir"',
    Argument("course", NEW_NAME, "COURSE"),
    Argument("who", CHARACTERS, takes="many"),
    Option("--intent", TEXT, "What they are bound to do."),
)
def bind(request: Request, course: str, who: Several, intent: str = "") -> Command:
    """Record a commitment with no dispute behind it.

    `complete COURSE` ends it.
    """
    return Bind(course, everyone(request, who), intent)


@records("complete mutiny", Argument("dispute", DISPUTE))
def complete(_: Request, dispute: DisputeId) -> Command:
    """Mark a course as done, which frees its followers."""
    return Complete(dispute)
