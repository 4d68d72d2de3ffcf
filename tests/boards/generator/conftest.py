import pytest

from boards.generator import generate_pack


@pytest.fixture(scope="session")
def progress_reports():
    return []


@pytest.fixture(scope="session")
def generated(progress_reports):
    """The one board that the tests make in full."""
    return generate_pack(1, progress=lambda share, step: progress_reports.append((share, step)))


@pytest.fixture(scope="session")
def sparse():
    return generate_pack(1, "countryside", "sparse")
