"""Rolls that the referee asks for. Each is an owed roll until it is made or lapses."""

from tracker.domain.events.base import Event, Public, Weight
from tracker.domain.events.rolls import RollOwed, RollPaid
from tracker.domain.ids import CharacterId


class RollAsked(RollOwed):
    tag = "roll-asked"
    rule = "asked"
    public = Public.PART
    scores_in_line = True

    @property
    def weight(self) -> Weight:
        return Weight.LOG

    def words(self) -> str:
        asked = self.owed.asked
        return " ".join([asked.text, *asked.bonus, *asked.penalty]) if asked else ""


class AskedRollMade(RollPaid):
    """An asked roll is no longer owed. This follows the event of the roll itself."""

    tag = "asked-roll-made"
    rule = "asked"
    public = Public.PART
    weight = Weight.BOOKKEEPING


class RollNotAsked(Event):
    """Of several who were asked together, this one cannot make the roll."""

    tag = "roll-not-asked"
    rule = "asked"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId
