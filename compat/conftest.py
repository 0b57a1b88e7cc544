import pytest
import release


@pytest.fixture
def released(tmp_path):
    """A copy of the release, which the test may change."""
    return release.unpack(tmp_path / "release")
