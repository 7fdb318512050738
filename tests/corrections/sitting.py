"""A campaign that stays open between commands, as it does at the prompt."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

from tests.referee import Referee
from tracker import REFEREE
from tracker.cli.console import Console
from tracker.language.words import read_line

SHORT_CHAPTER = 14  # so that most play crosses a checkpoint


class Sitting:
    def __init__(self, path):
        self.path = path
        self.shell = Referee(path) if Path(path).exists() else Referee.begin(path)
        self.console = Console(str(path), "Ada")
        self.journal = self.console.campaign._journal

    def close(self):
        self.console.close()

    @property
    def state(self):
        self.journal.refresh()
        return self.journal.state

    @property
    def entry(self):
        return self.state.entry

    @property
    def view(self):
        return self.console.campaign.view(audience=REFEREE)

    def does(self, line, luck=0):
        """A line's answer. The tool's dice depend on `luck` alone, and a refusal raises."""
        dice = Random(luck)
        self.console.campaign.roller = lambda sides: dice.randint(1, sides)
        with redirect_stdout(io.StringIO()) as out:
            self.console.perform(read_line(line))
        return out.getvalue()

    def reads(self, view):
        verb, _, rest = view.partition(" ")
        return json.loads(self.does(f"{verb} --format json {rest}"))

    def is_sound(self):
        """Whether `audit` and `verify` are clean. Either raises if it is not."""
        return self.reads("audit")["clean"] and self.reads("verify")["entries"] == self.entry


def records(state, entries_too=False):
    """Every record of the game and every look-up, as plain data of the caller's own."""
    state = state.fork()
    tables = state.tables if entries_too else state.story_tables
    # Before-images are merged only at a checkpoint, where `verify` compares them.
    return {table.name: table.scan() for table in tables if table is not state.before_images}
