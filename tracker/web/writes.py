"""What a page can record, and how it learns whether a write that went unanswered was recorded."""

import asyncio
from collections import deque

import msgspec

from tracker import REFEREE, Audience, Campaign, View
from tracker.domain import values
from tracker.domain.events.entries import EntriesUndone
from tracker.domain.events.register import EntryChallenged
from tracker.recording.moves import entry_of_move
from tracker.web.queries import ChallengeText, Number, Words

_TICKETS_KEPT = 256


class Write(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A request to record one entry. A page gives each attempt a random `ticket`."""

    ticket: Words = ""

    def record(self, campaign: Campaign, audience: Audience) -> int:
        raise NotImplementedError

    def find(self, view: View) -> int | None:
        """The entry that this write has made already, even if it no longer stands.

        It is looked up in the record, so the answer is the same after the server restarts.
        """
        raise NotImplementedError


class MoveWrite(Write):
    id: Words
    dice: Words | None = None
    bonus: bool = False
    penalty: bool = False

    def record(self, campaign: Campaign, audience: Audience) -> int:
        return campaign.move(audience, self.id, self.dice or "", self.bonus, self.penalty)

    def find(self, view: View) -> int | None:
        return entry_of_move(view, self.id)


class ChallengeWrite(Write):
    """A player who gives the same words on the same entry makes the same challenge."""

    on: Number
    text: ChallengeText

    def record(self, campaign: Campaign, audience: Audience) -> int:
        repeated = self.find(campaign.view(audience=audience))
        return repeated or campaign.challenge(audience.player, self.on, self.text)

    def find(self, view: View) -> int | None:
        # The referee may since have struck the challenge or concealed it.
        truth = view.seen_by(REFEREE)
        wanted = self.on, values.text(self.text)
        for entry in truth.latest(truth.index.on(self.on), recorded=True):
            own = entry.head.is_page_challenge and entry.head.player == view.audience.player
            if own and any((one.on, one.text) == wanted for one in entry.of(EntryChallenged)):
                return entry.number
        return None


class UndoWrite(Write):
    """The referee agreed to take back these `entries` when `after` was the latest."""

    entries: list[Number]
    after: Number | None = None

    def record(self, campaign: Campaign, audience: Audience) -> int:
        repeated = self.find(campaign.view(audience=audience))
        return repeated or campaign.undo(expected=self.entries)

    def find(self, view: View) -> int | None:
        if self.after is None:
            return None
        for entry in view.holding(EntriesUndone, recorded=True):
            if entry.number <= self.after:
                break
            if entry.of(EntriesUndone)[0].entries == self.entries:
                return entry.number
        return None


class Writer:
    """Puts one link's writes, and its questions about them, in a single order.

    A request may be delayed for any length of time. So a page that asks about a ticket also
    withdraws it, and a write that it was told is not recorded can never be recorded later.
    """

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.withdrawn = deque[str](maxlen=_TICKETS_KEPT)
