"""`tracker` itself: its options, its help, and how a run ends."""

import io
import os
import sys
from contextlib import closing, suppress
from importlib import import_module
from typing import Any

import click

from tracker.cli import catalogue
from tracker.cli.console import Console
from tracker.cli.help import first_screen
from tracker.cli.output.failure import report
from tracker.domain import values
from tracker.language.words import shell_words

INTERRUPTED = 130


class VerbCommand(click.Command):
    """Hands the words after a verb to the tracker's own parser, untouched by Click's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: click.Context) -> None:
        ctx.obj.perform(shell_words([str(self.name), *ctx.args]))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from tracker.cli.shells import suggestions

        return suggestions(ctx, [str(self.name), *ctx.args], incomplete)


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(catalogue.MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name.lower() not in catalogue.MODULES:
            return None
        verb = catalogue.find(cmd_name)
        return VerbCommand(verb.verb, short_help=verb.summary, add_help_option=False)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(first_screen())


@click.group(
    cls=Root, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("-c", "--campaign", envvar="TRACKER_CAMPAIGN")
@click.option("--author", envvar="TRACKER_AUTHOR", default="")
@click.option("--referee", is_flag=True)
@click.version_option(package_name="campaign-tracker", prog_name="tracker")
@click.pass_context
def tracker(ctx: click.Context, campaign: str | None, author: str, referee: bool) -> None:
    """Record a campaign's influence, sway, scorn and disputes, then replay and audit it."""
    shell_words([campaign or "", author])
    console = ctx.with_resource(closing(Console(campaign, values.author(author), referee)))
    ctx.obj = console
    ctx.call_on_close(console.progress.clear)
    if not ctx.invoked_subcommand:
        click.echo(ctx.get_help())


def run(arguments: list[str]) -> int:
    """Carry out a shell's command, and give its exit status."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    if "_TRACKER_COMPLETE" in os.environ:
        import_module("tracker.cli.shells")  # It replaces Click's scripts for bash and zsh.
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    try:
        tracker.main(arguments, "tracker", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except (SystemExit, BrokenPipeError):
        # Click exits after shell completion, and a reader like `head` may close the pipe early.
        return 0
    except (click.Abort, KeyboardInterrupt):
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        with suppress(OSError):
            sys.stdout.flush()
        return report(error)
    return 0
