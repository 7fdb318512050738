from tests.corrections.conftest import sit  # noqa: F401
