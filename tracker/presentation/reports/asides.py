"""The tips and warnings that follow a few events in an answer."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import characters, disputes, register, rolls, secrets, turns
from tracker.domain.events.asks import AskedRollMade
from tracker.domain.events.notes import NoteOpened
from tracker.domain.events.redacted import EntranceSeen
from tracker.domain.names import as_word, near_twins
from tracker.domain.odds import best_chance
from tracker.domain.records import Dispute
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line, percent
from tracker.presentation.reports.scoreboard import bonus_note, interrupted_fight
from tracker.reading.view import View

_HARDLY = Fraction(1, 5)
_FAIR = Fraction(1, 2)
_HIGHEST_THRESHOLD = 64
_TWIN_LETTERS = 4
"""The shortest counter name that is checked for a near twin, such as glod beside gold."""
_BACKLASH = (
    "Each hit owes a backlash, which helps the opponent more than the speaker. "
    "`rule debate-tension conduct` leaves hits out."
)


def asides(view: View, entry: Entry) -> list[Line]:
    names = Names(view)
    notes = {}
    public = not entry.secret
    asked = entry.holds(AskedRollMade)
    for event in entry.events:
        match event:
            case register.EntryChallenged():
                notes["settle"] = f"Settle it with `uphold {event.on}` or `overturn {event.on}`."
            case register.EntryOverturned() if _is_as_recorded(view.entry(event.on)):
                notes["fix"] = f"This holds from now on. To change the past too: `fix {event.on}`."
            case register.HouseRuleSet(key="phones") if event.value != "watch":
                notes["serve"] = "Players make their moves on the pages of `play --serve --lan`."
            case characters.FieldSet(field="impression"):
                notes["old"] = _old_impression(view, entry, event.who)
            case secrets.EntryRevealed():
                notes["shown"] = account(view.entry(event.on), names)
            case register.NoteTaken() if event.text.lower().startswith("secret") and public:
                notes["public"] = f"This note is public. `conceal {entry.number}` hides it."
            case rolls.CheckRolled(score="score") if event.roll.by_tool and public and not asked:
                notes["score"] = (
                    f"{event.base} was taken as the score. If it was the roll, `undo` and name "
                    f"the skill: `check {as_word(names(event.who))} SKILL {event.base}`."
                )
            case characters.ImpressionMade(remembered=False) if _bars_a_bonus(view, event):
                notes["barred"] = f"The bonus with {names(event.other)} no longer counts."
            case turns.OrderInterrupted():
                notes["fight"] = interrupted_fight(view.state, names)
            case characters.CounterChanged():
                notes["twin"] = _twin_counters(view, event)
            case NoteOpened():
                notes["open"] = f"`status` lists it until you give `complete {entry.number}`."
            case rolls.AttackStopped(lie_revealed=True):
                notes["price"] = "Record the lie's price, if any, with `scorn` or `infamy`."
            case disputes.StanceTaken(stance="chooses"):
                notes["choose"] = "Record each choice with `choose NAME follow|refuse`."
            case disputes.TrialAdjourned():
                notes["resume"] = f"Go on with `resume {as_word(names(event.dispute))}`."
            case disputes.TensionCalled() if len(entry.events) == 1:
                notes["owner"] = "In a debate this adds nothing unless --by names a supporter."
            case disputes.DisputeOpened() if opened := view.state.disputes.find(event.dispute):
                notes["reach"] = _out_of_reach(view, opened)
                if event.kind == "debate" and view.state.scene.rule("debate-tension") == "all":
                    notes["backlash"] = _BACKLASH
    if view.state.current:
        notes["bonus"] = " ".join(_bonus_changes(view, entry, view.state.current))
    return [Line(note, " ", "quiet") for note in notes.values() if note]


def _old_impression(view: View, entry: Entry, who: int) -> str:
    """How to hide the impression that an entry has just changed, if there was one."""
    settings = view.latest(view.index.concerning(who, characters.FieldSet))
    for earlier in chain(settings, view.corrected_among([who])):
        if earlier.number != entry.number and (given := _impressions(earlier, who)):
            number = earlier.number
            hint = f"Players can still read the old one in #{number}. To hide it, `fix {number}`."
            return hint if any(given) else ""
    return ""


def _impressions(entry: Entry, who: int) -> list[object]:
    """The impressions of a character that an entry gives or sets."""
    entrances = (e for e in entry.events if isinstance(e, characters.CharacterAdded | EntranceSeen))
    settings = (event for event in entry.of(characters.FieldSet) if event.field == "impression")
    given: list[object] = [event.impression for event in entrances if event.who == who]
    return given + [event.value for event in settings if event.who == who]


def _twin_counters(view: View, changed: characters.CounterChanged) -> str:
    """A warning if a new counter's name is very like that of another on the sheet."""
    name = changed.counter
    counters = view.state.cast[changed.who].counters
    if name not in counters or len(counters[name].latest) > 1:
        return ""
    twin = next((other for other in counters if near_twins(name, other, _TWIN_LETTERS)), "")
    return twin and f"{name} is a new counter, and very like {twin}. If that is a slip, `undo`."


def _bonus_changes(view: View, entry: Entry, dispute: Dispute) -> Iterator[str]:
    """A sentence for each platform whose conventional bonus an entry began or ended.

    They are found by comparing states, since status is judged at each roll and no event says so.
    """
    noted = []
    for platform in dispute.platforms.values():
        if note := bonus_note(view, view.state, dispute, platform):
            noted.append((platform, note))
    if not noted:
        return
    before = view.state_before(entry)
    then = before.disputes.find(dispute.id)
    for platform, now in noted:
        was = then.platforms.get(platform.id) if then else None
        if not (then and was) or now != bonus_note(view, before, then, was):
            yield f"For {platform.name}, {now}."


def _bars_a_bonus(view: View, made: characters.ImpressionMade) -> bool:
    reactions = view.state.reactions_to(made.who)
    return any(other.id == made.other and one.barred for other, one in reactions)


def _is_as_recorded(entry: Entry) -> bool:
    """Whether an entry is no correction, and has been neither fixed nor undone."""
    return not (entry.fixed_by or entry.undone or entry.is_correction)


def _out_of_reach(view: View, dispute: Dispute) -> str:
    """A warning if a dispute can hardly be won. Hidden wits are left out of the odds."""
    chance = best_chance(view.state, dispute)
    if chance is None or chance >= _HARDLY:
        return ""

    def fair(threshold: int) -> bool:
        return (best_chance(view.state, replace(dispute, threshold=threshold)) or 0) >= _FAIR

    threshold = bisect_left(range(_HIGHEST_THRESHOLD), True, key=fair)
    name = as_word(dispute.name)
    way = f"`set {name} threshold {threshold}` makes it even, or lower the target"
    if threshold == _HIGHEST_THRESHOLD:
        way = f"Lower it with `set {name} target N`"
    exactly = f"1 in {round(1 / chance):,}" if 1e-9 < chance < 1e-3 else percent(chance)
    reaching = f"reaching {dispute.target} before tension breaks it"
    some_hidden = any(map(view.scores_hidden, dispute.seats))
    bound = "by the wits that are known" if some_hidden else "at best"
    return f"The chance of {reaching} is {exactly} {bound}. {way}."
