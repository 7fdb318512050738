"""An import gives away no name that its file, or the campaign, hides."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("column", ["known-as\nYan,\nOrsino,Mask", "secret\nYan,\nOrsino,yes"])
def test_the_reason_for_an_import_does_not_name_a_hidden_row(referee, column):
    Path("cast.csv").write_text(f"name,{column}\n", encoding="utf-8")
    assert "spells a name" in referee.is_refused('import cast.csv --reason "Orsino and crew"')
    referee.does('import cast.csv --reason "the crew"')


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("column", "text"),
    [
        ("impression", "servant of Orsino"),
        ("impression", "servant of orsino vane"),
        ("languages", "Orsino"),
        ("counter: Orsino", "1"),
    ],
)
def test_no_row_of_an_import_names_a_hidden_row(referee, order, column, text):
    rows = [f"Yan,{text},", "Orsino Vane,,Hood"][::order]
    Path("cast.csv").write_text("\n".join([f"name,{column},known-as", *rows]), encoding="utf-8")
    assert referee.is_refused("import cast.csv").count("spells a name") == 1
    referee.does("import cast.csv --force meant")


@pytest.mark.parametrize(("cell", "option"), [("works for Zed", ""), ("", "--reason Zed")])
def test_an_update_does_not_name_someone_whom_it_hides(referee, cell, option):
    referee.does("add Zed")
    rows = f"name,impression,known-as\nYan,{cell},\nZed,,Hood"
    Path("cast.csv").write_text(rows, encoding="utf-8")
    assert "spells a name" in referee.is_refused(f"import cast.csv --update --yes {option}")


@pytest.mark.parametrize("before", ["add Pete", "note Pete is away"])
def test_an_import_may_use_a_word_that_is_public(referee, before):
    referee.does(before)
    rows = "name,impression,known-as\nYan,kin of Pete and Vane,\nVane,,\nPete Vane,,Hood"
    Path("cast.csv").write_text(rows, encoding="utf-8")
    referee.does("import cast.csv")
    assert "kin of Pete and Vane" in referee.does("sheet Yan")


@pytest.mark.parametrize("leader", ["Orsino", "Orsina", "Ors"])
@pytest.mark.parametrize(
    ("before", "row"), [("note a", "Orsino,yes,"), ("add Orsino --secret", "")]
)
def test_an_error_of_an_import_does_not_name_a_hidden_leader(referee, leader, before, row):
    referee.does(before)
    Path("cast.csv").write_text(f"name,secret,follows\n{row}\nPip,,{leader}", encoding="utf-8")
    assert "Ors" not in referee.is_refused("import cast.csv")
    assert "Orsino" in referee.tries("import cast.csv --referee").err
