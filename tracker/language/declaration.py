"""A verb as Click knows it: its name, parameters, help and example."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from tracker.language.binding import Signature
from tracker.language.params import Param
from tracker.language.words import Word, shell_words

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

SUGGEST = "tracker.suggest"
"""Where, in a context's `meta`, a shell's completion finds the function that answers it."""


class Declaration(click.Command):
    """Named by the first word of its example. `places` says where it may be given."""

    def __init__(
        self,
        example: str,
        params: Sequence[Param],
        help: str | None,
        places: tuple[str, ...],
        lenient: bool,
    ) -> None:
        self.verb, self.example, self.places = example.split()[0], example, places
        self.signature = Signature(self.verb, params, lenient)
        super().__init__(self.verb, params=list(params), help=help, add_help_option=False)

    def perform(self, console: Any, words: list[Word]) -> None:
        raise NotImplementedError

    def help_page(self) -> str:
        return self.get_help(
            click.Context(self, info_name=f"tracker {self.verb}", terminal_width=80)
        )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  tracker {self.example}\n")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: click.Context) -> None:
        ctx.obj.perform(shell_words([self.verb, *ctx.args]))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        found: list[CompletionItem] = ctx.meta[SUGGEST](ctx, [self.verb, *ctx.args], incomplete)
        return found
