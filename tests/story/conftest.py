import pytest

from tests.referee import SAMPLE, Referee


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    referee = Referee.begin(tmp_path_factory.mktemp("story") / "sample.db")
    referee.does(["run", "--author", "Ada", SAMPLE])
    return referee
