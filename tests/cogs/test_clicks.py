import pytest

from bot.game.errors import Refusal
from cogs.clicks import read_chips


@pytest.mark.parametrize(
    "typed",
    ["1500", " 1,500 ", "1 500", "1\u202f500", "1.500", "1'500", "1500 chips", "１５００", "１，５００"],
)
def test_chips_are_read_as_people_type_them(typed):
    assert read_chips(typed) == 1500


@pytest.mark.parametrize("typed", ["", "1.5", "15,00", "-5", "lots", "1e3"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="such as 40"):
        read_chips(typed)
