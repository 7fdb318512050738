"""`help`, `init`, `demo`, `play`, `run` and `import`."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import tracker
from tracker.campaign import Campaign
from tracker.cli import catalogue
from tracker.cli.arguments import FILE
from tracker.cli.cast_file import CastFile
from tracker.cli.cast_import import CastImport
from tracker.cli.commands.serving import WHERE_TO_SERVE, serving
from tracker.cli.help import every_verb, first_screen, help_page, verbs_about
from tracker.cli.lost import Lookout, in_a_shell, looking_out
from tracker.cli.prompt.closing import backed_up_afterwards
from tracker.cli.prompt.loop import Prompt
from tracker.cli.prompt.sandbox import sandboxed
from tracker.cli.prompt.shorthand import verbs_for
from tracker.cli.recording import notice_lost_entries, twin_warnings
from tracker.cli.request import Request
from tracker.cli.script import Script
from tracker.cli.verb import action
from tracker.copies import campaigns_here
from tracker.domain.errors import BadInput, TrackerError
from tracker.language import textfile
from tracker.language.arguments import FORCE, WHY, WORD
from tracker.language.params import Argument, Option, Value
from tracker.language.textfile import read_text
from tracker.presentation.page import Line
from tracker.presentation.reports import replay
from tracker.presentation.reports.imports import imported

SAMPLE = Path(tracker.__file__).parent.parent / "campaigns" / "kittiwake.txt"
_BEST_SCENE = "mutiny"
_TWINS_SOUGHT = 200
_TOPIC = Value("VERB|all", WORD.read, lambda state: ["all", *catalogue.MODULES])
_DRY_RUN = Option("--dry-run", None, "Show what would happen, and record nothing.")


def _invocation(request: Request, made: str) -> str:
    """How the next command can name the campaign just made."""
    chosen = os.environ.get("TRACKER_CAMPAIGN")
    location = request.console.locate()
    if chosen == location or (not chosen and campaigns_here() == [Path(made)]):
        return "tracker"
    if "://" in made:
        return "tracker -c URL"
    return f"tracker -c {in_a_shell(location)}"


def _read(request: Request, verb: str, path: Path) -> tuple[str, str]:
    """A file's name and text. `-`, for standard input, is refused at the prompt."""
    if str(path) == "-":
        request.console.allow(f"{verb} -", ("shell",))
    return textfile.label(path), read_text(path)


def _already_run(request: Request, script: Script) -> bool:
    """Whether the campaign can be opened, and has recorded this script."""
    try:
        return bool(request.console.campaign.ran(script.digest()))
    except TrackerError:
        return False


@action("help convince", Argument("topic", _TOPIC, optional=True), places=("shell", "prompt"))
def help_(request: Request, topic: str = "") -> None:
    """List the verbs that an evening needs, explain one, or list them all."""
    if not topic:
        request.console.write(first_screen())
    elif topic.lower() == "all":
        request.console.write(every_verb())
    else:
        meant = verbs_for(topic) or verbs_about(topic)[:1]
        request.console.write(help_page(catalogue.find(meant[0] if len(meant) == 1 else topic)))


@action("init kittiwake", Argument("location", WORD, "NAME|PATH", optional=True), places=("shell",))
def init(request: Request, location: str | None = None) -> None:
    """Begin a campaign.

    A bare NAME makes campaigns/NAME.db.
    """
    if location is not None:
        request.console.location = location
    location = request.console.location
    if location is None:
        raise BadInput("The campaign needs a name.", "Give `tracker init NAME`.")
    with Campaign.begin(location, request.author) as begun:
        label = begun.label
    start = _invocation(request, label)
    step = f"Next: `{start} add NAME INFLUENCE --as player`, or `{start} play` for a prompt."
    request.console.say([Line(f"Created {label}."), Line(step, " ", "alert")])


@action("demo", places=("shell",))
def demo(request: Request) -> None:
    """Record the sample campaign, and replay its best scene.

    It makes campaigns/demo.db, or else the -c campaign. If that holds the sample, it only replays.
    """
    console = request.console
    location = "demo" if console.location is None else console.location
    console.location = location
    sample = Script(request, SAMPLE.name, read_text(SAMPLE))
    if not _already_run(request, sample):
        Campaign.begin(location, request.author, "The Kittiwake").close()
        sample.record(quiet=True)
    label = console.campaign.label
    view = request.latest()
    scene = view.state.look_up(_BEST_SCENE, characters=False, disputes=True)
    request.show(replay.replay(view, replay.scope(view, dispute=scene)))
    start = _invocation(request, label)
    ideas = "status", "why Pete sway", "recap 2", "replay --html kittiwake.html", "play"
    console.write(f"\nAll {view.last} entries are in {label}. Try:\n")
    console.say(Line(f"{start} {idea}", " ") for idea in ideas)


@action(
    "play",
    Option(
        "--sandbox", None, "Try a scene on a throwaway copy, and keep it as a script if you like."
    ),
    Option("--serve", None, "Show the campaign on players' phones meanwhile, as `serve` does."),
    *WHERE_TO_SERVE,
    places=("shell",),
)
def play(request: Request, sandbox: bool = False, serve: bool = False, **where: Any) -> None:
    """Open a prompt for use at the table.

    It takes the same commands without `tracker`, and the start of a verb is enough. Tab completes,
    and a bare roll answers the one that is owed. `quit` or Ctrl-D leaves.

    The screen may face the table. With --referee it shows every secret, and --serve adds your own
    page beside the players'.
    """
    if where and not serve:
        raise BadInput(f"--{next(iter(where))} is for the players' pages.", "Add --serve.")
    if sandbox and serve:
        raise BadInput("A sandbox is not shown to players.", "Give --sandbox or --serve.")
    console = request.console
    if sandbox:
        with sandboxed(console):
            Prompt(request, Lookout(console), sandbox).run()
        return
    notice_lost_entries(console, begins_play=True)
    with (
        backed_up_afterwards(console),
        looking_out(console) as lookout,
        serving(request, **where) if serve else nullcontext(),
    ):
        Prompt(request, lookout).run()


@action(
    "run evening.txt --dry-run",
    Argument("path", FILE, "FILE|-"),
    _DRY_RUN,
    Option("--again", None, "Record a script that has been run before."),
    Option("--quiet", None, "Do not tell each entry."),
    places=("shell", "prompt"),
)
def run(
    request: Request, path: Path, dry_run: bool = False, again: bool = False, quiet: bool = False
) -> None:
    """Record a script: all of it, or none.

    A script has one command a line, and # begins a comment.
    """
    script = Script(request, *_read(request, "run", path))
    notice_lost_entries(request.console, begins_play=not dry_run)
    request.console.say(script.run(dry_run, again, quiet))


@action(
    "import cast.csv",
    Argument("path", FILE),
    Option("--update", None, "Change those who are here already, and add the rest."),
    Option("--yes", None, "Update without asking."),
    _DRY_RUN,
    WHY,
    FORCE,
    places=("shell", "prompt"),
)
def import_(
    request: Request,
    path: Path,
    update: bool = False,
    yes: bool = False,
    dry_run: bool = False,
    why: str = "",
    force: str = "",
) -> None:
    """Add a cast from a spreadsheet's CSV: all rows, or none.

    The columns are name, influence, kind, size, follows, languages, command, negotiate, perform,
    resolve, grit, impression, reminder, sway, trouble, secret, known-as, `counter: NAME`, and
    all else that `cast --format csv` writes. Only name is needed.
    """
    console = request.console
    campaign = request.campaign
    notice_lost_entries(console)
    cast = CastFile(*_read(request, "import", path), request.referee, campaign.view().has_masks)
    ask = update and not (yes or dry_run) and sys.stdin.isatty()
    with campaign.rehearsal() if dry_run or ask else campaign.together() as rehearsal:
        start = campaign.last
        CastImport(request, cast, update, force, why).record()
        last = campaign.last
        view = request.latest()
        told, what = imported(view, start, done=not rehearsal)
        if last - start <= _TWINS_SOUGHT:
            for entry in view.recorded(start + 1, last):
                told += twin_warnings(view, entry)
    back = "`undo` takes that back." if update else f"`undo --to {start}` takes that back."
    if last > start and not rehearsal:
        what += f" {back}"
    if cast.ignored:
        what += f" Ignored columns: {', '.join(cast.ignored)}."
    console.say([*told, Line(what)])
    if last and not (start or rehearsal):
        console.say([Line("Next: `session start`.", " ", "alert")])
    if ask and rehearsal and last > start:
        sys.stdout.flush()
        if agreed := click.confirm("Record this?", err=True):
            rehearsal.record()
        console.say([Line(f"Recorded. {back}" if agreed else "Left as it was.")])
