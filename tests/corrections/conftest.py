from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.corrections.sitting import SHORT_CHAPTER, Sitting


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Begins campaigns whose chapters are so short that most play crosses a checkpoint."""
    monkeypatch.setattr("tracker.journal.fold.CHAPTER", SHORT_CHAPTER)
    numbers = count()
    with ExitStack() as stack:

        def begin():
            folder = tmp_path / str(next(numbers))
            folder.mkdir()
            return stack.enter_context(closing(Sitting(folder / "campaign.db")))

        yield begin
