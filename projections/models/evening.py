"""A session's story: its highlights, scene by scene, and what was left open."""

from collections.abc import Callable, Container
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, Weight, disputes
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.records import Dispute, Owed, Platform
from tracker.domain.state import Roster, State
from tracker.domain.tables import decoder, encode

_MOST_OPEN = 5


class Highlight(Struct, frozen=True):
    """The events of an entry that are worth telling. `leader` has just taken the lead.

    An entry that is `explained`, by a reason or a note on it, is worth telling for that alone.
    """

    entry: Entry
    events: tuple[Event, ...]
    dispute: Dispute | None
    leader: Platform | None
    explained: bool


class StoryScene(Struct, frozen=True):
    """A stretch of one dispute or, with no `opening`, of none.

    `opening` has the sides as play began or was taken up again, and `closing` as it left them.
    """

    first: Entry
    last: Entry
    opening: Dispute | None
    closing: Dispute | None
    moments: tuple[Highlight, ...] = ()


class LooseEnds(Struct, frozen=True):
    """What the latest session left open, and only a few of each kind."""

    disputes: tuple[Dispute, ...]
    commitments: tuple[Dispute, ...]
    troubled: tuple[tuple[int, str], ...]
    owed: tuple[Owed, ...]
    challenged: tuple[int, ...]
    more: bool
    notes: tuple[int, ...]
    earlier_notes: int

    @classmethod
    def of(cls, state: State, unchanged: Container[int] = ()) -> "LooseEnds":
        """The loose ends of a state. It omits the `unchanged`, who were already as troubled."""
        each = state.rosters.each
        first = state.session_start()
        unfinished = state.lately(Roster.UNFINISHED)
        binding = state.lately(Roster.BINDING)
        troubled = [who for who in each(Roster.TROUBLED) if who not in unchanged]
        challenged = [on for on in each(Roster.CHALLENGED) if state.verdicts[on].entry >= first]
        owed = list(islice(state.owing(since=first), _MOST_OPEN + 1))
        notes = list(each(Roster.OPEN_NOTES))
        longest = max(len(unfinished), len(binding), len(troubled), len(challenged), len(owed))
        return cls(
            disputes=tuple(map(_copy, unfinished[-_MOST_OPEN:])),
            commitments=tuple(map(_copy, binding[-_MOST_OPEN:])),
            troubled=tuple((who, state.cast[who].condition) for who in troubled[-_MOST_OPEN:]),
            owed=tuple(owed[:_MOST_OPEN]),
            challenged=tuple(challenged[-_MOST_OPEN:]),
            more=longest > _MOST_OPEN,
            notes=tuple(notes[-_MOST_OPEN:]),
            earlier_notes=len(notes[:-_MOST_OPEN]),
        )


_CHOICES = "resolve", "choice", "waiver"
_TAKING_SIDES = disputes.SideTaken, disputes.PlatformStated, disputes.JurorSeated


class Evening:
    """Gathers scenes from entries, each with the state that it left.

    `notes_on` gives the notes on an entry. They are told with it, and not again by themselves.
    """

    def __init__(self, notes_on: Callable[[int], list[Entry]]) -> None:
        self._notes_on = notes_on
        self._told_notes: set[int] = set()
        self._scenes: list[tuple[StoryScene, list[Highlight]]] = []
        self._before_play = False

    @property
    def scenes(self) -> tuple[StoryScene, ...]:
        return tuple(replace(scene, moments=tuple(moments)) for scene, moments in self._scenes)

    def take(self, entry: Entry, state: State) -> None:
        notes = [] if entry.struck else self._notes_on(entry.number)
        if entry.number in self._told_notes and not notes:
            return
        self._told_notes.update(note.number for note in notes)
        explained = bool(notes) or entry.holds(ReasonNoted)
        latest = self._scenes[-1][0].opening if self._scenes else None
        played = _played(entry, latest.id if latest else 0)
        dispute = state.disputes.find(played or state.scene.current)
        same = bool(self._scenes) and (latest and latest.id) == (dispute and dispute.id)
        before_play = self._before_play if same else bool(dispute and dispute.id == entry.number)
        events = tuple(event for event in entry.events if _is_told(event, played, before_play))
        if not (events or played or explained):
            return
        record = _copy(dispute) if dispute else None
        if not same:
            self._scenes.append((StoryScene(entry, entry, record, record), []))
        scene, moments = self._scenes[-1]
        self._before_play = before_play and not (dispute and dispute.started)
        won = dispute and dispute.winner
        opening = record if self._before_play and not won else scene.opening
        self._scenes[-1] = StoryScene(scene.first, entry, opening, record), moments
        leader = _new_leader(entry, record) if record else None
        if events or leader or explained:
            moments.append(Highlight(entry, events, record, leader, explained))


def _copy(dispute: Dispute) -> Dispute:
    """A deep copy of a dispute, much faster than `deepcopy`."""
    copy: Dispute = decoder(Dispute)(encode(dispute))
    return copy


def _played(entry: Entry, latest: int) -> int:
    """The dispute that an entry plays. The choices that follow a win belong to its scene."""
    for event in entry.events:
        match event:
            case disputes.StanceTaken() if event.cause in _CHOICES and event.dispute == latest:
                return latest
            case disputes.DisputeEvent() if event.is_play:
                return event.dispute
    return 0


def _is_told(event: Event, played: int, before_play: bool) -> bool:
    """Whether an event is a highlight. A scene's opening and closing tell its sides and stances."""
    if isinstance(event, disputes.StanceTaken):
        return event.cause in _CHOICES and event.dispute != played
    return not before_play if isinstance(event, _TAKING_SIDES) else event.weight >= Weight.RECAP


def _new_leader(entry: Entry, dispute: Dispute) -> Platform | None:
    now = {key: platform.sway for key, platform in dispute.platforms.items()}
    before = dict(now)
    for event in entry.events:
        if isinstance(event, disputes.PlatformSwayChanged) and event.dispute == dispute.id:
            before[event.platform] -= event.change
    leader = _leader(now)
    return dispute.platforms[leader] if leader and leader != _leader(before) else None


def _leader(totals: dict[int, int]) -> int | None:
    ahead = [key for key, sway in totals.items() if sway == max(totals.values())]
    return ahead[0] if len(ahead) == 1 else None
