"""Parts of short campaigns, on one line each. Pete and Mara are entries 1 and 2 of them all."""

PETE, MARA = 1, 2
MASK = "add Duke 12 --known-as Mask; "
SPIES = "add Spy 12 --secret; add Mole 12 --secret; "
FEUD = "dispute feud Pete Mara; platform a Pete; platform b Mara; "
PLOT = "add Mob --secret; dispute plot Spy Mole Mob --target 1; platform a Spy; platform b Mole; "


def script(scene):
    return "add Pete 12 --as player\nadd Mara 13 --as player\n" + scene.replace("; ", "\n")
