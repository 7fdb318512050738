from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.corrections.sitting import Sitting


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Begins campaigns whose chapters are so short that most play crosses a checkpoint."""
    monkeypatch.setattr("tracker.journal.fold.CHAPTER", 40)
    numbers = count()
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Sitting(tmp_path / f"{next(numbers)}.db")))
