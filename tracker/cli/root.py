"""`tracker` itself: its options, its help, and how a run ends."""

import io
import os
import sys
from contextlib import closing, suppress

import click

from tracker.cli import catalogue
from tracker.cli.console import Console
from tracker.cli.output.terminal import obey_escape_codes
from tracker.domain import values
from tracker.language.declaration import SUGGEST
from tracker.language.words import shell_words

INTERRUPTED = 130


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(catalogue.MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing:
            from tracker.cli.shells import suggestions

            ctx.meta[SUGGEST] = suggestions
            if not (catalogue.likely_home(cmd_name.lower()) or cmd_name in catalogue.MODULES):
                return None
        return catalogue.find(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, verbs in catalogue.families():
            with formatter.section(title):
                for verb in verbs:
                    formatter.write(f"  {verb.verb:<13} {verb.get_short_help_str(64)}\n")
                    formatter.write(f"  {'':<13}   {verb.example}\n")


@click.group(
    cls=Root,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [WORDS]...",
    context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 80},
    epilog="`tracker COMMAND --help` says more about each.",
)
@click.option(
    "-c",
    "--campaign",
    metavar="NAME|PATH|URL",
    envvar="TRACKER_CAMPAIGN",
    help="The campaign. Else TRACKER_CAMPAIGN, else the only one in ./campaigns/.",
)
@click.option(
    "--author",
    metavar="NAME",
    envvar="TRACKER_AUTHOR",
    default="",
    help="Who records. Else TRACKER_AUTHOR, else your user name.",
)
@click.option("--referee", is_flag=True, help="Show secrets.")
@click.version_option(package_name="campaign-tracker", prog_name="tracker")
@click.pass_context
def tracker(ctx: click.Context, campaign: str | None, author: str, referee: bool) -> None:
    """Record a campaign's influence, sway, scorn and disputes, then replay and audit it."""
    shell_words([campaign or "", author])
    ctx.obj = console = ctx.with_resource(
        closing(Console(campaign, values.author(author), referee))
    )
    ctx.call_on_close(console.progress.clear)
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())


def run(arguments: list[str]) -> int:
    """Carry out a shell's command, and give its exit status."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    obey_escape_codes()
    if "_TRACKER_COMPLETE" in os.environ:
        from tracker.cli import shells  # noqa: F401 (it registers them with Click)
    if arguments[:1] == ["-c"]:
        # Click first takes a short option for a misspelt long one, and loads difflib over it.
        arguments = ["--campaign", *arguments[1:]]
    try:
        tracker.main(arguments, "tracker", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except (SystemExit, BrokenPipeError):
        # Click exits so after completing a word, and when a reader like `head` has had enough.
        return 0
    except (click.Abort, KeyboardInterrupt):
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        from tracker.cli.output.failure import report

        with suppress(OSError):
            sys.stdout.flush()
        return report(error)
    return 0
