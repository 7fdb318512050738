"""What a page can record, and how it learns whether a write that went unanswered was recorded."""

import asyncio
from collections import deque

import msgspec

from tracker import REFEREE, Audience, Campaign, View
from tracker.domain.errors import Refusal
from tracker.domain.events.entries import EntriesUndone
from tracker.domain.events.register import EntryChallenged
from tracker.presentation.html.receipts import receipt
from tracker.presentation.page import Row
from tracker.recording.moves import entry_of_move
from tracker.web.queries import ChallengeText, Number, Words

NOT_RECORDED: Row = {"entry": 0}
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
    """A player's challenge. The same words on the same entry count as a repeat."""

    on: Number
    text: ChallengeText

    def record(self, campaign: Campaign, audience: Audience) -> int:
        repeated = self.find(campaign.view(audience=audience))
        return repeated or campaign.challenge(audience.player, self.on, self.text)

    def find(self, view: View) -> int | None:
        # The referee may since have struck the challenge or concealed it.
        truth = view.seen_by(REFEREE)
        wanted = self.on, self.text.strip()
        for entry in truth.latest(truth.index.on(self.on), recorded=True):
            own = entry.head.is_page_challenge and entry.head.player == view.audience.player
            if own and any((one.on, one.text) == wanted for one in entry.of(EntryChallenged)):
                return entry.number
        return None


class UndoWrite(Write):
    """An undo of these `entries`, which the referee confirmed when `after` was the latest."""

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

    def __init__(self, campaign: Campaign, audience: Audience) -> None:
        self._campaign = campaign
        self._audience = audience
        self._lock = asyncio.Lock()
        self._withdrawn = deque[str](maxlen=_TICKETS_KEPT)

    async def record(self, write: Write) -> Row:
        """Record a write, and return its receipt. Without a ticket, only the entry's number."""
        async with self._lock:
            if write.ticket and write.ticket in self._withdrawn:
                raise Refusal("That arrived after its page had given up on it.")
            return await asyncio.to_thread(self._record, write)

    def _record(self, write: Write) -> Row:
        before = self._campaign.last
        number = write.record(self._campaign, self._audience)
        if not write.ticket:
            return {"entry": number}
        view = self._campaign.view(audience=self._audience)
        return receipt(view, number) | {"repeat": number <= before}

    async def outcome(self, write: Write) -> Row:
        """The receipt of a write, or entry 0 if it is not recorded and now never will be."""
        if write.ticket not in self._withdrawn:
            self._withdrawn.append(write.ticket)
        async with self._lock:
            return await asyncio.to_thread(self._outcome, write)

    def _outcome(self, write: Write) -> Row:
        view = self._campaign.view(audience=self._audience)
        number = write.find(view)
        return receipt(view, number) if number else NOT_RECORDED
