import pytest

from tests.flows.tournament.cup import Cup


@pytest.fixture
def cup(den):
    return Cup(den)
