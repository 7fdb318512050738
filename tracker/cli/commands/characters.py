"""Making and changing characters."""

from typing import Any

from tracker.cli.arguments import (
    CHARACTER,
    NAMED,
    NEW_NAME,
    POSITIVE,
    REASON,
    SCORE,
    SIGNED,
    SUBJECT,
    TEXT,
    WHO,
    WORD,
    Subject,
)
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain import fields, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.names import normalise
from tracker.domain.records import CHARACTER_KINDS, SKILLS
from tracker.domain.rules import characters as rules
from tracker.domain.rules.characters import Modify, React, Sign
from tracker.domain.rules.disclosures import AddUnseen
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter, SetDispute, SetPlatform
from tracker.language.binding import HIDDEN
from tracker.language.params import Argument, Option, Value, choice, literal
from tracker.language.words import spelled

_SIGNS: dict[str, Sign] = {"bonus": 1, "penalty": -1, "clear": 0}
_SETTABLE = fields.SETTABLE_CHARACTER | fields.SETTABLE_DISPUTE | fields.SETTABLE_PLATFORM


@records(
    "add Mara 13 --as player --negotiate 11",
    Argument("name", NEW_NAME),
    Argument("influence", SCORE, "INFLUENCE", optional=True),
    Option("--as kind", choice(CHARACTER_KINDS), "A personality by default."),
    Option("--size", POSITIVE, "Makes a group of so many."),
    Option("--follows", CHARACTER, "Makes a follower of that player."),
    Option("--speaks", literal("LANGUAGE", values.languages), "Common by default.", multiple=True),
    *(Option(f"--{skill}", SCORE, f"The {skill} score itself.") for skill in SKILLS),
    Option("--resolve", SCORE, "8 by default."),
    Option("--no-grit", None, "Follows whoever wins a dispute."),
    Option("--impression", TEXT, "What people notice first."),
    Option("--reminder", TEXT, "For the referee alone.", secret=True),
    Option("--secret", None, "Players do not know that they exist."),
    Option("--known-as", NEW_NAME, "Players know only this name, and see no scores."),
)
def add(_: Request, **given: Any) -> Command:
    """Add a character or a group.

    Influence is 8 unless given.
    """
    skills = {skill: given.pop(skill) for skill in SKILLS if skill in given}
    languages = [language for listed in given.pop("speaks", ()) for language in listed]
    grit = False if given.pop("no_grit", False) else None
    secret = given.pop("secret", False)
    if secret and "known_as" in given:
        raise BadInput("A secret character has no name yet.", "Give --secret or --known-as.")
    entrance = AddUnseen if secret or "known_as" in given else rules.Add
    return entrance(skills=skills, languages=languages, grit=grit, **given)


@records(
    'set Pete sway 4 --reason "the paper sheet"',
    Argument("subject", SUBJECT),
    Argument("field", Value("FIELD", WORD.read, lambda state: _SETTABLE)),
    Argument("typed", WORD, "VALUE", takes="joined"),
    Option("--reason", TEXT, "Why, for the register."),
)
def set_(request: Request, subject: Subject, field: str, typed: str, reason: str = "") -> Command:
    """Set a number or flag by hand.

    Of a character: influence, command, negotiate, perform, resolve, sway, trouble, doubt, agony,
    infamy, status (or auto), size, kind, follows, languages, guards, screens, grit, eliminated,
    retired, impression, reminder, or a counter.

    Of a dispute: tension, threshold, target, intoxicants.

    Of DISPUTE/PLATFORM: sway, conventional, radical, questionable, counts.
    """
    command = _resolver(request, subject, field, typed)
    command.because = reason
    return command


def _resolver(request: Request, subject: Subject, field: str, typed: str) -> Command:
    if subject.platform:
        return SetPlatform(
            DisputeId(subject.id),
            PlatformId(subject.platform),
            *_parsed(fields.SETTABLE_PLATFORM, field, typed),
        )
    if not (character := request.state.cast.find(subject.id)):
        return SetDispute(DisputeId(subject.id), *_parsed(fields.SETTABLE_DISPUTE, field, typed))
    if request.state.cast.counter_called(character, field):
        return rules.Count(character.id, field, SIGNED.read(request, typed))
    if normalise(field) in ("control", "wit"):
        raise BadInput(
            f"{normalise(field).capitalize()} follows from influence.", "Set that instead."
        )
    field, value = _parsed(fields.SETTABLE_CHARACTER, field, typed)
    if field == "reminder":
        request.line = f"set {spelled(character.name)} reminder {HIDDEN}"
    return SetCharacter(
        character.id, field, request.look_up(value) if field == "follows" else value
    )


def _parsed(settable: dict[str, fields.Parser], typed_field: str, typed: str) -> tuple[Any, Any]:
    field = values.one_of(typed_field, settable)
    return field, settable[field](typed)


@records(
    'rename Orrin "Captain Orrin"',
    Argument("typed", Value("NAME", WORD.read, NAMED.offer)),
    Argument("name", NEW_NAME, "NEW"),
)
def rename(request: Request, typed: str, name: str) -> Command:
    """Change the spelling of a character's or a dispute's name, in the past too."""
    subject, table = request.look_up(typed, disputes=True), request.campaign.view()
    named = request.resolver.named(typed)
    if table.mask(subject, table.last) and not (
        named and normalise(named.name) == normalise(typed)
    ):
        hint = "Give the true name in full, or change the alias: `conceal NAME --known-as NEW`."
        raise BadInput("That would change the name behind the mask.", hint)
    return rules.Rename(CharacterId(subject), name)


@records("promote Crew Bosun", Argument("group", CHARACTER, "GROUP"), Argument("name", NEW_NAME))
def promote(_: Request, group: CharacterId, name: str) -> Command:
    """Make a personality of one member of a group."""
    return rules.Promote(group, name)


@records("learn Mara Norn", WHO, Argument("language", NEW_NAME, "LANGUAGE", takes="joined"))
def learn(_: Request, who: CharacterId, language: str) -> Command:
    """Fill a free language slot."""
    return rules.Learn(who, language)


@records(
    'modifier Mara bonus "fine clothes"',
    WHO,
    Argument("sign", choice(_SIGNS)),
    Argument("reason", REASON, takes="joined"),
    Option("--with other", CHARACTER, "A reaction: it counts only against them."),
)
def modifier(
    _: Request, who: CharacterId, sign: str, reason: str, other: CharacterId = NOBODY
) -> Command:
    """Give or clear a standing modifier, or a reaction."""
    return React(who, other, _SIGNS[sign], reason) if other else Modify(who, _SIGNS[sign], reason)


@records("infamy Pete 1", WHO, Argument("change", SIGNED))
def infamy(_: Request, who: CharacterId, change: int) -> Command:
    """Add infamy, or take some away."""
    return rules.Infamy(who, change)


@records(
    "counter Pete coin +5",
    WHO,
    Argument("name", NEW_NAME, "COUNTER"),
    Argument("amount", literal("+N|-N|N", str, sample="1")),
)
def counter(request: Request, who: CharacterId, name: str, amount: str) -> Command:
    """Count anything else, such as hits or coin.

    A number with a sign changes the counter, and one without sets it.
    """
    number = SIGNED.read(request, amount)
    return rules.Count(who, name, number, relative=not amount.strip()[0].isdigit())


@records("retire Orrin", WHO)
def retire(_: Request, who: CharacterId) -> Command:
    """Take a character out of the lists, keeping their history.

    `set NAME retired no` brings them back.
    """
    return rules.Retire(who)
