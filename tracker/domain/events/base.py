"""What every event has: a fixed tag, an effect on the state, a public form and a weight."""

from collections.abc import Iterable
from enum import Enum, IntEnum, StrEnum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, dataclass_transform

from msgspec import Struct

from tracker.domain.dice import Effect, Roll
from tracker.domain.ids import CharacterId, DisputeId, annotations, ids_in
from tracker.domain.records import Character
from tracker.domain.state import State
from tracker.domain.visibility import KnownIdentity

EVENTS: dict[str, type["Event"]] = {}
"""The closed set of stored tags."""

Label = Annotated[str, "label"]
"""Typed text that is not searched: the name of a counter or language, or a former name."""


class Public(Enum):
    """What players see of an event in an entry about someone masked or with hidden scores.

    They never see one that concerns a secret character.
    """

    WHOLE = auto()
    """It holds no score, roll or true name."""
    PART = auto()
    """Whatever its `public_form` gives."""
    NOTHING = auto()
    """It is left out, unless it names characters and all their scores are public."""


class Weight(IntEnum):
    """Where an event is told. Each level is also told wherever the lower ones are."""

    INTERNAL = auto()
    """Nowhere, so it needs no sentence."""
    BOOKKEEPING = auto()
    """Only by `why`."""
    SCOREBOARD = auto()
    """In the log. A short answer leaves it to the score and turn lines below it."""
    DETAIL = auto()
    """In the log, and in an answer if there is room."""
    LOG = auto()
    """In the log and in every answer."""
    RECAP = auto()
    """In the recap of its session."""
    CAREER = auto()
    """In the history of the first character whom it names."""


class Topic(StrEnum):
    """What readers look an event up by: in `log --kind`, the register and the page's contents."""

    SESSION = "session"
    OPENING = "dispute"
    RESULT = "result"
    NOTE = "note"
    ROLL = "roll"
    HIT = "hit"
    RECOVERY = "recovery"
    RULING = "ruling"
    FORCED = "forced"
    HOUSE_RULE = "house-rule"
    CHALLENGE = "challenge"
    VERDICT = "verdict"
    FIX = "fix"
    UNDO = "undo"
    REDO = "redo"


class Identities(Protocol):
    def of(self, who: int) -> KnownIdentity: ...


class Knowledge(Struct):
    """What players know of the cast, at the `place` in the story of an entry with these events."""

    identities: Identities
    place: int
    events: list["Event"]

    def scores_hidden(self, who: int) -> bool:
        return self.identities.of(who).scores_hidden


class Throw(NamedTuple):
    """Dice that were rolled, whose they were (a character's or a platform's), and what for."""

    dice: Roll | Effect
    notation: str
    owner: int
    purpose: str


@dataclass_transform(frozen_default=True)  # tells mypy that subclasses stay frozen
class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A fact. It holds its own outcome, so applying it runs no rule.

    A class with a `tag` must itself declare `public` and `weight`: neither is inherited, since a
    subclass may add a field. Its ids say whom and what it concerns. Each plain `str` field is
    taken for typed text, which is searched and may not spell a secret name.
    """

    tag: ClassVar[str]
    public: ClassVar[Public]
    rule: ClassVar[str] = ""
    topic: ClassVar[Topic | None] = None
    decisive: ClassVar[bool] = False
    """Whether it is the last thing to be dropped from an answer that is too long."""
    changes_the_past: ClassVar[bool] = False
    """Whether earlier entries may read differently after it, as after a rename or a conceal."""
    changes_targets: ClassVar[bool] = False
    """Whether it can change the heads or the wits that a dispute on hold counts."""
    gives_name: ClassVar[bool] = False
    """Whether its `name` is from then on that of the character or dispute that it concerns."""
    scores_in_line: ClassVar[bool] = True
    """Whether the typed command may hold what its public form leaves out."""

    def __init_subclass__(cls, **options: Any) -> None:
        if "tag" not in cls.__dict__:
            return
        if missing := [name for name in ("public", "weight") if name not in cls.__dict__]:
            raise TypeError(f"{cls.__name__} must declare {' and '.join(missing)}: see {__name__}")
        if cls.public is Public.PART and cls.public_form is Event.public_form:
            raise TypeError(f"{cls.__name__} is public in part, so it must define public_form")
        if EVENTS.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"{cls.__name__} has the tag of {EVENTS[cls.tag].__name__}")

    @property
    def weight(self) -> Weight:
        """Declared as a constant or, where it depends on the fields, as a property."""
        raise NotImplementedError

    @property
    def can_be_secret(self) -> bool:
        """Whether it changes nothing that players see, so that they would not miss it."""
        return False

    @property
    def hand_set(self) -> bool:
        """Whether the referee set the value, and no rule gave it."""
        return False

    def apply(self, state: State) -> None:
        """Change the state as this event does.

        An event may be applied more than once, so a record must copy any mutable value that it
        takes from here.
        """

    def write(self, character: Character) -> None:
        """Change a sheet as `apply` does, so that `why` can follow that sheet by itself.

        A `SheetEvent` is given only the sheet of its `who`. Any other event must check whose it is.
        """

    def public_form(self, known: Knowledge) -> "Event | None":
        """What players see of it, in an entry about someone masked or with hidden scores."""
        if self.public is Public.WHOLE:
            return self
        named = ids_in(self, CharacterId)
        return self if named and not any(map(known.scores_hidden, named)) else None

    def concerns(self) -> list[int]:
        """The ids of the characters and dispute that it is about, and any entry `on`, negated."""
        found = []
        for field in _subject_fields(type(self)):
            value = getattr(self, field)
            if isinstance(value, list):
                found += value
            else:
                found.append(-value if field == "on" else value)
        return found

    def throw(self) -> Throw | None:
        """The dice that it holds, for `why` to show and `audit` to watch for rerolls."""
        return None

    def words(self) -> str:
        """The names and free text that were typed into it."""
        return " ".join([getattr(self, field) for field in text_fields(type(self))])

    def labels(self) -> list[str]:
        """The names of counters and languages that it brings in. They are too common to search."""
        return []


_SUBJECTS = "who", "other", "dispute", "on"


@cache
def _subject_fields(kind: type[Event]) -> list[str]:
    ids = CharacterId, DisputeId, list[CharacterId]
    fields = annotations(kind).items()
    return [name for name, hint in fields if hint in ids or name in _SUBJECTS]


@cache
def text_fields(kind: type[Event]) -> list[str]:
    return [name for name, hint in annotations(kind).items() if hint is str]


def subjects(events: list[Event]) -> list[int]:
    """The characters and disputes concerned, and any entry referred to (negated)."""
    return sorted({subject for event in events for subject in event.concerns() if subject})


def names_given(events: Iterable[Any]) -> list[tuple[int, str]]:
    """Each character or dispute that these name or rename, with that name."""
    return [(event.concerns()[0], event.name) for event in events if event.gives_name]


def can_be_secret(*events: Event) -> bool:
    """Whether these leave every sheet and dispute as it was, and so can be secret."""
    return all(event.can_be_secret for event in events)


def throws(events: list[Event]) -> list[Throw]:
    return [throw for event in events if (throw := event.throw())]


def kinds_with_dice() -> list[type[Event]]:
    return [kind for kind in EVENTS.values() if kind.throw is not Event.throw]


def kinds_that_write() -> list[type[Event]]:
    return [kind for kind in EVENTS.values() if kind.write is not Event.write]


def kinds_under(*topics: Topic) -> list[type[Event]]:
    return [kind for kind in EVENTS.values() if kind.topic in topics]
