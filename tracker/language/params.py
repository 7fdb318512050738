"""The parts of a command's signature, as Click parameters."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, Literal

import click

from tracker.domain import values
from tracker.domain.state import State

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Takes = Literal["one", "many", "joined", "text", "command"]
"""One word; a list of words; the remaining words as one value; the rest of the line exactly
as typed; or the rest of the line as another command."""


class Value(click.ParamType[Any]):
    """A kind of word: how it is read, and what completion may offer for it.

    `read` is given the request and the word. An `offer` marks a word that may be a name.
    `sample` stands in for a word that cannot be offered, when completion tries a command out.
    """

    def __init__(
        self,
        name: str,
        read: Callable[[Any, str], Any],
        offer: Callable[[State], Iterable[str]] | None = None,
        sample: str = "",
    ) -> None:
        self.name = name
        self.read = read
        self.offer = offer
        self.sample = sample

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        if self.name == "FILE":
            return [CompletionItem(incomplete, type="file")]
        return ctx.command.shell_complete(ctx, incomplete)


def literal(name: str, parse: Callable[[str], Any], sample: str = "") -> Value:
    """A word that means the same in any campaign."""
    return Value(name, lambda request, typed: parse(typed), sample=sample)


def choice(choices: Collection[str], name: str = "") -> Value:
    return Value(
        name or "|".join(choices),
        lambda request, typed: values.one_of(typed, choices),
        lambda state: choices,
    )


class Argument(click.Argument):
    def __init__(
        self, key: str, value: Value, label: str = "", takes: Takes = "one", optional: bool = False
    ) -> None:
        self.key, self.value, self.takes = key, value, takes
        self.label = (label or value.name) + "..." * (takes in ("many", "command"))
        metavar = f"[{self.label}]" if optional else self.label
        super().__init__([key], type=value, required=not optional, metavar=metavar)

    def get_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [str(self.metavar)]


class Option(click.Option):
    """A flag, unless it has a kind of value. A `secret` value is kept out of the stored line."""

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
        self.value, self.secret = value, secret
        shape: dict[str, Any] = (
            {"type": value, "metavar": value.name} if value else {"is_flag": True}
        )
        super().__init__(names.split(), help=help, multiple=multiple, hidden=hidden, **shape)
        self.key = str(self.name)


Param = Argument | Option
