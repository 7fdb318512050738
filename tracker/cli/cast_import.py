"""Recording a cast file: an entry for each newcomer, and one for what changes on other sheets."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from copy import deepcopy
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from projections.models.sheet import reminder_of
from tracker.campaign import roll_die
from tracker.cli.cast_file import AT_ENTRANCE, COUNTER, HIDING_COLUMNS, CastFile, Member
from tracker.cli.cast_leaks import check_public_text
from tracker.cli.request import Request
from tracker.copies import StorageError
from tracker.domain import limits
from tracker.domain.caching import cached_property
from tracker.domain.errors import BadInput, Refusal, RuleRefusal, TrackerError
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.name_resolver import CommandBuilder, NameResolver
from tracker.domain.names import normalise
from tracker.domain.records import SKILLS, Character
from tracker.domain.rules import decide
from tracker.domain.rules.characters import Add, Count
from tracker.domain.rules.compound import (
    AddUnderWay,
    AddUnseenUnderWay,
    Change,
    UpdateCast,
)
from tracker.domain.rules.disclosures import AddUnseen, ConcealCharacter, HideScores
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.state import State
from tracker.domain.visibility import EVERY_DENIZEN, SEEN_BY_ALL
from tracker.language.verbs import spell
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.focus import past_names
from tracker.secrecy.audience import REFEREE
from tracker.secrecy.redact_errors import secret_refusal

_TO_UPDATE = "To change those who are here and add the rest, give --update."


class _Rejected(Exception):
    """A newcomer's row has an error, which has been noted."""


class CastImport:
    """Records the rows of a cast file. Use it inside `together` or `rehearsal`.

    With `update`, a row with a known name changes that character, and is no error.
    """

    def __init__(
        self, request: Request, cast: CastFile, update: bool, force: str, reason: str
    ) -> None:
        self._request = request
        self._campaign = request.campaign
        self._cast = cast
        self._update = update
        self._force = force
        self._reason = reason
        self._table = self._campaign.view()
        self._hides_names = self._table.has_masks or any(one.is_unknown for one in cast.members)
        self._read_campaign()

    def _read_campaign(self) -> None:
        self._truth = self._campaign.view(audience=REFEREE)
        # Each row is tried here first, cell by cell, to find what it changes and where it fails.
        trial = self._truth.state.fork()
        self._trial = trial
        self._resolver = NameResolver(trial, lambda: trial, truth=trial)

    def record(self) -> None:
        """Record the newcomers, then the changes. Raises all of the file's errors at the end."""
        newcomers, known = self._sort_members()
        if not self._force:
            to_hide = (who for who, member in known.items() if member.is_unknown)
            seen = (self._trial.cast[who].name for who in to_hide if self._is_known_by_name(who))
            check_public_text(self._cast, newcomers, list(seen), self._reason, self._table)
        with self._campaign.one_step() if self._update else nullcontext():
            for done, member in enumerate(self._leaders_first(newcomers)):
                self._record(partial(self._entrance, member), member)
                self._request.console.progress(done, len(newcomers))
            self._change(known)
        self._cast.raise_errors()

    def _is_known_by_name(self, who: int) -> bool:
        visibility = self._truth.visibility(who)
        return not (visibility.secret or visibility.known_as)

    def _sort_members(self) -> tuple[list[Member], dict[CharacterId, Member]]:
        """Divide the rows into newcomers, and those who are in the campaign by their ids."""
        newcomers = []
        known = {}
        renamed = []
        for member in self._cast.members:
            found = self._resolver.named(member.name)
            if found and self._update and isinstance(found, Character):
                known[found.id] = member
            elif found:
                hint = "" if self._update else _TO_UPDATE
                taken = Refusal("That name is already in the campaign.", hint)
                self._cast.reject(taken, member.row, "name")
            elif self._update and (who := self._formerly.get(normalise(member.name))):
                renamed.append((who, member))
            else:
                newcomers.append(member)
        for who, member in renamed:
            other = known.get(who, member)
            # Of two rows for one who was merged, the row with their present name prevails.
            known[who] = other._replace(fields=member.fields | other.fields)
            if other is not member and len(self._trial.merged_into(who)) == 1:
                cause = f"That is an earlier name of the character in row {other.row}."
                self._reject(Refusal(cause, "Delete the row, or `add` the newcomer first."), member)
        return newcomers, known

    @cached_property
    def _formerly(self) -> dict[str, CharacterId]:
        """The character for each name that anyone has had, before renames and merges too."""
        names = past_names(self._truth, undone=False)
        return {
            normalise(name): CharacterId(who)
            for who in sorted(self._trial.cast.scan())
            for merged in self._trial.merged_into(who)
            for name in names[merged]
        }

    def _leader(self, name: str, resolver: NameResolver) -> int:
        renamed = self._update and not resolver.named(name) and self._formerly.get(normalise(name))
        return renamed or resolver.look_up(name)

    def _record(self, builder: CommandBuilder, member: Member | None = None) -> None:
        request = self._request
        try:
            self._campaign.record(builder, author=request.author, audience=request.audience)
        except _Rejected:
            pass
        except TrackerError as error:
            if isinstance(error, StorageError) or not member:
                raise
            self._reject(error, member, "known_as" if "known_as" in member.fields else "name")

    def _record_as_given(self, command: Command, member: Member | None = None) -> None:
        self._record(lambda _: (command, self._request.line), member)

    def _reject(self, error: TrackerError, member: Member, column: str = "name") -> None:
        """Note an error in a row. For a hidden character it is made vague, unless for the referee.

        The rules word a refusal with true names and scores.
        """
        known = self._resolver.named(member.name)
        who: int | None = None
        if known:
            who = known.id
        elif self._update:
            who = self._formerly.get(normalise(member.name))
        if not who and column not in SEEN_BY_ALL and member.fields.get("kind") != "player":
            hidden = self._truth.visibility(EVERY_DENIZEN).scores_hidden
        else:
            hidden = bool(who and any(self._truth.visibility(who)))
        # A leader is looked up by true name, and may be anyone.
        hidden |= column == "follows" and self._hides_names
        if (member.hidden or hidden) and not self._request.referee:
            error = secret_refusal()
        self._cast.reject(error, member.row, column)

    def _leaders_first(self, members: list[Member]) -> list[Member]:
        """The members in file order, but each follower after the player whom they follow."""
        rows = {normalise(member.name): member.row for member in members}

        def turn(member: Member) -> tuple[int, int]:
            follows = member.fields.get("follows")
            leader = 0
            if follows and not self._trial.named(follows):
                # Part of a name is safe to look up only when everyone is there.
                leader = rows.get(normalise(follows), members[-1].row)
            return (leader, member.row) if leader > member.row else (member.row, 0)

        return sorted(members, key=turn)

    # Newcomers

    def _entrance(self, member: Member, resolver: NameResolver) -> tuple[Command, str]:
        """The command that adds a newcomer as their row describes them, and its line."""
        given = {column: value for column, value in member.fields.items() if column in AT_ENTRANCE}
        state = resolver.state
        who = CharacterId(state.entry + 1)
        try:
            add = self._checked_add(member, given, resolver)
            rest = {
                column: value
                for column, value in member.fields.items()
                if column not in given and column not in HIDING_COLUMNS
            }
            changes = [
                replace(change, who=NOBODY) for change in self._changes(member, who, rest, resolver)
            ]
        finally:
            state.discard()
        secret, alias, hidden = map(member.fields.get, HIDING_COLUMNS)
        if secret and alias:
            hint = "Leave one of them empty. `reveal NAME --known-as ALIAS` masks them later."
            both = BadInput("A secret character is not yet known as anything.", hint)
            self._cast.reject(both, member.row, "known_as")
            raise _Rejected
        line = self._request.line
        if secret or alias:
            unseen: dict[str, Any] = asdict(add) | {"known_as": alias or ""}
            if changes or hidden is False:
                shown = hidden is False
                return AddUnseenUnderWay(**unseen, changes=changes, scores_shown=shown), line
            return AddUnseen(**unseen), line
        if changes or hidden:
            return AddUnderWay(**asdict(add), changes=changes, scores_hidden=bool(hidden)), line
        view = self._campaign.view(audience=REFEREE) if add.follows else self._truth
        return add, spell(add, Names(view))

    def _add(self, name: str, cells: dict[str, Any], resolver: NameResolver) -> Add:
        given = {column: value for column, value in cells.items() if column not in SKILLS}
        if "follows" in given:
            given["follows"] = self._leader(given["follows"], resolver)
        # A sheet gives everyone a size, and one person's is 1.
        if given.get("size") == 1:
            del given["size"]
        skills = {str(skill): cells[skill] for skill in SKILLS if skill in cells}
        return Add(name, skills=skills, force=self._force, why=self._reason, **given)

    def _checked_add(self, member: Member, cells: dict[str, Any], resolver: NameResolver) -> Add:
        """The `Add` for a row, if the rules allow it. Otherwise it raises `_Rejected`.

        To find the cells at fault, a refused row is tried again with one more cell each time.
        """
        with suppress(TrackerError):
            add = self._add(member.name, cells, resolver)
            _try(resolver.state, add)
            return add
        good: dict[str, Any] = {}
        for column in ["name", *cells]:
            trying = good | {column: cells[column]} if column in cells else good
            resolver.state.discard()
            try:
                _try(resolver.state, self._add(member.name, trying, resolver))
                good = trying
            except TrackerError as error:
                self._reject(error, member, column)
                if column in ("name", "influence"):  # What the others may be depends on these.
                    break
        raise _Rejected

    # Those who are here

    def _change(self, known: dict[CharacterId, Member]) -> None:
        for who, member in known.items():
            for hiding in self._hidings(who, member):
                self._record_as_given(hiding, member)
        self._read_campaign()
        # What is hidden goes in an entry of its own, so that the public one tells nothing of it.
        batches: defaultdict[tuple[bool, bool], list[Change]] = defaultdict(list)
        for who, member in known.items():
            cells = {
                column: value
                for column, value in member.fields.items()
                if column not in HIDING_COLUMNS
            }
            visibility = self._truth.visibility(who)
            batch = batches[visibility.secret, visibility.scores_hidden]
            batch += self._changes(member, who, cells, self._resolver)
        for _, changes in sorted(batches.items()):
            for at in range(0, len(changes), limits.WORDS):
                update = UpdateCast(changes[at : at + limits.WORDS], force=self._force)
                update.because = self._reason or f"imported from {self._cast.label}"
                self._record_as_given(update)

    def _hidings(self, who: CharacterId, member: Member) -> Iterator[Command]:
        """The commands that hide a character as far as their row asks.

        A row never makes anything public: only `reveal` does.
        """
        visibility = self._truth.visibility(who)
        secret, alias, hidden = map(member.fields.get, HIDING_COLUMNS)
        if visibility.secret:
            return
        if secret or (alias and alias != visibility.known_as):
            yield ConcealCharacter(who, "" if secret else str(alias))
        elif hidden and not visibility.scores_hidden:
            yield HideScores(True, who)

    def _changes(
        self, member: Member, who: CharacterId, cells: dict[str, Any], resolver: NameResolver
    ) -> Iterator[Change]:
        """The changes that bring a sheet to these cells.

        Each is applied to the resolver's state.
        """
        state = resolver.state
        before = deepcopy(state.cast[who]) if "influence" in cells else None
        for column, value in cells.items():
            try:
                value = self._leader(value, resolver) if column == "follows" else value
                if self._held(state, state.cast[who], column) == value:
                    continue
                change: Change = SetCharacter(who, column, value)
                if column.startswith(COUNTER):
                    change = Count(who, column.removeprefix(COUNTER), value)
                # An unedited cell is dropped if the row's new influence makes it illegal.
                stale = before and self._held(state, before, column) == value
                with suppress(RuleRefusal) if stale else nullcontext():
                    _try(state, replace(change, force="" if stale else self._force))
                    yield change
            except TrackerError as error:
                self._reject(error, member, column)

    def _held(self, state: State, who: Character, column: str) -> Any:
        """The value that a character now has for a column."""
        if column.startswith(COUNTER):
            name = state.cast.counter_called(who, column.removeprefix(COUNTER))
            return state.cast[who.id].counters[name].value if name else None
        if column == "reminder":
            return reminder_of(self._truth, who)
        if column == "follows":
            return who.follows
        if column == "status":
            return who.status
        return SHEET_FIELDS[column](who)


def _try(state: State, command: Command) -> None:
    decide(state, command, state.entry + 1, roll_die)
