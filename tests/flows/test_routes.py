"""Each route writes and reads its custom_id, and one that cannot be read is refused."""

import pytest

from bot.game.errors import Refusal
from bot.ui import routes
from tests.flows.den import said
from tests.release.test_buttons import send

WRITTEN = {
    "table:7:3:in:": routes.TableAction(7, 3, "in"),
    "table:7:3:bid:20": routes.TableAction(7, 3, "bid", "20"),
    "history:0:2": routes.HistoryPage(0, 2),
    "dm:9:7:3:2:0:out": routes.DmAnswer(9, 7, 3, 2, 0, "out"),
    "dms:9:1": routes.DmSwitch(9, on=True),
    "account:four_colour:0": routes.AccountSwitch("four_colour", on=False),
    "confirm:9223372036854775807:yes": routes.Confirmation(2**63 - 1, "yes"),
    "board:5:biggest-pot:week:2": routes.BoardPage(5, "biggest-pot", "week", 2),
    "season:4": routes.SeasonPage(4),
    "statement:2": routes.StatementPage(2),
    "tournament:7:standings:2": routes.TournamentAction(7, "standings", 2),
    "daily": routes.TakeDaily(),
    "privacy:0": routes.PrivacyPage(0),
    "rules:7:apply:legs.250.b": routes.RulesDraft(7, "apply", "legs.250.b"),
    "host:7:remove:9": routes.HostControl(7, "remove", 9),
    "begin:lesson": routes.Begin("lesson"),
    "lesson:2:i": routes.LessonPage(2, "i"),
    "private:7:3:bid:20": routes.PrivateAction(7, 3, "bid", "20"),
}


@pytest.mark.parametrize(("custom_id", "route"), WRITTEN.items(), ids=WRITTEN)
def test_a_route_reads_what_it_writes(custom_id, route):
    assert route.custom_id == custom_id
    assert type(route).read(custom_id.split(":")[1:]) == route


@pytest.mark.parametrize("number", ["", "x", "-1", "1.5", " 1", "1_0", "²", str(2**63), "9" * 90])
def test_only_plain_digits_that_can_be_stored_are_a_number(number):
    with pytest.raises(Refusal, match="out of date"):
        routes.SeasonPage.read([number])


async def test_every_route_has_a_handler_and_an_example(den):
    declared = sorted(kind.name for kind in routes.Route.__subclasses__())
    assert declared == sorted(den.bot.get_cog("Router")._routes)
    assert declared == sorted({route.name for route in WRITTEN.values()})


async def test_a_malformed_id_is_out_of_date(den):
    await den.start("ann bob", audit=True)
    here = f"table:{den.view().id}:{den.view().step}"
    malformed = [
        *(f"{custom_id}:more" for custom_id in WRITTEN),
        *(custom_id.rpartition(":")[0] for custom_id in WRITTEN if ":" in custom_id),
        "unknown:1",
        "table:x:3:in:",
        "dm:9:7:3:2:0:fold",
        "dms:9:2",
        "lesson:4:iii",
        "lesson:3:i",
        "account:colour:1",
        "board:5:luck:all:1",
        f"{here}:cut:",  # a form's id on a button
        f"{here}:change:saved",  # and a menu's
    ]
    for custom_id in malformed:
        assert "out of date" in said(await send(den, "ann", custom_id, public=True)), custom_id


async def test_a_page_far_past_the_end_is_no_error(den):
    await den.start("ann bob")
    far = 2**63 - 1
    for route in ("history:0", "board:1:chips:all", "season", "statement", "privacy"):
        assert said(await send(den, "ann", f"{route}:{far}", public=True))
    assert den.bot.door.errors == 0
