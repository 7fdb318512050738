"""Freeze a campaign as this release writes it: `python -m tests.frozen.freeze release-4.0.0`.

First add to play.txt whatever the release stores that is new. Never freeze a release again once
it is out.
"""

import json
import lzma
import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.referee import Referee
from tracker import Campaign

HERE = Path(__file__).parent

CAST = """\
name,influence,kind,sway,trouble,secret,known-as,counter: debts
Quill,10,personality,4,1,,,3
Isolde,12,personality,7,,,The Widow,
"""
UPDATE = "name,influence,negotiate\nQuill,11,10\nTam,9,\n"

SHEETS = "Mara", "Pete", "Quill", "Orrin", "Mara --at session:40"
VIEWS = [
    *("status", "cast --all", "disputes", "history mutiny", "history theft", "sessions", "stats"),
    *("log --last 40", "log --secrets", "why Pete sway", "status --all", "rulings --all"),
    *(f"sheet {sheet}" for sheet in SHEETS),
]
AUDIENCES = "", " --referee", " --player Mara"

WORDING = {"what", "outcome", "totals", "text", "command", "cause", "summary"}
"""Fields that a later release may put in other words."""


def play():
    """The campaign's referee. Its first entries go through a rescue."""
    damaged = Referee.begin(Path("damaged.db"))
    damaged.runs("add Mara 13 --as player\nnote The glass is falling.\nnote Smudged.\nundo")
    damaged.runs("add Pete 12 --as player")
    damaged.does("export whole.jsonl")
    export = Path("whole.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    kept = [line for line in export if not line.startswith('{"entry":4,')]
    Path("damaged.jsonl").write_text("".join(kept), encoding="utf-8")

    referee = Referee(Path("campaign.db"))
    referee.does("restore --rescue damaged.jsonl")
    Path("cast.csv").write_text(CAST, encoding="utf-8")
    Path("update.csv").write_text(UPDATE, encoding="utf-8")
    referee.does("import cast.csv")
    referee.does("import update.csv --update --yes")
    referee.runs((HERE / "play.txt").read_text(encoding="utf-8"))
    referee.runs("\n".join(f"counter Mara tally{n} {n}" for n in range(1, 34)))
    referee.runs("dispute scuffle Pete Mob\nclose\nresume scuffle --force whim")
    referee.runs(f"fix {referee.entry - 1} --yes --strike\nclose\ntaunt Mara Orrin 3\nallow")
    with Campaign.open(referee.location) as campaign:
        campaign.move("Mara", next(m.id for m in campaign.moves("Mara") if m.verb == "hit"), "bbg")
        campaign.challenge(campaign.view().sheet("Pete").id, campaign.last, "Loaded dice.")
    referee.runs("add Heron --impression tall\nundo\nadd Heron --known-as Visitor")
    referee.runs("note Calm.\n" * 80 + "fix 1 --yes add Mara 14 --as player")
    return referee


def facts(view):
    """A view without its wording."""
    if isinstance(view, dict):
        return {key: facts(value) for key, value in view.items() if key not in WORDING}
    return list(map(facts, view)) if isinstance(view, list) else view


def freeze(folder):
    referee = play()
    referee.does("export campaign.jsonl")
    views = {v + who: facts(referee.reads(v + who)) for v in VIEWS for who in AUDIENCES}
    Path("views.json").write_text(json.dumps(views, indent=1), encoding="utf-8")
    folder.mkdir(exist_ok=True)
    for name in "campaign.db", "campaign.jsonl", "views.json":
        (folder / f"{name}.xz").write_bytes(lzma.compress(Path(name).read_bytes()))


if __name__ == "__main__":
    os.environ |= {"TRACKER_AUTHOR": "Ada", "TRACKER_BACKUPS": "none"}
    with TemporaryDirectory() as scratch, chdir(scratch):
        freeze(HERE / sys.argv[1])
