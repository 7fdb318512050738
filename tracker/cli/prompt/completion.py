"""What may come next in a half-typed command, for the prompt and for shells.

Whether a command is legal now is found by rehearsing it, so no rule is repeated here.
"""

from collections.abc import Iterator
from itertools import islice, product

from tracker.cli import catalogue
from tracker.cli.catalogue import Declaration
from tracker.cli.console import Console
from tracker.cli.recording import Recording
from tracker.domain.caching import cached_property
from tracker.domain.errors import TrackerError
from tracker.domain.names import begins
from tracker.language.arguments import CHARACTER, DISPUTE, PLAYERS
from tracker.language.binding import Binding
from tracker.language.params import Argument, Value
from tracker.language.verbs import attacks, disputes
from tracker.language.verbs.asks import ASK, ROLLER
from tracker.language.words import Word
from tracker.secrecy.audience import REFEREE, TABLE

_MOST = 200
_OUTSIDERS = 20
_TRIES = 2000
_TIMELY = {verb.name for verb in (*attacks.ATTACKS, *attacks.SPECIAL, *disputes.AFTERMATH)}
"""Verbs that are legal only at certain moments, and are then the likely ones."""


class Completer:
    """Suggests the next word of a command.

    It holds one view, so make a new one after each entry.
    """

    def __init__(self, console: Console) -> None:
        self.console = console
        self.view = console.campaign.view(audience=REFEREE if console.referee else TABLE)
        self.state = self.view.state
        self._offers: dict[Value, list[str]] = {}

    def suggest(self, words: list[Word], begun: str) -> Iterator[tuple[str, str]]:
        """Each word that starts with `begun` and could come next, with a description."""
        try:
            yield from self._suggest(words, begun)
        except TrackerError:
            return

    def _suggest(self, words: list[Word], begun: str) -> Iterator[tuple[str, str]]:
        if not words:
            names = sorted(catalogue.MODULES, key=lambda name: name not in _TIMELY)
            verbs = (catalogue.find(name) for name in names if name.startswith(begun.lower()))
            usable = filter(self._allows, verbs)
            yield from ((verb.verb, verb.summary) for verb in usable)
            return
        verb = catalogue.find(words[0].text)
        given = words[1:]
        signature = verb.signature
        binding = self._bound(verb, given)
        argument = signature.argument_at(len(binding.loose))
        if binding.awaited and binding.awaited.value:
            yield from ((offer, "") for offer in self._matching(binding.awaited.value, begun))
        elif (
            argument
            and argument.takes == "command"
            and (argument in binding.typed or begun[:1] != "-")
        ):
            # The inner command of a fix is decided in the past, so today's rules cannot judge it.
            inner = binding.typed.get(argument, binding.loose[signature.closes_at :])
            yield from _InnerCompleter(self.console).suggest(inner, begun)
        elif begun.startswith("-"):
            for name, option in signature.options.items():
                if name.startswith(begun) and not option.hidden:
                    yield name, option.help
        elif argument:
            for offer in islice(self._matching(argument.value, begun), _MOST):
                if self._legal(verb, [*given, Word(offer, offer, quoted=True)]):
                    yield offer, ""

    def _allows(self, verb: Declaration) -> bool:
        """Whether a verb can be given here and now, with some words or other."""
        return self.console.place in verb.places and self._legal(verb, [])

    def _bound(self, verb: Declaration, given: list[Word]) -> Binding:
        return Binding(verb.signature, given, self.view.resolver.whole_names)

    def _offered(self, value: Value) -> list[str]:
        if value not in self._offers:
            offers = list(value.offer(self.state)) if value.offer else []
            involved = self._involved if value in (CHARACTER, ROLLER, DISPUTE) else set()
            self._offers[value] = sorted(offers, key=lambda offer: offer not in involved)
        return self._offers[value]

    def _likely(self, value: Value) -> list[str]:
        """What to try for a missing word. Only a few names from outside the dispute are tried."""
        if value.sample:
            return [value.sample]
        return self._offered(value)[: len(self._involved) + _OUTSIDERS]

    @cached_property
    def _involved(self) -> set[str]:
        """The names in the current dispute, attack and owed rolls. They are offered first."""
        state = self.state
        ids: list[int] = []
        if state.current:
            ids += state.current.seats
        if state.scene.attack:
            ids.append(state.scene.attack.target)
        ids += [who for owed in islice(state.owing(), _MOST) for who in (owed.debtor, owed.partner)]
        if state.scene.last_won:
            ids += state.disputes[state.scene.last_won].seats
        characters = {character.name for character in state.cast.among(ids)}
        return characters | {dispute.name for dispute in state.unfinished()}

    def _matching(self, value: Value, begun: str) -> Iterator[str]:
        return (offer for offer in self._offered(value) if begins(begun, offer))

    def _legal(self, verb: Declaration, given: list[Word]) -> bool:
        """Whether the rules allow some way to finish this command. In doubt, yes."""
        if not isinstance(verb, Recording):
            return True
        binding = self._bound(verb, given)
        filled = len(binding.loose)
        # `players` cannot make a roll, but can be asked for one.
        if ASK in verb.params and any(word.text == PLAYERS for word in binding.loose):
            given = [Word(ASK.name), *given]
        # An optional name may be needed all the same, as an actor is where there is no order.
        arguments = verb.signature.arguments
        rest = [one for one in arguments[filled:] if one.required or one.value.offer]
        rest = rest or [last for last in arguments[-1:] if _ends_list(verb, last)]
        return any(self._can_finish(verb, given, rest[:n]) for n in range(len(rest) + 1))

    def _can_finish(self, verb: Recording, given: list[Word], missing: list[Argument]) -> bool:
        """Whether the rules allow the command with some likely words for the missing arguments."""
        if any(not (argument.value.sample or argument.value.offer) for argument in missing):
            return True
        choices = [
            [Word(text, text, quoted=True) for text in self._likely(argument.value)]
            for argument in missing
        ]
        endings = islice(product(*choices), _TRIES)
        return any(verb.allowed(self.console, self.view, [*given, *ending]) for ending in endings)


class _InnerCompleter(Completer):
    """For the command inside `fix` or `odds`: any recording verb, whatever the rules allow now."""

    def _legal(self, verb: Declaration, given: list[Word]) -> bool:
        return isinstance(verb, Recording)


def _ends_list(verb: Declaration, argument: Argument) -> bool:
    """Whether an argument follows a list, and so is still missing however many names are typed."""
    return argument.takes == "one" and any(one.takes == "many" for one in verb.signature.arguments)
