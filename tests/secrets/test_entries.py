"""No secret shows without --referee.

Two campaigns that differ only in their secrets must look alike to players, which also catches a
secret that shows through a count or an average.
"""

import re
from pathlib import Path

import pytest

from tests.corrections.scenes import flowing
from tests.corrections.sitting import Sitting
from tests.corrections.views import VERBS, every_view
from tracker.cli.arguments import FORMATS
from tracker.cli.prompt.completion import Completer
from tracker.domain.errors import TrackerError
from tracker.language.words import read_line

MARKER, TOTAL, FACES = "xyzzy", "86753", "6,1,6"
TRACES = re.compile(f"{MARKER}|{TOTAL}|{FACES}", re.IGNORECASE)

# Each {m} is a marker of its own. A line that begins with ! is public until it is concealed.
EVENING = """\
session start --date 2026-10-02
add Pete 12 --as player
add Duke 14 --reminder {m}
set Pete reminder {m}
import cast.csv
dispute feud Pete Duke Spy
note --secret {m}
ruling --secret --on 2 {m}
check Pete command {faces} --secret --for {m} --against Duke --bonus {m} --bonus {m} --force {m}
roll Duke 100d1000 {total} --secret --for {m}
challenge 9 was that fair
overturn 9
!note {m}
conceal last
!check Duke perform {faces} --for {m} --penalty {m}
conceal last
!ruling {m}
conceal last
fix 7 --yes --reason {m} note {m}
fix 9 --yes check Pete negotiate --for {m} --bonus {m} --bonus {m}
fix 13 --yes note {m}
fix 3 --yes add Duke 15 --reminder {m}
fix 6 --yes --insert note --secret {m}
fix 6 --yes --insert roll Pete 100d1000 {total} --secret --for {m}
fix 10 --yes --reason {m} --strike
fix 2 --yes add Pete 9 --as player
fix 2 --yes --strike
undo
fix 8 --yes ruling {m}
undo
redo
check Duke influence {faces} --secret --for {m}
undo
!roll Pete 100d1000 {total} --for {m}
conceal last
undo --to 33
note plain words
!fix last --yes note {m}
conceal 37
undo --to 37
!note {m}
fix last --yes note --secret {m}
note --secret {m}
reveal last
undo
session end
""".splitlines()


class Evening:
    """The evening, played. `said` is all that the players could have read as it went."""

    def __init__(self, folder, marker, total, faces):
        self.folder, self.sitting = folder, Sitting(folder / "feud.db")
        self.markers, self.said = [], []
        self.marker = marker
        (folder / "cast.csv").write_text(f"name,reminder\nSpy,{self.new_marker()}\n")
        for template in EVENING:
            line = re.sub("{m}", self.new_marker, template).format(total=total, faces=faces)
            line = line.replace("cast.csv", f'"{folder / "cast.csv"}"')
            public = line.startswith(("!", "reveal"))
            if line.startswith("fix"):
                self.said.append(self.sitting.shell.tries(line.replace("--yes", "")))
            answer = self.sitting.does(line.lstrip("!"))
            self.said += [] if public else [answer]

    def new_marker(self, _=None):
        self.markers.append(f"{self.marker}{len(self.markers):02}")
        return self.markers[-1]

    def shows(self, command):
        try:
            return self.sitting.does(command)
        except TrackerError as error:
            return str(error)


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tracker.recording.recorder.now", lambda: "2026-10-02T20:00:00+00:00")
        pair = [
            Evening(tmp_path_factory.mktemp("secrets"), *secrets)
            for secrets in ((MARKER, TOTAL, FACES), ("plugh", "105", "1,1,2"))
        ]
    yield pair
    for evening in pair:
        evening.sitting.close()


def assert_tells_nothing(outputs, what):
    varying = r"\b[0-9a-f]{16,64}\b|(?<=Backed up in)\s+\S+"
    one, other = (re.sub(varying, "SEAL", str(output)) for output in outputs)
    assert not TRACES.search(one), what
    assert one == other, what


def views(last):
    entries = map(str, range(1, last + 1))
    return every_view(["Pete", "Duke", "Spy"], ["feud"], entries, [MARKER, "plugh", "e", TOTAL])


@pytest.mark.parametrize("form", FORMATS)
def test_no_view_shows_a_secret(evenings, form):
    for verb, rest in views(evenings[0].sitting.entry):
        command = f"{verb} --format {form} {rest}"
        assert_tells_nothing([evening.sitting.does(command) for evening in evenings], command)


def test_no_view_of_the_past_shows_what_is_secret_now(evenings):
    for at in range(1, evenings[0].sitting.entry):
        for turn, (verb, rest) in enumerate(views(at), at):
            # Neighbouring entries give much the same views, so the views take turns.
            if turn % (9 if verb == "why" else 2) == 0:
                command = f"{verb} --at {at} --format {FORMATS[turn // 2 % 4]} {rest}"
                assert_tells_nothing([evening.shows(command) for evening in evenings], command)


def test_no_answer_preview_or_undo_message_shows_a_secret(evenings):
    for outputs in zip(*(evening.said for evening in evenings), strict=True):
        assert_tells_nothing(outputs, outputs[0])


@pytest.mark.parametrize("scope", ["", "--session 1", "--dispute feud", "--at 13", "--at 34"])
def test_the_web_page_holds_no_secret(evenings, scope):
    pages = []
    for evening in evenings:
        evening.sitting.does(f"replay --html page.html --overwrite {scope}")
        pages.append(Path("page.html").read_text(encoding="utf-8"))
    assert_tells_nothing(pages, scope)


def test_stepping_through_a_replay_shows_no_secret(evenings):
    keys = "\n" * 99
    assert_tells_nothing([e.sitting.shell.does("replay --step", keys) for e in evenings], "--step")


def test_completion_offers_no_secret(evenings):
    def offers(evening):
        completer = Completer(evening.sitting.console)
        begun = [verb.example.split()[:length] for verb in VERBS for length in range(4)]
        begun += [["set", "Pete", "reminder"], ["search"], ["fix", "7", "note"]]
        return [list(completer.suggest(read_line(" ".join(words)), "")) for words in begun]

    assert_tells_nothing(map(offers, evenings), "completion")


def test_the_referee_sees_every_secret(evenings):
    evening = evenings[0]
    entries = range(1, evening.sitting.entry + 1)
    explained = str([evening.sitting.reads(f"why {number} --referee") for number in entries])
    assert [marker for marker in evening.markers if marker not in explained] == []
    for view, secret in {
        "sheet Spy": evening.markers[0],
        "cast": evening.markers[0],
        "why 10": TOTAL,
        "why 9": FACES,
        f"search {MARKER}": MARKER,
        **dict.fromkeys(["log --all", "rulings", "replay", "recap"], MARKER),
    }.items():
        assert secret in evening.sitting.does(f"{view} --referee"), view
    evening.sitting.does("replay --html page.html --referee")
    assert MARKER in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("verb", ["export", "backup"])
def test_copies_are_complete_and_say_that_they_hold_secrets(evenings, verb):
    assert "secrets" in evenings[0].sitting.shell.does(f"{verb} copy.out")
    copied = Path("copy.out").read_bytes()
    assert all(marker.encode() in copied for marker in evenings[0].markers)


@pytest.mark.parametrize(
    "line",
    [
        f"note {MARKER} --secret",
        f"note --secrte {MARKER}",
        f"nite --secret {MARKER}",
        f"note —secret --bogus {MARKER}",
        f"ruling --secret --on 99 {MARKER}",
        f"roll Pete 1d6 {TOTAL} --secret",
        f"check Pete command --secret {MARKER}",
        f"check Pete command --secret --for the {MARKER}",
        f"check Nobody command {FACES} --secret",
        f"add Pete --reminder {MARKER}",
        f"add Bo 9 --reminder the {MARKER}",
        f"set Nobody reminder {MARKER}",
        f"fix 1 --yes --insert roll Pete 1d6 {TOTAL} --secret",
        f"fix 2 --yes roll Pete 1d6 {TOTAL}",
        f"fix 2 --yes {MARKER}",
        f"fix 2 --strike note {MARKER}",
        f"fix 2 --bogus note {MARKER}",
        f"fix --reason 1 2 --bogus note {MARKER}",
        f"fix last --yes --yes=no note {MARKER}",
        "expect last roll 3",
    ],
)
def test_no_error_repeats_a_secret(referee, line):
    referee.runs(f"add Pete 12\ncheck Pete command {FACES} --secret")
    for status, out, err in (referee.tries(line), referee.tries("run -", stdin=line)):
        assert status and err.startswith("Error")
        assert not TRACES.search(out + err) and "13" not in err
    assert referee.entry == 2


@pytest.mark.parametrize("way", ["run -", "run - --dry-run", "play"])
def test_a_script_or_a_pipe_does_not_echo_a_secret(referee, way):
    script = f"""
        add Pete 12 --reminder {MARKER}
        roll Pete 100d1000 {TOTAL} --secret
        fix 2 --yes roll Pete 100d1000 --for {MARKER}
        log
        undo --to 0
    """
    answer = referee.does(way, stdin=script)
    assert "Pete" in answer and not TRACES.search(answer)


def test_the_referee_may_see_a_secret_roll_as_it_is_recorded(referee):
    referee.does("add Pete 12")
    assert TOTAL in referee.does(f"roll Pete 100d1000 {TOTAL} --secret --referee")


def test_reveal_publishes_a_secret_in_the_past_too_and_conceal_takes_it_back(referee):
    referee.runs(f"note --secret {MARKER}\nadd Pete --reminder {MARKER}")
    assert MARKER in referee.does("reveal 1") and MARKER in referee.does("log --at 1")
    referee.is_refused("reveal 1")
    assert MARKER not in referee.does("sheet Pete")
    referee.does("reveal 2")
    assert MARKER in referee.does("sheet Pete")
    referee.runs("conceal 1\nconceal 2")
    referee.is_refused("conceal 1")
    assert MARKER not in referee.does("log --at 4") + referee.does("sheet Pete --at 4")


def test_only_what_can_be_secret_is_concealed_and_never_through_a_fix(referee):
    referee.runs("add Pete 12\nscorn Pete 1\nnote hello")
    referee.is_refused("conceal 2")
    referee.is_refused("fix 3 --yes --insert conceal 3")


def test_revealing_a_corrected_secret_does_not_publish_its_earlier_wording(referee):
    referee.runs(f"note --secret {MARKER}\nfix 1 --yes note the earl\nreveal 1")
    why = flowing(referee.does("why 1"))
    assert "the earl" in why and MARKER not in why + referee.does("log")


def test_what_was_revealed_stays_public_when_it_is_fixed(referee):
    referee.runs("note the duke\nconceal 1\nreveal 1\nfix 1 --yes note the earl")
    assert "the earl" in referee.does("replay")


def test_what_a_fix_made_secret_stays_so_until_it_is_revealed(referee):
    referee.runs(f"note the duke\nfix 1 --yes note --secret {MARKER}")
    assert "until `reveal 1`" in referee.does("undo --referee")
    assert "the duke" not in referee.does("log")
    referee.does("reveal 1")
    log = referee.does("log")
    assert "the duke" in log and MARKER not in log


def test_a_secret_check_lends_its_dice_to_no_public_entry(referee):
    referee.runs("add Pete\nadd Mara\nrule check-dice 10d100\ncheck Pete command --secret")
    secret = referee.reads("why 4 --referee")["dice"]
    referee.does("fix 4 --yes impress Pete Mara")
    assert [] != referee.reads("why 4")["dice"] != secret


def test_striking_a_character_hides_them_and_the_reason(referee):
    referee.does(f"add Duke --reminder {MARKER}")
    answer = referee.does("fix 1 --yes --reason twice --strike") + referee.does("log")
    assert "Struck." in answer and "Duke" not in answer
    assert "twice" not in answer and MARKER not in answer
