"""The lines that reveal and conceal."""

from projections.narration.names import Names
from projections.narration.spelling import Words, option, words
from tracker.domain.rules import characters, secrets


@words.register
def _(command: secrets.Disclosure, names: Names) -> Words:
    match command:
        case secrets.Reveal():
            return ["reveal", command.on]
        case secrets.Conceal():
            return ["conceal", command.on]
        case secrets.RevealCharacter():
            return ["reveal", names(command.who), *option("--known-as", command.known_as)]
        case secrets.ConcealCharacter():
            return ["conceal", names(command.who), *option("--known-as", command.known_as)]
    assert isinstance(command, secrets.HideScores)
    whose = [names(command.who)] if command.who else []
    return ["conceal" if command.hidden else "reveal", *whose, *option("--scores", True)]


@words.register
def _(command: secrets.AddUnseen, names: Names) -> Words:
    veil = option("--known-as", command.known_as) or option("--secret", True)
    return [*words.dispatch(characters.Add)(command, names), *veil]
