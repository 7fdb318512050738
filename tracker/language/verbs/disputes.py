"""Opening and running a dispute, and who is bound after a win."""

from collections.abc import Iterator
from typing import Any, get_args

from tracker.domain import values
from tracker.domain.errors import BadInput
from tracker.domain.ids import CharacterId, DisputeId, annotations
from tracker.domain.records import Property, Terms
from tracker.domain.rules import disputes as rules
from tracker.domain.rules.commitments import Bind, Choose, ChooseAfter, Complete, Damage
from tracker.domain.rules.compound import JoinTogether, Together
from tracker.domain.rules.draft import Command
from tracker.domain.rules.kinds import ORDINARY, every_kind
from tracker.domain.rules.platforms import StatePlatform, Steal
from tracker.domain.rules.reckoning import ResetTarget, Resolve
from tracker.domain.rules.register import CompleteNotes
from tracker.domain.rules.turns import EndRound
from tracker.language import arguments as arg
from tracker.language.arguments import CHECK, SEVERAL, WHO, Context, NameLookup
from tracker.language.params import Argument, Option, choice, literal, mapped
from tracker.language.verb import Given, Verb

_DISPUTE = Argument("dispute", arg.DISPUTE)
_CHOICE = mapped({"follow": True, "refuse": False})
_SPECIAL = [kind for kind in every_kind() if kind.can_be_opened and kind is not ORDINARY]
_TERMS = {term.option: term for kind in _SPECIAL for term in kind.terms}


def _kind_options() -> Iterator[Option]:
    for kind in _SPECIAL:
        if kind.name not in _TERMS:
            yield Option(f"--{kind.name}", None, kind.help)
    for option, term in _TERMS.items():
        shape = annotations(Terms)[term.field]
        several = shape == list[CharacterId]
        value = arg.CHARACTER if several or shape is CharacterId else arg.TEXT
        yield Option(f"--{option}", value, term.help, multiple=several)


def _dispute(_: Context, **given: Any) -> Command:
    kinds = [kind.name for kind in _SPECIAL if kind.name in given] or [ORDINARY.name]
    if len(kinds) > 1:
        raise BadInput(f"A dispute cannot be both {kinds[0]} and {kinds[1]}.", "Choose one.")
    terms = {term.field: given.pop(option) for option, term in _TERMS.items() if option in given}
    given.pop(kinds[0], None)
    return rules.Open(kind=kinds[0], terms=Terms(**terms) if terms else None, **given)


def _unbuild_dispute(opening: rules.Open, _: NameLookup) -> Given:
    terms = opening.terms or Terms()
    options = {option: getattr(terms, term.field) for option, term in _TERMS.items()}
    return {opening.kind: True} | options


def _platform(_: Context, **given: Any) -> Command:
    properties = [name for name in get_args(Property) if given.pop(name, False)]
    return StatePlatform(properties=properties, **given)


def _complete(_: Context, dispute: list[int]) -> Command:
    entries = [-subject for subject in dispute if subject < 0]
    courses: list[Any] = [Complete(DisputeId(subject)) for subject in dispute if subject > 0]
    if entries and courses:
        raise BadInput("That mixes notes and courses.", "Complete them in two commands.")
    if entries:
        return CompleteNotes(entries)
    return Together(courses) if len(courses) > 1 else Complete(DisputeId(dispute[0]))


def _unbuild_complete(command: Command, _: NameLookup) -> Given:
    if isinstance(command, CompleteNotes):
        return {"dispute": [-entry for entry in command.entries]}
    return {}


def _choose(_: Context, **given: Any) -> Command:
    return ChooseAfter(**given) if "after" in given else Choose(**given)


DISPUTES = [
    Verb(
        "dispute mutiny Mara Pete Orrin Crew --intoxicants",
        "Open a dispute, and put any other on hold.",
        rules.Open,
        Argument("name", arg.NEW_NAME),
        Argument("present", arg.CHARACTERS, "PRESENT", takes="many"),
        Option("--intoxicants", None, "There is drink about."),
        Option("--threshold", arg.NUMBER, "The most tension that it bears."),
        Option("--target", arg.POSITIVE, "The sway that wins it, in place of the count."),
        *_kind_options(),
        build=_dispute,
        unbuild=_unbuild_dispute,
    ),
    Verb(
        'platform home Mara Pete --radical --intent "Run for harbour"',
        "State a platform, with its supporters.",
        StatePlatform,
        Argument("name", arg.NEW_NAME),
        Argument("supporters", arg.CHARACTERS, "SUPPORTER", takes="many"),
        Option("--conventional", None, "A bonus while the highest status present supports it."),
        Option("--radical", None, "Harder to defend against when there is drink."),
        Option("--questionable", None, "A penalty for its supporters."),
        Option("--intent", arg.TEXT, "What it wants done."),
        build=_platform,
        unbuild=lambda stated, _: dict.fromkeys(stated.properties, True),
    ),
    Verb(
        "join Crew home",
        "Support a platform or, with one name alone, observe.",
        (rules.Join, JoinTogether),
        Argument("who", arg.CHARACTERS.also_offering(arg.PLATFORM), takes="many"),
        Argument("platform", arg.PLATFORM, optional=True),
        several=True,
    ),
    Verb("leave Pete", "Walk out of the dispute.", rules.Leave, WHO),
    Verb(
        "steal raft conventional",
        "Have a late platform take a property from the others.",
        Steal,
        Argument("platform", arg.PLATFORM),
        Argument("properties", choice(("conventional", "radical")), takes="many"),
    ),
    Verb(
        "round",
        "End the round. Every fifth ends the exchange. With an order, a round ends by itself when "
        "all have acted.",
        EndRound,
    ),
    Verb("exchange", "End the round and the exchange now.", EndRound, fixed={"exchange": True}),
    Verb("interference Pete", "Record interference, which raises tension.", rules.Interfere, WHO),
    Verb(
        "tension 2 --by Pete a thrown tankard",
        "Add tension, or take some away.",
        rules.CallTension,
        Argument("points", literal("N", values.tension, sample="1")),
        Argument("text", arg.TEXT, takes="text", optional=True),
        Option(
            "--by who", arg.CHARACTER, "Who caused it. In a debate, their side owes the backlash."
        ),
    ),
    Verb(
        "target 6",
        "Set the reckoning target, or count it again.",
        ResetTarget,
        Argument("target", arg.POSITIVE, optional=True),
    ),
    Verb(
        "close",
        "End a dispute with no winner. Without a name, it is the current one.",
        rules.Close,
        Argument("dispute", arg.DISPUTE, optional=True),
    ),
    Verb("resume mutiny", "Go back to a dispute on hold or adjourned.", rules.Resume, _DISPUTE),
]

AFTERMATH = [
    Verb("resolve Crew 12", "Make the oldest resolve check that is owed.", Resolve, WHO, *CHECK),
    Verb(
        "choose Orrin refuse",
        "Follow the winning platform, or refuse to.",
        (Choose, ChooseAfter),
        Argument("who", arg.CHARACTERS.also_offering(_CHOICE), takes="many"),
        Argument("follow", _CHOICE),
        Option("--after", arg.DISPUTE, "Which win it is about, if several choices are open."),
        several=True,
        build=_choose,
    ),
    Verb(
        "damage Crew",
        "Record damage, which ends any commitment but an oath. Keep its amount in a `counter`.",
        Damage,
        WHO,
    ),
    Verb(
        'bind oath Mara Pete --intent "Find the heir"',
        "Record a commitment with no dispute behind it. `complete COURSE` ends it.",
        Bind,
        Argument("course", arg.NEW_NAME, "COURSE"),
        SEVERAL,
        Option("--intent", arg.TEXT, "What they are bound to do."),
    ),
    Verb(
        "complete mutiny",
        "Mark open notes as done, or a course, which frees its followers.",
        (Complete, CompleteNotes),
        Argument("dispute", arg.COURSE_OR_NOTE, "ENTRY|COURSE", takes="many"),
        build=_complete,
        unbuild=_unbuild_complete,
    ),
]
