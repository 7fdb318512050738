"""Which of another copy's entries can be carried into this one, and the lines that do it.

There is one rule: an entry is carried only if it comes out here as it did there, with the same
characters, outcome and readers. So each is tried on a throwaway copy of this campaign.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from tracker import REFEREE, TABLE, Audience, Campaign, Entry, View, copies
from tracker.cli.console import Console
from tracker.cli.joining.sameness import Side
from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.events.entries import EntriesRedone, EntriesUndone
from tracker.domain.rules import read_command
from tracker.domain.rules.disclosures import DisclosureCommand
from tracker.language.words import read_line, spelled
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.script import EntrySpeller, carried_from
from tracker.presentation.page import one_line

_ALIKE_IN_WORDS = "The same in words, but with another effect or other readers."


class Carried(NamedTuple):
    """An entry, and the lines that record it again straight after entry `after`."""

    entry: Entry
    lines: list[str]
    after: int


class LeftOut(NamedTuple):
    """An entry that is not carried, and `why`.

    `there` and `here` tell its outcome in each copy, and `public` says that players may hear them.
    Unless its `lines` are `in_our_terms`, their names and numbers may mean something else here.
    """

    entry: Entry
    lines: list[str]
    in_our_terms: bool
    why: str
    there: str
    here: str
    public: bool


class Otherwise(Refusal):
    """An entry was recorded here, and differs from its original."""

    def __init__(self, cause: str, original: Entry, here: View, made: list[Entry]) -> None:
        super().__init__(cause)
        self.original = original
        self.told = " ".join(told(here, entry) for entry in made)
        self.public = not any(entry.secrecy for entry in [original, *made])


def told(view: View, entry: Entry) -> str:
    return account(entry, Names(view)) + (" [undone]" if entry.undone else "")


def already_carried(source: Campaign, target: Campaign, shared: int) -> dict[int, int]:
    """The number in the target of each of the source's own entries that a script has carried."""
    ours = source.view(audience=REFEREE)
    theirs = target.view(audience=REFEREE)
    found = {}
    for entry in ours.recorded(shared + 1, ours.last):
        copied = theirs.state.scripts[carried_from(entry.head.seal)]
        for copy in theirs.recorded_among(copied):
            if entry.undone or not copy.undone:
                found[entry.number] = copy.number
    return found


def try_tail(
    location: str, theirs: View, shared: int, earlier: dict[int, int]
) -> tuple[list[Carried], list[LeftOut]]:
    """Sort the other's entries after `shared`, but for those that were carried `earlier`.

    How an entry reads is known only at the end, since a later one may conceal or correct it.
    Any that then reads otherwise is barred, and the rest are tried again without it.
    """
    barred: dict[int, Otherwise] = {}
    while True:
        with copies.sandbox(location) as copy, closing(Console(copy, referee=True)) as console:
            trial = _Trial(console, theirs, shared, earlier)
            for entry in theirs.recorded(shared + 1, theirs.last):
                if entry.number not in earlier:
                    trial.carry(entry, barred.get(entry.number))
            misread = dict(trial.misread())
        if not misread:
            return trial.carried, trial.left_out
        barred |= misread


class _Trial:
    """One attempt to record the other copy's entries, in order, on a throwaway campaign."""

    def __init__(
        self, console: Console, theirs: View, shared: int, earlier: dict[int, int]
    ) -> None:
        console.place = "script"
        self.carried: list[Carried] = []
        self.left_out: list[LeftOut] = []
        self._console = console
        self._shared = shared
        self._earlier = earlier
        self._there = Side(theirs, lambda number: number)
        self._originals = {new: old for old, new in earlier.items()}
        self._speller = EntrySpeller(theirs, shared, self._view)
        self._speller.numbers = {old: [new] for old, new in earlier.items()}
        view = self._view()
        self._disputed: set[int] = set()
        """The subjects, as `about` lists them, on whose secrets the copies may differ."""
        for entry in view.recorded(shared + 1, view.last):
            if entry.number not in self._originals and entry.secrecy:
                self._disputed.update(map(self._original, entry.head.about))

    def _view(self) -> View:
        return self._console.campaign.view(audience=REFEREE)

    @property
    def _here(self) -> Side:
        return Side(self._view(), self._original)

    def _original(self, number: int) -> int:
        """The other copy's number for an entry. This copy's own get numbers beyond its last."""
        if number < 0:
            return -self._original(-number)
        if number <= self._shared:
            return number
        return self._originals.get(number, self._there.view.last + number)

    def carry(self, entry: Entry, barred: Otherwise | None) -> None:
        campaign = self._console.campaign
        after = campaign.last
        try:
            if barred:
                raise barred
            self._require_common_ground(entry)
            with campaign.together():
                lines = [self._record(entry, line) for line in self._speller.lines(entry)]
                self._require_same_outcome(entry)
        except copies.StorageError:
            raise
        except TrackerError as error:
            self._leave_out(entry, error)
        else:
            self.carried.append(Carried(entry, lines, after))

    def _require_common_ground(self, entry: Entry) -> None:
        """Refuse an entry that corrects what both copies have, or rests on what they differ in."""
        here = self._here
        there = self._there
        for number in sorted(there.corrected_by(entry)):
            if number <= self._shared or number in self._earlier:
                raise Refusal(f"It corrects #{number}, which both copies have.")
        for number in entry.refers_to:
            if number <= self._shared and not _stands_alike(here, there, number):
                raise Refusal(f"It is about #{number}, which one of the copies has corrected.")
        if entry.head.command and isinstance(read_command(entry.head.command), DisclosureCommand):
            # One that names nobody is about everybody.
            subjects = entry.head.about or [one for one in self._disputed if one > 0]
            if self._disputed.intersection(subjects):
                raise Refusal("It reveals or conceals something on which the copies differ.")

    def _record(self, entry: Entry, line: str) -> str:
        line = self._as_given(entry, line)
        self._console.perform(read_line(line))
        made = self._console.campaign.last
        self._speller.numbers.setdefault(entry.number, []).append(made)
        self._originals[made] = entry.number
        return line

    def _as_given(self, entry: Entry, line: str) -> str:
        verb, _, rest = one_line(line).partition(" ")
        # With --referee a true name always means its bearer, whatever the table knows.
        referee = " --referee" if self._console.campaign.view().has_masks else ""
        return f"{verb} --author {spelled(entry.head.author)}{referee} {rest}".strip()

    def _require_same_outcome(self, entry: Entry) -> None:
        here = self._here
        there = self._there
        made = list(here.view.recorded_among(self._speller.numbers[entry.number]))
        if entry.is_correction:
            same = all(here.corrected_by(one) <= there.corrected_by(entry) for one in made)
        else:
            same = here.outcome(made) == there.outcome([entry])
        if not same:
            raise Otherwise("It comes out otherwise here.", entry, here.view, made)

    def _leave_out(self, entry: Entry, error: TrackerError) -> None:
        for made in self._speller.numbers.pop(entry.number, []):
            self._originals.pop(made, None)
        if entry.secrecy or any(event.changes_the_past for event in entry.events):
            self._disputed.update(entry.head.about)
        theirs = self._there.view
        ours = self._lines(self._speller, entry)
        lines = ours or self._lines(EntrySpeller(theirs, theirs.last), entry)
        why = re.sub("[‹›]", '"', error.cause)
        if isinstance(error, Otherwise):
            there = told(theirs, error.original)
            here = _ALIKE_IN_WORDS if error.told == there else error.told
            outcomes = there, here, error.public
        else:
            outcomes = told(theirs, entry), "Nothing is recorded.", not entry.secrecy
        # An undo or a redo acts on whatever comes before it, and here that is another entry.
        in_our_terms = bool(ours) and not entry.holds(EntriesUndone, EntriesRedone)
        self.left_out.append(LeftOut(entry, lines, in_our_terms, why, *outcomes))

    def _lines(self, speller: EntrySpeller, entry: Entry) -> list[str]:
        try:
            return [self._as_given(entry, line) for line in speller.lines(entry)]
        except Refusal:
            return []

    def misread(self) -> Iterator[tuple[int, Otherwise]]:
        """The carried entries that the referee, the table or a player now reads otherwise."""
        here = self._here
        there = self._there
        readers = [(REFEREE, REFEREE), (TABLE, TABLE)]
        for player in here.view.state.cast.scan().values():
            original = self._original(player.id)
            if player.kind == "player" and there.view.state.cast.find(original):
                readers.append((Audience(player.id), Audience(original)))
        sides = [(here.seen_by(ours), there.seen_by(theirs)) for ours, theirs in readers]
        for carried in self.carried:
            number = carried.entry.number
            made = self._speller.numbers[number]
            alike = [ours.reading(made) == theirs.reading([number]) for ours, theirs in sides]
            if all(alike):
                continue
            why = "It would have other readers here."
            if not alike[0]:
                why = "A later entry corrects it, and cannot do the same here."
            standing = list(map(here.view.entry, made))
            yield number, Otherwise(why, there.view.entry(number), here.view, standing)


def _stands_alike(here: Side, there: Side, number: int) -> bool:
    """Whether an entry that both copies have is, after their corrections, the same in both."""
    ours = here.view.entry(number)
    theirs = there.view.entry(number)
    if ours.is_correction:
        return ours.undone == theirs.undone
    return ours.undone == theirs.undone and here.outcome([ours]) == there.outcome([theirs])
