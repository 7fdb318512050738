"""What the names in a command mean."""

from collections.abc import Callable
from contextlib import suppress

from tracker.domain.caching import cached_property
from tracker.domain.errors import BadInput, quoted
from tracker.domain.names import AmbiguousName, bare
from tracker.domain.records import Character, Dispute
from tracker.domain.rules.draft import Command
from tracker.domain.state import Mark, State


class NameResolver:
    """Turns typed names into ids: as of now, of `--at`, or of an entry that is being fixed.

    `then` and `now` give the state as the audience knows it, at that point and at present. Whoever
    records may also type in full a name that only the `truth` holds, if it means nothing else to
    them. The referee may use any name that the `table` may.
    """

    def __init__(
        self,
        state: State,
        then: Callable[[], State],
        now: Callable[[], State] | None = None,
        truth: State | None = None,
        table: Callable[[], "NameResolver"] | None = None,
    ) -> None:
        self.state = state
        self.in_the_past = now is not None
        self._read_then = then
        self._read_now = now
        self._truth = truth
        self._table = table

    @cached_property
    def _then(self) -> State:
        return self._read_then()

    @cached_property
    def _now(self) -> State:
        return self._read_now() if self._read_now else self._then

    def named(self, name: str) -> Character | Dispute | None:
        """Whoever or whatever has exactly this name, or goes by it."""
        truth = self._truth
        if truth is None:
            return self._then.named(name)
        if found := truth.named(name):
            return found
        masked = truth.visibility.known_as(name)
        return next(truth.cast.among(masked), None)

    def whole_names(self, words: list[str]) -> list[int]:
        """Each number of these first words that spells a whole name, the greatest first."""
        names = self._names_at(words[0].partition(" ")[0])
        if " " not in "".join(names):
            return []
        spelt = set(map(bare, names))
        counts = [n for n in range(len(words), 1, -1) if bare(" ".join(words[:n])) in spelt]
        return [*counts, 1] if bare(words[0]) in spelt or self.named(words[0]) else counts

    def _names_at(self, word: str) -> list[str]:
        """Names, aliases and platforms, with all that begin with this word among them."""
        state = self.state
        names = state.names_at(word) + (self._now.names_at(word) if self.in_the_past else [])
        if current := state.current:
            names += [platform.name for platform in current.platforms.values()]
        if "/" in word or " " in "".join(names):
            disputes = {dispute.id: dispute for dispute in state.unfinished()}
            named = state.named(word.split("/")[0])
            if isinstance(named, Dispute):
                disputes[named.id] = named
            for dispute in disputes.values():
                names += [f"{dispute.name}/{one.name}" for one in dispute.platforms.values()]
        if self._truth:
            log = self._truth.visibility
            masked = log.masked(f"{bare(word)} ")
            names += [change.alias for who in masked for change in log.changes[who]]
        return names

    def look_up(self, typed: str, *, characters: bool = True, disputes: bool = False) -> int:
        """The id for a name as it was at that point, or for a present name of what was there."""
        exact = self.named(typed)
        is_wanted = characters if isinstance(exact, Character) else disputes
        if not is_wanted:
            exact = None
        if exact and not self._may_mean_another(typed, exact):
            return exact.id
        if self._table and not exact:
            with suppress(BadInput):
                return self._table().look_up(typed, characters=characters, disputes=disputes)
        try:
            return self._look_up_known(typed, characters, disputes)
        except BadInput as error:
            if not exact or isinstance(error, AmbiguousName):
                raise
            return exact.id

    def _may_mean_another(self, typed: str, exact: Character | Dispute) -> bool:
        """Whether it may be a true name that begins another name. It is quick to rule that out."""
        truth = self._truth
        start = bare(typed)
        if not truth or start != bare(exact.name):
            return False
        is_character = isinstance(exact, Character)
        if is_character and not truth.marks.has(Mark.VISIBILITY_CHANGED, exact.id):
            return False
        filed = (truth.character_names if is_character else truth.dispute_names).scan(start)
        others = {one for named in filed.values() for one in named.whole + named.tail}
        return bool(others.union(truth.visibility.masked(start)) - {exact.id})

    def _look_up_known(self, typed: str, characters: bool, disputes: bool) -> int:
        then = self._then
        now = self._now
        if then is now or not now.named(typed):
            try:
                return then.look_up(typed, characters=characters, disputes=disputes)
            except BadInput:
                if then is now or not self._was_renamed(typed, characters, disputes):
                    raise
        subject = now.look_up(typed, characters=characters, disputes=disputes)
        if not self._then.record(subject):
            cause = f"{quoted(typed)} is not in the campaign at that point."
            raise BadInput(cause, "Choose a later entry.")
        return subject

    def _was_renamed(self, typed: str, characters: bool, disputes: bool) -> bool:
        try:
            subject = self._now.look_up(typed, characters=characters, disputes=disputes)
        except BadInput:
            return False
        return bool(self._then.record(subject))


CommandBuilder = Callable[[NameResolver], tuple[Command, str]]
"""Reads a command, and gives it with its line, once it is known what its names mean."""
