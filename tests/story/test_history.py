"""A character's history and replay."""

from pathlib import Path


def test_a_history_has_a_row_for_each_session(sample):
    rows = sample.reads("history Pete")["sessions"]
    assert [(row["session"], row["sway"]) for row in rows] == [
        (1, 9),
        *((n, 4) for n in (2, 3, 4, 5)),
    ]
    assert rows[1]["changes"] == ["coin 14 → 11"]
    assert rows[1]["disputes"] == ["For boat in the argument supper, and loses."]
    assert rows[2]["disputes"] == ["Accused in the trial theft. The verdict is innocent."]
    assert "Bound by restitution" in rows[4]["commitments"][-1]
    assert "▆▃▃▃▃" in sample.does("history Pete")


def test_only_those_who_stay_on_a_side_win_or_lose(referee):
    referee.runs(
        """add Ann 13 --as player
        add Bob 12 --as player
        add Voss 13
        add Kim 11
        add Crew 8 --size 8
        session start
        dispute row Ann Bob Voss Kim Crew --target 2
        platform home Ann Bob
        platform stay Voss Kim
        leave Bob
        session end
        session start
        join Kim home
        convince Ann Crew 4
        hit bbg"""
    )
    parts = {
        name: [
            part for row in referee.reads(f"history {name}")["sessions"] for part in row["disputes"]
        ]
        for name in ("Ann", "Bob", "Voss", "Kim")
    }
    assert parts == {
        "Ann": ["For home in the dispute row, and wins."],
        "Bob": ["For home in the dispute row, but later leaves."],
        "Voss": ["For stay in the dispute row, and loses."],
        "Kim": [
            "For stay in the dispute row, but later gives up that side.",
            "For home in the dispute row, and wins.",
        ],
    }


def test_every_row_agrees_with_the_sheet_of_its_day(sample):
    for name in "Pete", "Sigrid", "Ines":
        for row in sample.reads(f"history {name}")["sessions"]:
            sheet = sample.reads(f"sheet {name} --at session:{row['session']}")
            assert (row["sway"], row["trouble"]) == (sheet["sway"], sheet["trouble"])


def test_only_the_latest_sessions_are_shown_unless_all_are_asked_for(referee):
    evenings = (f"session start Night{n}x\nscorn Al 1\nsession end\n" for n in range(1, 13))
    referee.runs("add Al 15\n" + "".join(evenings))
    shown = referee.does("history Al")
    assert "add --all" in shown
    assert [line.split()[2] for line in shown.splitlines() if "  20" in line][::9] == ["12", "3"]
    assert "add --all" not in referee.does("history Al --all")
    assert len(referee.reads("history Al")["sessions"]) == 13


def test_hidden_scores_have_no_sway_and_no_chart(sample):
    assert {row["sway"] for row in sample.reads("history Tobias")["sessions"]} == {None}
    assert "Sway" not in sample.does("history Tobias")
    assert "14 of 14" in sample.does("history Tobias --referee")


def test_one_who_was_secret_has_scores_once_they_are_revealed(referee):
    referee.runs("add Spy 12 --secret\nscorn Spy 2\nsession start\nreveal Spy\nreveal Spy --scores")
    referee.does("scorn Spy 1")
    assert [row["sway"] for row in referee.reads("history Spy")["sessions"]] == [9]


def test_a_part_of_a_name_still_means_a_dispute(sample):
    assert sample.reads("history m")["name"] == "mutiny"


def test_a_characters_replay_wears_the_mask_until_it_comes_off(sample):
    told = {row["entry"]: row["what"] for row in sample.reads("replay --character Tobias")}
    assert {119, 120, 130, 142, 143} <= set(told)
    assert 133 not in told
    assert not [entry for entry, what in told.items() if "Tobias" in what and entry < 142]
    assert "Tobias" not in sample.does("replay --character Tobias --session 4")


def test_a_characters_replay_can_be_a_page(sample):
    sample.does("replay --character Sigrid --html sigrid.html")
    assert "Sigrid in sample" in Path("sigrid.html").read_text(encoding="utf-8")


def test_old_notes_and_reactions_outlast_the_latest_sessions(referee):
    referee.runs("""
        add Al 15 --as player
        add "Judge Corvin" 12
        session start --date 2026-01-02
        modifier Al penalty liar --with Corvin
        note --on last the forged ledger
        note Corvin takes them for smugglers
        note --secret Corvin is bribed
        note Al buys a hat
        note Corvin naps
        undo
    """)
    referee.runs("session start\nscorn Corvin 1\n" * 10 + "note Corvin smiles")
    shown = referee.does("history Corvin --format markdown")
    assert [line.partition(": ")[2] for line in shown.splitlines() if "(2026-01-02)" in line] == [
        "Al has a reaction penalty with Judge Corvin: liar — the forged ledger.",
        "Note: Corvin takes them for smugglers",
    ]
    assert shown.count("Corvin smiles") == 1
    assert "(secret) Note: Corvin is bribed" in referee.does("history Corvin --referee")
    assert "Earlier notes" not in referee.does("history Corvin --all")
