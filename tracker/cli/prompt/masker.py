"""How much of a line may show while it is typed, with players looking on.

It uses only public knowledge, so the dots themselves give nothing away. True names are used
only to catch one that begins like a public name.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from projections.models.words import searchable
from tracker.cli import catalogue
from tracker.cli.prompt.shorthand import OWN, is_bare_roll, verbs_for
from tracker.cli.secrecy import may_hold_secret
from tracker.domain.errors import TrackerError
from tracker.domain.names import begins
from tracker.domain.turns import turns
from tracker.language import arguments
from tracker.language.binding import Signature
from tracker.language.params import Argument, Param, Value
from tracker.language.words import AS_TYPED, BARE_ROLL, QUOTES, Word, read_line
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE

DOT = "•"

_NUMBERS = (arguments.ROLL, arguments.NUMBER, arguments.POSITIVE, arguments.SIGNED)
_NO_NAME = re.compile(r"[\d\s,.+#-]*|last", re.IGNORECASE)


class PromptMasker:
    """Valid for one state of the campaign. Make a new one after each entry."""

    def __init__(self, table: View) -> None:
        self._view = table
        self._true_names = list(map(searchable, table.seen_by(REFEREE).unknown_names()))

    def commands(self, pasted: str) -> list[str]:
        """Split pasted text into lines. Secret text takes all the lines that follow it."""
        lines = pasted.split("\n")
        for at, line in enumerate(lines):
            if self._opens_secret_text(line):
                return [*lines[:at], "\n".join(lines[at:])]
        return lines

    def shown(self, typed: str) -> str:
        """The same text, with a dot for each letter that players may not read."""
        return "\n".join(map(self._shown, self.commands(typed)))

    def _shown(self, command: str) -> str:
        try:
            words = read_line(command)
        except TrackerError:
            return _dots(command)
        if not words:
            return command
        source = words[0].source
        start = min([self._hidden_from(words), *self._in_true_names(words[1:])])
        shown = source[:start]
        if self._is_secret(source):
            # Words typed before a late --secret are hidden too. The option itself may show.
            opening = next((w for w in words[1:] if not w.option()), None)
            flagged = (w.start + len(w.text) for w in words if self._is_secret(_through(w)))
            shown = source[: min(start, next(flagged, start), opening.start if opening else start)]
            shown = shown[: shown.index("=") + 1] if "=" in shown else shown
        return command.replace(source, shown + _dots(source[len(shown) :]), 1)

    def _in_true_names(self, words: list[Word]) -> Iterator[int]:
        """The offset of each word that continues a true name, or follows one."""
        name = ""
        for word in words:
            longer = f"{name} {word.text}".strip(QUOTES + " ")
            if self._is_known(longer):
                name = longer
                continue
            goes_on = any(true.startswith(searchable(longer)) for true in self._true_names)
            if (name and goes_on) or searchable(name) in self._true_names:
                yield word.start
            name = word.text

    def _is_secret(self, command: str) -> bool:
        with suppress(TrackerError):
            first, *rest = read_line(command)
            verb = [*verbs_for(first.text), first.text][0]
            command = f"{verb} {rest[0].rest if rest else ''}"
        return may_hold_secret(command, lambda: self._view)

    def _opens_secret_text(self, line: str) -> bool:
        with suppress(TrackerError):
            if (words := read_line(line)) and self._is_secret(line):
                signature = _signature(words[0])
                takes = signature.arguments[-1].takes if signature and signature.arguments else ""
                return takes in ("text", "command") or "reminder" in line.lower().split()[:5]
        return False

    def _hidden_from(self, words: list[Word]) -> int:
        """The offset of the first word that may be a true name or a hidden number."""
        first, end = words[0], len(words[0].source)
        if is_bare_roll(words):
            return first.start if self._roll_is_hidden() else end
        if not verbs_for(first.text):
            return first.start
        if not (signature := _signature(first)):
            plain = (w for w in words[1:] if not (verbs_for(w.text) or self._is_known(w.text)))
            return next((word.start for word in plain), end)
        return next((word.start for word in self._hidden(signature, words[1:])), end)

    def _hidden(self, signature: Signature, words: list[Word]) -> Iterator[Word]:
        named: list[int] = []
        unseen = False
        for param, word, rest in self._placed(signature, words):
            value = param.value if param else None
            takes = param.takes if isinstance(param, Argument) else "one"
            if takes == "command" and not word.text[:1].isdigit():
                start = self._hidden_from([word, *rest])
                yield from (w for w in (word, *rest) if w.start >= start)
                return
            if takes == "text":
                return
            if signature.verb == "add":
                # Nobody can tell yet whether the line will end in --secret.
                yield word
            elif value and _is_for_a_name(value) and not _NO_NAME.fullmatch(word.text):
                if not self._is_known(word.text, value):
                    yield word
                # A roll belongs to the first name, but an award belongs to every name in a list.
                named.append(who := self._character(word.text))
                unseen |= (takes == "many" or len(named) == 1) and self._is_hidden(who)
            elif unseen or (self._actor_is_left_out(signature, named) and self._up_is_hidden()):
                yield word
            elif value is arguments.ENTRY:
                unseen = signature.verb == "fix" and self._holds_hidden_scores(word.text)
            elif self._is_misplaced(word.text, value):
                yield word

    def _is_misplaced(self, typed: str, value: Value | None) -> bool:
        """Whether a word cannot be what belongs in its place, and so may be a name."""
        if _NO_NAME.fullmatch(typed):
            return False
        if value is arguments.EFFECT:
            return not re.fullmatch(BARE_ROLL, typed)
        return not value or value in _NUMBERS

    def _placed(
        self, signature: Signature, words: list[Word]
    ) -> Iterator[tuple[Param | None, Word, list[Word]]]:
        """Each value with its parameter and the words after it. The line may be unfinished."""
        position, as_typed = 0, False
        awaited: Param | None = None
        while words:
            word, *words = words
            name, inline = (None if as_typed else word.option()) or ("", None)
            if name or word.text in ("-", AS_TYPED):
                option, as_typed = signature.options.get(name), as_typed or word.text == AS_TYPED
                awaited = option if option and option.value else None
                if inline is None:
                    continue
                word = replace(word, text=inline, start=word.start + len(name) + 1)
            param = awaited or signature.argument_at(position)
            position, awaited = position + (not awaited), None
            text = word.text.lstrip(QUOTES)
            while param and param.value and _is_for_a_name(param.value) and words:
                if not self._continues_a_name(f"{text} {words[0].text}"):
                    break
                text, words = f"{text} {words[0].text}", words[1:]
            yield param, replace(word, text=text.rstrip(QUOTES)), words

    @cached_property
    def _names(self) -> list[str]:
        state = self._view.state
        cast, disputes = state.cast.scan().values(), state.disputes.scan().values()
        return [who.name for who in cast] + [dispute.name for dispute in disputes]

    def _is_known(self, begun: str, value: Value | None = None) -> bool:
        offers = value.offer(self._view.state) if value and value.offer else ()
        begun = begun.partition("/")[0]
        return any(begins(begun, name) for name in (*self._names, *offers, "table", "all"))

    def _continues_a_name(self, begun: str) -> bool:
        """Whether these words are still within one name."""
        if begun[-1].isdigit():
            return len(begun.split()) in self._view.resolver.whole_names(begun.split())
        return self._is_known(begun)

    def _character(self, typed: str) -> int:
        try:
            return self._view.resolver.look_up(typed)
        except TrackerError:
            return 0

    def _is_hidden(self, who: int) -> bool:
        return bool(self._view.state.cast.find(who) and self._view.scores_hidden(who))

    def _actor_is_left_out(self, signature: Signature, named: list[int]) -> bool:
        places = signature.arguments
        rolls = any(argument.value is arguments.ROLL for argument in places)
        actors = sum(1 for argument in places if argument.value.offer)
        return rolls and not places[0].required and len(named) < actors

    def _up_is_hidden(self) -> bool:
        state = self._view.state
        return bool(state.current and self._is_hidden(turns(state, state.current).up))

    def _roll_is_hidden(self) -> bool:
        """Effect dice are public. If no public roll is owed, a secret character may owe it."""
        state = self._view.state
        owing = [owed.character for owed in state.owing()]
        return any(map(self._is_hidden, owing)) or not (owing or state.scene.attack)

    def _holds_hidden_scores(self, typed: str) -> bool:
        digits, last = typed.lstrip("#"), self._view.last
        number = int(digits[:12]) if digits.isdecimal() else last
        return 0 < number <= last and any(map(self._is_hidden, self._view.entry(number).head.about))


def _signature(word: Word) -> Signature | None:
    verbs = verbs_for(word.text)
    if len(verbs) == 1 and verbs[0] not in OWN:
        return catalogue.find(verbs[0]).signature
    return None


def _is_for_a_name(value: Value) -> bool:
    return bool(value.offer) and any(word in value.name for word in ("NAME", "DISPUTE", "PLATFORM"))


def _through(word: Word) -> str:
    return word.source[: word.start + len(word.text)]


def _dots(text: str) -> str:
    return re.sub(r"\S", DOT, text)
