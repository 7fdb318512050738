"""Refusing a command in words that its audience may read.

The rules word a refusal in true names and scores. So the command is tried again on what the
audience knows, and only a refusal that comes of that is passed on.
"""

from typing import Protocol

from tracker.domain.errors import BadInput, LeakRefusal, Refusal, RuleRefusal, TrackerError
from tracker.domain.ids import NO_DISPUTE
from tracker.domain.name_resolver import CommandBuilder, NameResolver
from tracker.domain.rehearsing import rehearse
from tracker.domain.rules.attacks import Hit, effect_dice
from tracker.domain.rules.characters import Add
from tracker.domain.rules.disclosures import AddUnseen
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import CompleteNotes
from tracker.domain.state import State
from tracker.domain.visibility import EVERY_DENIZEN
from tracker.secrecy.audience import TABLE, Audience


class AudienceView(Protocol):
    """The present, as it is known to whoever will read the refusal."""

    audience: Audience
    last: int
    has_masks: bool

    @property
    def state(self) -> State: ...
    def known(self, truth: State, scores: bool = False) -> State: ...
    def scores_hidden(self, who: int) -> bool: ...
    def sees(self, entry: int) -> bool: ...


class MalformedValue(BadInput):
    """A number, roll or text that could not be read. Saying so gives nothing away."""


class _NamesASecret(Exception):
    pass


class _PublicResolver(NameResolver):
    def look_up(self, typed: str, *, characters: bool = True, disputes: bool = False) -> int:
        found = super().look_up(typed, characters=characters, disputes=disputes)
        if not self.state.record(found):
            raise _NamesASecret
        return found


def secret_refusal(cause: str = "That is refused") -> Refusal:
    error = Refusal(f"{cause}, and the reason is secret.", "Add --referee to see it.")
    error.secret = True
    return error


def redact_error(
    error: TrackerError,
    refused: Command | None,
    number: int,
    builder: CommandBuilder,
    view: AudienceView,
    truth: State,
) -> TrackerError:
    """The error to show to the view's audience in place of this one.

    `truth` is the state on which the command was refused, and `number` the entry that it was for.
    """
    adds_hidden_scores = _adds_hidden_scores(refused, number, view)
    if view.has_masks and not (adds_hidden_scores and isinstance(error, RuleRefusal)):
        error = _as_known(error, builder, view, truth)
    if adds_hidden_scores and isinstance(error, RuleRefusal):
        # The cause gives the score, which --force may yet put on the hidden sheet.
        return RuleRefusal("Their sheet breaks a rule.", error.hint)
    return error


def _adds_hidden_scores(command: Command | None, number: int, view: AudienceView) -> bool:
    if not isinstance(command, Add):
        return False
    as_a_denizen = command.kind != "player" and view.scores_hidden(EVERY_DENIZEN)
    return isinstance(command, AddUnseen) or as_a_denizen or view.scores_hidden(number)


def _as_known(
    error: TrackerError, builder: CommandBuilder, view: AudienceView, truth: State
) -> TrackerError:
    """Build and try the command again on what the audience knows, and return that error."""
    fallback = error if isinstance(error, LeakRefusal | MalformedValue) else secret_refusal()
    masked = view.known(truth, scores=True)
    now = None if truth.entry == view.last else lambda: view.state
    try:
        command, _ = builder(_PublicResolver(masked, lambda: masked, now, truth))
    except _NamesASecret:
        return fallback
    except TrackerError as known:
        return known
    refusal = _refusal(masked, command)
    if not refusal and view.audience == TABLE:
        hint = _hint_for_secret_obstacle(truth, masked, command)
        if hint:
            return Refusal("Something secret is unfinished.", hint)
    if not refusal or not all(map(masked.cast.find, command.characters())):
        return fallback
    if isinstance(command, CompleteNotes) and not all(map(view.sees, command.entries)):
        return fallback
    if _rolls_hidden_wit(command, masked, view):
        return secret_refusal("Those effect dice do not fit their hidden sheet")
    if any(map(view.scores_hidden, command.characters())):
        blind = _refusal(view.known(truth), command)
        if not blind or blind.cause != refusal.cause:
            return secret_refusal("That does not fit their hidden sheet")
        blind.secret = True
        return blind
    return refusal


def _rolls_hidden_wit(command: Command, state: State, view: AudienceView) -> bool:
    """Whether it is a hit that takes a hidden number of dice. A hit does not name its attacker."""
    attack = state.scene.attack
    if not (isinstance(command, Hit) and attack and effect_dice(state, attack)):
        return False
    return view.scores_hidden(attack.actor)


def _hint_for_secret_obstacle(truth: State, known: State, command: Command) -> str:
    """What to do, if a secret attack or dispute is all that keeps a public command from working."""
    without = truth.fork()
    step = ""
    if truth.current and not known.current:
        without.scene.current = NO_DISPUTE
        step = "`close` that dispute first."
    if truth.scene.attack and not known.scene.attack:
        without.scene.attack = None
        step = "First give its `hit`, or `drop` it."
    without.commit()
    is_public = all(map(known.cast.find, command.characters()))
    is_cause = step and _refusal(truth.fork(), command) and not _refusal(without, command)
    return step if is_public and is_cause else ""


def _refusal(state: State, command: Command) -> TrackerError | None:
    try:
        rehearse(state, command)
    except TrackerError as error:
        return error
    return None
