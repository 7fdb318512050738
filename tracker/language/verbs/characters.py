"""Adding and changing characters, and `set`."""

from typing import Any

from tracker.domain import fields, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import CharacterId, DisputeId, PlatformId
from tracker.domain.names import normalise
from tracker.domain.records import CHARACTER_KINDS, SKILLS
from tracker.domain.rules import characters as rules
from tracker.domain.rules.disclosures import AddUnseen
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter, SetDispute, SetPlatform
from tracker.language import arguments as arg
from tracker.language.arguments import SEVERAL, WHO, Context, NameLookup
from tracker.language.binding import HIDDEN
from tracker.language.params import Argument, Option, Value, choice, list_of, literal, mapped
from tracker.language.verb import Given, Verb
from tracker.language.words import spelled
from tracker.secrecy.audience import TABLE

_SETTABLE = fields.SETTABLE_CHARACTER | fields.SETTABLE_DISPUTE | fields.SETTABLE_PLATFORM
_LANGUAGES = list_of("LANGUAGE", values.languages)


def _add(_: Context, no_grit: bool = False, secret: bool = False, **given: Any) -> Command:
    if secret and "known_as" in given:
        raise BadInput("A secret character has no name yet.", "Give --secret or --known-as.")
    skills = {skill: given.pop(skill) for skill in SKILLS if skill in given}
    add = AddUnseen if secret or "known_as" in given else rules.Add
    return add(skills=skills, grit=False if no_grit else None, **given)


def _unbuild_add(add: rules.Add, _: NameLookup) -> Given:
    secret = isinstance(add, AddUnseen) and not add.known_as
    return {**add.skills, "no_grit": add.grit is False, "secret": secret}


def _set(context: Context, subject: arg.Subject, field: str, typed: str) -> Command:
    if subject.platform:
        ids = DisputeId(subject.id), PlatformId(subject.platform)
        return SetPlatform(*ids, *_parsed(fields.SETTABLE_PLATFORM, field, typed))
    if not (character := context.state.cast.find(subject.id)):
        return SetDispute(DisputeId(subject.id), *_parsed(fields.SETTABLE_DISPUTE, field, typed))
    if context.state.cast.counter_called(character, field):
        return rules.Count(character.id, field, arg.SIGNED.read(context, typed))
    if (derived := normalise(field)) in ("control", "wit"):
        raise BadInput(f"{derived.capitalize()} follows from influence.", "Set that instead.")
    field, value = _parsed(fields.SETTABLE_CHARACTER, field, typed)
    if field == "reminder":
        context.line = f"set {spelled(character.name)} reminder {HIDDEN}"
    elif field == "follows":
        value = arg.CHARACTER.read(context, value)
    return SetCharacter(character.id, field, value)


def _parsed(settable: dict[str, fields.Parser], typed_field: str, typed: str) -> tuple[Any, Any]:
    field = values.one_of(typed_field, settable)
    return field, settable[field](typed)


def _unbuild_set(command: Command, names: NameLookup) -> Given | None:
    match command:
        case rules.Count(who, counter, amount) if _needs_set(command):
            return {"subject": arg.Subject(who), "field": counter, "typed": amount}
        case SetCharacter(who, "reminder"):
            return {"subject": arg.Subject(who), "typed": HIDDEN}
        case SetCharacter(who, "follows", int(leader)):
            return {"subject": arg.Subject(who), "typed": names(leader)}
        case SetCharacter(subject, _, value) | SetDispute(subject, _, value):
            return {"subject": arg.Subject(subject), "typed": fields.as_typed(value)}
        case SetPlatform(dispute, platform, _, value):
            return {"subject": arg.Subject(dispute, platform), "typed": fields.as_typed(value)}
    return None


def _needs_set(count: rules.Count) -> bool:
    """Whether a count must be spelled with `set`.

    `counter` has no word for its `because`, and reads a minus sign as a change.
    """
    return not count.relative and (bool(count.because) or count.amount < 0)


def _counter(context: Context, who: CharacterId, counter: str, amount: str) -> Command:
    number = arg.SIGNED.read(context, amount)
    return rules.Count(who, counter, number, relative=not amount.strip()[0].isdigit())


def _unbuild_counter(count: rules.Count, _: NameLookup) -> Given | None:
    if _needs_set(count):
        return None
    return {"amount": f"{count.amount:+}" if count.relative else count.amount}


def _rename(context: Context, typed: str, name: str) -> Command:
    subject = arg.NAMED.read(context, typed)
    table = context.latest().seen_by(TABLE)
    named = context.resolver.named(typed)
    is_true_name = named and normalise(named.name) == normalise(typed)
    if table.mask(subject, table.last) and not is_true_name:
        hint = "Give the true name in full, or change the alias: `conceal NAME --known-as NEW`."
        raise BadInput("That would change the name behind the mask.", hint)
    return rules.Rename(subject, name)


CHARACTERS = [
    Verb(
        "add Mara 13 --as player --negotiate 11",
        "Add a character or a group. Influence is 8 unless given.",
        (rules.Add, AddUnseen),
        Argument("name", arg.NEW_NAME),
        Argument("influence", arg.SCORE, "INFLUENCE", optional=True),
        Option("--as kind", choice(CHARACTER_KINDS), "A personality by default."),
        Option("--size", arg.POSITIVE, "Makes a group of so many."),
        Option("--follows", arg.CHARACTER, "Makes a follower of that player."),
        Option("--speaks languages", _LANGUAGES, "Common by default.", multiple=True),
        *(Option(f"--{skill}", arg.SCORE, f"The {skill} score itself.") for skill in SKILLS),
        Option("--resolve", arg.SCORE, "8 by default."),
        Option("--no-grit", None, "Follows whoever wins a dispute."),
        Option("--impression", arg.TEXT, "What people notice first."),
        Option("--reminder", arg.TEXT, "For the referee alone.", secret=True),
        Option("--secret", None, "Players do not know that they exist."),
        Option("--known-as", arg.NEW_NAME, "Players know only this name, and see no scores."),
        build=_add,
        unbuild=_unbuild_add,
    ),
    Verb(
        'set Pete sway 4 --reason "the paper sheet"',
        """Set a number or flag by hand.

        Of a character: influence, command, negotiate, perform, resolve, sway, trouble, doubt,
        agony, infamy, status (or auto), size, kind, follows, languages, guards, screens, grit,
        eliminated, retired, impression, reminder, or a counter.

        Of a dispute: tension, threshold, target, intoxicants.

        Of DISPUTE/PLATFORM: sway, conventional, radical, questionable, counts.""",
        (SetCharacter, SetDispute, SetPlatform, rules.Count),
        Argument("subject", arg.SUBJECT),
        Argument("field", Value("FIELD", arg.WORD.read, lambda state: _SETTABLE)),
        Argument("typed", arg.WORD, "VALUE", takes="joined"),
        Option("--reason because", arg.TEXT, "Why, for the register."),
        build=_set,
        unbuild=_unbuild_set,
    ),
    Verb(
        'rename Orrin "Captain Orrin"',
        "Change the spelling of a character's or a dispute's name, in the past too.",
        rules.Rename,
        Argument("typed", Value("NAME", arg.WORD.read, arg.NAMED.offer)),
        Argument("name", arg.NEW_NAME, "NEW"),
        build=_rename,
        unbuild=lambda rename, names: {"typed": names(rename.subject)},
    ),
    Verb(
        "promote Crew Bosun",
        "Make a personality of one member of a group.",
        rules.Promote,
        Argument("group", arg.CHARACTER, "GROUP"),
        Argument("name", arg.NEW_NAME),
    ),
    Verb(
        "learn Mara Norn",
        "Fill a free language slot.",
        rules.Learn,
        WHO,
        Argument("language", arg.NEW_NAME, "LANGUAGE", takes="joined"),
    ),
    Verb(
        'modifier Mara bonus "fine clothes"',
        "Give or clear a standing modifier, or a reaction.",
        (rules.Modify, rules.React),
        WHO,
        Argument("sign", mapped({"bonus": 1, "penalty": -1, "clear": 0})),
        Argument("reason", arg.REASON, takes="joined"),
        Option("--with other", arg.CHARACTER, "A reaction: it counts only against them."),
        build=lambda _, **given: (rules.React if "other" in given else rules.Modify)(**given),
    ),
    Verb(
        "infamy Pete 1",
        "Add infamy, or take some away.",
        rules.Infamy,
        WHO,
        Argument("change", arg.SIGNED),
    ),
    Verb(
        "counter Pete coin +5",
        "Count anything else, such as hits, coin or a score for `check`. A number with a sign "
        "changes the counter, and one without sets it.",
        rules.Count,
        SEVERAL,
        Argument("counter", arg.NEW_NAME, "COUNTER"),
        Argument("amount", literal("+N|-N|N", str, sample="1")),
        several=True,
        build=_counter,
        unbuild=_unbuild_counter,
    ),
    Verb(
        "retire Orrin",
        "Take a character out of the lists, keeping their history. `set NAME retired no` brings "
        "them back.",
        rules.Retire,
        WHO,
    ),
]
