import pytest

from tests.corrections.conftest import sit  # noqa: F401
from tests.referee import SAMPLE, Referee
from tests.secrets.conftest import frozen_clock  # noqa: F401


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    referee = Referee.begin(tmp_path_factory.mktemp("story") / "sample.db")
    referee.does(["run", "--author", "Ada", SAMPLE])
    return referee
