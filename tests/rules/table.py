"""One cast and its disputes, and scripts that can also say what must be turned down."""

from itertools import groupby

# command/negotiate/perform, wit: Mara 8/11/8, 3. Pete 7/9/7, 2. Orrin 10/8/8, 3.
# Wren 7/7/7, 2. Crew 6/6/6, 1. Orrin has the highest status.
CAST = """
add Mara 13 --as player --negotiate 11
add Pete 12 --as player --negotiate 9
add Orrin 14 --command 10
add Wren 10
add Crew 8 --size 5
"""

_STATUSES = {"refused": 1, "impossible": 2}


def opening(options="", stay="", home=""):
    """Orrin against Mara and Pete, with Wren and the crew looking on: nine heads, target 5."""
    return f"""
    dispute mutiny Mara Pete Orrin Wren Crew {options}
    platform stay Orrin {stay}
    platform home Mara Pete {home}
    """


MUTINY = CAST + opening()
CALM = CAST + opening("--threshold 20")
DEBATE = CAST + opening("--debate")
ARGUMENT = CAST + opening("--argument")
TRIAL = f"""{CAST}
dispute theft Mara Orrin Crew --trial Pete --charge "stealing the catch"
join Orrin guilty
join Mara innocent
"""


def win(rival=0):
    """Home wins the mutiny with 5 sway."""
    return f"""
    set mutiny/stay sway {rival}
    set mutiny/home sway 4
    convince Mara Crew 9
    hit bgg
    """


def plays(referee, *scripts):
    """Run scripts, then audit the campaign. Gives what the tracker said.

    A line `refused: COMMAND` must exit with 1 and `impossible: COMMAND` with 2, recording nothing.
    """
    said = ""
    lines = [line.strip() for script in scripts for line in script.splitlines() if line.strip()]
    for status, group in groupby(lines, lambda line: _STATUSES.get(line.partition(":")[0])):
        if status:
            said += "".join(referee.is_refused(line.partition(":")[2], status) for line in group)
        else:
            said += referee.runs("\n".join(group))
    referee.does("audit")
    return said


def latest_events(referee):
    return referee.reads("log")[-1]["events"]
