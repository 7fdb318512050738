"""Checks a command that reveals, conceals or remarks on something, before it is decided.

The rules cannot make these checks, since they see only the records and not the earlier entries.
"""

from msgspec.structs import replace

from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, LeakRefusal, Refusal, quoted
from tracker.domain.events import Event, register
from tracker.domain.events.base import can_be_secret
from tracker.domain.events.entries import EntryFixed
from tracker.domain.ids import NOW
from tracker.domain.rules.asks import Ask
from tracker.domain.rules.characters import Promote
from tracker.domain.rules.disclosures import (
    Conceal,
    ConcealCharacter,
    HideScores,
    PromoteUnseen,
    Reveal,
    RevealCharacter,
)
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import Challenge, CompleteNotes, Note, Overturn, Ruling, Uphold
from tracker.domain.state import Mark
from tracker.journal.fold import Moment
from tracker.secrecy.audience import NOBODY, Readers
from tracker.secrecy.identities import redact_events
from tracker.secrecy.readers import EntrySecrecy, remarked_on
from tracker.secrecy.texts import texts_in

_WHAT_CAN = "Only a note, a ruling, a `check`, a `roll` or a reminder can. See `conceal --help`."


class DisclosureChecks:
    """Checks against `now`, the present, even for a command that a fix puts in the past."""

    def __init__(self, now: Moment) -> None:
        self._now = now
        self._story = now.story

    @cached_property
    def _secrets(self) -> EntrySecrecy:
        return EntrySecrecy(self._now)

    def prepared(self, command: Command) -> Command:
        """Check a command, and return it with what depends on earlier entries filled in."""
        for player in command.to:
            self._require_player(command, player)
        match command:
            case Uphold() | Overturn():
                challenged = (e.on for e in self._entry(command.on).of(register.EntryChallenged))
                return replace(command, on=next(challenged, command.on))
            case Challenge() | Ruling() | Note() if command.on or isinstance(command, Challenge):
                self._entry(command.on)
            case CompleteNotes():
                self._require_same_readers(command.entries)
            case Reveal():
                return replace(command, written=self._revealable(command).written)
            case Conceal():
                self._require_concealable(self._entry(command.on))
                return replace(command, mask=self._mask(command.on))
            case RevealCharacter() | ConcealCharacter() | HideScores():
                self._require_a_change(command)
            case Promote() if self._secrets.identities.of(command.group).scores_hidden:
                is_secret = self._secrets.identities.is_secret(command.group)
                unseen = PromoteUnseen(command.group, command.name, is_secret)
                return replace(unseen, force=command.force, why=command.why)
        return command

    def is_secret_remark(self, events: list[Event]) -> bool:
        """Whether these events remark on something that no player may see."""
        return bool(remarked_on(events)) and self._secrets.readers_of_remark(events) == NOBODY

    def _entry(self, number: int) -> Entry:
        if not 1 <= number <= self._story.last:
            raise BadInput(f"There is no entry {quoted(str(number))}.", "`log` lists them.")
        return self._story.entry(number)

    def _require_same_readers(self, notes: list[int]) -> None:
        """Refuse to complete notes together if one entry cannot have the readers of each."""
        if len({self._secrets.readers(self._entry(number)) for number in notes}) > 1:
            cause = "Those entries do not have the same readers."
            raise LeakRefusal(cause, "Complete the secret ones apart from the others.")

    def _require_player(self, command: Command, who: int) -> None:
        # `Ask` refuses in its own words, since these would say that a `check` can be secret.
        if "secret" not in command.__struct_fields__ and not isinstance(command, Reveal | Ask):
            raise BadInput("That command cannot be secret.", _WHAT_CAN)
        character = self._now.state.cast.find(who)
        if not character or character.kind != "player":
            raise BadInput("A secret can be told only to a player.", "See `cast`.")

    def _readers(self, entry: Entry) -> list[Readers]:
        """Who may see an entry or, if it is public, each part of it that can be secret."""
        readers = self._secrets.readers(entry)
        return [*self._secrets.readers_of_parts(entry).values()] if readers is None else [readers]

    def _revealable(self, command: Reveal) -> Entry:
        entry = self._entry(command.on)
        limited = [readers for readers in self._readers(entry) if readers is not None]
        if entry.head.command and self._secrets.taken_back.is_superseded(entry):
            cause = f"Entry {entry.number} was taken back, and players do not read that."
            raise LeakRefusal(cause, "Record it anew.")
        if not limited:
            raise LeakRefusal(f"Entry {entry.number} is not secret.", "`log` marks those that are.")
        if len(limited) > 1 and not command.force:
            cause = f"That would show both the reminder and the reason in entry {entry.number}."
            raise LeakRefusal(cause, "Tell one of them in a `note`, or add --force REASON.")
        if command.to and all(readers.issuperset(command.to) for readers in limited):
            raise Refusal(f"They may see entry {entry.number} already.", "See `log --player NAME`.")
        unstruck = self._story.before_strike(entry)
        if not redact_events(self._secrets.identities, unstruck.events, NOW):
            cause = f"Entry {entry.number} is about what players do not know yet."
            raise LeakRefusal(cause, "First `reveal NAME`, or `reveal NAME --scores`.")
        return entry

    def _mask(self, number: int) -> str | None:
        """The alias for a character whose `add` in this entry was taken back, or else None."""
        identities = self._secrets.taken_back.identities
        gone = identities.entrances(number) and not self._now.state.cast.find(number)
        return identities.stand_in(number) if gone else None

    def _has_lost_words(self, number: int) -> bool:
        """Whether an entry, or a fix, gave words that no longer stand."""
        story = self._story
        named = next(story.revised_by(number)).number if story.is_fix(number) else number
        for version in story.versions(named):
            if version.head.command and number in (version.number, version.written):
                standing = self._secrets.taken_back.standing(version)
                if not standing or texts_in(version.events) - texts_in(standing.events):
                    return True
        return False

    def _was_fixed_for_a_reason(self, number: int) -> bool:
        """Whether a fix that changed this entry, or inserted it, gave a reason."""
        versions = self._story.versions(number)
        fixes = {one.fixed_by: self._story.fix(one.fixed_by) for one in versions if one.fixed_by}
        return any(fix.text and number in (own, fix.on) for own, fix in fixes.items())

    def _require_concealable(self, entry: Entry) -> None:
        number = entry.number
        # What was taken back may still be concealed: that also hides the reason of its fix.
        if entry.undone or self._has_lost_words(number):
            return
        readers = self._secrets.readers(entry)
        if readers == NOBODY:
            hint = f"`why {number} --referee` shows it."
            raise LeakRefusal(f"Entry {number} is already secret.", hint)
        parts = self._readers(entry)
        was_revealed = self._story.marks.has(Mark.DISCLOSED, number)
        if any(part != NOBODY for part in parts) or (was_revealed and not parts):
            return
        if self._was_fixed_for_a_reason(number):
            return
        for fix in entry.of(EntryFixed):
            hint = f"To hide its reason or its wording, `conceal {fix.on}`."
            raise LeakRefusal(f"Entry {number} is a fix of entry {fix.on}.", hint)
        wordings = [version.events for version in self._story.versions(number) if version.events]
        is_public_verdict = entry.holds(register.EntryJudged) and readers is None
        if is_public_verdict or not any(can_be_secret(*events) for events in wordings):
            hint = "To hide its text, `undo` or `fix` it. For a character, `conceal NAME`."
            raise LeakRefusal(f"Entry {number} changed the game, so cannot be secret.", hint)

    def _require_a_change(self, command: RevealCharacter | ConcealCharacter | HideScores) -> None:
        if isinstance(command, HideScores) and not command.who:
            return
        if not self._now.state.cast.find(command.who):
            raise BadInput(f"No character entered in entry {command.who}.", "See `cast`.")
        identity = self._secrets.identities.of(command.who)
        alias = identity.at(NOW)
        if isinstance(command, HideScores):
            if command.hidden == identity.scores_hidden:
                already = "hidden" if command.hidden else "public"
                raise LeakRefusal(f"Those scores are {already} already.", "See `cast --referee`.")
        elif isinstance(command, ConcealCharacter):
            if alias is None:
                hint = "To bring them into play, give `reveal NAME --known-as ALIAS`."
                raise LeakRefusal("That character is secret already.", hint)
        elif alias in ("", command.known_as):
            hint = "To mask them, give `conceal NAME --known-as ALIAS`."
            hint += " For a true name that begins a public one, add --referee."
            raise LeakRefusal("Players know that name already.", hint)
