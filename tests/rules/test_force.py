"""The referee's last word: `--force`."""

import pytest

from tests.rules.table import ARGUMENT, CALM, CAST, DEBATE, MUTINY, TRIAL, latest_events, plays, win

ANN = CALM + "add Ann 10\n"
LATE = CALM + "convince Mara Crew 18\nplatform raft Wren\n"
PLEA = ANN + "convince Mara Crew 9\n"
BROKEN = CALM + "set Pete trouble 3\n"
OUTSIDE = CAST + "taunt Mara Pete 7\n"
LONELY = CAST + "dispute row Mara Crew\nplatform home Mara"

# What comes first, the command that the rules refuse, and what holds once it is forced.
FORCED = [
    (CAST, "add Ann 18", "expect Ann sway 18"),
    (CAST, "add Ann 13 --perform 5", "expect Ann perform 5"),
    (CAST, "add Ann 8 --speaks Norn --speaks Erse", "expect Ann languages Norn, Erse"),
    (CAST, "add Cat --follows Orrin", "expect Cat kind follower"),
    (CAST, "learn Crew Norn", "expect Crew languages Common, Norn"),
    (CAST, "set Pete influence 16", "expect Pete wit 4\nexpect Pete sway 16"),
    (CAST, "set Pete command 3", "set Pete influence 13\nexpect Pete command 4"),
    (CAST, "set Pete sway 14", "loyalty Pete\nscorn Pete 1\nexpect Pete sway 13"),
    (CAST, "trouble Pete 13", "expect Pete trouble 1"),
    (CAST + "impress Mara Crew 18", "impress Mara Crew 3", "expect last success yes"),
    (BROKEN, "convince Pete Crew 7", "hit bb\nexpect mutiny/home sway 2"),
    (BROKEN, "defend Pete", "expect Pete guards 2"),
    (BROKEN, "court Pete Mara 18", "expect Pete sway 11"),
    (BROKEN, "impress Pete Mara 3", "expect last target 10"),
    (BROKEN + "taunt Orrin Pete 8", "retort Pete 3", "refused: hit"),
    (CALM + "scorn Pete 52", "join Pete home", "expect Pete guards 1"),
    (CAST + "scorn Pete 52", "taunt Mara Pete 7", "hit bbb\nexpect Pete owes 0"),
    (CALM + "retire Pete", "join Pete", "expect Pete guards 1"),
    (LONELY, "convince Mara Crew 9", "hit bbb\nexpect row winner home"),
    (CALM, "convince Wren Crew 7 --for stay", "hit bb\nexpect mutiny/stay sway 2"),
    (CALM, "deceive Wren home 7", "hit\nexpect mutiny/home questionable yes"),
    (CALM, "convince Mara Orrin 9", "hit bbg\nexpect mutiny/home sway 2"),
    (CALM, "threaten Mara Pete 8", "hit bbg\nexpect Pete sway 10"),
    (CALM, "taunt Mara Wren 8", "hit bbg\nexpect Wren sway 8"),
    (ANN, "convince Ann Crew 7 --for home", "hit bb\nexpect mutiny/home sway 2"),
    (ANN, "defend Ann", "expect Ann guards 2"),
    (ANN, "interference Ann", "expect mutiny tension 1"),
    (PLEA, "taunt Orrin Mara 8", "hit bbb\nexpect mutiny/home sway 0\nrefused: hit"),
    (PLEA, "retort Mara 3", "refused: hit"),
    (PLEA, "retort Ann 3", "expect Ann guards 0\nrefused: hit"),
    (PLEA, "insight Orrin 9", "expect Orrin guards 0\nrefused: hit"),
    (PLEA + "retort Orrin 18", "retort Orrin 3", "expect Orrin guards 0\nrefused: hit"),
    (OUTSIDE, "retort Orrin 3", "refused: hit"),
    (OUTSIDE + "retort Pete 18", "insight Pete 3", "refused: hit"),
    (LATE, "taunt Mara Wren 8", "hit bbb\nexpect mutiny/raft counts no"),
    (LATE, "deceive Mara raft 8", "hit\nexpect mutiny/raft questionable yes"),
    (LATE, "steal raft radical", "expect mutiny/raft radical yes"),
    (
        CALM + "set mutiny/stay radical yes",
        "steal home radical",
        "expect mutiny/stay radical no\nexpect mutiny/home radical yes",
    ),
    (
        MUTINY + "tension 6\nretire Pete",
        "resume mutiny",
        "expect mutiny tension 3\nexpect Pete guards 0\nretire Wren\nexpect mutiny target 4",
    ),
    (MUTINY + win(), "choose Wren refuse", "expect Wren stance refuses"),
    (MUTINY + win(), "resolve Wren 8", "expect Wren stance chooses"),
    (MUTINY + win(3), "choose Wren refuse", "expect Wren stance refuses\nrefused: resolve Wren"),
    (MUTINY + win() + "damage Wren", "choose Wren follow", "expect Wren stance follows"),
    (CALM, "argue Mara 9", "expect mutiny/home sway 2"),
    (ARGUMENT, "convince Mara Crew 9", "hit bgg\nexpect mutiny tension 0"),
    (ARGUMENT, "tension 4", "expect mutiny state broken"),
    (DEBATE, "set mutiny tension 2", "expect mutiny tension 2"),
    (DEBATE + "speaker Pete", "convince Mara Crew 9", "hit bbg\nexpect mutiny/home sway 2"),
    (DEBATE + "defend Pete", "speaker Mara", "convince Mara Crew 9"),
    (DEBATE + "convince Mara Crew 9", "retort Wren 3", "refused: hit"),
    (DEBATE + "interference Mara", "backlash 2 --for home", "expect mutiny/home sway 2"),
    (TRIAL, "platform mad Pete", "clue mad howling\nexpect theft/mad conventional yes"),
    (CAST, "dispute theft Mara --trial Pete --charge theft --judge Crew", "expect theft target 4"),
]


@pytest.mark.parametrize(("setup", "command", "after"), FORCED, ids=[case[1] for case in FORCED])
def test_a_refusal_names_its_rule_and_can_be_forced_as_a_ruling(referee, setup, command, after):
    plays(referee, setup)
    refusal = referee.is_refused(command)
    assert "Rule (" in refusal
    assert "--force" in refusal
    referee.does(f"{command} --force 'the story wants it'")
    ruling = referee.reads("rulings")[-1]
    assert (ruling["entry"], ruling["kind"]) == (referee.entry, "forced")
    assert "the story wants it" in ruling["what"]
    plays(referee, after)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("scorn Nobody 1", 2),
        ("convince Mara Crew 19", 2),
        ("convince Mara Crew 9 --for raft", 2),
        ("taunt Mara Mara 8", 2),
        ("add Mara", 1),
        ("hit", 1),
        ("retort Orrin 9", 1),
        ("leave Ann", 1),
        ("resolve Wren 9", 1),
        ("choose Wren follow", 1),
        ("complete mutiny", 1),
        ("promote Mara Twin", 1),
        ("convince Wren Crew 7", 1),
    ],
)
def test_what_cannot_be_cannot_be_forced(referee, command, status):
    plays(referee, ANN)
    assert "--force" not in referee.is_refused(f"{command} --force because", status)


def test_force_that_was_not_needed_is_no_ruling(referee):
    plays(referee, MUTINY, "convince Mara Crew 18 --force because")
    assert "rule-waived" not in [event["type"] for event in latest_events(referee)]
