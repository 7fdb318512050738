"""What the page shows, in a browser, against what the other views say."""

import shlex

from tests.html.reading import (
    bubbles,
    gauges,
    go,
    item,
    names,
    overflows,
    place,
    search,
    sheet,
    why,
)

HOSTILE = "</script><img src=x onerror=alert(1)><!--<script>{{7*7}}&amp;"
QUARREL = """
add Mara 13 --as player --negotiate 11
add Orrin 13 --command 10
add Crew 8 --size 9
dispute mutiny Mara Orrin Crew
platform home Mara
platform stay Orrin
convince Mara Crew 9
hit bbg
"""


def test_bars_and_tension_follow_each_dispute(sample, open_replay):
    page = open_replay(sample)
    for dispute in sample.reads("disputes"):
        for step in sample.reads(f"history {dispute['name']}")["steps"][::-2]:
            go(page, step["entry"])
            shown = gauges(page)
            assert shown.pop("Tension", "0").split()[0] == str(step["tension"])
            assert shown == {k: f"{n} of {step['target']}" for k, n in step["totals"].items()}


def test_sheets_follow_forwards_and_back(sample, open_replay):
    page = open_replay(sample, entry=3)
    assert names(page) == ["Mara", "Pete"]
    for entry, sway, troubled in [(19, 9, False), (46, 0, True), (45, 0, False), (18, 12, False)]:
        go(page, entry)
        assert bubbles(page, "Pete") == (sway, 12)
        assert ("trouble 1, flustered" in sheet(page, "Pete").inner_text()) == troubled


def test_the_chart_plots_sway_against_the_target(sample, open_replay):
    page = open_replay(sample, "--dispute mutiny", entry=30)
    assert "the next hit ends it" in page.locator("#dispute").inner_text()
    label = "Chart of mutiny"
    assert page.get_by_role("img", name=label).is_visible()
    go(page, 32)
    assert "Won by home" in page.locator("#dispute").inner_text()
    zero, target, threshold, stay, home, tension = (
        page.locator(f"#chart {shape}")
        .nth(index)
        .evaluate("shape => shape.getBBox().y + shape.getBBox().height / 2")
        for shape, count in [(".grid", 1), (".limit", 2), ("circle", 3)]
        for index in range(count)
    )
    assert [round(5 * (zero - y) / (zero - target)) for y in (stay, home)] == [2, 5]
    assert abs(tension - threshold) < 1


def test_a_roll_opens_the_why_that_the_terminal_gives(sample, open_replay):
    page = open_replay(sample, "--from 21 --to 24")
    for entry in range(21, 25):
        item(page, entry).get_by_role("button", name="Dice").click()
        text = page.get_by_role("dialog", name=f"Why #{entry}").text_content()
        page.keyboard.press("Escape")
        told = sample.reads(f"why {entry}")
        assert told["command"] in text
        assert all(row["what"] in text and row["rule"] in text for row in told["consequences"])
    assert "penalty: intoxicants against a radical-2" in why(page, 23)


def test_a_session_starts_from_the_sheets_as_they_stood(referee, open_replay):
    referee.runs(QUARREL + "add Hermit 10\nscorn Mara 4\nsession start\nnote Dawn\nsession end")
    page = open_replay(referee, "--session 1")
    assert names(page) == ["Mara", "Orrin", "Crew"]
    assert bubbles(page, "Mara") == (9, 13)
    assert gauges(page)["home"] == "2 of 6"


def test_a_dispute_catches_up_with_what_happened_while_it_was_on_hold(referee, open_replay):
    referee.runs(QUARREL + "dispute aside Mara Orrin\nclose\nscorn Orrin 5\nresume mutiny")
    page = open_replay(referee, "--dispute mutiny", entry=9)
    assert "on hold" in page.locator("#dispute .billing").inner_text()
    assert bubbles(page, "Orrin") == (13, 13)
    page.keyboard.press("ArrowRight")
    assert place(page) == 12
    assert bubbles(page, "Orrin") == (8, 13)


def test_corrections_are_told_in_place_and_marked(referee, open_replay):
    referee.runs(QUARREL + "scorn Orrin 2\nscorn Mara 1\nchallenge 8 three were blue")
    referee.does("fix 8 --yes --reason recounted hit bbb")
    referee.does("fix 9 --yes --strike")
    referee.does("fix 8 --yes --insert note A gull lands")
    referee.runs("scorn Mara 7")
    referee.does("undo")
    page = open_replay(referee, entry=12)
    assert "recounted" in page.get_by_role("dialog", name="Why #12").text_content()
    page.keyboard.press("Escape")
    assert place(page) == 8
    assert gauges(page)["home"] == "3 of 6"
    assert page.locator("#feed .number").all_inner_texts()[7:] == ["8", "14", "9", "10", "11"]
    marks = ["corrected in #12", "challenged", "inserted by a fix", "struck in #13"]
    assert page.locator("#feed .mark").all_inner_texts() == marks
    told = why(page, 8)
    assert all(words in told for words in ("hit bbg", "hit bbb", "recounted", "three were blue"))
    go(page, 11)
    assert bubbles(page, "Orrin") == (13, 13)
    assert "corrected story" in page.locator("#stage").inner_text()
    item(page, 11).get_by_role("link", name="Takes back #15").click()
    page.get_by_role("dialog", name="Why #16").get_by_role("link", name="#15").click()
    told = page.get_by_role("dialog", name="Why #15").text_content()
    assert all(words in told for words in ("7 scorn", "undone"))


def test_what_is_said_of_a_fix_is_in_its_why_and_in_the_corrected_entrys(referee, open_replay):
    referee.runs(QUARREL)
    referee.does("fix 8 --yes hit bbb")
    referee.runs("challenge 9 it was green\nruling --on 9 the die was cocked")
    page = open_replay(referee)
    marks = item(page, 8).locator(".mark").all_inner_texts()
    assert marks == ["corrected in #9", "fix challenged"]
    for entry in (8, 9):
        assert all(words in why(page, entry) for words in ("it was green", "the die was cocked"))


def test_closing_a_dispute_that_is_on_hold_shows_its_own_card(referee, open_replay):
    referee.runs(QUARREL + "dispute beta Mara Orrin\nclose mutiny\nnote On we go")
    page = open_replay(referee, entry=10)
    assert page.locator("#dispute .billing > :not(p)").all_inner_texts() == [
        "mutiny",
        "dispute",
        "closed",
    ]
    go(page, 11)
    assert page.locator("#dispute .billing > :not(p)").all_inner_texts() == [
        "beta",
        "dispute",
        "under way",
    ]


def test_who_is_bound(sample, open_replay):
    page = open_replay(sample, entry=32)
    assert (
        "Bound to follow: Mara, Pete, Ines, Crew." in page.locator("#dispute .billing").inner_text()
    )
    assert "Bound to home (mutiny)" in sheet(page, "Pete").inner_text()
    go(page, 37)
    assert "Bound to" not in page.locator("#stage").inner_text()


def test_an_oath_has_no_score_and_does_not_take_the_live_disputes_place(referee, open_replay):
    referee.runs('add Pete 12\nbind oath Pete --intent "No rum"' + QUARREL + "damage Pete")
    page = open_replay(referee, entry=2)
    told = "oath commitment sworn “No rum” Bound to follow: Pete."
    assert page.locator("#dispute").inner_text().split() == told.split()
    assert "Bound to oath" in sheet(page, "Pete").inner_text()
    go(page, referee.entry)
    assert gauges(page)["home"] == "2 of 6"
    assert "Bound to oath" in sheet(page, "Pete").inner_text()


def test_tension_adjourns_a_trial(referee, open_replay):
    referee.runs(QUARREL + "dispute theft Mara --trial Orrin --charge theft\ntension 3")
    page = open_replay(referee, entry=referee.entry)
    assert "the next hit adjourns it" in page.locator("#dispute").inner_text()


def test_a_note_is_shown_as_typed_and_a_name_reorders_no_number(referee, open_replay):
    referee.runs("add علي 12\nnote room #1 and `first`\nscorn علي 3\ncounter علي ذهب +5")
    page = open_replay(referee, entry=2)
    assert item(page, 2).locator(".what").inner_text() == "Note: room #1 and `first`"
    assert item(page, 2).locator("a").count() == 1
    lefts = (
        item(page, 4)
        .locator(".what")
        .evaluate(
            """({ firstChild: text }) => [...text.data.matchAll(/\\d+|[ء-ي]+/g)].map(found => {
            const range = new Range();
            range.setStart(text, found.index);
            range.setEnd(text, found.index + found[0].length);
            return range.getBoundingClientRect().left;
        })"""
        )
    )
    assert len(lefts) > 2
    assert lefts[-3:] == sorted(lefts[-3:])


def test_a_mask_holds_until_the_unmasking_and_hidden_scores_stay_hidden(referee, open_replay):
    referee.runs(
        "add Pete 12\nadd Duke 13 --known-as Stranger\nscorn Duke 3\nreveal Duke\nnote End"
    )
    page = open_replay(referee)
    for entry, name in [(1, "Stranger"), (3, "Stranger"), (4, "Duke"), (3, "Stranger")]:
        go(page, entry)
        assert names(page) == ["Pete", name][: 1 + (entry > 1)]
        page.get_by_role("button", name="Find a character").click()
        assert page.locator("#people button").all_inner_texts() == ["Pete", name]
        page.keyboard.press("Escape")
    assert search(page, "duke") == search(page, "stranger") == [4, 3, 2]
    search(page, "stranger")
    page.locator("#people button").click()
    assert page.locator("#portrait h2").inner_text() == "Stranger"
    assert not page.locator("#portrait").locator(".score, .skills, svg").count()


def test_users_text_stays_text(referee, open_replay):
    text, name = shlex.quote(HOSTILE), shlex.quote("<img src=x onerror=alert(1)>")
    for command in [
        f"session start {text}",
        f"add {name} 13 --impression {text} --reminder {text}",
        f"add {'W' * 80} 12",
        f"dispute '<!--<script>' {name} WWW",
        f"platform '<b>' {name} --intent {text}",
        f"check {name} influence 9 --for {text} --bonus {text} --author {name}",
        f"ruling --on 6 {text} {'m' * 300}",
    ]:
        referee.does(command)
    page = open_replay(referee, "--session 1 --referee", viewport={"width": 360, "height": 700})
    assert HOSTILE in why(page, 6)
    assert HOSTILE in page.title()
    for part in ("h1", ".chapter", ".intent", ".reminder", "#feed > li:last-child"):
        assert HOSTILE in page.locator(part).text_content()
    assert page.locator("#dispute .billing h2").inner_text() == "<!--<script>"
    assert "<b>" in gauges(page)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)
    assert not overflows(page)


def test_the_page_runs_no_script_but_its_own(sample, browser, tmp_path):
    sample.does("replay --session 1 --html page.html")
    with (tmp_path / "page.html").open("a") as file:
        file.write("<script>window.stranger = true</script>")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "page.html").as_uri())
        assert place(page) == 1
        assert page.evaluate("window.stranger") is None


def test_an_empty_campaign_and_one_of_a_single_entry(referee, open_replay):
    empty = open_replay(referee)
    for key in ("ArrowRight", "End", "Home", "]", " ", "w", "c", "Escape", "/", "a"):
        empty.keyboard.press(key)
    assert "Nothing is recorded" in empty.locator("body").inner_text()
    referee.does("note Alone")
    page = open_replay(referee)
    page.keyboard.press("ArrowRight")
    assert place(page) == 1
    assert "Nobody has come on yet." in page.locator("#stage").inner_text()


def test_a_why_is_the_terminals_through_fixes_and_what_was_said_of_them(referee, open_replay):
    referee.runs(QUARREL)
    referee.does("fix 8 --yes hit bbb")
    referee.runs("challenge 9 it was green\noverturn 9 so it was")
    referee.does("fix 8 --yes hit bgg")
    text, told = why(open_replay(referee), 8), referee.reads("why 8")
    found = [text.index(row["what"]) for row in told["attached"]]
    assert len(found) >= 2
    assert found == sorted(found)


def test_only_an_undo_that_stands_is_mentioned(referee, open_replay):
    referee.runs("add Bob 12\nscorn Bob 5")
    for step, lines in [("undo", 1), ("redo", 0), ("undo", 1)]:
        referee.does(step)
        assert open_replay(referee).get_by_text("Takes back #2").count() == lines


def test_the_whole_sheet_opens(sample, open_replay):
    page = open_replay(sample, entry=sample.entry)
    sheet(page, "Mara").get_by_text("The whole sheet").click()
    text = page.get_by_role("dialog", name="Mara, player").inner_text()
    courses = [course["dispute"] for course in sample.reads("sheet Mara")["commitments"]]
    assert all(word in text for word in ["Influence", "Norn", *courses])


def test_someone_who_did_nothing_in_a_session_has_a_card(referee, open_replay):
    referee.runs("add Pete 12 --as player\nsession start\nnote Dawn")
    page = open_replay(referee, "--session 1")
    page.get_by_role("button", name="Pete").click()
    assert bubbles(page, "Pete") == (12, 12)


def test_a_jury_is_named_and_a_house_rule_has_no_backticks(sample, referee, open_replay):
    page = open_replay(sample, entry=32)
    assert "`" not in item(page, 32).inner_text() + why(page, 32)
    referee.runs(QUARREL + "dispute theft Mara --trial Orrin --charge theft --juror Crew")
    assert "Jury: Crew" in open_replay(referee, entry=9).inner_text("#dispute")


def test_a_card_from_an_earlier_part_follows_an_unmasking(referee, open_replay, monkeypatch):
    monkeypatch.setattr("tracker.presentation.html.file.PART", 4)
    referee.runs(
        "add Pete 12\nadd Duke 13 --known-as Stranger\nmodifier Pete penalty --with Duke feud"
    )
    referee.runs("note Calm\n" * 3 + "reveal Duke")
    assert "with Duke" in sheet(open_replay(referee, entry=7), "Pete").inner_text()
