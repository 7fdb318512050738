"""Scripts as people type them: each is read as meant, or its error names the cause."""

import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("note -- secret the duke did it", "Write --secret with no space"),
        ("away Bob --reason sick  # since Monday", "A comment needs a line of its own."),
        ("away Bob --reason 'came late'", "`--reason` takes one word"),
        ("away Bob --reason ‘came late’", "`--reason` takes one word"),
    ],
)
def test_a_slip_in_a_script_is_named(referee, line, said):
    outcome = referee.tries("run -", stdin=f"add Bob 12 --as player\n{line}")
    assert said in " ".join(outcome.err.split())
    assert "duke" not in outcome.err
    assert referee.entry == 0


def test_a_public_note_may_begin_with_secret_and_end_in_a_separate_accent(referee):
    referee.runs("note -- secret doors are --open\nnote --open secret cafe\u0301")
    told = [row["what"] for row in referee.reads("replay")]
    assert told == ["Note: secret doors are --open", "Note: secret cafe\u0301. It is left open."]
