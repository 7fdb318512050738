"""What is stored leaves out its defaults, so they are part of the format.

shapes.txt has a line for each field of each stored event and command, at any depth. A line there
is never changed or removed. `python -m tests.frozen.test_defaults` adds the lines of new fields.
"""

from pathlib import Path

import pytest
from msgspec import NODEFAULT, ValidationError, inspect, json

from tracker.domain.events import EVENTS
from tracker.domain.rules import read_command, stored_commands

PINNED = Path(__file__).with_name("shapes.txt")


def shapes():
    """Each stored struct by its label, with those that it holds."""
    tagged = {f"event {tag}": event for tag, event in EVENTS.items()}
    tagged |= {f"command {c.__struct_config__.tag}": c for c in stored_commands()}
    labels = {shape: label for label, shape in tagged.items()}
    waiting = list(inspect.multi_type_info(labels))
    found = {}
    while waiting:
        match waiting.pop():
            case inspect.StructType() as struct:
                found[labels.get(struct.cls, f"record {struct.cls.__name__}")] = struct
                waiting += [field.type for field in struct.fields]
            case inspect.UnionType(types=types):
                waiting += types
            case inspect.CollectionType(item_type=held) | inspect.DictType(value_type=held):
                waiting.append(held)
    return found


def lines():
    for label, struct in shapes().items():
        yield label
        for field in struct.fields:
            default = (
                field.default if field.default_factory is NODEFAULT else field.default_factory()
            )
            shown = "required" if field.required else json.encode(default).decode() or "nothing"
            yield f"{label}: {field.encode_name} = {shown}"


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def test_no_stored_tag_field_or_default_has_changed():
    assert pinned() - set(lines()) == set()


def test_every_stored_tag_field_and_default_is_pinned():
    assert set(lines()) - pinned() == set(), "run `python -m tests.frozen.test_defaults`"


def test_nothing_stored_ignores_a_field_that_it_does_not_know():
    assert [label for label, struct in shapes().items() if not struct.forbid_unknown_fields] == []
    with pytest.raises(ValidationError, match="unknown field"):
        read_command(b'{"verb":"scorn","who":1,"scorn":2,"doubled":true}')


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted({*pinned(), *lines()})) + "\n", encoding="utf-8")
