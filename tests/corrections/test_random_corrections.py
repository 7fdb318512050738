"""What holds of undo, redo and fix, after any play."""

import re
from collections import Counter

import pytest

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import records
from tests.corrections.views import every_view
from tracker.cli.arguments import FORMATS
from tracker.domain.errors import TrackerError
from tracker.domain.events.asks import AskedRollMade
from tracker.domain.events.rolls import RollPaid
from tracker.domain.fields import character_fields
from tracker.domain.rules import read_command
from tracker.domain.state import State
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.changes import changes
from tracker.presentation.reports.hints import owed_rolls

STORY_VIEWS = "replay", "cast --all", "disputes", "stats --all", "search N"
ANSWERING = "attack-landed", "attack-stopped", "defence-failed"


def story_of(sitting):
    """As the referee reads it. What players read also depends on what was taken back."""
    return records(sitting.state), [sitting.reads(f"{view} --referee") for view in STORY_VIEWS]


@pytest.mark.parametrize("seed", seeds(3))
def test_k_undos_give_the_play_without_its_last_k_entries_and_k_redos_bring_it_back(sit, seed):
    sitting = sit()
    play = Play(sitting, seed).steps(30).stumble(20).steps(1)
    stories = [story_of(sitting)]
    for _ in range(play.rng.randint(6, 12)):
        play.rng.choice([play.step, play.step, play.fix])()
        stories.append(story_of(sitting))
    start = sitting.entry - len(stories) + 1
    for story in reversed(stories[:-1]):
        sitting.does("undo")
        assert story_of(sitting) == story
    for story in stories[1:]:
        sitting.does("redo")
        assert story_of(sitting) == story
    sitting.does(f"undo --to {start}")
    assert story_of(sitting) == stories[0]
    sitting.does("redo")
    assert story_of(sitting) == stories[-1]
    assert sitting.is_sound()


def dice_and_ties(view):
    """For each entry of the story: the dice in it, and the entries that it answered."""
    found = {}
    for entry in view.corrected(1, view.last):
        thrown = (getattr(e, "roll", None) or getattr(e, "effect", None) for e in entry.events)
        ties = [e.owed.entry for e in entry.events if type(e) in (RollPaid, AskedRollMade)]
        ties += [e.answers for e in entry.events if e.tag in ANSWERING]
        # A verdict that names a challenge answers the entry that was challenged.
        ties += [e.on for e in entry.events if e.tag in ("entry-upheld", "entry-overturned")]
        if "drop" in entry.head.line.split():
            ties += [e.answers for e in entry.events if e.tag == "attack-lapsed"][:1]
        if "players" in entry.head.line.split():
            # It names those who were at the table, and a fix of an `away` does not add to them.
            ties += sorted(read_command(entry.head.command).characters())
        if "auto" in entry.head.line.split():
            # Whom the tool gave a backlash is part of what it recorded.
            ties += [
                e.platform
                for e in entry.events
                if e.tag == "platform-sway-changed" and e.cause == "backlash"
            ]
        found[entry.number] = list(filter(None, thrown)), ties
    return found


def picture(view, numbers):
    """The story and where it ends, by names. `numbers` gives each entry its number in common."""
    state, names = view.state, Names(view)

    def common(text):
        return re.sub(r"(#|entry )(\d+)", lambda m: f"{m[1]}{numbers[int(m[2])]}", text)

    subjects = [*state.cast.scan(), *state.disputes.scan()]
    return {
        "story": [
            (numbers[entry.number], sorted(common(sentence(e, names)) for e in entry.events))
            for entry in view.corrected(1, view.last)
            if not entry.struck
        ],
        "sheets": {c.name: character_fields(state, c) for c in state.cast.scan().values()},
        "facts": sorted(map(str, changes(State(), state, subjects, names))),
        "owed": [row | {"entry": numbers[row["entry"]]} for row in owed_rolls(state, names)],
        "current": state.current and state.current.name,
    }


def edited(script, number, on, action, line):
    """The script as it should have been typed. Each line keeps the number that it has now."""
    instead = {"": [(on, line)], "--strike": [], "--insert": [(on, script[on]), (number, line)]}
    return [new for old in script.items() for new in (instead[action] if old[0] == on else [old])]


def run_afresh(sitting, lines, luck):
    """Whether each line made an entry in a new campaign."""
    position = {f"#{number}": f"#{at}" for at, (number, _) in enumerate(lines, 1)}
    with sitting.journal.writing():
        for at, (number, line) in enumerate(lines, 1):
            try:
                sitting.does(
                    " ".join(position.get(w, w.replace("#", "?")) for w in line.split()),
                    luck.get(number, number),
                )
            except TrackerError:
                return False
            if sitting.entry != at:
                return False
    return True


@pytest.mark.parametrize("seed", seeds(4))
def test_a_fix_that_disturbs_no_tie_equals_a_fresh_run_of_the_edited_script(sit, seed):
    sitting, compared = sit(), set()
    play = Play(sitting, seed).steps(45)
    before = dice_and_ties(sitting.view)
    while len(compared) < 3:
        on, action, line = play.fix()
        lines, fresh = edited(play.script, sitting.entry, on, action, line), sit()
        numbers = dict(enumerate((number for number, _ in lines), 1))
        if run_afresh(fresh, lines, {sitting.entry if action else on: sitting.entry}):
            kept = {
                numbers[at]: (dice, [numbers[tie] for tie in ties])
                for at, (dice, ties) in dice_and_ties(fresh.view).items()
            }
            same_answer = action or not before[on][1] or kept[on][1] == before[on][1]
            if same_answer and all(kept[n] == before[n] for n in before if n != on):
                own = {number: number for number in numbers.values()}
                assert picture(sitting.view, own) == picture(fresh.view, numbers), (on, line)
                compared.add(action)
        sitting.does("undo")


@pytest.mark.parametrize("seed", seeds(3))
def test_no_fix_invents_a_die_moves_one_or_hands_an_answer_to_another_entry(sit, seed):
    sitting = sit()
    play = Play(sitting, seed).steps(60)
    recorded = dice_and_ties(sitting.view)
    for _ in range(15):
        on, action, _ = play.fix()
        now = dice_and_ties(sitting.view)
        if action != "--strike":
            typed = sitting.entry if action else on
            recorded[typed] = now[typed]
        for number, (dice, ties) in now.items():
            assert Counter(dice) <= Counter(recorded[number][0]), number
            assert not recorded[number][1] or Counter(ties) <= Counter(recorded[number][1]), number
    assert sitting.is_sound()


def views_of(sitting, play):
    """Each view, for a few of the campaign's characters, disputes and entries."""
    state, pick = sitting.state, play.rng.sample
    cast, disputes = ([r.name for r in t.scan().values()] for t in (state.cast, state.disputes))
    entries = pick(range(1, sitting.entry + 1), 8)
    views = every_view(pick(cast, len(cast[:2])), disputes[-2:], map(str, entries), ["N"])
    return [(verb, rest) for verb, rest in views if verb != "recap" or state.scene.sessions]


@pytest.mark.parametrize("seed", seeds(3))
def test_a_view_of_the_past_is_the_same_after_later_corrections(sit, seed):
    sitting = sit()
    play = Play(sitting, seed).steps(30).stumble(25)
    at, views = sitting.entry, views_of(sitting, play)

    def seen(option):
        # What is secret is judged as of now, so only that may differ.
        pages = (sitting.does(f"{v} --referee --format json {option} {rest}") for v, rest in views)
        return [re.sub(r'\(secret\) |"secret": ?\w+', "", page) for page in pages]

    then = seen("")
    play.stumble(25)
    for view, was, now in zip(views, then, seen(f"--at {at}"), strict=True):
        assert now == was, view


@pytest.mark.parametrize("seed", seeds(3))
def test_any_mix_of_corrections_is_sound_and_every_view_can_show_it(sit, seed):
    sitting = sit()
    play = Play(sitting, seed).steps(15)
    for _ in range(4):
        play.stumble(20)
        assert sitting.is_sound()
    for verb, rest in views_of(sitting, play):
        assert sitting.does(f"{verb} --format {play.rng.choice(FORMATS)} {rest}")
    for number in range(1, sitting.entry + 1):
        assert sitting.reads(f"why {number}")["entry"] == number
    for number in sitting.state.sessions.scan():
        assert sitting.reads(f"recap {number}")["session"] == number
    assert "Wrote" in sitting.does("replay --html story.html")


@pytest.mark.parametrize("seed", seeds(2))
def test_corrections_in_one_script_do_what_they_do_one_by_one(sit, seed):
    typed, scripted, lines = sit(), sit(), []
    play = Play(typed, seed)
    attempt = play.attempt

    def noted(line):
        # A script's own dice are not seeded.
        recorded = "auto" not in line.split() and attempt(line)
        lines.extend([line] * recorded)
        return recorded

    play.attempt = noted
    play.steps(20).stumble(60)
    scripted.shell.runs("\n".join(lines))
    assert records(scripted.state, True) | {"script": {}} == records(typed.state, True)
    assert scripted.is_sound()


@pytest.mark.parametrize("seed", seeds(2))
def test_no_mix_of_corrections_exposes_a_secret(sit, seed):
    sitting, secrets = sit(), set()
    play = Play(sitting, seed)
    attempt = play.attempt

    def never_revealing(line):
        recorded = "reveal" not in line.split() and attempt(line)
        if recorded:
            secrets.update(re.findall(r"(?:(?:note|ruling) .*--secret|reminder) .*(N\d+)$", line))
        return recorded

    play.attempt = never_revealing
    play.attempt(f"note --secret N{10**6}")
    play.steps(20).stumble(80)
    whys = [("why", str(number)) for number in range(1, sitting.entry + 1)]
    for verb, rest in views_of(sitting, play) + whys:
        shown = sitting.does(f"{verb} --format json {rest}")
        assert secrets.isdisjoint(re.findall(r"N\d+", shown)), (verb, rest)
