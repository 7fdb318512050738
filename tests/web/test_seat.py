"""A player's seat and the referee's page, in browsers at the size of a phone."""

from tests.html.browsing import PHONE
from tests.html.reading import barriers, bubbles, item, overflows
from tests.web.phones import expect, hide, open_pad, play, receipt, tab


def test_three_phones_and_the_referee_play_a_dispute_and_a_trial(quarrel, serve, open_page):
    quarrel.runs("add Ines 13 --as player\njoin Ines stay\norder Mara Orrin Pete Ines")
    server = serve(quarrel, "--referee")
    mara, pete, ines = (open_page(link, **PHONE) for link in server.players.values())
    own = open_page(server.links["referee"])

    expect(mara.locator("#yours")).to_contain_text("Your turn: convince on 11")
    expect(pete.locator("#waiting")).to_have_text("Round 1: Mara is up, then Orrin.")
    assert barriers(mara) == barriers(own) == []
    play(mara, "convince Mara Crew", 9)
    expect(mara.locator("#waiting")).to_contain_text("for the referee to let it hit")
    expect(pete.locator("#waiting")).to_contain_text("Ines on 6 or less")
    expect(ines.locator("#yours")).to_contain_text("retort on 6 or less")
    play(ines, "retort Ines", 15)
    assert not mara.locator("#moves .move").count()
    play(own, "allow")
    play(mara, "hit", "blue", "blue", "blue")
    play(own, "threaten Orrin Pete", 17)
    play(pete, "pass Pete")
    play(ines, "defend Ines")
    play(mara, "convince Mara Crew", 4)
    play(own, "allow")
    play(mara, "hit", "blue", "blue", "blue")
    play(ines, "choose Ines refuse")
    play(own, "choose Orrin follow")
    quarrel.runs("expect mutiny winner home\nexpect Ines stance refuses")
    pete.get_by_role("button", name="A verdict").tap()
    expect(pete.get_by_role("dialog")).to_contain_text("home wins mutiny")
    pete.go_back()

    quarrel.does("dispute theft Mara Ines --trial Pete --charge theft --judge Orrin --target 3")
    play(mara, "join Mara guilty")
    play(ines, "join Ines innocent")
    play(mara, "convince Mara Orrin", 10)
    play(ines, "retort Ines", 3)
    play(ines, "convince Ines Orrin", 5)
    play(own, "allow")
    play(ines, "hit", "blue", "blue", "blue")
    quarrel.does("expect theft winner innocent")
    expect(pete.locator("#unread")).to_contain_text("A verdict")

    own.get_by_role("button", name="Undo").click()
    expect(own.get_by_role("dialog")).to_contain_text("Ines’s own move")
    own.locator("#tool-dice").click()
    expect(ines.locator("#yours")).to_contain_text("Your hit: roll 3 effect dice")


def test_the_seat_is_the_present_whatever_is_being_read(quarrel, serve, open_page):
    quarrel.runs("rule phones watch\nmodifier Pete bonus gown\nchallenge 2 too low")
    quarrel.does("set mutiny/stay conventional yes")
    pete = open_page(serve(quarrel).players["Pete"], **PHONE)
    tab(pete, "Table")
    pete.get_by_role("button", name="Orrin", exact=True).tap()
    quarrel.runs("pass Mara\npass Orrin\nscorn Pete 14")
    expect(pete.locator("#yours")).to_contain_text("convince on 9")
    expect(pete.locator("#yours")).to_contain_text("trouble on 12 or less")
    expect(pete.locator("#now")).to_have_text("To now")
    tab(pete, "Story")
    item(pete, 3).locator(".what").tap()
    item(pete, 3).get_by_role("button", name="Why?").tap()
    pete.get_by_role("button", name="Close").tap()
    pete.locator("#yours").tap()
    for _ in range(2):
        assert bubbles(pete, "Pete") == (0, 12)
        expect(pete.locator("#now")).to_have_text("Live")
        expect(pete.locator("#quarrel .order .up")).to_contain_text("Pete")
        pete.reload()
    assert not pete.locator(".move").count()
    for fact in ("None is open", "Pete 1", "too low", "bonus is not in force"):
        expect(pete.locator("#facts")).to_contain_text(fact)

    pete.locator("#own").get_by_title("Why this sway?").tap()
    expect(pete.get_by_role("dialog", name="Pete’s sway is 0")).to_contain_text("14 scorn")
    pete.get_by_role("button", name="Close").tap()
    pete.locator("#own").get_by_text("The whole sheet").tap()
    expect(pete.get_by_role("dialog")).to_contain_text("Languages")
    assert not overflows(pete)


def test_turns_in_a_fight(referee, serve, open_page):
    referee.runs(
        "rule phones dice\ncounter Pete fight 13\ncheck Pete fight 9\norder Pete Orrin\nroll 2d6 7"
    )
    server = serve(referee, "--referee")
    pete, own = (
        open_page(one, **PHONE) for one in (server.players["Pete"], server.links["referee"])
    )
    expect(pete.locator("#yours")).to_contain_text("Your turn")
    play(pete, "check Pete fight", 12)
    expect(pete.locator("#recent")).to_contain_text("Success")
    play(pete, "pass Pete")
    expect(pete.locator("#waiting")).to_contain_text("Orrin is up")
    play(own, "pass Orrin")
    expect(pete.locator("#facts")).to_contain_text("Round 2")


def test_an_outcome_that_a_crowds_buttons_hide_is_announced(referee, serve, open_page):
    crowd = [f"Sailor{letter}{other}" for letter in "abcdef" for other in "uvwxyz"]
    referee.runs("\n".join(f"add {name}" for name in crowd))
    referee.runs(f"rule phones dice\ndispute row Mara Orrin {' '.join(crowd)}")
    referee.runs("platform home Mara\nplatform stay Orrin")
    mara = open_page(serve(referee).players["Mara"], **PHONE)
    play(mara, "convince Mara Sailorau", 17)
    expect(receipt(mara)).to_contain_text("Failure")
    expect(receipt(mara)).to_be_in_viewport()


def test_secrets_are_marked_until_read_and_all_are_kept(referee, serve, open_page):
    server = serve(referee)
    pete, mara = (open_page(server.players[name], **PHONE) for name in ("Pete", "Mara"))
    tab(pete, "Story")
    referee.runs("note --to Pete Under the bunk\nnote --to Pete In the hold")
    expect(pete.locator("#unread")).to_contain_text("2 secrets")
    pete.reload()
    pete.locator("#unread").tap()
    expect(pete.get_by_role("dialog").locator("li")).to_contain_text(["hold", "bunk"])
    referee.does("undo")
    expect(pete.get_by_role("dialog").locator("li")).to_have_count(1)
    pete.reload()
    expect(pete.locator("#unread")).to_be_hidden()
    assert "bunk" not in mara.content()
    referee.runs("note --to Pete Whisper\n" * 40)
    tab(pete, "Your seat")
    expect(pete.locator("#secrets")).to_contain_text("Whisper")
    pete.get_by_role("button", name="Read all").tap()
    expect(pete.get_by_role("dialog").locator("li")).to_have_count(41)


def test_a_locked_phone_catches_up_and_tells_what_it_missed(quarrel, serve, open_page):
    quarrel.does("session start Dawn")
    mara = open_page(serve(quarrel).players["Mara"], color_scheme="dark", **PHONE)
    pad = open_pad(mara, "convince Mara Crew")
    assert barriers(mara) == []
    hide(mara, True)
    quarrel.runs("pass Mara\nnote A gull lands")
    hide(mara, False)
    expect(pad).to_contain_text("moved on")
    expect(pad.get_by_role("button", name="Roll for me")).to_be_disabled()
    mara.get_by_role("button", name="Close").tap()
    expect(mara.locator("#yours")).to_be_hidden()
    mara.get_by_role("button", name="What did I miss?").tap()
    expect(mara.get_by_role("dialog").locator("li")).to_contain_text(["Mara passes", "gull"])
    expect(mara.get_by_role("dialog")).to_contain_text("Session 1, Dawn")
    expect(item(mara, quarrel.entry - 2)).to_contain_text("You had read to here")
