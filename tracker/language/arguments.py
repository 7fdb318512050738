"""The types of value, arguments and options that several verbs share."""

import re
from collections.abc import Container, Iterator
from functools import partial
from itertools import islice
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.dice import Effect, Roll
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.disputes import ClueEntered, PlatformStated
from tracker.domain.ids import CharacterId, PlatformId
from tracker.domain.name_resolver import NameResolver
from tracker.domain.names import choose, normalise, tidy
from tracker.domain.records import VERDICTS, Character, Dispute
from tracker.domain.rules.draft import no_dispute
from tracker.domain.state import Roster, State
from tracker.domain.turns import turns
from tracker.language.binding import Binding
from tracker.language.params import Argument, Option, Value, choice, literal
from tracker.language.words import spelled
from tracker.reading.view import View

_NOTES_OFFERED = 10
PLAYERS = "players"
ENTRY_NUMBER = r"(?i)#?\d+|last"
"""A word that means an entry, where it could also be a name."""


class Context(Protocol):
    """What reading a line needs from the client. `line` is the line as it will be stored."""

    binding: Binding
    line: str

    @property
    def resolver(self) -> NameResolver: ...
    @property
    def state(self) -> State: ...
    def latest(self) -> View: ...
    def entry(self, typed: str) -> int: ...


class NameLookup(Protocol):
    """What writing a line needs: the name for the id of a character or a dispute."""

    view: View

    def __call__(self, subject: int) -> str: ...


class Subject(Struct, frozen=True):
    """A character, a dispute, or a dispute and one of its platforms."""

    id: int
    platform: int = 0


# Characters and disputes


def _cast(state: State) -> list[str]:
    return [character.name for character in state.cast.scan().values() if not character.retired]


def _name_value(name: str, *, characters: bool = False, disputes: bool = False) -> Value:
    """A type of value that is typed as a name and read as an id."""

    def offer(state: State) -> Iterator[str]:
        if characters:
            yield from _cast(state)
        if disputes:
            yield from (dispute.name for dispute in reversed(state.disputes.scan().values()))

    def read(context: Context, typed: str) -> int:
        return context.resolver.look_up(typed, characters=characters, disputes=disputes)

    return Value(
        name,
        read,
        offer,
        write=lambda names, subject: names(subject),
        combine=lambda context, listed: list(dict.fromkeys(listed)),
    )


CHARACTER = _name_value("NAME", characters=True)
DISPUTE = _name_value("DISPUTE", disputes=True)
NAMED = _name_value("NAME", characters=True, disputes=True)


def _character_or_players(context: Context, typed: str) -> Any:
    if normalise(typed) == PLAYERS and not isinstance(context.resolver.named(typed), Character):
        return PLAYERS
    return CHARACTER.read(context, typed)


def expand_players(
    context: Context, listed: list[Any], among: Container[int] | None = None
) -> list[CharacterId]:
    """Replace `players` in a list with their ids. One who is also named keeps that place."""
    if PLAYERS not in listed:
        return listed
    players = [one for one in _known_players(context) if among is None or one in among]
    if not players:
        raise Refusal("`players` stands for nobody here.", "Name the characters.")
    others = [player for player in players if player not in listed]
    expanded: list[CharacterId] = []
    for who in listed:
        expanded += others if who == PLAYERS else [who]
    return expanded


def _known_players(context: Context) -> list[CharacterId]:
    """The players whom `players` stands for.

    It leaves out those who are away and whom nobody plays, and secret ones, since naming them would
    give them away.
    """
    unplayed = [absence.who for absence in context.state.scene.away if not absence.played_by]
    players = [player.id for player in context.state.players() if player.id not in unplayed]
    if not any(context.state.visibility.changes[player] for player in players):
        return players
    view = context.latest()
    return [player for player in players if view.mask(player, view.last) is not None]


CHARACTERS = replace(
    CHARACTER.also_offering(choice([PLAYERS])), read=_character_or_players, combine=expand_players
)


def left_out_actor(context: Context) -> CharacterId:
    """The actor that was left out. Their name is put into the stored line."""
    state = context.state
    signature = context.binding.signature
    if not (state.current or state.scene).order:
        labels = " or ".join(one.label for one in signature.arguments if one.value.offer)
        usage = signature.misuse(f"{labels} is missing.")
        raise BadInput(usage.cause, f"{usage.hint} Only with an `order` is an actor left out.")
    who = turns(state).up
    if not who and state.scene.attack:
        cause = "Nobody is up while the round's last attack waits."
        raise Refusal(cause, "Record `hit` or `drop`.")
    if not who:
        raise Refusal("Nobody in the order can act.", "Name the actor, or give another `order`.")
    verb, _, rest = context.line.partition(" ")
    context.line = f"{verb} {spelled(state.cast[who].name)} {rest}".rstrip()
    return who


actor = partial(Argument, value=CHARACTER, default=left_out_actor)
"""Makes a first argument that may be left out for whoever is up."""


def _read_course_or_note(context: Context, typed: str) -> int:
    """A dispute's id or, negated, an entry's number."""
    if re.fullmatch(ENTRY_NUMBER, typed):
        return -context.entry(typed)
    course: int = DISPUTE.read(context, typed)
    return course


def _open_notes(state: State) -> Iterator[str]:
    return map(str, islice(state.rosters.backwards(Roster.OPEN_NOTES), _NOTES_OFFERED))


COURSE_OR_NOTE = Value(
    "ENTRY|DISPUTE",
    _read_course_or_note,
    _open_notes,
    write=lambda names, subject: names(subject) if subject > 0 else str(-subject),
    combine=DISPUTE.combine,
).also_offering(DISPUTE)


# Platforms and clues


def _current(context: Context) -> Dispute:
    if dispute := context.state.current:
        return dispute
    raise no_dispute(context.state)


def find_platform(dispute: Dispute, typed: str) -> int:
    """The id of the dispute's platform that a typed name means."""
    names = {platform.id: platform.name for platform in dispute.platforms.values()}
    return choose(typed, names, f"platform in {dispute.name}")


def _find_clue(context: Context, typed: str) -> int:
    dispute = _current(context)
    if not dispute.clues:
        raise Refusal(f"{dispute.name} has no clues.", "In a trial, enter one with `clue`.")
    return choose(typed, {key: clue.name for key, clue in dispute.clues.items()}, "clue")


def _platform_or_clue_name(names: NameLookup, stated: int) -> str:
    """The name of the platform or clue with this id.

    A command does not say which dispute holds it, so this may read the entry that made it.
    """
    view = names.view
    if stated < 0:
        return VERDICTS[PlatformId(stated)]
    if (current := view.state.current) and stated in current.platforms:
        return current.platforms[stated].name
    versions = []
    if stated <= view.last:
        versions = [view.entry(stated), *reversed(view.versions(stated))]
    events = (event for version in versions for event in version.events)
    given = (event.name for event in events if isinstance(event, PlatformStated | ClueEntered))
    return next(given, f"#{stated}")


def _current_platforms(state: State) -> list[str]:
    return [platform.name for platform in state.current.platforms.values()] if state.current else []


def _current_clues(state: State) -> list[str]:
    return [clue.name for clue in state.current.clues.values()] if state.current else []


PLATFORM = Value(
    "PLATFORM",
    lambda context, typed: find_platform(_current(context), typed),
    _current_platforms,
    write=_platform_or_clue_name,
)
CLUE = Value("CLUE", _find_clue, _current_clues, write=_platform_or_clue_name)


def _read_subject(context: Context, typed: str) -> Subject:
    name, slash, platform = typed.partition("/")
    found = context.resolver.look_up(name, characters=not slash, disputes=True)
    return Subject(found, find_platform(context.state.disputes[found], platform) if slash else 0)


def _write_subject(names: NameLookup, subject: Subject) -> str:
    name = names(subject.id)
    return f"{name}/{PLATFORM.write(names, subject.platform)}" if subject.platform else name


def _subjects(state: State) -> Iterator[str]:
    yield from _cast(state)
    for dispute in state.unfinished():
        yield dispute.name
        yield from (f"{dispute.name}/{platform.name}" for platform in dispute.platforms.values())


SUBJECT = Value("NAME", _read_subject, _subjects, write=_write_subject)


# Dice, numbers and text


def _write_dice(names: NameLookup, thrown: Roll | Effect) -> str:
    """Dice as they would be typed, or "" if the tool rolled them."""
    if thrown.by_tool:
        return ""
    faces = ",".join(map(str, thrown.faces))
    if isinstance(thrown, Effect):
        return faces or thrown.colours
    return faces if len(thrown.faces) > 1 else str(thrown.total)


ROLL = replace(literal("ROLL", Roll.parse), write=_write_dice)
EFFECT = replace(literal("DICE", Effect.parse), write=_write_dice)
TEXT = literal("TEXT", values.filled, sample="text")
REASON = literal("REASON", values.filled)
NEW_NAME = literal("NAME", tidy, sample="a name that nobody has")
WORD = literal("WORD", str)
NUMBER = literal("N", values.number, sample="1")
POSITIVE = literal("N", values.positive, sample="1")
SIGNED = literal("N", values.signed, sample="1")
SCORE = literal("N", values.score)
ENTRY = Value("ENTRY", lambda context, typed: context.entry(typed))

WHO = Argument("who", CHARACTER)
SEVERAL = Argument("who", CHARACTERS, takes="many")
CHECK = (
    Argument("roll", ROLL, takes="joined", optional=True),
    Option("--bonus", REASON, "A bonus. Repeat it for more.", multiple=True),
    Option("--penalty", REASON, "A penalty. Repeat it for more.", multiple=True),
)
"""What every check takes. Without a ROLL, the tool rolls."""

SECRET = Option("--secret", None, "Keep it from everyone but the referee.")
TO = Option(
    "--to", CHARACTER, "Keep it from all but this player. Repeat it for more.", multiple=True
)
WHY = Option("--reason why", TEXT, "Why it happened. It is told with the entry.")
FORCE = Option("--force", REASON, "Go ahead against the rules, as a ruling.")
