import pytest

from tests.bank.club import ANN, BOB, CY, Club


@pytest.fixture
async def club(database):
    """Ann, Bob and Cy have accounts. Whatever the test does, the books must add up afterwards."""
    club = Club(database)
    await club.enrol(ANN, BOB, CY)
    yield club
    assert await club.problems() == []
