"""The records that make up a state: characters, disputes, sessions and the scene.

They are folded from events, and stored only as a cache. But those that an event holds, such as
`Attack`, belong to the stored format. No record holds a secret text, only the number of its entry.
"""

from operator import attrgetter
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.rulebook import HOUSE_RULES
from tracker.domain.values import Keyword, Text

Skill = Literal["command", "negotiate", "perform"]
Property = Literal["conventional", "radical", "questionable"]
PlatformFlag = Literal[Property, "counts"]
AttackKind = Literal["convince", "taunt", "threaten", "deceive"]
DefenceKind = Literal["retort", "insight"]

SKILLS: tuple[str, ...] = get_args(Skill)
SCORES = ("influence", *SKILLS, "resolve")
PROPERTIES: tuple[str, ...] = get_args(Property)
CHARACTER_KINDS = ("player", "follower", "personality", "group")
CONDITIONS = ("steady", "flustered", "hysterical", "broken")
FLUSTERED = 1
HYSTERICAL = 2
BROKEN = 3
ELIMINATED = 4

COMMITMENT = "commitment"
"""The kind of a course that was sworn to, with no dispute behind it."""

Stance = Literal["follows", "chooses", "refuses", "undecided", "free"]
OwedKind = Literal["trouble", "court", "resolve", "backlash", "asked"]
DisputeState = Literal["open", "won", "broken", "adjourned", "closed"]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of every record. No field may default to a non-empty `str`, unless it is a Literal.

    msgspec spots a default by identity, so equal records would be stored as different bytes.
    """


class Modifier(Record):
    reason: str
    sign: int


class Reaction(Record):
    """A modifier that counts only against `other`.

    A bonus is `barred` if a first impression on them has failed since it was given.
    """

    other: CharacterId
    reason: str
    sign: int
    barred: bool = False


class Counter(Record):
    """A counter's value. `latest` holds the entry and size of its last few changes."""

    value: int = 0
    latest: list[tuple[int, int]] = []


def control_for(influence: int) -> int:
    return max(1, (influence - 4) // 3)


def condition_at(markers: int, eliminated: bool) -> str:
    return "eliminated" if eliminated else CONDITIONS[min(markers, BROKEN)]


def base_skill(influence: int) -> int:
    return 5 + control_for(influence)


class Character(Record):
    id: CharacterId
    name: str
    influence: int
    sway: int
    languages: list[str]
    kind: Keyword
    size: int = 1
    follows: CharacterId = NOBODY
    bought: dict[Keyword, int] = {}
    resolve: int = 8
    grit: bool = True
    status: int | None = None
    impression: str = ""
    reminder_entry: int = 0
    modifiers: list[Modifier] = []
    trouble: int = 0
    doubt: int = 0
    agony: int = 0
    infamy: int = 0
    counters: dict[str, Counter] = {}
    eliminated: bool = False
    retired: bool = False
    last_reckoning: DisputeId = NO_DISPUTE
    reactions: list[Reaction] = []
    shelved_counters: int = 0

    @property
    def control(self) -> int:
        return control_for(self.influence)

    @property
    def wit(self) -> int:
        return self.control

    @property
    def full_sway(self) -> int:
        return 0 if self.kind == "group" else self.influence

    @property
    def standing(self) -> int:
        """Status as a dispute compares it."""
        return self.sway if self.status is None else self.status

    @property
    def counts_as_personality(self) -> bool:
        return self.kind == "personality" or self.sway > 0

    @property
    def condition(self) -> str:
        return condition_at(self.trouble, self.eliminated)

    @property
    def in_play(self) -> bool:
        return not (self.eliminated or self.retired)

    @property
    def troubled(self) -> bool:
        return (self.trouble > 0 or self.eliminated) and not self.retired

    def score(self, name: str) -> int:
        if name in SKILLS:
            return base_skill(self.influence) + self.bought.get(name, 0)
        if name == "influence":
            return self.influence
        if name == "resolve":
            return self.resolve
        return self.counters[name].value


class Impression(Record):
    who: CharacterId
    audience: CharacterId
    remembered: bool


class Platform(Record):
    id: int
    name: str
    intent: str = ""
    sway: int = 0
    late: bool = False
    counts: bool = True
    conventional: bool = False
    radical: bool = False
    questionable: bool = False
    speaker: CharacterId = NOBODY
    spoken: bool = False

    @property
    def side(self) -> PlatformId:
        """Its id, as commands and events hold it."""
        return PlatformId(self.id)

    @property
    def flags(self) -> dict[PlatformFlag, bool]:
        return {flag: getattr(self, flag) for flag in get_args(PlatformFlag)}


class Seat(Record):
    """Someone's part in a dispute. Without a platform they observe."""

    platform: PlatformId = NO_PLATFORM
    guards: int = 1
    screens: int = 0
    stance: Stance = "free"


class Clue(Record):
    name: str
    platform: PlatformId
    fraud: bool = False


VERDICTS = {PlatformId(-1): "guilty", PlatformId(-2): "innocent"}
"""A trial's platforms. No entry states them, so their ids are no entry's number."""


class Terms(Record):
    """What a special dispute is opened with."""

    defendant: CharacterId = NOBODY
    charge: Text = ""
    judges: list[CharacterId] = []
    reward: Text = ""
    jurors: list[CharacterId] = []


class Dispute(Record):
    id: DisputeId
    name: str
    kind: Keyword
    threshold: int
    terms: Terms | None = None
    intoxicants: bool = False
    state: DisputeState = "open"
    seats: dict[int, Seat] = {}
    platforms: dict[int, Platform] = {}
    clues: dict[int, Clue] = {}
    started: bool = False
    target: int = 0
    target_fixed: bool = False
    tension: int = 0
    rounds: int = 0
    days_adjourned: int = 0
    winner: PlatformId = NO_PLATFORM
    completed: bool = False
    order: list[CharacterId] = []
    acted: list[CharacterId] = []
    session: int = 0
    """The latest session in which it opened, went on hold or stopped."""
    left: list[CharacterId] = []
    """Those who have left, and not come back."""
    attacking_side: PlatformId = NO_PLATFORM
    """Where the maker of its latest successful attack stood when they made it."""

    @property
    def binds(self) -> bool:
        """Whether its win leaves a course to follow."""
        return self.kind not in ("trial", "spectacle")

    @property
    def judges(self) -> list[CharacterId]:
        return self.terms.judges if self.terms else []

    @property
    def jurors(self) -> list[CharacterId]:
        return self.terms.jurors if self.terms else []

    @property
    def contested(self) -> bool:
        """Whether it is a real dispute, and not a course that was sworn to."""
        return self.kind != COMMITMENT

    @property
    def unfinished(self) -> bool:
        return self.state in ("open", "adjourned")

    @property
    def seated(self) -> list[tuple[CharacterId, Seat]]:
        return [(CharacterId(who), seat) for who, seat in self.seats.items()]

    def side(self, who: int) -> PlatformId:
        return self.seats[who].platform if who in self.seats else NO_PLATFORM

    def supporters(self, platform: int) -> list[int]:
        return [who for who, seat in self.seats.items() if seat.platform == platform]

    def taking(self, stance: str) -> list[int]:
        return [who for who, seat in self.seats.items() if seat.stance == stance]

    def anyone(self, stance: str) -> bool:
        return stance in map(attrgetter("stance"), self.seats.values())

    def bound(self) -> list[int]:
        return self.taking("follows") if self.binds else []

    def choosing(self) -> list[int]:
        return self.taking("chooses")


class Attack(Record):
    """A successful attack, waiting for defences."""

    entry: int
    kind: AttackKind
    actor: CharacterId
    margin: int
    target: CharacterId = NOBODY
    dispute: DisputeId = NO_DISPUTE
    made_for: PlatformId = NO_PLATFORM
    aimed_at: PlatformId = NO_PLATFORM
    defended: bool = False
    allowed: bool = False


class AskedRoll(Record):
    """A roll that the referee asked for. `other` is whom it is against, or made for."""

    verb: Literal["check", "roll", "impress", "court"]
    other: CharacterId = NOBODY
    score: str | int = ""
    dice: Keyword = ""
    text: str = ""
    bonus: list[str] = []
    penalty: list[str] = []


class Owed(Record):
    """A roll still to be made. The format has one field for a `character` or a `platform`."""

    entry: int
    place: int
    kind: OwedKind
    who: CharacterId | PlatformId
    margin: int = 0
    partner: CharacterId = NOBODY
    dispute: DisputeId = NO_DISPUTE
    asked: AskedRoll | None = None

    @property
    def character(self) -> CharacterId:
        return NOBODY if self.platform else CharacterId(self.who)

    @property
    def platform(self) -> PlatformId:
        return PlatformId(self.who) if self.kind == "backlash" else NO_PLATFORM

    @property
    def debtor(self) -> int:
        """The character or, for a backlash, the dispute under which it is listed."""
        return self.character or self.dispute

    def without_scores(self) -> "Owed":
        """What players know of it if the debtor's scores are hidden: no number and no counter."""
        asked = self.asked
        if asked:
            score = asked.score if asked.score in SCORES else ""
            asked = AskedRoll(asked.verb, asked.other, score, text=asked.text)
        return replace(self, margin=0, asked=asked)


class Absence(Record):
    """A player who misses a session, and any friend who plays their character."""

    who: CharacterId
    played_by: CharacterId = NOBODY


class Session(Record):
    number: int
    date: Keyword
    first: int
    title: str = ""
    last: int = 0
    previous: int | None = None
    """The number of the session before, since numbers may be skipped."""
    away: list[Absence] = []
    """Who missed it, once it has ended. Until then they are in the scene."""


class Verdict(Record):
    """The `status` that entry `on` has, since it was challenged or judged in `entry`."""

    on: int
    status: Literal["challenged", "upheld", "overturned"]
    entry: int


class RuleChange(Record):
    value: str
    entry: int


class Fight(Record):
    """The turns that were being kept outside a dispute when a `session` ended."""

    session: int
    order: list[CharacterId]
    acted: list[CharacterId]
    rounds: int


class Scene(Record):
    """The little that belongs to no one character or dispute, such as the turns of a fight."""

    in_session: bool = False
    sessions: int = 0
    current: DisputeId = NO_DISPUTE
    attack: Attack | None = None
    last_won: DisputeId = NO_DISPUTE
    rules: dict[str, RuleChange] = {}
    rules_given: dict[str, list[RuleChange]] = {}
    order: list[CharacterId] = []
    acted: list[CharacterId] = []
    rounds: int = 0
    away: list[Absence] = []
    """Who misses the open session or, between sessions, the next."""
    interrupted: Fight | None = None

    def absence(self, who: int) -> Absence | None:
        return next((absence for absence in self.away if absence.who == who), None)

    def lent_to(self, player: int) -> list[CharacterId]:
        """The characters whom this player plays for friends who are away."""
        return [absence.who for absence in self.away if absence.played_by == player]

    def rule(self, key: str) -> str:
        return self.rules[key].value if key in self.rules else HOUSE_RULES[key].default
