"""`restore --catch-up`: saying where two copies have parted, and writing the other's tail."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tracker import REFEREE, Campaign, Entry, View, copies
from tracker.backup_restore import catching_up
from tracker.cli.request import Request
from tracker.cli.script import ONLY_AFTER, UP_TO_SEAL, as_in_a_script
from tracker.domain.errors import Refusal, TrackerError
from tracker.language.words import read_line, spelled
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.script import EntrySpeller
from tracker.presentation.page import Line, entries, joined, one_line

_ENTRIES_SHOWN = 5
_DIGEST = 32


def catch_up_with(request: Request, source: str, tail: Path | None, overwrite: bool) -> None:
    console, ours = request.console, request.campaign
    other = "The other copy" if copies.is_url(source) or source == "-" else source
    with (
        catching_up(source, console.locate(), overwrite, console.progress) as found,
        Campaign.open(found.copy) as theirs,
    ):
        if found.shared == found.theirs == found.ours:
            console.say([Line(f"{ours.label} is already up to date.")])
        elif found.shared == found.theirs:
            more = entries(found.ours - found.shared)
            console.say([Line(f"{ours.label} has all of those entries, and {more} more.")])
        elif found.set_aside or not found.parted:
            taken = entries(found.theirs - found.shared)
            console.say([Line(f"Took {taken} into {ours.label}, which is now up to date.")])
            if found.set_aside:
                own = f"Its own {entries(found.ours - found.shared)} after #{found.shared} gave way"
                console.say([Line(f"{own}. It is kept as it was in {found.set_aside}.")])
        else:
            console.say([Line(f"The copies have parted after entry {found.shared}.")])
            for label, campaign in ((ours.label, ours), (other, theirs)):
                console.say(_since(found.shared, label, campaign.view(audience=request.audience)))
            if (run := _already_run(ours, theirs, found.shared)) > found.shared:
                cause = f"Nothing was changed. The other has run this copy's tail, up to #{run}."
                rest = "Carry the rest there too, with --tail. Then " if run < found.ours else ""
                raise Refusal(cause, f"{rest}--overwrite takes its history.")
            if not tail:
                hint = "--tail FILE writes the other's entries as a script to `run` here."
                raise Refusal("Nothing was changed.", f"{hint} --overwrite takes its history.")
            Tail(request, theirs, found.shared).write(tail)


def _since(shared: int, label: str, view: View) -> Iterator[Line]:
    own = list(view.recorded(shared + 1, view.last))
    authors = joined(list(dict.fromkeys(entry.head.author for entry in own)))
    latest = own[-1].head.time[:16].replace("T", " ")
    yield Line(f"{label} has {entries(len(own))} since, by {authors}, the last at {latest}:")
    for entry in own[:_ENTRIES_SHOWN]:
        yield Line(account(entry, Names(view)), f"#{entry.number}")
    if len(own) > _ENTRIES_SHOWN:
        yield Line(f"and {len(own) - _ENTRIES_SHOWN:,} more", " ", "quiet")


def _already_run(source: Campaign, target: Campaign, shared: int) -> int:
    """The last of the source's entries whose tail the target has run, or else `shared`."""
    view = source.view()
    numbers = range(view.last, shared, -1)
    return next((n for n in numbers if target.ran(view.seal(n)[:_DIGEST])), shared)


class _NamesHere(Names):
    """The other copy's characters and disputes, by the names that this copy has for them."""

    def __init__(self, here: Campaign, shared: int, view: View) -> None:
        super().__init__(view)
        self._state, self._shared = here.view(audience=REFEREE).state, shared

    def __call__(self, subject: int) -> str:
        state, name = self._state, super().__call__(subject)
        ours = state.record(subject)
        if ours and subject <= self._shared:
            return ours.name
        # Otherwise the name would be taken for the start of somebody else's.
        if not state.named(name):
            raise Refusal(f"There is no {name} here.")
        return name


class Tail:
    """The other copy's own entries as a script. Each line is rehearsed on this campaign."""

    def __init__(self, request: Request, theirs: Campaign, shared: int) -> None:
        self._request, self._ours = request, request.campaign
        self._theirs = theirs.view(audience=REFEREE)
        # With --referee a true name always means its bearer, whatever the table knows.
        self._as_referee = " --referee" if self._theirs.unknown_names() else ""
        self._after = _already_run(theirs, self._ours, shared)
        names = partial(_NamesHere, self._ours, shared)
        self._speller = EntrySpeller(self._theirs, shared, self._after, names)
        self._not_carried: dict[str, None] = {}
        self._otherwise: dict[str, None] = {}

    def write(self, path: Path) -> None:
        console, last = self._request.console, self._theirs.last
        if self._after == last:
            hint = "Give this copy to the other referee, for `restore --catch-up --overwrite`."
            console.say([Line(f"That tail has already been run here. {hint}")])
            return
        if path.exists():
            raise Refusal(f"{path} already exists.", "Pick another name.")
        with self._ours.rehearsal(), as_in_a_script(self._request):
            console.referee, start = True, self._ours.last
            recorded = self._theirs.recorded(self._after + 1, last)
            lines = [line for entry in recorded for line in self._carry(entry)]
        heading = [UP_TO_SEAL + self._theirs.seal(last)[:_DIGEST]]
        if self._speller.uses_new_numbers:
            heading.append(f"{ONLY_AFTER}{start}")
        with copies.output_file(console.locate(), path, overwrite=False) as draft:
            draft.write_text("\n".join([*heading, *lines, ""]), encoding="utf-8")
        told = [
            f"Wrote the other's {entries(last - self._after)} to {path}, with their dice and"
            f" secrets. `run {spelled(str(path))}` records them here, at the present time."
        ]
        if self._not_carried:
            told.append(f"Not carried: {', '.join(self._not_carried)}. The file says why.")
        if self._otherwise:
            told.append(f"Will come out otherwise here: {', '.join(self._otherwise)}.")
        console.say(map(Line, told))

    def _carry(self, entry: Entry) -> Iterator[str]:
        try:
            for line in self._speller.lines(entry):
                yield from self._rehearse(entry, line)
        except Refusal as refusal:
            yield from self._leave_out(entry, entry.head.line, refusal)
        made = self._speller.numbers.get(entry.number, [])
        if entry.head.command and len(made) == 1:
            [here] = self._ours.view(audience=REFEREE).recorded_among(made)
            if list(map(type, here.events)) != list(map(type, entry.events)):
                self._otherwise[f"#{entry.number}"] = None
                told = account(entry, Names(self._theirs))
                yield one_line(f"# There, that was #{entry.number}: {told}")

    def _rehearse(self, entry: Entry, exact: str) -> Iterator[str]:
        verb, _, rest = one_line(exact).partition(" ")
        line = f"{verb} --author {spelled(entry.head.author)}{self._as_referee} {rest}".strip()
        try:
            self._request.console.perform(read_line(line))
        except copies.StorageError:
            raise
        except TrackerError as error:
            yield from self._leave_out(entry, line, error)
            return
        self._speller.numbers.setdefault(entry.number, []).append(self._ours.last)
        yield line
        if one_line(exact) != exact:
            self._otherwise[f"#{entry.number}"] = None
            yield f"# The text of #{entry.number} had line breaks, which a script cannot hold."

    def _leave_out(self, entry: Entry, line: str, why: TrackerError) -> Iterator[str]:
        self._not_carried[f"#{entry.number}"] = None
        yield one_line(f"# NOT CARRIED, #{entry.number}: {why.cause}")
        yield one_line(f"# {line}")
