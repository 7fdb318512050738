"""Refusing an entry that would give away a masked or secret character."""

from projections.indexes.index import every
from projections.models.words import on_sheet, searchable, spells, words_and_labels
from tracker.domain.errors import LeakRefusal, quoted
from tracker.domain.events import EVENTS, Event, disputes, register
from tracker.domain.events.base import names_given
from tracker.domain.events.characters import CharacterRenamed
from tracker.domain.events.entries import CorrectionEvent
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NOW
from tracker.domain.names import tidy
from tracker.domain.rules import decide
from tracker.domain.rules.disclosures import (
    ConcealCharacter,
    HideScores,
    Reveal,
    RevealCharacter,
)
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.journal.fold import Moment
from tracker.secrecy.identities import KnownIdentities, redact_character, redact_events
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.secret_play import crosses_over, mixes
from tracker.secrecy.true_names import NameParts, TrueNames, parts_of, public_texts, text_of

_SPELT = "That spells a name which players do not know"
_RENAMING = CharacterRenamed, CorrectionEvent


class LeakChecks:
    """Checks against `now`, the present, even for a command that a fix puts in the past.

    A refusal names the word at fault only to the `referee`.
    """

    def __init__(
        self, now: Moment, identities: KnownIdentities, parts: NameParts | None, referee: bool
    ) -> None:
        self._now = now
        self._story = now.story
        self._identities = identities
        self._true_names = TrueNames(now, identities, parts)
        self._referee = referee

    def refuse_in(self, command: Command, events: list[Event], place: int, private: bool) -> None:
        """Raise LeakRefusal if a decided command would give a secret away.

        `identities` must already include the command's own reveals and conceals.
        """
        self._require_free_names(events)
        if crosses_over(self._identities, command, events, place):
            raise self._crossing_refusal(command, place)
        if isinstance(command, ConcealCharacter) and not command.known_as:
            self._require_apart(command.who)
        # Redacting is slow, and needless if even the whole text gives nothing away.
        if private or not (command.force or self._true_names.given_away_by(text_of(events), place)):
            return
        told = redact_events(self._identities, events, place)
        if spelt := self._true_names.given_away_by(text_of(told), place):
            # A name that this entry openly gives to a character is meant to be public.
            names = names_given(e for e in told if not isinstance(e, disputes.DisputeEvent))
            given = searchable(" / ".join(name for _, name in names))
            spelt = [name for name in spelt if not spells(given, name)]
        if not command.force:
            self._refuse(
                spelt, f"{_hint_for_true_name(command)}, or add --force REASON to go ahead."
            )
        # A --force that waives a rule was not given for the sake of a name.
        if any(type(event) is register.RuleWaived for event in events):
            self._refuse(spelt, "Reword it.")
        if told and not spelt:
            self.refuse_reason(command.force)

    def _crossing_refusal(self, command: Command, place: int) -> LeakRefusal:
        state = self._now.state
        is_secret = self._identities.is_secret
        unseen = any(is_secret(who, place) for who in command.characters())
        if not unseen and state.current and is_secret(state.current.id):
            return LeakRefusal("The current dispute is secret.", "`close` that dispute first.")
        return LeakRefusal(
            "That involves a secret character, and would change something that players see.",
            "Give them a name first: `reveal NAME`, or `reveal NAME --known-as ALIAS`.",
        )

    def refuse_reason(self, reason: str) -> None:
        self._refuse(self._true_names.given_away_by(reason), "Reword the reason.")

    def refuse_revealing(self, command: Command) -> None:
        """Raise LeakRefusal if an undecided `reveal` would publish text with a secret name."""
        hint = "Reveal that name first or reword the text, or add --force REASON to go ahead."
        what = "That would show text which spells a name that players do not know"
        if command.force or command.to:
            return
        if isinstance(command, Reveal):
            unstruck = self._story.before_strike(self._story.entry(command.on))
            text = words_and_labels(redact_events(self._identities, unstruck.events, NOW))
            self._refuse(self._true_names.given_away_by(text), hint, what)
        elif isinstance(command, RevealCharacter | HideScores):
            self._refuse(self._uncovered(command), hint, what)

    def _refuse(self, spelt: list[str], hint: str, what: str = _SPELT) -> None:
        if spelt:
            which = f" ({', '.join(map(str.title, spelt))})" if self._referee else ""
            raise LeakRefusal(f"{what}{which}, so nothing was recorded.", hint)

    def _uncovered(self, command: RevealCharacter | HideScores) -> list[str]:
        """The parts of unknown true names in the text that this command would make public."""
        after = self._now.supposing(decide(State(), command, self._story.last + 1, None))
        identities = KnownIdentities(after.story)
        cast = self._now.state.cast
        unknown = cast.among(
            who for who in identities.with_changes if identities.of(who).at(NOW) != ""
        )
        parts = [part for character in unknown for part in parts_of(character.name)]
        saying = every(self._now.index.saying([parts]))
        sheets = [cast[command.who]] if command.who else list(cast.scan().values())

        def public(now: Moment) -> set[str]:
            secrets = EntrySecrecy(now)
            seen = (
                redact_character(secrets.identities, character, NOW, scores=False)
                for character in sheets
                if not secrets.identities.is_secret(character.id)
            )
            texts = public_texts(secrets, self._story.corrected_among(saying))
            return set(texts).union(*map(on_sheet, seen))

        uncovered = " ".join(public(after) - public(self._now))
        return TrueNames(self._now, identities).given_away_by(uncovered)

    def _require_free_names(self, events: list[Event]) -> None:
        state = self._now.state
        aliases = [(e.who, e.alias) for e in events if type(e) is VisibilityChanged and e.alias]
        for owner, name in names_given(events) + aliases:
            masked_as = [who for who in state.visibility.known_as(name) if who != owner]
            taken = (owner, name) in aliases and (tidy(name) != name or state.named(name))
            if taken or any(map(state.cast.find, masked_as)):
                raise LeakRefusal(f"{quoted(name)} is taken.", "Pick another name.")

    def _require_apart(self, who: int) -> None:
        """Refuse to make a character secret if they have changed anything that players see."""
        for entry in self._story.corrected_among(every(self._now.index.about(who))):
            if who not in entry.head.about:
                continue
            if mixes(self._identities, entry.events, entry.place, named=True):
                raise LeakRefusal(
                    f"Players saw them take part in entry {entry.number}.",
                    "Mask them with `conceal NAME --known-as ALIAS`, or strike that entry first.",
                )


def _hint_for_true_name(command: Command) -> str:
    """The hint on how to record a true name without giving it away."""
    if "secret" in command.__struct_fields__:
        return "Reword it or keep it --secret"
    return "Reword it and keep the name for a `note --secret`"


class VisibilityCache:
    """Keeps what players know of the cast between commands, since it is slow to work out."""

    def __init__(self) -> None:
        self._identity_kinds = [kind for kind in EVENTS.values() if kind.changes_the_past]
        self._name_kinds = [kind for kind in self._identity_kinds if issubclass(kind, _RENAMING)]
        self._parts = NameParts()
        self._parts_key = object()
        self._identities: KnownIdentities | None = None
        self._identities_key = object()

    def get(self, now: Moment, pending: list[Event]) -> tuple[KnownIdentities, NameParts]:
        """The identities and name parts for `now`, from the cache if it is still valid.

        `pending` are events that the writer has applied to its state, and that may yet be refused.
        """
        changes = [event for event in pending if event.changes_the_past]
        if any(isinstance(event, _RENAMING) for event in changes):
            return KnownIdentities(now.story), NameParts()
        # What is worked out with pending changes gets a key that will never match.
        key = object() if changes else now.version(self._identity_kinds)
        if not self._identities or self._identities_key != key:
            self._identities = KnownIdentities(now.story)
            self._identities_key = key
            if self._parts_key != (parts_key := now.version(self._name_kinds)):
                self._parts = NameParts()
                self._parts_key = parts_key
        self._identities.story = now.story
        return self._identities, self._parts
