"""Matching a command's words to its parameters.

Click's own parser would take `-2` for an option, and cannot leave a closing TEXT as typed.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise, permutations, takewhile
from typing import Any

from msgspec.structs import replace

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted
from tracker.domain.names import DASHES, normalise
from tracker.language.params import Argument, Option, Param
from tracker.language.signature import SECRET_OPTION, Signature
from tracker.language.words import AS_TYPED, Word, dashed_words, spelled

WholeNames = Callable[[list[str]], list[int]]
"""For a list of words, each n for which the first n spell a whole name, the greatest first."""

HIDDEN = "…"
_MOST_SWAPPED = 4
_UNSTORED = ("author", "referee")
LONGEST_NAME = 8
_OPENS_DICE = re.compile(r"\d*\s*d\s*\d", re.IGNORECASE)
_SPACED_DICE = r"(\d+ ?)?d ?\d+( ?[+-] ?\d+)?"


class Binding:
    """The words of one command, matched to the parameters of its signature.

    `typed` holds what was given for each parameter, and `line` the command as it is stored. `loose`
    holds the positional words, until `complete` assigns them to arguments. `awaited` is an option
    whose value has yet to come. With `names`, words that spell a whole name are taken as one.
    """

    def __init__(
        self, signature: Signature, words: list[Word], names: WholeNames | None = None
    ) -> None:
        self.signature = signature
        self.words = words
        self.typed: dict[Param, Any] = {}
        self.options: list[Option] = []
        self.loose: list[Word] = []
        self.awaited: Option | None = None
        self._names = names
        self._name_places: list[int] = []
        self._as_typed = False
        self._extra: list[Word] = []
        self._pieces = [signature.verb]
        self._placed: list[tuple[Param | None, Word]] = []
        self._taken = 0
        self._take_all()

    def _take_all(self) -> None:
        while self._taken < len(self.words):
            self._taken += self._take(self._taken)

    @classmethod
    def so_far(
        cls, signature: Signature, words: list[Word], names: WholeNames
    ) -> list[tuple[Param | None, Word]]:
        """Each value of an unfinished line, with its parameter. Past a mistake there is none."""
        binding = cls(signature, [], names)
        binding.words = words
        with suppress(BadInput):
            binding._take_all()
        unread = (word for word in words[binding._taken :] if not word.option() or "=" in word.text)
        return [*binding._placed, *((None, word) for word in unread)]

    def advise_quotes(self, error: BadInput) -> None:
        """Make an error's hint advise quotes, if the word at fault follows an option's text.

        The word may have been meant as part of that text.
        """
        for (option, text), (_, word) in pairwise(self._placed):
            is_text = option and option.value and not (option.value.offer or text.text.isdigit())
            adjoins = word.source[text.end : word.start].isspace()
            at_fault = re.search(rf"‹[^›]*(?<!\w){re.escape(word.text)}(?!\w)[^›]*›", error.cause)
            if isinstance(option, Option) and is_text and adjoins and at_fault:
                error.hint = f'`{option.name}` takes one word: use quotes, as in "two words".'

    def knowing(self, names: WholeNames) -> "Binding":
        """Bind again if needed, now that names of several words can be recognised."""
        if any(self._would_join(names, at) for at in self._name_places):
            binding = Binding(self.signature, self.words, names)
            binding.complete()
            return binding
        if self._name_places:
            self._refuse_extra()
        return self

    def _would_join(self, names: WholeNames, at: int) -> bool:
        """Whether the word at this position begins a name of several words."""
        counts = names([word.text for word in self.words[at : at + LONGEST_NAME]])
        return bool(counts) and counts[0] > 1

    def _take(self, at: int) -> int:
        """Consume the word at this position, and any that belong with it. Returns how many."""
        word = self.words[at]
        signature = self.signature
        if self.awaited:
            word, count = self._value_at(self.awaited, at)
            self._take_value(self.awaited, word)
            return count
        if word.text[:1] in DASHES and not (self._as_typed or word.quoted):
            if word.text == AS_TYPED and not signature.lenient:
                self._as_typed = True
                self._pieces.append(AS_TYPED)
                return 1
            if self._take_option(word):
                return 1
        if len(self.loose) == signature.closes_at and not signature.lenient:
            self._placed.append((signature.arguments[-1], word))
            self._take_rest(signature.arguments[-1], self.words[at:])
            return len(self.words)
        argument = signature.argument_at(len(self.loose))
        if not argument or argument.takes in ("one", "many"):
            signature.refuse_reason_mark(word)
        word, count = self._value_at(argument, at)
        self._placed.append((argument, word))
        self.loose.append(word)
        # A word that was kept apart from the next must be so again when the line is read back.
        apart = False
        if self._names and count == 1 and at in self._name_places:
            apart = self._would_join(self._names, at)
        handed_on = signature.lenient and not word.quoted and " " not in word.text
        self._pieces.append(word.text if handed_on else spelled(word.text, always=apart))
        return count

    def _value_at(self, param: Param | None, at: int) -> tuple[Word, int]:
        """The value that starts at this position, as one word, and how many words it takes.

        It is the longest name, or dice notation, that leaves enough words for the other arguments.
        """
        first = self.words[at]
        if at + 1 == len(self.words) or not (param and param.value) or self.signature.lenient:
            return first, 1
        if isinstance(param, Argument) and param.takes not in ("one", "many"):
            return first, 1
        spell: WholeNames | None
        takes_dice = not param.value.offer or self.signature.may_begin_with_dice
        if (
            isinstance(param, Argument)
            and takes_dice
            and _OPENS_DICE.match(first.rest or first.text)
        ):
            spell = _whole_dice
            gap = ""
        elif param.value.offer:
            self._name_places.append(at)
            spell = self._names
            gap = " "
        else:
            return first, 1
        if not spell:
            return first, 1
        run = [word.text for word in takewhile(_joinable, self.words[at : at + LONGEST_NAME])]
        counts = spell(run) if run[1:] else []
        if not counts:
            return first, 1
        filled = len(self.loose) + isinstance(param, Argument)
        arguments = self.signature.arguments
        if isinstance(param, Argument):
            filled = min(filled, arguments.index(param) + 1)
        needed = sum(argument.required for argument in arguments[filled:])
        if self.signature.may_skip_first:
            needed -= 1
        count = next((n for n in counts if self._values_from(at + n) >= needed), counts[-1])
        return replace(first, text=gap.join(run[:count])), count

    def _values_from(self, at: int) -> int:
        """How many words from there on are neither an option nor its value."""
        count = 0
        for word in self.words[at:]:
            name, value = word.option() or ("", None)
            option = self.signature.options.get(name)
            if option and option.value and value is None:
                count -= 1
            elif not option and word.text != AS_TYPED:
                count += 1
        return count

    @property
    def line(self) -> str:
        return " ".join(self._pieces)

    def reorderings(self) -> Iterator[list[Word]]:
        """The words of a short command in each order, in case they were swapped."""
        if len(self.loose) <= _MOST_SWAPPED and all(word in self.words for word in self.loose):
            options = [word for word in self.words if word not in self.loose]
            yield from ([*order, *options] for order in permutations(self.loose))

    def _take_option(self, word: Word) -> bool:
        """Consume a word that is one of the verb's options. Returns False if it is not one."""
        if not (given := word.option()):
            return False
        name, value = given
        signature = self.signature
        option = signature.options.get("--help" if word.text == "-h" else name)
        if not option:
            if signature.lenient:
                return False
            in_text = len(self.loose) == signature.closes_at
            in_text = in_text and signature.arguments[-1].takes == "text"
            if in_text and (word.text[:2] != "--" or signature.resembled(word.text)):
                return False
            raise signature.unknown(name)
        if option in self.typed and option.value and not option.multiple:
            raise signature.misuse(f"{name} is given twice.", "Give it once.")
        self.options.append(option)
        if option.key not in _UNSTORED:
            self._pieces.append(name)
        if not option.value:
            if value is not None:
                raise signature.misuse(f"{name} takes no value.")
            self.typed[option] = True
        elif value is None:
            self.awaited = option
        else:
            start = word.end - len(value)
            self._take_value(option, replace(word, text=value, start=start, quoted=True))
        return True

    def _take_value(self, option: Option, word: Word) -> None:
        given = word.option()
        if given and (word.text.startswith("--") or given[0] in self.signature.options):
            raise self._valueless(option)
        self._placed.append((option, word))
        self.awaited = None
        value = word.value()
        self.typed[option] = [*self.typed.get(option, ()), value] if option.multiple else value
        if option.key not in _UNSTORED:
            self._pieces.append(HIDDEN if option.secret else spelled(value))

    def _valueless(self, option: Option) -> BadInput:
        return BadInput(f"{option.name} needs a value.", f"Write {option.usage}.")

    def _take_rest(self, argument: Argument, words: list[Word]) -> None:
        """Give the rest of the line to the last argument. Refuses text that holds an option."""
        if argument.takes == "command":
            self.typed[argument] = words
            return
        text = words[0].rest
        if any(param.key == "help" for param in self.typed):
            raise BadInput("The text follows --help, so nothing was recorded.", "Reword it.")
        if not self._as_typed:
            for word in dashed_words(text):
                if option := self.signature.resembled(word):
                    raise self.signature.stray(word.partition("=")[0], option)
            # A shell's one argument may begin with what a line would take for an option.
            opening = Word("".join(text.split(maxsplit=1)[:1]))
            if opening.text == AS_TYPED or (opening.option() and opening.text[:2] == "--"):
                self._pieces.append(AS_TYPED)
        elif not dashed_words(text):
            self._refuse_split_secret(words[0])
        self.typed[argument] = text
        self._pieces.append(text)

    def _refuse_split_secret(self, first: Word) -> None:
        """Refuse `-- secret`, where a stray space would publish the text that follows."""
        option = self.signature.options.get(SECRET_OPTION)
        if option and option not in self.typed and first.text.lower() == "secret":
            hint = (
                f"Write {SECRET_OPTION} with no space or, for a public text, leave out {AS_TYPED}."
            )
            error = BadInput(f"`{AS_TYPED} secret` is like {SECRET_OPTION}.", hint)
            error.secret = True
            raise error

    def complete(self) -> None:
        """Assign the positional (`loose`) words to arguments, and refuse too few or too many."""
        signature = self.signature
        loose = list(self.loose)
        if self.awaited:
            raise self._valueless(self.awaited)
        if len(loose) > limits.WORDS:
            raise BadInput(f"A command may have at most {limits.WORDS:,} words.", "Split it up.")
        arguments = signature.arguments_for(loose)
        for at, argument in enumerate(arguments, 1):
            spare = len(loose) - (len(arguments) - at)
            count = 1 if argument.takes == "one" else max(1, spare)
            taken = loose[:count]
            loose = loose[count:]
            if taken:
                self.typed[argument] = _gathered(argument, taken)
            elif argument.required and argument not in self.typed:
                raise signature.misuse(f"{argument.label} is missing.")
        self._extra = loose
        # Words that seem too many may yet prove to be one name.
        if self._names or not self._name_places:
            self._refuse_extra()

    def _refuse_extra(self) -> None:
        if self._extra:
            cause = f"{quoted(self._extra[0].text)} is one word too many."
            error = self.signature.misuse(f"{cause} Words that belong together need double quotes.")
            self.advise_quotes(error)
            raise error


def _joinable(word: Word) -> bool:
    return not (word.quoted or word.unclosed or word.text == AS_TYPED or word.option())


def _whole_dice(words: list[str]) -> list[int]:
    """Like `WholeNames`, for dice notation that is typed with spaces, such as `2 d 6 + 1`."""
    counts = range(len(words), 0, -1)
    return [n for n in counts if re.fullmatch(_SPACED_DICE, normalise(" ".join(words[:n])))]


def _gathered(argument: Argument, words: list[Word]) -> Any:
    if argument.takes == "command":
        return words
    texts = [word.value() for word in words]
    return texts if argument.takes == "many" else " ".join(texts)
