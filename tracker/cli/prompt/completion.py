"""What may come next in a half-typed command, for the prompt and for shells.

Whether a command is legal now is found by rehearsing it, so no rule is repeated here.
"""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice, product

import click
from click.shell_completion import CompletionItem

from tracker.cli import catalogue
from tracker.cli.arguments import CHARACTER, DISPUTE
from tracker.cli.console import Console
from tracker.cli.language.binding import Binding
from tracker.cli.language.params import Argument, Value
from tracker.cli.language.words import Word, shell_words
from tracker.cli.verb import Recording, Verb
from tracker.domain.errors import TrackerError
from tracker.domain.names import normalise, tails
from tracker.reading.audience import REFEREE, TABLE

_MOST = 200
_OUTSIDERS = 20
_TRIES = 2000
_TIMELY = ("attacks", "special", "aftermath")
"""Families whose verbs are legal only at certain moments, and are then the likely ones."""


class Completer:
    """For the campaign as it stands. Make a new one when that changes."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.view = console.campaign.view(audience=REFEREE if console.referee else TABLE)
        self.state = self.view.state
        self._offers: dict[Value, list[str]] = {}

    def suggest(self, words: list[Word], begun: str) -> Iterator[tuple[str, str]]:
        """Each word that could follow these and begins so, with a remark."""
        try:
            yield from self._suggest(words, begun)
        except TrackerError:
            return

    def _suggest(self, words: list[Word], begun: str) -> Iterator[tuple[str, str]]:
        if not words:
            names = sorted(catalogue.MODULES, key=lambda v: catalogue.MODULES[v] not in _TIMELY)
            verbs = (catalogue.find(name) for name in names if name.startswith(begun.lower()))
            usable = (v for v in verbs if self.console.place in v.places and self._legal(v, []))
            yield from ((verb.verb, verb.get_short_help_str(60)) for verb in usable)
            return
        verb, given = catalogue.find(words[0].text), words[1:]
        signature, binding = verb.signature, Binding(verb.signature, given)
        argument = _next_argument(binding)
        if binding.awaited and binding.awaited.value:
            yield from ((offer, "") for offer in self._matching(binding.awaited.value, begun))
        elif (
            argument
            and argument.takes == "command"
            and (argument in binding.typed or begun[:1] != "-")
        ):
            # The inner command of a fix is decided in the past, so the present says nothing of it.
            inner = binding.typed.get(argument, binding.loose[signature.closes_at :])
            yield from _Lax(self.console).suggest(inner, begun)
        elif begun.startswith("-"):
            options = signature.options.items()
            yield from (
                (n, o.help or "") for n, o in options if n.startswith(begun) and not o.hidden
            )
        elif argument:
            for offer in islice(self._matching(argument.value, begun), _MOST):
                if self._legal(verb, [*given, Word(offer, offer, quoted=True)]):
                    yield offer, ""

    def _offered(self, value: Value) -> list[str]:
        if value not in self._offers:
            offers = list(value.offer(self.state)) if value.offer else []
            involved = self._involved if value in (CHARACTER, DISPUTE) else set()
            self._offers[value] = sorted(offers, key=lambda offer: offer not in involved)
        return self._offers[value]

    def _likely(self, value: Value) -> list[str]:
        """What to try for a word that is still to come. A few outsiders stand for them all."""
        if value.sample:
            return [value.sample]
        return self._offered(value)[: len(self._involved) + _OUTSIDERS]

    @cached_property
    def _involved(self) -> set[str]:
        """The names that the table is busy with. They are offered, and tried, first."""
        state, attack = self.state, self.state.scene.attack
        ids = [*(state.current.seats if state.current else ()), attack.target if attack else 0]
        ids += [who for owed in islice(state.owing(), _MOST) for who in (owed.debtor, owed.partner)]
        ids += state.disputes[state.scene.last_won].seats if state.scene.last_won else ()
        return {c.name for c in map(state.cast.find, ids) if c} | {
            d.name for d in state.unfinished()
        }

    def _matching(self, value: Value, begun: str) -> Iterator[str]:
        start = normalise(begun)
        for offer in self._offered(value):
            if any(tail.startswith(start) for tail in (normalise(offer), *tails(normalise(offer)))):
                yield offer

    def _legal(self, verb: Verb, given: list[Word]) -> bool:
        """Whether the rules allow some way to finish this command. In doubt, yes."""
        if not isinstance(verb, Recording):
            return True
        filled = len(Binding(verb.signature, given).loose)
        missing = [a for a in verb.signature.arguments[filled:] if a.required]
        missing = missing or [a for a in verb.signature.arguments[-1:] if _ends_list(verb, a)]
        if any(not (a.value.sample or a.value.offer) for a in missing):
            return True
        choices = [[Word(t, t, quoted=True) for t in self._likely(a.value)] for a in missing]
        endings = islice(product(*choices), _TRIES)
        return any(verb.allowed(self.console, self.view, [*given, *ending]) for ending in endings)


class _Lax(Completer):
    def _legal(self, verb: Verb, given: list[Word]) -> bool:
        return isinstance(verb, Recording)


def _ends_list(verb: Verb, argument: Argument) -> bool:
    """Whether it comes after a list of names, and so is missing for as long as that goes on."""
    return argument.takes == "one" and any(a.takes == "many" for a in verb.signature.arguments)


def _next_argument(binding: Binding) -> Argument | None:
    for at, argument in enumerate(binding.signature.arguments):
        if argument.takes != "one" or at == len(binding.loose):
            return argument
    return None


def shell_suggestions(ctx: click.Context, words: list[str], begun: str) -> list[CompletionItem]:
    with closing(Console(ctx.find_root().params.get("campaign"), "completion")) as console:
        try:
            found = list(Completer(console).suggest(shell_words(words), begun))
        except TrackerError:
            return []
    # A shell splits a name at its spaces, so offer the word that matches: it will do as a name.
    return [CompletionItem(_one_word(text, begun), help=remark or None) for text, remark in found]


def _one_word(name: str, begun: str) -> str:
    return next(
        (word for word in name.split() if normalise(word).startswith(normalise(begun))), name
    )
