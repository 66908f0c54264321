import pytest

from tests.dealer.parlour import Parlour
from tests.dealer.wire import real_database


@pytest.fixture
def parlour(location):
    """Whatever the test does, the books must add up afterwards."""
    with real_database(location) as real:
        parlour = Parlour(real)
        yield parlour
        assert parlour.problems() == []
