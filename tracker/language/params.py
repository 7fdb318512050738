"""The parts of a verb's signature: arguments, options, and the types of their values."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.state import State

Takes = Literal["one", "many", "joined", "text", "command"]
"""One word; a list of words; the remaining words as one value; the rest of the line exactly
as typed; or the rest of the line as another command."""


class Value(Struct, frozen=True):
    """A type of value: how it is read from a word, written back, and completed."""

    name: str
    read: Callable[[Any, str], Any]
    """Gives the value that a word means. Takes the request and the word."""
    offer: Callable[[State], Iterable[str]] | None = None
    """What completion suggests. A value that has this may be a name of several words."""
    sample: str = ""
    """A word that completion puts in this place when it tries a command out, if none is offered."""
    write: Callable[[Any, Any], str] = lambda names, value: str(value)
    """The inverse of `read`. Takes the `Names` and the value."""
    combine: Callable[[Any, list[Any]], list[Any]] = lambda request, listed: listed
    """Applied to the whole list, where a parameter takes several."""

    def also_offering(self, other: "Value") -> "Value":
        """The same type, whose completion also suggests what the other's does."""
        offers = [value.offer for value in (self, other) if value.offer]
        return replace(
            self, offer=lambda state: [word for offer in offers for word in offer(state)]
        )


def literal(name: str, parse: Callable[[str], Any], sample: str = "") -> Value:
    """A type of value whose words mean the same in any campaign, such as a number."""
    return Value(name, lambda request, typed: parse(typed), sample=sample)


def list_of(name: str, parse: Callable[[str], Iterable[Any]]) -> Value:
    """A type for a repeatable option, each of whose words may itself list several values."""
    return replace(literal(name, parse), combine=lambda _, lists: list(chain.from_iterable(lists)))


def choice(choices: Collection[str], name: str = "") -> Value:
    return Value(
        name or "|".join(choices),
        lambda request, typed: values.one_of(typed, choices),
        lambda state: choices,
    )


def mapped(meanings: Mapping[str, Any]) -> Value:
    """A choice of words, each of which stands for a value."""
    words = {meaning: word for word, meaning in meanings.items()}
    return replace(
        choice(meanings),
        read=lambda request, typed: meanings[values.one_of(typed, meanings)],
        write=lambda names, meaning: words[meaning],
    )


class Argument:
    """A positional parameter of a verb.

    `key` is the command's field, or the callback's parameter, that takes the value. `default` makes
    it optional, and works out the value from the request when it is left out.
    """

    def __init__(
        self,
        key: str,
        value: Value,
        label: str = "",
        takes: Takes = "one",
        optional: bool = False,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        self.key = key
        self.value = value
        self.takes = takes
        self.default = default
        self.required = not (optional or default)
        self.label = label or value.name
        if takes in ("many", "command"):
            self.label += "..."


class Option:
    """A named parameter of a verb. With no `value` it is a flag.

    `names` is "--name", or "--name key" if the key differs. A `secret` value is kept out of the
    stored line. A `hidden` option is not in the help.
    """

    def __init__(
        self,
        names: str,
        value: Value | None,
        help: str,
        *,
        multiple: bool = False,
        secret: bool = False,
        hidden: bool = False,
    ) -> None:
        self.name, _, key = names.partition(" ")
        self.key = key or self.name.lstrip("-").replace("-", "_")
        self.value = value
        self.help = help
        self.multiple = multiple
        self.secret = secret
        self.hidden = hidden
        self.usage = f"{self.name} {value.name}" if value else self.name


Param = Argument | Option
