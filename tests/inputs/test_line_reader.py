"""One language in a shell, in a script and at the prompt."""

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from tests.inputs.reading import last_text, names
from tracker.cli import catalogue
from tracker.domain.errors import BadInput
from tracker.language.binding import Binding
from tracker.language.words import read_line, shell_words


@pytest.mark.parametrize("name", ['"Old Tom"', "“Old Tom”", "„Old Tom“", '“Old Tom"', "”Old Tom”"])
def test_double_quotes_of_any_style_group_words(table, name):
    table.runs(f"add {name} 9")
    table.does("play", stdin=f"scorn {name} 2\n")
    assert table.reads("sheet Tom")["name"] == "Old Tom"
    assert table.reads("sheet Tom")["sway"] == 7


def test_an_apostrophe_is_a_letter(table, typed):
    typed("add O'Hara --impression 'tis", ["add", "O'Hara", "--impression", "'tis"])
    assert table.reads("sheet o\\'h")["impression"] == "'tis"


@pytest.mark.parametrize("line", ['add "Old Tom 9', 'add "Old Tom"9', 'add Tom --impression="a b'])
def test_a_quote_that_is_not_closed_is_refused(table, line):
    outcome = table.tries("run -", stdin=line)
    assert outcome.status == 2
    assert "quote" in outcome.err
    assert table.entry == 3


@pytest.mark.parametrize(
    "text",
    [
        '-2 for a 6" blade, see #12',
        "Pete's   two  spaces",
        '"Quoted" at the start',
        '"never closed',
        "#12 was a 9",
        "“curly” — and ’tis – so…",
        "C:\\maps\\new $HOME %s {0} `x`",
        "--- Day two ---",
        "-ish weather, and a well-kept secret",
        "an --option of no command",
        "page\x0cbreak, line\u2028separator and next\x85line",
        "1.10",
    ],
)
def test_closing_text_is_kept_exactly_as_typed(table, typed, text):
    assert typed(f"note {text}", ["note", text]).err == ""
    assert last_text(table) == text
    assert table.entry == 4


def test_a_shell_joins_the_closing_words_with_spaces(table):
    table.does(["note", "-2", "for", 'a 6"', "blade"])
    assert last_text(table) == '-2 for a 6" blade'


def test_options_come_before_the_closing_text(table, typed):
    typed("note --secret the duke did it")
    assert last_text(table) == "the duke did it"
    assert "duke" not in table.does("log")


@pytest.mark.parametrize(
    "text",
    [
        "the duke did it --secret",
        "the duke --secret did it",
        "the duke did it --SECRET.",
        "the duke did it (--secret)",
        "the duke did it --secret=yes",
        "the duke did it —secret",
        "the duke did it –secret",
        "the duke did it ‑‑secret",
        "the duke did it\xa0--secret\u200e",
        "--secrt the duke did it",
    ],
)
def test_an_option_inside_the_text_is_refused_without_repeating_the_text(table, typed, text):
    outcome = typed(f"note {text}", ["note", *text.split(" ")])
    assert "--secret" in outcome.err
    assert "duke" not in outcome.out + outcome.err
    assert table.entry == 3


@pytest.mark.parametrize("line", ["note hi -c other", "note -c other hi", "note hi --campaign=x"])
def test_a_campaign_named_inside_the_text_is_refused(table, typed, line):
    assert "Put -c before the command" in typed(line).err
    assert table.entry == 3


def test_an_option_inside_one_shell_argument_is_refused(table):
    table.is_refused(["note", "--secret the duke did it"], status=2)
    table.is_refused(["ruling", "a cocked die --on 2"], status=2)


@pytest.mark.parametrize("option", ['--impression "tall and thin"', '--impression="tall and thin"'])
def test_an_options_text_is_one_word_or_quoted(table, typed, option):
    typed(f"add Tom {option} 9")
    sheet = table.reads("sheet Tom")
    assert (sheet["impression"], sheet["influence"]) == ("tall and thin", 9)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Tom 9 --impression tall and thin", "need double quotes"),
        ("add Tom --impression", "--impression needs a value"),
        ("add Tom --impression --no-grit", "--impression needs a value"),
        ("add Tom --size 2 --size 3", "given twice"),
        ("add Tom --no-grit=yes", "takes no value"),
        ("add Tom --sise 2", "Did you mean --size?"),
        ("scorn Pete", "N is missing"),
        ("scron Pete 2", "Did you mean `scorn`"),
    ],
)
def test_misuse_names_its_cause(table, typed, line, cause):
    assert cause in typed(line).err
    assert table.entry == 3


@pytest.mark.parametrize("minus", "-–—−‑")
def test_a_negative_number_is_a_value(table, typed, minus):
    typed(f"counter Pete coin {minus}2")
    table.does("expect Pete coin -2")


def test_word_processors_dashes_spaces_and_capitals_change_nothing(table, typed):
    line = "Add\xa0Tom\u202f9 —As Player –negotiate\t9"
    typed(line, line.split())
    sheet = table.reads("sheet Tom")
    assert (sheet["kind"], sheet["influence"], sheet["negotiate"]) == ("player", 9, 9)


@pytest.mark.parametrize("place", ["run -", "play"])
def test_comments_blank_lines_and_pasted_marks_are_passed_over(table, place):
    text = "\ufeff# add Ann\n\n \t# it's \"odd\n\u200e # add Bo\n\u200badd Cy\nTracker add Di\n"
    assert table.tries(place, stdin=text).err == ""
    assert names(table)[3:] == ["Cy", "Di"]


def test_bonus_and_penalty_repeat(table, typed):
    typed('check Mara 10 --bonus a --bonus "b c" --penalty d 9')
    assert "b c" in table.does("why 4")


def test_the_options_of_fix_end_where_its_command_begins(table, typed):
    table.does("note the duke")
    typed("fix 4 --yes note --secret the earl --yes")
    assert "the earl --yes" in table.does("replay --referee")
    assert "earl" not in table.does("replay")


def test_the_prompt_goes_on_after_a_bad_line(table):
    outcome = table.tries("play", stdin='add "Ann\r\nimport -\r\nrun -\r\nadd Bo\r\n')
    assert outcome.err.count("Error:") == 3
    assert names(table)[3:] == ["Bo"]


@pytest.mark.parametrize(
    "text", ["never use --force lightly", "vitamin -c", "--secret is an option", "-- twice", "-s"]
)
def test_after_two_dashes_text_is_taken_as_typed(table, typed, text):
    assert typed(f"ruling --on 2 -- {text}").err == ""
    assert last_text(table) == text
    assert table.reads("why 4")["command"] == f"ruling --on 2 -- {text}"


@pytest.mark.parametrize("slip", ["--secert", "-s", "-S", "--sec", "-secrt", "--scret", "–sercet"])
@pytest.mark.parametrize("line", ["note {} the duke did it", "note the duke did it {}"])
def test_nearly_an_option_is_refused_with_both_ways_out(table, typed, slip, line):
    error = typed(line.format(slip)).err
    assert "Put --secret before the text" in error
    assert "put -- before the text" in error
    assert "duke" not in error
    assert table.entry == 3


@pytest.mark.parametrize("text", ["he left -- at last", "—a friend", "gone —for now", "plan -b"])
def test_dashes_in_prose_are_prose(table, typed, text):
    assert typed(f"note {text}").err == ""
    assert last_text(table) == text


def test_a_quote_inside_quotes_is_doubled(table):
    table.runs('add Tom --impression "says ""aye"" a lot"')
    assert table.reads("sheet Tom")["impression"] == 'says "aye" a lot'


_AWKWARD = st.lists(st.sampled_from([*'"“” -—=#a2', "--", "--as", "--on", "-s"]), min_size=1).map(
    "".join
)


@settings(max_examples=400)
@given(
    _AWKWARD, st.sampled_from(["add Al --impression={}", "note {}", "note -- {}", "learn Al {}"])
)
def test_a_stored_line_reads_back_as_the_same_command(text, form):
    def meaning(words):
        binding = Binding(catalogue.find(words[0].text).signature, words[1:])
        binding.complete()
        return binding.line, {param.key: typed.strip() for param, typed in binding.typed.items()}

    assume(text.strip())
    try:
        line, meant = meaning(shell_words([part.format(text) for part in form.split()]))
    except BadInput:
        reject()
    assert meaning(read_line(line))[1] == meant
