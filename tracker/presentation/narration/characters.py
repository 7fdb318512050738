"""What happens to a character, in sentences."""

from tracker.domain.events import Event
from tracker.domain.events import characters as e
from tracker.domain.records import ELIMINATED
from tracker.presentation.narration.names import Names
from tracker.presentation.page import count, plain, possessive

BARRED = " (barred by a failed first impression)"


def tell(event: Event, names: Names) -> str | None:
    who = names(getattr(event, "who", 0))
    whose = possessive(who)
    match event:
        case e.ScornTaken():
            excess = f", {event.excess} in excess" if event.excess else ""
            return f"{who} takes {event.scorn} scorn: sway {event.sway}{excess}."
        case e.HurtTallied():
            tallies = {"doubt": event.doubt, "agony": event.agony}
            hurts = [f"{amount} {tally}" for tally, amount in tallies.items() if amount]
            return f"{who} takes {' and '.join(hurts)}."
        case e.SwayRecovered():
            return _recovery(who, event)
        case e.TroubleGained():
            gained = count(event.markers, "trouble marker") + (" at once" if event.at_once else "")
            now = "" if event.trouble >= ELIMINATED else f", {event.condition}"
            return f"{who} gains {gained}: {event.trouble} in all{now}."
        case e.FocusRegained():
            cleared = count(event.cleared, "marker")
            return f"{who} regains focus: {cleared} cleared, {event.trouble} left."
        case e.CharacterAdded():
            kind = role(event.kind, event.size, names(event.follows) if event.follows else None)
            scores = f"influence {event.influence}, sway {event.sway}"
            return f"{event.name} enters as a {kind}: {scores}, speaks {plain(event.languages)}."
        case e.CharacterRenamed():
            return f"{event.was} is now called {event.name}."
        case e.MemberPromoted():
            return f"{names(event.other)} steps out of {who}, which is now {event.size} strong."
        case e.InfluenceChanged():
            change = f"from {event.was} to {event.influence}"
            return f"{whose} influence goes {change}: sway {event.sway}."
        case e.SkillSet():
            return f"{whose} {event.skill} goes from {event.was} to {event.score}."
        case e.FieldSet(field="impression"):
            return f"The referee sets {whose} impression to {event.value or 'blank'}."
        case e.FieldSet():
            was = _value(event.field, event.was, names)
            value = _value(event.field, event.value, names)
            return f"The referee sets {whose} {event.field} to {value} (was {was})."
        case e.ReminderGiven(text=""):
            return "A secret reminder is kept."
        case e.ReminderGiven():
            return f"Reminder for {who}: {event.text}"
        case e.LanguageLearned():
            return f"{who} spends a full respite learning {event.language}."
        case e.ModifierGained():
            kind = "bonus" if event.sign > 0 else "penalty"
            return f"{who} has a standing {kind} on influence: {event.reason}."
        case e.ModifierCleared():
            return f"{who} is rid of a standing modifier: {event.reason}."
        case e.ReactionGained():
            kind = "bonus" if event.sign > 0 else "penalty"
            return f"{who} has a reaction {kind} with {names(event.other)}: {event.reason}."
        case e.ReactionCleared():
            return f"{who} is rid of a reaction with {names(event.other)}: {event.reason}."
        case e.InfamyGained():
            return f"{whose} infamy {event.change:+}: now {event.infamy}."
        case e.CounterChanged():
            return f"{whose} {event.counter} {event.change:+}: now {event.value}."
        case e.CharacterEliminated():
            return f"{who} is eliminated."
        case e.CharacterRetired():
            return f"{who} retires from the campaign."
        case e.ImpressionMade():
            verb = "will remember" if event.remembered else "takes no notice of"
            opens = ", which opens reaction bonuses" if event.remembered else ""
            return f"{names(event.other)} {verb} {who}{opens}."
        case e.DamageSuffered():
            return f"{who} suffers damage."
    return None


def role(kind: str, size: int, leader: str | None = None) -> str:
    what = f"group of {size}" if kind == "group" else kind
    return f"{what} of {leader}" if leader else what


def _recovery(who: str, event: e.SwayRecovered) -> str:
    gains = f"{who} gains {event.ap} AP" if event.ap else f"{who} gains loyalty"
    if event.blocked:
        return f"{gains}, but trouble blocks recovery, which is lost: sway {event.sway}."
    if not event.gained:
        return f"{gains} but needs no sway, so the recovery is lost."
    lost = f", {event.ap - event.gained} of the recovery lost" if event.ap > event.gained else ""
    return f"{gains} and recovers {event.gained}{lost}: sway {event.sway}."


def _value(field: str, value: object, names: Names) -> str:
    if field == "follows":
        return names(value) if value and isinstance(value, int) else "nobody"
    return "social rank" if value is None else plain(value) or "blank"
