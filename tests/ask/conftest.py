import pytest


@pytest.fixture(autouse=True, scope="session")
def _kernels(compiled):
    pass
