"""What players are told, and what is kept from them."""

from tracker.domain.events.base import Event, Knowledge, Public, Weight
from tracker.domain.state import Mark, PlayerMark, State
from tracker.domain.visibility import VisibilityChange, VisibilityKind


class EntryRevealed(Event):
    """Entry `on` becomes public, in the wording that was typed in entry `written`."""

    tag = "entry-revealed"
    public = Public.WHOLE
    weight = Weight.RECAP
    on: int
    written: int

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.DISCLOSED, self.on)


class EntryConcealed(Event):
    tag = "entry-concealed"
    public = Public.WHOLE
    weight = Weight.LOG
    on: int

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.DISCLOSED, self.on)


class EntryConfided(Event):
    """As a reveal, but to these players alone."""

    tag = "entry-confided"
    public = Public.WHOLE
    weight = Weight.RECAP
    can_be_secret = True
    on: int
    written: int
    players: list[int]

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.DISCLOSED, self.on)


class SecretShared(Event):
    """These players may see the secret entry that holds it."""

    tag = "secret-shared"
    public = Public.WHOLE
    weight = Weight.RECAP
    can_be_secret = True
    entry: int
    players: list[int]

    def apply(self, state: State) -> None:
        for player in self.players:
            state.marks.mark(PlayerMark.SHARED_WITH.of(player), self.entry)


class VisibilityChanged(Event):
    """What players know of a character or, with no `who`, of every denizen's scores."""

    tag = "veil-changed"
    public = Public.PART
    weight = Weight.CAREER
    changes_the_past = True
    scores_in_line = False
    entry: int
    change: VisibilityKind
    who: int = 0
    alias: str = ""

    def apply(self, state: State) -> None:
        for who in state.merged_into(self.who):
            state.visibility.add(who, VisibilityChange(self.entry, self.change, self.alias))
            state.marks.mark(Mark.VISIBILITY_CHANGED, who)

    def public_form(self, known: Knowledge) -> Event | None:
        if self.change == "revealed":
            stands = (self.entry, self.alias) in known.identities.of(self.who).steps
            return self if stands else None
        return None if self.change in ("born", "concealed") else self


class CharactersMerged(Event):
    """`other` lives on as `who`, so whatever is concealed of the one is concealed of both."""

    tag = "characters-merged"
    public = Public.WHOLE
    weight = Weight.INTERNAL
    who: int
    other: int

    def apply(self, state: State) -> None:
        state.visibility.merged[self.who].append(self.other)
        state.marks.mark(Mark.MERGE, state.entry)
