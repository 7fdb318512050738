"""Short evenings that the examples start from."""

PETE = """
add Pete 12 --as player
scorn Pete 15
trouble Pete 11
ap Pete 4
"""
"""2 owes a check of 9 or less, 3 fails it, and so 4 recovers nothing."""

MUTINY = """
add Mara 13 --as player --negotiate 11
add Orrin 13 --command 10 --negotiate 10
add Crew 8 --size 6
dispute mutiny Mara Orrin Crew --threshold 9
platform home Mara
platform stay Orrin
"""
"""Six entries. The target is 4, and each side rolls three effect dice."""


def told(referee):
    """The corrected story, by entry."""
    return {row["entry"]: row["what"] for row in referee.reads("replay")}


def owed(referee):
    return [(row["entry"], row["kind"]) for row in referee.reads("status")["owed"]]


def flowing(text):
    """Text without the line breaks that a terminal's width put in it."""
    return " ".join(text.split())
