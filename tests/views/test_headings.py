"""A heading says each thing once."""


def test_a_dispute_named_for_its_kind_is_not_headed_twice(referee):
    referee.runs("add Pete 12\nadd Mara 13\ndispute debate Pete Mara --debate")
    assert referee.does("history debate").startswith("debate\n")
    referee.does("rename debate toll")
    assert referee.does("history toll").startswith("toll, debate\n")
